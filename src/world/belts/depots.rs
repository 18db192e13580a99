//! Where belts meet zones.
//!
//! A zone that a belt is linked to keeps its tiles in order of what they can take and give, so that
//! passing an item costs the same whatever its size.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use smallvec::SmallVec;

use super::Belts;
use crate::base::{Id, ItemId, Lookup, Tile, ZoneId};
use crate::defs::ItemKindId;
use crate::world::{Grade, Handling, Item, Site, Topic, World};

#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Depots {
    by_zone: Lookup<ZoneId, Depot>,
    /// Those that have changed since their belts last looked.
    changed: BTreeSet<ZoneId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Depot {
    tiles: BTreeSet<(Entry, Tile)>,
    entries: Lookup<Tile, SmallVec<[Entry; 2]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    Vacant,
    /// It has some of this, or some on the way, and room for more.
    Stack(ItemKindId),
    /// The first item here of this kind that no job has claimed.
    Goods(ItemKindId, ItemId),
}

impl Depot {
    fn from(&self, entry: Entry) -> impl Iterator<Item = (Entry, Tile)> {
        self.tiles.range((entry, Tile::default())..).copied()
    }

    /// In reading order.
    fn under(&self, entry: Entry) -> impl Iterator<Item = Tile> {
        self.from(entry).take_while(move |&(other, _)| other == entry).map(|(_, tile)| tile)
    }

    /// The first free item of each tile, of this kind or a later one, by kind and then oldest first.
    fn goods_from(&self, kind: usize) -> impl Iterator<Item = (Item, Tile)> {
        let first = Entry::Goods(Id::from_index(kind), Id::from_index(0));
        self.from(first).filter_map(|(entry, tile)| match entry {
            Entry::Goods(kind, id) => Some((Item { id, kind }, tile)),
            Entry::Vacant | Entry::Stack(_) => None,
        })
    }

    fn kinds(&self) -> impl Iterator<Item = ItemKindId> {
        let first_from = |index| self.goods_from(index).next().map(|(item, _)| item.kind);
        std::iter::successors(first_from(0), move |kind| first_from(kind.index() + 1))
    }
}

impl Depots {
    pub fn close(&mut self, id: ZoneId) {
        self.by_zone.remove(&id);
    }

    /// Whether it has all that `fresh` has. It may also have zones whose belts are gone.
    pub(super) fn agrees_with(&self, fresh: &Self) -> bool {
        fresh.by_zone.sorted().into_iter().all(|(id, depot)| self.by_zone.get(id) == Some(depot))
    }
}

impl Belts {
    /// Has the belts of each zone that has changed look at it again. Returns whether any belt is due.
    pub(super) fn stir_zones(&mut self, world: &mut World) -> bool {
        while let Some(zone) = world.index.depots.changed.pop_first() {
            let Some(&node) = self.zone_nodes.get(&zone) else { continue };
            self.due.push(node);
            self.nodes[node].wake_senders(&self.ways, &mut self.due);
        }
        !self.due.is_empty()
    }
}

impl World {
    pub(super) fn open_depot(&mut self, id: ZoneId) {
        if self.index.depots.by_zone.get(&id).is_none() {
            self.index.depots.by_zone.insert(id, Depot::default());
            for tile in self.state.zones[id].area.tiles() {
                self.refile_in_depot(tile, &self.floor_topics(tile));
            }
        }
    }

    /// Belts leave a zone's tiles in a locked room alone.
    pub(in crate::world) fn reopen_depots(&mut self) {
        let old = std::mem::take(&mut self.index.depots.by_zone);
        old.sorted().into_iter().for_each(|(&id, _)| self.open_depot(id));
    }

    #[inline(always)]
    pub(in crate::world) fn refile_in_depot(&mut self, tile: Tile, topics: &[Topic]) {
        let depots = &self.index.depots.by_zone;
        if !depots.is_empty()
            && let Some(id) = self.zone_at(tile).filter(|id| depots.get(id).is_some())
        {
            self.refile_in(id, tile, topics);
        }
    }

    fn refile_in(&mut self, id: ZoneId, tile: Tile, topics: &[Topic]) {
        let entry = |&topic: &Topic| match topic {
            _ if self.is_in_locked_room(tile) => None,
            Topic::Vacant => Some(Entry::Vacant),
            Topic::Stack(kind) => Some(Entry::Stack(kind)),
            Topic::Goods(kind, Grade::Stored(_)) => {
                Some(Entry::Goods(kind, self.free_item(Site::Floor(tile), kind)?.id))
            }
            _ => None,
        };
        let mut after: SmallVec<[_; 2]> = topics.iter().filter_map(entry).collect();
        after.sort_unstable();
        let depot = self.index.depots.by_zone.get_or_default(id);
        for entry in depot.entries.insert(tile, after.clone()).into_iter().flatten() {
            depot.tiles.remove(&(entry, tile));
        }
        depot.tiles.extend(after.into_iter().map(|entry| (entry, tile)));
        self.index.depots.changed.insert(id);
        self.stir_demand();
    }

    fn depot(&self, id: ZoneId) -> &Depot {
        self.index.depots.by_zone.get(&id).expect("a belt is linked to the zone")
    }

    pub(super) fn zone_takes(&self, id: ZoneId, kind: ItemKindId) -> bool {
        self.zone_intake(id)(kind)
    }

    /// Says of one item after another whether a zone that has a belt has room for it, besides those that it
    /// said yes to.
    ///
    /// Each item that tops up no stack counts on a vacant tile of its own, so that which are refused
    /// doesn't depend on who asks first. One that could have shared gets in later in the same tick.
    pub(super) fn zone_intake(&self, id: ZoneId) -> impl FnMut(ItemKindId) -> bool {
        let (depot, accepts) = (self.depot(id), &self.state.zones[id].storage.accepts);
        let room_in_stacks =
            move |kind| depot.under(Entry::Stack(kind)).flat_map(move |tile| 0..self.room_on(tile, kind));
        let (mut vacant, mut stacks) = (depot.under(Entry::Vacant), SmallVec::<[_; 2]>::new());
        move |kind| {
            let place = stacks.iter().position(|&(stacked, _)| stacked == kind).unwrap_or_else(|| {
                stacks.push((kind, room_in_stacks(kind)));
                stacks.len() - 1
            });
            accepts.admits(kind) && (stacks[place].1.next().is_some() || vacant.next().is_some())
        }
    }

    /// For each kind, what no job has claimed, in the order in which it would leave.
    pub(super) fn stored(
        &self,
        id: ZoneId,
    ) -> impl Iterator<Item = (ItemKindId, impl Iterator<Item = Item>)> {
        self.stored_kinds(id).map(move |kind| (kind, self.stored_of(id, kind)))
    }

    /// Each time, the oldest that is first in its stack.
    fn stored_of(&self, id: ZoneId, kind: ItemKindId) -> impl Iterator<Item = Item> {
        let mut untouched =
            self.depot(id).goods_from(kind.index()).take_while(move |(top, _)| top.kind == kind);
        // The top of each stack that has been drawn on, and of the next that hasn't, with its depth.
        let mut tops = BinaryHeap::new();
        let mut last: Option<(Tile, usize)> = None;
        std::iter::from_fn(move || {
            if let Some((tile, depth)) = last {
                let below = self.free_items(Site::Floor(tile), kind).nth(depth + 1);
                tops.extend(below.map(|item| Reverse((item, tile, depth + 1))));
            }
            if last.is_none_or(|(_, depth)| depth == 0) {
                tops.extend(untouched.next().map(|(item, tile)| Reverse((item, tile, 0))));
            }
            let top = tops.pop();
            last = top.map(|Reverse((_, tile, depth))| (tile, depth));
            top.map(|Reverse((item, ..))| item)
        })
    }

    /// The kinds of which a zone that has a belt holds some that no job has claimed.
    pub(super) fn stored_kinds(&self, id: ZoneId) -> impl Iterator<Item = ItemKindId> {
        self.depot(id).kinds()
    }

    /// Items must be taken in the order in which [`Self::stored`] gave them.
    pub(super) fn take_stored(&mut self, id: ZoneId, item: Item) {
        let tile = self.depot(id).under(Entry::Goods(item.kind, item.id)).next().expect("it is on top");
        self.log_item(item, Handling::OutOfZone(id));
        self.change_tile(tile, |world| world.take_from_pile(tile, item));
    }

    /// Tops up a stack before it begins another, as a hauler does.
    pub(super) fn store(&mut self, id: ZoneId, item: Item) {
        let depot = self.depot(id);
        let tile = depot.under(Entry::Stack(item.kind)).chain(depot.under(Entry::Vacant)).next();
        let tile = tile.expect("the zone said that it had room");
        self.log_item(item, Handling::IntoZone(id));
        self.change_tile(tile, |world| world.state.piles.get_or_default(tile).push(item));
    }
}
