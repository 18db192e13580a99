//! The open chain on the map: each link lit, and an arrow from each to the one that it waits for.

use egui::{Color32, Pos2, Rect, Stroke, Vec2};

use super::highlight::Light;
use crate::gui::selection::Thing;

/// `color` is that of the root cause.
pub fn paint(light: &Light, color: Color32) {
    let (scene, pen, findings) = (light.scene, &light.scene.pen, &light.scene.view.findings);
    // Each with whether it is on a belt, which shows the way by itself once it is lit.
    let mut stops: Vec<(Option<Rect>, bool)> = Vec::new();
    let mut loops_to = None;
    for (place, line) in findings.trail.iter().enumerate() {
        let Some(thing) = line.thing.filter(|&thing| scene.view.shows(thing)) else { continue };
        light.shine(thing);
        let rect = match thing {
            Thing::Station(id) => Some(pen.block(scene.world.state().stations[id].footprint.body)),
            Thing::Belt(_) => line.at.map(|tile| pen.square(tile)),
            _ => scene.view.locate(thing).map(|tile| pen.square(tile)),
        };
        stops.push((rect, matches!(thing, Thing::Belt(_))));
        loops_to = loops_to.or(findings.loops_to.filter(|&start| start <= place).and(stops.last().copied()));
    }
    stops.extend(loops_to);
    for leg in stops.windows(2) {
        if let [(Some(from), false), (Some(to), false)] = *leg {
            arrow(light, from.expand(4.0), to.expand(6.0));
        }
    }
    if let Some(root) = stops.iter().rev().find_map(|stop| stop.0).filter(|_| loops_to.is_none()) {
        let radius = (0.55 * root.size().length()).max(12.0);
        pen.painter.circle_stroke(root.center(), radius, Stroke::new(3.0, color));
    }
}

fn arrow(light: &Light, from: Rect, to: Rect) {
    if from.intersects(to) {
        return;
    }
    let (pen, towards) = (&light.scene.pen, (to.center() - from.center()).normalized());
    let ends = [edge(from, towards), edge(to, -towards)];
    let dash = (ends[0].distance(ends[1]) / 200.0).max(6.0);
    pen.painter.extend(egui::Shape::dashed_line(&ends, light.stroke, dash, 0.6 * dash));
    pen.chevron(ends[1], towards, (0.2 * pen.scale).clamp(5.0, 9.0), light.stroke);
}

/// Where a ray from its centre leaves it.
fn edge(rect: Rect, towards: Vec2) -> Pos2 {
    rect.center() + towards * (0.5 * rect.size() / towards.abs()).min_elem()
}
