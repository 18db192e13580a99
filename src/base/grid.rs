use std::ops::{Index, IndexMut};

use super::{Rect, Tile};

/// A value for every tile of a map that is at least one tile wide and high.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    width: u16,
    height: u16,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(width: u16, height: u16, value: T) -> Self
    where
        T: Clone,
    {
        Self { width, height, cells: vec![value; usize::from(width) * usize::from(height)] }
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: Tile::new(0, 0), max: Tile::new(self.width - 1, self.height - 1) }
    }

    pub fn contains(&self, tile: Tile) -> bool {
        tile.x < self.width && tile.y < self.height
    }

    pub fn get(&self, tile: Tile) -> Option<&T> {
        // Below the last row is past the end.
        if tile.x < self.width {
            self.cells.get(usize::from(tile.y) * usize::from(self.width) + usize::from(tile.x))
        } else {
            None
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(usize::from(self.width))
    }

    /// Every tile and its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Tile, &T)> {
        self.bounds().tiles().zip(&self.cells)
    }

    fn position(&self, tile: Tile) -> usize {
        debug_assert!(self.contains(tile), "{tile} is off the map");
        usize::from(tile.y) * usize::from(self.width) + usize::from(tile.x)
    }
}

impl<T> Index<Tile> for Grid<T> {
    type Output = T;

    fn index(&self, tile: Tile) -> &T {
        &self.cells[self.position(tile)]
    }
}

impl<T> IndexMut<Tile> for Grid<T> {
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        let position = self.position(tile);
        &mut self.cells[position]
    }
}
