//! The sectors of a crowded shelf, nearest first.

use std::ops::Range;

use super::outward::Key;
use super::tile_set::TileSet;
use super::within::Within;
use crate::base::{Mask, Sector, Tile};
use crate::nav::Nav;

/// Of each row of sectors it holds only the nearest on either side, so a search from far away costs in
/// proportion to that distance, and not to the size of the crowd.
#[derive(Clone, Debug, Default)]
pub(super) struct Batches {
    /// Farthest first.
    waiting: Vec<Batch>,
    /// Those that it has looked along.
    rows: Range<u16>,
}

/// What a shelf has left in one sector.
#[derive(Clone, Copy, Debug)]
struct Batch {
    /// None of its tiles comes before this.
    key: Key,
    sector: Sector,
    /// Those inside the search. `None` until it is opened, which brings on the next in its row.
    tiles: Option<Mask>,
}

impl Batches {
    /// Nothing in the rows that it has looked along comes before this.
    #[inline(always)]
    pub fn first(&self) -> Key {
        self.waiting.last().map_or(Key::LAST, |batch| batch.key)
    }

    /// For a search of these tiles alone.
    pub fn add(&mut self, centre: Tile, sector: Sector, tiles: Mask) {
        self.insert(Batch { key: key_of(sector, centre), sector, tiles: Some(tiles) });
    }

    /// Looks along more rows, until those that are left can't hold the first. Returns what none of them can beat.
    #[inline(never)]
    pub fn widen(&mut self, set: &TileSet, centre: Tile, end: Key) -> Key {
        let (Some(extent), middle) = (set.extent, Sector::of(centre)) else { return Key::LAST };
        if self.rows.is_empty() {
            let row = Sector::of(extent.nearest_to(centre)).row;
            self.rows = row..row;
        }
        let all = Sector::of(extent.min).row..=Sector::of(extent.max).row;
        let column = Sector::of(extent.nearest_to(centre)).column;
        let bound_of =
            |row| if all.contains(&row) { key_of(Sector { row, column }, centre) } else { Key::LAST };
        let (mut above, mut below) = (bound_of(self.rows.start.wrapping_sub(1)), bound_of(self.rows.end));
        while above.min(below) <= self.first() && above.min(below) < end {
            let row = if below <= above {
                self.rows.end += 1;
                below = bound_of(self.rows.end);
                self.rows.end - 1
            } else {
                self.rows.start -= 1;
                above = bound_of(self.rows.start.wrapping_sub(1));
                self.rows.start
            };
            self.bring_on(set.west_of(row, middle.column + 1), centre, end);
            self.bring_on(set.east_of(row, middle.column), centre, end);
        }
        above.min(below)
    }

    /// Takes the nearest tile out of the first batch, if it has any left.
    #[inline(always)]
    pub fn open(
        &mut self,
        set: &TileSet,
        centre: Tile,
        end: Key,
        within: Option<(Within, &Nav)>,
    ) -> Option<Key> {
        let Batch { sector: sector @ Sector { row, column }, tiles, .. } = self.waiting.pop()?;
        let mut tiles = tiles.unwrap_or_else(|| {
            let is_east = column > Sector::of(centre).column;
            self.bring_on(
                if is_east { set.east_of(row, column) } else { set.west_of(row, column) },
                centre,
                end,
            );
            within.map_or(*set.mask(sector), |(within, nav)| within.select(nav, sector, *set.mask(sector)))
        });
        let (bound, tile) = tiles.nearest(sector, centre)?;
        let key = Key::new(bound, tile);
        tiles.set(tile, false);
        self.insert(Batch { key, sector, tiles: Some(tiles) });
        Some(key)
    }

    #[inline(always)]
    fn bring_on(&mut self, sector: Option<Sector>, centre: Tile, end: Key) {
        if let Some((sector, key)) = sector.map(|it| (it, key_of(it, centre))).filter(|it| it.1 < end) {
            self.insert(Batch { key, sector, tiles: None });
        }
    }

    #[inline]
    fn insert(&mut self, batch: Batch) {
        if self.waiting.capacity() == 0 {
            self.waiting.reserve_exact(16);
        }
        let place = self.waiting.iter().rposition(|other| other.key > batch.key).map_or(0, |it| it + 1);
        self.waiting.insert(place, batch);
    }
}

#[inline(always)]
fn key_of(sector: Sector, centre: Tile) -> Key {
    Key::new(centre.octile(sector.bounds().nearest_to(centre)), Tile::default())
}
