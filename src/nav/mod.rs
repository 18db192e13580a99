//! Who can get where, and by which way. `docs/navigation.md` explains the design.
//!
//! Every answer is a function of the map as it is now: never of the order of past edits, nor of what is cached.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod beacon;
mod clock;
mod edit;
mod flood;
mod frontier;
mod ground;
mod hall;
mod heir;
mod islands;
mod keys;
mod line;
mod partition;
mod passage;
mod path;
mod regions;
mod rooms;
mod route;
mod sectors;
mod shortcuts;
mod slab;
mod survey;
mod walk;
mod weave;

use std::cell::RefCell;

pub use edit::Change;
pub use islands::{Area, IslandId, Shift};
pub use keys::{Access, Keys};
pub use regions::RegionId;
pub use rooms::RoomChange;
pub use survey::Survey;

use self::beacon::Beacons;
use self::clock::EditClock;
use self::flood::Floods;
use self::frontier::Frontier;
use self::ground::Ground;
use self::islands::Islands;
use self::passage::DoorTables;
use self::regions::Regions;
use self::rooms::Rooms;
use self::route::Atlas;
use crate::base::{Cost, Dir, Grid, Mask, Rect, RoomId, Sector, Terrain, Tile};

/// The map, and all that is needed to find a way across it.
#[derive(Clone)]
pub struct Nav {
    terrain: Grid<Terrain>,
    ground: Ground,
    regions: Regions,
    rooms: Rooms,
    islands: Islands,
    clock: EditClock,
    frontier: Scratch<Frontier>,
    floods: Scratch<Floods>,
    door_tables: Scratch<DoorTables>,
    beacons: Scratch<Beacons>,
    atlas: Scratch<Atlas>,
}

/// Memory that only makes queries faster: they may fill it through `&self`, and a clone starts without it.
#[derive(Default)]
struct Scratch<T>(RefCell<T>);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> std::ops::Deref for Scratch<T> {
    type Target = RefCell<T>;

    fn deref(&self) -> &RefCell<T> {
        &self.0
    }
}

impl std::fmt::Debug for Nav {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Nav").field("bounds", &self.terrain.bounds()).finish_non_exhaustive()
    }
}

impl Nav {
    /// Rooms are numbered in reading order of their first tiles, and all are open.
    pub fn new(terrain: Grid<Terrain>) -> Self {
        let regions = Regions::new(&terrain);
        Self {
            ground: Ground::new(&terrain),
            rooms: Rooms::new(&regions, &terrain),
            clock: EditClock::new(&terrain),
            islands: Islands::new(&regions),
            terrain,
            regions,
            frontier: Scratch::default(),
            floods: Scratch::default(),
            door_tables: Scratch::default(),
            beacons: Scratch::default(),
            atlas: Scratch::default(),
        }
    }

    /// A saved map, whose rooms take their ids from the `anchors` that lie in them.
    ///
    /// `None` unless each room has exactly one anchor, and their ids are distinct and below `next_room`.
    pub fn restore(terrain: Grid<Terrain>, anchors: &[(RoomId, Tile)], next_room: RoomId) -> Option<Self> {
        let mut nav = Self::new(terrain);
        nav.rooms.renumber(&nav.regions, anchors, next_room)?;
        Some(nav)
    }

    /// The part of `area` that is on the map, if its first tile is.
    fn on_map(&self, area: Rect) -> Rect {
        Rect { max: self.terrain.bounds().nearest_to(area.max), ..area }
    }

    pub fn terrain(&self) -> &Grid<Terrain> {
        &self.terrain
    }

    pub fn keys(&self) -> &Keys {
        self.ground.keys()
    }

    pub fn is_cluttered(&self, tile: Tile) -> bool {
        self.terrain.contains(tile) && self.ground.is_cluttered(tile)
    }

    /// The steps that [`Access::ALL`] may take from `tile`, as the bits `dir as u8`.
    pub fn moves(&self, tile: Tile) -> u8 {
        if self.terrain.contains(tile) { self.ground.moves(Access::ALL, tile).0 } else { 0 }
    }

    pub fn is_passable(&self, access: Access, tile: Tile) -> bool {
        self.island_at(access, tile).is_some()
    }

    pub fn can_step(&self, access: Access, from: Tile, dir: Dir) -> bool {
        self.terrain.contains(from) && self.ground.moves(access, from).contains(dir)
    }

    /// The cost of one step between neighbouring tiles, with clutter.
    #[inline]
    pub fn step_cost(&self, from: Tile, to: Tile) -> Cost {
        self.ground.step_cost(from, to)
    }

    /// The cost of walking `steps` from `from`, with clutter.
    pub fn path_cost(&self, mut from: Tile, steps: &[Tile]) -> Cost {
        steps.iter().fold(Cost::ZERO, |cost, &to| cost + self.step_cost(std::mem::replace(&mut from, to), to))
    }

    /// Fills in the cost of getting from `from` to each step.
    #[inline(never)]
    pub fn time_path(&self, mut from: Tile, timetable: &mut [(Tile, Cost)]) {
        let mut elapsed = Cost::ZERO;
        for (to, reached) in timetable {
            elapsed += self.step_cost(std::mem::replace(&mut from, *to), *to);
            *reached = elapsed;
        }
    }

    #[inline]
    pub fn region_at(&self, tile: Tile) -> Option<RegionId> {
        self.regions.at(tile)
    }

    /// In reading order of their first tiles; none if `sector` is off the map.
    #[inline]
    pub fn regions_in(&self, sector: Sector) -> impl Iterator<Item = (RegionId, &Mask)> {
        self.regions.within(sector).iter().map(|&id| (id, &self.regions[id].tiles))
    }

    /// `None` for a door.
    #[inline]
    pub fn room_of(&self, region: RegionId) -> Option<RoomId> {
        Some(self.rooms.of(region)?.id)
    }

    #[inline]
    pub fn room_at(&self, tile: Tile) -> Option<RoomId> {
        self.room_of(self.region_at(tile)?)
    }

    /// Every room, by rising id.
    pub fn rooms(&self) -> Vec<RoomId> {
        self.rooms.ids()
    }

    /// The id that the next new room will get.
    pub fn next_room(&self) -> RoomId {
        self.rooms.next_id()
    }

    /// In an order that depends on past edits.
    pub fn regions_of(&self, room: RoomId) -> impl Iterator<Item = (Sector, &Mask)> {
        self.rooms.regions(room).iter().map(|&id| (self.regions[id].sector, &self.regions[id].tiles))
    }

    pub fn room_size(&self, room: RoomId) -> u32 {
        self.rooms.get(room).map_or(0, |room| room.size)
    }

    /// The first in reading order. Panics if there is no such room.
    pub fn first_tile(&self, room: RoomId) -> Tile {
        self.regions.first_tile(self.rooms.regions(room))
    }

    /// The doors one straight step from the room, in reading order, even if it is locked.
    pub fn doors_of(&self, room: RoomId) -> Vec<Tile> {
        self.regions.doors_beside(self.rooms.regions(room))
    }
}
