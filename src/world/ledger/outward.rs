use std::cmp::Reverse;

use smallvec::SmallVec;

use super::within::{Within, steps_within};
use super::{Shelf, Slot, Topic};
use crate::base::{Cost, MAX_SIDE, Mask, Rect, Sector, Tile};
use crate::nav::Survey;
use crate::world::World;

/// The entries of some shelves in order of their straight-line distance, which no walk can beat. Equals
/// come in reading order, and then by topic.
///
/// It gathers sectors in widening squares, and opens a crowded one only when it could hold the next entry.
/// It borrows nothing, so the world may change between calls; an entry may then be out of date.
#[derive(Clone, Debug)]
pub struct Outward {
    /// In order of their topics.
    slots: SmallVec<[Slot; 4]>,
    centre: Tile,
    within: Within,
    limit: Cost,
    /// Entries not yet given. At zero the search is over, however much map is left.
    remaining: u32,
    first_radius: u16,
    /// Of the last square gathered.
    radius: Option<u16>,
    /// No entry outside the sectors gathered so far is this near.
    horizon: Key,
    /// Both farthest first.
    entries: SmallVec<[Key; 16]>,
    batches: SmallVec<[Batch; 2]>,
}

/// An entry as one number that sorts: its distance, its tile and its shelf's place in the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

impl Key {
    const LAST: Self = Self(u64::MAX);

    #[inline]
    fn new(bound: Cost, tile: Tile, shelf: usize) -> Self {
        Self(u64::from(bound.0) << 44 | u64::from(tile.y) << 32 | u64::from(tile.x) << 20 | shelf as u64)
    }

    fn bound(self) -> Cost {
        Cost((self.0 >> 44) as u32)
    }

    fn tile(self) -> Tile {
        Tile::new((self.0 >> 20) as u16 & 0xfff, (self.0 >> 32) as u16 & 0xfff)
    }

    fn shelf(self) -> usize {
        self.0 as usize & 0xf_ffff
    }
}

/// What a crowded shelf has left in one sector.
#[derive(Clone, Copy, Debug)]
struct Batch {
    /// None of its tiles comes before this.
    key: Key,
    sector: Sector,
    tiles: Mask,
    /// Whether those outside the search have been taken out.
    is_sifted: bool,
}

/// With more entries than this to a sector, finding the nearest is quicker than listing them all.
const CROWDED: u32 = 5;

impl Outward {
    #[inline]
    pub fn new<'a>(
        shelves: impl IntoIterator<Item = &'a Shelf>,
        centre: Tile,
        within: Within,
        limit: Cost,
    ) -> Self {
        let mut search = Self {
            slots: SmallVec::new(),
            centre,
            within,
            limit,
            remaining: 0,
            // Wide enough that the first square is likely to hold the answer.
            first_radius: 11,
            radius: None,
            horizon: Key(0),
            entries: SmallVec::new(),
            batches: SmallVec::new(),
        };
        for shelf in shelves {
            if let count @ 1.. = within.count(shelf) {
                search.slots.push(shelf.slot);
                search.remaining += count;
                if shelf.is_denser_than(11) {
                    search.first_radius = 3;
                }
            }
        }
        search
    }

    pub fn within(&self) -> Within {
        self.within
    }

    #[inline]
    pub fn next(&mut self, world: &World) -> Option<(Cost, Tile, Topic)> {
        let key = self.next_key(world)?;
        Some((key.bound(), key.tile(), self.shelf(world, key).topic()))
    }

    /// Nothing farther than this will be given, or looked for.
    pub fn narrow(&mut self, limit: Cost) -> &mut Self {
        self.limit = self.limit.min(limit);
        self
    }

    /// The straight-line distance to the nearest entry.
    pub fn bound(&mut self, world: &World) -> Option<Cost> {
        self.next_key(world).map(Key::bound)
    }

    /// The entry with the shortest walk from the survey's tile, which must be this search's centre.
    pub fn nearest(&mut self, world: &World, survey: &mut Survey<'_>) -> Option<(Cost, Tile, Topic)> {
        self.nearest_but(world, survey, &[])
    }

    /// As [`Self::nearest`], as if these entries weren't there.
    pub fn nearest_but(
        &mut self,
        world: &World,
        survey: &mut Survey<'_>,
        gone: &[(Tile, Topic)],
    ) -> Option<(Cost, Tile, Topic)> {
        let mut best: Option<(Cost, Tile, usize)> = None;
        while let Some(key) = self.next_key(world) {
            let (bound, tile, shelf) = (survey.at_least(key.bound()), key.tile(), key.shelf());
            if best.is_some_and(|best| best < (bound, tile, shelf)) {
                break;
            }
            if gone.iter().any(|&(at, topic)| at == tile && topic == self.shelf(world, key).topic()) {
                continue;
            }
            if let Some(distance) = survey.distance(tile, self.limit) {
                best = best.into_iter().chain([(distance, tile, shelf)]).min();
                self.limit = distance;
                if distance == bound {
                    break;
                }
            }
        }
        let shelves = &world.ledger().shelves;
        best.map(|(distance, tile, shelf)| (distance, tile, shelves[self.slots[shelf] as usize].topic()))
    }

    fn shelf<'w>(&self, world: &'w World, key: Key) -> &'w Shelf {
        &world.ledger().shelves[self.slots[key.shelf()] as usize]
    }

    fn next_key(&mut self, world: &World) -> Option<Key> {
        while self.remaining > 0 {
            let entry = self.entries.last().copied().unwrap_or(Key::LAST);
            let batch = self.batches.last().map_or(Key::LAST, |batch| batch.key);
            let first = entry.min(batch).min(self.horizon);
            if first == Key::LAST || first.bound() > self.limit {
                break;
            } else if first == self.horizon {
                self.gather(world);
            } else if first == entry {
                self.entries.pop();
                if self.within.contains(world.nav(), entry.tile()) {
                    self.remaining -= 1;
                    return Some(entry);
                }
            } else {
                self.open_batch(world);
            }
        }
        None
    }

    #[inline(never)]
    fn gather(&mut self, world: &World) {
        let (shelves, centre, limit) = (&world.ledger().shelves, self.centre, self.limit);
        if self.radius.is_none() && self.slots.len() > 1 {
            self.slots.sort_unstable_by_key(|&slot| shelves[slot as usize].topic());
        }
        let wanted = match self.radius {
            _ if self.remaining <= 4 => MAX_SIDE,
            None => self.first_radius,
            Some(last) => 2 * last + Sector::SIDE,
        };
        // One last square a little too wide costs less than two.
        let radius = if wanted.saturating_add(wanted / 2) < steps_within(limit) {
            wanted
        } else {
            steps_within(limit)
        };
        let known = self.radius.replace(radius).map(|last| Sector::span(Rect::around(centre, last)));
        let is_last = radius == steps_within(limit);
        self.horizon = if is_last {
            Key::LAST
        } else {
            Key::new(Cost::tiles(u32::from(radius) + 1), Tile::default(), 0)
        };

        let (entries, batches) = (&mut self.entries, &mut self.batches);
        for (place, &slot) in self.slots.iter().enumerate() {
            let shelf = &shelves[slot as usize];
            let is_crowded = shelf.is_denser_than(CROWDED);
            shelf.tiles.for_sectors_over(Rect::around(centre, radius), |sector, &tiles| {
                if known.is_some_and(|known| known.contains(sector.origin())) {
                } else if is_crowded {
                    let bound = centre.octile(sector.bounds().nearest_to(centre));
                    batches.push(Batch {
                        key: Key::new(bound, Tile::default(), place),
                        sector,
                        tiles,
                        is_sifted: false,
                    });
                } else {
                    tiles.for_each(sector, |tile| entries.push(Key::new(centre.octile(tile), tile, place)));
                }
            });
        }
        entries.sort_unstable_by_key(|&key| Reverse(key));
        batches.sort_unstable_by_key(|batch| Reverse(batch.key));
    }

    /// Moves the nearest tile of the nearest batch to the entries.
    #[inline(never)]
    fn open_batch(&mut self, world: &World) {
        let Some(Batch { key, sector, mut tiles, is_sifted }) = self.batches.pop() else { return };
        if !is_sifted {
            tiles = self.within.select(world.nav(), self.shelf(world, key), sector, tiles);
        }
        let Some((bound, tile)) = tiles.nearest(sector, self.centre) else { return };
        let key = Key::new(bound, tile, key.shelf());
        tiles.set(tile, false);
        self.entries.insert(self.entries.partition_point(|&other| other > key), key);
        let place = self.batches.partition_point(|other| other.key > key);
        self.batches.insert(place, Batch { key, sector, tiles, is_sifted: true });
    }
}
