//! Lists of shelves, so that a search looks at those that concern it and not at every sort of thing there is.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Age, Grade, Ledger, Shelf, Slot, Topic, Window};
use crate::base::{Column, Cost, Grid, Rect, RoomId, Sector, Tile};
use crate::defs::{ItemKindId, NeedId, Priority};
use crate::nav::Nav;

/// The side of the squares that each have a list of what is near them, and how near that is.
const BLOCK: u16 = 24;
const NEARBY: u16 = 48;

/// Work by falling priority, or goods by rising grade.
type List = SmallVec<[Slot; 4]>;

#[derive(Clone, Debug)]
pub(super) struct Directory {
    /// These four have only the shelves that are [live](Shelf::is_live).
    near_work: List,
    far_work: List,
    work_by_need: Column<NeedId, List>,
    goods: List,
    /// What has ever had an entry [`NEARBY`]. With thousands of recipes that is a small part.
    local_work: Grid<List>,
    local_goods: Grid<List>,
    /// Of every sort, what has ever had an entry in the block itself. An edit concerns no others.
    held: Grid<List>,
    /// Under each of its tags too.
    goods_by_kind: Column<ItemKindId, List>,
    /// The offers and the overdue, under the item or tag that they ask for.
    asks_by_kind: Column<ItemKindId, List>,
    spaces_by_kind: Column<ItemKindId, List>,
    spaces_for_any: List,
}

impl Directory {
    pub fn new(width: u16, height: u16) -> Self {
        let blocks = Grid::filled(width.div_ceil(BLOCK), height.div_ceil(BLOCK), List::new());
        Self {
            near_work: List::new(),
            far_work: List::new(),
            work_by_need: Column::default(),
            goods: List::new(),
            local_work: blocks.clone(),
            local_goods: blocks.clone(),
            held: blocks,
            goods_by_kind: Column::default(),
            asks_by_kind: Column::default(),
            spaces_by_kind: Column::default(),
            spaces_for_any: List::new(),
        }
    }

    /// The shelves that may have an entry in a sector.
    pub fn held_in(&self, sector: Sector) -> &[Slot] {
        &self.held[block_of(sector.origin())]
    }
}

impl Ledger {
    /// The work that may be taken within `reach` of a tile, and perhaps more, by falling priority.
    #[inline]
    pub fn near_work(&self, tile: Tile, reach: Cost) -> impl Iterator<Item = &Shelf> {
        self.live(near(&self.directory.local_work, tile, reach).unwrap_or(&self.directory.near_work))
    }

    /// The work that may be taken from any distance, by falling priority.
    pub fn far_work(&self) -> impl Iterator<Item = &Shelf> {
        self.live(&self.directory.far_work)
    }

    /// The offers to use or supply a station for this need, by falling priority.
    pub fn work_for(&self, need: NeedId) -> impl Iterator<Item = &Shelf> {
        self.live(self.directory.work_by_need.get(need).map_or(&[], |list| list))
    }

    pub fn offers(&self) -> impl Iterator<Item = &Shelf> {
        self.shelves().filter(|shelf| matches!(shelf.topic(), Topic::Offer(_)))
    }

    /// The work that could be done with goods of this kind and grade.
    pub fn takers_of(&self, item: ItemKindId, grade: Grade) -> impl Iterator<Item = &Shelf> {
        let asks =
            self.defs.with_tags(item).flat_map(|name| self.live(under(&self.directory.asks_by_kind, name)));
        asks.chain(
            self.spaces_for(item).filter(move |space| {
                space.topic().priority().is_some_and(|zone| grade < Grade::Stored(zone))
            }),
        )
    }

    /// Where a worker may leave this product: a bare tile, or room in a zone that accepts it.
    pub fn storage_for(&self, product: ItemKindId) -> impl Iterator<Item = &Shelf> {
        self.shelf(Topic::Bare).into_iter().chain(self.spaces_for(product))
    }

    fn spaces_for(&self, item: ItemKindId) -> impl Iterator<Item = &Shelf> {
        let slots = under(&self.directory.spaces_by_kind, item).iter().chain(&self.directory.spaces_for_any);
        slots.map(|&slot| &self.shelves[slot as usize]).filter(|shelf| !shelf.is_empty())
    }

    /// Free items of one kind or tag, or of all, that a zone of this priority would take or else of any grade.
    #[inline]
    pub fn goods(&self, kind: Option<ItemKindId>, below: Option<Priority>) -> impl Iterator<Item = &Shelf> {
        self.graded(kind.map_or(&self.directory.goods, |it| under(&self.directory.goods_by_kind, it)), below)
    }

    /// Of the [goods](Self::goods) of every kind, those within `reach` of a tile and perhaps more.
    pub fn goods_near(
        &self,
        tile: Tile,
        reach: Cost,
        below: Option<Priority>,
    ) -> impl Iterator<Item = &Shelf> {
        let listed = near(&self.directory.local_goods, tile, reach).unwrap_or(&self.directory.goods);
        self.graded(listed, below).filter(move |shelf| shelf.no_nearer_than(tile) <= reach)
    }

    /// Never false if there are any [goods](Self::goods) of this kind in the window.
    #[inline(always)]
    pub fn may_have_goods_in(&self, kind: ItemKindId, window: &Window) -> bool {
        for &slot in under(&self.directory.goods_by_kind, kind) {
            if self.shelves[slot as usize].may_show_in(window) {
                return true;
            }
        }
        false
    }

    #[inline]
    fn graded<'a>(&'a self, goods: &'a [Slot], below: Option<Priority>) -> impl Iterator<Item = &'a Shelf> {
        self.live(goods).take_while(move |shelf| {
            below.is_none_or(|zone| shelf.topic().grade() < Some(Grade::Stored(zone)))
        })
    }

    #[inline]
    fn live<'a>(&'a self, slots: &'a [Slot]) -> impl Iterator<Item = &'a Shelf> {
        slots.iter().map(|&slot| &self.shelves[slot as usize]).filter(|shelf| shelf.is_live)
    }

    /// The shelves that may have an entry in a room, each once.
    pub(super) fn held_in_room(&self, nav: &Nav, room: RoomId) -> Vec<Slot> {
        let all = 0..self.shelves.len() as Slot;
        let listed = nav.regions_of(room).flat_map(|(sector, _)| self.directory.held_in(sector));
        let mut slots = Vec::from_iter(listed.copied().take(all.len()));
        if slots.len() == all.len() {
            return all.collect();
        }
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    /// Lists a new shelf under the kind of item that it concerns.
    pub(super) fn list_by_kind(&mut self, slot: Slot) {
        let Self { defs, shelves, directory, .. } = self;
        let add = |list: &mut List| set_listed(shelves, list, slot, true);
        match shelves[slot as usize].topic() {
            Topic::Goods(kind, _) => {
                defs.with_tags(kind).for_each(|it| add(directory.goods_by_kind.entry(it)))
            }
            Topic::Space(_, Some(kind), _) => add(directory.spaces_by_kind.entry(kind)),
            Topic::Space(_, None, _) => add(&mut directory.spaces_for_any),
            topic => {
                let asked = topic.offer().and_then(|offer| offer.want.item());
                asked.into_iter().for_each(|it| add(directory.asks_by_kind.entry(it)));
            }
        }
    }

    /// Lists a shelf in the blocks around a sector that is new to it.
    pub(super) fn list_around(&mut self, slot: Slot, sector: Sector) {
        set_listed(&self.shelves, &mut self.directory.held[block_of(sector.origin())], slot, true);
        let lists = match self.shelves[slot as usize].topic() {
            Topic::Offer(_) | Topic::Space(..) => &mut self.directory.local_work,
            Topic::Goods(..) => &mut self.directory.local_goods,
            _ => return,
        };
        let Rect { min, max } = sector.bounds().grown(NEARBY);
        let blocks = Rect { min: block_of(min), max: lists.bounds().nearest_to(block_of(max)) };
        blocks.tiles().for_each(|block| set_listed(&self.shelves, &mut lists[block], slot, true));
    }

    /// For a shelf that has just got its first entry or lost its last.
    #[cold]
    pub(super) fn relist(&mut self, slot: Slot) {
        self.review(slot);
        if let Some(kind) = self.shelves[slot as usize].topic().goods() {
            let asks = self.defs.with_tags(kind).flat_map(|name| under(&self.directory.asks_by_kind, name));
            let takers: List = asks.chain(under(&self.directory.spaces_by_kind, kind)).copied().collect();
            takers.into_iter().for_each(|taker| self.review(taker));
        }
    }

    /// A zone that takes anything counts as having goods, or every kind that came or went would concern it.
    pub(in crate::world) fn should_be_live(&self, shelf: &Shelf) -> bool {
        !shelf.is_empty()
            && match shelf.topic().cargo() {
                Some((kind @ Some(_), below)) => self.goods(kind, below).next().is_some(),
                _ => true,
            }
    }

    fn review(&mut self, slot: Slot) {
        let is_live = self.should_be_live(&self.shelves[slot as usize]);
        let Self { shelves, directory, .. } = self;
        if std::mem::replace(&mut shelves[slot as usize].is_live, is_live) == is_live {
            return;
        }
        let update = |list: &mut List| set_listed(shelves, list, slot, is_live);
        match shelves[slot as usize].topic() {
            Topic::Offer(offer) => {
                update(&mut directory.near_work);
                offer.need.into_iter().for_each(|need| update(directory.work_by_need.entry(need)));
            }
            Topic::Overdue(_) => update(&mut directory.far_work),
            Topic::Space(.., age) => {
                update(&mut directory.near_work);
                if age == Age::Overdue {
                    update(&mut directory.far_work);
                }
            }
            Topic::Goods(..) => update(&mut directory.goods),
            _ => {}
        }
    }
}

#[inline(always)]
fn under(lists: &Column<ItemKindId, List>, kind: ItemKindId) -> &[Slot] {
    lists.get(kind).map_or(&[], |list| list)
}

/// `None` if that reach is too long for these lists.
#[inline]
fn near(lists: &Grid<List>, tile: Tile, reach: Cost) -> Option<&List> {
    (reach <= Cost::tiles(NEARBY.into())).then(|| &lists[block_of(tile)])
}

fn block_of(tile: Tile) -> Tile {
    Tile::new(tile.x / BLOCK, tile.y / BLOCK)
}

fn set_listed(shelves: &[Shelf], list: &mut List, slot: Slot, is_listed: bool) {
    let order = |&slot: &Slot| {
        let topic = shelves[slot as usize].topic();
        (Reverse(topic.priority()), topic.grade(), slot)
    };
    match list.binary_search_by_key(&order(&slot), order) {
        Err(place) if is_listed => list.insert(place, slot),
        Ok(place) if !is_listed => _ = list.remove(place),
        _ => {}
    }
}
