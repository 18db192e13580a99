//! What the inspector's strip and the live state machines draw alike.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Painter, Pos2, Shape, Stroke};

use crate::world::{JobKind, Phase, Trigger};

/// The phases that lead somewhere, in the table's order, and then those that don't.
pub fn phases_in_order(kind: JobKind) -> Vec<Phase> {
    let mut phases = Vec::new();
    for phase in kind.transitions().map(|row| row.from).chain(kind.transitions().map(|row| row.to)) {
        if !phases.contains(&phase) {
            phases.push(phase);
        }
    }
    phases
}

pub fn when(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::Arrived => "on arrival",
        Trigger::FinishedWithProduct => "with a product to carry",
        Trigger::FinishedEmptyHanded => "with nothing to carry",
    }
}

/// A cubic curve with a head on its last point.
pub fn arrow(painter: &Painter, [start, first, second, tip]: [Pos2; 4], stroke: Stroke) {
    let back = (second - tip).normalized() * (4.5 + 1.2 * stroke.width);
    let points = [start, first, second, tip + back];
    painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
    let head = vec![tip, tip + back + back.rot90() * 0.55, tip + back - back.rot90() * 0.55];
    painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_arrow_of_a_job_points_to_the_right() {
        for transition in crate::world::TRANSITIONS {
            let phases = phases_in_order(transition.kind);
            let [from, to] =
                [transition.from, transition.to].map(|end| phases.iter().position(|&phase| phase == end));
            assert!(from.is_some() && from < to, "{transition:?}");
        }
    }
}
