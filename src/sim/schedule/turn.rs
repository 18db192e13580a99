//! What waits to happen in a round, in order of the best bid that each could lead to.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Moment;
use super::bid::Rank;
use super::quest::Attempt;
use super::range::Range;
use crate::base::ColonistId;

/// Among equal ranks, whatever might yet produce a better bid goes before any bid.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Turn {
    Call(u32),
    /// An item by way of which it weighed a haul has been taken.
    Revise(Attempt),
    /// A search beyond reach is costly, and often made needless by the jobs given out before its turn.
    Search {
        attempt: Attempt,
        range: Range,
        /// When its hope was worked out, or [`NEVER`](super::NEVER) if that is only a faint one.
        hoped: Moment,
    },
    /// Ties go to the lower colonist, so a crowd is woken only until one of them has taken the work.
    Of(ColonistId, Step),
}

/// Each with the place of its call or bid.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Hear(u32),
    Bid(u32),
}

#[derive(Default)]
pub(super) struct Turns(BinaryHeap<Waiting>);

impl Turns {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(BinaryHeap::with_capacity(capacity))
    }

    #[inline]
    pub fn push(&mut self, rank: Rank, turn: Turn) {
        self.0.push(Waiting(rank, turn));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(Rank, Turn)> {
        self.0.pop().map(|Waiting(rank, turn)| (rank, turn))
    }

    pub fn next_rank(&self) -> Option<Rank> {
        self.0.peek().map(|next| next.0)
    }
}

/// The first in turn is the greatest.
#[derive(PartialEq, Eq)]
struct Waiting(Rank, Turn);

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.0, &other.1).cmp(&(self.0, &self.1))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap asks only this, and a three-way comparison takes twice as long.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        other.0 < self.0 || other.0 == self.0 && other.1 <= self.1
    }
}
