//! The map as a player has it: three tools, and no way to dig, wall or bar doors for nothing.

use egui::{Align2, Key, Rect, Ui};

use super::mode::{self, Mode};
use super::pen::Pen;
use super::pointer::Pointer;
use super::scene::Scene;
use super::{MapView, chrome, draw};
use crate::defs::StationKindId;
use crate::gui::view::View;

/// What a player has picked from the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Build(StationKindId),
    Zone,
    Belt,
}

impl MapView {
    /// Behind a screen, and so with no buttons.
    pub(in crate::gui) fn show_backdrop(&mut self, ui: &mut Ui, view: &mut View) {
        self.is_backdrop = true;
        self.show_board(ui, view, [0.0; 2], &mut None, |_, _, _| {});
        self.is_backdrop = false;
    }

    /// Fills `ui`, and returns the part that is clear of the cards, which take `margins` at the left and right.
    /// `heading` tops the card of the tool.
    pub(in crate::gui) fn show_board(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        margins: [f32; 2],
        tool: &mut Option<Tool>,
        heading: impl FnOnce(&mut Ui, &View, Tool),
    ) -> Rect {
        let interrupted = mode::pressed(ui, Key::Escape);
        let mode = match tool.filter(|_| !interrupted) {
            None => Mode::Select,
            Some(Tool::Build(_)) => Mode::Furniture,
            Some(Tool::Zone) => Mode::Zones,
            Some(Tool::Belt) => Mode::Belts,
        };
        self.margins = margins;
        let (mut stage, canvas, painter) = self.set_stage(ui, view, mode, interrupted);
        let clear = self.clear_of_cards(canvas.rect);
        tool.take_if(|_| interrupted || canvas.secondary_clicked());

        if let Some(tool) = *tool {
            chrome::card(ui, "player's tool", canvas.rect, Align2::LEFT_BOTTOM, 10, |ui| {
                ui.set_width(margins[0] - 32.0);
                heading(ui, view, tool);
                match tool {
                    Tool::Build(kind) => stage.tools.hold_station(ui, view.world.defs(), kind),
                    Tool::Zone | Tool::Belt => stage.tools.settings(ui, mode, view, &stage.looks),
                }
                ui.weak("Esc or a right click puts it away.");
            });
        }
        let pen = Pen::new(painter, stage.camera, view.world.terrain().bounds());
        let scene = Scene::new(ui, view, pen, &stage.looks, &stage.plan, &self.layers);
        let pawns = draw::colonists::in_view(&scene);
        stage.picture.paint(&scene, &pawns);
        let pointer = Pointer { scene: &scene, canvas: &canvas, press: stage.press, mode, removing: false };
        pointer.act(ui, &pawns, &mut stage.tools).deliver(view);
        stage.press.end(ui);
        self.stage = Some(stage);
        clear
    }
}
