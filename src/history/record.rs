//! Breaking new ground: what is written down as a branch gets further than it has been.

use std::sync::Arc;

use super::budget::SPACING;
use super::checkpoint::Checkpoint;
use super::{Branch, History};
use crate::sim::Refusal;
use crate::world::World;

impl History {
    pub(super) fn record_step(&mut self) {
        self.keep_full_journal();
        self.at.world.step();
        let (branch, now) = (&mut self.branches[self.current], self.at.now());
        (branch.recorded, branch.end) = (now, branch.end.max(now));
        branch.take_note(&self.at.world);
        self.record_inherited_commands();
        if now.is_multiple_of(SPACING) {
            self.branches[self.current].checkpoints.push(Arc::new(Checkpoint::of(&self.at)));
            self.budget.enforce(&mut self.branches);
        }
    }

    /// Gives the next command of the log.
    pub(super) fn record_command(&mut self) -> Result<(), Refusal> {
        self.keep_full_journal();
        let branch = &mut self.branches[self.current];
        let outcome = self.at.world.apply(&branch.log[self.at.applied].command);
        self.at.applied += 1;
        branch.take_note(&self.at.world);
        outcome
    }

    /// A restored world keeps none, which makes replay quicker.
    fn keep_full_journal(&mut self) {
        if !self.at.world.journal().is_full() {
            self.at.world.keep_full_journal(true);
        }
    }
}

impl Branch {
    fn take_note(&mut self, world: &World) {
        self.chronicle.record(world);
        let start = self.start();
        self.series.iter_mut().for_each(|series| series.observe(world, start));
    }
}
