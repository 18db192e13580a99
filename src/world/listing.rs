//! Which topics each tile, station and colonist is filed under in the ledger.

use smallvec::SmallVec;

use super::{Alarm, Claim, Crowd, Filter, Grade, Site, Topic, World};
use crate::base::{ColonistId, Id, StationId, Tick, Tile};

type Topics = SmallVec<[Topic; 3]>;

/// What one station has in the ledger.
#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    pub entries: SmallVec<[(Topic, Tile); 2]>,
    /// When its next `AsksChange` rings. One at a time is enough, and spares a busy machine the rest.
    pub alarm: Tick,
    /// Until this tick, the entries are right so long as the asks are the same and there are no products.
    pub good_until: Tick,
}

#[doc(hidden)]
impl World {
    /// Makes a change to what lies on or claims one tile, and refiles the tile.
    pub(super) fn change_tile<R>(&mut self, tile: Tile, change: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.floor_topics(tile);
        let result = change(self);
        self.refile_tile(tile, &before);
        result
    }

    pub(super) fn refile_tile(&mut self, tile: Tile, before: &[Topic]) {
        let after = self.floor_topics(tile);
        for &topic in after.iter().filter(|topic| !before.contains(topic)) {
            self.file(topic, tile, true);
        }
        for &topic in before.iter().filter(|topic| !after.contains(topic)) {
            self.file(topic, tile, false);
        }
        self.refile_in_depot(tile, &after);
        let on_body = self.body_at(tile).is_some();
        self.nav.set_cluttered(tile, on_body || self.belts.covers(tile) || self.pile_at(tile).is_some());
    }

    pub(super) fn floor_topics(&self, tile: Tile) -> Topics {
        let (pile, usable) = (self.pile_at(tile), self.fixture(tile).is_none());
        let storage = self.zone_at(tile).filter(|_| usable).map(|zone| &self.state.zones[zone].storage);
        let mut topics = Topics::new();
        for kind in pile.into_iter().flat_map(|pile| pile.kinds()) {
            if self.free_item(Site::Floor(tile), kind).is_some() {
                let keeper = storage.filter(|storage| storage.accepts.admits(kind));
                topics.push(Topic::Goods(
                    kind,
                    keeper.map_or(Grade::Loose, |zone| Grade::Stored(zone.priority)),
                ));
            }
        }
        if !usable {
            return topics;
        }

        let inbound = self.state.jobs.holders(Claim::Tile(tile));
        let Some(storage) = storage else {
            topics.extend((pile.is_none() && inbound.is_empty()).then_some(Topic::Bare));
            return topics;
        };
        let mut kinds = (pile.into_iter().flat_map(|pile| pile.kinds()))
            .chain(inbound.iter().filter_map(|&job| self.state.jobs[job].cargo()));
        if let Some(kind) = kinds.next() {
            let count = pile.map_or(0, |pile| pile.total()) + inbound.len() as u32;
            if count < storage.stack && storage.accepts.admits(kind) && kinds.all(|other| other == kind) {
                topics.extend([Topic::Space(storage.priority, Some(kind)), Topic::Stack(kind)]);
            }
        } else {
            topics.push(Topic::Vacant);
            topics.extend((storage.accepts == Filter::All).then_some(Topic::Space(storage.priority, None)));
            topics.extend(storage.accepts.listed().map(|kind| Topic::Space(storage.priority, Some(kind))));
        }
        topics
    }

    /// As [`Self::list_station`], for a station whose asks are the same. A busy machine's entries seldom change.
    #[inline]
    pub(crate) fn refresh_listing(&mut self, id: StationId) {
        if self.index.listings[id].good_until <= self.now() || !self.state.stations[id].output.is_empty() {
            self.list_station(id);
        }
    }

    /// Files a station's offers and free products as they now are.
    pub(crate) fn list_station(&mut self, id: StationId) {
        let station = &self.state.stations[id];
        let mut entries = SmallVec::<[(Topic, Tile); 2]>::new();
        let holds = station.left_to_belts.iter().map(|&(_, until)| until);
        let mut next_change = holds.filter(|&until| until > self.now()).min().unwrap_or(Tick::MAX);
        for ask in &station.asks {
            let (offer, tile) = (station.offer(ask), station.tile_for(ask.want));
            entries.push((Topic::Offer(offer), tile));
            if self.is_overdue(ask.since) {
                entries.push((Topic::Overdue(offer), tile));
            } else {
                next_change = next_change.min(ask.since + self.state.policy.patience);
            }
        }
        for kind in station.output.kinds().filter(|&kind| self.free_item(Site::Station(id), kind).is_some()) {
            entries.push((Topic::Goods(kind, Grade::Output), station.at));
        }

        let has_products = !station.output.is_empty();
        self.await_asks_change(id, next_change);
        // An alarm that rings early must set the next.
        let listing = &mut self.index.listings[id];
        let next_look = if next_change == Tick::MAX { Tick::MAX } else { listing.alarm.min(next_change) };
        listing.good_until = if has_products { 0 } else { next_look };
        self.replace_entries(id, entries);
    }

    /// Sets a station's alarm, unless it has one that will ring by then.
    #[inline]
    pub(super) fn await_asks_change(&mut self, id: StationId, due: Tick) {
        let pending = Some(self.index.listings[id].alarm).filter(|&alarm| alarm > self.now());
        if due < pending.unwrap_or(Tick::MAX) {
            self.index.listings[id].alarm = due;
            self.set_alarm(due, Alarm::AsksChange(id));
        }
    }

    pub(super) fn replace_entries(&mut self, id: StationId, after: SmallVec<[(Topic, Tile); 2]>) {
        if after == self.index.listings[id].entries {
            return;
        }
        let before = std::mem::take(&mut self.index.listings[id].entries);
        for &(topic, tile) in before.iter().filter(|entry| !after.contains(entry)) {
            self.file(topic, tile, false);
        }
        for &(topic, tile) in after.iter().filter(|entry| !before.contains(entry)) {
            self.file(topic, tile, true);
        }
        self.index.listings[id].entries = after;
    }

    /// Files a colonist as idle, and wakes it, or takes it out of every crowd.
    pub(super) fn list_colonist(&mut self, id: ColonistId, idle: bool) {
        if idle {
            self.wakes.colonists.push(id);
        }
        if idle || self.index.listed.at(id) {
            self.file_colonist(id, idle);
        }
    }

    /// For one whose job has ended. Until this is called, no search or call finds it.
    #[inline]
    pub(crate) fn list_if_idle(&mut self, id: ColonistId) {
        if self.state.jobs.of(id).is_none() && !self.index.listed.at(id) && self.state.colonists.contains(id)
        {
            self.file_colonist(id, true);
        }
    }

    fn file_colonist(&mut self, id: ColonistId, idle: bool) {
        *self.index.listed.entry(id) = idle;
        let colonist = &self.state.colonists[id];
        let tile = colonist.at;
        let mut crowds = SmallVec::<[Crowd; 5]>::from_slice(&[Crowd::Idle]);
        for unmet in &colonist.needs {
            crowds.push(Crowd::Needing(unmet.need));
            crowds.extend(self.is_overdue(unmet.since).then_some(Crowd::Pressed(unmet.need)));
        }
        for crowd in crowds {
            if idle {
                self.index.crowds.insert((crowd, tile, id));
            } else {
                self.index.crowds.remove(&(crowd, tile, id));
            }
            let anyone = idle || self.crowd_at(crowd, tile).next().is_some();
            self.file(Topic::Colonists(crowd), tile, anyone);
        }
    }

    /// The members of a crowd who stand on one tile, in order.
    pub fn crowd_at(&self, crowd: Crowd, tile: Tile) -> impl DoubleEndedIterator<Item = ColonistId> {
        let ids = (crowd, tile, ColonistId::from_index(0))..(crowd, tile, self.state.colonists.next_id());
        self.index.crowds.range(ids).map(|&(.., id)| id)
    }

    /// The idle colonist on the same tile with the next lower id.
    pub(crate) fn idle_before(&self, id: ColonistId) -> Option<ColonistId> {
        let tile = self.index.listed.at(id).then(|| self.state.colonists[id].at)?;
        let &(_, found_at, found) = self.index.crowds.range(..(Crowd::Idle, tile, id)).next_back()?;
        (found_at == tile).then_some(found)
    }

    /// The idle colonist on this tile with the next higher id.
    pub(crate) fn idle_after(&self, tile: Tile, id: ColonistId) -> Option<ColonistId> {
        let next = ColonistId::from_index(id.index() + 1);
        let &(crowd, found_at, found) = self.index.crowds.range((Crowd::Idle, tile, next)..).next()?;
        (crowd == Crowd::Idle && found_at == tile).then_some(found)
    }

    pub fn idle_colonists(&self) -> impl Iterator<Item = ColonistId> {
        self.index.crowds.iter().take_while(|(crowd, ..)| *crowd == Crowd::Idle).map(|&(.., id)| id)
    }

    pub fn idle_count(&self) -> u32 {
        self.index.colonists - self.state.jobs.len() as u32
    }

    pub(super) fn file(&mut self, topic: Topic, tile: Tile, present: bool) {
        let flipped = self.index.ledger.set(&self.nav, topic, tile, present);
        if matches!(topic, Topic::Bare | Topic::Space(..)) {
            self.wakes.rooms.extend(flipped);
        }
        if present
            && matches!(topic, Topic::Space(..) | Topic::Goods(..) | Topic::Offer(_) | Topic::Overdue(_))
        {
            self.wakes.calls.push((topic, tile));
        }
    }
}
