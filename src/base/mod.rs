//! Tiles, grids, ticks and typed ids: the words that every other layer speaks.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod column;
mod cost;
mod grid;
mod id;
mod id_set;
mod lookup;
mod memo;
mod queue;
mod ratio;
mod sector;
mod stretch;
mod table;
mod terrain;
mod tile;
mod wheel;

pub use column::Column;
pub use cost::Cost;
pub use grid::Grid;
pub(crate) use id::define_id;
pub use id::{BeltId, ColonistId, Id, ItemId, JobId, RoomId, RouteId, StationId, ZoneId};
pub use id_set::IdSet;
pub use lookup::Lookup;
pub use memo::Memo;
pub use queue::Queue;
pub use ratio::Ratio;
pub use sector::{Mask, Sector};
pub use stretch::Stretch;
pub use table::{Catalog, Table};
pub use terrain::{RowsError, Terrain};
pub use tile::{Dir, Offset, Rect, Tile};
pub use wheel::Wheel;

/// A moment, counted in steps from the scenario as loaded, or a number of such steps.
pub type Tick = u64;

/// The longest side of a map, in tiles.
pub const MAX_SIDE: u16 = 4096;
