//! The squares that long paths are planned over.
//!
//! Neighbours share their outermost tiles, so every step lies within some square, and a gate serves both sides.

use smallvec::SmallVec;

use crate::base::{Dir, Grid, Rect, Sector, Terrain, Tile};
use crate::nav::ground::Moves;

/// Larger squares make routes quicker to find, and charts slower to draw.
const PITCH: u16 = 2 * Sector::SIDE;
pub const SIDE: usize = PITCH as usize + 1;
pub const AREA: usize = SIDE * SIDE;

/// The most steps between two gates of one open stretch.
const GATE_SPACING: usize = 12;

/// A square, by column and row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Square(pub Tile);

impl Square {
    /// A grid with a cell for each.
    pub fn grid<T: Clone>(map: &Grid<Terrain>, value: T) -> Grid<T> {
        Grid::filled(map.width().div_ceil(PITCH), map.height().div_ceil(PITCH), value)
    }

    /// The one that holds all of a sector, and which of its four that is.
    #[inline]
    pub fn with_sector(Sector { row, column }: Sector) -> (Self, usize) {
        (Self(Tile::new(column / 2, row / 2)), usize::from(row % 2 * 2 + column % 2))
    }

    /// The last of those that hold `tile`.
    #[inline]
    pub fn of(tile: Tile) -> Self {
        Self(Tile::new(tile.x / PITCH, tile.y / PITCH))
    }

    /// The first of those that hold `tile`.
    #[inline]
    fn before(tile: Tile) -> Self {
        Self::of(Rect::around(tile, 1).min)
    }

    /// The columns and rows of those that overlap `area`.
    #[inline]
    pub fn span(area: Rect) -> Rect {
        Rect { min: Self::before(area.min).0, max: Self::of(area.max).0 }
    }

    /// Visits each that overlaps `area`: for a single tile, one, two or four.
    #[inline(always)]
    pub fn for_each_over(area: Rect, mut visit: impl FnMut(Self)) {
        let Rect { min, max } = Self::span(area);
        for y in min.y..max.y + 1 {
            for x in min.x..max.x + 1 {
                visit(Self(Tile::new(x, y)));
            }
        }
    }

    /// The square that holds both, if there is just one.
    #[inline]
    pub fn shared(a: Tile, b: Tile) -> Option<Self> {
        let Rect { min, max } = Rect::spanning(a, b);
        Some(Self::of(min)).filter(|&square| square == Self::before(max))
    }

    /// May reach past the edge of the map.
    #[inline]
    pub fn bounds(self) -> Rect {
        let min = Tile::new(self.0.x * PITCH, self.0.y * PITCH);
        Rect { min, max: Tile::new(min.x + PITCH, min.y + PITCH) }
    }

    /// The place of one of its tiles in reading order.
    #[inline]
    pub fn position(self, tile: Tile) -> usize {
        let min = self.bounds().min;
        usize::from(tile.y - min.y) * SIDE + usize::from(tile.x - min.x)
    }

    /// Those of `moves` that stay within the square.
    pub fn confine(self, tile: Tile, moves: Moves) -> Moves {
        let Rect { min, max } = self.bounds();
        let inward = [tile.y > min.y, tile.x < max.x, tile.y < max.y, tile.x > min.x];
        let inward =
            Dir::STRAIGHT.into_iter().fold(0, |open, dir| open | u8::from(inward[dir as usize]) << dir as u8);
        Moves(moves.0 & Moves::with_diagonals(inward).0)
    }

    /// Some tiles of each open stretch of each side, perhaps with repeats. They include the ends of a wide stretch,
    /// since the shortest ways hug corners.
    pub fn gates(self, is_passable: impl Fn(Tile) -> bool) -> Vec<Tile> {
        let Rect { min, max } = self.bounds();
        let (top_right, bottom_left) = (Tile::new(max.x, min.y), Tile::new(min.x, max.y));
        let mut gates = Vec::new();
        for (first, last) in [(min, top_right), (min, bottom_left), (top_right, max), (bottom_left, max)] {
            let side: SmallVec<[Tile; SIDE]> = Rect::spanning(first, last).tiles().collect();
            for stretch in side.split(|&tile| !is_passable(tile)).filter(|stretch| !stretch.is_empty()) {
                let length = stretch.len() - 1;
                let gaps = length.div_ceil(GATE_SPACING);
                match length {
                    0..3 => gates.push(stretch[length / 2]),
                    _ => gates.extend((0..=gaps).map(|gap| stretch[gap * length / gaps])),
                }
            }
        }
        gates
    }
}
