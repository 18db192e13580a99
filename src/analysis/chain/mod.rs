//! The graph of items and recipes. `docs/design.md` is the manual.
//!
//! [`Traffic`] says what flows, [`Outline`] which recipes to show, and [`Layout`] where. A [`Drawing`] puts
//! them together, for the window, SVG and DOT alike.

mod dot;
mod drawing;
mod graph;
mod layout;
mod outline;
mod route;
mod svg;
mod traffic;

pub use drawing::{Drawing, Flow};
pub use graph::{Edge, Node};
pub use layout::{Card, Layout, Point};
pub use outline::Outline;
pub use route::Route;
pub use traffic::{Reading, Traffic, placed};
