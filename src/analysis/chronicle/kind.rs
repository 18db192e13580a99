//! The kinds of event that can be asked for, and where each is kept.

use crate::world::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EventKind {
    Job,
    Cancelled,
    State,
    Item,
    Need,
    Change,
    Command,
    Refused,
}

impl EventKind {
    pub const ALL: [Self; 8] = {
        use EventKind::{Cancelled, Change, Command, Item, Job, Need, Refused, State};
        [Job, Cancelled, State, Item, Need, Change, Command, Refused]
    };

    pub fn of(event: &Event) -> Self {
        match event {
            Event::Began { .. } | Event::Phase { .. } => Self::Job,
            Event::Cancelled { .. } => Self::Cancelled,
            Event::State { .. } | Event::Demolished { .. } => Self::State,
            Event::Items(..) | Event::Pooled { .. } => Self::Item,
            Event::NeedArose(_)
            | Event::NeedMet { .. }
            | Event::Slowed { .. }
            | Event::Died { .. }
            | Event::Tired { .. } => Self::Need,
            Event::Changed(..)
            | Event::Unlocked(_)
            | Event::Built(_)
            | Event::PerkGained(_)
            | Event::StepDone(_)
            | Event::Ended(_) => Self::Change,
            Event::Commanded(_) => Self::Command,
            Event::Refused { .. } => Self::Refused,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Job => "job",
            Self::Cancelled => "cancelled",
            Self::State => "station",
            Self::Item => "item",
            Self::Need => "need",
            Self::Change => "change",
            Self::Command => "command",
            Self::Refused => "refused",
        }
    }

    pub(super) const fn strand(self) -> Strand {
        match self {
            Self::Job | Self::Cancelled => Strand::Work,
            Self::State => Strand::States,
            Self::Item => Strand::Goods,
            Self::Need | Self::Change | Self::Command | Self::Refused => Strand::Rest,
        }
    }
}

/// A set of kinds. The default has all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventKinds(u8);

impl EventKinds {
    pub const NONE: Self = Self(0);

    pub const fn contains(self, kind: EventKind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    #[must_use]
    pub const fn with(self, kind: EventKind, included: bool) -> Self {
        Self(self.0 & !(1 << kind as u8) | (included as u8) << kind as u8)
    }

    pub fn iter(self) -> impl Iterator<Item = EventKind> {
        EventKind::ALL.into_iter().filter(move |&kind| self.contains(kind))
    }

    pub(super) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Default for EventKinds {
    fn default() -> Self {
        EventKind::ALL.into_iter().collect()
    }
}

impl From<EventKind> for EventKinds {
    fn from(kind: EventKind) -> Self {
        Self::NONE.with(kind, true)
    }
}

impl FromIterator<EventKind> for EventKinds {
    fn from_iter<I: IntoIterator<Item = EventKind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::NONE, |set, kind| set.with(kind, true))
    }
}

/// Kinds that share pages. Keeping them apart stops a factory's items from burying its colonists' jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strand {
    Work,
    States,
    Goods,
    Rest,
}

impl Strand {
    pub const ALL: [Self; 4] = [Self::Work, Self::States, Self::Goods, Self::Rest];

    /// The bytes beyond which its oldest pages go. Machines can make events at every tick without end,
    /// whereas a colonist has to walk between jobs.
    pub const fn budget(self) -> usize {
        match self {
            Self::States | Self::Goods => 32 << 20,
            Self::Work | Self::Rest => usize::MAX,
        }
    }
}
