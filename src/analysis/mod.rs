//! Questions that a designer asks of a world. They read it and never write, but for the
//! `referee`, which keeps the score of its goals.

pub mod actual;
pub mod chain;
pub mod check;
mod chronicle;
mod expectation;
mod expr;
mod fixes;
mod flows;
mod influences;
mod problems;
mod prospect;
pub mod rates;
mod referee;
mod unknown;
mod vocabulary;
mod waste;
pub mod why;

pub use chronicle::{Activity, Chronicle, Entry, EventKind, EventKinds, Flows, Query, Span, Tally};
pub use expectation::{Expectation, Outcome, Trial, Verdict, When};
pub use expr::{Expr, ExprError, Gauge, MAX_DEPTH, Mention, Value};
pub use fixes::{Fix, fixes};
pub use flows::{MeanCycle, flows};
pub use influences::{Cause, Influence};
pub use problems::{Problem, Trouble, problems};
pub use prospect::{Prospect, RoomContents};
pub use unknown::Unknown;
pub use vocabulary::{Role, Vocabulary};
