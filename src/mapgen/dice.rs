use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Each part of a map has its own numbers, so that changing one part leaves the others as they were.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    River = 1,
    Walls = 2,
    Doors = 3,
    RoomKinds = 4,
}

/// Chance from PCG's raw output, which its specification fixes. The ranges and shuffles of `rand` may
/// change from one version to the next, and every generated map would change with them.
pub(super) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self(Pcg32::new(seed, stream as u64))
    }

    pub fn roll(&mut self, range: RangeInclusive<u16>) -> u16 {
        range.start() + self.below(usize::from(range.end() - range.start()) + 1) as u16
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }
}
