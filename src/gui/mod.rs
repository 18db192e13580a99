//! The window.

pub mod looks;
