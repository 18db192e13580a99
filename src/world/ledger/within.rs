use smallvec::SmallVec;

use super::{Shelf, Window};
use crate::base::{Cost, MAX_SIDE, Mask, RoomId, Sector, Tile};
use crate::nav::{Access, IslandId, Nav};

/// Of an island with more areas than this, counting what each holds would cost more than it saves.
const MOST_AREAS: usize = 32;
/// Nor is it worth a look in more regions than this, one by one.
const MOST_REGIONS: usize = 32;

/// The part of the map that a search may look at. Regions outside it are passed over whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Within {
    Island(IslandId),
    Room(RoomId),
}

impl Within {
    /// Wherever someone on `tile` can walk to; `None` if they can't be there at all.
    pub fn walk_of(nav: &Nav, access: Access, tile: Tile) -> Option<Self> {
        nav.island_at(access, tile).map(Self::Island)
    }

    /// Never too few.
    #[inline(always)]
    pub fn count(self, nav: &Nav, shelf: &Shelf) -> u32 {
        self.share(nav, shelf).0
    }

    /// Its [count](Self::count), and whether it is known to have every entry.
    #[inline(always)]
    pub fn share(self, nav: &Nav, shelf: &Shelf) -> (u32, bool) {
        let count = match &self {
            Self::Island(island) => match nav.areas_of(island) {
                areas if areas.len() > MOST_AREAS => return (shelf.len(), false),
                areas => shelf.in_areas(areas),
            },
            &Self::Room(room) => shelf.in_room(room),
        };
        (count, count == shelf.len() && !shelf.is_in_doorways())
    }

    #[inline]
    pub fn contains(self, nav: &Nav, tile: Tile) -> bool {
        match self {
            Self::Island(island) => nav.island_at(island.access(), tile) == Some(island),
            Self::Room(room) => nav.room_at(tile) == Some(room),
        }
    }

    /// The entries of a shelf that are on an island, unless there are many regions to look in.
    pub(super) fn few_regions(self, nav: &Nav, shelf: &Shelf) -> Option<SmallVec<[(Sector, Mask); 8]>> {
        let (Self::Island(island), false) = (self, shelf.is_in_doorways()) else { return None };
        let (mut found, mut spare) = (SmallVec::new(), MOST_REGIONS);
        for &area in nav.areas_of(&island).iter().filter(|&&area| shelf.in_areas(&[area]) > 0) {
            let regions = nav.regions_of_area(area);
            spare = spare.checked_sub(regions.size_hint().0)?;
            let held = regions.map(|(sector, &region)| (sector, *shelf.tiles.mask(sector) & region));
            found.extend(held.filter(|(_, tiles)| !tiles.is_empty()));
        }
        Some(found)
    }

    /// Those of some `tiles` of one sector that are inside.
    pub(super) fn select(self, nav: &Nav, sector: Sector, tiles: Mask) -> Mask {
        let inside = nav.regions_in(sector).filter(|&(region, _)| match self {
            Self::Island(island) => nav.island_of(island.access(), region) == Some(island),
            Self::Room(room) => nav.room_of(region) == Some(room),
        });
        tiles & inside.fold(Mask::EMPTY, |all, (_, &region)| all | region)
    }
}

impl Window {
    /// The sectors that a straight line of at most `limit` from `centre` can end in.
    #[inline(always)]
    pub fn within(centre: Tile, limit: Cost) -> Self {
        Self::around(centre, steps_within(limit))
    }
}

pub(super) fn steps_within(limit: Cost) -> u16 {
    (limit.0 / Cost::STRAIGHT.0).min(MAX_SIDE.into()) as u16
}
