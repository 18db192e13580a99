//! Zones, and the items that lie on the floor.

use egui::{Color32, Mesh, Pos2, Stroke, vec2};

use crate::base::{Id, Rect as Block, Tile, ZoneId};
use crate::gui::looks::{self, Look};
use crate::gui::map::camera::overlap;
use crate::gui::map::pen::Detail;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::darken;
use crate::gui::map::specks::Specks;

/// With more piles in view, each is a square.
const MOST_HEAPS: usize = 700;
/// With more zones in view, each is a square without an outline.
const MOST_OUTLINED: usize = 200;

pub fn shade_zone(scene: &Scene, id: ZoneId, fill: Color32, stroke: Stroke) {
    let is_floor = |tile| scene.world.nav().room_at(tile).is_some_and(|room| scene.view.knows(room));
    let inside = |tile| scene.world.zone_at(tile) == Some(id) && is_floor(tile);
    scene.pen.patch(scene.world.state().zones[id].area, inside, fill, stroke);
}

pub fn zones(scene: &Scene) {
    let pen = &scene.pen;
    let zones = scene
        .world
        .state()
        .zones
        .iter()
        .filter_map(|(id, zone)| Some((id, zone, overlap(zone.area, pen.visible)?)));
    let zones: Vec<_> = zones.filter(|&(id, ..)| scene.view.shows(id.into())).collect();
    let (is_plain, mut squares) = (zones.len() > MOST_OUTLINED && !scene.has_secrets, Mesh::default());
    for (id, zone, shown) in zones {
        let mut accepted = zone.storage.accepts.listed().map(|item| &scene.looks.items[item]).peekable();
        let color = accepted.peek().map_or(looks::color_of_number(id.index()), |look| look.color);
        if is_plain {
            squares.add_colored_rect(pen.block(shown), color.gamma_multiply(0.4));
            continue;
        }
        let fill = color.gamma_multiply(0.24);
        let color = color.lerp_to_gamma(scene.scenery.label, 0.3);
        shade_zone(scene, id, fill, pen.stroke(0.05, color));
        if pen.detail < Detail::Near {
            continue;
        }
        // An empty tile shows what it waits for.
        let accepted = Vec::from_iter(accepted);
        for tile in
            shown.tiles().filter(|&tile| scene.world.obstruction(tile).is_none() && scene.view.sees(tile))
        {
            match accepted.get(usize::from(tile.x + tile.y) % accepted.len().max(1)) {
                Some(look) => {
                    pen.icon(look.icon, pen.centre(tile), 0.45 * pen.scale, color.gamma_multiply(0.45))
                }
                None => drop(pen.painter.circle_filled(
                    pen.centre(tile),
                    0.06 * pen.scale,
                    color.gamma_multiply(0.6),
                )),
            }
        }
    }
    pen.painter.add(squares);
}

/// Drawn above the piles, on the zone's top edge.
pub fn zone_names(scene: &Scene) {
    let pen = &scene.pen;
    for (id, zone) in scene.world.state().zones.iter().filter(|_| pen.detail == Detail::Near) {
        if let Some(name) = &zone.name
            && overlap(zone.area, pen.visible).is_some()
            && scene.view.shows(id.into())
        {
            pen.tag(name, pen.block(zone.area).center_top() - vec2(0.0, 3.0), 0.3 * pen.scale);
        }
    }
}

pub fn piles(scene: &Scene, specks: &mut Specks) {
    let (pen, piles) = (&scene.pen, &scene.view.frame.census.piles);
    if pen.scale < 4.0 {
        return;
    }
    let place = |tile| piles.partition_point(|&(other, _)| other < tile);
    let Block { min, max } = pen.visible;
    let rows =
        (min.y..=max.y).flat_map(|y| &piles[place(Tile::new(min.x, y))..place(Tile::new(max.x + 1, y))]);
    let shown = rows.filter(|&&(tile, _)| scene.shows(tile));
    if pen.detail == Detail::Far || shown.clone().nth(MOST_HEAPS).is_some() {
        let margin = -0.22 * pen.scale;
        return shown.for_each(|&(tile, kind)| {
            specks.add(Block::around(tile, 0), margin, scene.looks.items[kind].color)
        });
    }
    for &(tile, _) in shown {
        let Some(pile) = scene.world.pile_at(tile) else { continue };
        let Some(look) = pile.kinds().next().map(|kind| &scene.looks.items[kind]) else { continue };
        if let Some(other) = pile.kinds().nth(1) {
            pen.token(
                &scene.looks.items[other],
                pen.centre(tile) - vec2(0.17, 0.17) * pen.scale,
                0.26 * pen.scale,
            );
        }
        heap(scene, look, pen.centre(tile), 0.3 * pen.scale, pile.total());
    }
}

/// One token, on top of others and with their number if there are several.
pub fn heap(scene: &Scene, look: &Look, centre: Pos2, radius: f32, count: u32) {
    let pen = &scene.pen;
    let under = if count > 1 { darken(look.color, 0.4) } else { Color32::from_black_alpha(50) };
    pen.painter.circle_filled(centre + vec2(0.0, 0.26 * radius), 1.06 * radius, under);
    pen.token(look, centre, radius);
    if count > 1 && radius >= 6.0 {
        pen.tag(brief(count), centre + vec2(0.8, 0.85) * radius, 0.75 * radius);
    }
}

/// A number in at most four characters.
pub fn brief(count: u32) -> String {
    match count {
        ..1_000 => count.to_string(),
        1_000..1_000_000 => format!("{}k", count / 1_000),
        _ => format!("{}M", count / 1_000_000),
    }
}
