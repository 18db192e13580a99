//! Generators, which return maps and know nothing of colonists.
//!
//! A scenario names its map by a generator and a seed, so the same pair must give the same map in
//! every version and on every machine. Tests pin the output.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod dice;
mod offgrid;
mod river;

use std::collections::VecDeque;

pub use offgrid::Offgrid;

use self::dice::{Dice, Stream};
use crate::base::{Dir, Grid, RowsError, Terrain, Tile};

/// A kind of map, with its parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Generator {
    Offgrid(Offgrid),
}

/// A map on which every floor tile can be walked to from every other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub terrain: Grid<Terrain>,
    /// Open ground for a colony to begin on.
    pub start: Tile,
    /// The middle tile of each built room, nearest the start first. The wilderness is not one.
    pub rooms: Vec<Tile>,
    seed: u64,
}

/// Why some parameters make no map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "a map of {} by {} tiles is too small; a river, wilderness and one room need {} by {}",
        size.0, size.1, least.0, least.1
    )]
    TooSmall { size: (u16, u16), least: (u16, u16) },
    #[error("`{name}` is {value}; it must be from {least} to {most}")]
    OutOfRange { name: &'static str, value: u16, least: u16, most: u16 },
    #[error(transparent)]
    Size(#[from] RowsError),
}

pub fn generate(generator: &Generator, seed: u64) -> Result<Generated, Error> {
    let mut map = match generator {
        Generator::Offgrid(offgrid) => offgrid.generate(seed)?,
    };
    let steps = steps_from(map.start, &map.terrain);
    map.rooms.sort_by_key(|&room| (steps[room], room));
    Ok(map)
}

impl Generated {
    /// Gives each of `rooms` one of `kinds`, or none if there are none.
    ///
    /// The kinds are dealt like cards, outwards from the start, and shuffled again when they run out:
    /// each turns up once before any turns up twice.
    pub fn deal<K: Clone>(&self, kinds: &[K]) -> Vec<(Tile, Option<K>)> {
        let mut dice = Dice::new(self.seed, Stream::RoomKinds);
        let mut deck = Vec::new();
        let mut draw = || {
            if deck.is_empty() {
                deck = kinds.to_vec();
                dice.shuffle(&mut deck);
            }
            deck.pop()
        };
        self.rooms.iter().map(|&room| (room, draw())).collect()
    }
}

/// The number of straight steps to each tile that can be reached.
fn steps_from(start: Tile, terrain: &Grid<Terrain>) -> Grid<Option<u32>> {
    let mut steps = Grid::filled(terrain.width(), terrain.height(), None);
    steps[start] = Some(0);
    let mut frontier = VecDeque::from([(start, 0)]);
    while let Some((tile, taken)) = frontier.pop_front() {
        for next in Dir::STRAIGHT.map(|dir| tile.step(dir)) {
            if terrain.at(next).is_passable() && steps[next].is_none() {
                steps[next] = Some(taken + 1);
                frontier.push_back((next, taken + 1));
            }
        }
    }
    steps
}

#[cfg(test)]
mod tests;
