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

impl<const N: usize> Flows<N> {
    /// How many times this state was left for another.
    pub fn exits(&self, state: usize) -> u64 {
        self.moves[state].iter().sum()
    }

    fn subtract(&mut self, other: &Self) {
        subtract(self.moves.as_flattened_mut(), other.moves.as_flattened());
        subtract(&mut self.ticks, &other.ticks);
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
    /// What was added to an earlier tally of the same run to make this one.
    #[must_use]
    pub fn since(mut self, earlier: &Self) -> Self {
        subtract(&mut self.begun, &earlier.begun);
        subtract(self.cancelled.as_flattened_mut(), earlier.cancelled.as_flattened());
        self.phases.subtract(&earlier.phases);
        self.states.subtract(&earlier.states);
        self
    }

    #[inline]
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

fn subtract(totals: &mut [u64], parts: &[u64]) {
    totals.iter_mut().zip(parts).for_each(|(total, part)| *total -= part);
}
