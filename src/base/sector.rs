use super::{Dir, Rect, Tile};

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

    /// The tiles of `sector` that lie in `rect`, which must overlap it.
    pub fn of_rect(sector: Sector, rect: Rect) -> Self {
        let (origin, bounds) = (sector.origin(), sector.bounds());
        let (min, max) = (bounds.nearest_to(rect.min), bounds.nearest_to(rect.max));
        let columns = ((2 << (max.x - origin.x)) - (1 << (min.x - origin.x))) * EACH_ROW;
        let above = |row: u16, word: u16| match row.saturating_sub(4 * word) {
            rows @ 0..4 => (1 << (16 * rows)) - 1,
            _ => u64::MAX,
        };
        Self(
            [0, 1, 2]
                .map(|word| columns & above(max.y - origin.y + 1, word) & !above(min.y - origin.y, word)),
        )
    }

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
    fn the_mask_of_a_rect_holds_the_tiles_they_share() {
        let sector = Sector { row: 1, column: 2 };
        for corner in sector.bounds().tiles() {
            for radius in [0, 1, 5, 20] {
                let rect = Rect::around(corner, radius);
                let shared = sector.bounds().tiles().filter(|&tile| rect.contains(tile));
                assert!(Mask::of_rect(sector, rect).tiles(sector).eq(shared), "{rect:?}");
            }
        }
    }
}
