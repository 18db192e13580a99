//! A set of tiles that can be changed, and searched by area, without a look at the empty parts.

use crate::base::{MAX_SIDE, Mask, Rect, Sector, Stretch, Tile};

/// A bit for each sector of a row, and room to read a word from any of its bytes.
type Bits = [u8; MAX_SIDE.div_ceil(Sector::SIDE).div_ceil(8) as usize + 8];

/// So many columns are in the word that begins at a column's byte, whichever bit of it that is.
const STRIP: usize = 56;

#[derive(Clone, Debug, Default)]
pub(super) struct TileSet {
    rows: Stretch<Row>,
    /// How many hold anything.
    pub sectors: u32,
    /// Around those that ever have.
    pub extent: Option<Rect>,
    /// How many sectors that has.
    pub range: u32,
}

/// One row of sectors.
#[derive(Clone, Debug)]
struct Row {
    masks: Stretch<Mask>,
    /// The masks that are not empty.
    occupied: Bits,
    /// Those that have been admitted.
    known: Bits,
}

impl Default for Row {
    fn default() -> Self {
        let none = [0; size_of::<Bits>()];
        Self { masks: Stretch::default(), occupied: none, known: none }
    }
}

impl TileSet {
    #[inline]
    pub fn mask(&self, sector: Sector) -> &Mask {
        let row = self.rows.get(usize::from(sector.row));
        row.and_then(|row| row.masks.get(usize::from(sector.column))).unwrap_or(&Mask::EMPTY)
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.mask(Sector::of(tile)).contains(tile)
    }

    /// The sector must have been [admitted](Self::admit).
    #[inline(always)]
    pub fn change<R>(&mut self, sector: Sector, change: impl FnOnce(&mut Mask) -> R) -> R {
        let (Row { masks, occupied, .. }, column) =
            (&mut self.rows[usize::from(sector.row)], usize::from(sector.column));
        let was_empty = masks[column].is_empty();
        let result = change(&mut masks[column]);
        if masks[column].is_empty() != was_empty {
            occupied[column / 8] ^= 1 << (column % 8);
            self.sectors = if was_empty { self.sectors + 1 } else { self.sectors - 1 };
        }
        result
    }

    pub fn admit(&mut self, sector: Sector) {
        let (row, column) = (usize::from(sector.row), usize::from(sector.column));
        let Row { masks, known, .. } = self.rows.entry(row);
        masks.entry(column);
        known[column / 8] |= 1 << (column % 8);
        let extent = self.extent.insert(self.extent.unwrap_or(sector.bounds()).union(sector.bounds()));
        self.range = extent.area() as u32 / u32::from(Sector::SIDE).pow(2);
    }

    /// Whether it has yet to be admitted.
    #[inline]
    pub fn is_new_to(&self, Sector { row, column }: Sector) -> bool {
        let row = self.rows.get(usize::from(row));
        row.is_none_or(|row| row.known[usize::from(column / 8)] >> (column % 8) & 1 == 0)
    }

    /// The sectors that hold anything, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Sector, Mask)> {
        self.rows.iter().flat_map(|(row, Row { masks, .. })| {
            let held = masks.iter().filter(|(_, mask)| !mask.is_empty());
            held.map(move |(column, &mask)| (Sector { row: row as u16, column: column as u16 }, mask))
        })
    }

    /// Visits those in the window.
    #[inline(always)]
    pub fn for_sectors_in(&self, mut window: Window, mut visit: impl FnMut(Sector, &Mask)) {
        let (top, rows) = self.rows.part(window.top..window.bottom);
        loop {
            let (strip, mut rest) = (window.strip, rows.iter());
            while let Some(row) = rest.find(|row| strip.of(row) != 0) {
                let (mut bits, number) = (strip.of(row), (top + rows.len() - 1 - rest.len()) as u16);
                while bits != 0 {
                    let column = 8 * strip.byte + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    visit(Sector { row: number, column: column as u16 }, &row.masks[column]);
                }
            }
            window.left += STRIP;
            if window.left >= window.right {
                return;
            }
            window.strip = Strip::of_columns(window.left, window.right);
        }
    }

    /// The last sector of a row that holds anything, of those before a column.
    #[inline]
    pub fn west_of(&self, row: u16, column: u16) -> Option<Sector> {
        let (held, mut right) = (self.rows.get(usize::from(row))?, usize::from(column));
        while right > 0 {
            let left = right.saturating_sub(STRIP);
            let strip = Strip::of_columns(left, right);
            if let Some(bit) = strip.of(held).checked_ilog2() {
                return Some(Sector { row, column: 8 * strip.byte as u16 + bit as u16 });
            }
            right = left;
        }
        None
    }

    /// The first, of those after it.
    #[inline]
    pub fn east_of(&self, row: u16, column: u16) -> Option<Sector> {
        let (held, mut left) = (self.rows.get(usize::from(row))?, usize::from(column) + 1);
        while left < held.masks.end() {
            let strip = Strip::of_columns(left, left + STRIP);
            if let bits @ 1.. = strip.of(held) {
                return Some(Sector { row, column: 8 * strip.byte as u16 + bits.trailing_zeros() as u16 });
            }
            left += STRIP;
        }
        None
    }

    /// Never false if any is in the window.
    #[inline(always)]
    pub fn may_show_in(&self, window: &Window) -> bool {
        let (_, rows) = self.rows.part(window.top..window.bottom);
        window.right > window.left + STRIP || rows.iter().any(|row| window.strip.of(row) != 0)
    }
}

/// The rows and columns of the sectors that overlap a square. The bottom and the right are one past the last.
#[derive(Clone, Copy)]
pub struct Window {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
    /// The first [`STRIP`] of its columns.
    strip: Strip,
}

/// Some columns of any row.
#[derive(Clone, Copy)]
struct Strip {
    byte: usize,
    columns: u64,
}

impl Window {
    #[inline(always)]
    pub fn around(centre: Tile, radius: u16) -> Self {
        let span = |middle: u16| {
            let (middle, radius, side) = (u32::from(middle), u32::from(radius), u32::from(Sector::SIDE));
            let last = (middle + radius).min(u32::from(MAX_SIDE) - 1);
            ((middle.saturating_sub(radius) / side) as usize, (last / side) as usize + 1)
        };
        let ((left, right), (top, bottom)) = (span(centre.x), span(centre.y));
        Self { top, bottom, left, right, strip: Strip::of_columns(left, right) }
    }

    pub(super) fn contains(&self, sector: Sector) -> bool {
        (self.top..self.bottom).contains(&sector.row.into())
            && (self.left..self.right).contains(&sector.column.into())
    }
}

impl Strip {
    #[inline(always)]
    fn of_columns(left: usize, right: usize) -> Self {
        let columns = !(u64::MAX << (right - left).min(STRIP)) << (left % 8);
        Self { byte: (left / 8).min(size_of::<Bits>() - 8), columns }
    }

    #[inline(always)]
    fn of(self, row: &Row) -> u64 {
        row.occupied[self.byte..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes) & self.columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_area_finds_its_sectors_on_both_sides_of_a_word() {
        let mut set = TileSet::default();
        let sector = |column| Sector { row: 2, column };
        for sector in [0, 62, 63, 64, 128, 129, 341].map(sector) {
            set.admit(sector);
            set.change(sector, |mask| mask.set(sector.origin(), true));
        }
        set.change(sector(64), |mask| *mask = Mask::EMPTY);
        let mut found = Vec::new();
        let window = Window::around(sector(96).origin(), 33 * Sector::SIDE - 1);
        set.for_sectors_in(window, |sector, _| found.push(sector.column));
        assert_eq!((found, set.sectors, set.iter().count()), (vec![63, 128], 6, 6));
        for column in 0..=341 {
            let held = || set.iter().map(|(sector, _)| sector);
            assert_eq!(set.west_of(2, column), held().filter(|it| it.column < column).last());
            assert_eq!(set.east_of(2, column), held().find(|it| it.column > column));
        }
    }
}
