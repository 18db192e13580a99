//! The job state machines, as the one table that both runs jobs and draws their diagram.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum JobKind {
    Production,
    Transport,
}

/// How far a job has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    Move,
    Work,
    Deliver,
    Pickup,
    Dropoff,
    Done,
}

/// What ends a phase. Any phase can also end in cancellation, which removes the job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Arrived,
    FinishedWithProduct,
    FinishedEmptyHanded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub kind: JobKind,
    pub from: Phase,
    pub on: Trigger,
    pub to: Phase,
}

/// Every legal change of phase. A job begins in the `from` of its kind's first row.
pub const TRANSITIONS: [Transition; 6] = {
    use JobKind::{Production, Transport};
    use Phase::{Deliver, Done, Dropoff, Move, Pickup, Work};
    use Trigger::{Arrived, FinishedEmptyHanded, FinishedWithProduct};
    [
        Transition { kind: Production, from: Move, on: Arrived, to: Work },
        Transition { kind: Production, from: Work, on: FinishedWithProduct, to: Deliver },
        Transition { kind: Production, from: Work, on: FinishedEmptyHanded, to: Done },
        Transition { kind: Production, from: Deliver, on: Arrived, to: Done },
        Transition { kind: Transport, from: Pickup, on: Arrived, to: Dropoff },
        Transition { kind: Transport, from: Dropoff, on: Arrived, to: Done },
    ]
};

impl JobKind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Production => "production",
            Self::Transport => "transport",
        }
    }

    pub fn transitions(self) -> impl Iterator<Item = &'static Transition> {
        TRANSITIONS.iter().filter(move |transition| transition.kind == self)
    }

    pub fn first_phase(self) -> Phase {
        self.transitions().next().expect("every kind has a row").from
    }

    pub fn phase_after(self, phase: Phase, trigger: Trigger) -> Option<Phase> {
        self.transitions().find(|row| row.from == phase && row.on == trigger).map(|row| row.to)
    }
}

impl Phase {
    pub const ALL: [Self; 6] =
        [Self::Move, Self::Work, Self::Deliver, Self::Pickup, Self::Dropoff, Self::Done];

    /// Whether the colonist has an item in hand throughout.
    pub const fn carries(self) -> bool {
        matches!(self, Self::Deliver | Self::Dropoff)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Work => "work",
            Self::Deliver => "deliver",
            Self::Pickup => "pickup",
            Self::Dropoff => "dropoff",
            Self::Done => "done",
        }
    }
}
