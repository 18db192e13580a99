//! Digging and walling, a tile or a box at a time.

use egui::{Color32, Mesh, Stroke};

use super::{Gesture, Proposal, Verdict, mark, vet};
use crate::base::{Rect as Block, Terrain, Tile};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{ALLOWED, PAPER, REFUSED};
use crate::gui::widgets::{counted, grouped};
use crate::world::Command;

/// Every tile is a command, and is vetted in every frame.
const MOST_TILES: usize = 4096;
/// More than this are marked without outlines.
const MOST_OUTLINED: usize = 300;

pub fn dig(scene: &Scene, gesture: Gesture) -> Proposal {
    let is_wall = |tile| scene.world.terrain().at(tile) == Terrain::Wall;
    each_tile(scene, gesture, gesture.block().tiles(), is_wall, |at| Command::Dig { at }, ("Dig", ALLOWED))
}

pub fn wall(scene: &Scene, gesture: Gesture) -> Proposal {
    let Block { min, max } = gesture.block();
    let outline = (min.y..=max.y).flat_map(|y| {
        let leap = if y == min.y || y == max.y { 1 } else { (max.x - min.x).max(1) };
        (min.x..=max.x).step_by(leap.into()).map(move |x| Tile::new(x, y))
    });
    let is_floor = |tile| scene.world.terrain().at(tile) == Terrain::Floor;
    each_tile(scene, gesture, outline, is_floor, |at| Command::Wall { at }, ("Wall", ALLOWED))
}

/// Proposes `command` for those of `tiles` that it `concerns` and that would not refuse it.
pub(super) fn each_tile(
    scene: &Scene,
    gesture: Gesture,
    tiles: impl Iterator<Item = Tile> + Clone,
    concerns: impl Fn(Tile) -> bool,
    command: impl Fn(Tile) -> Command,
    (verb, color): (&str, Color32),
) -> Proposal {
    scene.pen.frame(scene.pen.block(gesture.block()), Stroke::new(1.0, PAPER.gamma_multiply(0.7)));
    if tiles.clone().nth(MOST_TILES).is_some() {
        return Proposal::refuse(format!("At most {} tiles at a time", grouped(MOST_TILES as u64)));
    }
    let (mut commands, mut refused, mut first_reason) = (Vec::new(), 0, None);
    let tiles = tiles.filter(|&tile| scene.view.sees(tile) && concerns(tile)).collect::<Vec<_>>();
    let mut squares = Mesh::default();
    for &tile in &tiles {
        let vetted = vet(scene, &command(tile));
        let color = if vetted.is_ok() { color } else { REFUSED };
        if tiles.len() > MOST_OUTLINED {
            squares.add_colored_rect(scene.pen.square(tile).shrink(0.5), color.gamma_multiply(0.55));
        } else {
            mark(scene, Block::around(tile, 0), color);
        }
        match vetted {
            Ok(()) => commands.push(command(tile)),
            Err(objection) => {
                refused += 1;
                first_reason.get_or_insert(objection.reason);
            }
        }
    }
    scene.pen.painter.add(squares);
    let doing = format!("{verb} {}", counted(commands.len() as u64, "tile"));
    match first_reason {
        None if commands.is_empty() => Proposal::inform(format!("Nothing here to {}", verb.to_lowercase())),
        Some(reason) if commands.is_empty() => Proposal::refuse(reason),
        None => Proposal { caption: doing, verdict: Verdict::Do(commands) },
        Some(reason) => Proposal {
            caption: format!("{doing} and skip {refused}. {reason}"),
            verdict: Verdict::Do(commands),
        },
    }
}
