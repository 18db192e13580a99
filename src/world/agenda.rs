//! What is due when, and whom a change concerns. Between them they are why a quiet tick is free.

use std::mem::take;

use super::{Station, Topic, Want, World};
use crate::base::{ColonistId, Column, IdSet, RoomId, StationId, Tick, Tile, Wheel};
use crate::nav::Area;

/// Something to look at on a certain tick. Alarms are never withdrawn, so each handler first checks
/// that its alarm still applies. Those of one tick ring in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alarm {
    /// One of its asks becomes overdue, or it stops leaving an input to its belts. These change no state,
    /// and so ring in any order among themselves.
    AsksChange(StationId),
    NeedsArise,
    /// A need has lasted for its `slows_after`.
    NeedsSlow,
    /// A need has lasted, or a zone has stood, for `patience` ticks.
    PatienceEnds,
    /// Nothing has supplied some pooled item for `patience` ticks.
    SupplyEnds,
    /// A site or an opening is finished. Cycles, which have a wheel of their own, end just before this.
    WorksEnd(StationId),
    WalkEnds(ColonistId),
    /// A need has lasted for its `fatal_after`. It rings last, so a meal that ends on that tick is in time.
    NeedsKill,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    pub alarms: Wheel<Alarm>,
    /// In a factory nearly all alarms are these, and a set puts them in order quicker than a sort.
    pub cycle_ends: Wheel<StationId>,
    /// Empty between ticks, as are the rest, and kept so that a tick allocates nothing.
    due: Vec<Alarm>,
    due_cycles: Vec<StationId>,
    spare: IdSet<StationId>,
    walkers: IdSet<ColonistId>,
}

/// Who has yet to respond to this tick's changes. An entry too many costs time and changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Wakes {
    pub(super) stations: IdSet<StationId>,
    /// Machines in their [routine](super::routine) that have ended a cycle, or been fed while they stood still.
    pub(super) nudged: Vec<StationId>,
    /// Rooms that have just filled up or stopped being full.
    pub(super) rooms: Vec<RoomId>,
    /// Whether a store of some pooled item, or a line for one, has changed.
    pub pools: bool,
    pub colonists: Vec<ColonistId>,
    /// New ledger entries that may give an idle colonist something to do.
    pub calls: Vec<(Topic, Tile)>,
    /// The scheduler's note of where in its round each colonist was last. It is kept here only so that no
    /// round has to make or clear it.
    pub places: Column<ColonistId, u32>,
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

    #[inline(always)]
    pub(super) fn await_cycle(&mut self, station: StationId, ends: Tick) {
        self.agenda.cycle_ends.add(ends, station);
    }

    /// Visits the alarms and the ends of cycles that are due, in order, and returns whether there were any.
    #[inline(always)]
    pub(crate) fn for_due_alarms(
        &mut self,
        ring: impl Fn(&mut Self, Alarm),
        end_cycle: impl Fn(&mut Self, StationId),
    ) -> bool {
        let Agenda { alarms, cycle_ends, due, due_cycles, spare, walkers } = &mut self.agenda;
        alarms.take(self.state.tick, due);
        cycle_ends.take(self.state.tick, due_cycles);
        if due.is_empty() && due_cycles.is_empty() {
            return false;
        }
        let (mut due, mut cycles, mut walkers) = (take(due), take(spare), take(walkers));
        due_cycles.drain(..).for_each(|station| cycles.insert(station));
        // Nearly all are of these two sorts, and a sort of them would cost more than ringing them does.
        let mut rare = Vec::new();
        for alarm in due.drain(..) {
            match alarm {
                Alarm::AsksChange(_) => ring(self, alarm),
                Alarm::WalkEnds(colonist) => walkers.insert(colonist),
                _ => rare.push(alarm),
            }
        }
        rare.sort_unstable();
        rare.dedup();
        let (first, rest) = rare.split_at(rare.partition_point(|&alarm| alarm <= Alarm::PatienceEnds));
        let (middle, last) = rest.split_at(rest.partition_point(|&alarm| alarm < Alarm::NeedsKill));
        first.iter().for_each(|&alarm| ring(self, alarm));
        cycles.drain(
            #[inline(always)]
            |station| end_cycle(self, station),
        );
        middle.iter().for_each(|&alarm| ring(self, alarm));
        walkers.drain(|colonist| ring(self, Alarm::WalkEnds(colonist)));
        last.iter().for_each(|&alarm| ring(self, alarm));
        (self.agenda.due, self.agenda.spare, self.agenda.walkers) = (due, cycles, walkers);
        true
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
        self.state.stations.get_mut(station).into_iter().for_each(Station::break_routine);
        self.wakes.stations.insert(station);
    }

    /// Visits, in order, the stations that should look at the world again.
    pub(crate) fn for_woken_stations(&mut self, visit: impl Fn(&mut Self, StationId)) {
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
        let mut woken = std::mem::replace(&mut self.wakes.stations, take(&mut self.agenda.spare));
        woken.drain(|id| visit(self, id));
        self.agenda.spare = woken;
    }

    /// Those in one area, or anywhere.
    pub(super) fn wake_stations_under(&mut self, topic: Topic, area: Option<Area>) {
        if let Some(shelf) = self.ledger().shelf(topic) {
            let tiles = area.map_or_else(|| shelf.tiles().collect(), |area| shelf.tiles_of(&self.nav, area));
            self.wake_stations_on(tiles);
        }
    }

    /// Their surroundings changed, so work that they already offer may suit someone new.
    pub(super) fn wake_stations_on(&mut self, tiles: Vec<Tile>) {
        for tile in tiles {
            let Some(id) = self.station_at(tile) else { continue };
            self.wake_station(id);
            if self.state.stations[id].ask(Want::Worker).is_some() {
                self.renew_calls(id);
            }
        }
    }
}
