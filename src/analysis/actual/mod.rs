//! What a run really did, over any span of it. `docs/measuring.md` is its manual.
//!
//! A [`Recording`] follows a world's events and keeps running totals. A [`Report`] is the difference between
//! two of those, and a [`Chart`] the differences between many. The rules count nothing for its sake.

mod chart;
mod lineage;
mod recording;
mod report;
mod timesheet;

pub use chart::{Chart, Quantity, Trace};
pub use recording::{Recording, Totals};
pub use report::{Account, LOSSES, Report};
pub use timesheet::Occupation;
