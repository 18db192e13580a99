use serde::{Deserialize, Serialize};

use super::MAX_TICK;
use crate::base::{Ratio, Tick};

/// Turns ticks into days and hours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub ticks_per_day: Tick,
    pub start_hour: u8,
    /// The window's pace at 1×, and what a recipe's `seconds` mean.
    pub ticks_per_second: u32,
}

impl Default for Clock {
    fn default() -> Self {
        Self { ticks_per_day: 600, start_hour: 0, ticks_per_second: 10 }
    }
}

impl Clock {
    /// Counts from 0.
    pub fn day(&self, tick: Tick) -> u64 {
        self.since_first_midnight(tick) / self.ticks_per_day
    }

    pub fn tick_of_day(&self, tick: Tick) -> Tick {
        self.since_first_midnight(tick) % self.ticks_per_day
    }

    pub fn minute_of_day(&self, tick: Tick) -> u64 {
        self.tick_of_day(tick) * 24 * 60 / self.ticks_per_day
    }

    pub fn hour(&self, tick: Tick) -> u64 {
        self.minute_of_day(tick) / 60
    }

    /// The first tick, from `tick` on, at which the clock strikes `hour`.
    pub fn next_stroke(&self, hour: u8, tick: Tick) -> Tick {
        self.next_after_midnight(self.start_of(hour), tick)
    }

    /// As [`Self::next_stroke`], for an hour such as 6.5.
    pub fn next_time(&self, hour: Ratio, tick: Tick) -> Tick {
        self.next_after_midnight((hour * Ratio::new(self.ticks_per_day, 24)).ceil(), tick)
    }

    /// As in `06:00, 18:30`.
    pub fn times(hours: &[Ratio]) -> String {
        let minutes = hours.iter().map(|&hour| (hour * 60.into()).floor());
        Vec::from_iter(minutes.map(|minute| format!("{:02}:{:02}", minute / 60, minute % 60))).join(", ")
    }

    fn next_after_midnight(&self, ticks: Tick, from: Tick) -> Tick {
        from + (ticks + self.ticks_per_day - self.tick_of_day(from)) % self.ticks_per_day
    }

    pub(super) fn is_sound(&self) -> bool {
        (1..=MAX_TICK).contains(&self.ticks_per_day) && self.start_hour < 24 && self.ticks_per_second > 0
    }

    fn start_of(&self, hour: u8) -> Tick {
        (Tick::from(hour) * self.ticks_per_day).div_ceil(24)
    }

    fn since_first_midnight(&self, tick: Tick) -> Tick {
        tick + self.start_of(self.start_hour)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_shows_the_hour_that_it_strikes() {
        let clock = Clock { ticks_per_day: 100, start_hour: 7, ..Clock::default() };
        assert_eq!((clock.day(0), clock.hour(0), clock.next_stroke(7, 0)), (0, 7, 0));
        for hour in 0..24 {
            let stroke = clock.next_stroke(hour, 1);
            assert_eq!(clock.hour(stroke), u64::from(hour));
            assert_ne!(clock.hour(stroke - 1), u64::from(hour));
        }
        assert_eq!(clock.day(clock.next_stroke(0, 0)), 1);
    }
}
