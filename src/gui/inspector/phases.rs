//! A job's state machine as a strip, drawn from the table of transitions that runs it.

use egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::base::Tick;
use crate::gui::story::diagram;
use crate::gui::theme::{bold, palette};
use crate::gui::widgets::grouped;
use crate::world::{JobKind, Phase};

const RADIUS: f32 = 14.0;

/// `visited` has the phases that the job is known to have entered, in order, with the tick of each.
pub fn strip(ui: &mut Ui, kind: JobKind, visited: &[(Phase, Tick)]) {
    let palette = palette(ui);
    let phases = diagram::phases_in_order(kind);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 90.0), Sense::hover());
    let pitch = rect.width() / phases.len() as f32;
    let column = |phase| phases.iter().position(|&known| known == phase).unwrap_or_default();
    let centre = |phase| pos2(rect.left() + pitch * (column(phase) as f32 + 0.5), rect.top() + 38.0);

    for transition in kind.transitions() {
        let was_taken =
            visited.windows(2).any(|pair| (pair[0].0, pair[1].0) == (transition.from, transition.to));
        let color = if was_taken { palette.text } else { palette.weak.gamma_multiply(0.45) };
        let skips = column(transition.to) != column(transition.from) + 1;
        arrow(ui, centre(transition.from), centre(transition.to), skips, color);
    }
    for &phase in &phases {
        let (badge, centre) = (palette.phase(phase), centre(phase));
        let entered = visited.iter().find(|visit| visit.0 == phase).map(|visit| visit.1);
        let is_current = visited.last().is_some_and(|visit| visit.0 == phase);
        let (fill, ink, caption) = match entered {
            Some(_) if is_current => (badge.color, palette.panel, palette.strong),
            Some(_) => (palette.wash(badge.color), badge.color, palette.text),
            None => (palette.control, palette.weak, palette.weak),
        };
        let painter = ui.painter();
        painter.circle_filled(centre, RADIUS, fill);
        painter.text(centre, Align2::CENTER_CENTER, badge.icon.codepoint, FontId::proportional(16.0), ink);
        let font = if is_current { bold(12.0) } else { FontId::proportional(12.0) };
        painter.text(centre + vec2(0.0, RADIUS + 5.0), Align2::CENTER_TOP, badge.label, font, caption);
        if let Some(tick) = entered {
            let below = centre + vec2(0.0, RADIUS + 21.0);
            painter.text(
                below,
                Align2::CENTER_TOP,
                format!("tick {}", grouped(tick)),
                FontId::proportional(10.5),
                palette.weak,
            );
        }
        let node = Rect::from_center_size(centre, Vec2::splat(2.0 * RADIUS));
        let response = ui.interact(node, ui.make_persistent_id(badge.label), Sense::hover());
        let name = format!("{} phase: {}", if is_current { "Current" } else { "Other" }, badge.label);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
        response.on_hover_text(ways_out(kind, phase));
    }
}

fn ways_out(kind: JobKind, phase: Phase) -> String {
    let rows = kind.transitions().filter(|row| row.from == phase);
    let ways = rows.map(|row| format!("→ {} {}", row.to.name(), diagram::when(row.on)));
    ways.reduce(|all, way| format!("{all}\n{way}")).unwrap_or_else(|| "The job leaves the table.".into())
}

/// From rim to rim, in an arch if there are phases to pass over.
fn arrow(ui: &Ui, from: Pos2, to: Pos2, arches: bool, color: Color32) {
    let bend = from.lerp(to, 0.5) - vec2(0.0, if arches { 54.0 } else { 0.0 });
    let [start, tip] = [from, to].map(|end| end + (bend - end).normalized() * (RADIUS + 4.0));
    let points = [start, start.lerp(bend, 2.0 / 3.0), tip.lerp(bend, 2.0 / 3.0), tip];
    diagram::arrow(ui.painter(), points, Stroke::new(1.3, color));
}
