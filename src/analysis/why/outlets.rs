//! Downstream: what would take away the items that are in the way.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::directory::Address;
use super::question::{Finding, Question};
use super::sleuth::Sleuth;
use super::stations::unserved;
use super::{Fact, Reason, Subject};
use crate::base::{RoomId, StationId, Tile};
use crate::defs::ItemKindId;
use crate::world::{Claim, Grade, Item, Topic, Want, Whereabouts};

/// So many of the kinds on a full floor are followed for each station there, and the rest once for all.
const KINDS_EACH: usize = 8;

impl Sleuth<'_> {
    pub fn full_buffer(&mut self, id: StationId, product: ItemKindId) -> Finding {
        let (station, jobs) = (&self.world.state().stations[id], &self.world.state().jobs);
        // With room under its own cap, it is the buffer as a whole that is full.
        let has_total = self.world.defs().stations[station.kind].output_total.is_some();
        let is_capped = !has_total || station.output.count(product) >= station.caps.output(product);
        let mut ways = Vec::new();
        for item in station.output.kinds().filter(|&item| item == product || !is_capped) {
            let fetcher = station.output.of_kind(item).find_map(|it| jobs.holder(Claim::Item(it.id)));
            ways.extend(fetcher.map(|job| Question::Errand(job, id)));
            if fetcher.is_none() {
                ways.extend(self.ways_out_of(id, item));
            }
        }
        if ways.is_empty() {
            ways.push(Question::Stuck(Fact::CapTooSmall(product).of(id), Reason::NoRoom.of(product)));
        }
        Finding::any(ways)
    }

    fn ways_out_of(&mut self, id: StationId, item: ItemKindId) -> Vec<Question> {
        let at = self.world.state().stations[id].at;
        let outlets = self.traffic().outlets(id, item).into_iter();
        let belts: Vec<_> = outlets.map(|spot| Question::OntoBelt(id, spot, item)).collect();
        if belts.is_empty() {
            self.ways_out(item, at, id.into())
        } else {
            [belts, self.hauls(item, at, id.into())].concat()
        }
    }

    /// Whatever leaves the floor of its room, or of a room that it has a route to, makes room.
    pub fn full_floor(&mut self, id: StationId, product: ItemKindId) -> Finding {
        let (world, home) = (self.world, self.world.room_of_station(id));
        let routes = world.routes_taking(product, home);
        let mut ways = Vec::new();
        for room in [home].into_iter().chain(routes.map(|route| route.to)) {
            ways.extend(self.floor_jobs.get(&room).map(|&job| Question::Errand(job, id)));
            let lying = self.lying_in(room);
            let others = lying.iter().copied().filter(|&kind| kind != product);
            let kinds = lying.binary_search(&product).ok().map(|_| product).into_iter().chain(others);
            let at = if room == home { world.state().stations[id].at } else { world.nav().first_tile(room) };
            for kind in kinds.take(KINDS_EACH) {
                ways.extend(self.ways_out(kind, at, id.into()));
            }
            ways.extend((lying.len() > KINDS_EACH).then_some(Question::Litter(room)));
        }
        if ways.is_empty() {
            ways.push(untaken(product));
        }
        Finding::any(ways)
    }

    pub fn litter(&mut self, room: RoomId) -> Finding {
        let at = self.world.nav().first_tile(room);
        Finding::any(self.lying_in(room).iter().flat_map(|&kind| self.ways_out(kind, at, kind.into())))
    }

    /// In order.
    fn lying_in(&mut self, room: RoomId) -> Rc<[ItemKindId]> {
        let on_floor = self.world.ledger().goods(None, None).filter(|shelf| {
            shelf.in_room(room) > 0 && !matches!(shelf.topic(), Topic::Goods(_, Grade::Output))
        });
        let kinds =
            || BTreeSet::from_iter(on_floor.filter_map(|it| it.topic().goods())).into_iter().collect();
        Rc::clone(self.floors.entry(room).or_insert_with(kinds))
    }

    /// Who would carry off an item that lies free at a tile, or why nobody will.
    pub fn ways_out(&mut self, item: ItemKindId, at: Tile, holder: Subject) -> Vec<Question> {
        let mut ways = self.hauls(item, at, holder);
        if !ways.is_empty() {
            return ways;
        }
        let (world, hauler) = (self.world, self.first_hauler());
        let want = Want::Input(item);
        let user =
            self.goods[item].users.first().map(|&id| (world.state().stations[id].tile_for(want), id.into()));
        let store = world.ledger().storage_for(item).find_map(|shelf| {
            let (_, below) = shelf.topic().cargo()?;
            world.ledger().goods(Some(item), below).next()?;
            Some((shelf.tiles().next()?, holder))
        });
        for (goal, sufferer) in user.into_iter().chain(store).filter(|_| world.colonist_count() > 0) {
            let far_end = if hauler.is_some_and(|crew| self.reaches(crew, at)) { goal } else { at };
            if hauler.is_none_or(|crew| !self.reaches(crew, far_end)) {
                ways.push(self.nobody(hauler, want, far_end, sufferer));
            }
        }
        ways.extend(ways.is_empty().then(|| untaken(item)));
        ways
    }

    pub fn hauls(&mut self, item: ItemKindId, at: Tile, holder: Subject) -> Vec<Question> {
        let key @ (_, address) = (item, self.world.nav().areas_at(at));
        if !self.outlets.contains_key(&key) {
            let found =
                [Question::Takers, Question::Drains].map(|ask| self.ask_relays(item, at, ask)).concat();
            self.outlets.insert(key, (self.would_store(item, address), found));
        }
        let (would_store, found) = &self.outlets[&key];
        let storing = Question::Passing(Fact::Unstored.of(item), Reason::NoWorker.of(holder));
        would_store.then_some(storing).into_iter().chain(found.iter().copied()).collect()
    }

    fn would_store(&self, item: ItemKindId, from: Address) -> bool {
        let world = self.world;
        self.roster.haulers(from).any(|crew| {
            world.ledger().storage_for(item).any(|shelf| {
                shelf.on_island(world.nav(), world.crews()[crew].island) > 0
                    && matches!(shelf.topic(), Topic::Space(priority, ..) if self.has_some(crew, item, Some(priority)))
            })
        })
    }

    pub fn all_takers(&self, item: ItemKindId) -> Vec<(Question, Address)> {
        let taker = |&user: &StationId| {
            let (station, want) = (&self.world.state().stations[user], self.world.want_for(user, item));
            let question = station.ask(want).map_or(Question::Intake(user, item), |_| unserved(user, want));
            (question, self.world.nav().areas_at(station.tile_for(want)))
        };
        self.goods[item].users.iter().map(taker).collect()
    }

    pub fn item(&mut self, item: Item, at: Whereabouts) -> Finding {
        let lying = |ways| Finding::any(ways).saying(Fact::LiesUnclaimed.of(item.id));
        match at {
            _ if self.world.state().jobs.holder(Claim::Item(item.id)).is_some() => Finding::passes([]),
            Whereabouts::Carried(_) => Finding::passes([]),
            Whereabouts::Floor(tile) => {
                let user = self.goods[item.kind].users.first().map_or(item.id.into(), |&user| user.into());
                let belts = self.world.zone_at(tile).map(|zone| self.belts_out_of_zone(zone, item.kind));
                lying(
                    belts.filter(|it| !it.is_empty()).unwrap_or_else(|| self.ways_out(item.kind, tile, user)),
                )
            }
            Whereabouts::Output(id) => lying(self.ways_out_of(id, item.kind)),
            Whereabouts::Input(id) | Whereabouts::Cycle(id) => Finding::any(self.open(id.into())),
            Whereabouts::Belt(_) => {
                let traffic = self.traffic();
                let spot =
                    self.riding(item.kind).iter().copied().find(|&spot| traffic.load(spot) == Some(item));
                Finding::any(spot.filter(|&spot| traffic.is_stuck(spot)).map(Question::Jam))
            }
        }
    }
}

pub fn untaken(item: ItemKindId) -> Question {
    Question::Stuck(Fact::Untaken.of(item), Reason::NoRoom.of(item))
}
