//! A world on its way through a log of commands.

use std::sync::Arc;

use super::{Cancelled, Given, Progress};
use crate::base::Tick;
use crate::world::World;

#[derive(Clone)]
pub(super) struct Replay {
    pub world: World,
    /// How many of the log's commands are behind it.
    pub applied: usize,
}

impl Replay {
    pub fn now(&self) -> Tick {
        self.world.now()
    }

    /// A world that is restored or copied has yet to learn its way about, which would be most of a short replay.
    pub fn heir_to(mut self, other: Option<&World>) -> Self {
        other.into_iter().for_each(|other| self.world.inherit(other));
        self
    }

    pub fn next_due<'a>(&self, log: &'a [Arc<Given>]) -> Option<&'a Arc<Given>> {
        log.get(self.applied).filter(|given| given.tick <= self.now())
    }

    /// Gives the commands of this tick.
    pub fn catch_up(&mut self, log: &[Arc<Given>]) {
        self.catch_up_with(log, |_| {});
    }

    /// As [`Self::catch_up`], with a look at the world after each.
    pub fn catch_up_with(&mut self, log: &[Arc<Given>], mut look: impl FnMut(&World)) {
        while let Some(given) = self.next_due(log) {
            if let Ok(given) = given.fit(&self.world) {
                self.world.apply(&given.command).ok();
                look(&self.world);
            }
            self.applied += 1;
        }
    }

    pub fn step(&mut self, log: &[Arc<Given>]) {
        self.world.step();
        self.catch_up(log);
    }

    pub fn run_to(&mut self, tick: Tick, log: &[Arc<Given>], progress: &Progress) -> Result<(), Cancelled> {
        self.catch_up(log);
        while self.now() < tick {
            progress.count(1)?;
            self.step(log);
        }
        Ok(())
    }
}
