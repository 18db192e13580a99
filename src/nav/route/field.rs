//! The cost from every tile of a square to each of several goals in it, worked out for all of them at once.

use super::square::{AREA, SIDE};
use crate::base::{Cost, Dir};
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
    position.wrapping_add_signed(isize::from(dir.offset().y) * SIDE as isize + isize::from(dir.offset().x))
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

    /// The steps from `position` to a goal that it can reach.
    pub fn descend(&self, patch: &Patch, mut position: usize, lane: usize) -> impl Iterator<Item = Dir> {
        let mut heading = Dir::North;
        std::iter::from_fn(move || {
            let (mut moves, left) = (patch[position], self.0[position][lane]);
            let leads_down = |dir: Dir| {
                let (next, cost) = (step(position, dir), dir.cost().0 as u16);
                self.0[next][lane].saturating_add(cost) == left
            };
            if !(moves.contains(heading) && leads_down(heading)) {
                heading = moves.find(|&dir| left > 0 && leads_down(dir))?;
            }
            position = step(position, heading);
            Some(heading)
        })
    }
}
