//! Machines that only belts have to do with, as most in a factory are.
//!
//! A [plain machine](World::plain_machine) is in its routine from a review that finds it leaving every input
//! to its belts and holding no product, until anything wakes it. It then asks for nothing and offers nothing,
//! whatever its belts bring, so all that a review has to do is start its next cycle. That bears on no other
//! station, and can be done in any order.

use super::{Station, Workings, World};
use crate::base::{StationId, Tick};

/// Whether a station is in its routine. It only saves time and is no part of the state, so all are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Routine(bool);

impl PartialEq for Routine {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Station {
    #[inline(always)]
    pub(super) fn is_in_routine(&self) -> bool {
        self.routine.0
    }

    #[inline(always)]
    pub(super) fn break_routine(&mut self) {
        self.routine.0 = false;
    }

    /// The first tick at which it would ask for any input by hand.
    fn leaves_all_to_belts_until(&self) -> Tick {
        let ticks = self.caps.inputs.iter().map(|input| self.left_to_belts_until(input.item).unwrap_or(0));
        ticks.min().unwrap_or(Tick::MAX)
    }
}

impl World {
    /// For a plain machine that has just been reviewed, and so has an alarm for the end of its wait for a belt.
    pub(crate) fn take_up_routine(&mut self, id: StationId) {
        let station = &mut self.state.stations[id];
        station.routine.0 =
            station.output.is_empty() && station.leaves_all_to_belts_until() > self.state.tick;
    }

    /// Wakes a station for its `AsksChange` alarm, unless belts have fed it since and so only put that off.
    pub(crate) fn heed_asks_alarm(&mut self, id: StationId) {
        let machine = self.state.stations.get(id).filter(|station| station.is_in_routine());
        match machine.map(Station::leaves_all_to_belts_until) {
            Some(until) if until > self.now() => self.await_asks_change(id, until),
            _ => self.wake_station(id),
        }
    }

    #[inline(always)]
    pub(crate) fn routine_machine(&mut self, id: StationId) -> Option<Workings<'_>> {
        if self.state.stations.get(id)?.is_in_routine() { Some(self.workings(id)) } else { None }
    }

    /// Has a machine's belts look at it, and then has it reviewed, without breaking its routine.
    #[inline(always)]
    pub(crate) fn nudge_machine(&mut self, id: StationId) {
        self.wakes.nudged.push(id);
    }

    /// Some may have been woken since, or come twice.
    #[inline(always)]
    pub(crate) fn for_nudged_machines(&mut self, visit: impl Fn(&mut Self, StationId)) {
        let mut nudged = std::mem::take(&mut self.wakes.nudged);
        for &id in &nudged {
            visit(self, id);
        }
        nudged.clear();
        self.wakes.nudged = nudged;
    }
}
