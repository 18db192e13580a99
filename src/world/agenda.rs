//! What is due when, and whom a change concerns. Between them they are why a quiet tick is free.

use super::{Topic, Want, World};
use crate::base::{ColonistId, Column, IdSet, RoomId, StationId, Tick, Tile, Wheel};

/// Something to look at on a certain tick. Alarms are never withdrawn, so each handler first checks
/// that its alarm still applies. Those of one tick ring in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alarm {
    NeedsArise,
    /// A need has lasted for its `slows_after`.
    NeedsSlow,
    /// A need has lasted, or a zone has stood, for `patience` ticks.
    PatienceEnds,
    /// Nothing has supplied some pooled item for `patience` ticks.
    SupplyEnds,
    CycleEnds(StationId),
    /// A site or an opening is finished.
    WorksEnd(StationId),
    WalkEnds(ColonistId),
    /// One of its asks becomes overdue, or it stops leaving an input to its belts.
    AsksChange(StationId),
    /// A need has lasted for its `fatal_after`. It rings last, so a meal that ends on that tick is in time.
    NeedsKill,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    pub alarms: Wheel<Alarm>,
    /// An empty set, lent to whatever must put stations in order, so that a tick allocates none.
    spare: IdSet<StationId>,
}

/// Who has yet to respond to this tick's changes. An entry too many costs time and changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Wakes {
    pub(super) stations: IdSet<StationId>,
    /// Rooms that have just filled up or stopped being full.
    pub(super) rooms: Vec<RoomId>,
    /// Whether a store of some pooled item, or a line for one, has changed.
    pub pools: bool,
    pub colonists: Vec<ColonistId>,
    /// New ledger entries that may give an idle colonist something to do.
    pub calls: Vec<(Topic, Tile)>,
    /// The scheduler's count of when each colonist last sought work, and where that count stands. It is
    /// kept here only so that no round has to clear it.
    pub sought: (Column<ColonistId, u64>, u64),
}

impl Wakes {
    pub fn has_news(&self) -> bool {
        !(self.colonists.is_empty() && self.calls.is_empty())
    }
}

#[doc(hidden)]
impl World {
    pub(crate) fn advance_clock(&mut self) {
        self.state.tick += 1;
    }

    #[inline]
    pub(crate) fn set_alarm(&mut self, due: Tick, alarm: Alarm) {
        self.agenda.alarms.add(due, alarm);
    }

    /// Visits the alarms that are due, in order, and returns whether there were any.
    pub(crate) fn for_due_alarms(&mut self, mut ring: impl FnMut(&mut Self, Alarm)) -> bool {
        // In a factory nearly all are the ends of cycles, which a set puts in order quicker than a sort.
        let (mut cycles, mut others) = (std::mem::take(&mut self.agenda.spare), Vec::new());
        self.agenda.alarms.take(self.state.tick, |alarm| match alarm {
            Alarm::CycleEnds(station) => cycles.insert(station),
            other => others.push(other),
        });
        let any = !(cycles.is_empty() && others.is_empty());
        others.sort_unstable();
        others.dedup();
        let (before, after) = others.split_at(others.partition_point(|&alarm| alarm <= Alarm::PatienceEnds));
        before.iter().for_each(|&alarm| ring(self, alarm));
        cycles.drain(|station| ring(self, Alarm::CycleEnds(station)));
        after.iter().for_each(|&alarm| ring(self, alarm));
        self.agenda.spare = cycles;
        any
    }

    /// Sets the alarm for the first need to arise at or after `from`.
    pub(crate) fn await_needs(&mut self, from: Tick) {
        let hours = self.defs.needs.iter().flat_map(|(need, _)| self.hours_of(need));
        if let Some(due) = hours.map(|&hour| self.defs.clock.next_time(hour, from)).min() {
            self.set_alarm(due, Alarm::NeedsArise);
        }
    }

    /// Whether `patience` ticks have passed since then.
    pub fn is_overdue(&self, since: Tick) -> bool {
        since + self.state.policy.patience <= self.now()
    }

    pub(super) fn await_patience(&mut self, since: Tick) {
        let due = since + self.state.policy.patience;
        if due > self.now() && !self.agenda.alarms.has(due, Alarm::PatienceEnds) {
            self.set_alarm(due, Alarm::PatienceEnds);
        }
    }

    pub(crate) fn wakes(&mut self) -> &mut Wakes {
        &mut self.wakes
    }

    #[inline]
    pub(crate) fn wake_station(&mut self, station: StationId) {
        self.wakes.stations.insert(station);
    }

    /// Visits, in order, the stations that should look at the world again.
    pub(crate) fn for_woken_stations(&mut self, mut visit: impl FnMut(&mut Self, StationId)) {
        while let Some(room) = self.wakes.rooms.pop() {
            let senders = self.routes_touching(room).map(|route| route.from);
            for room in senders.chain([room]).collect::<smallvec::SmallVec<[_; 4]>>() {
                let stands = self.ledger().shelf(Topic::Stand).into_iter();
                self.wake_stations_on(stands.flat_map(|stands| stands.tiles_in(&self.nav, room)).collect());
            }
        }
        if self.wakes.stations.is_empty() {
            return;
        }
        let mut woken = std::mem::replace(&mut self.wakes.stations, std::mem::take(&mut self.agenda.spare));
        woken.drain(|id| visit(self, id));
        self.agenda.spare = woken;
    }

    pub(super) fn wake_stations_under(&mut self, topic: Topic) {
        self.wake_stations_on(
            self.ledger().shelf(topic).into_iter().flat_map(|shelf| shelf.tiles()).collect(),
        );
    }

    /// Their surroundings changed, so work that they already offer may suit someone new.
    fn wake_stations_on(&mut self, tiles: Vec<Tile>) {
        for tile in tiles {
            let Some(id) = self.station_at(tile) else { continue };
            self.wake_station(id);
            if self.state.stations[id].ask(Want::Worker).is_some() {
                self.renew_calls(id);
            }
        }
    }
}
