//! What a player may know of a locked room: all that belongs on its card.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{RoomId, StationId, Tick};
use crate::defs::{Doing, ItemKindId, NeedId, PerkId, Price, Reveal, RoomKindId, StationKindId};
use crate::world::World;

#[derive(Clone, Debug, PartialEq)]
pub struct Prospect<'w> {
    pub price: &'w Price,
    /// The largest crew worth sending, from 1 up; `None` if it takes no work.
    pub crew: Option<u32>,
    /// The need that its crew will be left with.
    pub tires: Option<NeedId>,
    /// This and the next two are `None` unless the room reveals them.
    pub kind: Option<RoomKindId>,
    pub perk: Option<PerkId>,
    pub contents: Option<RoomContents>,
    /// The row in its door, once `Unlock` has been given.
    pub opening: Option<StationId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomContents {
    pub items: BTreeMap<ItemKindId, u64>,
    pub stations: BTreeMap<StationKindId, u64>,
}

#[doc(hidden)]
impl World {
    /// Whether a room is on offer or being opened, and lets this much be known.
    pub fn reveals(&self, room: RoomId, what: Reveal) -> bool {
        self.state().rooms[room].terms.reveals.contains(&what) && self.is_in_prospect(room)
    }

    /// `None` for a room that is open, or neither on offer nor being opened.
    pub fn prospect(&self, room: RoomId) -> Option<Prospect<'_>> {
        self.is_in_prospect(room).then(|| self.prospect_showing(room, |what| self.reveals(room, what)))
    }

    /// As [`Self::prospect`], for a designer, who may see more.
    pub fn prospect_showing(&self, room: RoomId, shows: impl Fn(Reveal) -> bool) -> Prospect<'_> {
        let (row, colonists) = (&self.state().rooms[room], self.colonist_count().max(1));
        let takes_work = !row.terms.price.ticks.is_zero();
        Prospect {
            price: &row.terms.price,
            crew: takes_work.then(|| row.terms.crew.unwrap_or(colonists).min(colonists)),
            tires: row.terms.tires.filter(|&need| takes_work && !self.is_abolished(need)),
            kind: row.kind.filter(|_| shows(Reveal::Kind)),
            perk: row.terms.perk.filter(|_| shows(Reveal::Perk)),
            contents: shows(Reveal::Contents).then(|| self.contents_of_locked(room)),
            opening: self.opening_of(room),
        }
    }

    /// How long a price's work takes so many ordinary colonists, once they are all there.
    pub fn ticks_of_work(&self, price: &Price, crew: u32) -> Tick {
        (price.ticks / self.with_perks(Doing::Working, u64::from(crew.max(1)).into())).ceil()
    }

    /// Whether a room is on offer or being opened.
    pub fn is_in_prospect(&self, room: RoomId) -> bool {
        self.rooms_on_offer().contains(&room) || self.is_locked(room) && self.opening_of(room).is_some()
    }

    fn contents_of_locked(&self, room: RoomId) -> RoomContents {
        let mut contents = RoomContents::default();
        let tiles: BTreeSet<_> =
            self.ledger().goods(None, None).flat_map(|it| it.tiles_in(self.nav(), room)).collect();
        for pile in tiles.into_iter().filter_map(|tile| self.pile_at(tile)) {
            pile.kinds()
                .for_each(|kind| *contents.items.entry(kind).or_default() += u64::from(pile.count(kind)));
        }
        for hidden in self.state().hidden.iter().filter(|it| self.nav().room_at(it.at) == Some(room)) {
            *contents.stations.entry(hidden.kind).or_default() += 1;
        }
        contents
    }
}
