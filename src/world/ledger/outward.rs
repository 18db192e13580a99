use std::cmp::Reverse;

use smallvec::SmallVec;

use super::batches::Batches;
use super::tile_set::Window;
use super::within::{Within, steps_within};
use super::{Shelf, Slot};
use crate::base::{Cost, MAX_SIDE, Sector, Tile};
use crate::nav::Nav;
use crate::world::World;

/// The entries of a shelf in order of their straight-line distance, which no walk can beat. Equals come in
/// reading order.
///
/// It gathers entries in widening squares, or from a crowded shelf takes them out of `Batches` one at a time.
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
    batches: Batches,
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
    pub(super) const LAST: Self = Self(u64::MAX);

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

/// So few entries are gathered all at once, wherever they are.
const FEW: u32 = 4;

/// A search that may look at under one part in so many of a shelf tries going straight to that part.
const ENCLAVE: u32 = 8;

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
            batches: Batches::default(),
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
            let batch = self.batches.first();
            let first = entry.min(batch).min(self.horizon);
            if first >= self.end {
                break;
            } else if first == self.horizon {
                self.gather(world);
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
    fn gather(&mut self, world: &World) {
        let shelf = &world.ledger().shelves[self.slot as usize];
        if self.horizon == Key(0) {
            if self.remaining < shelf.len() / ENCLAVE && self.gather_enclave(world.nav(), shelf) {
                return;
            }
            self.is_crowded = shelf.is_crowded();
        }
        if self.is_crowded {
            self.horizon = self.batches.widen(&shelf.tiles, self.centre, self.end);
            return;
        }
        let (centre, end, farthest) = (self.centre, self.end, steps_within(self.end.bound()));
        let wanted = match self.radius {
            None if shelf.len() <= FEW => MAX_SIDE,
            None => shelf.first_radius(farthest),
            Some(last) => 2 * last + Sector::SIDE,
        };
        // One last square a little too wide costs less than two.
        let radius = if wanted + wanted / 2 < farthest { wanted } else { farthest };
        let (window, last) = (Window::around(centre, radius), self.radius.replace(radius));
        self.horizon = match radius == farthest {
            true => Key::LAST,
            false => Key::new(Cost::tiles(u32::from(radius) + 1), Tile::default()),
        };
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

    /// Where a search may look at a small part of a shelf, it would meet mostly the rest on its way out.
    #[cold]
    fn gather_enclave(&mut self, nav: &Nav, shelf: &Shelf) -> bool {
        let Some(regions) = self.within.and_then(|within| within.few_regions(nav, shelf)) else {
            return false;
        };
        regions.into_iter().for_each(|(sector, tiles)| self.batches.add(self.centre, sector, tiles));
        (self.within, self.horizon) = (None, Key::LAST);
        true
    }

    /// Moves the nearest tile of the nearest batch to the entries.
    #[inline(never)]
    fn open_batch(&mut self, world: &World) {
        let (set, within) = (&world.ledger().shelves[self.slot as usize].tiles, self.within);
        let within = within.map(|it| (it, world.nav()));
        let Some(key) = self.batches.open(set, self.centre, self.end, within) else { return };
        if self.order != Order::Whole {
            self.sort();
        }
        self.entries.insert(self.entries.partition_point(|&other| other > key), key);
    }
}
