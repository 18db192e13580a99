//! What each measure reads from a world.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;

use super::{Counter, Measure, Reading, Subject};
use crate::analysis::why::{self, Inquiry, Reason};
use crate::base::{Catalog, ColonistId, StationId};
use crate::defs::{ItemKindId, RoomKindId, StationKindId};
use crate::world::{RemovedStation, Room, Station, World};

/// After so many scans for a kind of station, it pays to sort them all by kind.
const SCANS_BEFORE_SORTING: u32 = 4;

/// A world at one tick, of which many measures may be read.
pub struct Reader<'w> {
    pub world: &'w World,
    scans: Cell<u32>,
    by_kind: OnceCell<Catalog<StationKindId, Vec<StationId>>>,
}

impl<'w> Reader<'w> {
    pub fn new(world: &'w World) -> Self {
        Self { world, scans: Cell::new(0), by_kind: OnceCell::new() }
    }

    fn of_kind(&self, kind: StationKindId) -> Vec<StationId> {
        let stations = self.world.state().stations.iter();
        if self.scans.replace(self.scans.get() + 1) < SCANS_BEFORE_SORTING {
            return stations.filter(|(_, it)| it.kind == kind).map(|(id, _)| id).collect();
        }
        let by_kind = self.by_kind.get_or_init(|| {
            let mut by_kind = self.world.defs().stations.map(|_| Vec::new());
            stations.for_each(|(id, station)| by_kind[station.kind].push(id));
            by_kind
        });
        by_kind[kind].clone()
    }
}

impl Measure {
    pub fn read(&self, reader: &Reader) -> u64 {
        match self {
            Self::Counter(counter) => counter.read(reader),
            Self::Reading(reading) => reading.read(reader),
        }
    }
}

impl Counter {
    fn read(&self, reader: &Reader) -> u64 {
        let world = reader.world;
        let counters = &world.state().counters;
        match self {
            Self::Produced(item) => world.flow_of(*item).produced,
            Self::Consumed(item) => world.flow_of(*item).consumed,
            Self::Cycles(subject) => {
                let gone = subject.removed(world).map(|station| station.record.cycles);
                subject.stations(reader).map(|station| station.record.cycles).chain(gone).sum()
            }
            Self::Time(subject, state) => {
                let gone = subject.removed(world).map(|station| station.record.time[*state as usize]);
                subject.stations(reader).map(|station| station.time_in(*state, world.now())).chain(gone).sum()
            }
            Self::Hauls => counters.hauls,
            Self::Done(name) => done(world, name),
            Self::Cancelled => counters.cancelled,
            Self::Walked => world.walked(),
            Self::Moved => world.moved(),
            Self::Satisfied(need) => counters.satisfied[*need],
            Self::Refused => counters.refused,
            Self::Died => counters.died,
            Self::Spent(item) => world.flow_of(*item).spent,
        }
    }
}

impl Reading {
    fn read(&self, reader: &Reader) -> u64 {
        let world = reader.world;
        let (state, clock) = (world.state(), world.defs().clock);
        match self {
            Self::Tick => world.now(),
            Self::Day => clock.day(world.now()),
            Self::Hour => clock.hour(world.now()),
            Self::Stock(item) => world.flow_of(*item).stock(),
            Self::StockIn(item, place) => {
                world.defs().members(*item).map(|item| stock_in(reader, item, place)).sum()
            }
            Self::InState(subject, wanted) => {
                count(subject.stations(reader).filter(|it| it.state() == *wanted))
            }
            Self::Stations(subject) => count(subject.stations(reader)),
            Self::Colonists => world.colonist_count().into(),
            Self::Idle => u64::from(world.colonist_count()) - state.jobs.len() as u64,
            Self::Needing(need) => world.needing(*need).into(),
            Self::Jobs => state.jobs.len() as u64,
            Self::JobsIn(phase) => count(state.jobs.iter().filter(|(_, job)| job.phase == *phase)),
            Self::Islands(name) => world
                .colonist_named(name)
                .map_or(0, |id| world.nav().island_count(world.access_of(id)) as u64),
            Self::Unlocked => state.counters.unlocked,
            Self::Unlockable => world.rooms_on_offer().len() as u64,
            Self::Open(name, kind) => open_rooms(world, name, *kind),
            Self::Slowed => count(state.colonists.values().filter(|colonist| colonist.is_slowed)),
            Self::Ended(ending) => (world.ending() == Some(*ending)).into(),
            Self::Steps => state.score.steps.len() as u64,
            Self::Sites(subject) => count(subject.ids(reader).filter(|&id| !state.stations[id].is_built())),
            Self::Perk(perk) => count(state.perks.iter().filter(|&held| held == perk)),
            Self::Cause(stations, reason, subject) => {
                has_cause(reader, stations, *reason, subject.as_ref()).into()
            }
        }
    }
}

fn open_rooms(world: &World, name: &str, kind: Option<RoomKindId>) -> u64 {
    let named = world.room_named(name);
    let is_meant = |id, room: &Room| named.map_or(kind.is_some() && room.kind == kind, |named| named == id);
    count(world.state().rooms.iter().filter(|&(id, room)| is_meant(id, room) && !world.is_locked(id)))
}

fn has_cause(reader: &Reader, stations: &Subject, reason: Reason, subject: Option<&Subject>) -> bool {
    let (world, defs) = (reader.world, reader.world.defs());
    let suspects: Option<BTreeSet<why::Subject>> = subject.map(|subject| match reason.is_about_an_item() {
        // If nothing makes any food then nothing makes fish, and a jam of fish is a jam of food.
        true => (defs.items.find(&subject.name).into_iter())
            .flat_map(|item| defs.with_tags(item).chain(defs.members(item)))
            .map(why::Subject::Goods)
            .collect(),
        false => subject.ids(reader).map(why::Subject::Station).collect(),
    });
    let inquiry = Inquiry::new(world, stations.ids(reader).map(why::Subject::Station));
    inquiry
        .roots()
        .any(|root| root.reason == reason && suspects.as_ref().is_none_or(|it| it.contains(&root.subject)))
}

impl Subject {
    fn ids(&self, reader: &Reader) -> impl Iterator<Item = StationId> + use<> {
        let of_kind = self.whole_kind(reader.world).map(|kind| reader.of_kind(kind)).unwrap_or_default();
        reader.world.station_named(&self.name).into_iter().chain(of_kind)
    }

    fn stations<'w>(&self, reader: &Reader<'w>) -> impl Iterator<Item = &'w Station> + use<'w> {
        let stations = &reader.world.state().stations;
        self.ids(reader).map(|id| &stations[id]).filter(|station| station.is_built())
    }

    fn removed<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a RemovedStation> {
        let kind = self.whole_kind(world);
        world.state().counters.removed.iter().filter(move |gone| Some(gone.kind) == kind || self.names(gone))
    }

    /// The kind that is meant, unless a station has or had the same name.
    fn whole_kind(&self, world: &World) -> Option<StationKindId> {
        let removed = &world.state().counters.removed;
        self.kind
            .filter(|_| world.station_named(&self.name).is_none() && !removed.iter().any(|it| self.names(it)))
    }

    fn names(&self, gone: &RemovedStation) -> bool {
        gone.name.as_ref() == Some(&self.name) || self.name.parse::<StationId>() == Ok(gone.id)
    }
}

/// The jobs finished by all who have or had this name, or else by the one with this id.
fn done(world: &World, name: &str) -> u64 {
    let state = world.state();
    let gone = state.counters.dismissed.iter().map(|gone| (gone.id, &gone.name, gone.done));
    let all = state.colonists.iter().map(|(id, colonist)| (id, &colonist.name, colonist.done)).chain(gone);
    let named = all.clone().filter(|(_, known, _)| known.as_deref() == Some(name)).map(|(.., done)| done);
    let by_id = || {
        let wanted: ColonistId = name.parse().ok()?;
        all.clone().find(|&(id, ..)| id == wanted).map(|(.., done)| done)
    };
    named.reduce(|sum, done| sum + done).or_else(by_id).unwrap_or(0)
}

/// A station's own name comes first, then a zone's, a room's and a kind's.
fn stock_in(reader: &Reader, item: ItemKindId, place: &Subject) -> u64 {
    let world = reader.world;
    if world.station_named(&place.name).is_none() {
        if let Some(zone) = world.zone_named(&place.name) {
            let piles = world.state().zones[zone].area.tiles().filter_map(|tile| world.pile_at(tile));
            return piles.map(|pile| u64::from(pile.count(item))).sum();
        }
        if let Some(room) = world.room_named(&place.name) {
            let tiles = world.items().filter(|(it, _)| it.kind == item).map(|(_, at)| world.tile_of(at));
            return count(tiles.filter(|&tile| world.nav().room_at(tile) == Some(room)));
        }
    }
    let held = |station: &Station| {
        let in_cycle = station.cycle.iter().flat_map(|cycle| &cycle.inputs).filter(|it| it.kind == item);
        let drawn: u64 = station.drawn().iter().filter(|it| it.item == item).map(|it| it.count).sum();
        u64::from(station.input.count(item) + station.output.count(item)) + count(in_cycle) + drawn
    };
    place.ids(reader).map(|id| held(&world.state().stations[id])).sum()
}

fn count(things: impl Iterator) -> u64 {
    things.count() as u64
}
