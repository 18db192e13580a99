//! The window.

pub mod frame;
pub mod looks;
pub mod selection;
pub mod theme;
pub mod view;
pub mod widgets;
