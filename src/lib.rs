//! Undercroft simulates colonies and factories, and explains what they do.
//!
//! Each module imports only from those listed before it in `docs/architecture.md`.

pub mod analysis;
pub mod base;
pub mod cli;
pub mod defs;
#[cfg(feature = "gui")]
pub mod gui;
pub mod history;
pub mod mapgen;
pub mod nav;
pub mod scenario;
pub mod sim;
pub mod world;

/// Runs the manual's Rust example as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../docs/testing.md")]
struct TestingPage;
