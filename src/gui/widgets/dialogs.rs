//! The frame, title and buttons of a dialog.

use egui::{Align, Layout, RichText, Ui, vec2};

use crate::gui::theme::palette;

pub fn dialog<R>(
    ui: &Ui,
    id: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> egui::ModalResponse<R> {
    let frame = egui::Frame::window(ui.style()).inner_margin(20);
    egui::Modal::new(egui::Id::unique(id)).frame(frame).show(ui, |ui| {
        ui.set_width(width.min(ui.content_rect().width() - 60.0));
        ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
        ui.spacing_mut().button_padding = vec2(12.0, 5.0);
        contents(ui)
    })
}

pub fn dialog_title(ui: &mut Ui, title: &str, help: &str) {
    ui.heading(RichText::new(title).color(palette(ui).strong));
    ui.weak(help);
    ui.add_space(2.0);
}

/// The last row of a dialog, from the right.
pub fn dialog_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(6.0);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        buttons,
    )
    .inner
}
