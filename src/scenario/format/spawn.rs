//! Spawn tables: what the rooms of a map become, and what is scattered in them.

use serde::{Deserialize, Serialize};

use super::{File, Names, Number, Room};
use crate::base::Tile;
use crate::defs::Reveal;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spawn {
    pub rooms: Vec<RoomRow>,
    pub scatter: Vec<Scatter>,
}

/// From and to, in per cent of the map's width.
pub type Band = (u8, u8);

/// An entry of `rooms`, with the rules for choosing its rooms in place of a tile.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoomRow {
    pub pick: Option<Pick>,
    pub kind: Option<String>,
    pub name: Option<String>,
    pub weight: Option<u32>,
    pub least: Option<u32>,
    pub most: Option<u32>,
    pub east: Option<Band>,
    /// The fewest that the room may have.
    pub tiles: Option<u32>,
    pub locked: Option<bool>,
    pub cost: Names<Number>,
    /// What is added to the `cost` at the east edge of the map, and in proportion to the west of it.
    pub rise: Names<Number>,
    pub open_ticks: Option<Number>,
    pub crew: Option<u32>,
    pub tires: Option<String>,
    pub perk: Option<String>,
    pub reveals: Option<Vec<Reveal>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pick {
    Start,
    FarthestEast,
    Largest,
    Nearest,
}

/// Rolls on a table, for each room of a kind.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scatter {
    pub room: Option<String>,
    /// The fewest and the most.
    pub rolls: Option<(u16, u16)>,
    pub table: Vec<Find>,
}

/// A station, some items, or with neither, nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Find {
    pub station: Option<String>,
    pub recipe: Option<String>,
    pub cycles: Option<u64>,
    pub item: Option<String>,
    pub count: Option<u64>,
    pub weight: Option<u32>,
    /// On the whole map.
    pub most: Option<u32>,
    pub east: Option<Band>,
}

impl File {
    /// How many of its entries are tied to tiles, and so to one map.
    pub fn entries_with_tiles(&self) -> usize {
        let by_room = (self.placed.iter().map(|it| &it.room).chain(self.zones.iter().map(|it| &it.room)))
            .chain(self.colonists.iter().map(|it| &it.room));
        let stock = self.stock.iter().filter(|it| it.at.or(it.onto).is_some());
        self.rooms.len()
            + self.doors.len()
            + self.belts.len()
            + by_room.filter(|it| it.is_none()).count()
            + stock.count()
    }
}

impl Spawn {
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty() && self.scatter.is_empty()
    }
}

impl RoomRow {
    /// Without its `rise`.
    pub fn room(&self, at: Tile) -> Room {
        let Self { kind, name, locked, cost, open_ticks, crew, tires, perk, reveals, .. } = self.clone();
        Room { at, kind, name, locked, cost, open_ticks, crew, tires, perk, reveals }
    }
}
