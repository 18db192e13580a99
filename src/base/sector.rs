use super::{Cost, Dir, Rect, Tile};

/// One square of the coarse grid that bounds regions and files the ledgers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sector {
    pub row: u16,
    pub column: u16,
}

impl Sector {
    pub const SIDE: u16 = 12;

    pub const fn of(tile: Tile) -> Self {
        Self { row: tile.y / Self::SIDE, column: tile.x / Self::SIDE }
    }

    pub const fn origin(self) -> Tile {
        Tile::new(self.column * Self::SIDE, self.row * Self::SIDE)
    }

    /// May reach past the edge of the map.
    pub const fn bounds(self) -> Rect {
        let min = self.origin();
        Rect { min, max: Tile::new(min.x + Self::SIDE - 1, min.y + Self::SIDE - 1) }
    }
}

/// The first column of a word of a [`Mask`].
const EACH_ROW: u64 = 0x0001_0001_0001_0001;

/// A set of the tiles of one sector: three words of four rows, with sixteen bits to a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask([u64; 3]);

impl Mask {
    pub const EMPTY: Self = Self([0; 3]);

    const fn locate(tile: Tile) -> (usize, u64) {
        let (x, y) = (tile.x % Sector::SIDE, tile.y % Sector::SIDE);
        (y as usize / 4, 1 << (y % 4 * 16 + x))
    }

    pub const fn contains(&self, tile: Tile) -> bool {
        let (word, bit) = Self::locate(tile);
        self.0[word] & bit != 0
    }

    pub const fn set(&mut self, tile: Tile, present: bool) {
        let (word, bit) = Self::locate(tile);
        self.0[word] = if present { self.0[word] | bit } else { self.0[word] & !bit };
    }

    pub const fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    pub const fn len(&self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones()
    }

    pub fn without(self, other: Self) -> Self {
        Self([0, 1, 2].map(|word| self.0[word] & !other.0[word]))
    }

    /// These tiles, and those of the sector that are one straight step from them.
    pub fn grown(self) -> Self {
        let [top, middle, bottom] = self.0;
        let spread = |word: u64, above: u64, below: u64| {
            (word | word << 1 | word >> 1 | word << 16 | word >> 16 | above >> 48 | below << 48)
                & (0xfff * EACH_ROW)
        };
        Self([spread(top, 0, middle), spread(middle, top, bottom), spread(bottom, middle, 0)])
    }

    /// The tiles of the next sector towards `dir` that are one straight step from these.
    pub fn across(self, dir: Dir) -> Self {
        match dir {
            Dir::North => Self([0, 0, self.0[0] << 48]),
            Dir::South => Self([self.0[2] >> 48, 0, 0]),
            Dir::East => Self(self.0.map(|word| word >> 11 & EACH_ROW)),
            Dir::West => Self(self.0.map(|word| (word & EACH_ROW) << 11)),
            _ => Self::EMPTY,
        }
    }

    /// The tile that is nearest to `target` in a straight line, and how near. Looks at one tile a row.
    pub fn nearest(&self, sector: Sector, target: Tile) -> Option<(Cost, Tile)> {
        let origin = sector.origin();
        let column = u32::from(sector.bounds().nearest_to(target).x - origin.x);
        let mut nearest: Option<(Cost, Tile)> = None;
        for (word, mut bits) in (0..).zip(self.0) {
            while bits != 0 {
                let shift = bits.trailing_zeros() & !15;
                let row = (bits >> shift) as u16;
                bits &= !(0xffff << shift);
                let (left, right) =
                    ((row << (15 - column)).leading_zeros(), (row >> column).trailing_zeros());
                let x = if left <= right { column - left } else { column + right };
                let tile = Tile::new(origin.x + x as u16, origin.y + 4 * word + shift as u16 / 16);
                let distance = target.octile(tile);
                if nearest.is_none_or(|(best, _)| distance < best) {
                    nearest = Some((distance, tile));
                }
            }
        }
        nearest
    }

    /// Visits the column and row of each tile within the sector, in half the time that [`Self::tiles`] takes.
    #[inline(always)]
    pub fn for_each_offset(&self, mut visit: impl FnMut(u32, u32)) {
        for (top, mut bits) in [0, 4, 8].into_iter().zip(self.0) {
            while bits != 0 {
                let bit = bits.trailing_zeros();
                bits &= bits - 1;
                visit(bit % 16, top + bit / 16);
            }
        }
    }

    /// The tiles in reading order, given the sector that this is a mask of.
    pub fn tiles(mut self, sector: Sector) -> impl Iterator<Item = Tile> {
        let (origin, mut word) = (sector.origin(), 0);
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as u16;
            self.0[word] &= self.0[word] - 1;
            Some(Tile::new(origin.x + bit % 16, origin.y + 4 * word as u16 + bit / 16))
        })
    }
}

impl std::ops::BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self([0, 1, 2].map(|word| self.0[word] & other.0[word]))
    }
}

impl std::ops::BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([0, 1, 2].map(|word| self.0[word] | other.0[word]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_tile_is_the_nearest_of_all() {
        let sector = Sector { row: 1, column: 1 };
        for stride in [1, 5, 17, 61, 143] {
            let mut mask = Mask::EMPTY;
            sector.bounds().tiles().skip(stride / 2).step_by(stride).for_each(|tile| mask.set(tile, true));
            for target in Rect::around(Tile::new(18, 18), 12).tiles() {
                let nearest = mask.tiles(sector).map(|tile| target.octile(tile)).min();
                assert_eq!(mask.nearest(sector, target).map(|(distance, _)| distance), nearest);
            }
        }
    }
}
