//! Belts, their junctions and links to stations, and the items that ride them.

use egui::{Color32, CornerRadius, Mesh, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use egui_material_icons::icons;

use crate::base::{BeltId, Cost, Dir, ItemId, Ratio, Rect as Block, Tile};
use crate::gui::map::camera::middle;
use crate::gui::map::pen::{Detail, edge, heading};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{GOLD, INK, PAPER, darken};
use crate::gui::theme::rgb;
use crate::world::{Belt, BeltItem, BeltTile, Filter, Link};

/// The gaps between a tile's edge and the outside, then the inside, of its rails.
const MARGIN: f32 = 0.1;
const RAIL: f32 = 0.09;

/// Faster belts have brighter rails.
fn rail_color(ticks: Ratio) -> Color32 {
    match ticks.ceil() {
        1 => rgb(0x6fa8dc),
        2 => rgb(0xd07f62),
        3..=4 => rgb(0xc2a555),
        _ => rgb(0x8d929b),
    }
}

pub fn paint(scene: &Scene) {
    let belts = scene.world.belts();
    if scene.pen.detail > Detail::Far && belts.rows().values().next().is_some() {
        let tiles = scene.pen.visible.tiles().filter_map(|tile| belts.tile(tile));
        tiles.filter(|belt| scene.view.sees(belt.tile)).for_each(|belt| piece(scene, &belt));
    }
}

/// One tile, open on each side by which items come or go.
pub fn piece(scene: &Scene, belt: &BeltTile) {
    let pen = &scene.pen;
    let (square, rail) = (pen.square(belt.tile), rail_color(belt.ticks));
    let ways = || belt.ins.iter().chain(&belt.outs).filter(|&&(_, link)| link != Link::Vacant);
    let is_open = |side| ways().any(|&(dir, _)| dir == side);
    let is_bend = ways().count() == 2;
    let (north, east, south, west) = Dir::STRAIGHT.into();
    let shape = |inset: f32| {
        let gap = |side| if is_open(side) { 0.0 } else { inset * pen.scale };
        let round = |a, b| {
            let radius = if is_bend { 0.95 - inset } else { 0.3 - inset };
            if is_open(a) || is_open(b) { 0 } else { (radius * pen.scale) as u8 }
        };
        let rect = Rect::from_min_max(
            square.min + Vec2::new(gap(west), gap(north)),
            square.max - Vec2::new(gap(east), gap(south)),
        );
        (
            rect,
            CornerRadius {
                nw: round(north, west),
                ne: round(north, east),
                sw: round(south, west),
                se: round(south, east),
            },
        )
    };
    for (inset, color) in [(MARGIN, rail), (MARGIN + RAIL, scene.scenery.belt)] {
        let (rect, corners) = shape(inset);
        pen.painter.rect_filled(rect, corners, color);
    }
    for (a, b) in [(north, west), (north, east), (south, west), (south, east)] {
        if is_open(a) && is_open(b) {
            let width = (MARGIN + RAIL) * pen.scale;
            pen.painter.rect_filled(edge(edge(square, a, width), b, width), 0.0, rail);
        }
    }

    if belt.ins.len() > 1 || belt.outs.len() > 1 {
        junction(scene, belt);
    } else if let Some((from, to)) = through(belt) {
        // The tread follows a curve from the side where it comes in to the side where it goes out.
        let t = (scene.beat() / belt.ticks.ceil() as f32 + 0.5).fract();
        let point = square.center() + (from * (1.0 - t).powi(2) + to * t.powi(2)) * 0.5 * pen.scale;
        let towards = (to * t - from * (1.0 - t)).normalized();
        pen.chevron(point, towards, 0.17 * pen.scale, pen.stroke(0.07, rail.gamma_multiply(0.6)));
    }
    for &(side, _) in ways().filter(|(_, link)| matches!(link, Link::Station(_) | Link::Zone(_))) {
        let hood =
            edge(square, side, 0.17 * pen.scale).shrink2(heading(side).rot90().abs() * 0.04 * pen.scale);
        pen.painter.rect(
            hood,
            0.05 * pen.scale,
            rail,
            pen.stroke(0.03, darken(rail, 0.5)),
            StrokeKind::Inside,
        );
    }
    belt.mouths.iter().for_each(|&side| mouth(scene, square, side, rail));
}

/// An arch over the dark, on the side of a tile where a belt goes under or comes up.
fn mouth(scene: &Scene, square: Rect, side: Dir, rail: Color32) {
    let pen = &scene.pen;
    let part = |depth: f32, inset: f32| {
        edge(square, side, depth * pen.scale).shrink2(heading(side).rot90().abs() * inset * pen.scale)
    };
    pen.painter.rect_filled(part(0.48, MARGIN + RAIL), 0.0, INK.gamma_multiply(0.75));
    let outline = pen.stroke(0.04, darken(rail, 0.55));
    pen.painter.rect(part(0.32, 0.02), 0.12 * pen.scale, rail, outline, StrokeKind::Inside);
}

/// The way that a belt takes under the ground, dashed.
pub fn tunnel(scene: &Scene, belt: &Belt) {
    let (pen, Some([down, up])) = (&scene.pen, belt.headings()) else { return };
    let mut points: Vec<_> = belt.path.iter().map(|&corner| pen.centre(corner)).collect();
    points[0] += heading(down) * 0.5 * pen.scale;
    points[belt.path.len() - 1] -= heading(up) * 0.5 * pen.scale;
    let (color, clip) = (rail_color(belt.ticks), pen.painter.clip_rect().expand(pen.scale));
    // Legs are level or upright, so clamping their ends leaves just what is in view.
    for leg in points.windows(2).filter(|leg| clip.intersects(Rect::from_two_pos(leg[0], leg[1]))) {
        let leg = [clip.clamp(leg[0]), clip.clamp(leg[1])];
        for stroke in [pen.stroke(0.13, INK.gamma_multiply(0.55)), pen.stroke(0.07, color)] {
            pen.painter.extend(Shape::dashed_line(&leg, stroke, 0.15 * pen.scale, 0.13 * pen.scale));
        }
    }
}

/// From the middle of a plain tile, the ways to where its items come from and go.
fn through(belt: &BeltTile) -> Option<(Vec2, Vec2)> {
    let [from, to] = [&belt.ins, &belt.outs].map(|sides| sides.first().map(|&(dir, _)| heading(dir)));
    Some((from.or(to.map(|to| -to))?, to.or(from.map(|from| -from))?))
}

/// A turntable, with an arrow for each way in and out.
fn junction(scene: &Scene, belt: &BeltTile) {
    let pen = &scene.pen;
    let centre = pen.centre(belt.tile);
    pen.painter.circle(centre, 0.43 * pen.scale, scene.scenery.belt, pen.stroke(0.08, GOLD));
    for (sides, sign, color) in [(&belt.ins, -1.0, PAPER.gamma_multiply(0.6)), (&belt.outs, 1.0, GOLD)] {
        for way in sides.iter().map(|&(dir, _)| heading(dir)) {
            pen.chevron(
                centre + way * 0.25 * pen.scale,
                way * sign,
                0.12 * pen.scale,
                pen.stroke(0.06, color),
            );
        }
    }
}

/// What is drawn above the stations: tunnels, filters, and belts so short that they have no tile.
pub fn signs(scene: &Scene) {
    let pen = &scene.pen;
    let rows = scene.world.belts().rows().values().filter(|_| pen.detail > Detail::Far);
    for belt in rows.filter(|belt| belt.under || pen.visible.contains(belt.start())) {
        if !scene.view.sees(belt.start()) {
            continue;
        }
        if belt.under {
            tunnel(scene, belt);
        }
        let (start, next) = (pen.centre(belt.start()), pen.centre(belt.path[1]));
        let ahead = (next - start).normalized();
        let mouth = start + ahead * 0.5 * pen.scale;
        if belt.is_direct() {
            pen.painter.circle(
                mouth,
                0.2 * pen.scale,
                scene.scenery.belt,
                pen.stroke(0.05, rail_color(belt.ticks)),
            );
            pen.chevron(mouth, ahead, 0.1 * pen.scale, pen.stroke(0.06, PAPER));
        }
        if belt.filter != Filter::All && pen.detail == Detail::Near {
            let (gate, radius) = (mouth + (0.3 * ahead + 0.5 * ahead.rot90()) * pen.scale, 0.2 * pen.scale);
            for (index, item) in belt.filter.listed().take(3).enumerate() {
                pen.token(&scene.looks.items[item], gate + ahead * 1.7 * radius * (index + 1) as f32, radius);
            }
            pen.painter.circle(gate, radius, INK, (1.0, PAPER));
            pen.symbol(icons::ICON_FILTER_ALT, gate, 1.6 * radius, PAPER);
        }
    }
}

/// The items within `area`, and where on the screen they are.
pub fn riders<'a>(scene: &'a Scene, area: Block) -> impl Iterator<Item = (BeltItem, Pos2)> + 'a {
    let riders = scene.world.belts().items_within(area).filter(|rider| scene.view.sees(rider.tile));
    riders.map(|rider| {
        // A paused world shows each item on the tile where the tables say it is.
        let (from, since) = rider.came.filter(|_| scene.view.running).unwrap_or((rider.tile, 0));
        // One that comes up from under slides out of the mouth, and not over what it crossed.
        let mouth =
            || scene.world.belts().tile(rider.tile)?.mouths.first().map(|&side| rider.tile.step(side));
        let from =
            if from.octile(rider.tile) > Cost::STRAIGHT { mouth().unwrap_or(rider.tile) } else { from };
        let part =
            (scene.world.now().saturating_sub(since) as f32 + scene.view.fraction) / rider.ticks as f32;
        (rider, scene.pen.camera.to_screen(middle(from).lerp(middle(rider.tile), part.min(1.0))))
    })
}

pub fn items(scene: &Scene) {
    let pen = &scene.pen;
    let mut specks = Mesh::default();
    for (rider, point) in (pen.scale >= 3.0).then(|| riders(scene, pen.visible)).into_iter().flatten() {
        let look = &scene.looks.items[rider.item.kind];
        match pen.detail {
            Detail::Far => specks
                .add_colored_rect(Rect::from_center_size(point, Vec2::splat(0.6 * pen.scale)), look.color),
            Detail::Middle | Detail::Near => pen.token(look, point, 0.28 * pen.scale),
        }
    }
    pen.painter.add(specks);
}

pub fn point_of(scene: &Scene, item: ItemId, tile: Tile) -> Option<Pos2> {
    riders(scene, Block::around(tile, 0)).find(|(rider, _)| rider.item.id == item).map(|(_, point)| point)
}

pub fn shade(scene: &Scene, id: BeltId, stroke: Stroke) {
    let belts = scene.world.belts();
    let corners = belts.rows()[id].path.iter().map(|&corner| Block::around(corner, 0));
    let inside = |tile| belts.tile(tile).is_some_and(|on| on.belts.contains(&id));
    if let Some(bounds) = corners.reduce(Block::union) {
        scene.pen.patch(bounds, inside, stroke.color.gamma_multiply(0.14), stroke);
    }
}
