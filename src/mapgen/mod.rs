//! Generators, which return maps and know nothing of colonists.
//!
//! A scenario names its map by a generator and a seed, so the same pair must give the same map in
//! every version and on every machine. Tests pin the output. So there are no floats here, every sort and
//! queue has a total order, and no other crate is left to break a tie.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod film;
mod generator;
mod kinds;
mod parameter;
mod tools;

use std::collections::VecDeque;

pub use self::film::{Film, Frame};
pub use self::generator::{Generator, Kind};
pub use self::kinds::KINDS;
pub use self::kinds::ship::{Berth, HullZone, Module, ModuleError};
pub use self::parameter::{Parameter, Value};
pub(crate) use self::tools::dice::{Dice, Stream};
use crate::base::{Dir, Grid, Rect, RowsError, Terrain, Tile};

/// A map on which every floor tile can be walked to from every other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub terrain: Grid<Terrain>,
    /// Open ground for a colony to begin on: the wilderness, or else the room farthest west.
    pub start: Tile,
    /// The middle tile of each room, nearest the start first. Corridors and the wilderness don't count.
    pub rooms: Vec<Tile>,
    #[doc(hidden)]
    pub workings: Workings,
    seed: u64,
}

/// What a generator knows of its map that the tiles don't show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Workings {
    #[default]
    None,
    Ship {
        zones: Vec<(HullZone, Rect)>,
        berths: Vec<Berth>,
        /// The doors at the ends of the vents.
        hatches: Vec<Tile>,
    },
    Chunks {
        /// Square, and all of one size. Neighbours on the map share a row or column.
        palette: Vec<Grid<Terrain>>,
        /// The top left tile of the first chunk.
        origin: Tile,
        /// For each column and row of chunks, a place in the palette.
        chosen: Grid<u8>,
    },
}

/// Why some parameters make no map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "a map of {} by {} tiles is too small; with these parameters `{kind}` needs {} by {}",
        size.0, size.1, least.0, least.1
    )]
    TooSmall { kind: &'static str, size: (u16, u16), least: (u16, u16) },
    #[error("`{}` is {value}; it must be {}", parameter.name, parameter.values())]
    OutOfRange { parameter: &'static Parameter, value: Value },
    #[error(transparent)]
    Size(#[from] RowsError),
    #[error("the sample is {} by {} tiles, and one chunk needs {side} by {side}", size.0, size.1)]
    SampleTooSmall { size: (u16, u16), side: u16 },
    #[error(
        "the module `{name}` didn't fit {} in a ship of {} by {} tiles, on any of {seeds} seeds; \
         make the ship larger or its `padding` smaller, or allow the module more turns",
        zone.phrase(), size.0, size.1
    )]
    NoBerth { module: usize, name: String, zone: HullZone, size: (u16, u16), seeds: u16 },
}

impl Generated {
    fn new(terrain: Grid<Terrain>, layout: kinds::Layout, seed: u64) -> Self {
        let kinds::Layout { mut rooms, start, workings } = layout;
        let start = sort_outwards(&mut rooms, start, &terrain).expect("every generator makes a room");
        Self { terrain, start, rooms, workings, seed }
    }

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

/// The rooms of any map, as [`Generated::rooms`] would list them.
pub fn rooms_of(terrain: &Grid<Terrain>) -> Vec<Tile> {
    let mut rooms = tools::areas::Areas::rooms(terrain).middles();
    sort_outwards(&mut rooms, None, terrain);
    rooms
}

/// Sorts by the walk from the start, which is the room farthest west unless it is given, and returns that.
fn sort_outwards(rooms: &mut [Tile], start: Option<Tile>, terrain: &Grid<Terrain>) -> Option<Tile> {
    let start = start.or_else(|| rooms.iter().copied().min_by_key(|room| (room.x, room.y)))?;
    let steps = steps_from(start, terrain);
    rooms.sort_by_key(|&room| (steps[room], room));
    Some(start)
}

const UNREACHED: u32 = u32::MAX;

/// The number of straight steps to each tile.
fn steps_from(start: Tile, terrain: &Grid<Terrain>) -> Grid<u32> {
    let mut steps = Grid::filled(terrain.width(), terrain.height(), UNREACHED);
    steps[start] = 0;
    let mut frontier = VecDeque::from([(start, 0)]);
    while let Some((tile, taken)) = frontier.pop_front() {
        for next in Dir::STRAIGHT.map(|dir| tile.step(dir)) {
            if terrain.at(next).is_passable() && steps[next] == UNREACHED {
                steps[next] = taken + 1;
                frontier.push_back((next, taken + 1));
            }
        }
    }
    steps
}

#[cfg(test)]
mod tests;
