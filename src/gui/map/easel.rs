//! The canvas alone, for a panel that has tools of its own.

use egui::Ui;

use super::mode::Mode;
use super::pen::Pen;
use super::pointer::Pointer;
use super::scene::Scene;
use super::{MapView, draw};
use crate::gui::view::View;

impl MapView {
    /// Fills `ui` with the world by daylight, and hands the pointer to `act`. Unless it `draws`, a drag pans.
    pub(in crate::gui) fn show_easel(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        draws: bool,
        act: impl FnOnce(&Ui, &Pointer),
    ) {
        self.layers.night = false;
        let (mode, interrupted) =
            (if draws { Mode::Wall } else { Mode::Select }, super::mode::pressed(ui, egui::Key::Escape));
        let (mut stage, canvas, painter) = self.set_stage(ui, view, mode, interrupted);
        let pen = Pen::new(painter, stage.camera, view.world.terrain().bounds());
        let scene = Scene::new(ui, view, pen, &stage.looks, &stage.plan, &self.layers);
        stage.picture.paint(&scene, &draw::colonists::in_view(&scene));
        act(ui, &Pointer { scene: &scene, canvas: &canvas, press: stage.press, mode, removing: false });
        self.show_legend(ui, &scene, canvas.rect);
        stage.press.end(ui);
        self.stage = Some(stage);
    }
}
