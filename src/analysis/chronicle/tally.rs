//! The traffic of the state machines.

use crate::base::Tick;
use crate::world::{Blocker, Cancellation, Event, Phase, StationState};

/// The traffic between `N` states, each indexed by its place in its enum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flows<const N: usize> {
    /// By the state left, then the state entered.
    pub moves: [[u64; N]; N],
    /// The ticks spent in each state, by visits that are over.
    pub ticks: [Tick; N],
}

impl<const N: usize> Default for Flows<N> {
    fn default() -> Self {
        Self { moves: [[0; N]; N], ticks: [0; N] }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Jobs begun, by kind.
    pub begun: [u64; 2],
    pub phases: Flows<{ Phase::ALL.len() }>,
    /// By the phase that was cut short, then by [`Cancellation::index`].
    pub cancelled: [[u64; Cancellation::NAMES.len()]; Phase::ALL.len()],
    pub states: Flows<{ StationState::ALL.len() }>,
}

impl Tally {
    pub(super) fn count(&mut self, event: &Event) {
        match *event {
            Event::Began { task, .. } => self.begun[task.kind() as usize] += 1,
            Event::Phase { from, lasted, phase, .. } => {
                self.phases.moves[from as usize][phase as usize] += 1;
                self.phases.ticks[from as usize] += lasted;
            }
            Event::Cancelled { from, lasted, reason, .. } => {
                self.cancelled[from as usize][reason.index()] += 1;
                self.phases.ticks[from as usize] += lasted;
            }
            Event::State { from, lasted, blocker, .. } => {
                let to = blocker.map_or(StationState::Working, Blocker::state);
                self.states.moves[from as usize][to as usize] += 1;
                self.states.ticks[from as usize] += lasted;
            }
            Event::Demolished { from, lasted, .. } => self.states.ticks[from as usize] += lasted,
            _ => {}
        }
    }
}
