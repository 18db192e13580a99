//! Doors, which slide open for whoever passes, and the marks of those that are not for everyone.

use egui::{Rect, StrokeKind};
use egui_material_icons::icons;
use rustc_hash::FxHashMap;

use super::colonists::Pawn;
use crate::base::{Dir, Terrain, Tile};
use crate::gui::map::pen::{Detail, heading};
use crate::gui::map::scene::{Scene, Surface};
use crate::gui::map::scenery::{GOLD, INK, REFUSED, darken};

pub fn paint(scene: &Scene, pawns: &[Pawn]) {
    let Scene { pen, world, .. } = scene;
    if pen.detail == Detail::Far {
        return;
    }
    let is_door = |tile| world.terrain().at(tile) == Terrain::Door;
    let mut gaps = FxHashMap::<Tile, f32>::default();
    for (tile, nearness) in
        pawns.iter().flat_map(|pawn| pawn.stride.ends()).filter(|&(tile, _)| is_door(tile))
    {
        let gap = gaps.entry(tile).or_default();
        *gap = gap.max((2.0 * nearness).min(1.0));
    }
    for tile in pen.visible.tiles().filter(|&tile| is_door(tile) && scene.view.sees(tile)) {
        leaves(
            scene,
            tile,
            if world.belts().covers(tile) { 1.0 } else { gaps.get(&tile).copied().unwrap_or(0.0) },
        );
        if let Some(allowed) = world.state().doors.get(&tile) {
            let (symbol, color) =
                if allowed.is_empty() { (icons::ICON_LOCK, REFUSED) } else { (icons::ICON_KEY, GOLD) };
            let radius = (0.3 * pen.scale).max(6.0);
            pen.painter.circle(pen.centre(tile), radius, color, pen.stroke(0.04, INK));
            pen.symbol(symbol, pen.centre(tile), 1.5 * radius, INK);
        }
    }
}

/// `gap` is from 0 for shut to 1 for open.
fn leaves(scene: &Scene, tile: Tile, gap: f32) {
    let Scene { pen, scenery, .. } = scene;
    let is_wall = |dir| matches!(scene.surface(tile.step(dir)), Surface::Wall | Surface::Door);
    let along =
        heading(if is_wall(Dir::East) && is_wall(Dir::West) { Dir::East } else { Dir::South }) * pen.scale;
    let (centre, thickness) = (pen.centre(tile), 0.2 * along.rot90());
    for side in [-1.0, 1.0] {
        let leaf = Rect::from_two_pos(
            centre + side * 0.38 * gap * along - thickness,
            centre + side * 0.5 * along + thickness,
        );
        pen.painter.rect(
            leaf,
            0.04 * pen.scale,
            scenery.door,
            pen.stroke(0.035, darken(scenery.door, 0.45)),
            StrokeKind::Inside,
        );
    }
}
