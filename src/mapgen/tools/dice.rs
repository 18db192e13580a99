use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::base::{Dir, Rect, Tile};

/// Each part of a map has its own numbers, so that changing one part leaves the others as they were.
#[derive(Clone, Copy)]
pub enum Stream {
    River = 1,
    Walls = 2,
    Doors = 3,
    RoomKinds = 4,
    Vents = 5,
    Scatter = 6,
}

/// Chance from PCG's raw output, which its specification fixes. The ranges and shuffles of `rand` may
/// change from one version to the next, and every generated map would change with them.
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self(Pcg32::new(seed, stream as u64))
    }

    pub fn roll(&mut self, range: RangeInclusive<u16>) -> u16 {
        range.start() + self.below(usize::from(range.end() - range.start()) + 1) as u16
    }

    pub fn chance(&mut self, per_cent: u16) -> bool {
        self.below(100) < per_cent.into()
    }

    pub fn tile(&mut self, within: Rect) -> Tile {
        Tile::new(self.roll(within.min.x..=within.max.x), self.roll(within.min.y..=within.max.y))
    }

    pub fn dir(&mut self) -> Dir {
        Dir::STRAIGHT[self.below(4)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// One of the options, each as likely as its weight. `None` if they weigh nothing.
    pub fn weighted<T>(&mut self, mut options: impl Iterator<Item = (T, u32)> + Clone) -> Option<T> {
        let total: u64 = options.clone().map(|(_, weight)| u64::from(weight)).sum();
        let mark = ((u128::from(self.0.next_u32()) * u128::from(total)) >> 32) as u64;
        let mut passed = 0;
        options.find_map(|(option, weight)| {
            passed += u64::from(weight);
            (passed > mark).then_some(option)
        })
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }
}
