//! The quick way past a little clutter: a short walk that strays from its line by one step at most.

use super::line::strides;
use super::walk::Walk;
use crate::base::{Cost, Dir, Tile};

/// What a walk loses by two straight steps in place of a diagonal one, and by two diagonal steps in place of
/// two straight ones. No other way to stray loses as little as either.
const SQUARE: Cost = Cost(2 * Cost::STRAIGHT.0 - Cost::DIAGONAL.0);
const SWERVE: Cost = Cost(2 * (Cost::DIAGONAL.0 - Cost::STRAIGHT.0));

/// The tiles of a weave are told apart by their coordinates modulo this.
const SIDE: u16 = 16;

struct Weave<'w, 'a> {
    walk: &'w mut Walk<'a>,
    to: Tile,
    /// The tiles from which there is no way, without and with a step to spare.
    dead_ends: [[u16; SIDE as usize]; 2],
}

impl Walk<'_> {
    /// The quickest way, if that is clear and loses no more than one step aside does.
    pub fn weave(&mut self, from: Tile, to: Tile) -> Option<Cost> {
        if from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) + 2 >= SIDE {
            return None;
        }
        let (start, least) = (self.steps.len(), from.octile(to) + self.surcharge(to));
        let mut weave = Weave { walk: self, to, dead_ends: Default::default() };
        let lost = [Cost::ZERO, SQUARE, SWERVE].into_iter().find(|&slack| {
            weave.dead_ends[1] = Default::default();
            weave.leads_on(from, slack)
        })?;
        self.steps[start..].reverse();
        Some(least + lost)
    }
}

impl Weave<'_, '_> {
    /// Whether there is a way from `at` that loses exactly `slack`. Lays it, last step first.
    fn leads_on(&mut self, at: Tile, slack: Cost) -> bool {
        let (row, bit) = (usize::from(at.y % SIDE), 1 << (at.x % SIDE));
        let dead_ends = &mut self.dead_ends[usize::from(slack > Cost::ZERO)][row];
        if *dead_ends & bit != 0 {
            return false;
        }
        *dead_ends |= bit;
        let [(straight, straights), (diagonal, diagonals)] = strides(at, self.to);
        let sides = diagonal.sides();
        let strays = match slack {
            SQUARE if diagonals > 0 => {
                sides.map(|side| Some(side).filter(|&it| it != straight || straights == 0))
            }
            SWERVE if straights > 1 => {
                straight.sides().map(|it| Some(it).filter(|&it| it != diagonal || diagonals == 0))
            }
            _ => [None; 2],
        };
        strays.into_iter().flatten().any(|dir| self.steps_on(at, dir, Cost::ZERO))
            || diagonals > 0 && self.steps_on(at, diagonal, slack)
            || straights > 0 && self.steps_on(at, straight, slack)
    }

    #[inline(always)]
    fn steps_on(&mut self, at: Tile, dir: Dir, slack: Cost) -> bool {
        let (ground, next) = (&self.walk.nav.ground, at.step(dir));
        let leads_on = ground.moves(self.walk.access, at).contains(dir)
            && match ground.is_cluttered(next) {
                // A diagonal step onto clutter costs more than going round to enter it straight.
                is_cluttered if next == self.to => !(is_cluttered && dir.is_diagonal()),
                is_cluttered => !is_cluttered && self.leads_on(next, slack),
            };
        if leads_on {
            self.walk.steps.push(next);
        }
        leads_on
    }
}
