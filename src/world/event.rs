//! The things that happen in a world. Each says enough to be understood when its subjects are gone.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Blocker, Command, Ending, Item, JobKind, Phase, Site, StationState, Task};
use crate::base::{BeltId, ColonistId, Id, ItemId, JobId, RoomId, RouteId, StationId, Tick, Tile, ZoneId};
use crate::defs::{ItemKindId, NeedId, PerkId, Priority, RecipeId};

/// Where an event ends a phase or a state, `from` is that one, and `lasted` its length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// A job began, in the first phase of its kind.
    Began {
        job: JobId,
        colonist: ColonistId,
        task: Task,
    },
    /// A job moved on, or was done.
    Phase {
        job: JobId,
        kind: JobKind,
        colonist: ColonistId,
        from: Phase,
        lasted: Tick,
        phase: Phase,
        in_hand: Option<ItemId>,
    },
    Cancelled {
        job: JobId,
        colonist: ColonistId,
        from: Phase,
        lasted: Tick,
        reason: Cancellation,
    },
    /// A station went into another state: that of the blocker, or else working.
    State {
        station: StationId,
        from: StationState,
        lasted: Tick,
        blocker: Option<Blocker>,
    },
    Demolished {
        station: StationId,
        from: StationState,
        lasted: Tick,
    },
    Items(Lot, Handling),
    /// So much of a pooled item was given, made or consumed.
    Pooled {
        item: ItemKindId,
        count: u64,
        handling: Handling,
    },
    NeedArose(NeedId),
    NeedMet {
        colonist: ColonistId,
        need: NeedId,
        lasted: Tick,
    },
    /// A colonist fell to half speed, or with `None` got over it.
    Slowed {
        colonist: ColonistId,
        by: Option<NeedId>,
    },
    Died {
        colonist: ColonistId,
        of: NeedId,
    },
    /// One of a crew was left with a need.
    Tired {
        colonist: ColonistId,
        need: NeedId,
    },
    /// A site became a station.
    Built(StationId),
    PerkGained(PerkId),
    /// The goal's step at this place was done.
    StepDone(usize),
    Ended(Ending),
    Changed(Subject, Change),
    Unlocked(RoomId),
    /// A command was accepted. The events that it caused come next.
    Commanded(Box<Command>),
    Refused {
        verb: Box<str>,
        reason: Box<str>,
    },
}

/// Whatever has an id, and so a life story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Subject {
    Job(JobId),
    Colonist(ColonistId),
    Station(StationId),
    Item(ItemId),
    Room(RoomId),
    Zone(ZoneId),
    Belt(BeltId),
    Route(RouteId),
}

/// Items of one kind with ids in a row, so that a gift of a million is one event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    pub first: Item,
    pub count: u32,
}

/// What can happen to items, other than being carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handling {
    Given,
    Made(StationId),
    Consumed(StationId),
    Dropped(Tile),
    OntoBelt(StationId),
    OffBelt(StationId),
    /// Picked up along with the item that the job names.
    Gathered(JobId),
    OutOfZone(ZoneId),
    IntoZone(ZoneId),
    /// On a station, a room or a belt.
    Spent,
}

/// What a command can do to a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Added,
    Removed,
    Switched {
        on: bool,
    },
    Pinned(Option<RecipeId>),
    Priority(Priority),
    /// A colonist's preferences, what a zone stores, or a belt's speed and filter.
    Settings,
}

/// Why a job could not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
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
    #[error("its colonist died")]
    ColonistDied,
    #[error("there was no more need of it")]
    Needless,
}

impl Event {
    /// Calls `visit` with each subject, but for the items of a [`Lot`].
    #[inline]
    pub fn for_each_subject(&self, mut visit: impl FnMut(Subject)) {
        if let Self::Began { job, colonist, .. }
        | Self::Phase { job, colonist, .. }
        | Self::Cancelled { job, colonist, .. } = *self
        {
            visit(Subject::Job(job));
            visit(Subject::Colonist(colonist));
        }
        match *self {
            Self::Began { task: Task::Transport { item, from, to }, .. } => {
                visit(Subject::Item(item.id));
                for site in [from, to] {
                    if let Site::Station(station) = site {
                        visit(Subject::Station(station));
                    }
                }
            }
            Self::Began { task: Task::Production { station, .. } | Task::Build { station }, .. }
            | Self::Built(station)
            | Self::State { station, .. }
            | Self::Demolished { station, .. }
            | Self::Pooled { handling: Handling::Made(station) | Handling::Consumed(station), .. }
            | Self::Items(
                _,
                Handling::Made(station)
                | Handling::Consumed(station)
                | Handling::OntoBelt(station)
                | Handling::OffBelt(station),
            ) => visit(Subject::Station(station)),
            Self::Items(_, Handling::Gathered(job)) => visit(Subject::Job(job)),
            Self::Items(_, Handling::OutOfZone(zone) | Handling::IntoZone(zone)) => {
                visit(Subject::Zone(zone))
            }
            Self::Phase { in_hand: Some(item), .. } => visit(Subject::Item(item)),
            Self::NeedMet { colonist, .. }
            | Self::Slowed { colonist, .. }
            | Self::Died { colonist, .. }
            | Self::Tired { colonist, .. } => visit(Subject::Colonist(colonist)),
            Self::Changed(subject, _) => visit(subject),
            Self::Unlocked(room) => visit(Subject::Room(room)),
            _ => {}
        }
    }

    pub fn concerns(&self, subject: Subject) -> bool {
        if let (Self::Items(lot, _), Subject::Item(item)) = (self, subject) {
            return lot.indices().contains(&item.index());
        }
        let mut found = false;
        self.for_each_subject(|other| found |= other == subject);
        found
    }
}

impl Lot {
    /// The fewest lots that hold these items, in their order.
    pub(super) fn split(items: &[Item]) -> impl Iterator<Item = Self> {
        let runs = items.chunk_by(|a, b| a.kind == b.kind && a.id.index() + 1 == b.id.index());
        runs.map(|run| Self { first: run[0], count: run.len() as u32 })
    }

    /// The indices of its items' ids.
    pub fn indices(self) -> Range<usize> {
        self.first.id.index()..self.first.id.index() + self.count as usize
    }
}

impl Cancellation {
    /// A short name for each reason, in the order of [`Self::index`].
    pub const NAMES: [&str; 8] = [
        "station removed",
        "switched off",
        "recipe changed",
        "zone changed",
        "dismissed",
        "no way",
        "died",
        "needless",
    ];

    pub const fn index(self) -> usize {
        match self {
            Self::StationRemoved => 0,
            Self::SwitchedOff => 1,
            Self::RecipeChanged => 2,
            Self::ZoneChanged => 3,
            Self::ColonistDismissed => 4,
            Self::NoWayTo(_) => 5,
            Self::ColonistDied => 6,
            Self::Needless => 7,
        }
    }
}
