//! Where things of each sort are, so that finding the nearest never scans the map.
//!
//! The ledger holds only tiles, one bit each, and the tables say what is on them. So it has no order
//! of its own that could depend on history, and an edit to the map never moves an entry.

mod outward;
mod shelf;
mod tile_set;
mod within;

use std::sync::Arc;

use smallvec::SmallVec;

pub use outward::Outward;
pub use shelf::Shelf;
pub use within::Within;

use super::Want;
use crate::base::{Lookup, Mask, RoomId, Sector, Tile};
use crate::defs::{Defs, ItemKindId, NeedId, Priority, StationKindId};
use crate::nav::{Nav, RoomChange};

/// A sort of thing that can be looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    /// A free tile outside any zone.
    Bare,
    /// A free tile in a zone.
    Vacant,
    /// A zone's tile with room for this item, or for any.
    Space(Priority, Option<ItemKindId>),
    /// Also `Space`, on a tile that has some of this item already, or on the way.
    Stack(ItemKindId),
    /// At least one item that no job has claimed.
    Goods(ItemKindId, Grade),
    Offer(Offer),
    /// Also an `Offer`, and has been for `patience` ticks.
    Overdue(Offer),
    Colonists(Crowd),
    Stand,
    /// A station with a recipe that satisfies this need.
    Serves(NeedId),
}

impl Topic {
    pub fn offer(self) -> Option<Offer> {
        match self {
            Self::Offer(offer) | Self::Overdue(offer) => Some(offer),
            _ => None,
        }
    }

    fn priority(self) -> Option<Priority> {
        match self {
            Self::Space(priority, _) => Some(priority),
            _ => self.offer().map(|offer| offer.priority),
        }
    }

    /// If this is a haul, what it could carry, as the arguments of [`Ledger::goods`].
    pub fn cargo(self) -> Option<(Option<ItemKindId>, Option<Priority>)> {
        match self {
            Self::Space(priority, kind) => Some((kind, Some(priority))),
            _ => Some((Some(self.offer()?.want.item()?), None)),
        }
    }

    pub fn goods(self) -> Option<ItemKindId> {
        match self {
            Self::Goods(kind, _) => Some(kind),
            _ => None,
        }
    }
}

/// How settled an item is. A zone takes those of a lower grade than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    Loose,
    Output,
    Stored(Priority),
}

/// What a colonist needs to know of a station's job before asking how far it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offer {
    pub priority: Priority,
    pub kind: StationKindId,
    pub want: Want,
    pub need: Option<NeedId>,
}

/// Colonists without a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Crowd {
    Idle,
    Needing(NeedId),
    /// Has had the need for `patience` ticks.
    Pressed(NeedId),
}

/// A shelf's place in the ledger, which never changes.
type Slot = u32;

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    defs: Arc<Defs>,
    shelves: Vec<Shelf>,
    slots: Lookup<Topic, Slot>,
    /// These five by falling priority. The first two are the offers, or the overdue, among the spaces.
    near_work: Vec<Slot>,
    far_work: Vec<Slot>,
    offers: Vec<Slot>,
    overdue: Vec<Slot>,
    spaces: Vec<Slot>,
    goods: Vec<Slot>,
    /// Under each of its tags too.
    goods_by_kind: Lookup<ItemKindId, SmallVec<[Slot; 4]>>,
}

impl Ledger {
    pub(super) fn new(defs: Arc<Defs>) -> Self {
        Self { defs, ..Self::default() }
    }

    /// `None` rather than an empty shelf. The lists below skip empty ones too.
    pub fn shelf(&self, topic: Topic) -> Option<&Shelf> {
        self.slots.get(&topic).map(|&slot| &self.shelves[slot as usize]).filter(|shelf| !shelf.is_empty())
    }

    pub fn has(&self, topic: Topic, tile: Tile) -> bool {
        self.shelf(topic).is_some_and(|shelf| shelf.contains(tile))
    }

    pub fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        self.shelves.iter().filter(|shelf| !shelf.is_empty())
    }

    /// The work that may be taken within reach, by falling priority.
    pub fn near_work(&self) -> impl Iterator<Item = &Shelf> {
        self.stocked(&self.near_work)
    }

    /// The work that may be taken from any distance, by falling priority.
    pub fn far_work(&self) -> impl Iterator<Item = &Shelf> {
        self.stocked(&self.far_work)
    }

    pub fn offers(&self) -> impl Iterator<Item = &Shelf> {
        self.stocked(&self.offers)
    }

    pub fn overdue(&self) -> impl Iterator<Item = &Shelf> {
        self.stocked(&self.overdue)
    }

    pub fn spaces(&self) -> impl Iterator<Item = &Shelf> {
        self.stocked(&self.spaces)
    }

    /// Free items of one kind or tag, or of all, that a zone of this priority would take or else of any grade.
    pub fn goods(&self, kind: Option<ItemKindId>, below: Option<Priority>) -> impl Iterator<Item = &Shelf> {
        let slots =
            kind.map_or(&self.goods[..], |kind| self.goods_by_kind.get(&kind).map_or(&[], |slots| slots));
        self.stocked(slots).filter(move |shelf| {
            below.is_none_or(
                |zone| matches!(shelf.topic(), Topic::Goods(_, grade) if grade < Grade::Stored(zone)),
            )
        })
    }

    /// Where a worker may leave this product: a bare tile, or room in a zone that accepts it.
    pub fn storage_for(&self, product: ItemKindId) -> impl Iterator<Item = &Shelf> {
        let accepts =
            move |shelf: &&Shelf| !matches!(shelf.topic(), Topic::Space(_, Some(kind)) if kind != product);
        self.shelf(Topic::Bare).into_iter().chain(self.spaces().filter(accepts))
    }

    fn stocked<'a>(&'a self, slots: &'a [Slot]) -> impl Iterator<Item = &'a Shelf> {
        slots.iter().map(|&slot| &self.shelves[slot as usize]).filter(|shelf| !shelf.is_empty())
    }

    /// Returns the tile's room, if that room has just got its first entry or lost its last.
    pub(super) fn set(&mut self, nav: &Nav, topic: Topic, tile: Tile, present: bool) -> Option<RoomId> {
        self.shelf_mut(topic).set(nav, tile, present)
    }

    /// Files a whole region's tiles, none of which may be filed yet. The islands need a recount after.
    pub(super) fn add_region(&mut self, topic: Topic, sector: Sector, tiles: Mask, room: RoomId) {
        self.shelf_mut(topic).add_region(sector, tiles, room);
    }

    pub(super) fn follow(&mut self, nav: &Nav, change: &RoomChange) {
        self.shelves.iter_mut().for_each(|shelf| shelf.follow(nav, change));
    }

    pub(super) fn recount_islands(&mut self, nav: &Nav) {
        self.shelves.iter_mut().for_each(|shelf| shelf.recount_islands(nav));
    }

    fn shelf_mut(&mut self, topic: Topic) -> &mut Shelf {
        let slot = self.slots.get(&topic).copied().unwrap_or_else(|| self.add_shelf(topic));
        &mut self.shelves[slot as usize]
    }

    #[cold]
    fn add_shelf(&mut self, topic: Topic) -> Slot {
        let slot = self.shelves.len() as Slot;
        self.shelves.push(Shelf::new(topic, slot));
        self.slots.insert(topic, slot);
        let priority = |slot: Slot| self.shelves[slot as usize].topic().priority();
        let enlist = |list: &mut Vec<Slot>| {
            list.insert(list.partition_point(|&other| priority(other) >= topic.priority()), slot);
        };
        match topic {
            Topic::Offer(_) => [&mut self.offers, &mut self.near_work].into_iter().for_each(enlist),
            Topic::Overdue(_) => [&mut self.overdue, &mut self.far_work].into_iter().for_each(enlist),
            Topic::Space(..) => {
                [&mut self.spaces, &mut self.near_work, &mut self.far_work].into_iter().for_each(enlist)
            }
            Topic::Goods(kind, _) => {
                self.goods.push(slot);
                self.defs.with_tags(kind).for_each(|name| self.goods_by_kind.get_or_default(name).push(slot));
            }
            _ => {}
        }
        slot
    }
}
