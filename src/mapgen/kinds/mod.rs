//! The generators themselves.

mod bsp;
mod caves;
mod dla;
mod drunkard;
mod interior;
mod maze;
mod offgrid;
mod river;
mod rooms;
pub mod ship;
mod voronoi;
mod wfc;

use super::parameter::Parameters;
use super::tools::areas::Areas;
use super::tools::canvas::Canvas;
use super::{Error, Generator, Kind, Workings};
use crate::base::{Rect, Tile};

/// Every kind of map.
pub static KINDS: [Kind; 11] = [
    Kind::of::<offgrid::Offgrid>("offgrid", (72, 44)),
    Kind::of::<rooms::Rooms>("rooms", (81, 51)),
    Kind::of::<bsp::Bsp>("bsp", (81, 51)),
    Kind::of::<interior::Interior>("interior", (64, 40)),
    Kind::of::<caves::Caves>("caves", (80, 50)),
    Kind::of::<drunkard::Drunkard>("drunkard", (80, 50)),
    Kind::of::<dla::Dla>("dla", (81, 51)),
    Kind::of::<maze::Maze>("maze", (81, 51)),
    Kind::of::<voronoi::Voronoi>("voronoi", (80, 50)),
    Kind::of::<wfc::Wfc>("wfc", (79, 49)),
    Kind::of::<ship::Ship>("ship", (88, 44)),
];

pub(super) trait Build: Parameters {
    const LOCKS_ROOMS: bool = false;

    /// The smallest width and height that it can work with.
    fn least(&self, _: &Generator) -> (u16, u16) {
        (9, 9)
    }

    /// The canvas is solid wall, and no smaller than [`Self::least`].
    fn build(&self, generator: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error>;
}

/// What a generator says of the map that it drew. See [`Generated`](super::Generated).
#[derive(Default)]
pub(super) struct Layout {
    pub rooms: Vec<Tile>,
    pub start: Option<Tile>,
    pub workings: Workings,
}

impl Layout {
    fn of_blocks(floors: impl IntoIterator<Item = Rect>) -> Self {
        Self { rooms: floors.into_iter().map(Rect::middle).collect(), ..Self::default() }
    }

    /// With whichever rooms have space to put things in.
    fn found_on(canvas: &Canvas) -> Self {
        Self { rooms: Areas::rooms(canvas).middles(), ..Self::default() }
    }
}
