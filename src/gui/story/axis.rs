//! The stretch of time that the Gantt chart shows.

use std::ops::Range;

use egui::{Align2, FontId, Rangef, Rect, Ui, pos2};

use crate::base::Tick;
use crate::defs::Clock;
use crate::gui::facts;
use crate::gui::theme::palette;
use crate::gui::view::View;

const SHORTEST: f64 = 20.0;
const LONGEST_IN_DAYS: f64 = 10.0;
/// The share of the chart that is left empty after the present.
const LEAD: f64 = 0.02;

#[derive(Default)]
pub struct Window {
    /// In ticks. Half a day until it is zoomed.
    length: Option<f64>,
    /// `None` while it keeps up with the present.
    pub start: Option<f64>,
}

/// A [`Window`] laid along the screen.
#[derive(Clone, Copy)]
pub struct Axis {
    pub start: f64,
    length: f64,
    pub across: Rangef,
}

impl Window {
    pub fn axis(&self, view: &View, across: Rangef) -> Axis {
        let length =
            self.length.unwrap_or((view.world.defs().clock.ticks_per_day as f64 / 2.0).max(SHORTEST));
        let start = self.start.unwrap_or(latest_start(view, length)).min(view.world.now() as f64);
        Axis { start, length, across }
    }

    /// By points of the screen. Coming to the present, it keeps up again.
    pub fn pan(&mut self, view: &View, axis: Axis, by: f32) {
        self.place(view, axis.tick_at(axis.across.min - by), axis.length);
    }

    /// About a point of the screen, or else the middle or the present.
    pub fn zoom(&mut self, view: &View, axis: Axis, factor: f32, about: Option<f32>) {
        let longest = (LONGEST_IN_DAYS * view.world.defs().clock.ticks_per_day as f64).max(SHORTEST);
        let length = (axis.length / f64::from(factor)).clamp(SHORTEST, longest);
        self.length = Some(length);
        if about.is_some() || self.start.is_some() {
            let pivot = axis.tick_at(about.unwrap_or(axis.across.center()));
            self.place(view, pivot - (pivot - axis.start) * length / axis.length, length);
        }
    }

    fn place(&mut self, view: &View, start: f64, length: f64) {
        self.start = Some(start.max(view.chronicle().began() as f64))
            .filter(|&start| start < latest_start(view, length));
    }
}

fn latest_start(view: &View, length: f64) -> f64 {
    (view.world.now() as f64 - length * (1.0 - LEAD)).max(view.chronicle().began() as f64)
}

impl Axis {
    pub fn ticks(self) -> Range<Tick> {
        self.start as Tick..(self.start + self.length).ceil() as Tick
    }

    pub fn x_of(self, tick: Tick) -> f32 {
        self.across.min + ((tick as f64 - self.start) / self.length) as f32 * self.across.span()
    }

    pub fn tick_at(self, x: f32) -> f64 {
        self.start + f64::from((x - self.across.min) / self.across.span()) * self.length
    }

    /// Writes the times in `ruler`, and rules a line down `chart` from each.
    pub fn draw(self, ui: &Ui, view: &View, ruler: Rect, chart: Rect) {
        let (palette, clock) = (palette(ui), view.world.defs().clock);
        let painter = ui.painter().with_clip_rect(ruler.union(chart));
        let hour = self.across.span() as f64 / self.length * clock.ticks_per_day as f64 / 24.0;
        let hours =
            [1, 2, 3, 6, 12, 24].into_iter().find(|&hours| f64::from(hours) * hour >= 84.0).unwrap_or(24);
        for tick in strokes(clock, hours, self.ticks()) {
            let x = self.x_of(tick);
            painter.vline(x, ruler.center().y..=chart.bottom(), (1.0, palette.line));
            let text =
                painter.layout_no_wrap(facts::time(view, tick), FontId::proportional(10.5), palette.weak);
            let place = Align2::LEFT_CENTER.anchor_size(pos2(x + 4.0, ruler.center().y), text.size());
            if place.right() <= ruler.right() {
                painter.galley(place.min, text, palette.weak);
            }
        }
    }
}

/// The ticks at which the clock strikes a multiple of `hours`.
fn strokes(clock: Clock, hours: u8, ticks: Range<Tick>) -> impl Iterator<Item = Tick> {
    (0..24).step_by(hours.into()).flat_map(move |hour| {
        (clock.next_stroke(hour, ticks.start)..ticks.end).step_by(clock.ticks_per_day as usize)
    })
}
