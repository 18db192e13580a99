//! Where things of each sort are, so that finding the nearest never scans the map.
//!
//! The ledger holds only tiles, one bit each, and the tables say what is on them. So it has no order
//! of its own that could depend on history, and an edit to the map never moves an entry.

mod batches;
mod directory;
mod nearest;
mod outward;
mod queue;
mod shelf;
mod tile_set;
mod topic;
mod within;

use std::sync::Arc;

pub use outward::{Key, Outward};
pub use queue::Seniority;
pub use shelf::Shelf;
pub use tile_set::Window;
pub use topic::{Age, Crowd, Grade, Offer, Topic};
pub use within::Within;

use self::directory::Directory;
use crate::base::{Lookup, Mask, RoomId, Sector, Tile};
use crate::defs::Defs;
use crate::nav::{Nav, RoomChange, Shift};

/// A shelf's place in the ledger, which never changes.
pub(super) type Slot = u32;

#[derive(Clone, Debug)]
pub struct Ledger {
    defs: Arc<Defs>,
    shelves: Vec<Shelf>,
    slots: Lookup<Topic, Slot>,
    directory: Directory,
}

impl Ledger {
    pub(super) fn new(defs: Arc<Defs>, width: u16, height: u16) -> Self {
        let directory = Directory::new(width, height);
        let mut ledger = Self { defs, shelves: Vec::new(), slots: Lookup::default(), directory };
        ledger.add_shelf(Topic::Bare);
        ledger
    }

    /// `None` rather than an empty shelf. Every list of shelves skips the empty ones too.
    #[inline]
    pub fn shelf(&self, topic: Topic) -> Option<&Shelf> {
        self.find(topic).map(|slot| &self.shelves[slot as usize]).filter(|shelf| !shelf.is_empty())
    }

    /// Bare floor, which every product asks about, has the first.
    #[inline(always)]
    fn find(&self, topic: Topic) -> Option<Slot> {
        if matches!(topic, Topic::Bare) { Some(0) } else { self.slots.get(&topic).copied() }
    }

    pub fn has(&self, topic: Topic, tile: Tile) -> bool {
        self.shelf(topic).is_some_and(|shelf| shelf.contains(tile))
    }

    pub fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        self.shelves.iter().filter(|shelf| !shelf.is_empty())
    }

    /// Returns the tile's room, if that room has just got its first entry or lost its last.
    #[inline(always)]
    pub(super) fn set(&mut self, nav: &Nav, slot: Slot, tile: Tile, present: bool) -> Option<RoomId> {
        let sector = Sector::of(tile);
        if self.shelves[slot as usize].tiles.is_new_to(sector) {
            self.announce(slot, sector);
        }
        let shelf = &mut self.shelves[slot as usize];
        let flipped = shelf.set(nav, tile, present);
        if shelf.len() == u32::from(present) {
            self.relist(slot);
        }
        flipped
    }

    /// Gives an entry its place in line, or takes it out.
    pub(super) fn line_up(&mut self, slot: Slot, waiter: (Seniority, Tile), present: bool) {
        self.shelves[slot as usize].queue.set(waiter, present);
    }

    #[cold]
    fn announce(&mut self, slot: Slot, sector: Sector) {
        self.shelves[slot as usize].tiles.admit(sector);
        self.list_around(slot, sector);
    }

    /// Files a whole region's tiles, none of which may be filed yet. The areas need a recount after.
    pub(super) fn add_region(&mut self, topic: Topic, sector: Sector, tiles: Mask, room: RoomId) {
        let slot = self.slot_of(topic);
        self.announce(slot, sector);
        self.shelves[slot as usize].add_region(sector, tiles, room);
        self.relist(slot);
    }

    /// Moves counts between rooms that split or merged.
    pub(super) fn follow(&mut self, nav: &Nav, change: &RoomChange) {
        match *change {
            RoomChange::Split { kept, ref new } => {
                for &room in new {
                    for slot in self.held_in_room(nav, room) {
                        self.shelves[slot as usize].split_off(nav, room, kept);
                    }
                }
            }
            RoomChange::Merged { kept, ref gone } => {
                for slot in self.held_in_room(nav, kept) {
                    gone.iter().for_each(|&room| self.shelves[slot as usize].merge(room, kept));
                }
            }
            RoomChange::Created(_) | RoomChange::Vanished(_) => {}
        }
    }

    pub(super) fn shift(&mut self, shift: &Shift) {
        self.directory
            .held_in(shift.sector)
            .iter()
            .for_each(|&slot| self.shelves[slot as usize].shift(shift));
    }

    /// Those on some tiles of a sector that would call the idle if they were new.
    pub(super) fn calls_from(&self, sector: Sector, tiles: Mask) -> impl Iterator<Item = (Topic, Tile)> {
        let held = self.directory.held_in(sector).iter().map(|&slot| &self.shelves[slot as usize]);
        held.filter(|shelf| shelf.topic().calls_the_idle()).flat_map(move |shelf| {
            (*shelf.tiles.mask(sector) & tiles).tiles(sector).map(|tile| (shelf.topic(), tile))
        })
    }

    pub(super) fn recount_areas(&mut self, nav: &Nav) {
        self.shelves.iter_mut().for_each(|shelf| shelf.recount_areas(nav));
    }

    /// Makes its shelf, if it has none.
    pub(super) fn slot_of(&mut self, topic: Topic) -> Slot {
        self.find(topic).unwrap_or_else(|| self.add_shelf(topic))
    }

    #[cold]
    fn add_shelf(&mut self, topic: Topic) -> Slot {
        let slot = self.shelves.len() as Slot;
        self.shelves.push(Shelf::new(topic, slot));
        self.slots.insert(topic, slot);
        self.list_by_kind(slot);
        slot
    }
}
