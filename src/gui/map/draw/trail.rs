//! The open chain on the map: each link lit, and an arrow from each to the one that it waits for.

use egui::{Color32, Pos2, Stroke};

use super::highlight::Light;
use crate::gui::selection::Thing;
use crate::gui::why::Line;

/// `color` is that of the root cause.
pub fn paint(light: &Light, color: Color32) {
    let (scene, pen) = (light.scene, &light.scene.pen);
    let point_of = |line: &Line, thing| match (line.at, thing) {
        (Some(tile), _) => Some(pen.centre(tile)),
        (_, Thing::Station(id)) => Some(pen.block(scene.world.state().stations[id].footprint.body).center()),
        // A lit belt shows the way by itself.
        (_, Thing::Belt(_)) => None,
        _ => scene.view.locate(thing).map(|tile| pen.centre(tile)),
    };
    let mut points: Vec<Pos2> = Vec::new();
    for line in scene.view.findings.trail.iter() {
        let Some(thing) = line.thing.filter(|&thing| scene.view.shows(thing)) else { continue };
        light.shine(thing);
        points.extend(point_of(line, thing));
    }
    points.dedup();
    for leg in points.windows(2).filter(|leg| leg[0].distance(leg[1]) > 1.6 * pen.scale) {
        let towards = (leg[1] - leg[0]).normalized();
        let (from, to) = (leg[0] + towards * 0.7 * pen.scale, leg[1] - towards * 0.8 * pen.scale);
        let dash = (from.distance(to) / 200.0).max(6.0);
        pen.painter.extend(egui::Shape::dashed_line(&[from, to], light.stroke, dash, 0.6 * dash));
        pen.chevron(to, towards, (0.2 * pen.scale).clamp(5.0, 9.0), light.stroke);
    }
    if let Some(&root) = points.last() {
        pen.painter.circle_stroke(root, (0.8 * pen.scale).max(12.0), Stroke::new(3.0, color));
    }
}
