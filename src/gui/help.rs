//! The list of every key, made from the same tables that read the keys.

use egui::{ScrollArea, Sides, Ui};

use super::actions::Action;
use super::simulation::Speed;
use super::{Workspace, map, mapping, widgets};

/// Returns whether it is to stay open.
pub fn show(ui: &Ui, is_player: bool) -> bool {
    let (width, help, keys): (_, _, fn(&mut Ui)) = match is_player {
        true => (680.0, "Click anything on the map to see what it is doing, and why.", players_keys),
        false => (
            1200.0,
            "Every id is a link: hover it to light it everywhere, click to inspect it, double-click to find it on the map.",
            designers_keys,
        ),
    };
    let modal = widgets::dialog(ui, "help", width, |ui| {
        widgets::dialog_title(ui, "Keys", help);
        // Without a least height it would scroll within a dialog's usual size, however tall the window.
        let room = ui.content_rect().height() - 190.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 2.0);
            keys(ui);
        });
        widgets::dialog_buttons(ui, |ui| {
            let close = ui.button("Close");
            ui.weak(concat!("Undercroft ", env!("CARGO_PKG_VERSION")));
            close.clicked()
        })
    });
    !(modal.inner || modal.should_close())
}

fn designers_keys(ui: &mut Ui) {
    ui.columns_const(|[first, second, third, fourth]| {
        let [time, selection, editing, files, window] = Action::GROUPS;
        group(first, time);
        group(first, selection);
        widgets::section(second, "Map");
        map::key_help().into_iter().for_each(|(keys, what)| line(second, &keys, what));
        group(third, editing);
        mapping::key_help().into_iter().for_each(|(keys, what)| line(third, &keys, what));
        group(fourth, files);
        group(fourth, window);
        Workspace::key_help().for_each(|(key, name)| line(fourth, key, name));
        line(
            fourth,
            &format!("{0}+Plus, {0}+Minus", fourth.format_modifiers(egui::Modifiers::COMMAND)),
            "Size",
        );
    });
}

fn players_keys(ui: &mut Ui) {
    use Action::{Help, NewGame, Open, Play, Quit, Save, SetSpeed};
    ui.columns_const(|[first, second]| {
        let speeds = [Speed::Normal, Speed::Fast, Speed::Faster, Speed::Max].map(SetSpeed);
        group(first, ("Time", &[&[Play], &speeds[..]].concat()));
        group(first, ("Game", &[NewGame, Open, Save, Quit, Help]));
        widgets::section(second, "Map");
        map::players_key_help().for_each(|(keys, what)| line(second, keys, what));
    });
}

fn group(ui: &mut Ui, (title, actions): (&str, &[Action])) {
    widgets::section(ui, title);
    actions.iter().for_each(|action| line(ui, &action.keys(ui), action.spec().name));
}

fn line(ui: &mut Ui, keys: &str, what: &str) {
    Sides::new().height(22.0).spacing(8.0).shrink_left().wrap().show(
        ui,
        |ui| ui.label(what),
        |ui| widgets::keycap(ui, keys),
    );
}
