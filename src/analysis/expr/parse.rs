//! Reads an expression by precedence climbing.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::gauge::Comparison;
use super::measure::{Arguments, Measure};
use super::{Binary, Expr, ExprError, Step, Unary};
use crate::defs::Defs;

/// How deeply brackets, functions and signs may nest.
pub const MAX_DEPTH: usize = 64;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Whole,
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

/// A sign comes before any that it begins with.
const OPERATORS: [(&str, Binding, Binary); 12] = [
    ("or", Binding::Or, Binary::Or),
    ("and", Binding::And, Binary::And),
    ("==", Binding::Comparison, Binary::Equal),
    ("!=", Binding::Comparison, Binary::Unequal),
    ("<=", Binding::Comparison, Binary::AtMost),
    ("<", Binding::Comparison, Binary::Less),
    (">=", Binding::Comparison, Binary::AtLeast),
    (">", Binding::Comparison, Binary::Greater),
    ("+", Binding::Sum, Binary::Add),
    ("-", Binding::Sum, Binary::Subtract),
    ("*", Binding::Product, Binary::Multiply),
    ("/", Binding::Product, Binary::Divide),
];

/// What other languages write, and what this one does.
const HABITS: [(&str, &str); 4] = [("&&", "and"), ("||", "or"), ("=", "=="), ("!", "not")];

struct Parser<'a> {
    text: &'a str,
    defs: &'a Defs,
    /// Always on the start of a token, or at the end.
    position: usize,
    depth: usize,
    expr: Expr,
    /// Of each measure among the expression's, by how it is written.
    places: FxHashMap<&'a str, usize>,
}

pub(super) fn parse(text: &str, defs: &Defs) -> Result<Expr, ExprError> {
    let expr = Expr { text: text.to_owned(), ..Expr::default() };
    let mut parser = Parser { text, defs, position: 0, depth: 0, expr, places: FxHashMap::default() };
    parser.advance(0);
    parser.tighter_than(Binding::Whole)?;
    if parser.rest().is_empty() { Ok(parser.expr) } else { Err(parser.expected("an operator")) }
}

impl<'a> Parser<'a> {
    /// An operand, and all the operators after it that bind more tightly than `floor`.
    fn tighter_than(&mut self, floor: Binding) -> Result<(), ExprError> {
        let start = self.position;
        self.operand()?;
        let mut previous = floor;
        while let Some(&(sign, binding, operator)) =
            OPERATORS.iter().find(|&&(sign, binding, _)| binding > floor && self.sees(sign))
        {
            let span = self.advance(sign.len());
            if binding == Binding::Comparison && previous == binding {
                return Err(ExprError::new(&span, "comparisons don't chain; join them with `and`"));
            }
            self.tighter_than(binding)?;
            if binding == Binding::Comparison {
                let sides = [start..span.start, span.end..self.position];
                self.expr.comparisons.push(Comparison { sides, sign, step: self.expr.steps.len() });
            }
            self.expr.steps.push(Step::Binary(operator));
            previous = binding;
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<(), ExprError> {
        if self.take("(") {
            self.nested(Binding::Whole)?;
            self.require(")")
        } else if self.take("-") {
            self.unary(Unary::Negate, Binding::Product)
        } else if self.take("not") {
            self.unary(Unary::Not, Binding::And)
        } else if self.take("abs") {
            self.require("(")?;
            self.unary(Unary::Abs, Binding::Whole)?;
            self.require(")")
        } else if self.take("min") {
            self.extreme(Binary::Min)
        } else if self.take("max") {
            self.extreme(Binary::Max)
        } else if self.rest().starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            self.number()
        } else if self.word().is_empty() {
            Err(self.expected("a number or a measure"))
        } else {
            self.measure()
        }
    }

    fn nested(&mut self, floor: Binding) -> Result<(), ExprError> {
        if self.depth == MAX_DEPTH {
            let message = format!("this expression nests too deeply; the limit is {MAX_DEPTH} deep");
            return Err(ExprError::new(&self.token(), message));
        }
        self.depth += 1;
        self.tighter_than(floor)?;
        self.depth -= 1;
        Ok(())
    }

    fn unary(&mut self, operator: Unary, floor: Binding) -> Result<(), ExprError> {
        self.nested(floor)?;
        self.expr.steps.push(Step::Unary(operator));
        Ok(())
    }

    fn extreme(&mut self, operator: Binary) -> Result<(), ExprError> {
        self.require("(")?;
        self.nested(Binding::Whole)?;
        while self.take(",") {
            self.nested(Binding::Whole)?;
            self.expr.steps.push(Step::Binary(operator));
        }
        self.require(")")
    }

    fn number(&mut self) -> Result<(), ExprError> {
        let digits = self.word();
        let span = self.advance(digits.len());
        let number = digits.replace('_', "").parse();
        let number = number.map_err(|_| ExprError::new(&span, format!("`{digits}` is not a number")))?;
        self.expr.steps.push(Step::Number(number));
        Ok(())
    }

    fn measure(&mut self) -> Result<(), ExprError> {
        let name = self.word();
        let mut span = self.advance(name.len());
        let mut names = Vec::new();
        if self.take("(") {
            while !self.sees(")") && (names.is_empty() || self.take(",")) {
                names.push(self.name()?);
            }
            span.end = self.position + 1;
            self.require(")")?;
        }
        let Expr { measures, mentions, steps, .. } = &mut self.expr;
        let arguments = Arguments { text: self.text, defs: self.defs, names: &names, mentions };
        let measure = Measure::resolve(name, &span, arguments)?;
        let index = *self.places.entry(self.text[span.clone()].trim_end()).or_insert_with(|| {
            measures.push((measure, span));
            measures.len() - 1
        });
        steps.push(Step::Read(index));
        Ok(())
    }

    /// A measure's argument: any text up to a comma or bracket. Quotes are allowed, though never needed.
    fn name(&mut self) -> Result<Range<usize>, ExprError> {
        let name = self.rest().split([',', '(', ')']).next().unwrap_or_default().trim_end();
        if name.is_empty() {
            return Err(self.expected("a name"));
        }
        let span = self.advance(name.len());
        let quoted = name.len() > 2 && name.starts_with('"') && name.ends_with('"');
        Ok(if quoted { span.start + 1..span.end - 1 } else { span })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn word(&self) -> &'a str {
        self.rest().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').next().unwrap_or_default()
    }

    fn token(&self) -> Range<usize> {
        let sign = self.rest().chars().next().map_or(0, char::len_utf8);
        self.position..self.position + self.word().len().max(sign)
    }

    fn sees(&self, token: &str) -> bool {
        if token.starts_with(char::is_alphabetic) {
            self.word() == token
        } else {
            self.rest().starts_with(token)
        }
    }

    fn advance(&mut self, length: usize) -> Range<usize> {
        let passed = self.position..self.position + length;
        self.position = self.text.len() - self.text[passed.end..].trim_start().len();
        passed
    }

    fn take(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        if seen {
            self.advance(token.len());
        }
        seen
    }

    fn require(&mut self, token: &str) -> Result<(), ExprError> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> ExprError {
        let span = self.token();
        let habit =
            HABITS.iter().find(|(theirs, _)| self.sees(theirs) && !self.sees("==") && !self.sees("!="));
        let message = match (habit, &self.text[span.clone()]) {
            (Some((theirs, ours)), _) => format!("write `{ours}` in place of `{theirs}`"),
            (None, "") => format!("expected {what}, but the expression ends here"),
            (None, found) => format!("expected {what}, found `{found}`"),
        };
        ExprError::new(&span, message)
    }
}
