//! Where belts meet stations.

use super::Belts;
use crate::base::{Id, StationId};
use crate::defs::ItemKindId;
use crate::world::{Claim, Filter, Handling, Item, State, World};

impl Belts {
    /// Has the belts of a station that may have more room, or more to send, look at it when they next move.
    #[inline]
    fn stir(&mut self, station: StationId, has_products: impl FnOnce() -> bool) {
        let Some(dock) = self.docks.get_mut(station.index()) else { return };
        let Some(node) = dock.node else { return };
        if dock.has_ways_out && has_products() {
            self.due.push(node);
        }
        if std::mem::take(&mut dock.has_refused) {
            self.due.extend(self.nodes[node].ins.iter().map(|&way| self.ways[way].from));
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
        self.wakes.stations.for_each(|id| self.belts.stir(id, || true));
        // The belts are lifted out so that they and the stations can change each other.
        let mut belts = std::mem::take(&mut self.belts);
        belts.advance(self);
        self.belts = belts;
    }

    #[inline]
    pub(crate) fn stir_belts(&mut self, id: StationId) {
        self.belts.stir(id, || !self.state.stations[id].output.is_empty());
    }

    #[inline]
    pub(super) fn take_output(&mut self, id: StationId, item: Item) {
        self.state.stations[id].output.take(item);
        self.note_taken(id, item);
    }

    #[inline(always)]
    fn note_taken(&mut self, id: StationId, item: Item) {
        self.log_item(item, Handling::OntoBelt(id));
        self.wake_station(id);
    }

    #[inline(always)]
    pub(super) fn feed(&mut self, id: StationId, item: Item) {
        self.log_item(item, Handling::OffBelt(id));
        self.put_input(id, item);
        self.leave_to_belts(id, item.kind, self.now() + self.state.policy.patience + 1);
    }

    /// Takes out what [`Self::product_for_belt`] finds, which is usually the first of the only kind.
    #[inline(always)]
    pub(super) fn take_product(&mut self, id: StationId, filter: &Filter) -> Option<Item> {
        let State { stations, jobs, .. } = &mut self.state;
        let is_free = |item: Item| filter.admits(item.kind) && jobs.holder(Claim::Item(item.id)).is_none();
        if let Some(item) = stations[id].output.take_first_of_only_kind(is_free) {
            self.note_taken(id, item);
            return Some(item);
        }
        self.product_for_belt(id, filter, &[]).inspect(|&item| self.take_output(id, item))
    }

    /// Whether a belt takes this station's products.
    pub fn has_belt_out(&self, id: StationId) -> bool {
        self.belts.outlets.get(&id).is_some_and(|&count| count > 0)
    }

    pub fn has_belt_in(&self, id: StationId) -> bool {
        self.belts.inlets.get(&id).is_some_and(|&count| count > 0)
    }

    /// The oldest product that passes a filter, that no job has claimed and no other belt has `taken`.
    pub(super) fn product_for_belt(&self, id: StationId, filter: &Filter, taken: &[Item]) -> Option<Item> {
        self.state.stations[id].output.oldest(
            |kind| filter.admits(kind),
            |item| !taken.contains(&item) && self.state.jobs.holder(Claim::Item(item.id)).is_none(),
        )
    }

    /// Whether a station has room for an item, besides those that other belts bring in the same tick.
    #[inline]
    pub(super) fn takes_from_belt(&self, id: StationId, kind: ItemKindId, others: &[Item]) -> bool {
        if self.state.stations[id].caps.has_tags() {
            return self.room_among_tags(id, kind, others) > 0;
        }
        let alike = others.iter().filter(|other| other.kind == kind).count() as u32;
        alike < self.input_room(id, kind)
            && (others.is_empty() || (others.len() as u32) < self.input_room_in_all(id))
    }
}
