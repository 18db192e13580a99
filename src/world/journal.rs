//! What has happened lately. It is for showing: no rule reads it, and it is not saved.

use std::collections::VecDeque;

use super::{JobKind, Phase};
use crate::base::{ColonistId, Grid, JobId, RoomId, Tick, Tile};
use crate::defs::NeedId;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A job began, moved on or was done.
    Phase {
        job: JobId,
        kind: JobKind,
        colonist: ColonistId,
        phase: Phase,
    },
    Cancelled {
        job: JobId,
        colonist: ColonistId,
        reason: Cancellation,
    },
    Refused {
        verb: &'static str,
        reason: Box<str>,
    },
    NeedArose(NeedId),
    Unlocked(RoomId),
}

/// Why a job could not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cancellation {
    #[error("its station was removed")]
    StationRemoved,
    #[error("its station was switched off")]
    SwitchedOff,
    #[error("its station was given another recipe")]
    RecipeChanged,
    #[error("its zone was changed or removed")]
    ZoneChanged,
    #[error("its colonist was dismissed")]
    ColonistDismissed,
    #[error("there is no longer a way to {0}")]
    NoWayTo(Tile),
}

#[derive(Clone, Debug)]
pub struct Journal {
    jobs: VecDeque<(Tick, Event)>,
    notices: VecDeque<(Tick, Event)>,
    traffic: Grid<u32>,
}

impl Journal {
    const KEPT: usize = 4096;

    pub(super) fn new(width: u16, height: u16) -> Self {
        Self { jobs: VecDeque::new(), notices: VecDeque::new(), traffic: Grid::filled(width, height, 0) }
    }

    /// The latest changes of phase, oldest first.
    pub fn phase_changes(&self) -> &VecDeque<(Tick, Event)> {
        &self.jobs
    }

    /// The latest other events, oldest first. They are kept apart so that a busy colony doesn't bury them.
    pub fn notices(&self) -> &VecDeque<(Tick, Event)> {
        &self.notices
    }

    /// Steps onto each tile by walks that have ended since the world was loaded.
    pub fn traffic(&self) -> &Grid<u32> {
        &self.traffic
    }

    pub(super) fn record(&mut self, now: Tick, event: Event) {
        let events = if matches!(event, Event::Phase { .. }) { &mut self.jobs } else { &mut self.notices };
        if events.len() == Self::KEPT {
            events.pop_front();
        }
        events.push_back((now, event));
    }

    pub(super) fn tread(&mut self, tile: Tile) {
        self.traffic[tile] = self.traffic[tile].saturating_add(1);
    }
}
