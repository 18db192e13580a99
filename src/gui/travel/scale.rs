//! A whole run laid along the screen.

use egui::{Rangef, Response};

use crate::base::Tick;
use crate::gui::view::View;

#[derive(Clone, Copy)]
pub struct Scale {
    pub start: Tick,
    pub end: Tick,
    across: Rangef,
}

impl Scale {
    /// To the end of the day that the longest branch has got to, so that it holds still as the world runs.
    pub fn of(view: &View, across: Rangef) -> Self {
        let (start, day) = (view.frame.branch.start(), view.world.defs().clock.ticks_per_day);
        let last = view.frame.branches.iter().map(|branch| branch.end).max().unwrap_or(start);
        Self { start, end: start + (last - start).max(1).next_multiple_of(day), across }
    }

    pub fn x_of(self, tick: Tick) -> f32 {
        let share = tick.saturating_sub(self.start) as f64 / (self.end - self.start) as f64;
        self.across.min + share as f32 * self.across.span()
    }

    pub fn tick_at(self, x: f32) -> Tick {
        let share = f64::from((x - self.across.min) / self.across.span()).clamp(0.0, 1.0);
        self.start + (share * (self.end - self.start) as f64).round() as Tick
    }

    /// The first tick and number of as many days as leave room to name each.
    pub fn days(self, view: &View) -> impl Iterator<Item = (Tick, u64)> + use<> {
        let clock = view.world.defs().clock;
        let width = self.x_of(self.start + clock.ticks_per_day) - self.across.min;
        let mut round = (0..15).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let every = round.find(|&days| days as f32 * width >= 72.0).unwrap_or(1 << 40);
        let first = clock.next_stroke(0, self.start);
        let first =
            first + (clock.day(first).next_multiple_of(every) - clock.day(first)) * clock.ticks_per_day;
        let ticks = (first..self.end).step_by(every.saturating_mul(clock.ticks_per_day) as usize);
        ticks.map(move |tick| (tick, clock.day(tick)))
    }

    /// The tick of this branch that the pointer is pressing on.
    pub fn pressed(self, response: &Response, view: &View) -> Option<Tick> {
        Some(self.tick_at(response.interact_pointer_pos()?.x).min(view.frame.branch.end))
    }
}
