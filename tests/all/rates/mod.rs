//! The solver against the simulation, and against its own rules on random recipes.

mod belts;
mod chain;
mod random;
