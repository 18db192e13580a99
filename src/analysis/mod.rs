//! Questions that a designer asks of a world. They read it and never write.

mod chronicle;
mod expectation;
mod expr;
mod measure;
mod parse;
mod unknown;
mod vocabulary;
pub mod why;

pub use chronicle::{Activity, Chronicle, Entry, EventKind, EventKinds, Flows, Query, Span, Tally};
pub use expectation::{Expectation, Outcome, Trial, Verdict, When};
pub use expr::{Expr, ExprError, Mention, Value};
pub use parse::MAX_DEPTH;
pub use unknown::Unknown;
pub use vocabulary::{Role, Vocabulary};
