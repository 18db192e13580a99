//! With nothing selected: what the scenario is about, and how the colony is doing.

use egui::{RichText, Ui};

use super::{entry, game, list, stock};
use crate::gui::census::Tally;
use crate::gui::document::Document;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, counted, grouped};
use crate::gui::{economy, facts, looks};
use crate::world::StationState;

pub fn show(ui: &mut Ui, view: &mut View, document: &Document) {
    let palette = palette(ui);
    let (world, state) = (view.world, view.world.state());
    ui.label(RichText::new(&document.title).font(bold(16.0)).color(palette.strong));
    ui.add_space(2.0);
    // A file breaks its lines to fit an editor. Only a blank line starts a paragraph.
    for paragraph in document.about.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) {
        let words: Vec<_> = paragraph.split_whitespace().collect();
        ui.label(RichText::new(words.join(" ")).line_height(Some(18.0)));
    }

    game::standing(ui, view);

    let colonists = u64::from(world.colonist_count());
    if colonists > 0 {
        widgets::section(ui, &counted(colonists, "colonist"));
        let busy = state.jobs.len() as u64;
        widgets::meter(ui, ui.available_width(), [(busy as f32 / colonists as f32, palette.green)]);
        entry(ui, |ui| _ = ui.label("With a job"), |ui| _ = ui.label(grouped(busy)));
        for (need, def) in world.defs().needs.iter() {
            let needing = grouped(world.needing(need).into());
            entry(ui, |ui| _ = widgets::look_label(ui, &looks::of(def)), |ui| _ = ui.label(needing));
        }
    }

    let mut counts = [0; StationState::ALL.len()];
    view.frame.census.stations.iter().for_each(|it| counts[it.state as usize] += u64::from(it.is_built));
    let stations: u64 = counts.iter().sum();
    if stations > 0 {
        widgets::section(ui, &counted(stations, "station"));
        let states = StationState::ALL.map(|state| (palette.state(state), counts[state as usize]));
        widgets::meter(
            ui,
            ui.available_width(),
            states.map(|(badge, count)| (count as f32 / stations as f32, badge.color)),
        );
        ui.columns(2, |columns| {
            for (index, (badge, count)) in states.into_iter().enumerate() {
                columns[index % 2].scope(|ui| {
                    ui.multiply_opacity(if count == 0 { 0.45 } else { 1.0 });
                    ui.set_max_width(ui.available_width() - if index % 2 == 0 { 14.0 } else { 0.0 });
                    entry(ui, |ui| _ = widgets::badge(ui, badge), |ui| _ = ui.label(grouped(count)));
                });
            }
        });
    }

    super::policy::show(ui, view);
    if !state.pools.is_empty() {
        widgets::section(ui, "Stores");
    }
    list(ui, &Vec::from_iter(state.pools.keys()), |ui, &item| {
        let look = looks::of(&world.defs().items[item]);
        entry(ui, |ui| _ = widgets::look_label(ui, &look), |ui| economy::gauge(ui, view, item, 100.0));
    });
    stock(ui, view, "Stock", &known_stock(view));
    ui.add_space(12.0);
    ui.weak("Click anything on the map or in a table to inspect it. Press ? for the keys.");
}

/// Of what is carried, and has been seen or made.
fn known_stock(view: &View) -> Tally {
    let flows = view.world.state().counters.items.iter();
    let seen =
        flows.filter(|&(item, flow)| flow.given + flow.produced > 0 && !view.world.defs().items[item].pooled);
    let counts = seen.map(|(item, flow)| (item, facts::known_stock(view, item), flow.produced));
    counts
        .filter(|&(_, count, produced)| count + produced > 0)
        .map(|(item, count, _)| (item, count))
        .collect()
}
