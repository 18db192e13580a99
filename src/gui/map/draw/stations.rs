//! Stations: the body with its progress and state, the stand, the slots and the buffers.

use egui::{Color32, Mesh, Rect, Stroke, StrokeKind, Vec2, vec2};
use egui_material_icons::icons;

use super::stores::heap;
use crate::base::StationId;
use crate::defs::Footprint;
use crate::gui::looks::{self, Look};
use crate::gui::map::camera::overlap;
use crate::gui::map::pen::Detail;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{INK, darken, ink_on, lighten};
use crate::gui::{facts, theme};
use crate::world::{Station, StationState};

pub fn in_view<'a>(scene: &'a Scene) -> impl Iterator<Item = (StationId, &'a Station)> {
    let visible = scene.pen.visible;
    scene.world.state().stations.iter().filter(move |(_, station)| {
        let Footprint { body, stand, slots } = &station.footprint;
        let mut others = stand.iter().chain(slots.iter().map(|(_, tile)| tile));
        (overlap(*body, visible).is_some() || others.any(|&tile| visible.contains(tile)))
            && scene.view.sees(station.at)
    })
}

pub fn paint(scene: &Scene) {
    let pen = &scene.pen;
    if pen.detail == Detail::Far {
        let mut blocks = Mesh::default();
        for (_, station) in in_view(scene) {
            let body = pen.block(station.footprint.body);
            blocks.add_colored_rect(
                body.expand((1.0 - pen.scale / 2.0).max(0.0)),
                scene.looks.stations[station.kind].color,
            );
        }
        pen.painter.add(blocks);
        return;
    }
    for (_, station) in in_view(scene) {
        let look = &scene.looks.stations[station.kind];
        let dimmed = (!station.on)
            .then(|| Look { color: look.color.lerp_to_gamma(Color32::GRAY, 0.75), ..look.clone() });
        furniture(scene, dimmed.as_ref().unwrap_or(look), &station.footprint);
        if let Some(part) = facts::progress(scene.view, station) {
            let (face, ink) = (face(scene, &station.footprint), ink_on(look.color));
            let radius = 0.43 * face.size().min_elem();
            let width = (0.17 * radius).clamp(1.2, 5.0);
            pen.painter.circle_stroke(
                face.center(),
                radius - width / 2.0,
                Stroke::new(width, INK.gamma_multiply(0.25)),
            );
            pen.arc(face.center(), radius, part, Stroke::new(width, ink));
        }
    }
    // These overhang the body, so they wait until every neighbour is drawn.
    for (_, station) in in_view(scene) {
        buffers(scene, station);
        badge(scene, station);
    }
}

/// The top of the body, which stands a little above its tiles.
fn face(scene: &Scene, footprint: &Footprint) -> Rect {
    let scale = scene.pen.scale;
    scene.pen.block(footprint.body).shrink(0.04 * scale).translate(vec2(0.0, -0.05 * scale))
}

/// What doesn't change as it works; this also previews one that is about to be placed.
pub fn furniture(scene: &Scene, look: &Look, footprint: &Footprint) {
    let pen = &scene.pen;
    let (face, rounding) = (face(scene, footprint), 0.2 * pen.scale);
    let marking = look.color.lerp_to_gamma(scene.scenery.label, 0.25);
    let pad = |tile, rounding: f32| {
        let pad = pen.square(tile).shrink(0.13 * pen.scale);
        pen.painter.rect(
            pad,
            rounding,
            look.color.gamma_multiply(0.16),
            pen.stroke(0.03, marking.gamma_multiply(0.5)),
            StrokeKind::Inside,
        );
    };
    if let Some(stand) = footprint.stand.filter(|&stand| !footprint.body.contains(stand)) {
        pad(stand, pen.scale);
        pen.symbol(icons::ICON_FOOTPRINT, pen.centre(stand), 0.42 * pen.scale, marking.gamma_multiply(0.65));
    }
    for &(item, slot) in footprint.slots.iter().filter(|&&(_, slot)| !footprint.body.contains(slot)) {
        pad(slot, 0.12 * pen.scale);
        pen.icon(
            scene.looks.items[item].icon,
            pen.centre(slot),
            0.46 * pen.scale,
            marking.gamma_multiply(0.65),
        );
    }

    let rounding = if looks::is_plant(look) { face.size().min_elem() / 2.0 } else { rounding };
    let rim = pen.stroke(0.035, darken(look.color, 0.55));
    pen.painter.rect(
        face.translate(vec2(0.0, 0.1 * pen.scale)),
        rounding,
        darken(look.color, 0.38),
        rim,
        StrokeKind::Inside,
    );
    pen.painter.rect(
        face,
        rounding,
        look.color,
        pen.stroke(0.035, lighten(look.color, 0.22)),
        StrokeKind::Inside,
    );
    let side = face.size().min_elem();
    let share = if side < 20.0 { 0.78 } else { 0.6 };
    pen.icon(look.icon, face.center(), share * side, ink_on(look.color));
}

/// Inputs lie on their slots or along the bottom from the left, and outputs from the right.
fn buffers(scene: &Scene, station: &Station) {
    let pen = &scene.pen;
    let body = pen.block(station.footprint.body);
    let radius = (0.17 * body.size().min_elem()).min(0.26 * pen.scale);
    let most = (body.width() / (3.0 * radius)) as usize;
    let along = |index: usize| vec2((0.9 + 1.5 * index as f32) * radius, 0.0);
    let (left, right) = (body.left_bottom() - vec2(0.0, radius), body.right_bottom() - vec2(0.0, radius));
    let mut unslotted = 0..most;
    for item in station.input.kinds() {
        let (look, count) = (&scene.looks.items[item], station.input.count(item));
        match station.footprint.slot(item) {
            Some(slot) => heap(scene, look, pen.centre(slot), 0.28 * pen.scale, count),
            None => unslotted
                .next()
                .into_iter()
                .for_each(|index| heap(scene, look, left + along(index), radius, count)),
        }
    }
    for (index, item) in station.output.kinds().take(most).enumerate() {
        heap(scene, &scene.looks.items[item], right - along(index), radius, station.output.count(item));
    }
}

/// A working station has its ring instead.
fn badge(scene: &Scene, station: &Station) {
    let (pen, state) = (&scene.pen, station.state());
    if state == StationState::Working || pen.detail < Detail::Near && state == StationState::Standby {
        return;
    }
    // A badge has a dark ground in both themes, so it takes the colours that are made for one.
    let badge = theme::DARK.state(state);
    let radius = (0.2 * pen.scale).clamp(4.5, 12.0);
    let centre = pen.block(station.footprint.body).right_top() + Vec2::new(-0.35, 0.2) * radius;
    pen.painter.circle(centre, radius, INK, Stroke::new(1.0, badge.color));
    pen.symbol(badge.icon, centre, 1.55 * radius, badge.color);
}
