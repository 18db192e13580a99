//! A replay that measures a branch, and keeps up with it as it grows.

use std::sync::Arc;

use super::replay::Replay;
use super::{Branch, Cancelled, Progress};
use crate::analysis::actual::{Recording, Totals};
use crate::base::Tick;
use crate::world::World;

/// Nothing is measured until somebody looks, so a run that nobody measures pays nothing.
pub struct Survey {
    at: Replay,
    recording: Recording,
}

impl Survey {
    /// Its samples start at `from`. It replays from the start all the same, since lead times reach back.
    pub fn new(branch: &Branch, from: Tick) -> Self {
        let mut at = branch.checkpoints[0].restore();
        let recording = Recording::begin(&mut at.world, from, None);
        Self { at, recording }
    }

    /// Goes on to `tick` along the branch that it began on. If cancelled, it can go on later.
    pub fn advance(&mut self, branch: &Branch, tick: Tick, progress: &Progress) -> Result<(), Cancelled> {
        let Self { at, recording } = self;
        at.catch_up_with(&branch.log, |world| recording.observe(world));
        let ticks = tick.saturating_sub(at.now());
        progress.expect(ticks);
        progress.take(ticks, || {
            at.world.step();
            recording.observe(&at.world);
            at.catch_up_with(&branch.log, |world| recording.observe(world));
        })
    }

    /// Where it has got to.
    pub fn world(&self) -> &World {
        &self.at.world
    }

    pub fn samples(&self) -> Vec<Arc<Totals>> {
        self.recording.samples(self.world())
    }
}
