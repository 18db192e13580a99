use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Cost;

/// A square of the map, from `(0, 0)` at the top left. Tiles sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
// So that it is moved and compared as one word.
#[repr(align(4))]
pub struct Tile {
    pub x: u16,
    pub y: u16,
}

impl Tile {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// Wraps below zero to a tile that no map contains, so one bounds check covers every edge.
    pub const fn shifted(self, by: Offset) -> Self {
        Self::new(self.x.wrapping_add_signed(by.x), self.y.wrapping_add_signed(by.y))
    }

    pub const fn step(self, dir: Dir) -> Self {
        self.shifted(dir.offset())
    }

    /// The walk to `other` if nothing were in the way: a lower bound on any real one.
    pub const fn octile(self, other: Self) -> Cost {
        // Widened first: sixteen-bit arithmetic takes more instructions.
        let (dx, dy) = (self.x as i32 - other.x as i32, self.y as i32 - other.y as i32);
        Cost::octile(dx.unsigned_abs(), dy.unsigned_abs())
    }

    /// The direction of `other`, if it is one of this tile's eight neighbours.
    #[inline]
    pub fn dir_to(self, other: Self) -> Option<Dir> {
        use Dir::*;
        const AROUND: [[Option<Dir>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        let place = |from: u16, to: u16| usize::from(to.wrapping_sub(from).wrapping_add(1));
        *AROUND.get(place(self.y, other.y))?.get(place(self.x, other.x))?
    }

    /// A number that sorts as the tile does.
    pub const fn reading_order(self) -> u32 {
        (self.y as u32) << 16 | self.x as u32
    }
}

impl Ord for Tile {
    fn cmp(&self, other: &Self) -> Ordering {
        self.reading_order().cmp(&other.reading_order())
    }
}

impl PartialOrd for Tile {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(u16, u16)> for Tile {
    fn from((x, y): (u16, u16)) -> Self {
        Self::new(x, y)
    }
}

impl From<Tile> for (u16, u16) {
    fn from(tile: Tile) -> Self {
        (tile.x, tile.y)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The way from one tile to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Offset {
    pub x: i16,
    pub y: i16,
}

impl Offset {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }
}

impl From<(i16, i16)> for Offset {
    fn from((x, y): (i16, i16)) -> Self {
        Self::new(x, y)
    }
}

impl From<Offset> for (i16, i16) {
    fn from(offset: Offset) -> Self {
        (offset.x, offset.y)
    }
}

/// One of the eight ways to step. The straight ones come first, each group clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Dir {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Dir {
    pub const STRAIGHT: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
    ];

    pub const fn offset(self) -> Offset {
        const X: [i16; 8] = [0, 1, 0, -1, 1, 1, -1, -1];
        const Y: [i16; 8] = [-1, 0, 1, 0, -1, 1, 1, -1];
        Offset::new(X[self as usize], Y[self as usize])
    }

    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The two directions that are half a right angle from this one.
    pub const fn sides(self) -> [Self; 2] {
        let place = self as usize % 4;
        match self.is_diagonal() {
            true => [Self::ALL[place], Self::ALL[(place + 1) % 4]],
            false => [Self::ALL[4 + (place + 3) % 4], Self::ALL[4 + place]],
        }
    }

    /// The cost of one step this way onto bare floor.
    pub const fn cost(self) -> Cost {
        if self.is_diagonal() { Cost::DIAGONAL } else { Cost::STRAIGHT }
    }
}

/// A block of tiles that includes both of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub min: Tile,
    pub max: Tile,
}

impl Rect {
    /// The block with these two opposite corners, in either order.
    pub fn spanning(a: Tile, b: Tile) -> Self {
        Self { min: Tile::new(a.x.min(b.x), a.y.min(b.y)), max: Tile::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// Every tile at most `radius` steps from `centre`.
    pub fn around(centre: Tile, radius: u16) -> Self {
        Self {
            min: Tile::new(centre.x.saturating_sub(radius), centre.y.saturating_sub(radius)),
            max: Tile::new(centre.x.saturating_add(radius), centre.y.saturating_add(radius)),
        }
    }

    pub fn contains(self, tile: Tile) -> bool {
        (self.min.x..=self.max.x).contains(&tile.x) && (self.min.y..=self.max.y).contains(&tile.y)
    }

    pub fn width(self) -> u16 {
        self.max.x - self.min.x + 1
    }

    pub fn height(self) -> u16 {
        self.max.y - self.min.y + 1
    }

    /// How many tiles it has.
    pub fn area(self) -> usize {
        usize::from(self.width()) * usize::from(self.height())
    }

    pub fn middle(self) -> Tile {
        Tile::new(self.min.x.midpoint(self.max.x), self.min.y.midpoint(self.max.y))
    }

    /// With `margin` more tiles on every side.
    pub fn grown(self, margin: u16) -> Self {
        Self { min: Self::around(self.min, margin).min, max: Self::around(self.max, margin).max }
    }

    /// The smallest block that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Tile::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Tile::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn nearest_to(self, tile: Tile) -> Tile {
        Tile::new(tile.x.clamp(self.min.x, self.max.x), tile.y.clamp(self.min.y, self.max.y))
    }

    /// The tiles in reading order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Tile::new(x, y)))
    }
}
