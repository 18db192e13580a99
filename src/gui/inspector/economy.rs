//! What a station has to do with speeds, deposits and pooled items. A plain one shows none of it.

use egui::Ui;

use super::{entry, fact};
use crate::base::{Ratio, StationId};
use crate::gui::tables::Cell;
use crate::gui::view::View;
use crate::gui::widgets::{self, counted, grouped};
use crate::gui::{economy, looks};
use crate::world::{Side, Station};

pub fn speed(ui: &mut Ui, view: &mut View, speed: Ratio) {
    fact(ui, view, "Speed", (speed != Ratio::ONE).then(|| Cell::Text(economy::number(speed) + "×")).into());
}

pub fn facts(ui: &mut Ui, view: &mut View, station: &Station) {
    let defs = view.world.defs();
    let kind = &defs.stations[station.kind];
    if station.caps.takes_turns {
        let turns = station.batches_in_turn().map(|batch| looks::label(&defs.recipes[batch.recipe]));
        let more = if station.caps.batches.len() > 3 { ", …" } else { "" };
        fact(ui, view, "Next", Cell::Text(turns.take(3).collect::<Vec<_>>().join(", ") + more));
    }
    speed(ui, view, kind.speed);
    if !kind.upkeep.is_empty() {
        fact(ui, view, "Upkeep", Cell::Text(format!("{} a cycle", economy::amounts(defs, &kind.upkeep))));
    }
    if let Some((left, all)) = station.cycles_left().zip(station.deposit) {
        fact(ui, view, "Deposit", Cell::Text(format!("{} of {} left", grouped(left), counted(all, "cycle"))));
    }
}

pub fn stores(ui: &mut Ui, view: &View, id: StationId, station: &Station) {
    for (index, share) in economy::shares(station).enumerate() {
        if index == 0 {
            widgets::section(ui, "Stores, each cycle");
        }
        let line = &view.world.pool(share.item).line(share.side).waiting;
        let what = |ui: &mut Ui| {
            widgets::look_label(ui, &looks::of(&view.world.defs().items[share.item]));
            ui.label(economy::signed(share));
            if let Some(ahead) = line.iter().position(|&(other, _)| other == id) {
                let purpose = if share.side == Side::Take { "some" } else { "room" };
                ui.weak(format!("#{}", ahead + 1))
                    .on_hover_text(format!("Its place among the {} that wait for {purpose}", line.len()));
            }
        };
        entry(ui, what, |ui| economy::gauge(ui, view, share.item, 100.0));
    }
}
