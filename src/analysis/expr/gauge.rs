//! How near an expression is to being true: the two sides of each of its comparisons.

use std::fmt;
use std::ops::Range;

use super::{Expr, Value, is_true};
use crate::base::Tick;
use crate::defs::{Clock, MAX_TICK};
use crate::world::World;

/// Where a comparison is, in an expression's text and among its steps.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Comparison {
    pub sides: [Range<usize>; 2],
    pub sign: &'static str,
    pub step: usize,
}

/// One comparison, as things are now.
#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    /// Left and right: each as written, and its value.
    pub sides: [(String, Value); 2],
    pub sign: &'static str,
    pub holds: bool,
}

impl Expr {
    /// One for each comparison, in the order written.
    pub fn gauges(&self, world: &World) -> Vec<Gauge> {
        let (mut gauges, mut comparisons) = (Vec::new(), self.comparisons.iter().peekable());
        self.combine_watching(&self.readings(world), |step, values, outcome| {
            if let Some(Comparison { sides, sign, .. }) = comparisons.next_if(|it| it.step == step) {
                let side = |n: usize| (self.text[sides[n].clone()].trim().to_owned(), Value(values[n]));
                gauges.push(Gauge { sides: [side(0), side(1)], sign, holds: is_true(outcome) });
            }
        });
        gauges
    }
}

impl Gauge {
    /// The tick at which it comes to hold, if it only waits for the `day` or the `tick`.
    pub fn deadline(&self, clock: Clock) -> Option<Tick> {
        let [(measure, _), (_, Value(limit))] = &self.sides;
        let first = match self.sign {
            ">=" | "==" => limit.ceil(),
            ">" => limit.floor() + 1.0,
            _ => return None,
        } as Tick;
        match measure.as_str() {
            "tick" => Some(first),
            "day" => Some(first.saturating_mul(clock.ticks_per_day).saturating_sub(clock.tick_of_day(0))),
            _ => None,
        }
        .map(|tick| tick.min(MAX_TICK))
    }

    /// For a bar: 1 once it holds, and until then the smaller side as a share of the larger.
    pub fn share(&self) -> f64 {
        let [left, right] = [0, 1].map(|side| self.sides[side].1.0);
        let share = left.min(right) / left.max(right);
        match self.holds {
            true => 1.0,
            false if (0.0..=1.0).contains(&share) && !(left + right).is_nan() => share,
            false => 0.0,
        }
    }
}

/// As in `stock(log): 3 of 10`, or `colonists: 5, needs == 0`.
impl fmt::Display for Gauge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(name, left), (_, right)] = &self.sides;
        match self.sign {
            ">=" => write!(f, "{name}: {left} of {right}"),
            sign => write!(f, "{name}: {left}, needs {sign} {right}"),
        }
    }
}
