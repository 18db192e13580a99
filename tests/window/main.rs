//! The window, driven as a person would drive it, with no display.

mod crash;
mod definitions;
mod design;
mod economy;
mod files;
mod harness;
mod inspector;
mod layout;
mod map;
mod measure;
mod play;
mod recipes;
mod story;
mod tables;
mod time;
mod travel;
mod why;
