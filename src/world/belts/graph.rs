//! Lanes, stations and zones, and the ways between them: all that a tick looks at.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Spot;
use super::lane::Lane;
use crate::base::{BeltId, StationId, Tick, ZoneId};
use crate::world::{Filter, Item};

pub(super) type NodeId = Key<Node>;
pub(super) type WayId = Key<Way>;
pub(super) type Ways = Vec<WayId>;

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub body: Body,
    /// The ways in and out, each list in order of whose turn it is.
    pub ins: Ways,
    pub outs: Ways,
    pub mood: Mood,
}

#[derive(Clone, Debug, Default)]
#[repr(u8)] // A tag of its own is quicker to test than one hidden in the lane.
pub(super) enum Body {
    #[default]
    Gone,
    Lane(Lane),
    Station(StationId),
    Zone(ZoneId),
}

/// What a station's review needs to know of its belts, kept apart so that it is quick to look at.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dock {
    /// `None` while no belt touches it.
    pub node: Option<NodeId>,
    pub has_ways_out: bool,
    /// It has turned an item away since it last changed.
    pub has_refused: bool,
}

/// What a node is doing in this tick. Between ticks all are asleep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mood {
    #[default]
    Asleep,
    /// It has something to send, and has not been refused everywhere.
    Sending,
    /// It can move only as part of a full loop.
    Stuck,
    /// Stuck, and on the trail that is being followed in search of such a loop.
    OnTrail,
    Settled,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Way {
    pub from: NodeId,
    pub to: NodeId,
    pub ends: (Spot, Spot),
    pub filter: Filter,
    /// The belts whose last step this is.
    pub last_of: Vec<BeltId>,
    /// 1 if it leads from belt to belt, and so counts as a step; else 0.
    pub steps: u64,
    pub turn: Turn,
    pub bid: Bid,
}

/// A way's place in the line at each of its ends: the least goes first, and then to the back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Turn {
    pub leaving: u64,
    pub entering: u64,
}

/// How a way stands in this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bid {
    #[default]
    Unused,
    /// The item will pass, unless a way whose turn is earlier bids too, or the far end proves stuck.
    Held(Item),
    Refused,
    Passed(Item),
}

impl Node {
    pub fn lane(&self) -> Option<&Lane> {
        match &self.body {
            Body::Lane(lane) => Some(lane),
            Body::Station(_) | Body::Zone(_) | Body::Gone => None,
        }
    }

    /// Only a station's own buffer can say for sure.
    pub fn may_send(&self, now: Tick) -> bool {
        self.lane().is_none_or(|lane| lane.ready <= now)
    }

    pub fn is_full(&self) -> bool {
        self.lane().is_some_and(Lane::is_full)
    }
}

/// Values whose places are used again. A key depends on past edits, so no rule may depend on one.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool<T> {
    values: Vec<T>,
    spare: Vec<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Key<T>(u32, std::marker::PhantomData<fn() -> T>);

impl<T: Default> Pool<T> {
    pub fn insert(&mut self, value: T) -> Key<T> {
        let place = self.spare.pop().unwrap_or_else(|| {
            self.values.push(T::default());
            self.values.len() as u32 - 1
        });
        self.values[place as usize] = value;
        Key(place, std::marker::PhantomData)
    }

    /// Leaves the default value in its place.
    pub fn remove(&mut self, key: Key<T>) -> T {
        self.spare.push(key.0);
        std::mem::take(&mut self[key])
    }

    /// `None` if they are the same.
    #[inline]
    pub fn pair(&mut self, a: Key<T>, b: Key<T>) -> Option<[&mut T; 2]> {
        self.values.get_disjoint_mut([a.0 as usize, b.0 as usize]).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.values.len() == self.spare.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key<T>, &T)> {
        (0..).map(|place| Key(place, std::marker::PhantomData)).zip(&self.values)
    }
}

impl<T> Index<Key<T>> for Pool<T> {
    type Output = T;

    fn index(&self, key: Key<T>) -> &T {
        &self.values[key.0 as usize]
    }
}

impl<T> IndexMut<Key<T>> for Pool<T> {
    fn index_mut(&mut self, key: Key<T>) -> &mut T {
        &mut self.values[key.0 as usize]
    }
}

impl<T> Key<T> {
    pub fn place(self) -> usize {
        self.0 as usize
    }
}

// Deriving these would ask the same of `T`.
impl<T> Copy for Key<T> {}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Key<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
