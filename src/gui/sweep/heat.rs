//! A sweep as a grid of colours, with a cell for each pair of values.

use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::findings::Findings;
use crate::gui::measure::figures::figure;
use crate::gui::measure::graph;
use crate::gui::theme::{bold, palette, rgb};
use crate::gui::view::View;

/// From least to most. It grows lighter all the way, so it reads without its hues.
const RAMP: [Color32; 4] = [rgb(0x27305e), rgb(0x276f94), rgb(0x3fb39a), rgb(0xe6e88a)];
const LARGEST_CELL: Vec2 = vec2(170.0, 96.0);
/// Room for the values on the left, and for those and the scale below.
const MARGIN: Vec2 = vec2(76.0, 52.0);
/// What a value or a figure needs.
const LABEL: Vec2 = vec2(48.0, 16.0);
/// More cells along a side than this could not be seen or hit, so only some are drawn.
const MOST_DRAWN: usize = 120;

fn shade(heat: f32) -> Color32 {
    let along = heat.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
    let stop = (along as usize).min(RAMP.len() - 2);
    RAMP[stop].lerp_to_gamma(RAMP[stop + 1], along - stop as f32)
}

pub fn show(ui: &mut Ui, view: &mut View, findings: &Findings) {
    let drawn =
        |values: &[String]| Vec::from_iter((0..values.len()).step_by(values.len().div_ceil(MOST_DRAWN)));
    let (columns, rows) = (drawn(findings.columns()), drawn(findings.rows()));
    let (palette, counts) = (palette(ui), vec2(columns.len() as f32, rows.len() as f32));
    let (space, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let size = ((space.size() - MARGIN - vec2(0.0, 6.0)) / counts).clamp(Vec2::splat(1.0), LARGEST_CELL);
    let grid = Rect::from_min_size(space.min + vec2(MARGIN.x, 6.0), size * counts);
    let cell = |x: usize, y: usize| Rect::from_min_size(grid.min + size * vec2(x as f32, y as f32), size);
    let cells = || (0..rows.len()).flat_map(|y| (0..columns.len()).map(move |x| (x, y)));
    let mean = |(x, y): (usize, usize)| findings.estimate(columns[x], rows[y]).mean;
    let finite = cells().map(mean).filter(|it| it.is_finite());
    let (least, most) = finite.fold((f64::NAN, f64::NAN), |(least, most), it| (least.min(it), most.max(it)));

    let (painter, mut mesh) = (ui.painter_at(space), Mesh::default());
    let backdrop = painter.add(egui::Shape::Noop);
    for (x, y) in cells() {
        let (value, rect) = (mean((x, y)), cell(x, y));
        let heat = if most > least { ((value - least) / (most - least)) as f32 } else { 0.5 };
        let color = if value.is_finite() { shade(heat) } else { palette.weak };
        mesh.add_colored_rect(rect.shrink(if size.min_elem() > 8.0 { 1.0 } else { 0.0 }), color);
        if size.x >= LABEL.x && size.y >= LABEL.y {
            let ink = if heat > 0.55 { Color32::BLACK } else { Color32::WHITE };
            painter.text(rect.center(), Align2::CENTER_CENTER, figure(value), bold(12.5), ink);
        }
        if findings.opened == Some(findings.combination(columns[x], rows[y])) {
            painter.rect_stroke(rect, 0, (2.5, palette.red), StrokeKind::Inside);
        }
    }
    let scale = Rect::from_min_size(pos2(grid.center().x - 80.0, grid.bottom() + 34.0), vec2(160.0, 8.0));
    for (step, part) in (0..40).map(|step| (step as f32, scale.width() / 40.0)) {
        let rect = Rect::from_min_size(scale.min + vec2(step * part, 0.0), vec2(part, scale.height()));
        mesh.add_colored_rect(rect, shade(step / 39.0));
    }
    painter.set(backdrop, mesh);

    let label = |at: Pos2, anchor: Align2, text: &str, width: f32| {
        let mut job =
            egui::text::LayoutJob::simple_singleline(text.into(), FontId::proportional(11.5), palette.text);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width);
        let galley = painter.layout_job(job);
        painter.galley(anchor.anchor_size(at, galley.size()).min, galley, palette.text);
    };
    let stride = (LABEL / size).ceil();
    for (x, &column) in columns.iter().enumerate().step_by(stride.x as usize) {
        let at = pos2(cell(x, 0).center().x, grid.bottom() + 5.0);
        label(at, Align2::CENTER_TOP, &findings.columns()[column], stride.x * size.x - 4.0);
    }
    for (y, &row) in rows.iter().enumerate().step_by(stride.y as usize) {
        label(
            cell(0, y).left_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            &findings.rows()[row],
            MARGIN.x - 8.0,
        );
    }
    label(scale.left_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, &figure(least), MARGIN.x);
    label(scale.right_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, &figure(most), MARGIN.x);

    let response = ui.interact(grid, ui.make_persistent_id("heat map"), Sense::click());
    graph::describe(&response, || {
        format!("Heat map of {}", findings.results.plan.measures[findings.measure])
    });
    let run = response.hover_pos().map(|pointer| {
        let at = ((pointer - grid.min) / size).min(counts - Vec2::splat(1.0));
        let (x, y) = (at.x as usize, at.y as usize);
        painter.rect_stroke(cell(x, y), 0, (2.0, palette.strong), StrokeKind::Inside);
        findings.results.typical_run(findings.combination(columns[x], rows[y]), findings.measure)
    });
    findings.stand_for(response, view, run);
}
