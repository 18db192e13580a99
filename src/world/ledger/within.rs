use super::Shelf;
use crate::base::{Cost, MAX_SIDE, Mask, Rect, RoomId, Sector, Tile};
use crate::nav::{Access, IslandId, Nav};

/// The part of the map that a search may look at. Regions outside it are passed over whole.
#[derive(Clone, Copy, Debug)]
pub enum Within {
    Island(Access, IslandId),
    Room(RoomId),
}

impl Within {
    /// Wherever someone on `tile` can walk to; `None` if they can't be there at all.
    pub fn walk_of(nav: &Nav, access: Access, tile: Tile) -> Option<Self> {
        nav.island_at(access, tile).map(|island| Self::Island(access, island))
    }

    /// Never too few.
    pub fn count(self, shelf: &Shelf) -> u32 {
        match self {
            Self::Island(_, island) => shelf.on_island(island),
            Self::Room(room) => shelf.in_room(room),
        }
    }

    #[inline]
    pub(super) fn contains(self, nav: &Nav, tile: Tile) -> bool {
        match self {
            Self::Island(access, island) => nav.island_at(access, tile) == Some(island),
            Self::Room(room) => nav.room_at(tile) == Some(room),
        }
    }

    #[inline]
    fn holds_all_of(self, shelf: &Shelf) -> bool {
        !shelf.is_in_doorways() && self.count(shelf) == shelf.len()
    }

    /// Those of a shelf's `tiles` in one sector that are inside.
    pub(super) fn select(self, nav: &Nav, shelf: &Shelf, sector: Sector, tiles: Mask) -> Mask {
        if self.holds_all_of(shelf) {
            return tiles;
        }
        let inside = nav.regions_in(sector).filter(|&(region, _)| match self {
            Self::Island(access, island) => nav.island_of(access, region) == Some(island),
            Self::Room(room) => nav.room_of(region) == Some(room),
        });
        tiles & inside.fold(Mask::EMPTY, |all, (_, &region)| all | region)
    }
}

impl Shelf {
    /// Visits every entry within `limit` of `centre` in a straight line, in no order that means anything.
    #[inline(always)]
    pub fn for_each_around(
        &self,
        nav: &Nav,
        centre: Tile,
        within: Within,
        limit: Cost,
        mut visit: impl FnMut(Tile),
    ) {
        let holds_all = within.holds_all_of(self);
        self.tiles.for_sectors_over(Rect::around(centre, steps_within(limit)), |sector, tiles| {
            tiles.for_each(sector, |tile| {
                if centre.octile(tile) <= limit && (holds_all || within.contains(nav, tile)) {
                    visit(tile);
                }
            });
        });
    }

    /// The entries that [`Self::for_each_around`] visits.
    pub fn around(
        &self,
        nav: &Nav,
        centre: Tile,
        within: Within,
        limit: Cost,
    ) -> impl Iterator<Item = Tile> + use<> {
        let mut tiles = Vec::new();
        self.for_each_around(nav, centre, within, limit, |tile| tiles.push(tile));
        tiles.into_iter()
    }
}

pub(super) fn steps_within(limit: Cost) -> u16 {
    (limit.0 / Cost::STRAIGHT.0).min(MAX_SIDE.into()) as u16
}
