//! The stations that ask for one input, longest waiting first.

use crate::base::{Rect, Stretch, Tick, Tile};
use crate::world::Ask;

/// The side of the squares that have a line each. A search within the usual reach looks at about five.
const BLOCK: u16 = 64;

/// An ask's place in line. Less is better: first those that complete a cycle, and then the longest unserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seniority(u64);

impl Seniority {
    pub const STARTS_AFRESH: u64 = 1 << 61;

    #[inline]
    pub fn of(ask: &Ask) -> Self {
        Self::new(ask.completes_cycle, ask.unserved_since)
    }

    #[inline]
    pub fn new(completes_cycle: bool, unserved_since: Tick) -> Self {
        Self(unserved_since | if completes_cycle { 0 } else { Self::STARTS_AFRESH })
    }

    pub fn completes_cycle(self) -> bool {
        self.0 & Self::STARTS_AFRESH == 0
    }

    pub fn unserved_since(self) -> Tick {
        self.0 & !Self::STARTS_AFRESH
    }
}

type Waiter = (Seniority, Tile);

#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// By row and column, each in order.
    lines: Stretch<Stretch<Vec<Waiter>>>,
}

impl Queue {
    pub fn set(&mut self, waiter @ (_, tile): Waiter, present: bool) {
        let line = self.lines.entry((tile.y / BLOCK).into()).entry((tile.x / BLOCK).into());
        // Nearly all join at the back, and are served from near the front.
        if present {
            line.insert(line.iter().rposition(|other| other.0 <= waiter.0).map_or(0, |it| it + 1), waiter);
        } else {
            let first_equal = line.partition_point(|other| other.0 < waiter.0);
            let place = line[first_equal..].iter().position(|&other| other == waiter);
            line.remove(first_equal + place.expect("it is in line"));
        }
    }

    pub fn sorted(&self) -> Vec<Waiter> {
        let lines = self.lines.iter().flat_map(|(_, row)| row.iter());
        let mut all: Vec<_> = lines.flat_map(|(_, line)| line).copied().collect();
        all.sort_unstable();
        all
    }

    #[inline(always)]
    pub fn for_lines_over(&self, area: Rect, mut visit: impl FnMut(&[Waiter])) {
        for row in span(&self.lines, area.min.y, area.max.y) {
            for line in span(row, area.min.x, area.max.x) {
                visit(line);
            }
        }
    }
}

fn span<T>(blocks: &Stretch<T>, first: u16, last: u16) -> &[T] {
    blocks.part(usize::from(first / BLOCK)..usize::from(last / BLOCK) + 1).1
}
