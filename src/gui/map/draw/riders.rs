//! The items that ride belts.

use egui::{Mesh, Pos2, Rect, Vec2};

use crate::base::{Cost, ItemId, Rect as Block, Tile};
use crate::gui::map::camera::middle;
use crate::gui::map::pen::Detail;
use crate::gui::map::scene::Scene;
use crate::gui::map::specks::Specks;
use crate::world::BeltItem;

/// More than this are squares, and more than the next don't glide from tile to tile.
const MOST_TOKENS: usize = 700;
const MOST_GLIDING: usize = 4_000;

/// The items within `area`, and where on the screen they are.
pub fn within<'a>(scene: &'a Scene, area: Block) -> impl Iterator<Item = (BeltItem, Pos2)> + 'a {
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

pub fn paint(scene: &Scene, specks: &mut Specks) {
    let (pen, looks) = (&scene.pen, &scene.looks.items);
    if pen.scale < 3.0 {
        return;
    }
    let shown = || scene.view.frame.census.on_belts.iter().filter(|&&(tile, _)| scene.shows(tile));
    let count = shown().take(MOST_GLIDING + 1).count();
    if count > MOST_GLIDING {
        return shown().for_each(|&(tile, kind)| {
            specks.add(Block::around(tile, 0), -0.2 * pen.scale, looks[kind].color)
        });
    }
    let mut squares = Mesh::default();
    for (rider, point) in within(scene, pen.visible) {
        let look = &looks[rider.item.kind];
        if pen.detail == Detail::Far || count > MOST_TOKENS {
            squares.add_colored_rect(Rect::from_center_size(point, Vec2::splat(0.5 * pen.scale)), look.color);
        } else {
            pen.token(look, point, 0.28 * pen.scale);
        }
    }
    pen.painter.add(squares);
}

pub fn point_of(scene: &Scene, item: ItemId, tile: Tile) -> Option<Pos2> {
    within(scene, Block::around(tile, 0)).find(|(rider, _)| rider.item.id == item).map(|(_, point)| point)
}
