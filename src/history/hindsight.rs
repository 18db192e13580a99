//! Questions of "why" that only a replay can answer.

use super::{Branch, Cancelled, Progress};
use crate::analysis::why::{Chain, Inquiry, Subject};
use crate::base::{JobId, Tick};
use crate::world::{Job, World};

impl Branch {
    /// The world just before a job was given, for [`World::candidates`]. `None` if that was before the run.
    pub fn world_before(
        &self,
        id: JobId,
        job: &Job,
        progress: &Progress,
    ) -> Result<Option<World>, Cancelled> {
        if job.began < self.start() {
            return Ok(None);
        }
        let mut world = if job.began == self.start() {
            self.checkpoints[0].restore().world
        } else {
            self.world_at(job.began - 1, progress)?
        };
        if id < world.state().jobs.next_id() {
            return Ok((world.now() == 0).then(|| world.before_opening_job(id)));
        }
        world.await_job(id);
        if world.now() < job.began {
            world.step();
        }
        for given in self.commands().filter(|given| given.tick == job.began) {
            world.apply(&given.command).ok();
        }
        Ok(world.into_awaited())
    }

    /// What the root cause of a chain held up first, and the tick since which it has. For a cause that
    /// won't pass, the waits that came before it and would have passed don't count.
    pub fn onset(
        &self,
        now: &World,
        chain: &Chain,
        progress: &Progress,
    ) -> Result<Option<(Subject, Tick)>, Cancelled> {
        let state = now.state();
        let stalled_since = |subject| match subject {
            Subject::Station(id) => {
                let station = &state.stations[id];
                station.blocker?;
                Some(self.chronicle.stall_began(id, state.tick).unwrap_or(station.record.state_since))
            }
            Subject::Colonist(id) => state.colonists[id].needs.iter().map(|unmet| unmet.since).min(),
            _ => None,
        };
        let mut held =
            chain.links.iter().rev().filter_map(|it| Some((it.subject, stalled_since(it.subject)?)));
        let Some((subject, since)) = held.next() else { return Ok(None) };
        let (mut earliest, mut latest) = (since.max(self.start()), state.tick);
        while earliest < latest && !chain.passes {
            let middle = earliest.midpoint(latest);
            let inquiry = Inquiry::new(&self.world_at(middle, progress)?, [subject]);
            let is_stuck = inquiry.stalls().any(|stall| !stall.passes())
                && inquiry.roots().any(|root| root.reason == chain.root.reason);
            if is_stuck { latest = middle } else { earliest = middle + 1 }
        }
        Ok(Some((subject, earliest)))
    }
}
