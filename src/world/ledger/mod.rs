//! Where things of each sort are, so that finding the nearest never scans the map.
//!
//! The ledger holds only tiles, one bit each, and the tables say what is on them. So it has no order
//! of its own that could depend on history, and an edit to the map never moves an entry.

mod nearest;
mod outward;
mod queue;
mod shelf;
mod tile_set;
mod topic;
mod within;

use std::cmp::Reverse;
use std::sync::Arc;

use smallvec::SmallVec;

pub use outward::{Key, Outward};
pub use queue::Seniority;
pub use shelf::Shelf;
pub use tile_set::Window;
pub use topic::{Crowd, Grade, Offer, Topic};
pub use within::Within;

use crate::base::{Column, Cost, Grid, Lookup, Mask, Rect, RoomId, Sector, Tile};
use crate::defs::{Defs, ItemKindId, Priority};
use crate::nav::{Nav, RoomChange, Shift};

/// A shelf's place in the ledger, which never changes.
pub(super) type Slot = u32;

/// The side of the squares that each have a list of the work near them, and how near that is.
const BLOCK: u16 = 24;
const NEARBY: u16 = 48;

#[derive(Clone, Debug)]
pub struct Ledger {
    defs: Arc<Defs>,
    shelves: Vec<Shelf>,
    slots: Lookup<Topic, Slot>,
    /// These by falling priority. The first two are the offers, or the overdue, among the spaces.
    near_work: Vec<Slot>,
    far_work: Vec<Slot>,
    offers: Vec<Slot>,
    spaces: Vec<Slot>,
    /// Of the near work, what has ever had an entry [`NEARBY`]. With thousands of recipes that is a small part.
    local_work: Grid<Vec<Slot>>,
    goods: Vec<Slot>,
    /// Under each of its tags too.
    goods_by_kind: Column<ItemKindId, SmallVec<[Slot; 4]>>,
    /// The offers and the overdue, under the item or tag that they ask for.
    asks_by_kind: Column<ItemKindId, SmallVec<[Slot; 4]>>,
}

impl Ledger {
    pub(super) fn new(defs: Arc<Defs>, width: u16, height: u16) -> Self {
        let [near_work, far_work, offers, spaces, goods] = Default::default();
        let (shelves, slots, goods_by_kind, asks_by_kind) = Default::default();
        let local_work = Grid::filled(width.div_ceil(BLOCK), height.div_ceil(BLOCK), Vec::new());
        let mut ledger = Self {
            defs,
            shelves,
            slots,
            near_work,
            far_work,
            offers,
            spaces,
            local_work,
            goods,
            goods_by_kind,
            asks_by_kind,
        };
        ledger.add_shelf(Topic::Bare);
        ledger
    }

    /// `None` rather than an empty shelf. The lists below skip empty ones too.
    #[inline]
    pub fn shelf(&self, topic: Topic) -> Option<&Shelf> {
        self.find(topic).map(|slot| &self.shelves[slot as usize]).filter(|shelf| !shelf.is_empty())
    }

    /// Bare floor, which every product asks about, has the first.
    #[inline]
    fn find(&self, topic: Topic) -> Option<Slot> {
        if matches!(topic, Topic::Bare) { Some(0) } else { self.slots.get(&topic).copied() }
    }

    pub fn has(&self, topic: Topic, tile: Tile) -> bool {
        self.shelf(topic).is_some_and(|shelf| shelf.contains(tile))
    }

    pub fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        self.shelves.iter().filter(|shelf| !shelf.is_empty())
    }

    /// The work that may be taken within `reach` of a tile, and perhaps more, by falling priority.
    #[inline]
    pub fn near_work(&self, tile: Tile, reach: Cost) -> impl Iterator<Item = &Shelf> {
        let is_local = reach <= Cost::tiles(NEARBY.into());
        self.stocked(if is_local { &self.local_work[block_of(tile)] } else { &self.near_work })
    }

    /// The work that may be taken from any distance, by falling priority.
    pub fn far_work(&self) -> impl Iterator<Item = &Shelf> {
        self.stocked(&self.far_work)
    }

    pub fn offers(&self) -> impl Iterator<Item = &Shelf> {
        self.stocked(&self.offers)
    }

    /// The offers and the overdue that ask for this item, or for one of its tags.
    pub fn asks_for(&self, item: ItemKindId) -> impl Iterator<Item = &Shelf> {
        self.defs
            .with_tags(item)
            .filter_map(|name| self.asks_by_kind.get(name))
            .flat_map(|it| self.stocked(it))
    }

    pub fn spaces(&self) -> impl Iterator<Item = &Shelf> {
        self.stocked(&self.spaces)
    }

    /// Free items of one kind or tag, or of all, that a zone of this priority would take or else of any grade.
    pub fn goods(&self, kind: Option<ItemKindId>, below: Option<Priority>) -> impl Iterator<Item = &Shelf> {
        self.stocked(self.slots_of_goods(kind)).filter(move |shelf| {
            below.is_none_or(
                |zone| matches!(shelf.topic(), Topic::Goods(_, grade) if grade < Grade::Stored(zone)),
            )
        })
    }

    /// Never false if there are any [goods](Self::goods) of this kind in the window.
    #[inline(always)]
    pub fn may_have_goods_in(&self, kind: Option<ItemKindId>, window: &Window) -> bool {
        for &slot in self.slots_of_goods(kind) {
            if self.shelves[slot as usize].may_show_in(window) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn slots_of_goods(&self, kind: Option<ItemKindId>) -> &[Slot] {
        kind.map_or(&self.goods[..], |kind| self.goods_by_kind.get(kind).map_or(&[], |slots| slots))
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
    #[inline]
    pub(super) fn set(&mut self, nav: &Nav, slot: Slot, tile: Tile, present: bool) -> Option<RoomId> {
        let sector = Sector::of(tile);
        if self.shelves[slot as usize].tiles.is_new_to(sector) {
            self.announce(slot, sector);
        }
        self.shelves[slot as usize].set(nav, tile, present)
    }

    /// Gives an entry its place in line, or takes it out.
    pub(super) fn line_up(&mut self, slot: Slot, waiter: (Seniority, Tile), present: bool) {
        self.shelves[slot as usize].queue.set(waiter, present);
    }

    #[cold]
    fn announce(&mut self, slot: Slot, sector: Sector) {
        self.shelves[slot as usize].tiles.admit(sector);
        if matches!(self.shelves[slot as usize].topic(), Topic::Offer(_) | Topic::Space(..)) {
            let Rect { min, max } = sector.bounds().grown(NEARBY);
            let blocks = Rect { min: block_of(min), max: self.local_work.bounds().nearest_to(block_of(max)) };
            blocks.tiles().for_each(|block| enlist(&self.shelves, &mut self.local_work[block], slot));
        }
    }

    /// Files a whole region's tiles, none of which may be filed yet. The areas need a recount after.
    pub(super) fn add_region(&mut self, topic: Topic, sector: Sector, tiles: Mask, room: RoomId) {
        let slot = self.slot_of(topic);
        self.shelves[slot as usize].add_region(sector, tiles, room);
    }

    pub(super) fn follow(&mut self, nav: &Nav, change: &RoomChange) {
        self.shelves.iter_mut().for_each(|shelf| shelf.follow(nav, change));
    }

    pub(super) fn shift(&mut self, shift: &Shift) {
        self.shelves.iter_mut().for_each(|shelf| shelf.shift(shift));
    }

    /// Those on some tiles of a sector that would call the idle if they were new.
    pub(super) fn calls_from(&self, sector: Sector, tiles: Mask) -> impl Iterator<Item = (Topic, Tile)> {
        self.shelves().filter(|shelf| shelf.topic().calls_the_idle()).flat_map(move |shelf| {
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
        let lists = match topic {
            Topic::Offer(_) => vec![&mut self.offers, &mut self.near_work],
            Topic::Overdue(_) => vec![&mut self.far_work],
            Topic::Space(..) => vec![&mut self.spaces, &mut self.near_work, &mut self.far_work],
            _ => vec![],
        };
        lists.into_iter().for_each(|list| enlist(&self.shelves, list, slot));
        if let Some(kind) = topic.goods() {
            self.goods.push(slot);
            self.defs.with_tags(kind).for_each(|name| self.goods_by_kind.entry(name).push(slot));
        } else if let Some(asked) = topic.offer().and_then(|offer| offer.want.item()) {
            self.asks_by_kind.entry(asked).push(slot);
        }
        slot
    }
}

fn block_of(tile: Tile) -> Tile {
    Tile::new(tile.x / BLOCK, tile.y / BLOCK)
}

/// Adds a shelf to a list that is by falling priority, unless it is there.
fn enlist(shelves: &[Shelf], list: &mut Vec<Slot>, slot: Slot) {
    let order = |&slot: &Slot| (Reverse(shelves[slot as usize].topic().priority()), slot);
    if let Err(place) = list.binary_search_by_key(&order(&slot), order) {
        list.insert(place, slot);
    }
}
