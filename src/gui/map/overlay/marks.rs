//! Says in lines and numbers what an overlay's tint says in colour.

use egui::{Mesh, Stroke};
use egui_material_icons::icons;

use super::{Overlay, WHITE, priority, priority_color, whereabouts};
use crate::base::{Cost, Dir, Rect as Block, Terrain, Tile};
use crate::gui::map::camera::overlap;
use crate::gui::map::draw::{stations, stores};
use crate::gui::map::pen::{Detail, add_line, edge, heading};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{INK, REFUSED};

/// With more tiles in view, those from which every step is legal have no spokes; and with more than the next, none has.
const MOST_WHEELS: usize = 2_000;
const MOST_SPOKED: usize = 5_000;
/// More numbers than this would hide the map.
const MOST_TAGS: usize = 400;

impl Overlay {
    pub fn annotate(self, scene: &Scene) {
        let Scene { pen, world, .. } = scene;
        let (nav, traffic) = (world.nav(), world.journal().traffic());
        match self {
            _ if pen.detail == Detail::Far => {}
            Self::Regions => borders(scene, |tile| nav.region_at(tile)),
            Self::Rooms => borders(scene, |tile| nav.room_at(tile)),
            Self::Moves if pen.scale >= 12.0 && pen.visible.area() <= MOST_SPOKED => spokes(scene),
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
        .filter(|&tile| scene.world.terrain().at(tile).is_passable() && scene.shows(tile))
}

fn borders<T: PartialEq>(scene: &Scene, part: impl Fn(Tile) -> T) {
    let mut lines = Mesh::default();
    for tile in scene.pen.visible.tiles() {
        let (here, shows) = (part(tile), scene.shows(tile));
        for side in [Dir::East, Dir::South] {
            let other = tile.step(side);
            if part(other) != here && shows && scene.shows(other) {
                let line = edge(scene.pen.square(tile), side, 2.0).translate(heading(side));
                lines.add_colored_rect(line, INK);
            }
        }
    }
    scene.pen.painter.add(lines);
}

fn spokes(scene: &Scene) {
    let (pen, mut lines) = (&scene.pen, Mesh::default());
    let ways = Dir::ALL.map(|dir| (dir, heading(dir).normalized() * pen.scale));
    let [strong, faint] =
        [1.0, 0.3].map(|strength| pen.stroke(0.04, scene.scenery.label.gamma_multiply(strength)));
    for tile in walkable(scene) {
        let (centre, moves) = (pen.centre(tile), scene.world.nav().moves(tile));
        if moves != u8::MAX || pen.visible.area() <= MOST_WHEELS {
            for &(_, way) in ways.iter().filter(|&&(dir, _)| moves >> dir as u8 & 1 == 1) {
                add_line(
                    &mut lines,
                    [centre + 0.1 * way, centre + 0.38 * way],
                    if moves == u8::MAX { faint } else { strong },
                );
            }
        }
    }
    pen.painter.add(lines);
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
    let stations = stations::in_view(scene);
    for station in stations.iter().filter(|_| stations.len() <= MOST_TAGS) {
        tag(station.body, priority(scene, colonist, &scene.world.state().stations[station.id]));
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
    let (hatch, mut lines) = (Stroke::new(1.0, WHITE.gamma_multiply(0.22)), Mesh::default());
    for tile in walkable(scene).filter(|&tile| nav.island_at(access, tile) != home) {
        let square = pen.square(tile);
        if scene.world.terrain().at(tile) == Terrain::Door && !nav.is_passable(access, tile) {
            pen.painter.circle(square.center(), 0.42 * pen.scale, REFUSED, (1.0, INK));
            pen.symbol(icons::ICON_BLOCK, square.center(), 0.66 * pen.scale, WHITE);
        } else {
            add_line(&mut lines, [square.left_bottom(), square.right_top()], hatch);
        }
    }
    pen.painter.add(lines);
}
