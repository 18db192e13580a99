//! What a sweep found.

use std::fmt;

use distrs::StudentsT;
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_with::{As, DisplayFromStr};

use super::Plan;
use crate::analysis::Value;

/// The end of one run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    pub seed: u64,
    pub hash: u64,
    /// One for each measure. They are written as text, which keeps every bit, and infinities too.
    #[serde(with = "As::<Vec<DisplayFromStr>>")]
    pub values: Vec<f64>,
}

/// A mean, and its 95% confidence interval by Student's t.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// One sample shows no spread, so its interval is the sample itself. Any undefined one spoils the rest.
    pub fn of(samples: &[f64]) -> Self {
        let (count, first) = (samples.len() as f64, samples.first().copied().unwrap_or(f64::NAN));
        // Taken from the first, so that equal samples have exactly their own value as their mean.
        let mean = first + samples.iter().map(|sample| sample - first).sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum();
        let margin = match samples.len() {
            0 | 1 => 0.0,
            _ => StudentsT::ppf(0.975, count - 1.0) * (squares / (count - 1.0) / count).sqrt(),
        };
        Self { mean, low: mean - margin, high: mean + margin }
    }

    /// Half the width of the interval.
    pub fn margin(self) -> f64 {
        self.high - self.mean
    }
}

/// Such as `41.3 ± 0.8`, or only the mean if nothing varied.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value(self.mean).rounded().fmt(f)?;
        if self.margin() > 0.0 { write!(f, " ± {}", Value(self.margin()).rounded()) } else { Ok(()) }
    }
}

#[derive(Clone, Debug)]
pub struct Results {
    pub plan: Plan,
    /// By the number of the run.
    pub readings: Vec<Reading>,
    /// By combination, and then measure.
    pub estimates: Vec<Vec<Estimate>>,
}

impl Results {
    pub(super) fn new(plan: Plan, readings: Vec<Reading>) -> Self {
        let estimates = |seeds: &[Reading]| {
            let samples =
                |measure: usize| Vec::from_iter(seeds.iter().map(|it: &Reading| it.values[measure]));
            (0..plan.measures.len()).map(|measure| Estimate::of(&samples(measure))).collect()
        };
        Self { estimates: readings.chunks(plan.seeds).map(estimates).collect(), plan, readings }
    }

    /// The run of a combination whose value of a measure is nearest the mean.
    pub fn typical_run(&self, combination: usize, measure: usize) -> usize {
        let (first, mean) = (combination * self.plan.seeds, self.estimates[combination][measure].mean);
        let distance = |run: usize| (self.readings[run].values[measure] - mean).abs();
        (first..first + self.plan.seeds).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(first)
    }

    /// `[{"set": {PATH: value}, "measures": {EXPR: {"mean", "low", "high"}}}]`
    pub fn json(&self) -> serde_json::Value {
        let entry = |(combination, estimates): (usize, &Vec<Estimate>)| {
            let set = self.plan.settings(combination).into_iter().map(|it| (it.path, typed(it.value)));
            let measures = self.plan.measures.iter().zip(estimates).map(|(text, it)| {
                let [mean, low, high] = [it.mean, it.low, it.high].map(|number| Value(number).json());
                (text.as_str(), json!({ "mean": mean, "low": low, "high": high }))
            });
            json!({ "set": serde_json::Value::from_iter(set), "measures": serde_json::Value::from_iter(measures) })
        };
        self.estimates.iter().enumerate().map(entry).collect()
    }

    /// Headings, and then a row for each combination: its values, and the mean, low and high of each measure.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let ends = |text: &String| ["mean", "low", "high"].map(|end| format!("{text} {end}"));
        let paths = self.plan.axes.iter().map(|axis| axis.path.clone());
        let headings = paths.chain(self.plan.measures.iter().flat_map(ends)).collect();
        let row = |(combination, estimates): (usize, &Vec<Estimate>)| {
            let numbers = estimates.iter().flat_map(|it| [it.mean, it.low, it.high]);
            let values = self.plan.settings(combination).into_iter().map(|setting| setting.value);
            values.chain(numbers.map(|number| Value(number).cell())).collect()
        };
        [headings].into_iter().chain(self.estimates.iter().enumerate().map(row)).collect()
    }
}

/// A number, truth or quoted text is itself, and anything else is the text that was typed.
fn typed(value: String) -> serde_json::Value {
    let is_plain = |it: &serde_json::Value| it.is_number() || it.is_boolean() || it.is_string();
    serde_json::from_str(&value).ok().filter(is_plain).unwrap_or_else(|| value.into())
}
