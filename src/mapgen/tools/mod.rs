//! What the generators share: chance, a map to draw on, and ways to join floors up and part them into rooms.

pub mod areas;
pub mod canvas;
pub mod chambers;
pub mod dice;
pub mod doors;
pub mod flood;
pub mod lattice;
pub mod partition;
pub mod tunnels;
