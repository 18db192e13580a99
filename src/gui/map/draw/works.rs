//! Building sites, the doors of rooms that are being opened, and graves.

use egui::{Shape, vec2};
use egui_material_icons::icons;

use crate::gui::facts;
use crate::gui::map::pen::Detail;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{GOLD, INK, PAPER, lighten};
use crate::world::Station;

/// Only the latest are drawn, so that a plague costs a frame nothing.
const MOST_GRAVES: usize = 500;

/// A dashed outline, which fills from the ground up as the work goes on.
pub fn site(scene: &Scene, station: &Station) {
    let (pen, look) = (&scene.pen, &scene.looks.stations[station.kind]);
    let body = pen.block(station.footprint.body).shrink(0.06 * pen.scale);
    let (color, rounding) =
        (if station.opens().is_some() { GOLD } else { lighten(look.color, 0.25) }, 0.08 * pen.scale);
    pen.painter.rect_filled(body, rounding, INK.gamma_multiply(0.55));
    let done = facts::progress(scene.view, station).unwrap_or(0.0);
    pen.painter.rect_filled(
        body.with_min_y(body.max.y - done * body.height()),
        rounding,
        color.gamma_multiply(0.5),
    );
    let corners =
        [body.left_top(), body.right_top(), body.right_bottom(), body.left_bottom(), body.left_top()];
    let dash = (0.16 * pen.scale).max(2.0);
    pen.painter.extend(Shape::dashed_line(&corners, pen.stroke(0.05, color), dash, 0.6 * dash));
    let size = 0.6 * body.size().min_elem();
    match station.opens() {
        Some(_) => pen.symbol(icons::ICON_KEY, body.center(), size, color),
        None => pen.icon(look.icon, body.center(), size, color),
    }
}

pub fn graves(scene: &Scene) {
    let pen = &scene.pen;
    let gone = scene.world.state().counters.dismissed.iter().rev().take(MOST_GRAVES);
    for death in gone.filter_map(|gone| gone.death).filter(|_| pen.detail > Detail::Far) {
        if scene.shows(death.at) {
            let (centre, size) = (pen.centre(death.at), 0.55 * pen.scale);
            pen.symbol(icons::ICON_SKULL, centre + vec2(0.04, 0.05) * size, size, INK.gamma_multiply(0.7));
            pen.symbol(icons::ICON_SKULL, centre, size, PAPER.gamma_multiply(0.85));
        }
    }
}
