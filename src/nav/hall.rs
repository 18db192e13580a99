//! Halls: rooms so plain that no search has to look inside them.
//!
//! Between two tiles of a solid rectangle the walk is the octile one, and every way out is a straight step
//! into a door.

use smallvec::SmallVec;

use super::ground::Moves;
use super::regions::{RegionId, Regions};
use super::{Access, Nav};
use crate::base::{Cost, Grid, Rect, Terrain, Tile};

/// These keep it cheap to recognise a hall after an edit, and keep its tables small.
const MOST_REGIONS: usize = 25;
const MOST_EXITS: usize = 12;

#[derive(Clone, Copy)]
pub struct Exit {
    pub door: Tile,
    /// The tile of the hall beside the door.
    pub step: Tile,
}

impl Exit {
    /// The walk between the door and a tile of the hall.
    #[inline]
    pub fn reach(self, inside: Tile) -> Cost {
        Cost(self.step.octile(inside).0 + Cost::STRAIGHT.0)
    }
}

#[derive(Clone)]
pub struct Hall {
    pub bounds: Rect,
    /// In reading order.
    pub exits: SmallVec<[Exit; 4]>,
}

impl Hall {
    /// The room made of `members` as a hall, if it is one.
    pub fn of(members: &[RegionId], regions: &Regions, terrain: &Grid<Terrain>) -> Option<Self> {
        if members.len() > MOST_REGIONS {
            return None;
        }
        let bounds = members.iter().map(|&id| regions[id].bounds()).reduce(Rect::union)?;
        let Rect { min, max } = bounds;
        if regions.size(members) != u32::from(max.x - min.x + 1) * u32::from(max.y - min.y + 1) {
            return None;
        }
        let doors = regions.doors_beside(members).into_iter();
        let exits: SmallVec<_> = doors.map(|door| Exit { door, step: bounds.nearest_to(door) }).collect();
        let leaves_diagonally = |exit: &Exit| {
            let mut moves = Moves::from(exit.step, |tile| terrain.at(tile).is_passable());
            moves.any(|dir| dir.is_diagonal() && !bounds.contains(exit.step.step(dir)))
        };
        (exits.len() <= MOST_EXITS && !exits.iter().any(leaves_diagonally)).then_some(Self { bounds, exits })
    }
}

impl Nav {
    #[inline]
    pub(super) fn hall_at(&self, tile: Tile) -> Option<&Hall> {
        self.hall_of(self.regions.at(tile)?)
    }

    #[inline]
    pub(super) fn hall_of(&self, region: RegionId) -> Option<&Hall> {
        self.rooms.of(region)?.hall.as_ref()
    }

    /// The tile on the far side of a door, if there is just one.
    pub(super) fn beyond(&self, access: Access, exit: Exit) -> Option<Tile> {
        let onward = self.ground.moves(access, exit.door).map(|dir| exit.door.step(dir));
        let mut onward = onward.filter(|&tile| tile != exit.step);
        onward.next().filter(|_| onward.next().is_none())
    }
}
