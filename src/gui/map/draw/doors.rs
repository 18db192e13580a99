//! Doors, which slide open for whoever passes, and the marks of those that are not for everyone.

use egui::{Mesh, Rect, StrokeKind};
use egui_material_icons::icons;
use rustc_hash::FxHashMap;

use super::colonists::Pawn;
use crate::base::{Dir, Terrain, Tile};
use crate::gui::map::pen::{Detail, heading};
use crate::gui::map::scene::{Scene, Surface};
use crate::gui::map::scenery::{GOLD, INK, REFUSED, darken};

/// With more in view, they have no outlines.
const MOST_FINE: usize = 100;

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
    let doors: Vec<_> = pen.visible.tiles().filter(|&tile| is_door(tile) && scene.shows(tile)).collect();
    let (wood, mut plain) = (scene.scenery.door, Mesh::default());
    for &tile in &doors {
        let gap = if world.belts().covers(tile) { 1.0 } else { gaps.get(&tile).copied().unwrap_or(0.0) };
        for leaf in leaves(scene, tile, gap) {
            if doors.len() > MOST_FINE {
                plain.add_colored_rect(leaf, wood);
            } else {
                pen.painter.rect(
                    leaf,
                    0.04 * pen.scale,
                    wood,
                    pen.stroke(0.035, darken(wood, 0.45)),
                    StrokeKind::Inside,
                );
            }
        }
    }
    pen.painter.add(plain);
    for tile in doors {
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
fn leaves(scene: &Scene, tile: Tile, gap: f32) -> [Rect; 2] {
    let pen = &scene.pen;
    let is_wall = |dir| matches!(scene.surface(tile.step(dir)), Surface::Wall | Surface::Door);
    let along =
        heading(if is_wall(Dir::East) && is_wall(Dir::West) { Dir::East } else { Dir::South }) * pen.scale;
    let (centre, thickness) = (pen.centre(tile), 0.2 * along.rot90());
    [-along, along]
        .map(|out| Rect::from_two_pos(centre + 0.38 * gap * out - thickness, centre + 0.5 * out + thickness))
}
