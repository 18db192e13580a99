//! The layers of the picture. Each draws only what is in view and what the player may see.
//!
//! A layer with too many things in view to draw them all finely draws them all plainly.

mod autotile;
pub mod belts;
pub mod colonists;
pub mod doors;
pub mod furniture;
pub mod highlight;
pub mod land;
pub mod night;
pub mod riders;
pub mod rooms;
pub mod stations;
pub mod stores;
pub mod trail;
pub mod works;
