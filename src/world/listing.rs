//! Which topics each tile is filed under in the ledger.

use smallvec::SmallVec;

use super::ledger::Slot;
use super::{Claim, Filter, Grade, Store, Topic, World};
use crate::base::{Tile, ZoneId};
use crate::defs::ItemKindId;

pub(super) type Topics = SmallVec<[Topic; 3]>;

impl World {
    /// Makes a change to what lies on or claims one tile, and refiles the tile.
    #[inline(always)]
    pub(super) fn change_tile<R>(&mut self, tile: Tile, change: impl FnOnce(&mut Self) -> R) -> R {
        let mut before = Topics::new();
        self.note_topics(tile, &mut before);
        let result = change(self);
        self.refile_tile(tile, &before);
        result
    }

    pub(super) fn refile_tile(&mut self, tile: Tile, before: &[Topic]) {
        let (pile, fixture) = (self.pile_at(tile), self.fixture(tile));
        let on_fixture = fixture.is_some() && (self.body_at(tile).is_some() || self.belts.covers(tile));
        let (is_cluttered, mut topics) = (on_fixture || pile.is_some(), Topics::new());
        self.list_topics(tile, pile, fixture.is_none(), &mut topics);
        let after = &topics[..];
        for &topic in after.iter().filter(|&topic| !before.iter().any(|other| other == topic)) {
            self.file(topic, tile, true);
        }
        for &topic in before.iter().filter(|&topic| !after.iter().any(|other| other == topic)) {
            self.file(topic, tile, false);
        }
        self.refile_in_depot(tile, after);
        self.nav.set_cluttered(tile, is_cluttered);
    }

    /// Those that a tile is filed under.
    pub(super) fn floor_topics(&self, tile: Tile) -> Topics {
        let mut topics = Topics::new();
        self.note_topics(tile, &mut topics);
        topics
    }

    /// As [`Self::floor_topics`], without the copy that returning them takes.
    pub(super) fn note_topics(&self, tile: Tile, topics: &mut Topics) {
        self.list_topics(tile, self.pile_at(tile), self.fixture(tile).is_none(), topics);
    }

    #[inline(always)]
    fn list_topics(&self, tile: Tile, pile: Option<&Store>, is_usable: bool, topics: &mut Topics) {
        let zone = self.zone_at(tile).filter(|_| is_usable);
        let storage = zone.map(|zone| &self.state.zones[zone].storage);
        if let Some(pile) = pile {
            for kind in pile.kinds() {
                if !pile.of_kind(kind).any(|item| self.is_free(item)) {
                    continue;
                }
                let keeper = storage.filter(|storage| storage.accepts.admits(kind));
                topics.push(Topic::Goods(kind, keeper.map_or(Grade::Loose, |it| Grade::Stored(it.priority))));
            }
        }
        if let Some(zone) = zone {
            self.list_spaces(tile, pile, zone, topics);
        } else if is_usable && pile.is_none() && self.state.jobs.holder(Claim::Tile(tile)).is_none() {
            topics.push(Topic::Bare);
        }
    }

    #[inline(never)]
    fn list_spaces(&self, tile: Tile, pile: Option<&Store>, zone: ZoneId, topics: &mut Topics) {
        let storage = &self.state.zones[zone].storage;
        let inbound = self.state.jobs.holders(Claim::Tile(tile));
        let mut kinds = (pile.into_iter().flat_map(|pile| pile.kinds()))
            .chain(inbound.iter().filter_map(|&job| self.state.jobs[job].cargo()));
        if let Some(kind) = kinds.next() {
            let count = pile.map_or(0, |pile| pile.total()) + inbound.len() as u32;
            if count < storage.stack && storage.accepts.admits(kind) && kinds.all(|other| other == kind) {
                topics.extend([self.space_in(zone, Some(kind)), Topic::Stack(kind)]);
            }
        } else {
            topics.push(Topic::Vacant);
            topics.extend((storage.accepts == Filter::All).then_some(self.space_in(zone, None)));
            topics.extend(storage.accepts.listed().map(|kind| self.space_in(zone, Some(kind))));
        }
    }

    /// What a zone's room for this item, or for any, is filed under.
    pub(crate) fn space_in(&self, zone: ZoneId, kind: Option<ItemKindId>) -> Topic {
        Topic::Space(self.state.zones[zone].storage.priority, kind, self.index.zone_ages.at(zone))
    }

    /// Returns the topic's shelf.
    #[inline]
    pub(super) fn file(&mut self, topic: Topic, tile: Tile, present: bool) -> Slot {
        let slot = self.index.ledger.slot_of(topic);
        let flipped = self.index.ledger.set(&self.nav, slot, tile, present);
        match topic {
            Topic::Bare => self.wakes.rooms.extend(flipped),
            // Products have somewhere to go while there is bare floor, whatever the zones do.
            Topic::Space(..) => {
                let bare = self.index.ledger.shelf(Topic::Bare);
                self.wakes.rooms.extend(flipped.filter(|&room| bare.is_none_or(|it| it.in_room(room) == 0)));
            }
            _ => {}
        }
        if present && topic.calls_the_idle() {
            self.wakes.calls.push((topic, tile));
        }
        slot
    }
}
