//! The working memory of a best-first search over tiles. A new search clears only what the last touched.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::{Cost, Grid, Terrain, Tile};

/// A mark is this bit, the inverted cost and the parent, from the top down, or zero for a tile not yet seen.
/// So one comparison tells that an offer beats a dearer one and none at all, but not a settled tile.
const SETTLED: u64 = 1 << 63;
const PARENT_BITS: u32 = 24;

/// Twelve bits for each coordinate, as `MAX_SIDE` allows.
const fn pack(tile: Tile) -> u32 {
    (tile.y as u32) << 12 | tile.x as u32
}

const fn unpack(bits: u32) -> Tile {
    Tile::new(bits as u16 & 0xfff, (bits >> 12) as u16 & 0xfff)
}

/// Orders by estimated total, then nearest the goal first, then in reading order.
#[inline]
fn entry(tile: Tile, cost: Cost, remaining: Cost) -> Reverse<u64> {
    Reverse(
        u64::from((cost + remaining).0) << 32 | u64::from((remaining.0 / 64).min(0xff) << 24 | pack(tile)),
    )
}

#[derive(Default)]
pub struct Frontier {
    width: usize,
    // Plain integers, because the system hands out zeroed memory without touching it.
    marks: Vec<u64>,
    settled: Vec<u32>,
    passed: Vec<u32>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Frontier {
    pub fn restart(&mut self, map: &Grid<Terrain>) {
        if self.marks.is_empty() {
            (self.width, self.marks) = (map.width().into(), vec![0; map.bounds().area()]);
        }
        for Reverse(entry) in self.queue.drain() {
            self.marks[index(self.width, unpack(entry as u32))] = 0;
        }
        for touched in [&mut self.settled, &mut self.passed] {
            touched.drain(..).for_each(|index| self.marks[index as usize] = 0);
        }
    }

    /// Queues `tile` unless it is settled or already has a way as cheap. `remaining` estimates the rest of the walk.
    #[inline(always)]
    pub fn offer(&mut self, tile: Tile, cost: Cost, parent: Tile, remaining: impl FnOnce() -> Cost) {
        if self.improve(tile, cost, parent) {
            self.enqueue(tile, cost, remaining());
        }
    }

    /// As [`Self::offer`], but returns whether it would queue the tile, and leaves the caller to go on from there.
    #[inline(always)]
    pub fn pass(&mut self, tile: Tile, cost: Cost, parent: Tile) -> bool {
        let is_better = self.improve(tile, cost, parent);
        if is_better {
            self.passed.push(index(self.width, tile) as u32);
        }
        is_better
    }

    #[inline(always)]
    pub fn enqueue(&mut self, tile: Tile, cost: Cost, remaining: Cost) {
        self.queue.push(entry(tile, cost, remaining));
    }

    #[inline(always)]
    fn improve(&mut self, tile: Tile, cost: Cost, parent: Tile) -> bool {
        let (known, mark) = (&mut self.marks[index(self.width, tile)], u64::from(!cost.0) << PARENT_BITS);
        let is_better = mark > *known;
        if is_better {
            *known = mark | u64::from(pack(parent));
        }
        is_better
    }

    /// Settles the most promising tile and returns it with its cost, unless its estimated total is over `limit`.
    #[inline]
    pub fn settle(&mut self, limit: Cost) -> Option<(Tile, Cost)> {
        while let Some(&Reverse(entry)) =
            self.queue.peek().filter(|entry| entry.0 >> 32 <= u64::from(limit.0))
        {
            self.queue.pop();
            let tile = unpack(entry as u32);
            let index = index(self.width, tile);
            let mark = &mut self.marks[index];
            if *mark & SETTLED == 0 {
                *mark |= SETTLED;
                self.settled.push(index as u32);
                return Some((tile, cost_of(*mark)));
            }
        }
        None
    }

    /// The cheapest way found so far to `tile`, or `Cost::MAX`.
    #[inline]
    pub fn cost(&self, tile: Tile) -> Cost {
        cost_of(self.mark(tile))
    }

    #[inline]
    pub fn is_settled(&self, tile: Tile) -> bool {
        self.mark(tile) & SETTLED != 0
    }

    #[inline]
    pub fn parent(&self, tile: Tile) -> Tile {
        unpack(self.mark(tile) as u32)
    }

    /// The tiles on the way to `tile`, last first, without the start: which is its own parent.
    pub fn trail(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        std::iter::successors(Some(tile), |&tile| Some(self.parent(tile)))
            .take_while(|&tile| self.parent(tile) != tile)
    }

    pub fn settled(&self) -> usize {
        self.settled.len()
    }

    pub fn queued(&self) -> usize {
        self.queue.len()
    }

    /// Turns the search towards another goal, keeping all that it has settled.
    pub fn redirect(&mut self, remaining: impl Fn(Tile) -> Cost) {
        let mut entries = std::mem::take(&mut self.queue).into_vec();
        entries.retain_mut(|queued| {
            let tile = unpack(queued.0 as u32);
            *queued = entry(tile, self.cost(tile), remaining(tile));
            !self.is_settled(tile)
        });
        self.queue = entries.into();
    }

    #[inline]
    fn mark(&self, tile: Tile) -> u64 {
        self.marks[index(self.width, tile)]
    }
}

#[inline]
fn index(width: usize, tile: Tile) -> usize {
    usize::from(tile.y) * width + usize::from(tile.x)
}

#[inline]
fn cost_of(mark: u64) -> Cost {
    Cost(!((mark >> PARENT_BITS) as u32))
}
