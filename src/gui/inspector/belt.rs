use egui::Ui;

use super::{entry, fact, removal};
use crate::base::BeltId;
use crate::gui::tables::Cell;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, counted};
use crate::gui::{editors, facts};
use crate::world::Command;

pub fn show(ui: &mut Ui, view: &mut View, id: BeltId) {
    let palette = palette(ui);
    let belt = &view.world.belts().rows()[id];
    let (lately, load) = (belt.throughput(view.world.now()), facts::belt_load(view, belt));
    let per_minute = 60.0 * view.world.defs().clock.ticks_per_second as f32;
    let [rate, capacity] =
        [lately, belt.capacity()].map(|flow| per_minute * flow.items as f32 / flow.ticks as f32);
    widgets::callout(ui, palette.weak, |ui| {
        let rates = format!("{} of {} a minute", figure(rate), figure(capacity));
        entry(
            ui,
            |ui| _ = ui.colored_label(palette.strong, rates),
            |ui| _ = ui.label(Cell::Share(load).text(view)),
        );
        widgets::meter(ui, ui.available_width(), [(load, palette.green)]);
        ui.weak(format!("{} in the last {}", counted(lately.items, "item"), counted(lately.ticks, "tick")));
    });
    ui.add_space(4.0);

    let filter = widgets::field(ui, "Carries", |ui| editors::filter(ui, view, "Choose items", &belt.filter));
    let ticks =
        widgets::field(ui, "Ticks a tile", |ui| editors::belt_ticks(ui, "Ticks per tile", belt.ticks));
    if filter.is_some() || ticks.is_some() {
        let (ticks, filter) = (ticks.unwrap_or(belt.ticks), filter.unwrap_or_else(|| belt.filter.clone()));
        view.send(Command::SetBelt { belt: id, ticks, filter });
    }
    fact(ui, view, "From", facts::belt_end(view, belt.start(), belt.ports.start));
    fact(ui, view, "To", facts::belt_end(view, belt.end(), belt.ports.end));
    fact(ui, view, "Length", Cell::Text(facts::belt_length(belt)));
    fact(ui, view, "Has carried", Cell::Text(counted(belt.meter.carried, "item")));
    removal(ui, view, "Remove belt", Command::RemoveBelt { belt: id });
}

/// To one decimal place, if it has one.
fn figure(rate: f32) -> f32 {
    (rate * 10.0).round() / 10.0
}
