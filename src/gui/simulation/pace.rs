//! When each tick is due, and how fast they have really come.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speed {
    #[default]
    Normal,
    Fast,
    Faster,
    Max,
}

impl Speed {
    pub const ALL: [Self; 4] = [Self::Normal, Self::Fast, Self::Faster, Self::Max];

    pub const fn label(self) -> &'static str {
        match self {
            Self::Normal => "1×",
            Self::Fast => "4×",
            Self::Faster => "16×",
            Self::Max => "Max",
        }
    }

    pub fn tick_length(self, ticks_per_second: u32) -> Duration {
        let normal = Duration::from_secs(1) / ticks_per_second;
        match self {
            Self::Normal => normal,
            Self::Fast => normal / 4,
            Self::Faster => normal / 16,
            Self::Max => Duration::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    tick_length: Duration,
    tick_began: Instant,
    counting_since: Instant,
    counted: u32,
    rate: Option<f32>,
}

impl Pace {
    /// A world that falls further behind than this forgets the debt, so that it doesn't race afterwards.
    const MAX_DEBT: Duration = Duration::from_millis(250);
    const SAMPLE: Duration = Duration::from_millis(700);

    pub fn new(tick_length: Duration, now: Instant) -> Self {
        Self { tick_length, tick_began: now, counting_since: now, counted: 0, rate: None }
    }

    pub fn next_due(&self) -> Instant {
        self.tick_began + self.tick_length
    }

    pub fn count_tick(&mut self, now: Instant) {
        self.tick_began = if now > self.next_due() + Self::MAX_DEBT { now } else { self.next_due() };
        self.counted += 1;
        let sampled = now - self.counting_since;
        if sampled >= Self::SAMPLE {
            self.rate = Some(self.counted as f32 / sampled.as_secs_f32());
            (self.counting_since, self.counted) = (now, 0);
        }
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub fn fraction(&self, now: Instant) -> f32 {
        if self.tick_length.is_zero() {
            return 0.0;
        }
        (now - self.tick_began).div_duration_f32(self.tick_length).min(1.0)
    }

    /// Ticks a second, once there have been enough to tell.
    pub fn rate(&self) -> Option<f32> {
        self.rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_due(pace: &mut Pace, now: Instant) -> usize {
        std::iter::from_fn(|| (pace.next_due() <= now).then(|| pace.count_tick(now))).count()
    }

    #[test]
    fn late_wakings_cost_no_ticks() {
        let start = Instant::now();
        let mut pace = Pace::new(Speed::Fast.tick_length(10), start);
        let ticks: usize =
            (1..=100).map(|n| ticks_due(&mut pace, start + Duration::from_millis(70 * n))).sum();
        assert_eq!(ticks, 280);
        assert_eq!(pace.rate().map(f32::round), Some(40.0));
        assert_eq!(pace.fraction(start + Duration::from_micros(7_012_500)), 0.5);
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        let start = Instant::now();
        let mut pace = Pace::new(Speed::Normal.tick_length(10), start);
        assert_eq!(ticks_due(&mut pace, start + Duration::from_secs(3600)), 1);
    }
}
