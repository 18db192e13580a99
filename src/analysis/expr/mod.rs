//! An expression, compiled to postfix steps so that no length of it can overflow the stack.

mod gauge;
mod measure;
mod parse;
#[cfg(test)]
mod tests;
mod value;

use std::ops::Range;

pub use gauge::Gauge;
pub(super) use measure::Reader;
pub use parse::MAX_DEPTH;
pub use value::Value;

use self::gauge::Comparison;
use self::measure::{Counter, Measure};
use super::{Role, Vocabulary};
use crate::defs::{Defs, ItemKindId, NeedId};
use crate::world::World;

/// A formula over measures, for worlds that have the definitions it was read with.
///
/// True is 1 and false is 0. Whatever depends on `0 / 0` is undefined, and so not true.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expr {
    text: String,
    steps: Vec<Step>,
    /// Each distinct measure, and where it is first written.
    measures: Vec<(Measure, Range<usize>)>,
    mentions: Vec<Mention>,
    comparisons: Vec<Comparison>,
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

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Number(f64),
    /// An index into `measures`.
    Read(usize),
    Unary(Unary),
    Binary(Binary),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unary {
    Negate,
    Not,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Binary {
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

    /// This and the next two spare a list of thousands the search for each name.
    pub(crate) fn produced(item: ItemKindId, defs: &Defs) -> Self {
        Self::of_counter(format!("produced({})", defs.items[item].name), Counter::Produced(item))
    }

    pub(crate) fn consumed(item: ItemKindId, defs: &Defs) -> Self {
        Self::of_counter(format!("consumed({})", defs.items[item].name), Counter::Consumed(item))
    }

    pub(crate) fn satisfied(need: NeedId, defs: &Defs) -> Self {
        Self::of_counter(format!("satisfied({})", defs.needs[need].name), Counter::Satisfied(need))
    }

    fn of_counter(text: String, counter: Counter) -> Self {
        let measures = vec![(Measure::Counter(counter), 0..text.len())];
        Self { text, steps: vec![Step::Read(0)], measures, ..Self::default() }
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
        self.combine(&self.readings_since(earlier, &Reader::new(world)))
    }

    /// The value of each measure.
    pub(crate) fn readings(&self, world: &World) -> Vec<f64> {
        self.readings_since(&[], &Reader::new(world))
    }

    /// As [`Self::readings`], with counters counting only what came after the `earlier` readings.
    pub(super) fn readings_since(&self, earlier: &[f64], reader: &Reader) -> Vec<f64> {
        let mut readings =
            Vec::from_iter(self.measures.iter().map(|(measure, _)| measure.read(reader) as f64));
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
    fn combine_watching(&self, readings: &[f64], mut watch: impl FnMut(usize, [f64; 2], f64)) -> f64 {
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
    fn new(span: &Range<usize>, message: impl ToString) -> Self {
        Self { message: message.to_string(), span: span.clone() }
    }
}
