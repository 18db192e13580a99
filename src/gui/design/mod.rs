//! The Design workspace: a page at a time, beside a small map. `docs/design.md` is its manual.

mod chain;
mod check;
mod choose;
mod definitions;
mod rates;

use egui::{CentralPanel, Frame, Margin, Panel, Rect, Response, ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use self::chain::Chain;
use self::rates::Rates;
use super::document::Document;
use super::drafting::Drafting;
use super::map::MapView;
use super::measure::{Actual, Plots, Policies, Surveyor};
use super::selection::Thing;
use super::sweep::Sweeps;
use super::theme::{Roominess, palette};
use super::view::View;
use super::widgets;
use crate::base::StationId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Chain,
    Rates,
    Check,
    Actual,
    Plots,
    Policies,
    Sweep,
    Definitions,
}

impl Tab {
    /// In the order of the bar, each with what it is for.
    const ALL: &[(Self, &str)] = &[
        (Self::Chain, "Items and recipes as a graph, with what flows between them"),
        (Self::Rates, "The stations, supplies and colonists that a rate takes"),
        (Self::Check, "Faults of design, found without running"),
        (Self::Actual, "Planned rates beside real ones, and where the difference went"),
        (Self::Plots, "Production, consumption, stock, utilisation and lead time, over any span"),
        (Self::Policies, "This world run on under each policy, side by side"),
        (Self::Sweep, "Every combination of some values, with several seeds"),
        (Self::Definitions, "Edit items, recipes and stations, and watch the colony follow"),
    ];
}

/// What each page keeps while another is shown.
#[derive(Default)]
pub struct Design {
    chain: Chain,
    rates: Rates,
    surveyor: Surveyor,
    check: check::Check,
    actual: Actual,
    plots: Plots,
    policies: Policies,
    pub sweeps: Sweeps,
    definitions: definitions::Definitions,
}

impl Design {
    /// Whether the forms that are kept open need the inspector's room, to leave the page enough.
    pub fn is_crowded(&self, ui: &Ui) -> bool {
        self.definitions.is_pinned && ui.available_width() < 1600.0
    }

    /// The tabs, and beside the page the forms, if they are open.
    pub fn show_frame(&mut self, ui: &mut Ui, view: &View, drafting: &mut Drafting, tab: &mut Tab) {
        let plain = Frame::new().fill(palette(ui).panel);
        let bar = Panel::top("design tabs").exact_size(34.0).resizable(false);
        bar.frame(plain.inner_margin(Margin::symmetric(6, 3))).show(ui, |ui| tab_bar(ui, tab));
        if *tab == Tab::Definitions || self.definitions.is_pinned {
            let room = Roominess::of(ui);
            let forms =
                Panel::left(("definitions", room)).frame(plain).default_size(room.between(520.0, 680.0));
            forms.size_range(460.0..=900.0).show(ui, |ui| self.definitions.show(ui, view, drafting));
        }
    }

    /// Fills the rest of `ui`, and returns the space that the page has.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, document: &Document, tab: &mut Tab) -> Rect {
        self.rates.form.follow(view.world.defs());
        let plain = Frame::new().fill(palette(ui).panel);
        let page = CentralPanel::default().frame(plain).show(ui, |ui| match tab {
            Tab::Check => self.check.show(ui, view, document),
            Tab::Chain | Tab::Definitions => self.chain.show(ui, view, &mut self.rates.form),
            Tab::Rates => self.rates.show(ui, view),
            Tab::Actual => self.actual.show(ui, view, &mut self.surveyor),
            Tab::Plots => self.plots.show(ui, view, &mut self.surveyor),
            Tab::Policies => self.policies.show(ui, view),
            Tab::Sweep => self.sweeps.show(ui, view, document),
        });
        page.response.rect
    }

    /// Blocks until every page has its answer.
    pub fn wait(&mut self) {
        self.check.wait();
        self.chain.wait();
        self.rates.wait();
        self.actual.wait();
        self.plots.wait();
        self.policies.wait();
        self.sweeps.wait();
    }
}

/// The map, at the top of the inspector's column.
pub fn small_map(ui: &mut Ui, view: &mut View, map: &mut MapView) {
    let room = Roominess::of(ui);
    let panel = Panel::top(("design map", room)).frame(Frame::NONE).resizable(true);
    let tallest = (ui.available_height() - 160.0).max(120.0);
    panel
        .default_size(room.between(200.0, 440.0))
        .size_range(120.0..=tallest)
        .show(ui, |ui| map.show_small(ui, view));
}

fn tab_bar(ui: &mut Ui, current: &mut Tab) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            for &(tab, purpose) in Tab::ALL {
                widgets::tab(ui, current, tab).on_hover_text(purpose);
            }
        })
    });
}

/// Whether it is one of these stations, which are in order.
fn is_among(thing: Option<Thing>, stations: &[StationId]) -> bool {
    matches!(thing, Some(Thing::Station(id)) if stations.binary_search(&id).is_ok())
}

/// Makes a widget stand for these stations, so that each click selects the next of them.
fn select_next(response: &Response, view: &mut View, stations: &[StationId]) {
    let selected = view.selected().filter(|&it| is_among(Some(it), stations));
    let after = stations.partition_point(|&id| Some(id.into()) <= selected);
    let next = stations.get(after).or(stations.first()).map(|&id| Thing::from(id));
    // The second click of a double one shows what the first selected.
    if let Some(thing) = selected.filter(|_| !response.clicked() || response.double_clicked()).or(next) {
        widgets::stand_for(response, view, thing);
    }
}
