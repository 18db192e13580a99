//! What all line plots share: their look, their colours, and a legend.

use egui::{Color32, Response, RichText, Role, Ui, WidgetInfo};
use egui_plot::{GridMark, Line, Plot, PlotUi};

use crate::analysis::Value;
use crate::gui::theme::palette;

/// More lines than this can't be told apart by colour.
pub const COLORS: usize = 8;

pub fn color(ui: &Ui, line: usize) -> Color32 {
    let it = palette(ui);
    let colors: [_; COLORS] = [it.blue, it.amber, it.green, it.pink, it.violet, it.teal, it.red, it.text];
    colors[line % COLORS]
}

/// It fills the space that is left, fits its lines, and leaves the pointer to its page.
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
        .grid_color(palette(ui).weak.gamma_multiply(0.22))
        .grid_spacing(4.0..=20.0)
        .x_grid_spacer(|input| marks(input.bounds, 9.0))
        .y_grid_spacer(|input| marks(input.bounds, 8.0))
        .y_axis_min_width(36.0)
        .y_axis_formatter(|mark, _| Value(mark.value).to_string())
}

/// At most so many, at multiples of 1, 2 or 5 times a power of ten.
fn marks((low, high): (f64, f64), most: f64) -> Vec<GridMark> {
    let least = (high - low) / most;
    let power = 10_f64.powf(least.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= least).unwrap_or(10.0 * power);
    // Bounds that are not finite, or too close together for their size, get few marks or none.
    let values = (0..=most as u32).map(|index| ((low / step).ceil() + f64::from(index)) * step);
    values.filter(|&value| value <= high).map(|value| GridMark { value, step_size: high - low }).collect()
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

fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(10.0, 10.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 3, color);
}
