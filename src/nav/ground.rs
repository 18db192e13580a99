//! What a search reads about each tile: its legal moves, and whether it is cluttered.

use super::Access;
use super::sectors::{cell, cells_over, sector_grid};
use crate::base::{Cost, Dir, Grid, Lookup, Rect, Sector, Terrain, Tile};

/// A sixth of a sector's tiles.
const CROWDED: u8 = 24;

/// A set of directions, as the bits `dir as u8`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Moves(pub u8);

impl Moves {
    pub fn from(tile: Tile, passable: impl Fn(Tile) -> bool) -> Self {
        if !passable(tile) {
            return Self(0);
        }
        let open =
            Dir::ALL.into_iter().fold(0, |open, dir| open | u8::from(passable(tile.step(dir))) << dir as u8);
        Self(open & Self::with_diagonals(open & 0xf).0)
    }

    /// The `straight` directions, and each diagonal that has both its sides among them.
    pub const fn with_diagonals(straight: u8) -> Self {
        // Diagonal `4 + n` lies between the straight directions `n` and `n + 1`.
        Self(straight | (straight & (straight >> 1 | straight << 3)) << 4)
    }

    pub const fn contains(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 != 0
    }
}

impl Iterator for Moves {
    type Item = Dir;

    #[inline]
    fn next(&mut self) -> Option<Dir> {
        let dir = *Dir::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(dir)
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    moves: Moves,
    cluttered: bool,
}

#[derive(Clone)]
pub struct Ground {
    cells: Grid<Cell>,
    /// How many tiles of each sector are cluttered.
    clutter: Grid<u8>,
    cluttered_tiles: u32,
    /// The moves on and beside barred doors, where they differ from those of [`Access::ALL`].
    restricted: Lookup<(Access, Tile), Moves>,
}

impl Ground {
    pub fn new(terrain: &Grid<Terrain>) -> Self {
        let mut cells = Grid::filled(terrain.width(), terrain.height(), Cell::default());
        for tile in terrain.bounds().tiles() {
            cells[tile].moves = Moves::from(tile, |tile| terrain.at(tile).is_passable());
        }
        Self { cells, clutter: sector_grid(terrain, 0), cluttered_tiles: 0, restricted: Lookup::default() }
    }

    #[inline]
    pub fn moves(&self, access: Access, tile: Tile) -> Moves {
        let restricted = if access == Access::ALL { None } else { self.restricted_moves(access, tile) };
        restricted.unwrap_or(self.cells[tile].moves)
    }

    #[inline(never)]
    fn restricted_moves(&self, access: Access, tile: Tile) -> Option<Moves> {
        self.restricted.get(&(access, tile)).copied()
    }

    /// Those of [`Access::ALL`] must be set first.
    pub fn set_moves(&mut self, access: Access, tile: Tile, moves: Moves) {
        if access == Access::ALL {
            self.cells[tile].moves = moves;
        } else if moves == self.cells[tile].moves {
            self.restricted.remove(&(access, tile));
        } else {
            self.restricted.insert((access, tile), moves);
        }
    }

    #[inline]
    pub fn is_cluttered(&self, tile: Tile) -> bool {
        self.cells[tile].cluttered
    }

    #[inline]
    pub fn set_cluttered(&mut self, tile: Tile, cluttered: bool) {
        let was = std::mem::replace(&mut self.cells[tile].cluttered, cluttered);
        let count = &mut self.clutter[cell(Sector::of(tile))];
        *count = *count + u8::from(cluttered) - u8::from(was);
        self.cluttered_tiles = self.cluttered_tiles + u32::from(cluttered) - u32::from(was);
    }

    /// Whether any sector that overlaps `area` has so much clutter that a walk may have to cross some.
    #[inline]
    pub fn is_crowded_near(&self, area: Rect) -> bool {
        self.cluttered_tiles > 0 && cells_over(&self.clutter, area).any(|cell| self.clutter[cell] > CROWDED)
    }

    /// The cost of a step onto `tile` that would cost `bare` on bare floor.
    #[inline]
    pub fn weigh(&self, bare: Cost, tile: Tile) -> Cost {
        if self.is_cluttered(tile) { Cost(bare.0 * Cost::CLUTTER_FACTOR) } else { bare }
    }
}
