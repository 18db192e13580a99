//! Through the zones that belts feed and drain.

use super::directory::Address;
use super::outlets::untaken;
use super::question::{Finding, Question};
use super::sleuth::Sleuth;
use super::{Fact, Reason};
use crate::base::ZoneId;
use crate::defs::ItemKindId;
use crate::world::Spot;

impl Sleuth<'_> {
    /// The outlets of the zones that have an item, or that colonists could bring one to.
    pub fn stocked_outlets(&self, item: ItemKindId) -> Vec<Spot> {
        let (world, traffic) = (self.world, self.traffic());
        let exists =
            !self.goods[item].makers.is_empty() || world.ledger().goods(Some(item), None).next().is_some();
        let is_stocked = |&id: &ZoneId| {
            traffic.stored(id).any(|kind| kind == item)
                || exists && self.first_hauler_at(world.state().zones[id].area.min).is_some()
        };
        traffic.zones().filter(is_stocked).flat_map(|id| traffic.zone_outlets(id, item)).collect()
    }

    /// One question for each belt that could bring an item to a zone.
    pub fn belts_into_zone(&mut self, id: ZoneId, item: ItemKindId) -> Vec<Question> {
        let mut inlets = self.traffic().zone_inlets(id, item);
        inlets.retain(|spot| self.belt_range(item).contains(spot));
        inlets.into_iter().map(|spot| Question::Feed { spot, item, behind_jam: false }).collect()
    }

    /// What it takes for a zone that has none of an item to have one for its belts.
    pub fn restock(&self, id: ZoneId, item: ItemKindId) -> Question {
        if self.traffic().has_room(id, item) { Question::Stock(id, item) } else { Question::Room(id, item) }
    }

    pub fn fed_stores(&mut self, item: ItemKindId) -> Vec<(Question, Address)> {
        let fed: Vec<_> =
            self.traffic().zones().filter(|&id| !self.belts_into_zone(id, item).is_empty()).collect();
        fed.into_iter().map(|id| (self.restock(id, item), self.address_of(id))).collect()
    }

    pub fn drained_stores(&self, item: ItemKindId) -> Vec<(Question, Address)> {
        let traffic = self.traffic();
        let is_drained =
            |&id: &ZoneId| !traffic.has_room(id, item) && !traffic.zone_outlets(id, item).is_empty();
        traffic.zones().filter(is_drained).map(|id| (Question::Room(id, item), self.address_of(id))).collect()
    }

    fn address_of(&self, zone: ZoneId) -> Address {
        self.world.nav().areas_at(self.world.state().zones[zone].area.min)
    }

    /// One question for each belt that would take an item out of a zone.
    pub fn belts_out_of_zone(&self, id: ZoneId, item: ItemKindId) -> Vec<Question> {
        self.traffic().zone_outlets(id, item).into_iter().map(|spot| Question::Away(spot, item)).collect()
    }

    /// Whatever leaves a full zone makes room in it.
    pub fn room(&mut self, id: ZoneId, item: ItemKindId) -> Finding {
        let (traffic, at) = (self.traffic(), self.world.state().zones[id].area.min);
        if traffic.has_room(id, item) {
            return Finding::passes([]);
        }
        let mut ways = Vec::new();
        for kind in traffic.stored(id) {
            let belts = self.belts_out_of_zone(id, kind);
            ways.extend(match belts[..] {
                [] => self.ways_out(kind, at, id.into()),
                _ => [belts, self.hauls(kind, at, id.into())].concat(),
            });
        }
        ways.retain(|way| !matches!(self.directory.first_of(&[*way]), Some(Question::Drains(..))));
        let mover = self.zone_jobs.get(&id).map(|&(job, cargo)| Fact::Moves(cargo).of(job));
        ways.extend(mover.map(|link| Question::Passing(link, Reason::NoWorker.of(id))));
        let is_full = Fact::NoRoomFor(item).of(id);
        if ways.is_empty() {
            // With none of the item there, as where the zone is built over, its having no taker is beside the point.
            if traffic.stored(id).all(|kind| kind != item) {
                return Finding::any([Question::Stuck(is_full, Reason::NoRoom.of(item))]);
            }
            ways.push(untaken(item));
        }
        Finding::any(ways).saying(is_full)
    }
}
