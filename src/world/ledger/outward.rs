use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::tile_set::Window;
use super::within::{Within, steps_within};
use super::{Shelf, Slot};
use crate::base::{Cost, MAX_SIDE, Mask, Sector, Tile};
use crate::world::World;

/// The entries of a shelf in order of their straight-line distance, which no walk can beat. Equals come in
/// reading order.
///
/// It gathers sectors in widening squares, and opens a crowded one only when it could hold the next entry.
/// It borrows nothing, so the world may change between calls; an entry may then be out of date.
#[derive(Clone, Debug)]
pub struct Outward {
    slot: Slot,
    centre: Tile,
    /// `None` if all the entries are inside.
    within: Option<Within>,
    /// The first that is too far.
    end: Key,
    /// Entries not yet given. At zero the search is over, however much map is left.
    remaining: u32,
    /// Of the last square gathered.
    radius: Option<u16>,
    /// Whether it gathers batches. The shelf may change meanwhile, but this must not.
    is_crowded: bool,
    /// No entry outside the sectors gathered so far is this near.
    horizon: Key,
    /// The nearest last. Most searches end with the first, so the rest are put in order only once it is gone.
    entries: SmallVec<[Key; 16]>,
    order: Order,
    /// Farthest first.
    batches: Vec<Batch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Whole,
    OnlyTheLast,
    Lost,
}

/// An entry's distance and tile, as one number that sorts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    const LAST: Self = Self(u64::MAX);

    #[inline]
    pub fn new(bound: Cost, tile: Tile) -> Self {
        Self(u64::from(bound.0) << 32 | u64::from(tile.reading_order()))
    }

    fn after(bound: Cost) -> Self {
        Self::new(bound, Tile::new(u16::MAX, u16::MAX))
    }

    pub fn bound(self) -> Cost {
        Cost((self.0 >> 32) as u32)
    }

    pub fn tile(self) -> Tile {
        Tile::new(self.0 as u16, (self.0 >> 16) as u16)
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

/// So few entries are gathered all at once, wherever they are.
const FEW: u32 = 4;

impl Outward {
    #[inline(always)]
    pub fn new(world: &World, shelf: &Shelf, centre: Tile, within: Within, limit: Cost) -> Self {
        let (remaining, is_all) = within.share(world.nav(), shelf);
        Self {
            slot: shelf.slot,
            centre,
            within: (!is_all).then_some(within),
            end: Key::after(limit),
            remaining,
            radius: None,
            is_crowded: false,
            horizon: Key(0),
            entries: SmallVec::new(),
            order: Order::Whole,
            batches: Vec::new(),
        }
    }

    /// For a shelf that may gain entries between calls, which must not be counted for those that it has now.
    pub fn while_it_fills(mut self) -> Self {
        if self.remaining > 0 {
            self.remaining = u32::MAX;
        }
        self
    }

    /// Nothing farther than this will be given, or looked for.
    #[inline(always)]
    pub fn narrow(&mut self, limit: Cost) -> &mut Self {
        self.end = self.end.min(Key::after(limit));
        self
    }

    /// The next entry, after its distance.
    #[inline(always)]
    pub fn next(&mut self, world: &World) -> Option<(Cost, Tile)> {
        while self.remaining > 0 {
            if self.order == Order::Lost {
                self.sort();
            }
            let entry = self.entries.last().copied().unwrap_or(Key::LAST);
            let batch = self.batches.last().map_or(Key::LAST, |batch| batch.key);
            let first = entry.min(batch).min(self.horizon);
            if first >= self.end {
                break;
            } else if first == self.horizon {
                self.gather(&world.ledger().shelves[self.slot as usize]);
            } else if first == entry {
                self.entries.pop();
                if self.order == Order::OnlyTheLast && self.entries.len() > 1 {
                    self.order = Order::Lost;
                }
                if self.within.is_none_or(|within| within.contains(world.nav(), entry.tile())) {
                    self.remaining -= 1;
                    return Some((entry.bound(), entry.tile()));
                }
            } else {
                self.open_batch(world);
            }
        }
        None
    }

    #[inline(never)]
    fn sort(&mut self) {
        let (entries, mut kept) = (&mut self.entries[..], 0);
        for place in 0..entries.len() {
            if entries[place] < self.end {
                entries[kept] = entries[place];
                kept += 1;
            }
        }
        entries[..kept].sort_unstable_by_key(|&key| Reverse(key));
        self.entries.truncate(kept);
        self.order = Order::Whole;
    }

    #[inline(never)]
    fn gather(&mut self, shelf: &Shelf) {
        let (centre, end, farthest) = (self.centre, self.end, steps_within(self.end.bound()));
        let wanted = match self.radius {
            None if shelf.len() <= FEW => MAX_SIDE,
            None => {
                self.is_crowded = shelf.is_crowded();
                shelf.first_radius(farthest)
            }
            // Far from a crowd, a square twice as wide as need be would take in most of it.
            Some(last) if self.is_crowded => {
                steps_within(shelf.no_nearer_than(centre)).max(last + last / 4) + Sector::SIDE
            }
            Some(last) => 2 * last + Sector::SIDE,
        };
        // One last square a little too wide costs less than two.
        let radius = if wanted + wanted / 2 < farthest { wanted } else { farthest };
        let (window, last) = (Window::around(centre, radius), self.radius.replace(radius));
        let passed = self.horizon;
        self.horizon = match radius == farthest {
            true => Key::LAST,
            false => Key::new(Cost::tiles(u32::from(radius) + 1), Tile::default()),
        };
        if self.is_crowded {
            return self.gather_batches(shelf, window, passed..self.horizon.min(end));
        }
        let entries = &mut self.entries;
        let mut nearest = last.and_then(|_| entries.pop()).unwrap_or(Key::LAST);
        let known = last.map(|last| Window::around(centre, last));
        shelf.tiles.for_sectors_in(window, |sector, tiles| {
            if known.is_none_or(|known| !known.contains(sector)) {
                let origin = sector.origin();
                let (left, top) =
                    (i32::from(origin.x) - i32::from(centre.x), i32::from(origin.y) - i32::from(centre.y));
                tiles.for_each_offset(|x, y| {
                    let bound =
                        Cost::octile((left + x as i32).unsigned_abs(), (top + y as i32).unsigned_abs());
                    let key = Key(Key::new(bound, origin).0 + u64::from(y << 16 | x));
                    let other = key.max(nearest);
                    nearest = key.min(nearest);
                    if other < end {
                        entries.push(other);
                    }
                });
            }
        });
        if nearest < end {
            entries.push(nearest);
        }
        self.order = Order::OnlyTheLast;
    }

    #[inline(never)]
    fn gather_batches(&mut self, shelf: &Shelf, window: Window, ring: Range<Key>) {
        let centre = self.centre;
        shelf.tiles.for_sectors_in(window, |sector, &tiles| {
            let key = Key::new(centre.octile(sector.bounds().nearest_to(centre)), Tile::default());
            if ring.contains(&key) {
                self.batches.push(Batch { key, sector, tiles, is_sifted: false });
            }
        });
        self.batches.sort_unstable_by_key(|batch| Reverse(batch.key));
    }

    /// Moves the nearest tile of the nearest batch to the entries.
    #[inline(never)]
    fn open_batch(&mut self, world: &World) {
        let Some(Batch { sector, mut tiles, is_sifted, .. }) = self.batches.pop() else { return };
        if let Some(within) = self.within.filter(|_| !is_sifted) {
            tiles = within.select(world.nav(), sector, tiles);
        }
        let Some((bound, tile)) = tiles.nearest(sector, self.centre) else { return };
        let key = Key::new(bound, tile);
        tiles.set(tile, false);
        if self.order != Order::Whole {
            self.sort();
        }
        self.entries.insert(self.entries.partition_point(|&other| other > key), key);
        let place = self.batches.partition_point(|other| other.key > key);
        self.batches.insert(place, Batch { key, sector, tiles, is_sifted: true });
    }
}
