//! What a search reads about each tile: its legal moves, and whether it is cluttered.

use std::collections::BTreeSet;

use super::{Access, Keys};
use crate::base::{Cost, Dir, Grid, Rect, Sector, Terrain, Tile};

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
        Self::legal(
            Dir::ALL.into_iter().fold(0, |open, dir| open | u8::from(passable(tile.step(dir))) << dir as u8),
        )
    }

    /// The moves to those of these `open` neighbours that cut no corner.
    const fn legal(open: u8) -> Self {
        Self(open & Self::with_diagonals(open & 0xf).0)
    }

    /// The `straight` directions, and each diagonal that has both its sides among them.
    pub const fn with_diagonals(straight: u8) -> Self {
        // Diagonal `4 + n` lies between the straight directions `n` and `n + 1`.
        Self(straight | (straight & (straight >> 1 | straight << 3)) << 4)
    }

    /// Whether they lead two opposite ways and no other, as from a doorway.
    pub const fn is_a_gap(self) -> bool {
        self.0 == 0b0101 || self.0 == 0b1010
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
    /// Those of [`Access::ALL`].
    moves: Moves,
    cluttered: bool,
}

#[derive(Clone)]
pub struct Ground {
    cells: Grid<Cell>,
    /// How many tiles are cluttered in each sector of each block of four.
    clutter: Grid<[u8; 4]>,
    keys: Keys,
    /// On or beside a gate: the only tiles whose moves depend on the access.
    near_gate: Grid<bool>,
}

impl Ground {
    pub fn new(terrain: &Grid<Terrain>) -> Self {
        let mut cells = Grid::filled(terrain.width(), terrain.height(), Cell::default());
        for tile in terrain.bounds().tiles() {
            cells[tile].moves = Moves::from(tile, |tile| terrain.at(tile).is_passable());
        }
        let (width, height, block) = (terrain.width(), terrain.height(), 2 * Sector::SIDE);
        let clutter = Grid::filled(width.div_ceil(block), height.div_ceil(block), [0; 4]);
        Self { cells, clutter, keys: Keys::default(), near_gate: Grid::filled(width, height, false) }
    }

    #[inline]
    pub fn moves(&self, access: Access, tile: Tile) -> Moves {
        if access != Access::ALL && self.is_near_gate(tile) {
            return self.moves_near_gate(access, tile);
        }
        self.cells[tile].moves
    }

    #[inline(never)]
    fn moves_near_gate(&self, access: Access, tile: Tile) -> Moves {
        let moves = if self.keys.bars(access, tile) { Moves::default() } else { self.cells[tile].moves };
        let open = moves.filter(|&dir| !self.keys.bars(access, tile.step(dir)));
        Moves::legal(open.fold(0, |open, dir| open | 1 << dir as u8))
    }

    pub fn set_moves(&mut self, tile: Tile, moves: Moves) {
        self.cells[tile].moves = moves;
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    /// Returns the old ones.
    pub fn set_keys(&mut self, keys: Keys) -> Keys {
        for (gates, is_near) in [(&self.keys.gates, false), (&keys.gates, true)] {
            let near = gates.iter().flat_map(|&gate| Rect::around(gate, 1).tiles());
            near.filter(|&tile| self.cells.contains(tile)).for_each(|tile| self.near_gate[tile] = is_near);
        }
        std::mem::replace(&mut self.keys, keys)
    }

    pub fn add_ring(&mut self, ring: BTreeSet<Tile>) -> Access {
        self.keys.add_ring(ring)
    }

    #[inline]
    pub fn is_near_gate(&self, tile: Tile) -> bool {
        self.near_gate[tile]
    }

    #[inline]
    pub fn is_cluttered(&self, tile: Tile) -> bool {
        self.cells[tile].cluttered
    }

    #[inline]
    pub fn set_cluttered(&mut self, tile: Tile, cluttered: bool) {
        if std::mem::replace(&mut self.cells[tile].cluttered, cluttered) != cluttered {
            let Sector { row, column } = Sector::of(tile);
            let count =
                &mut self.clutter[Tile::new(column / 2, row / 2)][usize::from(row % 2 * 2 + column % 2)];
            *count = if cluttered { *count + 1 } else { *count - 1 };
        }
    }

    /// Whether the block of 2×2 sectors in this column and row has one with so much clutter that a walk may
    /// have to cross some.
    #[inline]
    pub fn is_crowded(&self, block: Tile) -> bool {
        self.clutter[block].iter().any(|&count| count > CROWDED)
    }

    #[inline]
    pub fn step_cost(&self, from: Tile, to: Tile) -> Cost {
        let is_diagonal = (from.x ^ to.x) & (from.y ^ to.y) & 1 != 0;
        self.weigh(if is_diagonal { Cost::DIAGONAL } else { Cost::STRAIGHT }, to)
    }

    /// Fills in the cost of getting to each step.
    #[inline(never)]
    pub fn time(&self, mut from: Tile, timetable: &mut [(Tile, Cost)]) {
        let mut elapsed = Cost::ZERO;
        for (to, reached) in timetable {
            elapsed += self.step_cost(std::mem::replace(&mut from, *to), *to);
            *reached = elapsed;
        }
    }

    /// The cost of a step onto `tile` that would cost `bare` on bare floor.
    #[inline]
    pub fn weigh(&self, bare: Cost, tile: Tile) -> Cost {
        if self.is_cluttered(tile) { Cost(bare.0 * Cost::CLUTTER_FACTOR) } else { bare }
    }
}
