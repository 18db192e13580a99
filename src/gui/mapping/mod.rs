//! The Map workspace: generating the ground, and editing all that stands on it.

use egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui};
use serde::{Deserialize, Serialize};

use super::drafting::Drafting;
use super::theme::palette;
use super::widgets;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Half {
    #[default]
    Edit,
    Generate,
}

impl Half {
    const ALL: [(Self, &str); 2] = [
        (Self::Edit, "Draw the map, and put rooms, stations and colonists on it"),
        (Self::Generate, "Choose a generator, and watch it make a map"),
    ];
}

/// What each half keeps while the other is shown.
#[derive(Default)]
pub struct Mapping {
    half: Half,
}

impl Mapping {
    /// Fills `ui`, and returns the space that the page has.
    pub fn show(&mut self, ui: &mut Ui, drafting: &mut Drafting) -> Rect {
        let plain = Frame::new().fill(palette(ui).panel);
        let bar = Panel::top("map halves").exact_size(34.0).resizable(false);
        bar.frame(plain.inner_margin(Margin::symmetric(6, 3))).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal_centered(|ui| {
                for (half, purpose) in Half::ALL {
                    widgets::tab(ui, &mut self.half, half).on_hover_text(purpose);
                }
                drafting.bar(ui);
            });
        });
        let page = CentralPanel::default().frame(plain).show(ui, |ui| match self.half {
            _ if drafting.excuse(ui) => ui.max_rect(),
            Half::Edit => ui.max_rect(),
            Half::Generate => ui.max_rect(),
        });
        page.inner
    }

    /// Blocks until both halves have what they asked other threads for.
    pub fn wait(&mut self) {}
}
