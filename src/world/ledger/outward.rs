use smallvec::SmallVec;

use super::{Shelf, Slot, Topic};
use crate::base::{Cost, MAX_SIDE, Mask, Rect, RoomId, Sector, Tile};
use crate::nav::{Access, IslandId, Nav, Survey};
use crate::world::World;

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

    fn tiles(self, nav: &Nav, sector: Sector) -> Mask {
        let inside = nav.regions_in(sector).filter(|&(region, _)| match self {
            Self::Island(access, island) => nav.island_of(access, region) == Some(island),
            Self::Room(room) => nav.room_of(region) == Some(room),
        });
        inside.fold(Mask::EMPTY, |all, (_, &tiles)| all | tiles)
    }
}

/// The entries of some shelves in order of their straight-line distance, which no walk can beat.
///
/// It borrows nothing, so the world may change between calls; an entry may then be out of date.
#[derive(Clone, Debug)]
pub struct Outward {
    slots: SmallVec<[Slot; 4]>,
    centre: Tile,
    within: Within,
    limit: Cost,
    /// Entries not yet gathered. At zero the search is over, however much map is left.
    unseen: u32,
    radius: u16,
    /// Everything nearer than this has been gathered.
    covered: Cost,
    /// Farthest first.
    gathered: SmallVec<[(Cost, Tile, Slot); 16]>,
}

impl Outward {
    pub fn new<'a>(
        shelves: impl IntoIterator<Item = &'a Shelf>,
        centre: Tile,
        within: Within,
        limit: Cost,
    ) -> Self {
        let (mut slots, mut unseen, mut density) = (SmallVec::new(), 0, 0);
        for shelf in shelves {
            if let count @ 1.. = within.count(shelf) {
                slots.push(shelf.slot);
                unseen += count;
                density += shelf.density();
            }
        }
        // Each square should hold a handful of entries: enough to be worth a pass, and quick to sort.
        let radius = match (unseen, density) {
            (..=4, _) => MAX_SIDE,
            (_, ..=7) => 13,
            (_, ..=23) => 4,
            _ => 1,
        };
        Self { slots, centre, within, limit, unseen, radius, covered: Cost::ZERO, gathered: SmallVec::new() }
    }

    pub fn within(&self) -> Within {
        self.within
    }

    pub fn next(&mut self, world: &World) -> Option<(Cost, Tile, Topic)> {
        while self.gathered.is_empty() && self.unseen > 0 {
            self.gather(world);
        }
        let (bound, tile, slot) = self.gathered.pop()?;
        Some((bound, tile, world.ledger().shelves[slot as usize].topic()))
    }

    /// The straight-line distance to the nearest entry.
    pub fn bound(mut self, world: &World) -> Option<Cost> {
        while self.gathered.is_empty() && self.unseen > 0 {
            self.gather_unsorted(world);
        }
        self.gathered.iter().map(|&(bound, ..)| bound).min()
    }

    /// Everything that is left, in no order: cheaper than `next` for one who wants it all.
    pub fn all(&mut self, world: &World) -> impl Iterator<Item = Tile> {
        self.radius = MAX_SIDE;
        self.gather_unsorted(world);
        self.gathered.iter().map(|&(_, tile, _)| tile)
    }

    /// The entry with the shortest walk from the survey's tile, which must be this search's centre.
    pub fn nearest(mut self, world: &World, survey: &mut Survey<'_>) -> Option<(Cost, Tile, Topic)> {
        let mut best: Option<(Cost, Tile, Topic)> = None;
        while let Some((bound, tile, topic)) = self.next(world).filter(|&(bound, ..)| bound <= self.limit) {
            // One that could at best tie, and would lose the tie, isn't worth a walk.
            if best.is_none_or(|best| (bound, tile, topic) < best)
                && let Some(distance) = survey.distance(tile, self.limit)
            {
                best = best.into_iter().chain([(distance, tile, topic)]).min();
                self.limit = distance;
            }
        }
        best
    }

    fn gather(&mut self, world: &World) {
        self.gather_unsorted(world);
        self.gathered.sort_unstable_by(|a, b| b.cmp(a));
    }

    fn gather_unsorted(&mut self, world: &World) {
        if self.covered > self.limit {
            self.unseen = 0;
            return;
        }
        let radius = u32::from(self.radius).min(self.limit.0 / Cost::STRAIGHT.0) as u16;
        let square = Rect::around(self.centre, radius);
        let covered = if radius == MAX_SIDE { Cost::MAX } else { Cost::tiles(u32::from(radius) + 1) };
        for &slot in &self.slots {
            let shelf = &world.ledger().shelves[slot as usize];
            let has_outsiders = shelf.is_in_doorways() || self.within.count(shelf) < shelf.len();
            let is_dense = shelf.density() > 3;
            for (sector, mut filed) in shelf.sectors_over(square) {
                // A few entries are quicker to test one by one than to mask.
                if is_dense {
                    filed = filed & Mask::of_rect(sector, square);
                }
                if has_outsiders && !filed.is_empty() {
                    filed = filed & self.within.tiles(world.nav(), sector);
                }
                for tile in filed.tiles(sector) {
                    let bound = self.centre.octile(tile);
                    if (self.covered..covered).contains(&bound) && bound <= self.limit {
                        self.gathered.push((bound, tile, slot));
                        self.unseen = self.unseen.saturating_sub(1);
                    }
                }
            }
        }
        if radius == MAX_SIDE {
            self.unseen = 0;
        }
        (self.covered, self.radius) = (covered, (3 * radius + 1).min(MAX_SIDE));
    }
}
