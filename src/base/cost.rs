use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

use super::{Ratio, Tick};

/// The length or duration of a walk, in seventieths of a straight step.
///
/// 99/70 is √2 to five figures, and small enough that any walk inside one sector fits 16 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cost(pub u32);

impl Cost {
    pub const ZERO: Self = Self(0);
    pub const STRAIGHT: Self = Self(70);
    pub const DIAGONAL: Self = Self(99);
    pub const MAX: Self = Self(u32::MAX);

    /// How many times as long a step onto a station's body, a belt or an item takes.
    pub const CLUTTER_FACTOR: u32 = 4;

    /// The length of so many straight steps.
    pub const fn tiles(count: u32) -> Self {
        Self(count.saturating_mul(Self::STRAIGHT.0))
    }

    /// The shortest walk across open ground that is `dx` wide and `dy` high.
    pub const fn octile(dx: u32, dy: u32) -> Self {
        let (long, bend) = (if dx > dy { dx } else { dy }, Self::DIAGONAL.0 - Self::STRAIGHT.0);
        Self(long * (Self::STRAIGHT.0 - bend) + (dx + dy) * bend)
    }

    /// The ticks that pass before a walk of this cost is over.
    pub const fn ticks(self) -> Tick {
        self.0.div_ceil(Self::STRAIGHT.0) as Tick
    }

    /// How long a walk of this cost takes someone who is so many times as quick as usual.
    #[inline]
    pub fn at_speed(self, speed: Ratio) -> Self {
        if speed == Ratio::ONE {
            return self;
        }
        Self((Ratio::whole(self.0.into()) / speed).ceil().try_into().unwrap_or(u32::MAX))
    }

    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Saturates, so that `Cost::MAX` can stand for "no limit".
impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
