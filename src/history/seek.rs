//! Going to any tick of any branch.

use super::footholds::{Footholds, STRIDE};
use super::replay::Replay;
use super::{Branch, BranchId, Cancelled, History, Progress};
use crate::base::Tick;

impl History {
    /// Goes to a tick of this branch, or to its start or end if the tick is beyond them.
    ///
    /// If cancelled, the world is where it was, or on the way if the branch had yet to be recorded there.
    pub fn seek(&mut self, tick: Tick, progress: &Progress) -> Result<(), Cancelled> {
        self.switch(self.branch().id, tick, progress)
    }

    /// As [`Self::seek`], on another branch.
    pub fn switch(&mut self, id: BranchId, tick: Tick, progress: &Progress) -> Result<(), Cancelled> {
        let Some(index) = self.index_of(id) else { return Ok(()) };
        let branch = &self.branches[index];
        let tick = tick.clamp(branch.start(), branch.end);
        let known = tick.min(branch.recorded);
        progress.expect(tick - known);
        if index != self.current {
            let found = self.travel(branch, None, known, progress)?;
            self.footholds = Footholds::default();
            self.current = index;
            self.arrive(found);
        } else if known != self.now() {
            let found = self.find(known, progress)?;
            self.arrive(found);
        }
        while self.now() < tick {
            progress.count(1)?;
            self.step();
        }
        Ok(())
    }

    fn find(&mut self, tick: Tick, progress: &Progress) -> Result<Replay, Cancelled> {
        let (branch, now) = (&self.branches[self.current], self.at.now());
        if tick < now && now - tick <= STRIDE {
            return self.footholds.back_to(
                tick,
                &self.at.world,
                branch,
                self.budget.footholds(branch),
                progress,
            );
        }
        self.travel(branch, branch.is_worth_walking(now, tick).then(|| self.at.clone()), tick, progress)
    }

    fn travel(
        &self,
        branch: &Branch,
        from: Option<Replay>,
        tick: Tick,
        progress: &Progress,
    ) -> Result<Replay, Cancelled> {
        branch.reach(Some(branch.set_out(from, tick).heir_to(Some(self.world()))), tick, progress)
    }

    fn arrive(&mut self, mut found: Replay) {
        found.world.succeed(&self.at.world);
        self.at = found;
    }
}
