//! The cost from every tile of a square to each of several goals in it, worked out for all of them at once.

use super::square::{AREA, SIDE};
use crate::base::{Cost, Dir, Tile};
use crate::nav::ground::Moves;

/// The number of goals to a field: as many costs as fill a vector register.
pub const LANES: usize = 8;

/// No shortest way through a square is this long: it would have to cover more than the square.
const CUT_OFF: u16 = u16::MAX;
const _: () = assert!(AREA as u32 * Cost::DIAGONAL.0 < CUT_OFF as u32);

/// The moves of each tile of a square, in reading order. None leaves the square.
pub type Patch = [Moves; AREA];

#[inline]
fn step(position: usize, dir: Dir) -> usize {
    const JUMPS: [isize; 8] = {
        let (mut jumps, mut dir) = ([0; 8], 0);
        while dir < 8 {
            jumps[dir] =
                Dir::ALL[dir].offset().y as isize * SIDE as isize + Dir::ALL[dir].offset().x as isize;
            dir += 1;
        }
        jumps
    };
    position.wrapping_add_signed(JUMPS[dir as usize])
}

#[derive(Clone)]
pub struct Field([[u16; LANES]; AREA]);

impl Field {
    /// Sweeps down and up the square by turns, until no tile finds a cheaper way through a neighbour.
    pub fn new(patch: &Patch, goals: impl Iterator<Item = usize>) -> Self {
        const ABOVE: [Dir; 4] = [Dir::West, Dir::NorthWest, Dir::North, Dir::NorthEast];
        const BELOW: [Dir; 4] = [Dir::East, Dir::SouthEast, Dir::South, Dir::SouthWest];
        let mut field = Self([[CUT_OFF; LANES]; AREA]);
        goals.enumerate().for_each(|(lane, position)| field.0[position][lane] = 0);
        field.sweep(patch, 0..AREA, ABOVE);
        while field.sweep(patch, (0..AREA).rev(), BELOW) && field.sweep(patch, 0..AREA, ABOVE) {}
        field
    }

    /// Returns whether anything changed.
    #[inline(always)]
    fn sweep(&mut self, patch: &Patch, positions: impl Iterator<Item = usize>, dirs: [Dir; 4]) -> bool {
        let mut changed = false;
        for position in positions {
            let mut best = self.0[position];
            for dir in dirs {
                if patch[position].contains(dir) {
                    let (next, cost) = (step(position, dir), dir.cost().0 as u16);
                    best =
                        std::array::from_fn(|lane| best[lane].min(self.0[next][lane].saturating_add(cost)));
                }
            }
            changed |= std::mem::replace(&mut self.0[position], best) != best;
        }
        changed
    }

    pub fn cost(&self, position: usize, lane: usize) -> Option<Cost> {
        let cost = self.0[position][lane];
        (cost != CUT_OFF).then_some(Cost(cost.into()))
    }

    /// Visits the steps from `at`, which has this position, to a goal that it can reach. It keeps to one
    /// heading for as long as that leads down.
    #[inline(always)]
    pub fn descend(
        &self,
        patch: &Patch,
        (mut at, mut position): (Tile, usize),
        lane: usize,
        mut visit: impl FnMut(Tile, Tile),
    ) {
        let lane = lane % LANES;
        let mut left = self.0[position][lane];
        let leads_down = |position: usize, left: u16, dir: Dir| {
            self.0[step(position, dir)][lane].saturating_add(dir.cost().0 as u16) == left
        };
        while left > 0
            && let Some(heading) = { patch[position] }.find(|&dir| leads_down(position, left, dir))
        {
            loop {
                (position, left) = (step(position, heading), left - heading.cost().0 as u16);
                visit(at, at.step(heading));
                at = at.step(heading);
                if !(patch[position].contains(heading) && leads_down(position, left, heading)) {
                    break;
                }
            }
        }
    }
}
