//! A set of tiles that can be changed, and searched by area, without a look at the empty parts.

use crate::base::{MAX_SIDE, Mask, Rect, Sector, Tile};

const WORDS: usize = (MAX_SIDE.div_ceil(Sector::SIDE) as usize).div_ceil(64);

#[derive(Clone, Debug, Default)]
pub(super) struct TileSet {
    rows: Vec<Row>,
    /// How many hold anything.
    pub sectors: u32,
}

/// One row of sectors, as far as the last that ever held anything.
#[derive(Clone, Debug, Default)]
struct Row {
    masks: Vec<Mask>,
    /// A bit for each mask that is not empty.
    occupied: [u64; WORDS],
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

    #[inline]
    pub fn change<R>(&mut self, sector: Sector, change: impl FnOnce(&mut Mask) -> R) -> R {
        let (row, column) = (usize::from(sector.row), usize::from(sector.column));
        if self.rows.get(row).is_none_or(|row| column >= row.masks.len()) {
            self.grow(row, column);
        }
        let Row { masks, occupied } = &mut self.rows[row];
        let result = change(&mut masks[column]);
        let (word, bit) = (&mut occupied[column / 64], 1 << (column % 64));
        if masks[column].is_empty() == (*word & bit != 0) {
            *word ^= bit;
            self.sectors = if *word & bit != 0 { self.sectors + 1 } else { self.sectors - 1 };
        }
        result
    }

    #[cold]
    fn grow(&mut self, row: usize, column: usize) {
        self.rows.resize_with(self.rows.len().max(row + 1), Row::default);
        self.rows[row].masks.resize(column + 1, Mask::EMPTY);
    }

    /// The sectors that hold anything, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Sector, Mask)> {
        (0..).zip(&self.rows).flat_map(|(row, Row { masks, .. })| {
            let held = (0..).zip(masks).filter(|(_, mask)| !mask.is_empty());
            held.map(move |(column, &mask)| (Sector { row, column }, mask))
        })
    }

    /// Visits those that overlap `area`.
    #[inline(always)]
    pub fn for_sectors_over(&self, area: Rect, mut visit: impl FnMut(Sector, &Mask)) {
        let (first, last) = (Sector::of(area.min), Sector::of(area.max));
        let (left, right) = (usize::from(first.column), usize::from(last.column).min(64 * WORDS - 1));
        let rows = self.rows.get(first.row.into()..self.rows.len().min(usize::from(last.row) + 1));
        for word in left / 64..right / 64 + 1 {
            let from_left = u64::MAX << left.saturating_sub(64 * word);
            let columns = from_left & u64::MAX >> (64 * word + 63).saturating_sub(right);
            for (row, Row { masks, occupied }) in (first.row..).zip(rows.unwrap_or_default()) {
                let mut bits = occupied[word] & columns;
                while bits != 0 {
                    let column = 64 * word + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    visit(Sector { row, column: column as u16 }, &masks[column]);
                }
            }
        }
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
            set.change(sector, |mask| mask.set(sector.origin(), true));
        }
        set.change(sector(64), |mask| *mask = Mask::EMPTY);
        let mut found = Vec::new();
        let area = Rect::spanning(sector(63).origin(), sector(128).bounds().max);
        set.for_sectors_over(area, |sector, _| found.push(sector.column));
        assert_eq!((found, set.sectors, set.iter().count()), (vec![63, 128], 6, 6));
    }
}
