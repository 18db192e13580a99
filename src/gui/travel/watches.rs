//! The page that plots expressions over the whole run.

use egui::{
    Align2, Color32, FontId, Label, Rangef, Rect, RichText, Role, ScrollArea, Sense, Sides, Ui, WidgetInfo,
    pos2, vec2,
};
use egui_material_icons::icons;

use super::formula::{self, Formula};
use super::replaying::Replaying;
use super::scale::Scale;
use crate::analysis::{Expr, Value};
use crate::base::Tick;
use crate::gui::simulation::Errand;
use crate::gui::tables::Page;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, grouped};
use crate::history::{BranchId, Series};

const LEGEND_WIDTH: f32 = 200.0;

#[derive(Default)]
pub struct Watches {
    formula: Formula,
    /// The watch whose past is being replayed, one at a time, and whether the result has been sent.
    filling: Option<(BranchId, Expr, Replaying<Series>, bool)>,
}

impl Page for Watches {
    fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let all = &view.frame.branch.series;
        let except =
            |gone: &Expr| all.iter().map(Series::expr).filter(|it| *it != gone).cloned().collect::<Vec<_>>();
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if let Some(expr) = self.formula.show(ui, view, "Watch", "walked / hauls", "Plot") {
                view.errands.push(Errand::SetWatches([except(&expr), vec![expr]].concat()));
            }
            self.fill_in_the_past(ui, view);
        });
        if all.is_empty() {
            let help = "Any expression is plotted from the start of the run, on every branch.";
            return widgets::empty_state(ui, icons::ICON_SHOW_CHART, help);
        }
        let height = (ui.available_height() / all.len() as f32 - 5.0).max(40.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for series in all {
                ui.horizontal_top(|ui| {
                    if legend(ui, view, series.expr()) {
                        view.errands.push(Errand::SetWatches(except(series.expr())));
                    }
                    plot(ui, view, series, height);
                });
            }
        });
    }
}

impl Watches {
    fn fill_in_the_past(&mut self, ui: &mut Ui, view: &mut View) {
        let branches = [&view.frame.branch].into_iter().chain(&view.frame.branches);
        let all = branches.flat_map(|branch| branch.series.iter().map(move |series| (branch, series)));
        let Some((branch, series)) = all.into_iter().find(|(_, series)| !series.has_past()) else {
            self.filling = None;
            return;
        };
        self.filling.take_if(|(id, expr, ..)| *id != branch.id || expr != series.expr());
        let (.., replay, is_sent) = self.filling.get_or_insert_with(|| {
            let (copy, expr) = (branch.clone(), series.expr().clone());
            (
                branch.id,
                expr.clone(),
                Replaying::spawn(ui, move |progress| copy.sample(&expr, progress)),
                false,
            )
        });
        if let Some(past) = replay.show(ui).filter(|_| !*is_sent) {
            view.errands.push(Errand::Fill(branch.id, past.clone()));
            *is_sent = true;
        }
    }
}

/// Returns whether the watch is to be removed.
fn legend(ui: &mut Ui, view: &View, expr: &Expr) -> bool {
    ui.vertical(|ui| {
        ui.set_width(LEGEND_WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        let name =
            |ui: &mut Ui| ui.add(Label::new(RichText::new(expr.text()).font(formula::font())).truncate());
        let remove = |ui: &mut Ui| widgets::icon_button(ui, icons::ICON_CLOSE, "Remove the watch", true);
        let (_, remove) = Sides::new().height(20.0).shrink_left().show(ui, name, remove);
        let value = Value(expr.value(view.world)).to_string();
        ui.label(RichText::new(value).font(bold(14.0)).color(palette(ui).strong));
        remove.on_hover_text("Remove").clicked()
    })
    .inner
}

/// This branch in colour, over the others in grey. Pressing on it goes to that tick.
fn plot(ui: &mut Ui, view: &mut View, series: &Series, height: f32) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    let about = || format!("Plot of {}: {} samples", series.expr().text(), series.samples().len());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, about()));
    let (palette, painter, frame) = (palette(ui), ui.painter_at(rect), view.frame);
    let scale = Scale::of(view, Rangef::new(rect.left() + 48.0, rect.right() - 6.0));
    let others = frame.branches.iter().filter(|branch| branch.id != frame.branch.id).filter_map(|branch| {
        Some((branch.id, branch.series.iter().find(|other| other.expr() == series.expr())?))
    });
    let lines: Vec<_> = others.chain([(frame.branch.id, series)]).collect();
    let values = lines
        .iter()
        .flat_map(|(_, line)| line.samples())
        .map(|&(_, value)| value)
        .filter(|it| it.is_finite());
    let (low, high) = values.fold((0.0_f64, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
    let high = if high > low { high } else { 1.0 };
    let y_of = |value: f64| rect.bottom() - 7.0 - ((value - low) / (high - low)) as f32 * (height - 14.0);

    painter.rect_filled(rect, 5, palette.sunken);
    scale
        .days(view)
        .for_each(|(tick, _)| _ = painter.vline(scale.x_of(tick), rect.y_range(), (1.0, palette.line)));
    for value in [low, high] {
        let (at, text) = (pos2(rect.left() + 42.0, y_of(value)), brief(value));
        painter.text(at, Align2::RIGHT_CENTER, text, FontId::proportional(10.0), palette.weak);
    }
    for &(id, line) in &lines {
        let color: Color32 =
            if id == frame.branch.id { palette.accent } else { palette.weak.gamma_multiply(0.6) };
        for run in line.samples().split(|(_, value)| !value.is_finite()) {
            painter.line(
                run.iter().map(|&(tick, value)| pos2(scale.x_of(tick), y_of(value))).collect(),
                (1.5, color),
            );
        }
    }
    let now = Rect::from_x_y_ranges(Rangef::point(scale.x_of(view.world.now())).expand(0.5), rect.y_range());
    painter.rect_filled(now, 0, palette.strong);

    if let Some(tick) = scale.pressed(&response, view).filter(|&tick| tick != view.world.now()) {
        view.seek(tick);
    }
    if let Some(at) = response.hover_pos() {
        response.on_hover_ui_at_pointer(|ui| values_at(ui, &lines, scale.tick_at(at.x)));
    }
}

fn values_at(ui: &mut Ui, lines: &[(BranchId, &Series)], tick: Tick) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for (id, line) in lines.iter().rev() {
        if let Some(&(tick, value)) = line.samples().iter().rfind(|&&(sampled, _)| sampled <= tick) {
            ui.label(format!("{} at tick {} of {id}", Value(value), grouped(tick)));
        }
    }
}

/// Short enough for the side of a plot.
fn brief(value: f64) -> String {
    match value.abs() {
        1e6.. => format!("{value:.1e}"),
        100.0.. => format!("{value:.0}"),
        _ => Value((value * 100.0).round() / 100.0).to_string(),
    }
}
