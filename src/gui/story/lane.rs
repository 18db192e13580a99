//! One row of the Gantt chart.

use std::ops::Range;

use egui::{Align, Align2, FontId, Layout, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::axis::Axis;
use super::words;
use crate::analysis::{Activity, EventKind, Span};
use crate::base::Tick;
use crate::gui::selection::Thing;
use crate::gui::theme::{Badge, Palette, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, counted, grouped};
use crate::world::Subject;

pub const ROW_HEIGHT: f32 = 20.0;

/// Returns the response of its lane, which is the part beside its name.
pub fn row(ui: &mut Ui, view: &mut View, axis: Axis, subject: Subject, spans: &[Span]) -> Response {
    let (palette, thing) = (palette(ui), Thing::from(subject));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    if view.selected() == Some(thing) {
        ui.painter().rect_filled(rect, 0, palette.wash(palette.accent));
    }
    let name = rect.with_max_x(axis.across.min).shrink2(vec2(6.0, 0.0));
    let mut name = ui.new_child(UiBuilder::new().max_rect(name).layout(Layout::left_to_right(Align::Center)));
    name.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    widgets::link(&mut name, view, thing, &words::title(view, thing));

    let lane = Rect::from_x_y_ranges(axis.across, rect.y_range());
    let response = ui.interact(lane, egui::Id::unique(("lane", subject)), Sense::click_and_drag());
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Image,
            true,
            format!("{thing} over time: {}", counted(spans.len() as u64, "bar")),
        )
    });
    let mut drawn_to = f32::MIN;
    // They may have been read for another stretch of time.
    let ticks = axis.ticks();
    for span in spans.iter().filter(|span| span.ticks.end > ticks.start && span.ticks.start < ticks.end) {
        let across =
            axis.across.clamp(axis.x_of(span.ticks.start))..=axis.across.clamp(axis.x_of(span.ticks.end));
        let was_cancelled = matches!(span.activity, Activity::Job { was_cancelled: true, .. });
        // Far out, one bar to a point is as many as can be seen.
        if *across.end() - drawn_to >= 1.0 || was_cancelled {
            drawn_to = *across.end();
            let is_lit = matches!(span.activity, Activity::Job { job, .. } if [view.selected(), view.hovered()].contains(&Some(job.into())));
            let bar_rect = Rect::from_x_y_ranges(across, lane.shrink(2.0).y_range());
            bar(ui, bar_rect, badge(palette, span), is_lit, was_cancelled);
        }
    }

    let Some(pointer) = response.hover_pos().filter(|_| !response.dragged()) else { return response };
    let tick = axis.tick_at(pointer.x) as Tick;
    let span = spans.iter().find(|span| span.ticks.contains(&tick));
    let target = match span.map(|span| span.activity) {
        Some(Activity::Job { job, .. }) => job.into(),
        _ => thing,
    };
    view.hover(target);
    if response.clicked() {
        view.select(Some(target));
    }
    response.on_hover_ui_at_pointer(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if let Some(span) = span {
            widgets::badge(ui, badge(palette, span));
            let Range { start, end } = span.ticks;
            ui.label(format!("{target}, for {} from tick {}", counted(end - start, "tick"), grouped(start)));
        }
        ui.weak(format!("Double-click to go to tick {}", grouped(tick.min(view.world.now()))));
    })
}

fn badge(palette: &Palette, span: &Span) -> Badge {
    match span.activity {
        Activity::Job { phase, .. } => palette.phase(phase),
        Activity::State(state) => palette.state(state),
    }
}

/// With its icon and then its name, as far as there is room.
fn bar(ui: &Ui, rect: Rect, badge: Badge, is_lit: bool, was_cancelled: bool) {
    let (palette, painter) = (palette(ui), ui.painter());
    let rect = rect.with_max_x((rect.right() - 1.0).max(rect.left() + 1.0));
    let has_icon = rect.width() >= 13.0;
    let strength = if is_lit { 1.0 } else { 0.4 };
    painter.rect_filled(
        rect,
        if has_icon { 3 } else { 0 },
        palette.panel.lerp_to_gamma(badge.color, strength),
    );
    let ink = if is_lit { palette.panel } else { palette.strong.lerp_to_gamma(badge.color, 0.35) };
    let write =
        |at, align, text: &str, size, ink| _ = painter.text(at, align, text, FontId::proportional(size), ink);
    if rect.width() >= 24.0 + 6.0 * badge.label.len() as f32 {
        write(rect.left_center() + vec2(3.0, 0.0), Align2::LEFT_CENTER, badge.icon.codepoint, 12.0, ink);
        write(rect.left_center() + vec2(18.0, 0.0), Align2::LEFT_CENTER, badge.label, 10.5, ink);
    } else if has_icon {
        write(rect.center(), Align2::CENTER_CENTER, badge.icon.codepoint, 12.0, ink);
    }
    if was_cancelled {
        let mark = words::kind_badge(palette, EventKind::Cancelled);
        painter.circle_filled(rect.right_center(), 6.0, palette.panel);
        write(rect.right_center(), Align2::CENTER_CENTER, mark.icon.codepoint, 14.0, mark.color);
    }
}
