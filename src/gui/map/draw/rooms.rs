//! The names of rooms, the outlines of those on offer, and the routes between them.

use std::collections::BTreeSet;

use egui::epaint::QuadraticBezierShape;
use egui::{Color32, Pos2, Rect, Shape, Stroke, vec2};
use egui_material_icons::icons;

use crate::base::{Dir, RoomId, RouteId};
use crate::gui::map::pen::{heading, type_size};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{GOLD, INK, darken};
use crate::gui::theme;
use crate::world::Filter;

const SMALLEST_TYPE: f32 = 8.0;
/// With more rooms in view their names have no halo, and with more than the next they are left out.
const MOST_HALOS: usize = 60;
const MOST_NAMES: usize = 300;

pub fn shade(scene: &Scene, room: RoomId, fill: Color32, stroke: Stroke) {
    let inside = |tile| scene.world.nav().room_at(tile) == Some(room);
    scene.pen.patch(scene.plot(room).bounds, inside, fill, stroke);
}

pub fn offers(scene: &Scene) {
    let pen = &scene.pen;
    let color = if scene.palette.dark { darken(GOLD, 0.25) } else { scene.palette.amber };
    for &room in scene.world.rooms_on_offer() {
        shade(scene, room, Color32::TRANSPARENT, Stroke::new(1.5, color));
        if !scene.view.knows(room) {
            let plot = scene.plot(room);
            let (space, heart) = (pen.block(plot.bounds).size(), pen.camera.to_screen(plot.heart));
            let size = (0.4 * space.min_elem()).min(36.0);
            let emblem = heart - vec2(0.0, 0.2 * size);
            if scene.view.is_player {
                pen.painter.circle_filled(emblem, 0.45 * size, GOLD);
                let font = theme::bold(type_size(0.48 * size));
                pen.painter.text(emblem, egui::Align2::CENTER_CENTER, scene.view.numeral_of(room), font, INK);
            } else {
                pen.symbol(icons::ICON_LOCK, emblem, size, color);
            }
            let below = Rect::from_center_size(heart + vec2(0.0, 0.3 * size + 9.0), space);
            if space.y > 48.0 {
                let price = &scene.world.state().rooms[room].terms.price.items;
                let text = match scene.world.opening_of(room) {
                    Some(_) => "Being opened".into(),
                    None if scene.view.is_player => scene.view.room_label(room),
                    None if price.is_empty() => "Hold R to unlock".into(),
                    None => format!("Hold R to unlock: {}", scene.world.defs().describe_cost(price)),
                };
                write(scene, text, below, 11.0, color, None);
            }
        }
    }
}

pub fn labels(scene: &Scene) {
    let Scene { pen, world, view, .. } = scene;
    if pen.scale < 4.0 {
        return;
    }
    let regions = pen.sectors().flat_map(|sector| world.nav().regions_in(sector));
    let rooms = regions.filter_map(|(region, _)| world.nav().room_of(region));
    let has_name = |room| view.room_kind(room).is_some() || world.state().rooms[room].name().is_some();
    let rooms: BTreeSet<_> = rooms.filter(|&room| view.knows(room) && has_name(room)).collect();
    for &room in rooms.iter().filter(|_| rooms.len() <= MOST_NAMES) {
        let (ink, sign) = (scene.scenery.label, scene.plot(room).sign);
        let lock = if world.is_locked(room) { icons::ICON_LOCK.codepoint } else { "" };
        let color = scene.room_color(room).map_or(ink, |kind| ink.lerp_to_gamma(kind, 0.3));
        let halo = (rooms.len() <= MOST_HALOS).then(|| super::land::color(scene, sign.min));
        let size = (0.5 * pen.scale).clamp(11.0, 22.0);
        write(scene, format!("{lock}{}", view.room_label(room)), pen.block(sign), size, color, halo);
    }
}

/// Shrinks the text to the width of `space`, or leaves it out if it would be too small to read.
fn write(scene: &Scene, text: String, space: Rect, largest: f32, color: Color32, halo: Option<Color32>) {
    let lay_out = |size| scene.pen.lay_out(text.clone(), theme::bold(type_size(size)));
    let size = type_size(largest) * (0.92 * space.width() / lay_out(largest).size().x).min(1.0);
    if size >= SMALLEST_TYPE {
        let galley = lay_out(size);
        let at = space.center() - galley.size() / 2.0;
        // A halo of the floor's colour keeps it legible over whatever lies there.
        for (dir, halo) in Dir::ALL.into_iter().filter_map(|dir| Some((dir, halo?))) {
            scene.pen.painter.galley(at + heading(dir), galley.clone(), halo.gamma_multiply(0.5));
        }
        scene.pen.painter.galley(at, galley, color);
    }
}

/// A broad arrow. It bows to its left, so that two opposite routes both show.
pub struct Arrow {
    curve: QuadraticBezierShape,
    width: f32,
}

impl Arrow {
    pub fn between(scene: &Scene, from: Pos2, to: Pos2) -> Self {
        let [from, to] = [from, to].map(|place| scene.pen.camera.to_screen(place));
        let (length, ahead) = (from.distance(to), (to - from).normalized());
        let (gap, bow) =
            ((0.08 * length).min(0.5 * scene.pen.scale), (0.24 * length).min(3.0 * scene.pen.scale));
        let aside = bow * ahead.rot90();
        let points =
            [from + gap * ahead + 0.2 * aside, from.lerp(to, 0.5) + aside, to - gap * ahead + 0.2 * aside];
        let curve =
            QuadraticBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE);
        Self { curve, width: (0.55 * scene.pen.scale).clamp(4.0, 26.0).min(length / 6.0) }
    }

    fn middle(&self) -> Pos2 {
        self.curve.sample(0.5)
    }

    pub fn touches(&self, point: Pos2) -> bool {
        let steps =
            (self.curve.points[0].distance(self.curve.points[2]) / self.knob()).clamp(2.0, 500.0) as u32 * 2;
        (0..=steps).any(|step| self.curve.sample(step as f32 / steps as f32).distance(point) < self.knob())
    }

    /// The radius of the badge in its middle.
    fn knob(&self) -> f32 {
        (0.7 * self.width).max(8.0)
    }

    pub fn paint(&self, scene: &Scene, color: Color32) {
        let [start, _, tip] = self.curve.points;
        let neck_at = 1.0 - 1.9 * self.width / start.distance(tip).max(1.0);
        let shaft: Vec<_> = (0..=24).map(|step| self.curve.sample(neck_at * step as f32 / 24.0)).collect();
        let (neck, ahead) = (shaft[24], (shaft[24] - shaft[23]).normalized());
        let barb = ahead.rot90() * 1.25 * self.width;
        let head = vec![neck + barb, neck + ahead * 1.9 * self.width, neck - barb];
        scene.pen.painter.line(shaft, Stroke::new(self.width, color));
        scene.pen.painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
    }
}

pub fn arrows<'a>(scene: &'a Scene) -> impl Iterator<Item = (RouteId, Arrow)> + 'a {
    let routes = scene.world.state().routes.iter();
    let known = routes.filter(|(_, route)| scene.view.knows(route.from) && scene.view.knows(route.to));
    let all =
        known.map(|(id, it)| (id, Arrow::between(scene, scene.plot(it.from).heart, scene.plot(it.to).heart)));
    all.filter(|(_, it)| {
        Rect::from_points(&it.curve.points).expand(3.0 * it.knob()).intersects(scene.pen.camera.screen)
    })
}

pub fn routes(scene: &Scene) {
    let pen = &scene.pen;
    for (id, arrow) in arrows(scene) {
        let items = &scene.world.state().routes[id].items;
        let looks: Vec<_> = items.listed().take(4).map(|item| &scene.looks.items[item]).collect();
        arrow.paint(scene, looks.first().map_or(GOLD, |look| look.color).gamma_multiply(0.5));
        for (index, look) in looks.iter().enumerate() {
            let shift = (index as f32 - (looks.len() - 1) as f32 / 2.0) * 1.6 * arrow.knob();
            pen.token(look, arrow.middle() + vec2(shift, 0.0), arrow.knob());
        }
        if *items == Filter::All {
            pen.painter.circle_filled(arrow.middle(), arrow.knob(), GOLD);
            pen.symbol(icons::ICON_ASTERISK, arrow.middle(), 1.4 * arrow.knob(), INK);
        }
    }
}
