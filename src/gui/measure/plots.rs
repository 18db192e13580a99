//! The page that plots production, consumption, stock, utilisation and lead time.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Button, Color32, Frame, Margin, Panel, Pos2, Rect, ScrollArea, Ui};
use egui_material_icons::icons;
use egui_plot::{PlotResponse, VLine};

use super::figures::{self, ROW_HEIGHT, figure};
use super::graph;
use super::surveyor::{Findings, Span, Surveyor};
use crate::analysis::actual::{Chart, Quantity, Totals, Trace};
use crate::base::Tick;
use crate::defs::Defs;
use crate::gui::looks;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, capitalised, grouped};
use crate::world::World;

/// The time that each point is an average of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Smoothing {
    Hour,
    #[default]
    Day,
    Week,
}

/// It needs only a [`Surveyor`] and some space, so any workspace can show it.
#[derive(Default)]
pub struct Plots {
    quantity: Quantity,
    smoothing: Smoothing,
    findings: Findings<(Quantity, Smoothing), Drawing>,
    /// The lines that have been switched on or off. Otherwise the first few are on.
    chosen: BTreeMap<Trace, bool>,
    /// Where a drag along the plot began.
    anchor: Option<Tick>,
}

struct Drawing {
    chart: Chart,
    defs: Arc<Defs>,
    /// The lines that ever leave zero: their places in the chart, and their labels.
    legend: Vec<(usize, String)>,
    /// How many of them are on at first.
    usual: usize,
}

impl Drawing {
    fn new((quantity, smoothing): (Quantity, Smoothing), samples: &[Arc<Totals>], world: &World) -> Self {
        let (defs, hours) = (Arc::clone(world.defs()), [1, 24, 7 * 24][smoothing as usize]);
        let chart = Chart::new(quantity, samples, defs.clock.ticks_per_day * hours / 24, &defs);
        let lively =
            chart.lines.iter().enumerate().filter(|(_, (_, values))| values.iter().any(|&it| it > 0.0));
        let entries = lively.map(|(place, &(trace, _))| (place, look(trace, &defs).label));
        // Power and money come in thousands, beside which all else would lie flat.
        let is_pooled = |trace| matches!(trace, Trace::Item(item) if defs.items[item].pooled);
        let (pooled, mut legend): (Vec<_>, Vec<_>) = entries.partition(|it| is_pooled(chart.lines[it.0].0));
        let usual = if legend.is_empty() { pooled.len() } else { legend.len() }.min(graph::COLORS);
        legend.extend(pooled);
        Self { chart, defs, legend, usual }
    }
}

pub(super) fn look(trace: Trace, defs: &Defs) -> looks::Look {
    match trace {
        Trace::Item(item) => looks::of(&defs.items[item]),
        Trace::Stations(kind) => looks::of(&defs.stations[kind]),
    }
}

impl Plots {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, surveyor: &mut Surveyor) {
        let answer =
            surveyor.ask(ui, view, &mut self.findings, (self.quantity, self.smoothing), Drawing::new);
        let drawing = answer.as_deref().and_then(|it| it.as_ref().ok());
        figures::page(ui, |ui| {
            self.controls(ui, view, surveyor, drawing);
            match drawing {
                Some(drawing) if drawing.chart.ticks.len() < 2 => widgets::empty_state(
                    ui,
                    icons::ICON_SHOW_CHART,
                    "Let some time pass, and it is plotted here.",
                ),
                Some(drawing) if drawing.legend.is_empty() => {
                    widgets::empty_state(ui, icons::ICON_SHOW_CHART, "There was none of this in this span.")
                }
                Some(drawing) => {
                    let colors = self.colors(ui, drawing);
                    let side =
                        Panel::right("legend").frame(Frame::new().inner_margin(Margin::symmetric(8, 0)));
                    let side = side.exact_size(190.0).resizable(false).show_separator_line(false);
                    side.show(ui, |ui| self.legend(ui, drawing, &colors));
                    self.plot(ui, view, surveyor, drawing, &colors);
                }
                None => {}
            }
        });
    }

    pub fn wait(&mut self) {
        self.findings.wait();
    }

    fn controls(&mut self, ui: &mut Ui, view: &mut View, surveyor: &mut Surveyor, drawing: Option<&Drawing>) {
        let shown = drawing.and_then(|it| Some((*it.chart.ticks.first()?, *it.chart.ticks.last()?)));
        let mut exports = false;
        let export = |ui: &mut Ui| exports = figures::export_button(ui, "CSV", drawing.is_some());
        if !view.is_player || drawing.is_none() {
            figures::toolbar(ui, |ui| surveyor.controls(ui, view, shown), export);
        }
        if let Some(Drawing { chart, defs, .. }) = drawing.filter(|_| exports) {
            figures::export_rows(view, "plot.csv", Chart::rows(std::slice::from_ref(chart), defs));
        }
        let names = Quantity::ALL.map(|it| capitalised(&it.name().replace('-', " ")));
        let (quantities, is_averaged) =
            (Quantity::ALL.map(|it| (it, &*names[it as usize])), self.quantity != Quantity::Stock);
        let smoothings = [(Smoothing::Hour, "Hour"), (Smoothing::Day, "Day"), (Smoothing::Week, "Week")];
        let smoothing = |ui: &mut Ui| {
            let choice =
                ui.add_enabled_ui(is_averaged, |ui| widgets::segments(ui, &mut self.smoothing, smoothings));
            choice.response.on_hover_text("Each point is the average of this long before it");
            ui.weak("Average over");
        };
        figures::toolbar(ui, |ui| widgets::segments(ui, &mut self.quantity, quantities), smoothing);
        ui.add_space(6.0);
    }

    /// For each entry of the legend, its colour if it is on.
    fn colors(&self, ui: &Ui, Drawing { chart, legend, usual, .. }: &Drawing) -> Vec<Option<Color32>> {
        let mut spare = *usual..;
        let color = |(entry, &(place, _)): (usize, &(usize, String))| {
            let is_usual = entry < *usual;
            let is_on = self.chosen.get(&chart.lines[place].0).copied().unwrap_or(is_usual);
            is_on.then(|| graph::color(ui, if is_usual { entry } else { spare.next().unwrap_or(0) }))
        };
        legend.iter().enumerate().map(color).collect()
    }

    fn legend(&mut self, ui: &mut Ui, Drawing { chart, legend, .. }: &Drawing, colors: &[Option<Color32>]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        figures::toolbar(ui, |_| {}, |ui| _ = ui.weak(chart.quantity.unit()));
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, legend.len(), |ui, entries| {
            for entry in entries {
                let ((place, label), color, palette) = (&legend[entry], colors[entry], palette(ui));
                let (trace, values) = &chart.lines[*place];
                let icon =
                    if color.is_some() { icons::ICON_CHECK_BOX } else { icons::ICON_CHECK_BOX_OUTLINE_BLANK };
                let text =
                    widgets::icon_text(icon.codepoint, color.unwrap_or(palette.weak), label, palette.text);
                let button =
                    Button::new(text).right_text(figure(values[values.len() - 1])).frame_when_inactive(false);
                let button = ui.add(button.truncate().min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)));
                if button.accessible_name(label).on_hover_text("Show or hide this line").clicked() {
                    self.chosen.insert(*trace, color.is_none());
                }
            }
        });
    }

    fn plot(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        surveyor: &mut Surveyor,
        drawing: &Drawing,
        colors: &[Option<Color32>],
    ) {
        let (Drawing { chart, legend, .. }, palette, now) = (drawing, palette(ui), view.world.now());
        let on = legend
            .iter()
            .zip(colors)
            .filter_map(|((place, label), color)| Some((label, &chart.lines[*place].1, (*color)?)));
        let (lines, xs) = (Vec::from_iter(on), Vec::from_iter(chart.ticks.iter().map(|&tick| tick as f64)));
        let (first, last) = (chart.ticks[0], chart.ticks[xs.len() - 1]);
        let plot = graph::plot(ui, "plots")
            .include_x(xs[0])
            .include_x(last as f64)
            .set_margin_fraction(egui::vec2(0.0, 0.04));
        let (is_player, clock) = (view.is_player, view.world.defs().clock);
        let plot = plot.x_axis_formatter(move |mark, _| match mark.value as Tick {
            _ if mark.value.fract() != 0.0 => String::new(),
            tick if is_player => format!("Day {}, {:02}h", clock.day(tick), clock.hour(tick)),
            tick => grouped(tick),
        });
        let plot = plot
            .x_axis_label(if is_player { "" } else { "tick" })
            .include_y(0.0)
            .include_y(if chart.quantity == Quantity::Utilisation { 100.0 } else { 0.0 });
        let PlotResponse { response, transform, .. } = plot.show(ui, |plot| {
            lines.iter().for_each(|&(_, values, color)| graph::line(plot, &xs, values, color));
            if (first..last).contains(&now) && !view.running {
                plot.vline(VLine::new("", now as f64).color(palette.strong).allow_hover(false));
            }
        });
        graph::describe(&response, || format!("Plot of {}: {} lines", chart.quantity.name(), lines.len()));

        let tick_at = |at: Pos2| (transform.value_from_position(at).x.round() as Tick).clamp(first, last);
        let Some(tick) = response.interact_pointer_pos().or(response.hover_pos()).map(tick_at) else {
            return;
        };
        if response.drag_started() && !is_player {
            self.anchor = ui.input(|input| input.pointer.press_origin()).map(tick_at);
        }
        let anchor = self.anchor.unwrap_or(tick);
        let [from, to] = [anchor.min(tick), anchor.max(tick)];
        let [left, right] = [from, to].map(|tick| transform.position_from_point_x(tick as f64));
        let marked = Rect::from_x_y_ranges(left - 0.5..=right + 0.5, transform.frame().y_range());
        ui.painter().rect_filled(
            marked,
            0,
            if from == to { palette.weak } else { palette.wash(palette.accent) },
        );
        if response.drag_stopped() && self.anchor.take().is_some() && from < to {
            surveyor.span = Span::Between(from, to);
        } else if response.clicked() && !is_player {
            view.seek(tick);
        }
        response.on_hover_ui_at_pointer(|ui| {
            let index = chart.ticks.partition_point(|&sampled| sampled <= tick) - 1;
            ui.spacing_mut().interact_size.y = 14.0;
            let sampled = chart.ticks[index];
            ui.strong(if is_player {
                crate::gui::facts::time(view, sampled)
            } else {
                format!("Tick {}", grouped(sampled))
            });
            for &(label, values, color) in &lines {
                graph::key(ui, color, &format!("{label}  {}", figure(values[index])));
            }
            if !is_player {
                ui.add(
                    egui::Label::new(egui::RichText::new("Click to go there, or drag for a span.").weak())
                        .extend(),
                );
            }
        });
    }
}
