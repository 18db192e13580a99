//! A stretch of belt with no junction in it, as a queue.
//!
//! Items on such a stretch enter and leave at least `ticks`, or a [beat](super::pace), apart. So each is either running freely,
//! where its own arrival time puts it, or packed behind those in front, all of which move up in the
//! tick that the first one leaves. Nothing has to be touched between an item's entry and its exit.

use super::Spot;
use super::graph::WayId;
use super::pace::Pace;
use super::ring::Ring;
use crate::base::{Rect, StationId, Tick, Tile};
use crate::defs::ItemKindId;
use crate::world::Item;

#[derive(Clone, Debug)]
pub(super) struct Lane {
    pub spots: Vec<Spot>,
    pub bounds: Rect,
    pub pace: Pace,
    /// The first tick at which the front item may leave; never, if there is none.
    pub ready: Tick,
    /// The first tick at which the last item to enter may clear the first spot.
    pub opens: Tick,
    /// Its only way out, if that is also the only way into a station, and the station.
    pub outlet: Option<(WayId, StationId)>,
    /// It has turned an item away for being full, since it last moved.
    pub has_refused: bool,
    /// Where the last item to enter came from. Only for showing.
    pub fed_from: Option<Tile>,
    /// Front first, each with the tick at which it could leave if nothing held it up.
    queue: Ring<(Item, Tick)>,
    /// The first tick at which the items that moved up at the last exit may move again.
    resumes: Tick,
    made: Tick,
}

/// An item on one spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Load {
    pub item: Item,
    /// In how many ticks it may move on: from 1, also if it is held up, to the spot's `ticks`.
    pub wait: Tick,
}

/// Where an item is in its lane.
pub(super) struct Berth {
    pub index: usize,
    pub load: Load,
    /// When it came there, unless that was before the lane was made.
    pub since: Option<Tick>,
}

impl Lane {
    /// `loads` has an entry for each of `spots`, as they are after the moves of `now`.
    pub fn new(spots: Vec<Spot>, pace: Pace, loads: &[Option<Load>], now: Tick) -> Self {
        let mut queue = Ring::with_room_for(spots.len());
        let (mut earliest, mut ahead) = (0, 0);
        for (to_go, load) in (0..).zip(loads.iter().rev()) {
            if let Some(Load { item, wait }) = *load {
                let moves = pace.next_move(now, wait, to_go == ahead);
                let due = pace.after(moves, to_go).max(earliest);
                queue.push((item, due));
                (earliest, ahead) = (pace.after(due, 1), ahead + 1);
            }
        }
        let ready = queue.front().map_or(Tick::MAX, |(_, due)| due);
        let opens = pace.before(earliest, spots.len() as u64);
        let blocks = spots.iter().map(|spot| Rect::around(spot.tile, 0));
        let bounds = blocks.reduce(Rect::union).expect("a lane has a spot");
        Self {
            spots,
            bounds,
            pace,
            ready,
            opens,
            outlet: None,
            has_refused: false,
            fed_from: None,
            queue,
            resumes: 0,
            made: now,
        }
    }

    #[inline(always)]
    pub fn front(&self) -> Option<Item> {
        self.queue.front().map(|(item, _)| item)
    }

    pub fn kinds(&self) -> impl Iterator<Item = ItemKindId> {
        self.queue.iter().map(|(item, _)| item.kind)
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.queue.is_full()
    }

    /// Whether an item may enter without waiting for anything else to move.
    #[inline(always)]
    pub fn is_open(&self, now: Tick) -> bool {
        self.opens <= now && !self.is_full()
    }

    /// Returns `ready` if this changes it.
    #[inline(always)]
    pub fn push(&mut self, item: Item, now: Tick) -> Option<Tick> {
        let (due, opens) = (self.pace.after(now, self.spots.len() as u64), self.pace.after(now, 1));
        self.opens = opens;
        self.queue.push((item, due));
        (self.ready == Tick::MAX).then(|| {
            self.ready = due;
            due
        })
    }

    /// Returns `ready` if an item is left.
    #[inline(always)]
    pub fn pop(&mut self, now: Tick) -> Option<Tick> {
        self.resumes = self.pace.after(now, 1);
        let next = self.queue.drop_front().map(|(_, due)| due.max(self.resumes));
        self.ready = next.unwrap_or(Tick::MAX);
        next
    }

    /// Every item, front first.
    pub fn berths(&self, now: Tick) -> impl Iterator<Item = Berth> {
        self.queue.iter().zip(0..).map(move |((item, due), ahead): (_, Tick)| {
            let to_go = self.pace.moves_between(now, due).max(ahead);
            let free_running = self.pace.before(due, to_go);
            let leaves = if to_go == ahead { free_running.max(self.resumes) } else { free_running };
            Berth {
                index: self.spots.len() - 1 - to_go as usize,
                load: Load { item, wait: leaves.saturating_sub(now).max(1) },
                since: Some(self.pace.before(leaves, 1)).filter(|&since| since > self.made),
            }
        })
    }

    /// The steps from the first spot to where each item is.
    pub fn steps(&self, now: Tick) -> u64 {
        self.berths(now).map(|berth| berth.index as u64).sum()
    }
}
