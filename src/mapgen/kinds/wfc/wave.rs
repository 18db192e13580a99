//! Which chunks each cell could still be.
//!
//! A contradiction is not undone, as a large map would never be free of one. The cell keeps what choices it
//! had, and the seam that results is mended with the rest of the map.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::palette::{Palette, Set};
use crate::base::{Dir, Grid, Rect, Tile};
use crate::mapgen::Dice;
use crate::mapgen::tools::canvas::rim;

pub struct Wave<'a> {
    palette: &'a Palette,
    cells: Grid<Cell>,
    /// The cell with the fewest choices comes first. One that has lost choices is here twice.
    queue: BinaryHeap<Reverse<(u32, u16, Tile)>>,
    /// Cells whose neighbours have yet to hear that they lost choices.
    changed: VecDeque<Tile>,
}

#[derive(Clone, Copy)]
struct Cell {
    choices: Set,
    /// Breaks ties in the queue.
    lot: u16,
    is_settled: bool,
    has_changed: bool,
}

impl<'a> Wave<'a> {
    pub fn new(palette: &'a Palette, bounds: Rect, dice: &mut Dice) -> Self {
        let all = Cell {
            choices: Set::of(palette.chunks.len(), |_| true),
            lot: 0,
            is_settled: false,
            has_changed: false,
        };
        let cells = Grid::filled(bounds.width(), bounds.height(), all);
        let mut wave = Self { palette, cells, queue: BinaryHeap::new(), changed: VecDeque::new() };
        for cell in bounds.tiles() {
            wave.cells[cell].lot = dice.roll(0..=u16::MAX);
            wave.queue.push(Reverse((all.choices.len(), wave.cells[cell].lot, cell)));
        }
        for (cell, _) in rim(bounds) {
            for dir in Dir::STRAIGHT.into_iter().filter(|&dir| !bounds.contains(cell.step(dir))) {
                wave.narrow(cell, palette.closed[dir as usize]);
            }
        }
        wave
    }

    /// Settles the cell with the fewest choices, and tells which it is and what it became.
    pub fn collapse(&mut self, dice: &mut Dice) -> Option<(Tile, u8)> {
        self.propagate();
        let mut waiting = std::iter::from_fn(|| self.queue.pop()).map(|Reverse((.., cell))| cell);
        let cell = waiting.find(|&cell| !self.cells[cell].is_settled)?;
        let choices = self.cells[cell].choices.iter();
        let chunk = dice.weighted(choices.map(|it| (it, self.palette.weights[usize::from(it)])))?;
        self.narrow(cell, Set::only(chunk));
        self.cells[cell].is_settled = true;
        Some((cell, chunk))
    }

    fn propagate(&mut self) {
        while let Some(cell) = self.changed.pop_front() {
            self.cells[cell].has_changed = false;
            let fits = self.cells[cell].choices.iter().map(|chunk| &self.palette.fits[usize::from(chunk)]);
            let allowed = fits.fold([Set::default(); 4], |so_far, fits| {
                std::array::from_fn(|dir| so_far[dir].or(fits[dir]))
            });
            for (dir, allowed) in Dir::STRAIGHT.into_iter().zip(allowed) {
                if self.cells.contains(cell.step(dir)) {
                    self.narrow(cell.step(dir), allowed);
                }
            }
        }
    }

    fn narrow(&mut self, at: Tile, allowed: Set) {
        let cell = &mut self.cells[at];
        let left = cell.choices.and(allowed);
        if left != cell.choices && left != Set::default() {
            cell.choices = left;
            self.queue.push(Reverse((left.len(), cell.lot, at)));
            self.changed.extend((!std::mem::replace(&mut cell.has_changed, true)).then_some(at));
        }
    }
}
