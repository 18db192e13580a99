//! An expression, compiled to postfix steps so that no length of it can overflow the stack.

use std::fmt;
use std::ops::Range;

use super::gauge::Comparison;
use super::measure::Measure;
use super::{Role, Vocabulary, parse};
use crate::defs::Defs;
use crate::world::World;

/// A formula over measures, for worlds that have the definitions it was read with.
///
/// True is 1 and false is 0. Whatever depends on `0 / 0` is undefined, and so not true.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expr {
    pub(super) text: String,
    pub(super) steps: Vec<Step>,
    /// Each distinct measure, and where it is first written.
    pub(super) measures: Vec<(Measure, Range<usize>)>,
    pub(super) mentions: Vec<Mention>,
    pub(super) comparisons: Vec<Comparison>,
}

/// The place in an expression's text that names a station, colonist, zone or room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub role: Role,
    pub span: Range<usize>,
}

/// Why some text is not an expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ExprError {
    pub message: String,
    /// The bytes of the text that are at fault.
    pub span: Range<usize>,
}

/// Shows a number as a person would write it: `3`, `0.333333`, `undefined`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value(pub f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Number(f64),
    /// An index into `measures`.
    Read(usize),
    Unary(Unary),
    Binary(Binary),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Negate,
    Not,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Expr {
    /// Reads an expression in which every name is one that this world has, had or is scripted to have.
    pub fn parse(text: &str, world: &World) -> Result<Self, ExprError> {
        let expr = Self::compile(text, world.defs())?;
        expr.check_names(&Vocabulary::of(world))?;
        Ok(expr)
    }

    /// As [`Self::parse`], but takes the names of stations, colonists, zones and rooms on trust.
    pub fn compile(text: &str, defs: &Defs) -> Result<Self, ExprError> {
        parse::parse(text, defs)
    }

    #[doc(hidden)]
    pub fn check_names(&self, vocabulary: &Vocabulary) -> Result<(), ExprError> {
        self.mentions.iter().try_for_each(|Mention { role, span }| {
            vocabulary.check(*role, &self.text[span.clone()]).map_err(|unknown| ExprError::new(span, unknown))
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// In the order written.
    #[doc(hidden)]
    pub fn mentions(&self) -> &[Mention] {
        &self.mentions
    }

    pub fn value(&self, world: &World) -> f64 {
        self.combine(&self.readings(world))
    }

    pub fn holds(&self, world: &World) -> bool {
        is_true(self.value(world))
    }

    /// With counters counting only what came after the `earlier` readings, if there are any.
    pub(crate) fn value_since(&self, earlier: &[f64], world: &World) -> f64 {
        self.combine(&self.readings_since(earlier, world))
    }

    /// The value of each measure.
    pub(crate) fn readings(&self, world: &World) -> Vec<f64> {
        self.measures.iter().map(|(measure, _)| measure.read(world) as f64).collect()
    }

    /// As [`Self::readings`], with counters counting only what came after the `earlier` readings.
    pub(super) fn readings_since(&self, earlier: &[f64], world: &World) -> Vec<f64> {
        let mut readings = self.readings(world);
        for ((reading, earlier), (measure, _)) in readings.iter_mut().zip(earlier).zip(&self.measures) {
            if matches!(measure, Measure::Counter(_)) {
                *reading -= earlier;
            }
        }
        readings
    }

    /// Each reading beside its measure, as that was written.
    pub(super) fn label(&self, readings: &[f64]) -> Vec<(String, Value)> {
        let labels = self.measures.iter().map(|(_, span)| self.text[span.clone()].to_owned());
        labels.zip(readings.iter().copied().map(Value)).collect()
    }

    pub(super) fn combine(&self, readings: &[f64]) -> f64 {
        self.combine_watching(readings, |_, _, _| {})
    }

    /// Calls `watch` with the place, the operands and the result of each binary step.
    pub(super) fn combine_watching(
        &self,
        readings: &[f64],
        mut watch: impl FnMut(usize, [f64; 2], f64),
    ) -> f64 {
        let pop = |stack: &mut Vec<f64>| stack.pop().expect("the parser puts operands first");
        let mut stack = Vec::new();
        for (place, &step) in self.steps.iter().enumerate() {
            let value = match step {
                Step::Number(number) => number,
                Step::Read(measure) => readings[measure],
                Step::Unary(operator) => operator.apply(pop(&mut stack)),
                Step::Binary(operator) => {
                    let (right, left) = (pop(&mut stack), pop(&mut stack));
                    let result = operator.apply(left, right);
                    watch(place, [left, right], result);
                    result
                }
            };
            stack.push(value);
        }
        pop(&mut stack)
    }
}

pub(super) fn is_true(value: f64) -> bool {
    value != 0.0 && !value.is_nan()
}

impl Unary {
    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Negate => -value,
            Self::Not => Binary::Equal.apply(value, 0.0),
            Self::Abs => value.abs(),
        }
    }
}

impl Binary {
    fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            // One side can settle these, so `hauls == 0 or walked / hauls < 9` is always defined.
            Self::Or if is_true(left) || is_true(right) => 1.0,
            Self::And if left == 0.0 || right == 0.0 => 0.0,
            _ if left.is_nan() || right.is_nan() => f64::NAN,
            Self::Or => 0.0,
            Self::And => 1.0,
            Self::Equal => f64::from(left == right),
            Self::Unequal => f64::from(left != right),
            Self::Less => f64::from(left < right),
            Self::AtMost => f64::from(left <= right),
            Self::Greater => f64::from(left > right),
            Self::AtLeast => f64::from(left >= right),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl ExprError {
    pub(super) fn new(span: &Range<usize>, message: impl ToString) -> Self {
        Self { message: message.to_string(), span: span.clone() }
    }
}

impl Value {
    /// Whole if it is, and `null` if it is undefined or infinite.
    pub fn json(self) -> serde_json::Value {
        if (self.0 as i64) as f64 == self.0 { (self.0 as i64).into() } else { self.0.into() }
    }

    /// For CSV: every digit, and nothing if it is undefined or infinite.
    pub fn cell(self) -> String {
        if self.0.is_finite() { (self.0 + 0.0).to_string() } else { String::new() }
    }

    /// To three figures, or to a whole number if that has more.
    #[must_use]
    pub fn rounded(self) -> Self {
        let scale = 10_f64.powf((2.0 - self.0.abs().log10().floor()).clamp(0.0, 6.0));
        Self((self.0 * scale).round() / scale)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_nan() {
            return f.pad("undefined");
        }
        // Adding zero turns -0 into 0.
        f.pad(format!("{:.6}", self.0 + 0.0).trim_end_matches('0').trim_end_matches('.'))
    }
}
