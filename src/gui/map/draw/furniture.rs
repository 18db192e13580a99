//! The parts of a station that follow from its kind and place alone, so that a preview can draw them too.

use egui::{Color32, Rect, StrokeKind, Vec2, vec2};
use egui_material_icons::icons;

use crate::base::Rect as Block;
use crate::defs::Footprint;
use crate::gui::looks::{self, Form, Look};
use crate::gui::map::camera::overlap;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{darken, ink_on, lighten};
use crate::gui::theme::rgb;

const SOIL: Color32 = rgb(0x5c432f);
const FOLIAGE: Color32 = rgb(0x3f8f4a);

/// `progress` is that of its cycle, if one is running.
pub fn paint(scene: &Scene, look: &Look, footprint: &Footprint, progress: Option<f32>) {
    if scene.pen.scale >= 11.0 {
        pads(scene, look, footprint);
    }
    let body = scene.pen.block(footprint.body);
    match looks::form(look) {
        Form::Built => machine(scene, look, body),
        Form::Tree => foliage(scene, look.color, body.expand(0.16 * scene.pen.scale)),
        Form::Bush => {
            foliage(scene, FOLIAGE, body);
            let size = 0.62 * body.size().min_elem() * ripeness(progress);
            scene.pen.icon(look.icon, body.center(), size, lighten(look.color, 0.3));
        }
        Form::Crop => crop(scene, look, footprint.body, ripeness(progress)),
    }
}

fn ripeness(progress: Option<f32>) -> f32 {
    progress.map_or(1.0, |part| 0.65 + 0.35 * part)
}

fn pads(scene: &Scene, look: &Look, footprint: &Footprint) {
    let pen = &scene.pen;
    let marking = look.color.lerp_to_gamma(scene.scenery.label, 0.3).gamma_multiply(0.65);
    let pad = |tile, rounding: f32| {
        let (pad, rim) =
            (pen.square(tile).shrink(0.13 * pen.scale), pen.stroke(0.03, marking.gamma_multiply(0.7)));
        pen.painter.rect(pad, rounding, look.color.gamma_multiply(0.16), rim, StrokeKind::Inside);
    };
    if let Some(stand) = footprint.stand.filter(|&stand| !footprint.body.contains(stand)) {
        pad(stand, pen.scale);
        pen.symbol(icons::ICON_FOOTPRINT, pen.centre(stand), 0.42 * pen.scale, marking);
    }
    for &(item, slot) in footprint.slots.iter().filter(|&&(_, slot)| !footprint.body.contains(slot)) {
        pad(slot, 0.12 * pen.scale);
        pen.icon(scene.looks.items[item].icon, pen.centre(slot), 0.46 * pen.scale, marking);
    }
}

/// A block that stands a little above its tiles.
fn machine(scene: &Scene, look: &Look, body: Rect) {
    let (pen, scale) = (&scene.pen, scene.pen.scale);
    let (whole, rounding) = (body.shrink(0.03 * scale), 0.13 * scale);
    let whole = whole.with_min_y(whole.min.y - 0.08 * scale);
    let top = whole.with_max_y(whole.max.y - 0.13 * scale);
    pen.painter.rect_filled(whole, rounding, darken(look.color, 0.36));
    pen.painter.rect_filled(top, rounding, look.color);
    pen.painter.rect_stroke(whole, rounding, pen.stroke(0.035, darken(look.color, 0.6)), StrokeKind::Inside);

    let side = top.size().min_elem();
    let is_large = side > 1.5 * scale;
    if is_large {
        let rim = pen.stroke(0.035, darken(look.color, 0.25));
        pen.painter.rect(
            top.shrink(0.3 * scale),
            rounding,
            darken(look.color, 0.12),
            rim,
            StrokeKind::Inside,
        );
        let rivets = top.shrink(0.17 * scale);
        for rivet in [rivets.left_top(), rivets.right_top(), rivets.left_bottom(), rivets.right_bottom()] {
            pen.painter.circle_filled(rivet, 0.05 * scale, darken(look.color, 0.36));
        }
    }
    pen.icon(look.icon, top.center(), side * if is_large { 0.55 } else { 0.82 }, ink_on(look.color));
}

fn foliage(scene: &Scene, color: Color32, body: Rect) {
    const CLUMPS: [Vec2; 5] =
        [vec2(0.0, -0.24), vec2(0.23, -0.07), vec2(0.15, 0.18), vec2(-0.15, 0.18), vec2(-0.23, -0.07)];
    let (centre, side, painter) = (body.center(), body.size().min_elem(), &scene.pen.painter);
    painter.circle_filled(centre + vec2(0.06, 0.14) * side, 0.48 * side, Color32::from_black_alpha(45));
    // An outline, the shaded leaves, and those that catch the light.
    for (shift, spread, radius, color) in [
        (0.0, 1.0, 0.3, darken(color, 0.58)),
        (0.0, 1.0, 0.26, darken(color, 0.22)),
        (-0.05, 0.72, 0.2, color),
    ] {
        for clump in CLUMPS {
            painter.circle_filled(
                centre + (clump * spread + Vec2::splat(shift)) * side,
                radius * side,
                color,
            );
        }
    }
}

/// Tilled soil, with a plant on every tile.
fn crop(scene: &Scene, look: &Look, body: Block, ripeness: f32) {
    let pen = &scene.pen;
    let bed = pen.block(body).shrink(0.03 * pen.scale);
    pen.painter.rect(bed, 0.14 * pen.scale, SOIL, pen.stroke(0.04, darken(SOIL, 0.4)), StrokeKind::Inside);
    for tile in overlap(body, pen.visible).into_iter().flat_map(Block::tiles) {
        pen.icon(look.icon, pen.centre(tile), 0.84 * pen.scale * ripeness, lighten(look.color, 0.2));
    }
}
