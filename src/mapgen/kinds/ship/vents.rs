//! Crawlways through what the hallways left solid, with a hatch at either end and no other opening.

use super::router::{Deck, Yard, route};
use crate::base::{Dir, Rect, Terrain, Tile};
use crate::mapgen::Dice;
use crate::mapgen::tools::canvas::{manhattan, rim};

/// How far from its module a vent may go.
const REACH: u16 = 20;
const SHORTEST: usize = 3;
const STEP: u32 = 4;

/// Digs between `per_cent` of these pairs of modules, so that each vent is a short cut. Returns the hatches.
pub fn dig(yard: &mut Yard, pairs: &[[usize; 2]], per_cent: u16, dice: &mut Dice) -> Vec<Tile> {
    yard.canvas.stage("Digging vents");
    let mut hatches = Vec::new();
    for pair in pairs.iter().filter(|_| dice.chance(per_cent)) {
        if let Some((way, ends)) = find(yard, pair.map(|berth| yard.berths[berth].area)) {
            for tile in way {
                (yard.deck[tile], yard.canvas[tile]) = (Deck::Vent, Terrain::Floor);
            }
            ends.into_iter().for_each(|hatch| yard.canvas[hatch] = Terrain::Door);
            hatches.extend(ends);
            yard.canvas.step();
        }
    }
    hatches
}

/// The tiles and hatches of a vent from one module to another.
fn find(yard: &Yard, [from, to]: [Rect; 2]) -> Option<(Vec<Tile>, [Tile; 2])> {
    let is_sealed = |tile: Tile| {
        from.grown(REACH).contains(tile)
            && matches!(yard.deck[tile], Deck::Solid | Deck::BesideModule)
            && Rect::around(tile, 1).tiles().all(|near| !yard.canvas[near].is_passable())
    };
    let opens_onto =
        |tile: Tile| yard.canvas.at(tile) == Terrain::Floor && yard.deck[tile] != Deck::Furnished;
    let hatch = |tile: Tile, module: Rect| {
        let mut ways = Dir::STRAIGHT.into_iter().map(|dir| (tile.step(dir), tile.step(dir).step(dir)));
        ways.find(|&(_, beyond)| opens_onto(beyond) && module.contains(beyond)).map(|(hatch, _)| hatch)
    };
    let starts = rim(from.grown(1)).filter(|&(tile, _)| is_sealed(tile) && hatch(tile, from).is_some());
    let way = route(
        starts,
        |tile, _| is_sealed(tile).then_some(STEP),
        |tile| STEP * manhattan(tile, to.nearest_to(tile)),
        |tile| hatch(tile, to).is_some(),
    )?;
    let ends = [hatch(*way.last()?, from)?, hatch(way[0], to)?];
    (way.len() >= SHORTEST).then_some((way, ends))
}
