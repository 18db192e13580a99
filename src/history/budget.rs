//! Keeping a history within its memory: checkpoints grow further apart, and the oldest events are forgotten.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Branch, History};
use crate::base::Tick;

/// The ticks between checkpoints while there is room.
pub(super) const SPACING: Tick = 192;

/// So many of a branch's latest checkpoints are spared from thinning, since most seeks go a short way back.
const MOST_RECENT: usize = 8;

const MOST_FOOTHOLDS: usize = 9;

/// About how many times more memory a world takes with its indices than as a plain snapshot.
const UNPACKED: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub bytes: usize,
    spacing: Tick,
}

impl Budget {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, spacing: SPACING }
    }

    /// How many whole worlds fit in a quarter of the budget.
    pub fn footholds(&self, branch: &Branch) -> usize {
        (self.bytes / 4 / world_bytes(branch)).min(MOST_FOOTHOLDS)
    }

    /// Events give way while they take over half of what is left after the footholds, and then checkpoints do.
    pub fn enforce(&mut self, branches: &mut [Branch]) {
        let set_aside = branches.iter().map(|it| self.footholds(it) * world_bytes(it)).max().unwrap_or(0);
        // A tenth is left for the camps of a step back, and for the events that come before the next review.
        let room = self.bytes - set_aside - self.bytes / 10;
        let last = branches.iter().map(|branch| branch.recorded).max().unwrap_or(0);
        let latest: usize = branches.iter().filter_map(|it| it.checkpoints.last()).map(|it| it.bytes()).sum();
        let mut recent = (room / 8 / latest).min(MOST_RECENT);
        loop {
            branches.iter_mut().for_each(|branch| branch.thin(self.spacing, recent));
            let events = event_bytes(branches);
            if events + checkpoint_bytes(branches) <= room {
                return;
            } else if events > room / 2
                && let Some(oldest) = branches.iter().filter_map(|it| it.chronicle.first_page_ends()).min()
            {
                let horizon = oldest + 1 + last.saturating_sub(oldest) / 16;
                branches.iter_mut().for_each(|branch| branch.chronicle.forget_before(horizon));
            } else if branches.iter().any(|branch| branch.checkpoints.len() > 1) {
                if self.spacing <= last {
                    self.spacing *= 2;
                } else {
                    recent = 0;
                }
            } else {
                return;
            }
        }
    }
}

impl Branch {
    fn thin(&mut self, spacing: Tick, recent: usize) {
        let (start, spared) = (self.start(), self.recorded.saturating_sub(recent as Tick * SPACING));
        self.checkpoints.retain(|it| it.tick == start || it.tick > spared || it.tick.is_multiple_of(spacing));
    }
}

impl History {
    /// The memory that is counted against the budget.
    pub fn bytes(&self) -> usize {
        let footholds = self.footholds.bytes(world_bytes(self.branch()));
        checkpoint_bytes(&self.branches) + event_bytes(&self.branches) + footholds
    }

    /// The ticks between the older checkpoints, and so the most that a seek has to replay.
    pub fn spacing(&self) -> Tick {
        self.budget.spacing
    }
}

fn world_bytes(branch: &Branch) -> usize {
    branch.checkpoints.last().map_or(1, |latest| latest.size * UNPACKED)
}

fn checkpoint_bytes(branches: &[Branch]) -> usize {
    let mut seen = HashSet::new();
    let all = branches.iter().flat_map(|branch| &branch.checkpoints);
    all.filter(|it| seen.insert(Arc::as_ptr(it))).map(|it| it.bytes()).sum()
}

/// A branch shares its events up to its fork, if it still shares its checkpoints with that parent.
fn event_bytes(branches: &[Branch]) -> usize {
    let shared = |branch: &Branch| {
        let fork = branch.fork?;
        let parent = branches.iter().find(|other| other.id == fork.from)?;
        Arc::ptr_eq(&parent.checkpoints[0], &branch.checkpoints[0])
            .then(|| branch.chronicle.until(fork.tick).bytes())
    };
    branches.iter().map(|it| it.chronicle.bytes().saturating_sub(shared(it).unwrap_or(0))).sum()
}
