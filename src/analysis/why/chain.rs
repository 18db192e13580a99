//! An explanation as data. `words` puts it into sentences.

use crate::base::{BeltId, ColonistId, ItemId, JobId, StationId, Tile, ZoneId};
use crate::defs::{ItemKindId, NeedId};
use crate::nav::{Access, IslandId};
use crate::world::{Blocker, Want};

/// What a question or a link is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    Station(StationId),
    /// A job that a station offers and nobody has taken. Links name the station.
    Work(StationId, Want),
    Colonist(ColonistId),
    Job(JobId),
    Item(ItemId),
    Belt(BeltId),
    Zone(ZoneId),
    Door(Tile),
    /// All items of one kind.
    Goods(ItemKindId),
    Need(NeedId),
}

/// The root causes. Where several hold a thing up, the earliest here leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    SwitchedOff,
    Depleted,
    NoSource,
    WrongItem,
    TooSlow,
    NoPath,
    NoWorker,
    NoRoom,
    Deadlock,
}

impl Reason {
    pub const ALL: [Self; 9] = [
        Self::SwitchedOff,
        Self::Depleted,
        Self::NoSource,
        Self::WrongItem,
        Self::TooSlow,
        Self::NoPath,
        Self::NoWorker,
        Self::NoRoom,
        Self::Deadlock,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::SwitchedOff => "switched_off",
            Self::Depleted => "depleted",
            Self::NoSource => "no_source",
            Self::WrongItem => "wrong_item",
            Self::TooSlow => "too_slow",
            Self::NoPath => "no_path",
            Self::NoWorker => "no_worker",
            Self::NoRoom => "no_room",
            Self::Deadlock => "deadlock",
        }
    }

    pub const fn is_about_an_item(self) -> bool {
        matches!(self, Self::NoSource | Self::NoRoom | Self::WrongItem)
    }

    pub(super) fn of(self, subject: impl Into<Subject>) -> Root {
        Root { reason: self, subject: subject.into() }
    }
}

/// Where a chain ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Root {
    pub reason: Reason,
    /// Of a deadlock, its oldest station.
    pub subject: Subject,
}

/// One true statement, which the next link of its chain accounts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub subject: Subject,
    pub fact: Fact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    // Of a station.
    Held(Blocker),
    Working,
    /// It is working, but has been starved for longer than it has worked, and lacks its next inputs.
    Outpaced,
    /// Someone could do this, and [`why_waiting`](crate::world::World::why_waiting) says why nobody has.
    Unserved(Want),
    /// No colonist does this for it. Also of a zone.
    Shunned(Want),
    /// Some would, and all of them stand in doorways that they may not use. Also of a zone.
    ShutIn(Want),
    /// No belt brings it this item, and there are no colonists.
    Unconnected(ItemKindId),
    /// It takes no more of this item until it has used some.
    Sated(ItemKindId),
    /// Its input buffer is so full of this item that what it lacks can't get in.
    Crowded(ItemKindId),
    /// A cycle's worth of this item would not fit its buffer even if that were empty.
    CapTooSmall(ItemKindId),
    /// It satisfies this need, and the colonist who has the need never works at it.
    Forbidden(NeedId),
    /// The chain is [abridged](super::Stall::abridged) here.
    HeldInTurn,

    /// Of the door that is in the way, or else of what can't be reached.
    NoWay(Gap),
    /// Of a job.
    Moves(ItemKindId),

    // Of goods.
    /// None is free where it is wanted.
    Scarce,
    /// None is free, and nothing placed makes it. Of a need: nothing placed satisfies it.
    Unmade,
    /// Some are free, and wait to be taken.
    Plentiful,
    /// Some are free, and wait to be carried to a zone that has room.
    Unstored,
    Untaken,
    /// Of a pooled item: its store has too little to go round.
    StoreLow,
    StoreFull,
    /// A cycle's worth would not fit its store even if that were empty.
    StoreTooSmall,

    // Of a belt.
    Brings(ItemKindId),
    TakesAway(ItemKindId),
    Empty,
    Jammed {
        at: Tile,
        item: ItemKindId,
        by: Jam,
    },
    /// The item stuck here keeps back one that is wanted.
    InTheWay {
        at: Tile,
        item: ItemKindId,
        of: ItemKindId,
    },

    // Of a colonist.
    Needs(NeedId),
    Idle,

    /// Of a zone.
    HasRoomFor(ItemKindId),
    NoRoomFor(ItemKindId),
    /// Of an item.
    LiesUnclaimed,
}

/// Colonists with this access, on this island, can't get to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gap {
    pub access: Access,
    pub island: IslandId,
    pub to: Tile,
}

/// What the item at the head of a jam has run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Jam {
    DeadEnd,
    Filter,
    /// A station with no use for it.
    Unwanted(StationId),
    /// A station that can't take it now.
    Waiting(StationId),
    /// A zone that doesn't accept it.
    Unaccepted(ZoneId),
    /// A zone with no room for it.
    Full(ZoneId),
}

/// The way from something that is held up to one root cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// At least one.
    pub links: Vec<Link>,
    pub root: Root,
    /// Whether the root cause will pass by itself.
    pub passes: bool,
    /// In a deadlock, the place of the link that the last one waits for.
    pub loops_to: Option<usize>,
}

macro_rules! subjects {
    ($($variant:ident($id:ty)),*) => {$(
        impl From<$id> for Subject {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }
    )*};
}
subjects!(
    Station(StationId),
    Colonist(ColonistId),
    Job(JobId),
    Item(ItemId),
    Belt(BeltId),
    Zone(ZoneId),
    Goods(ItemKindId),
    Need(NeedId)
);

impl Fact {
    pub(super) fn of(self, subject: impl Into<Subject>) -> Link {
        Link { subject: subject.into(), fact: self }
    }
}
