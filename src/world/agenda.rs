//! What is due when, and whom a change concerns. Between them they are why a quiet tick is free.

use super::{Topic, World};
use crate::base::{ColonistId, RoomId, StationId, Tick, Tile};

/// Something to look at on a certain tick. Alarms are never withdrawn, so each handler first checks
/// that its alarm still applies. Those of one tick ring in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alarm {
    NeedsArise,
    /// A need has lasted, or a zone has stood, for `patience` ticks.
    PatienceEnds,
    CycleEnds(StationId),
    WalkEnds(ColonistId),
    OfferOverdue(StationId),
}

/// A timing wheel: an alarm waits in the bucket of its tick, through as many turns as it takes.
#[derive(Clone, Debug)]
pub(super) struct Agenda {
    buckets: Vec<Vec<(Tick, Alarm)>>,
}

impl Agenda {
    const TURN: usize = 512;

    pub(super) fn add(&mut self, due: Tick, alarm: Alarm) {
        self.buckets[due as usize % Self::TURN].push((due, alarm));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Tick, Alarm)> {
        self.buckets.iter().flatten().copied()
    }

    pub(super) fn has(&self, due: Tick, alarm: Alarm) -> bool {
        self.buckets[due as usize % Self::TURN].contains(&(due, alarm))
    }
}

impl Default for Agenda {
    fn default() -> Self {
        Self { buckets: vec![Vec::new(); Self::TURN] }
    }
}

/// Who has yet to respond to this tick's changes. An entry too many costs time and changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Wakes {
    pub(super) stations: Vec<StationId>,
    /// Rooms that have just filled up or stopped being full.
    pub(super) rooms: Vec<RoomId>,
    pub colonists: Vec<ColonistId>,
    /// New ledger entries that may give an idle colonist something to do.
    pub calls: Vec<(Topic, Tile)>,
}

impl World {
    pub(crate) fn advance_clock(&mut self) {
        self.state.tick += 1;
    }

    pub(crate) fn set_alarm(&mut self, due: Tick, alarm: Alarm) {
        self.agenda.add(due, alarm);
    }

    /// Moves the alarms that are due into `due`, in order.
    pub(crate) fn take_alarms(&mut self, due: &mut Vec<Alarm>) {
        let now = self.now();
        let bucket = &mut self.agenda.buckets[now as usize % Agenda::TURN];
        due.extend(bucket.extract_if(.., |&mut (tick, _)| tick == now).map(|(_, alarm)| alarm));
        due.sort_unstable();
        due.dedup();
    }

    /// Sets the alarm for the first need to arise at or after `from`.
    pub(crate) fn await_needs(&mut self, from: Tick) {
        let hours = self.defs.needs.values().flat_map(|need| &need.hours);
        if let Some(due) = hours.map(|&hour| self.defs.clock.next_stroke(hour, from)).min() {
            self.set_alarm(due, Alarm::NeedsArise);
        }
    }

    /// Whether `patience` ticks have passed since then.
    pub fn is_overdue(&self, since: Tick) -> bool {
        since + self.state.policy.patience <= self.now()
    }

    pub(super) fn await_patience(&mut self, since: Tick) {
        let due = since + self.state.policy.patience;
        if due > self.now() && !self.agenda.has(due, Alarm::PatienceEnds) {
            self.set_alarm(due, Alarm::PatienceEnds);
        }
    }

    pub(crate) fn wakes(&mut self) -> &mut Wakes {
        &mut self.wakes
    }

    pub(crate) fn wake_station(&mut self, station: StationId) {
        self.wakes.stations.push(station);
    }

    /// Moves the stations that should look at the world again into `woken`, in order.
    pub(crate) fn take_woken_stations(&mut self, woken: &mut Vec<StationId>) {
        while let Some(room) = self.wakes.rooms.pop() {
            let senders = self.routes_touching(room).map(|route| route.from);
            for room in senders.chain([room]).collect::<smallvec::SmallVec<[_; 4]>>() {
                let stands = self.ledger().shelf(Topic::Stand).into_iter();
                self.wake_stations_on(stands.flat_map(|stands| stands.tiles_in(&self.nav, room)).collect());
            }
        }
        woken.append(&mut self.wakes.stations);
        woken.sort_unstable();
        woken.dedup();
    }

    pub(super) fn wake_stations_under(&mut self, topic: Topic) {
        self.wake_stations_on(
            self.ledger().shelf(topic).into_iter().flat_map(|shelf| shelf.tiles()).collect(),
        );
    }

    /// Their surroundings changed, so work that they already offer may suit someone new.
    fn wake_stations_on(&mut self, tiles: Vec<Tile>) {
        for id in tiles.into_iter().filter_map(|tile| self.index.station_at[tile]) {
            let station = &self.state.stations[id];
            self.wakes.stations.push(id);
            if station.ask(super::Want::Worker).is_some() {
                self.wakes.calls.extend(self.index.listings[id].entries.iter().copied());
            }
        }
    }
}
