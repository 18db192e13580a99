//! The window, driven as a person would drive it, with no display.

mod files;
mod harness;
mod inspector;
mod tables;
mod time;
