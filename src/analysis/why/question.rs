//! The nodes of the graph of waits, and what is found at each.

use super::{Link, Root};
use crate::base::{BeltId, ColonistId, JobId, RoomId, StationId, ZoneId};
use crate::defs::{ItemKindId, NeedId, RecipeId};
use crate::world::{Blocker, Item, Spot, Whereabouts};

/// A place in [`World::crews`](crate::world::World::crews).
pub type CrewId = usize;

/// Each asks when something will happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// A station runs any recipe.
    Station(StationId),
    Run(StationId, RecipeId),
    /// This blocker lifts.
    Held(StationId, Blocker),
    /// A station gets an input, whether or not it lacks it yet.
    Supply(StationId, ItemKindId),
    /// An item is free for the relay that this crew is the first of, or for anyone.
    Sources(ItemKindId, Option<CrewId>),
    /// That relay has somewhere to take an item.
    Takers(ItemKindId, CrewId),
    /// A belt makes room for an item in a zone that the relay could bring it to.
    Drains(ItemKindId, CrewId),
    /// Some station that uses an item runs.
    Users(ItemKindId),
    /// Anything leaves the floor of a room.
    Litter(RoomId),
    /// A station has room for an input.
    Intake(StationId, ItemKindId),
    /// The store of a pooled item rises.
    Refill(ItemKindId),
    /// It falls.
    Drain(ItemKindId),
    /// A job that a station waits for has moved its item.
    Errand(JobId, StationId),

    /// An item comes to a station from this inlet.
    ByBelt(StationId, Spot, ItemKindId),
    /// An item comes to a spot. Behind a jam that has been told of, others are passed over.
    Feed {
        spot: Spot,
        item: ItemKindId,
        behind_jam: bool,
    },
    InTheWay(Spot, ItemKindId),
    /// A product leaves a station by this outlet.
    OntoBelt(StationId, Spot, ItemKindId),
    /// An item gets onto a spot.
    Away(Spot, ItemKindId),
    /// The item that is stuck here moves.
    Jam(Spot),

    Colonist(ColonistId),
    Need(ColonistId, NeedId),
    /// Some station satisfies this need for this crew.
    Servers(NeedId, CrewId),
    /// Some station has work for this crew.
    Work(CrewId),
    Item(Item, Whereabouts),
    Belt(BeltId),
    Zone(ZoneId),
    /// A zone gets an item.
    Stock(ZoneId, ItemKindId),
    /// A zone that has a belt has room for an item.
    Room(ZoneId, ItemKindId),

    /// Any of a list of alternatives that many have, by its place in the directory.
    AnyOf(usize),
    /// Never, and this is why.
    Stuck(Link, Root),
    /// In time, and this is what it takes.
    Passing(Link, Root),
}

pub struct Finding {
    /// `None` for a step that would tell a reader nothing.
    pub link: Option<Link>,
    pub rule: Rule,
    pub next: Vec<Question>,
    pub ending: Ending,
}

/// When a wait ends, given the waits that it leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    All,
    Any,
    /// By itself. What it leads to only says why it is slow, so anything stuck there is beside the point.
    Passes,
}

/// Whether a chain ends here.
#[derive(Clone, Copy)]
pub enum Ending {
    No,
    Yes(Root),
    /// Only if no root cause lies further on.
    AtWorst {
        stuck: Root,
        passing: Root,
    },
    /// Only in a loop, which is then no deadlock.
    InLoop(Root),
}

impl Ending {
    pub fn at_worst(root: Root) -> Self {
        Self::AtWorst { stuck: root, passing: root }
    }
}

impl Finding {
    pub fn new(rule: Rule, next: impl IntoIterator<Item = Question>) -> Self {
        Self { link: None, rule, next: next.into_iter().collect(), ending: Ending::No }
    }

    pub fn any(next: impl IntoIterator<Item = Question>) -> Self {
        Self::new(Rule::Any, next)
    }

    pub fn all(next: impl IntoIterator<Item = Question>) -> Self {
        Self::new(Rule::All, next)
    }

    pub fn passes(next: impl IntoIterator<Item = Question>) -> Self {
        Self::new(Rule::Passes, next)
    }

    pub fn saying(self, link: Link) -> Self {
        Self { link: Some(link), ..self }
    }

    pub fn ending(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }
}
