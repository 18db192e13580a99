//! What the charts can't know about a long path: the best way past each gate, and the clutter on it.

use super::chart::Chart;
use crate::base::{Cost, Dir, Tile};
use crate::nav::walk::Walk;

/// How many steps on either side of a gate may be replaced to cut its corner.
const CUT: std::ops::RangeInclusive<usize> = 3..=32;

/// Clutter is dodged by solving its steps afresh, so many at a time, with a margin of clear ones each side.
const HORIZON: usize = 24;
const MARGIN: usize = 4;

/// About what it costs to step round a cluttered tile.
const SIDESTEP: u32 = 30;

impl Walk<'_> {
    /// Each hop is as short as can be, but the gate at `steps[joint]`, where two meet, may lie off the best line.
    pub fn cut_corner(&mut self, joint: usize) {
        // A gate in a gap of one tile is on every way near it.
        if self.nav.ground.moves(self.access, self.steps[joint]).is_a_gap() {
            return;
        }
        let before = straight_run(self.steps[..=joint].iter().rev());
        let after = straight_run(self.steps[joint..].iter());
        for share in [1, 2, 4] {
            let (first, last) = (joint - before.div_ceil(share), joint + after.div_ceil(share));
            let (from, to, laid) = (self.steps[first], self.steps[last], self.steps.len());
            if self.nav.path_cost(from, &self.steps[first + 1..=last]) == from.octile(to) {
                return;
            }
            if from == to || self.line(from, to).is_some() {
                let cut = self.steps.len() - laid;
                self.steps[last + 1..].rotate_right(cut);
                self.steps.drain(first + 1..=last);
                return;
            }
        }
    }

    /// A guess at what clutter will add to the way to a gate, once it has dodged what it can.
    pub(super) fn delay(&self, chart: &Chart, from: Tile, gate: Tile) -> Cost {
        let (ground, mut delay) = (&self.nav.ground, Cost::ZERO);
        chart.descend(from, gate, |from, to| {
            if ground.is_cluttered(to) {
                delay += self.delay_at(from, to);
            }
        });
        delay
    }

    #[inline(never)]
    fn delay_at(&self, from: Tile, to: Tile) -> Cost {
        let ground = &self.nav.ground;
        let moves = ground.moves(self.access, from);
        let is_bypass = |dir: Dir| {
            let (tile, by) = (to.step(dir), |tile| from.dir_to(tile).is_some_and(|dir| moves.contains(dir)));
            by(tile) && !ground.is_cluttered(tile)
        };
        match Dir::STRAIGHT.into_iter().any(is_bypass) {
            true => Cost(SIDESTEP),
            false => Cost(from.octile(to).0 * (Cost::CLUTTER_FACTOR - 1)),
        }
    }

    /// Moves each lone cluttered step to a clear tile beside it, which spares most stretches a search.
    /// Returns the places of those that are left, between the path's two ends.
    fn sidestep(&mut self) -> Vec<usize> {
        let (ground, access, mut left) = (&self.nav.ground, self.access, Vec::new());
        for place in 1..self.steps.len() - 1 {
            if ground.is_cluttered(self.steps[place]) {
                let (from, to) = (self.steps[place - 1], self.steps[place + 1]);
                let leads_on =
                    |tile: Tile| tile.dir_to(to).is_some_and(|dir| ground.moves(access, tile).contains(dir));
                let beside = ground.moves(access, from).map(|dir| from.step(dir));
                let clear = beside.filter(|&tile| {
                    tile.octile(to) <= Cost::DIAGONAL && !ground.is_cluttered(tile) && leads_on(tile)
                });
                match clear.min_by_key(|&tile| from.octile(tile) + tile.octile(to)) {
                    Some(tile) => self.steps[place] = tile,
                    None => left.push(place),
                }
            }
        }
        left
    }

    /// Lays a finished path again, round its clutter. Its start, which is its first step until now, is dropped.
    pub fn dodge_clutter(&mut self) {
        let ground = &self.nav.ground;
        let mut hits = self.sidestep().into_iter();
        let plan = self.steps.split_off(0);
        let (last, is_cluttered) = (plan.len() - 1, |place: usize| ground.is_cluttered(plan[place]));
        // The first step of the plan that is not yet laid, and how many of those laid may not be replaced.
        let (mut next, mut fixed) = (1, 0);
        while let Some(hit) = hits.find(|&place| place >= next) {
            // A cluttered tile makes a poor waypoint.
            let is_past = |end: usize| {
                let margin = if end - hit < HORIZON { MARGIN } else { 1 };
                !(end + 1 - margin..=end).any(is_cluttered)
            };
            let farthest = last.min(hit + 2 * HORIZON);
            let end = (hit + MARGIN..farthest).find(|&end| is_past(end)).unwrap_or(farthest);
            self.steps.extend_from_slice(&plan[next..hit]);
            fixed = fixed.max(self.steps.len().saturating_sub(MARGIN.max((end - hit) / 2)));
            self.steps.truncate(fixed);
            self.nearby(self.steps.last().map_or(plan[0], |&tile| tile), plan[end], Cost::MAX);
            next = end + 1;
        }
        self.steps.extend_from_slice(&plan[next..]);
    }
}

/// How many steps of a path lead straight away from its first tile.
fn straight_run<'a>(mut path: impl Iterator<Item = &'a Tile>) -> usize {
    let Some(&start) = path.next() else { return 0 };
    let (mut last, mut length, mut count) = (start, Cost::ZERO, 0);
    for &tile in path.take(*CUT.end()) {
        length += last.octile(tile);
        if count >= *CUT.start() && length > start.octile(tile) {
            break;
        }
        (last, count) = (tile, count + 1);
    }
    count
}
