//! Going to any tick of any branch.

use super::replay::Replay;
use super::{BranchId, Cancelled, History, Progress};
use crate::base::Tick;

/// The ticks between two footholds, and so the most that a step back has to replay.
const STRIDE: Tick = 16;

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
            let found = branch.reach(None, known, progress)?;
            self.footholds.clear();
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
        let branch = &self.branches[self.current];
        let near =
            self.footholds.iter().chain([&self.at]).filter(|it| branch.is_worth_walking(it.now(), tick));
        let near = near.max_by_key(|it| it.now()).cloned();
        let is_stepping_back = (1..=STRIDE).contains(&self.at.now().saturating_sub(tick));
        if !is_stepping_back || near.as_ref().is_some_and(|near| tick - near.now() < STRIDE) {
            return branch.reach(near, tick, progress);
        }
        // More steps back are likely to follow, and this replay passes all the ticks that they will need.
        let mut replay = branch.set_out(near, tick);
        progress.expect(tick - replay.now());
        self.footholds.clear();
        for behind in (0..self.budget.footholds(branch)).rev() {
            let stop = (tick / STRIDE).saturating_sub(behind as Tick) * STRIDE;
            if self.footholds.last().is_none_or(|last| last.now() < stop) {
                replay.run_to(stop, &branch.log, progress)?;
                self.footholds.push(replay.clone());
            }
        }
        replay.run_to(tick, &branch.log, progress)?;
        Ok(replay)
    }

    pub(super) fn arrive(&mut self, mut found: Replay) {
        found.world.succeed(&self.at.world);
        self.at = found;
    }
}
