//! Where belts meet stations.

use smallvec::SmallVec;

use super::Belts;
use crate::base::{Id, StationId};
use crate::defs::ItemKindId;
use crate::world::{Claim, Filter, Handling, Item, Portion, State, World};

impl Belts {
    /// Has the belts of a station that may have more room, or has products, look at it when they next move.
    #[inline(always)]
    fn stir(&mut self, station: StationId, has_products: bool) {
        let Some(dock) = self.docks.get_mut(station.index()) else { return };
        dock.recall_refused(&self.nodes, &self.ways, &mut self.due);
        if has_products {
            dock.wake(&mut self.due);
        }
    }
}

#[doc(hidden)]
impl World {
    /// Moves every item that can move by one tile, and wakes the stations that give or take one.
    pub(crate) fn move_belts(&mut self) {
        if self.belts.nodes.is_empty() && self.belts.loose.is_empty() {
            self.belts.now = self.now();
            return;
        }
        self.wakes.stations.for_each(|id| self.belts.stir(id, true));
        // The belts are lifted out so that they and the stations can change each other.
        let mut belts = std::mem::take(&mut self.belts);
        belts.advance(self);
        self.belts = belts;
    }

    #[inline(always)]
    pub(crate) fn stir_belts(&mut self, id: StationId, has_products: bool) {
        self.belts.stir(id, has_products);
    }

    pub(super) fn take_output(&mut self, id: StationId, item: Item) {
        let station = &mut self.state.stations[id];
        station.output.take(item);
        let is_routine = station.is_in_routine();
        self.note_taken(id, item, is_routine);
    }

    /// A machine in its routine has products only in the tick that it made them, and so has been nudged.
    #[inline(always)]
    fn note_taken(&mut self, id: StationId, item: Item, is_routine: bool) {
        self.log_item(item, Handling::OntoBelt(id));
        if !is_routine {
            self.wakes.stations.insert(id);
        }
    }

    /// Takes out the oldest free product that passes a filter, which is usually the first of the only kind.
    #[inline(always)]
    pub(super) fn take_product(&mut self, id: StationId, filter: &Filter) -> Option<Item> {
        let State { stations, jobs, .. } = &mut self.state;
        let station = &mut stations[id];
        // Nothing of such a machine's is on offer to haulers.
        let is_routine = station.is_in_routine();
        let is_free = |item: Item| is_routine || jobs.holder(Claim::Item(item.id)).is_none();
        match station.output.first_of_only_kind() {
            Some(item) if filter.admits(item.kind) && is_free(item) => {
                station.output.take_oldest(item.kind);
                self.note_taken(id, item, is_routine);
                Some(item)
            }
            _ if station.output.is_empty() => None,
            _ => self.take_any_product(id, filter),
        }
    }

    #[inline(never)]
    fn take_any_product(&mut self, id: StationId, filter: &Filter) -> Option<Item> {
        let admitted = self.products(id).filter(|&(kind, _)| filter.admits(kind));
        let item = admitted.filter_map(|(_, mut items)| items.next()).min()?;
        self.take_output(id, item);
        Some(item)
    }

    /// Puts an item in a station's input buffer if there is room, or that `is_promised`. Returns whether it did.
    #[inline(always)]
    pub(super) fn feed(&mut self, id: StationId, item: Item, is_promised: bool) -> bool {
        let State { stations, jobs, tick: now, policy, .. } = &mut self.state;
        let station = &mut stations[id];
        if !is_promised && station.caps.has_tags() {
            return self.feed_among_tags(id, item);
        } else if !is_promised && station.room_for(id, item.kind, jobs) == 0 {
            return false;
        }
        station.input.push(item);
        if !station.leave_to_belts(item.kind, *now, *now + policy.patience + 1) {
            self.index.listings[id].outdate();
            station.break_routine();
        }
        // With no blocker, it is running or has been nudged already.
        if !station.is_in_routine() {
            self.wakes.stations.insert(id);
        } else if station.blocker.is_some() {
            self.nudge_machine(id);
        }
        self.log_item(item, Handling::OffBelt(id));
        true
    }

    #[inline(never)]
    fn feed_among_tags(&mut self, id: StationId, item: Item) -> bool {
        self.station_takes(id, item.kind) && self.feed(id, item, true)
    }

    /// Whether a belt takes this station's products.
    pub fn has_belt_out(&self, id: StationId) -> bool {
        self.belts.outlets.get(&id).is_some_and(|&count| count > 0)
    }

    pub fn has_belt_in(&self, id: StationId) -> bool {
        self.belts.inlets.get(&id).is_some_and(|&count| count > 0)
    }

    /// For each kind, the products that no job has claimed, oldest first.
    pub(super) fn products(
        &self,
        id: StationId,
    ) -> impl Iterator<Item = (ItemKindId, impl Iterator<Item = Item>)> {
        let is_free = |item: &Item| self.state.jobs.holder(Claim::Item(item.id)).is_none();
        self.state.stations[id].output.by_kind().map(move |(kind, items)| (kind, items.filter(is_free)))
    }

    pub(super) fn station_takes(&self, id: StationId, kind: ItemKindId) -> bool {
        self.input_room(id, kind) > 0
    }

    /// Says of one item after another whether a station has room for it, besides those that it said yes to.
    pub(super) fn station_intake(&self, id: StationId) -> impl FnMut(ItemKindId) -> bool {
        let (mut kept, mut total) = (SmallVec::<[Portion; 2]>::new(), 0);
        move |item| {
            let place = kept.iter().position(|alike| alike.item == item).unwrap_or_else(|| {
                kept.push(Portion { item, count: 0 });
                kept.len() - 1
            });
            let fits = match self.state.stations[id].caps.has_tags() {
                true => self.room_among_tags(id, item, &kept) > 0,
                false => kept[place].count < self.input_room(id, item) && total < self.input_room_in_all(id),
            };
            kept[place].count += u32::from(fits);
            total += u32::from(fits);
            fits
        }
    }
}
