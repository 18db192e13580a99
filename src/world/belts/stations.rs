//! Where belts meet stations.

use super::advance::Handover;
use crate::base::StationId;
use crate::defs::ItemKindId;
use crate::world::{Claim, Filter, Handling, Item, World};

impl World {
    /// Moves every item that can move by one tile, and wakes the stations that give or take one.
    pub(crate) fn move_belts(&mut self) {
        if self.belts.nodes.is_empty() && self.belts.loose.is_empty() {
            self.belts.now = self.now();
            return;
        }
        for n in 0..self.wakes.stations.len() {
            self.stir_belts(self.wakes.stations[n]);
        }
        // The belts are lifted out so that they can change while they read the stations.
        let mut belts = std::mem::take(&mut self.belts);
        belts.advance(self);
        for handover in belts.handovers.drain(..) {
            match handover {
                Handover::Into(station, item) => {
                    self.log_items(&[item], Handling::OffBelt(station));
                    self.put_input(station, item);
                }
                Handover::OutOf(station, item) => {
                    self.log_items(&[item], Handling::OntoBelt(station));
                    self.state.stations[station].output.take(item);
                    self.wake_station(station);
                }
            }
        }
        self.belts = belts;
    }

    /// Has the belts of a station that may have changed look at it in their next move.
    pub(crate) fn stir_belts(&mut self, id: StationId) {
        if let Some(dock) = self.belts.dock(id) {
            self.belts
                .stir(dock, self.state.stations.get(id).is_some_and(|station| !station.output.is_empty()));
        }
    }

    /// Whether a belt takes this station's products.
    pub fn has_belt_out(&self, id: StationId) -> bool {
        self.belts.outlets.get(&id).is_some_and(|&count| count > 0)
    }

    /// The oldest product that passes a filter, that no job has claimed and no other belt has `taken`.
    pub(super) fn product_for_belt(&self, id: StationId, filter: &Filter, taken: &[Item]) -> Option<Item> {
        let output = &self.state.stations[id].output;
        let is_free =
            |item: &Item| !taken.contains(item) && self.state.jobs.holder(Claim::Item(item.id)).is_none();
        output
            .kinds()
            .filter(|&kind| filter.admits(kind))
            .filter_map(|kind| output.of_kind(kind).find(is_free))
            .min()
    }

    /// Whether a station has room for an item, besides those that other belts bring in the same tick.
    pub(super) fn takes_from_belt(&self, id: StationId, kind: ItemKindId, others: &[Item]) -> bool {
        let alike = others.iter().filter(|other| other.kind == kind).count() as u32;
        alike < self.input_room(id, kind)
            && (others.is_empty() || (others.len() as u32) < self.input_room_in_all(id))
    }
}
