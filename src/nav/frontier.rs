//! The working memory of a best-first search over tiles. Starting a new search clears nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::{Cost, Grid, Terrain, Tile};

/// A mark is the search's number, this bit, and the inverted cost, from the top down. So one comparison tells
/// that an offer beats both a dearer one and whatever an earlier search left, but not a settled tile.
const SETTLED: u64 = 1 << 32;
const NEXT_SEARCH: u64 = SETTLED << 1;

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
    search: u64,
    // Plain integers, because the system hands out zeroed memory without touching it.
    marks: Vec<u64>,
    parents: Vec<u32>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Frontier {
    pub fn restart(&mut self, map: &Grid<Terrain>) {
        self.search = self.search.wrapping_add(NEXT_SEARCH);
        if self.marks.is_empty() || self.search == 0 {
            let (width, height) = (usize::from(map.width()), usize::from(map.height()));
            (self.marks, self.parents) = (vec![0; width * height], vec![0; width * height]);
            (self.width, self.search) = (width, NEXT_SEARCH);
        }
        self.queue.clear();
    }

    /// Queues `tile` unless it is settled or already has a way as cheap. `remaining` estimates the rest of the walk.
    #[inline(always)]
    pub fn offer(&mut self, tile: Tile, cost: Cost, parent: Tile, remaining: impl FnOnce() -> Cost) {
        let (index, mark) = (self.index(tile), self.search | u64::from(!cost.0));
        if mark > self.marks[index] {
            self.marks[index] = mark;
            self.parents[index] = pack(parent);
            self.queue.push(entry(tile, cost, remaining()));
        }
    }

    /// Settles the most promising tile and returns it with its cost, unless its estimated total is over `limit`.
    #[inline]
    pub fn settle(&mut self, limit: Cost) -> Option<(Tile, Cost)> {
        while let Some(&Reverse(entry)) =
            self.queue.peek().filter(|entry| entry.0 >> 32 <= u64::from(limit.0))
        {
            self.queue.pop();
            let tile = unpack(entry as u32);
            let index = self.index(tile);
            let mark = &mut self.marks[index];
            if *mark & SETTLED == 0 {
                *mark |= SETTLED;
                return Some((tile, Cost(!*mark as u32)));
            }
        }
        None
    }

    /// The cheapest way found so far to `tile`, or `Cost::MAX`.
    #[inline]
    pub fn cost(&self, tile: Tile) -> Cost {
        let mark = self.marks[self.index(tile)];
        if mark >= self.search { Cost(!mark as u32) } else { Cost::MAX }
    }

    #[inline]
    pub fn is_settled(&self, tile: Tile) -> bool {
        self.marks[self.index(tile)] >= self.search | SETTLED
    }

    #[inline]
    pub fn parent(&self, tile: Tile) -> Tile {
        unpack(self.parents[self.index(tile)])
    }

    /// The tiles on the way to `tile`, last first, without the start: which is its own parent.
    pub fn trail(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        std::iter::successors(Some(tile), |&tile| Some(self.parent(tile)))
            .take_while(|&tile| self.parent(tile) != tile)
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
    fn index(&self, tile: Tile) -> usize {
        usize::from(tile.y) * self.width + usize::from(tile.x)
    }
}
