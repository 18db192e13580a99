//! Says in lines and numbers what an overlay's tint says in colour.

use egui::Shape;
use egui_material_icons::icons;

use super::{Overlay, WHITE, priority, priority_color, whereabouts};
use crate::base::{Cost, Dir, Rect as Block, Terrain, Tile};
use crate::gui::map::camera::overlap;
use crate::gui::map::draw::{stations, stores};
use crate::gui::map::pen::{Detail, edge, heading};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{INK, REFUSED};

impl Overlay {
    pub fn annotate(self, scene: &Scene) {
        let Scene { pen, world, .. } = scene;
        let (nav, traffic) = (world.nav(), world.journal().traffic());
        match self {
            _ if pen.detail == Detail::Far => {}
            Self::Regions => borders(scene, |tile| nav.region_at(tile)),
            Self::Rooms => borders(scene, |tile| nav.room_at(tile)),
            Self::Moves if pen.scale >= 12.0 => spokes(scene),
            Self::Cost if pen.scale >= 28.0 => {
                numbers(scene, |tile| nav.is_cluttered(tile).then(|| format!("×{}", Cost::CLUTTER_FACTOR)));
            }
            Self::Traffic if pen.scale >= 36.0 => {
                numbers(scene, |tile| (traffic[tile] > 0).then(|| stores::brief(traffic[tile])))
            }
            Self::Priorities => priorities(scene),
            Self::Reach => out_of_reach(scene),
            Self::Moves | Self::Cost | Self::Traffic => {}
        }
    }
}

/// The floor and doors that the player can see.
fn walkable<'a>(scene: &'a Scene) -> impl Iterator<Item = Tile> + 'a {
    scene
        .pen
        .visible
        .tiles()
        .filter(|&tile| scene.world.terrain().at(tile).is_passable() && scene.view.sees(tile))
}

fn borders<T: PartialEq>(scene: &Scene, part: impl Fn(Tile) -> T) {
    for tile in walkable(scene) {
        for side in Dir::STRAIGHT.into_iter().filter(|&side| part(tile.step(side)) != part(tile)) {
            scene.pen.painter.rect_filled(edge(scene.pen.square(tile), side, 1.0), 0.0, INK);
        }
    }
}

fn spokes(scene: &Scene) {
    let pen = &scene.pen;
    for tile in walkable(scene) {
        let (centre, moves) = (pen.centre(tile), scene.world.nav().moves(tile));
        let stroke =
            pen.stroke(0.04, scene.scenery.label.gamma_multiply(if moves == u8::MAX { 0.3 } else { 1.0 }));
        let legal = Dir::ALL.into_iter().filter(|&dir| moves >> dir as u8 & 1 == 1);
        let ways = legal.map(|dir| heading(dir).normalized() * pen.scale);
        pen.painter
            .extend(ways.map(|way| Shape::line_segment([centre + 0.1 * way, centre + 0.38 * way], stroke)));
    }
}

fn numbers(scene: &Scene, number: impl Fn(Tile) -> Option<String>) {
    for (tile, text) in walkable(scene).filter_map(|tile| Some((tile, number(tile)?))) {
        scene.pen.tag(text, scene.pen.centre(tile), 0.3 * scene.pen.scale);
    }
}

fn priorities(scene: &Scene) {
    let (pen, colonist) = (&scene.pen, scene.colonist());
    let tag = |block: Block, priority: Option<i32>| {
        let text = priority.map_or("never".into(), |priority| priority.to_string());
        pen.colored_tag(text, pen.block(block).center(), 0.45 * pen.scale, priority_color(priority));
    };
    for (_, station) in stations::in_view(scene) {
        tag(station.footprint.body, priority(scene, colonist, station));
    }
    for (id, zone) in scene.world.state().zones.iter() {
        if overlap(zone.area, pen.visible).is_some() && scene.view.shows(id.into()) {
            tag(zone.area, Some(zone.storage.priority));
        }
    }
}

fn out_of_reach(scene: &Scene) {
    let (pen, nav) = (&scene.pen, scene.world.nav());
    let Some((access, home)) = scene.colonist().map(|id| whereabouts(scene, id)) else { return };
    for tile in walkable(scene).filter(|&tile| nav.island_at(access, tile) != home) {
        let square = pen.square(tile);
        if scene.world.terrain().at(tile) == Terrain::Door && !nav.is_passable(access, tile) {
            pen.painter.circle(square.center(), 0.42 * pen.scale, REFUSED, (1.0, INK));
            pen.symbol(icons::ICON_BLOCK, square.center(), 0.66 * pen.scale, WHITE);
        } else {
            pen.painter
                .line_segment([square.left_bottom(), square.right_top()], (1.0, WHITE.gamma_multiply(0.22)));
        }
    }
}
