//! The list of every key, made from the same tables that read the keys.

use egui::{ScrollArea, Sides, Ui};

use super::actions::Action;
use super::{map, mapping, widgets};

/// Returns whether it is to stay open.
pub fn show(ui: &Ui) -> bool {
    let modal = widgets::dialog(ui, "help", 980.0, |ui| {
        let help = "Every id is a link: hover it to light it everywhere, click to inspect it, double-click to find it on the map.";
        widgets::dialog_title(ui, "Keys", help);
        ScrollArea::vertical().max_height(ui.content_rect().height() - 190.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 2.0);
            ui.columns_const(|[first, second, third]| {
                let [time, selection, editing, files] = Action::GROUPS;
                group(first, time);
                group(first, selection);
                group(third, files);
                group(third, editing);
                widgets::section(second, "Map");
                map::key_help().into_iter().for_each(|(keys, what)| line(second, &keys, what));
                widgets::section(second, "Editor");
                mapping::key_help().into_iter().for_each(|(keys, what)| line(second, &keys, what));
            });
        });
        widgets::dialog_buttons(ui, |ui| {
            let close = ui.button("Close");
            ui.weak(concat!("Undercroft ", env!("CARGO_PKG_VERSION")));
            close.clicked()
        })
    });
    !(modal.inner || modal.should_close())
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
