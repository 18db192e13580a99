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

    /// Those of a shelf's `tiles` in one sector that are inside.
    fn select(self, nav: &Nav, shelf: &Shelf, sector: Sector, tiles: Mask) -> Mask {
        if !shelf.is_in_doorways() && self.count(shelf) == shelf.len() {
            return tiles;
        }
        let inside = nav.regions_in(sector).filter(|&(region, _)| match self {
            Self::Island(access, island) => nav.island_of(access, region) == Some(island),
            Self::Room(room) => nav.room_of(region) == Some(room),
        });
        tiles & inside.fold(Mask::EMPTY, |all, (_, &region)| all | region)
    }
}

/// The entries of some shelves in order of their straight-line distance, which no walk can beat.
///
/// It gathers sectors in widening squares, and opens one only when it could hold the next entry. It
/// borrows nothing, so the world may change between calls; an entry may then be out of date.
#[derive(Clone, Debug)]
pub struct Outward {
    slots: SmallVec<[Slot; 4]>,
    centre: Tile,
    within: Within,
    limit: Cost,
    /// Entries not yet given. At zero the search is over, however much map is left.
    remaining: u32,
    first_radius: u16,
    /// Of the last square gathered.
    radius: Option<u16>,
    /// Farthest first.
    gathered: SmallVec<[Batch; 6]>,
}

/// What one shelf has in one sector.
#[derive(Clone, Copy, Debug)]
struct Batch {
    /// To `nearest` once the batch is open, and until then to the sector.
    bound: Cost,
    nearest: Option<Tile>,
    slot: Slot,
    sector: Sector,
    tiles: Mask,
}

impl Outward {
    pub fn new<'a>(
        shelves: impl IntoIterator<Item = &'a Shelf>,
        centre: Tile,
        within: Within,
        limit: Cost,
    ) -> Self {
        let (mut slots, mut remaining, mut density) = (SmallVec::new(), 0, 0);
        for shelf in shelves {
            if let count @ 1.. = within.count(shelf) {
                slots.push(shelf.slot);
                remaining += count;
                density += shelf.density();
            }
        }
        // Wide enough that the first square is likely to hold the answer.
        let first_radius = match (remaining, density) {
            (..=4, _) => MAX_SIDE,
            (_, ..=11) => 13,
            _ => 4,
        };
        Self {
            slots,
            centre,
            within,
            limit,
            remaining,
            first_radius,
            radius: None,
            gathered: SmallVec::new(),
        }
    }

    pub fn within(&self) -> Within {
        self.within
    }

    pub fn next(&mut self, world: &World) -> Option<(Cost, Tile, Topic)> {
        while self.remaining > 0 {
            let mut batch = self.nearest_batch(world)?;
            let shelf = &world.ledger().shelves[batch.slot as usize];
            match batch.nearest {
                Some(tile) => batch.tiles.set(tile, false),
                None => batch.tiles = self.within.select(world.nav(), shelf, batch.sector, batch.tiles),
            }
            if let Some((bound, tile)) = batch.tiles.nearest(batch.sector, self.centre) {
                self.queue(Batch { bound, nearest: Some(tile), ..batch });
            }
            if let Some(tile) = batch.nearest {
                self.remaining -= 1;
                return Some((batch.bound, tile, shelf.topic()));
            }
        }
        None
    }

    /// The straight-line distance to the nearest entry.
    pub fn bound(mut self, world: &World) -> Option<Cost> {
        self.next(world).map(|(bound, ..)| bound)
    }

    /// The entry with the shortest walk from the survey's tile, which must be this search's centre.
    pub fn nearest(mut self, world: &World, survey: &mut Survey<'_>) -> Option<(Cost, Tile, Topic)> {
        let mut best: Option<(Cost, Tile, Topic)> = None;
        while let Some((bound, tile, topic)) = self.next(world) {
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

    fn nearest_batch(&mut self, world: &World) -> Option<Batch> {
        loop {
            // No entry outside the sectors gathered so far is nearer than this.
            let beyond = self.radius.map_or(Cost::ZERO, |radius| Cost::tiles(u32::from(radius) + 1));
            let has_all = self.radius.is_some_and(|radius| radius >= steps_within(self.limit));
            if has_all || self.gathered.last().is_some_and(|batch| batch.bound <= beyond) {
                return self.gathered.pop().filter(|batch| batch.bound <= self.limit);
            }
            self.gather(world);
        }
    }

    fn gather(&mut self, world: &World) {
        let radius = self.radius.map_or(self.first_radius, |last| 3 * last + 1).min(steps_within(self.limit));
        let known = self.radius.replace(radius).map(|last| Rect::around(self.centre, last));
        for slot in self.slots.clone() {
            let shelf = &world.ledger().shelves[slot as usize];
            for (sector, tiles) in shelf.sectors_over(Rect::around(self.centre, radius)) {
                let closest = sector.bounds().nearest_to(self.centre);
                if known.is_none_or(|known| !known.contains(closest)) {
                    self.queue(Batch {
                        bound: self.centre.octile(closest),
                        nearest: None,
                        slot,
                        sector,
                        tiles,
                    });
                }
            }
        }
    }

    fn queue(&mut self, batch: Batch) {
        if batch.bound <= self.limit {
            self.gathered.insert(self.gathered.partition_point(|other| other.bound >= batch.bound), batch);
        }
    }
}

impl Shelf {
    /// Every entry within `limit` of `centre` in a straight line, in no order that means anything.
    pub fn around(&self, nav: &Nav, centre: Tile, within: Within, limit: Cost) -> impl Iterator<Item = Tile> {
        let sectors = self.sectors_over(Rect::around(centre, steps_within(limit)));
        let tiles =
            sectors.flat_map(move |(sector, tiles)| within.select(nav, self, sector, tiles).tiles(sector));
        tiles.filter(move |&tile| centre.octile(tile) <= limit)
    }
}

fn steps_within(limit: Cost) -> u16 {
    (limit.0 / Cost::STRAIGHT.0).min(MAX_SIDE.into()) as u16
}
