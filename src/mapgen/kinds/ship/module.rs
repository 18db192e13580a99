//! A prefab part of a ship.

use super::HullZone;
use crate::base::{Dir, Grid, Terrain, Tile};
use crate::mapgen::tools::areas::Areas;
use crate::mapgen::tools::canvas::{right_of, rim};
use crate::mapgen::tools::doors;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module {
    pub name: String,
    pub zone: HullZone,
    /// The quarter turns clockwise that it may be given. With none it is not turned.
    pub turns: Vec<u8>,
    /// How many the ship must have.
    pub count: u32,
    /// How many more it has, if they fit.
    pub extra: u32,
    /// The tiles of the plan that no vent may open onto.
    pub furnished: Vec<Tile>,
    plan: Grid<Terrain>,
    /// The doors in its outer wall, and the way out through each.
    exits: Vec<(Tile, Dir)>,
    /// The middle of each of its rooms.
    rooms: Vec<Tile>,
}

/// Why a plan is not a module's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModuleError {
    #[error("a module is ringed by wall, `#`, and exits, `+`, and this one has a gap at {0}")]
    Gap(Tile),
    #[error("a module needs an exit: a door, `+`, in its outer wall")]
    NoExit,
    #[error("the door at {0} leads nowhere; it needs floor to walk onto, and a wall on either hand")]
    IdleDoor(Tile),
    #[error("part of this module can't be walked to from the rest")]
    Divided,
}

impl Module {
    /// One of it, anywhere in the hull, turned any way.
    pub fn new(name: impl Into<String>, plan: Grid<Terrain>) -> Result<Self, ModuleError> {
        let mut exits = Vec::new();
        for (tile, out) in rim(plan.bounds()) {
            match plan[tile] {
                Terrain::Wall => {}
                Terrain::Door => exits.push((tile, out)),
                Terrain::Floor | Terrain::Water => return Err(ModuleError::Gap(tile)),
            }
        }
        let leads_in = |&(tile, out): &(Tile, Dir)| {
            let hands = [right_of(out), right_of(out).opposite()].map(|hand| plan.at(tile.step(hand)));
            plan.at(tile.step(out.opposite())) == Terrain::Floor && hands == [Terrain::Wall; 2]
        };
        let works = |door| match exits.iter().find(|exit| exit.0 == door) {
            Some(exit) => leads_in(exit),
            None => doors::way_through(&plan, door).is_some(),
        };
        if let Some((door, _)) = plan.iter().find(|&(tile, &it)| it == Terrain::Door && !works(tile)) {
            return Err(ModuleError::IdleDoor(door));
        } else if exits.is_empty() {
            return Err(ModuleError::NoExit);
        } else if Areas::islands(&plan).sizes.len() > 1 {
            return Err(ModuleError::Divided);
        }
        Ok(Self {
            name: name.into(),
            zone: HullZone::Anywhere,
            turns: vec![0, 1, 2, 3],
            count: 1,
            extra: 0,
            furnished: Vec::new(),
            rooms: Areas::rooms(&plan).middles(),
            plan,
            exits,
        })
    }

    pub fn plan(&self) -> &Grid<Terrain> {
        &self.plan
    }

    pub(super) fn exits(&self) -> &[(Tile, Dir)] {
        &self.exits
    }

    pub(super) fn rooms(&self) -> &[Tile] {
        &self.rooms
    }
}
