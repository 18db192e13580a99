//! What all line plots share: their look, their colours, and a legend.

use egui::{Color32, Response, RichText, Role, Ui, WidgetInfo};
use egui_plot::{Line, Plot, PlotUi};

use super::figures::figure;
use crate::gui::theme::palette;

/// More lines than this can't be told apart by colour.
pub const COLORS: usize = 8;

pub fn color(ui: &Ui, line: usize) -> Color32 {
    let it = palette(ui);
    let colors: [_; COLORS] = [it.blue, it.amber, it.green, it.pink, it.violet, it.teal, it.red, it.text];
    colors[line % COLORS]
}

/// It fills the space that is left, fits its lines and zero, and leaves the pointer to its page.
pub fn plot<'a>(ui: &Ui, id: &str) -> Plot<'a> {
    Plot::new(id)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_background(false)
        .grid_color(palette(ui).weak.gamma_multiply(0.3))
        .grid_spacing(30.0..=120.0)
        .include_y(0.0)
        .y_axis_min_width(36.0)
        .y_axis_formatter(|mark, _| figure(mark.value))
}

/// With a gap wherever a value is undefined.
pub fn line(plot: &mut PlotUi, xs: &[f64], ys: &[f64], color: Color32) {
    let points: Vec<_> = xs.iter().zip(ys).map(|(&x, &y)| [x, y]).collect();
    for piece in points.split(|[_, y]| !y.is_finite()).filter(|piece| !piece.is_empty()) {
        match piece {
            [alone] => plot.points(egui_plot::Points::new("", *alone).color(color).allow_hover(false)),
            _ => plot.line(Line::new("", piece.to_vec()).color(color).width(1.8).allow_hover(false)),
        }
    }
}

/// Says what a drawing shows, for screen readers.
pub fn describe(response: &Response, text: impl Fn() -> String) {
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, text()));
}

/// A line's colour and name.
pub fn key(ui: &mut Ui, color: Color32, text: &str) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        swatch(ui, color);
        ui.add(egui::Label::new(RichText::new(text)).extend());
    });
}

pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(10.0, 10.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 3, color);
}
