//! A watch's values over time.

use std::sync::Arc;

use super::{Branch, Cancelled, Progress};
use crate::analysis::Expr;
use crate::base::Tick;
use crate::world::World;

/// More than a plot has pixels for. A longer run is sampled less often.
const MOST_SAMPLES: Tick = 1024;

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    expr: Arc<Expr>,
    samples: Vec<(Tick, f64)>,
    has_past: bool,
}

impl Series {
    pub(super) fn new(expr: &Expr) -> Self {
        Self { expr: Arc::new(expr.clone()), samples: Vec::new(), has_past: false }
    }

    pub(super) fn from_start(expr: &Expr, start: &World) -> Self {
        Self { samples: vec![(start.now(), expr.value(start))], has_past: true, ..Self::new(expr) }
    }

    pub fn expr(&self) -> &Expr {
        &self.expr
    }

    /// Oldest first.
    pub fn samples(&self) -> &[(Tick, f64)] {
        &self.samples
    }

    /// Whether it goes back to the start of the run.
    pub fn has_past(&self) -> bool {
        self.has_past
    }

    /// A second look in one tick, after a command, replaces the first.
    pub(super) fn observe(&mut self, world: &World, start: Tick) {
        let (age, stride) = (world.now() - start, stride(world.now() - start));
        if age.is_multiple_of(stride) {
            self.samples.pop_if(|(tick, _)| *tick == world.now());
            self.samples.push((world.now(), self.expr.value(world)));
            if (age / MOST_SAMPLES).is_power_of_two() && age.is_multiple_of(MOST_SAMPLES) {
                self.thin(start);
            }
        }
    }

    fn thin(&mut self, start: Tick) {
        let stride = stride(self.samples.last().map_or(0, |(tick, _)| tick - start));
        self.samples.retain(|(tick, _)| (tick - start).is_multiple_of(stride));
    }

    pub(super) fn until(&self, last: Tick) -> Self {
        let mut series = self.clone();
        series.samples.retain(|&(tick, _)| tick <= last);
        series
    }

    pub(super) fn fill(&mut self, past: &Self) {
        if past.expr == self.expr && !self.has_past {
            let first = self.samples.first().map_or(Tick::MAX, |&(tick, _)| tick);
            self.samples.splice(..0, past.samples.iter().copied().take_while(|&(tick, _)| tick < first));
            self.has_past = true;
            self.thin(past.samples.first().map_or(0, |&(start, _)| start));
        }
    }
}

fn stride(age: Tick) -> Tick {
    (age / MOST_SAMPLES + 1).next_power_of_two()
}

impl Branch {
    /// The values that a watch would have had, found by replaying the branch.
    pub fn sample(&self, expr: &Expr, progress: &Progress) -> Result<Series, Cancelled> {
        let (start, mut replay) = (self.start(), None);
        let mut series = Series { has_past: true, ..Series::new(expr) };
        progress.expect(self.recorded - start);
        for tick in (start..=self.recorded).step_by(stride(self.recorded - start) as usize) {
            let before = series.samples.last().map_or(start, |&(tick, _)| tick);
            let mut at = self.set_out(replay, tick);
            progress.count(at.now() - before)?;
            at.run_to(tick, &self.log, progress)?;
            series.samples.push((tick, expr.value(&at.world)));
            replay = Some(at);
        }
        Ok(series)
    }
}
