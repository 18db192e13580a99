//! Lanes, stations and zones, and the ways between them: all that a tick looks at.

use super::Spot;
use super::lane::Lane;
use super::pool::Key;
use super::turn::Turn;
use crate::base::{BeltId, StationId, Tick, Wheel, ZoneId};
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
    /// Of a station or zone, whether the contest has it in line to bid, and to screen the bids for it.
    pub will_bid: bool,
    pub will_screen: bool,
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
    /// Its only way out, if that is also the only way into a lane, and the lane.
    pub outlet: Option<(WayId, NodeId)>,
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
    /// The steps of an item that passes: along the lane that it leaves, and one more if it enters another.
    pub steps: u64,
    pub turn: Turn,
    /// When its sender is to look again at the lane ahead. Spare alarms would pile up while that stays busy.
    pub retry: Tick,
    pub bid: Bid,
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

impl Way {
    #[inline(always)]
    pub fn retry_at(&mut self, tick: Tick, alarms: &mut Wheel<NodeId>) {
        if std::mem::replace(&mut self.retry, tick) != tick {
            alarms.add(tick, self.from);
        }
    }
}

impl Dock {
    /// For a station that may have something to send.
    #[inline(always)]
    pub fn wake(&self, due: &mut Vec<NodeId>) {
        if self.has_ways_out
            && let Some(node) = self.node
        {
            due.push(node);
        }
    }

    /// Wakes what it has turned away.
    #[inline(always)]
    pub fn recall_refused(&mut self, nodes: &[Node], ways: &[Way], due: &mut Vec<NodeId>) {
        if self.has_refused
            && let Some(node) = self.node
        {
            self.has_refused = false;
            nodes[node].wake_senders(ways, due);
        }
    }
}

impl Node {
    pub fn wake_senders(&self, ways: &[Way], due: &mut Vec<NodeId>) {
        due.extend(self.ins.iter().map(|&way| ways[way].from));
    }

    /// For a node that moves, or may: a full lane that does makes room in the same tick.
    #[inline(always)]
    pub fn recall_refused(&mut self, ways: &[Way], due: &mut Vec<NodeId>) {
        if let Body::Lane(lane) = &mut self.body
            && lane.has_refused
        {
            lane.has_refused = false;
            self.wake_senders(ways, due);
        }
    }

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
}
