use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::base::Tick;

/// Shared between long work and whoever waits for it, who may call it off.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// The ticks that have been simulated, which is what the work has cost.
    pub fn ticks(&self) -> Tick {
        self.done.load(Relaxed)
    }

    pub(super) fn expect(&self, ticks: Tick) {
        self.total.fetch_add(ticks, Relaxed);
    }

    pub(super) fn count(&self, ticks: Tick) -> Result<(), Cancelled> {
        self.done.fetch_add(ticks, Relaxed);
        self.check()
    }

    /// Takes so many steps. They are counted in batches, so that threads don't fight over the counter.
    pub(super) fn take(&self, ticks: Tick, mut step: impl FnMut()) -> Result<(), Cancelled> {
        const BATCH: Tick = 256;
        for first in (0..ticks).step_by(BATCH as usize) {
            let batch = BATCH.min(ticks - first);
            (0..batch).try_for_each(|_| self.check().map(|()| step()))?;
            self.done.fetch_add(batch, Relaxed);
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
