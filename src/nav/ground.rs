//! What a search reads about each tile: its legal moves, and whether it is cluttered.

use std::collections::BTreeSet;

use super::route::Square;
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

    /// The two at right angles to a straight one.
    pub const fn across(dir: Dir) -> Self {
        Self(0b1010 >> (dir as u8 % 2))
    }

    /// Those that may go on with a shortest walk whose diagonal steps come first. It came by a step `dir` from a
    /// tile with the moves `behind`, and turns aside only where it couldn't have there.
    pub fn onward(self, dir: Dir, behind: Self) -> Self {
        let straight = match dir.sides() {
            [left, right] if dir.is_diagonal() => 1 << left as u8 | 1 << right as u8,
            _ => 1 << dir as u8 | Self::across(dir).0 & !behind.0,
        };
        Self(self.0 & Self::with_diagonals(straight).0)
    }

    /// All but the three that lead back, after a step between these tiles. The first had a quicker way to those.
    #[inline]
    pub fn ahead(self, from: Tile, to: Tile) -> Self {
        const BACK: [u8; 9] = {
            let (mut back, mut place) = ([0; 9], 0);
            while place < 8 {
                let (dir, [left, right]) = (Dir::ALL[place], Dir::ALL[place].sides());
                back[(4 + 3 * dir.offset().y + dir.offset().x) as usize] =
                    1 << dir as u8 | 1 << left as u8 | 1 << right as u8;
                place += 1;
            }
            back
        };
        Self(self.0 & !BACK[usize::from(3 * (from.y + 1 - to.y) + (from.x + 1 - to.x))])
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

/// Only the moves on and beside a gate depend on the access.
#[derive(Clone, Copy, PartialEq)]
enum Gating {
    Clear,
    Beside,
    Gate,
}

#[derive(Clone)]
pub struct Ground {
    cells: Grid<Cell>,
    /// How many tiles are cluttered in each sector of each [`Square`].
    clutter: Grid<[u8; 4]>,
    keys: Keys,
    gating: Grid<Gating>,
}

impl Ground {
    pub fn new(terrain: &Grid<Terrain>) -> Self {
        let mut cells = Grid::filled(terrain.width(), terrain.height(), Cell::default());
        for tile in terrain.bounds().tiles() {
            cells[tile].moves = Moves::from(tile, |tile| terrain.at(tile).is_passable());
        }
        let gating = Grid::filled(terrain.width(), terrain.height(), Gating::Clear);
        Self { cells, clutter: Square::grid(terrain, [0; 4]), keys: Keys::default(), gating }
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
        let moves = if self.bars(access, tile) { Moves::default() } else { self.cells[tile].moves };
        let open = moves.filter(|&dir| !self.bars(access, tile.step(dir)));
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
        let old = std::mem::replace(&mut self.keys, keys);
        (&old.gates ^ &self.keys.gates).into_iter().for_each(|door| self.regate(door));
        old
    }

    /// Returns whether that is a change.
    pub fn set_gate(&mut self, door: Tile, is_gate: bool) -> bool {
        let is_new = if is_gate { self.keys.gates.insert(door) } else { self.keys.gates.remove(&door) };
        self.regate(door);
        is_new
    }

    /// Follows a door that has become a gate, or is one no longer.
    fn regate(&mut self, door: Tile) {
        let around = |tile| Rect::around(tile, 1).tiles().filter(|&tile| self.cells.contains(tile));
        self.gating[door] = if self.keys.gates.contains(&door) { Gating::Gate } else { Gating::Clear };
        for tile in around(door) {
            if self.gating[tile] != Gating::Gate {
                let is_beside = around(tile).any(|other| self.gating[other] == Gating::Gate);
                self.gating[tile] = if is_beside { Gating::Beside } else { Gating::Clear };
            }
        }
    }

    pub fn add_ring(&mut self, ring: BTreeSet<Tile>) -> Access {
        self.keys.add_ring(ring)
    }

    #[inline]
    pub fn is_near_gate(&self, tile: Tile) -> bool {
        self.gating[tile] != Gating::Clear
    }

    #[inline]
    pub fn is_gate(&self, tile: Tile) -> bool {
        self.gating[tile] == Gating::Gate
    }

    /// Whether this is a gate that the access can pass only with a key, if at all.
    #[inline]
    pub fn needs_key(&self, access: Access, tile: Tile) -> bool {
        access != Access::ALL && self.is_gate(tile)
    }

    /// [`Keys::bars`], but quicker.
    #[inline]
    pub fn bars(&self, access: Access, tile: Tile) -> bool {
        self.needs_key(access, tile) && !self.keys.ring(access).contains(&tile)
    }

    #[inline]
    pub fn is_cluttered(&self, tile: Tile) -> bool {
        self.cells[tile].cluttered
    }

    #[inline]
    pub fn set_cluttered(&mut self, tile: Tile, cluttered: bool) {
        if std::mem::replace(&mut self.cells[tile].cluttered, cluttered) != cluttered {
            let (square, quarter) = Square::with_sector(Sector::of(tile));
            let count = &mut self.clutter[square.0][quarter];
            *count = if cluttered { *count + 1 } else { *count - 1 };
        }
    }

    /// Whether it has a sector with so much clutter that a walk may have to cross some.
    #[inline]
    pub fn is_crowded(&self, square: Square) -> bool {
        self.clutter[square.0].iter().any(|&count| count > CROWDED)
    }

    #[inline]
    pub fn step_cost(&self, from: Tile, to: Tile) -> Cost {
        let is_diagonal = (from.x ^ to.x) & (from.y ^ to.y) & 1 != 0;
        self.weigh(if is_diagonal { Cost::DIAGONAL } else { Cost::STRAIGHT }, to)
    }

    /// The cost of a step onto `tile` that would cost `bare` on bare floor.
    #[inline]
    pub fn weigh(&self, bare: Cost, tile: Tile) -> Cost {
        if self.is_cluttered(tile) { Cost(bare.0 * Cost::CLUTTER_FACTOR) } else { bare }
    }
}
