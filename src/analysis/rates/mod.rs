//! Ideal rates, by linear programming. `docs/design.md` is the manual.
//!
//! [`plan`] finds the stations that a wanted rate takes, and [`capacity`] the most that the placed ones
//! can make. Both build a `network` with a row for each item and a column for each recipe, which
//! `program` solves. All rates are a tick.

mod capacity;
mod graph;
mod loops;
mod missing;
mod network;
mod outcome;
mod process;
mod program;
mod request;
mod sharing;
mod staffing;
mod target;

pub use capacity::capacity;
pub use loops::FreeLoop;
pub use missing::Impossible;
pub use outcome::{Balance, Limit, Line, Plan};
pub(super) use process::{first_kinds, net};
pub use request::{Colonists, Per, Rate, Request};
pub use staffing::Staffing;
pub use target::plan;

/// Three figures or a whole number, and a power of ten for a mere trace.
pub fn figure(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        ..1e-4 | 1e12.. => format!("{value:.1e}"),
        _ => super::Value(value).rounded().to_string(),
    }
}

/// Names in quotes, as in `` `a`, `b` and `c` ``. A long list is cut short.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    const MOST: usize = 8;
    let mut names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    if names.len() > MOST + 1 {
        let more = names.split_off(MOST).len();
        names.push(format!("{more} more"));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
