//! The pages that show what a run really did. `docs/measuring.md` is their manual.

mod actual;
pub mod figures;
pub mod graph;
mod plots;
mod policies;
mod surveyor;

pub use actual::Actual;
pub use plots::Plots;
pub use policies::Policies;
pub use surveyor::{Span, Surveyor};
