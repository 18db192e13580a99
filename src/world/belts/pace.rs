//! How long an item takes over belt tiles.
//!
//! A belt of whole `ticks` times each item from when it came. Any other moves on beats, which are the
//! multiples of its `ticks` rounded up: 3, 5, 8, 10 for 2.5. So its rate is exact, with no remainder to keep.

use crate::base::{Ratio, Tick};

/// Ticks a tile, at least 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pace(pub Ratio);

impl Pace {
    /// When an item that moves at `tick` can have made so many more moves.
    #[inline(always)]
    pub fn after(self, tick: Tick, moves: u64) -> Tick {
        match self.0.as_whole() {
            Some(ticks) => tick + moves * ticks,
            None if moves == 0 => tick,
            None => self.beat(self.beats_by(tick) + moves),
        }
    }

    /// When an item that runs freely, and moves at `tick`, moved so many moves earlier; or 0.
    pub fn before(self, tick: Tick, moves: u64) -> Tick {
        match self.0.as_whole() {
            Some(ticks) => tick.saturating_sub(moves * ticks),
            None if moves == 0 => tick,
            None => self.beat(self.beats_by(tick).saturating_sub(moves)),
        }
    }

    /// How many moves such an item makes after `now` and before `tick`.
    pub fn moves_between(self, now: Tick, tick: Tick) -> u64 {
        match self.0.as_whole() {
            Some(ticks) => tick.saturating_sub(now + 1) / ticks,
            None => self.beats_by(tick).saturating_sub(self.beats_by(now) + 1),
        }
    }

    /// When an item may move that has `wait` ticks left. On beats, only one that is held up moves between them.
    pub fn next_move(self, now: Tick, wait: Tick, is_packed: bool) -> Tick {
        if self.0.as_whole().is_some() || is_packed && wait == 1 { now + wait } else { self.after(now, 1) }
    }

    #[cold]
    fn beat(self, nth: u64) -> Tick {
        (u128::from(nth) * u128::from(self.0.numerator())).div_ceil(self.0.denominator().into()) as Tick
    }

    #[cold]
    fn beats_by(self, tick: Tick) -> u64 {
        (u128::from(tick) * u128::from(self.0.denominator()) / u128::from(self.0.numerator())) as u64
    }
}
