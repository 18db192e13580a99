//! Upstream: where a missing item would come from.

use std::collections::BTreeSet;

use super::directory::{Address, Heading};
use super::question::{CrewId, Finding, Question, Rule};
use super::sleuth::Sleuth;
use super::stations::unserved;
use super::{Fact, Reason, Subject};
use crate::base::{JobId, StationId, Tile, ZoneId};
use crate::defs::{ItemKindId, Priority};
use crate::world::{Claim, JobKind, Site, Want};

impl Sleuth<'_> {
    pub fn supply(&mut self, id: StationId, item: ItemKindId) -> Finding {
        let (world, want) = (self.world, Want::Input(item));
        if world.input_room(id, item) == 0 {
            return Finding::any([self.shut_out(id, item)]);
        }
        let mut ways: Vec<_> =
            world.defs().members(item).flat_map(|kind| self.belts_into(id, kind)).collect();
        let at = world.state().stations[id].tile_for(want);
        if self.can_fetch(item, None, at) {
            ways.push(unserved(id, want));
        } else if ways.is_empty() {
            let mut finding = self.fetch(item, at, id.into(), None);
            // With no maker, no belt counts as bringing the item, and yet a jam would keep it out.
            if finding.rule == Rule::Any && self.goods[item].makers.is_empty() {
                finding.next.extend(self.strays_at(id, item));
            }
            return finding;
        } else {
            // What is fed by belt doesn't suffer from a lack of haulers.
            ways.extend(self.sources_for(item, at));
        }
        Finding::any(ways)
    }

    /// A station lacks an item, and yet has no room for it.
    fn shut_out(&self, id: StationId, item: ItemKindId) -> Question {
        let (station, jobs) = (&self.world.state().stations[id], &self.world.state().jobs);
        let (defs, mut intakes) = (self.world.defs(), station.caps.kinds_taken());
        let others = station.input.kinds().filter(|&other| !defs.covers(item, other));
        let crowding = others.max_by_key(|&other| station.input.count(other));
        if let Some(job) = intakes.find_map(|input| jobs.holder(Claim::Input(id, input))) {
            return Question::Errand(job, id);
        }
        match crowding.filter(|_| self.world.supplied_as(id, item) < station.caps.input(item)) {
            // Another of its recipes will use some up.
            Some(_) if self.world.next_cycle(id).is_ok() || station.blocker.is_none() => {
                Question::Station(id)
            }
            Some(other) => Question::Stuck(Fact::Crowded(other).of(id), Reason::WrongItem.of(other)),
            None => Question::Stuck(Fact::CapTooSmall(item).of(id), Reason::NoRoom.of(item)),
        }
    }

    /// Why nobody can carry an item to a station, or to a zone of some priority, now.
    fn fetch(&mut self, item: ItemKindId, at: Tile, taker: Subject, below: Option<Priority>) -> Finding {
        let (world, want) = (self.world, Want::Input(item));
        let free = world.ledger().goods(Some(item), below).filter_map(|shelf| shelf.tiles().next()).min();
        let maker = self.goods[item].makers.first().map(|&(maker, _)| world.state().stations[maker].at);
        let mut ways = self.sources_for(item, at);
        let Some(elsewhere) = free.or(maker.filter(|_| ways.is_empty())) else {
            ways.extend(
                ways.is_empty().then_some(Question::Stuck(Fact::Unmade.of(item), Reason::NoSource.of(item))),
            );
            return Finding::any(ways);
        };
        if let Some(crew) = self.first_hauler_at(at) {
            ways.push(self.no_way(crew, elsewhere, taker));
            // With none made yet, a way there is not enough.
            ways.extend(free.is_none().then_some(Question::Sources(item, None)));
            return if free.is_none() { Finding::all(ways) } else { Finding::any(ways) };
        }
        // A first item would lie there for all to see, unless a belt took it elsewhere.
        let would_lie = || self.goods[item].makers.iter().any(|&(maker, _)| !world.has_belt_out(maker));
        if free.is_some() || !would_lie() {
            let is_machine =
                matches!(taker, Subject::Station(id) if world.state().stations[id].footprint.stand.is_none());
            if world.colonist_count() == 0 && is_machine && maker.is_some() {
                ways.push(Question::Stuck(Fact::Unconnected(item).of(taker), Reason::NoPath.of(taker)));
            }
            ways.push(self.nobody(self.first_hauler(), want, at, taker));
        }
        ways.extend(free.is_none().then_some(Question::Sources(item, None)));
        Finding::all(ways)
    }

    /// A question for each relay that could bring an item here if it were made.
    pub fn sources_for(&mut self, item: ItemKindId, at: Tile) -> Vec<Question> {
        let key = (item, self.world.nav().areas_at(at));
        if !self.sources.contains_key(&key) {
            let found = self.ask_relays(item, at, |item, crew| Question::Sources(item, Some(crew)));
            self.sources.insert(key, found);
        }
        self.sources[&key].clone()
    }

    pub fn sources(&mut self, item: ItemKindId, crew: Option<CrewId>) -> Vec<Question> {
        let Some(relay) = crew.map(|crew| self.relay(crew, item)) else {
            let runs = self.goods[item].makers.iter().map(|&(maker, recipe)| Question::Run(maker, recipe));
            return runs.chain(self.landings(item).first().map(|&(landing, _)| landing)).collect();
        };
        let mut found = self.in_reach(Heading::Makers(item), &relay);
        let landings = self.in_reach(Heading::Landings(item), &relay);
        found.extend(self.directory.first_of(&landings));
        if relay.len() > 1 && relay.iter().any(|&crew| self.has_some(crew, item, None)) {
            found
                .push(Question::Passing(Fact::Unstored.of(item), Reason::NoWorker.of(self.first_user(item))));
        }
        // What a belt brings from a maker out of reach can be fetched where it lands.
        if found.is_empty() { self.in_reach(Heading::FedStores(item), &relay) } else { found }
    }

    /// Each where it stands, and wherever its worker would deliver.
    pub fn makers(&self, item: ItemKindId) -> Vec<(Question, Address)> {
        let (world, mut entries) = (self.world, Vec::new());
        for &(maker, recipe) in &self.goods[item].makers {
            let (station, home) = (&world.state().stations[maker], world.room_of_station(maker));
            let kinds = world.defs().members(item).filter(|_| station.footprint.stand.is_some());
            let ends = kinds.flat_map(|kind| world.routes_taking(kind, home)).map(|route| route.to);
            let addresses = [home].into_iter().chain(ends).map(|room| world.nav().areas_holding_room(room));
            entries.extend(addresses.map(|address| (Question::Run(maker, recipe), address)));
        }
        entries
    }

    /// Work that has yet to yield is told of by its station, and is not among these.
    pub fn landings(&self, item: ItemKindId) -> Vec<(Question, Address)> {
        let state = self.world.state();
        let landing = |&(id, tile): &(JobId, Tile)| {
            let job =
                Some(&state.jobs[id]).filter(|it| it.in_hand.is_some() || it.kind() == JobKind::Transport)?;
            let root = match job.source() {
                Site::Station(maker) if state.stations.contains(maker) => Reason::TooSlow.of(maker),
                _ => Reason::NoWorker.of(self.first_user(item)),
            };
            let link = Fact::Moves(job.cargo().unwrap_or(item)).of(id);
            Some((Question::Passing(link, root), self.world.nav().areas_at(tile)))
        };
        self.goods[item].landings.iter().filter_map(landing).collect()
    }

    fn first_user(&self, item: ItemKindId) -> Subject {
        self.goods[item].users.first().map_or(item.into(), |&user| user.into())
    }

    /// What a zone has room for and doesn't get, or else what it is full of.
    pub fn zone(&mut self, id: ZoneId) -> Finding {
        let (world, zone) = (self.world, &self.world.state().zones[id]);
        let has_room = |item| {
            let mut spaces = world.ledger().storage_for(item);
            spaces.any(|shelf| zone.area.tiles().any(|tile| shelf.contains(tile)))
        };
        // A zone that takes anything isn't waiting for what nobody makes.
        let is_awaited = |item| {
            zone.storage.accepts.listed().any(|listed| listed == item)
                || zone.storage.accepts.admits(item) && !self.goods[item].makers.is_empty()
        };
        let items = world
            .defs()
            .goods()
            .filter(|(_, it)| it.is_carried())
            .map(|(item, _)| item)
            .filter(|&it| is_awaited(it) && has_room(it));
        let mut next: Vec<_> = items.map(|item| Question::Stock(id, item)).collect();
        if next.is_empty() {
            let piles = zone.area.tiles().filter_map(|tile| world.pile_at(tile));
            let kinds: BTreeSet<_> = piles.flat_map(|pile| pile.kinds()).collect();
            for kind in kinds {
                let belts = self.belts_out_of_zone(id, kind);
                next.extend(if belts.is_empty() {
                    self.ways_out(kind, zone.area.min, id.into())
                } else {
                    belts
                });
            }
        }
        Finding::any(next)
    }

    pub fn stock(&mut self, id: ZoneId, item: ItemKindId) -> Finding {
        let zone = &self.world.state().zones[id];
        let below = Some(zone.storage.priority);
        let belts = self.belts_into_zone(id, item);
        let finding = match self.can_fetch(item, below, zone.area.min) {
            true => Finding::any([Question::Passing(Fact::Unstored.of(item), Reason::NoWorker.of(id))]),
            false if !belts.is_empty() => Finding::any(belts),
            false => self.fetch(item, zone.area.min, id.into(), below),
        };
        finding.saying(Fact::HasRoomFor(item).of(id))
    }
}
