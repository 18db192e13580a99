//! What became of a selection that is no longer there.

use egui::Ui;

use super::job;
use crate::gui::facts;
use crate::gui::selection::Thing;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, counted};

pub fn show(ui: &mut Ui, view: &mut View, thing: Thing) {
    let counters = &view.world.state().counters;
    let text = match thing {
        _ if view.hides(thing) => "Hidden until its room is unlocked.".into(),
        Thing::Job(id) => return job::show_ended(ui, view, id),
        Thing::Item(_) => "Used up by a recipe, or spent.".into(),
        Thing::Room(_) => "Filled in, or merged into another room.".into(),
        Thing::Colonist(id) if let Some(death) = view.world.death_of(id) => {
            let need = &view.world.defs().needs[death.of].name;
            format!("Died of {need} at {} on {}.", death.at, facts::time(view, death.tick))
        }
        Thing::Station(id)
            if counters
                .removed
                .iter()
                .any(|it| it.id == id && Some(it.kind) == view.world.defs().opening_kind()) =>
        {
            "The opening is over.".into()
        }
        Thing::Station(id)
            if let Some(station) = counters.removed.iter().find(|station| station.id == id) =>
        {
            format!("Removed after {}.", counted(station.record.cycles, "cycle"))
        }
        Thing::Colonist(id)
            if let Some(colonist) = counters.dismissed.iter().find(|colonist| colonist.id == id) =>
        {
            format!("Dismissed after {}.", counted(colonist.done, "job"))
        }
        _ => "Removed.".into(),
    };
    widgets::callout(ui, palette(ui).weak, |ui| ui.label(text));
}
