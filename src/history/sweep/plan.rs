//! Which runs a sweep is made of.

use serde::{Deserialize, Serialize};

use super::{Axis, Error};
use crate::base::Tick;
use crate::defs::MAX_TICK;
use crate::scenario::{Overrides, Setting};

/// The most runs that a sweep may have: its combinations times its seeds.
pub const MAX_RUNS: usize = 100_000;

/// Combinations are numbered with the last axis changing fastest, and runs by combination and then seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub axes: Vec<Axis>,
    /// How many: the scenario's own seed, and those that follow it.
    pub seeds: usize,
    /// Steps taken first, whose counts are left out of the measures.
    pub warm_up: Tick,
    pub ticks: Tick,
    pub measures: Vec<String>,
}

impl Plan {
    /// Finds the faults that don't depend on the scenario.
    pub fn check(&self) -> Result<(), Error> {
        let is_repeat =
            |&(place, axis): &(usize, &Axis)| self.axes[..place].iter().any(|it| it.path == axis.path);
        Err(Error::Plan(if let Some((_, axis)) = self.axes.iter().enumerate().find(is_repeat) {
            format!("`{}` is varied twice; give all its values at once", axis.path)
        } else if self.measures.is_empty() {
            "a sweep needs something to measure".into()
        } else if self.runs() == 0 {
            "a sweep needs at least one seed, and one value for each path".into()
        } else if self.runs() > MAX_RUNS {
            format!("this sweep has too many runs; the limit is {MAX_RUNS}, of combinations times seeds")
        } else if self.length().saturating_mul(self.runs() as Tick) > MAX_TICK {
            format!("this sweep is too long; the limit is {MAX_TICK} ticks in all")
        } else {
            return Ok(());
        }))
    }

    pub fn combinations(&self) -> usize {
        product(&self.axes)
    }

    pub fn runs(&self) -> usize {
        self.combinations().saturating_mul(self.seeds)
    }

    /// The steps of one run.
    pub fn length(&self) -> Tick {
        self.warm_up.saturating_add(self.ticks)
    }

    /// The place of a combination's value on an axis.
    pub fn place(&self, combination: usize, axis: usize) -> usize {
        combination / self.stride(axis) % self.axes[axis].values.len()
    }

    /// The combination that differs from this one only in its value on an axis.
    pub fn moved(&self, combination: usize, axis: usize, place: usize) -> usize {
        combination - self.place(combination, axis) * self.stride(axis) + place * self.stride(axis)
    }

    pub fn settings(&self, combination: usize) -> Vec<Setting> {
        let setting = |(index, axis): (usize, &Axis)| Setting {
            path: axis.path.clone(),
            value: axis.values[self.place(combination, index)].clone(),
        };
        self.axes.iter().enumerate().map(setting).collect()
    }

    pub(super) fn overrides(&self, combination: usize) -> Overrides {
        Overrides { seed: None, settings: self.settings(combination) }
    }

    fn stride(&self, axis: usize) -> usize {
        product(&self.axes[axis + 1..])
    }
}

fn product(axes: &[Axis]) -> usize {
    axes.iter().fold(1, |product, axis| product.saturating_mul(axis.values.len()))
}
