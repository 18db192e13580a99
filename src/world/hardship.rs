//! What an unmet need does to a colonist in time: it slows, and then it kills.

use serde::{Deserialize, Serialize};

use super::{Alarm, Colonist, Event, Job, Phase, Site, Unmet, World};
use crate::base::{ColonistId, Ratio, Tick, Tile};
use crate::defs::{Defs, MAX_TICK, NeedId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Death {
    pub of: NeedId,
    pub tick: Tick,
    pub at: Tile,
}

impl Unmet {
    /// The tick from which the colonist is at half speed.
    pub fn slows_at(&self, defs: &Defs) -> Option<Tick> {
        defs.needs[self.need].slows_after.map(|after| self.since + after)
    }

    pub fn kills_at(&self, defs: &Defs) -> Option<Tick> {
        defs.needs[self.need].fatal_after.map(|after| self.since + after)
    }
}

impl Colonist {
    /// The needs that have it at half speed. Two are no worse than one.
    pub fn slowing_needs(&self, defs: &Defs, now: Tick) -> impl Iterator<Item = NeedId> {
        let slows = move |unmet: &&Unmet| unmet.slows_at(defs).is_some_and(|tick| tick <= now);
        self.needs.iter().filter(slows).map(|unmet| unmet.need)
    }

    /// What its needs leave of its speed.
    pub fn vigour(&self) -> Ratio {
        if self.is_slowed { Ratio::new(1, 2) } else { Ratio::ONE }
    }

    /// When it will die unless a need is met, and which.
    pub fn doom(&self, defs: &Defs) -> Option<(Tick, NeedId)> {
        self.needs.iter().filter_map(|unmet| Some((unmet.kills_at(defs)?, unmet.need))).min()
    }
}

#[doc(hidden)]
impl World {
    /// All who have died, earliest first.
    pub fn deaths(&self) -> impl Iterator<Item = (ColonistId, Death)> {
        self.state.counters.dismissed.iter().filter_map(|gone| Some((gone.id, gone.death?)))
    }

    pub fn death_of(&self, id: ColonistId) -> Option<Death> {
        self.deaths().find(|&(dead, _)| dead == id).map(|(_, death)| death)
    }

    /// Everyone who gains a need on one tick shares these alarms.
    pub(super) fn await_hardship(&mut self, unmet: Unmet) {
        let (slows, kills) = (unmet.slows_at(&self.defs), unmet.kills_at(&self.defs));
        for (due, alarm) in [(slows, Alarm::NeedsSlow), (kills, Alarm::NeedsKill)] {
            if let Some(due) = due.filter(|&due| due >= self.now() && !self.agenda.alarms.has(due, alarm)) {
                self.set_alarm(due, alarm);
            }
        }
    }

    /// Brings a colonist's `is_slowed` up to date with its needs, and returns whether that changed it.
    pub(crate) fn review_slowness(&mut self, id: ColonistId) -> bool {
        let colonist = &mut self.state.colonists[id];
        let by = colonist.slowing_needs(&self.defs, self.state.tick).next();
        let has_changed = std::mem::replace(&mut colonist.is_slowed, by.is_some()) != by.is_some();
        if has_changed {
            self.log(|_| Event::Slowed { colonist: id, by });
        }
        has_changed
    }

    /// Doubles what is left of the cycle that this colonist is working on, if there is one.
    pub(crate) fn halve_pace_of_work(&mut self, id: ColonistId) {
        let job = self.state.jobs.of(id).map(|job| &self.state.jobs[job]);
        let Some(Site::Station(station)) = job.filter(|job| job.phase == Phase::Work).map(Job::source) else {
            return;
        };
        // A site adds up the speeds of its workers itself.
        self.wake_station(station);
        if let Some(cycle) = &mut self.state.stations[station].cycle {
            cycle.ends += (cycle.ends - self.state.tick).min(MAX_TICK);
            let ends = cycle.ends;
            self.await_cycle(station, ends);
        }
    }

    /// The colonist must have no job, and the caller must muster the crews.
    pub(crate) fn bury(&mut self, id: ColonistId, of: NeedId) {
        let death = Death { of, tick: self.now(), at: self.state.colonists[id].position(self.now()) };
        self.state.counters.died += 1;
        self.log(|_| Event::Died { colonist: id, of });
        self.take_out(id, Some(death));
    }
}
