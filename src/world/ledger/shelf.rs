use super::tile_set::TileSet;
use super::{Slot, Topic};
use crate::base::{Column, Mask, RoomId, Sector, Tile};
use crate::nav::{IslandId, Nav, RoomChange};

/// The tiles filed under one topic, with a count for each room and island.
///
/// A region's share is its mask of the sector's, so regions need no bookkeeping when they are rebuilt.
#[derive(Clone, Debug)]
pub struct Shelf {
    topic: Topic,
    pub(super) slot: Slot,
    pub(super) tiles: TileSet,
    len: u32,
    by_room: Column<RoomId, u32>,
    by_island: Column<IslandId, u32>,
    /// A door is in no room, and what stands in one is soon gone, so these count for every island.
    on_doors: u32,
}

impl Shelf {
    pub(super) fn new(topic: Topic, slot: Slot) -> Self {
        let (by_room, by_island) = Default::default();
        Self { topic, slot, tiles: TileSet::default(), len: 0, by_room, by_island, on_doors: 0 }
    }

    pub fn topic(&self) -> Topic {
        self.topic
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn in_room(&self, room: RoomId) -> u32 {
        self.by_room.at(room)
    }

    /// Never too few, and too many only by what stands in doorways.
    pub fn on_island(&self, island: IslandId) -> u32 {
        self.by_island.at(island) + self.on_doors
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.tiles.contains(tile)
    }

    /// Sector by sector.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles.iter().flat_map(|(sector, mask)| mask.tiles(sector))
    }

    /// In no order that means anything.
    pub fn tiles_in(&self, nav: &Nav, room: RoomId) -> impl Iterator<Item = Tile> {
        let regions = (self.in_room(room) > 0).then(|| nav.regions_of(room)).into_iter().flatten();
        regions.flat_map(|(sector, &region)| (*self.tiles.mask(sector) & region).tiles(sector))
    }

    pub(super) fn is_in_doorways(&self) -> bool {
        self.on_doors > 0
    }

    /// Whether the sectors that hold anything have more than so many entries each.
    pub(super) fn is_denser_than(&self, entries: u32) -> bool {
        self.len > entries * self.tiles.sectors
    }

    pub(super) fn set(&mut self, nav: &Nav, tile: Tile, present: bool) -> Option<RoomId> {
        let was_present = self.tiles.change(Sector::of(tile), |mask| {
            let was_present = mask.contains(tile);
            mask.set(tile, present);
            was_present
        });
        if was_present == present {
            return None;
        }
        let count = |tally: &mut u32| *tally = if present { *tally + 1 } else { *tally - 1 };
        count(&mut self.len);
        let Some((region, room)) = nav.region_at(tile).and_then(|it| Some((it, nav.room_of(it)?))) else {
            count(&mut self.on_doors);
            return None;
        };
        for access in nav.accesses() {
            if let Some(island) = nav.island_of(access, region) {
                count(self.by_island.entry(island));
            }
        }
        let in_room = self.by_room.entry(room);
        count(in_room);
        (*in_room == u32::from(present)).then_some(room)
    }

    pub(super) fn add_region(&mut self, sector: Sector, tiles: Mask, room: RoomId) {
        self.tiles.change(sector, |mask| *mask = *mask | tiles);
        self.len += tiles.len();
        *self.by_room.entry(room) += tiles.len();
    }

    /// Moves counts between rooms that split or merged, at a cost in proportion to the smaller parts.
    pub(super) fn follow(&mut self, nav: &Nav, change: &RoomChange) {
        match change {
            RoomChange::Split { kept, new } if self.in_room(*kept) > 0 => {
                for &room in new {
                    let count = nav
                        .regions_of(room)
                        .map(|(sector, &tiles)| (*self.tiles.mask(sector) & tiles).len())
                        .sum();
                    *self.by_room.entry(room) = count;
                    *self.by_room.entry(*kept) -= count;
                }
            }
            RoomChange::Merged { kept, gone } => {
                let count: u32 = gone.iter().map(|room| std::mem::take(self.by_room.entry(*room))).sum();
                *self.by_room.entry(*kept) += count;
            }
            _ => {}
        }
    }

    pub(super) fn recount_islands(&mut self, nav: &Nav) {
        self.by_island = Column::default();
        for (room, &count) in self.by_room.iter() {
            for island in nav.accesses().filter_map(|access| nav.island_of_room(access, room)) {
                *self.by_island.entry(island) += count;
            }
        }
    }

    /// Whether it holds the same tiles as `other`, and as many of them in each of these rooms.
    pub(in crate::world) fn agrees_with(
        &self,
        other: &Self,
        mut rooms: impl Iterator<Item = RoomId>,
    ) -> bool {
        (self.len, self.on_doors, self.tiles.sectors) == (other.len, other.on_doors, other.tiles.sectors)
            && self.tiles.iter().eq(other.tiles.iter())
            && rooms.all(|room| self.in_room(room) == other.in_room(room))
    }
}
