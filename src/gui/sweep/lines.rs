//! A sweep as lines: each mean, a band for its interval, and a dot for each run.

use egui::Ui;
use egui_plot::{FilledArea, GridMark, PlotPoint, PlotResponse, Points};

use super::findings::Findings;
use crate::gui::measure::graph;
use crate::gui::theme::palette;
use crate::gui::view::View;

/// Beyond this many, dots would hide the lines and slow the frame.
const MOST_DOTS: usize = 1500;
/// More values than this can't each have a mark on the axis.
const MOST_MARKS: usize = 12;
/// How far from a dot, in points, a click still takes it.
const GRASP: f32 = 24.0;

pub fn show(ui: &mut Ui, view: &mut View, findings: &Findings) {
    let (results, columns) = (&findings.results, findings.columns());
    let rows = &findings.rows()[..findings.rows().len().min(graph::COLORS)];
    let colors = Vec::from_iter((0..rows.len()).map(|row| graph::color(ui, row)));
    if findings.rows().len() > 1 {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            rows.iter().zip(&colors).for_each(|(value, &color)| graph::key(ui, color, value));
            if let more @ 1.. = findings.rows().len() - rows.len() {
                ui.weak(format!("and {more} more in the heat map"));
            }
        });
    }

    // Numbers lie where they belong, and other values side by side.
    let numbers = results.plan.axes[findings.across].numbers();
    let mut stops =
        Vec::from_iter((0..columns.len()).map(|it| (numbers.as_ref().map_or(it as f64, |xs| xs[it]), it)));
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let xs = Vec::from_iter(stops.iter().map(|&(x, _)| x));
    let seeds = results.plan.seeds;
    let runs = |row| {
        stops.iter().flat_map(move |&(x, column)| {
            (0..seeds).map(move |seed| (x, findings.combination(column, row) * seeds + seed))
        })
    };
    let point = |(x, run): (f64, usize)| [x, results.readings[run].values[findings.measure]];

    let mut plot = graph::plot(ui, "sweep lines").set_margin_fraction(egui::vec2(0.05, 0.08));
    if numbers.is_none() || columns.len() <= MOST_MARKS {
        let marked = Vec::from_iter(stops.iter().copied().step_by(columns.len().div_ceil(MOST_MARKS)));
        let (step_size, names) = ((xs[xs.len() - 1] - xs[0]).max(1.0), marked.clone());
        plot = plot
            .x_grid_spacer(move |_| marked.iter().map(|&(value, _)| GridMark { value, step_size }).collect());
        plot = plot.x_axis_formatter(move |mark, _| {
            names
                .iter()
                .find(|&&(x, _)| x == mark.value)
                .map(|&(_, column)| columns[column].clone())
                .unwrap_or_default()
        });
    }
    let PlotResponse { response, transform, .. } = plot.show(ui, |plot| {
        for (row, &color) in colors.iter().enumerate() {
            let estimates =
                Vec::from_iter(stops.iter().map(|&(x, column)| (x, findings.estimate(column, row))));
            for piece in estimates.split(|(_, it)| !it.margin().is_finite()).filter(|piece| piece.len() > 1) {
                let (xs, lows, highs): (Vec<_>, Vec<_>, Vec<_>) =
                    piece.iter().map(|(x, it)| (*x, it.low, it.high)).collect();
                plot.add(
                    FilledArea::new("", &xs, &lows, &highs)
                        .fill_color(color.gamma_multiply(0.18))
                        .allow_hover(false),
                );
            }
            graph::line(plot, &xs, &Vec::from_iter(estimates.iter().map(|(_, it)| it.mean)), color);
            if rows.len() * columns.len() * seeds <= MOST_DOTS {
                let dots = Vec::from_iter(runs(row).map(point).filter(|[_, y]| y.is_finite()));
                plot.points(Points::new("", dots).color(color).radius(2.5).allow_hover(false));
            }
        }
    });
    graph::describe(&response, || format!("Lines of {}", results.plan.measures[findings.measure]));

    let place = |run| transform.position_from_point(&PlotPoint::from(point(run)));
    let nearest = response.hover_pos().and_then(|pointer| {
        let distances = (0..rows.len()).flat_map(runs).map(|run| (place(run).distance(pointer), run));
        distances.filter(|&(distance, _)| distance <= GRASP).min_by(|a, b| a.0.total_cmp(&b.0))
    });
    if let Some((_, run)) = nearest {
        ui.painter().circle_stroke(place(run), 6.0, (1.5, palette(ui).strong));
    }
    findings.stand_for(response, view, nearest.map(|(_, (_, run))| run));
}
