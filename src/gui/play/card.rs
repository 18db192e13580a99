//! The card of whatever has been clicked.

use std::collections::BTreeSet;

use egui::{Align2, Button, Label, Rect, RichText, ScrollArea, Sides, Ui};
use egui_material_icons::icons;

use super::{parts, survey, troubles};
use crate::analysis::why::why;
use crate::base::{ColonistId, StationId};
use crate::defs::Locked;
use crate::gui::facts::{self, Level, ZoneContents};
use crate::gui::map::chrome;
use crate::gui::selection::Thing;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::why::{Background, subject_of};
use crate::gui::widgets::{self, capitalised, field, icon_button, meter};
use crate::gui::{editors, looks, plain};
use crate::world::{Command, Station, Storage};

#[derive(Default)]
pub struct Card {
    /// What holds the thing up for good, if anything does.
    cause: Background<Thing, Option<String>>,
}

impl Card {
    pub fn show(&mut self, ui: &Ui, view: &mut View, over: Rect) {
        // A room says all that it has to on the map, or on its own card.
        let has_card = |&thing: &Thing| view.shows(thing) && !matches!(thing, Thing::Room(_) | Thing::Job(_));
        let Some(thing) = view.selected().filter(has_card) else { return };
        self.cause.follow(ui, view, thing, move |world, _| {
            let chain = why(&world, subject_of(thing)?).into_iter().next().filter(|it| !it.passes)?;
            let is_choice = subject_of(thing)?.is_held_by_policy(&world);
            let (cause, advice) = troubles::explain(&world, chain, &survey::buildable(world.defs()));
            (!is_choice).then(|| format!("{cause}. {}", advice.unwrap_or_default()))
        });
        let cause = self.cause.get(&thing).and_then(|cause| (*cause).clone());
        chrome::card(ui, "selection", over, Align2::LEFT_BOTTOM, 10, |ui| {
            ui.set_width(250.0);
            let close = |ui: &mut Ui| icon_button(ui, icons::ICON_CLOSE, "Close the card", true);
            let title = |ui: &mut Ui| parts::strong(ui, &view.name(thing), 14.5);
            if Sides::new().shrink_left().show(ui, title, close).1.on_hover_text("Close (Esc)").clicked() {
                view.select(None);
            }
            if let Some(status) = plain::status(view, thing) {
                ui.add(Label::new(status).truncate());
            }
            if let Some(cause) = cause {
                let why =
                    RichText::new(format!("Why? {}", view.words(cause.trim()))).color(palette(ui).strong);
                widgets::callout(ui, palette(ui).amber, |ui| ui.add(Label::new(why).wrap()));
            }
            details(ui, view, thing);
        });
    }

    pub fn wait(&mut self) {
        self.cause.wait();
    }
}

fn details(ui: &mut Ui, view: &mut View, thing: Thing) {
    let world = view.world;
    match thing {
        Thing::Station(id) => station(ui, view, id, &world.state().stations[id]),
        Thing::Colonist(id) => colonist(ui, view, id),
        Thing::Zone(id) => {
            let (zone, contents) =
                (&world.state().zones[id], ZoneContents::of(view, &world.state().zones[id]));
            meter(ui, ui.available_width(), [(contents.share(), palette(ui).accent)]).on_hover_text(format!(
                "{} of {} places are taken",
                contents.held(),
                contents.capacity
            ));
            if let Some(accepts) =
                field(ui, "Keeps", |ui| editors::filter(ui, view, "Keeps", &zone.storage.accepts))
            {
                view.send(Command::SetZone {
                    zone: id.to_string(),
                    storage: Storage { accepts, ..zone.storage },
                });
            }
            removal(
                ui,
                view,
                "Remove",
                "What lies there stays",
                Command::RemoveZone { zone: id.to_string() },
            );
        }
        Thing::Belt(id) => {
            let belt = &world.belts().rows()[id];
            if let Some(filter) =
                field(ui, "Lets in", |ui| editors::filter(ui, view, "Lets in", &belt.filter))
            {
                view.send(Command::SetBelt { belt: id, ticks: belt.ticks, filter });
            }
            removal(ui, view, "Take up", "Its cost does not come back", Command::RemoveBelt { belt: id });
        }
        Thing::Item(_) | Thing::Room(_) | Thing::Job(_) | Thing::Route(_) | Thing::Door(_) => {}
    }
}

fn station(ui: &mut Ui, view: &mut View, id: StationId, station: &Station) {
    let palette = palette(ui);
    meter(ui, ui.available_width(), facts::progress(view, station).map(|done| (done, palette.green)));
    levels(ui, view, facts::inputs(view, station).chain(facts::outputs(station)));
    if let Some(left) = station.cycles_left() {
        ui.weak(format!("{} left", widgets::counted(left, "use")));
    }
    for influence in view.world.influences_at(id) {
        ui.add(
            Label::new(RichText::new(capitalised(&view.words(&influence.describe(view.world)))).weak())
                .wrap(),
        );
    }
    if station.is_built() {
        recipes(ui, view, id, station);
    }
    let is_overridden = station.priority != view.world.defs().stations[station.kind].priority;
    if let Some(priority) = field(ui, "Priority", |ui| editors::priority(ui, station.priority, is_overridden))
    {
        view.send(Command::SetPriority { station: id.to_string(), priority });
    }
    let (mut on, remove) = (station.on, Command::Remove { at: station.at });
    let switch =
        |ui: &mut Ui| ui.checkbox(&mut on, "On").on_hover_text("Nobody supplies or works it while it is off");
    let (switch, ()) = Sides::new().height(22.0).show(ui, switch, |ui| match station.is_built() {
        true => removal(ui, view, "Demolish", "Its cost does not come back", remove),
        false => removal(ui, view, "Cancel the site", "Its materials come back", remove),
    });
    if switch.changed() {
        view.send(Command::Switch { station: id.to_string(), on });
    }
}

fn recipes(ui: &mut Ui, view: &mut View, id: StationId, station: &Station) {
    let (world, defs) = (view.world, view.world.defs());
    let all = defs.stations[station.kind].recipes.iter().copied();
    let known: BTreeSet<_> = all.filter(|&it| world.lock_on(Locked::Recipe(it)).is_none()).collect();
    let words = |choice: Option<_>| {
        choice.map_or("Each in turn".into(), |it| parts::formula(view, &defs.recipes[it]))
    };
    if known.len() < 2 {
        if let Some(&only) = known.first() {
            ui.add(Label::new(words(Some(only))).wrap());
        }
        return;
    }
    let (choices, mut pinned): (Vec<_>, _) =
        ([None].into_iter().chain(known.into_iter().map(Some)).collect(), station.pinned);
    ScrollArea::vertical().max_height(110.0).show_rows(
        ui,
        ui.spacing().interact_size.y,
        choices.len(),
        |ui, rows| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for &choice in &choices[rows] {
                ui.radio_value(&mut pinned, choice, words(choice)).on_hover_text(words(choice));
            }
        },
    );
    if pinned != station.pinned {
        view.send(Command::SetRecipe { station: id.to_string(), recipe: pinned });
    }
}

fn colonist(ui: &mut Ui, view: &View, id: ColonistId) {
    let (world, defs, palette) = (view.world, view.world.defs(), palette(ui));
    for (need, def) in defs.needs.iter().filter(|&(need, _)| !world.is_abolished(need)) {
        let unmet = world.state().colonists[id].needs.iter().find(|unmet| unmet.need == need);
        let (text, color) = match unmet.map(|unmet| unmet.kills_at(defs)) {
            Some(Some(tick)) => (
                format!("fatal in {}", plain::duration(world, tick.saturating_sub(world.now()))),
                palette.red,
            ),
            Some(None) => ("needed".into(), palette.amber),
            None => ("fine".into(), palette.weak),
        };
        Sides::new().show(
            ui,
            |ui| widgets::look_label(ui, &looks::of(def)),
            |ui| ui.colored_label(color, text),
        );
    }
}

/// How full each buffer is, or how much of each material has come.
pub fn levels(ui: &mut Ui, view: &View, levels: impl Iterator<Item = Level>) {
    for level in levels.take(6) {
        let look = looks::of(&view.world.defs().items[level.item]);
        let amount = |ui: &mut Ui| {
            meter(ui, 80.0, [(level.count as f32 / level.cap.max(1) as f32, look.color)]);
            ui.label(format!("{} of {}", level.count, level.cap));
        };
        Sides::new().height(16.0).shrink_left().truncate().show(
            ui,
            |ui| widgets::look_label(ui, &look),
            amount,
        );
    }
}

fn removal(ui: &mut Ui, view: &mut View, name: &str, tip: &str, command: Command) {
    if ui.add(Button::new(RichText::new(name).color(palette(ui).red))).on_hover_text(tip).clicked() {
        view.send(command);
    }
}
