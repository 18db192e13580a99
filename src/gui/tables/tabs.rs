//! The tabs below the map. One group shows at a time, so that the bar fits a small window.

use egui::{ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use crate::gui::view::View;
use crate::gui::widgets;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Jobs,
    Waiting,
    Colonists,
    Priorities,
    Stations,
    Items,
    Stock,
    Rooms,
    Zones,
    Routes,
    Belts,
    Problems,
    States,
    Gantt,
    Events,
    Branches,
    Breakpoints,
    Watches,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Group {
    Tables,
    Debug,
}

impl Tab {
    fn group(self) -> Group {
        use Tab::{
            Belts, Colonists, Items, Jobs, Priorities, Rooms, Routes, Stations, Stock, Waiting, Zones,
        };
        match self {
            Jobs | Waiting | Colonists | Priorities | Stations | Items | Stock | Rooms | Zones | Routes
            | Belts => Group::Tables,
            _ => Group::Debug,
        }
    }
}

/// What one tab shows.
pub trait Page {
    fn show(&mut self, ui: &mut Ui, view: &mut View);

    /// Its own controls at the end of the bar, from right to left.
    fn controls(&mut self, _ui: &mut Ui) {}

    /// The text of its filter field, if it has one.
    fn filter(&mut self) -> Option<&mut String> {
        None
    }

    /// Another tab that a click has asked for, and the filter to give it.
    fn take_referral(&mut self) -> Option<(Tab, String)> {
        None
    }

    /// Blocks until it has what it asked other threads for.
    fn wait(&mut self) {}
}

#[derive(Default)]
pub struct TabBar {
    /// The tab that each group was left on.
    latest: [Option<Tab>; 2],
}

impl TabBar {
    pub fn show(&mut self, ui: &mut Ui, tabs: &[Tab], current: &mut Tab) {
        let mut group = current.group();
        self.latest[group as usize] = Some(*current);
        widgets::segments(ui, &mut group, [(Group::Tables, "Tables"), (Group::Debug, "Debug")]);
        let of_group = tabs.iter().copied().filter(|tab| tab.group() == group);
        *current = self.latest[group as usize].or(of_group.clone().next()).unwrap_or(*current);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 6.0;
        ScrollArea::horizontal().show(ui, |ui| of_group.for_each(|tab| _ = widgets::tab(ui, current, tab)));
    }
}
