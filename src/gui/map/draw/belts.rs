//! Belts, their junctions and their links to stations.

use egui::{Color32, CornerRadius, Mesh, Rect, Shape, Stroke, StrokeKind, Vec2};
use egui_material_icons::icons;

use crate::base::{BeltId, Dir, Ratio, Rect as Block};
use crate::gui::map::pen::{Detail, edge, heading};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{GOLD, INK, PAPER, darken};
use crate::gui::theme::rgb;
use crate::world::{Belt, BeltTile, Filter, Link};

/// The gaps between a tile's edge and the outside, then the inside, of its rails.
const MARGIN: f32 = 0.1;
const RAIL: f32 = 0.09;
/// With more tiles of belt in view, they have square corners and no moving tread.
const MOST_FINE: usize = 500;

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
    if scene.pen.detail == Detail::Far || scene.world.belts().rows().values().next().is_none() {
        return;
    }
    let sectors = Vec::from_iter(scene.pen.sectors().map(|sector| scene.plan.belts_in(scene.world, sector)));
    let tiles = sectors.iter().flat_map(|tiles| tiles.iter()).filter(|belt| scene.shows(belt.tile));
    if tiles.clone().nth(MOST_FINE).is_none() {
        return tiles.for_each(|belt| piece(scene, belt));
    }
    let (plain, special): (Vec<_>, Vec<_>) =
        tiles.partition(|it| it.ins.len() == 1 && it.outs.len() == 1 && it.mouths.is_empty());
    let mut mesh = Mesh::default();
    let runs_on = |a: &&BeltTile, b: &&BeltTile| {
        a.tile.step(Dir::East) == b.tile
            && a.ticks == b.ticks
            && (a.ins[0], a.outs[0]) == (b.ins[0], b.outs[0])
            && a.ins[0].0 == a.outs[0].0.opposite()
            && matches!(a.ins[0].0, Dir::East | Dir::West)
    };
    plain.chunk_by(runs_on).for_each(|run| plain_run(scene, &mut mesh, run));
    scene.pen.painter.add(mesh);
    special.into_iter().for_each(|belt| piece(scene, belt));
}

/// Tiles that are alike, side by side, with one arrowhead for them all.
fn plain_run(scene: &Scene, mesh: &mut Mesh, run: &[&BeltTile]) {
    let (pen, belt) = (&scene.pen, run[0]);
    let (whole, rail) =
        (pen.block(Block::spanning(belt.tile, run[run.len() - 1].tile)), rail_color(belt.ticks));
    for (inset, color) in [(MARGIN, rail), (MARGIN + RAIL, scene.scenery.belt)] {
        let hub = whole.shrink(inset * pen.scale);
        for (side, _) in [belt.ins[0], belt.outs[0]] {
            mesh.add_colored_rect(hub.union(hub.translate(heading(side) * inset * pen.scale)), color);
        }
    }
    let (ahead, first) = (heading(belt.outs[0].0) * 0.2 * pen.scale, mesh.vertices.len() as u32);
    for corner in [ahead, ahead.rot90() - ahead, -ahead.rot90() - ahead] {
        mesh.colored_vertex(whole.center() + corner, rail);
    }
    mesh.add_triangle(first, first + 1, first + 2);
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

pub fn shade(scene: &Scene, id: BeltId, stroke: Stroke) {
    let belts = scene.world.belts();
    let corners = belts.rows()[id].path.iter().map(|&corner| Block::around(corner, 0));
    let inside = |tile| belts.tile(tile).is_some_and(|on| on.belts.contains(&id));
    if let Some(bounds) = corners.reduce(Block::union) {
        scene.pen.patch(bounds, inside, stroke.color.gamma_multiply(0.14), stroke);
    }
}
