//! A fault in what a file says, and the way to it through the file's fields.
//!
//! Reading keeps no positions, so a sound file pays nothing for them. The path becomes a line only
//! when there is something to report.

use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use crate::analysis::{ExprError, Unknown};
use crate::base::Ratio;

#[derive(Debug)]
pub struct Problem {
    pub message: String,
    /// Fields, keys, indices and listed names, outermost first.
    pub path: VecDeque<String>,
    /// The bytes at fault within the string that `path` leads to.
    pub part: Option<Range<usize>>,
}

pub type Checked<T = ()> = Result<T, Problem>;

impl Problem {
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), path: VecDeque::new(), part: None }
    }

    pub fn within(mut self, step: impl Display) -> Self {
        self.path.push_front(step.to_string());
        self
    }
}

impl From<Unknown> for Problem {
    fn from(unknown: Unknown) -> Self {
        Self::new(unknown)
    }
}

impl From<ExprError> for Problem {
    fn from(error: ExprError) -> Self {
        Self { part: Some(error.span), ..Self::new(error.message) }
    }
}

pub trait Within<T> {
    /// Says which field, key or index a failure lies in.
    fn within(self, step: impl Display) -> Checked<T>;
}

impl<T, E: Into<Problem>> Within<T> for Result<T, E> {
    fn within(self, step: impl Display) -> Checked<T> {
        self.map_err(|problem| problem.into().within(step))
    }
}

pub fn in_range<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Checked<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Problem::new(format!("{what} must be from {} to {}, not {value}", range.start(), range.end())))
}

pub fn above_zero(what: &str, value: Ratio, most: u64) -> Checked<Ratio> {
    if !value.is_zero() && value <= most.into() {
        return Ok(value);
    }
    Err(Problem::new(format!("{what} must be above 0 and at most {most}, not {value}")))
}

pub fn whole(what: &str, value: Ratio) -> Checked<u64> {
    value.as_whole().ok_or_else(|| Problem::new(format!("{what} must be a whole number, not {value}")))
}

/// Whether a field was given something other than its default.
pub fn differs<T: PartialEq>(given: Option<T>, default: T) -> bool {
    given.is_some_and(|given| given != default)
}
