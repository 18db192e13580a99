//! Laying a path tile by tile, exactly.

use super::line::{follow_line, strides};
use super::{Access, Nav};
use crate::base::{Cost, Tile};

/// A path being laid. Unless it says otherwise, each method either appends a stretch and returns its cost,
/// or appends nothing and returns `None`.
pub struct Walk<'a> {
    pub nav: &'a Nav,
    pub access: Access,
    pub steps: &'a mut Vec<Tile>,
}

impl Walk<'_> {
    /// One straight step.
    pub fn step(&mut self, to: Tile) -> Cost {
        self.steps.push(to);
        self.nav.ground.weigh(Cost::STRAIGHT, to)
    }

    /// The least that clutter on `to` adds to a walk that ends there.
    pub fn surcharge(&self, to: Tile) -> Cost {
        self.nav.ground.weigh(Cost::STRAIGHT, to).saturating_sub(Cost::STRAIGHT)
    }

    /// The quickest way, if it costs at most `limit`, without the help of door tables.
    pub fn direct(&mut self, from: Tile, to: Tile, limit: Cost) -> Option<Cost> {
        if from == to {
            return Some(Cost::ZERO);
        }
        let start = self.steps.len();
        let quick = self.line(from, to).or_else(|| self.weave(from, to));
        let cost = quick.or_else(|| self.search(from, to, limit)).filter(|&cost| cost <= limit);
        if cost.is_none() {
            self.steps.truncate(start);
        }
        cost
    }

    /// A way that nothing could better, whatever else is on the map, if one is easy to find.
    pub fn line(&mut self, from: Tile, to: Tile) -> Option<Cost> {
        let (ground, start) = (&self.nav.ground, self.steps.len());
        // A diagonal step onto clutter costs more than going round to enter it straight.
        let last = ground.is_cluttered(to).then(|| strides(from, to)[0].0.opposite());
        if last.is_some_and(|back| !ground.moves(self.access, to).contains(back)) {
            return None;
        }
        let aim = last.map_or(to, |back| to.step(back));
        let enter = |tile| {
            let is_clear = !ground.is_cluttered(tile);
            if is_clear {
                self.steps.push(tile);
            }
            is_clear
        };
        if !follow_line(ground, self.access, from, aim, enter) {
            self.steps.truncate(start);
            return None;
        }
        Some(from.octile(aim) + last.map_or(Cost::ZERO, |_| self.step(to)))
    }

    /// A*, tile by tile.
    fn search(&mut self, from: Tile, to: Tile, limit: Cost) -> Option<Cost> {
        let (ground, surcharge) = (&self.nav.ground, self.surcharge(to));
        let frontier = &mut *self.nav.frontier.borrow_mut();
        frontier.restart(&self.nav.terrain);
        frontier.offer(from, Cost::ZERO, from, || from.octile(to) + surcharge);
        while let Some((tile, cost)) = frontier.settle(limit) {
            if tile == to {
                let start = self.steps.len();
                self.steps.extend(frontier.trail(to));
                self.steps[start..].reverse();
                return Some(cost);
            }
            for dir in ground.moves(self.access, tile).ahead(frontier.parent(tile), tile) {
                let next = tile.step(dir);
                let remaining =
                    || if next == to { Cost::ZERO } else { Cost(next.octile(to).0 + surcharge.0) };
                frontier.offer(next, cost + ground.weigh(dir.cost(), next), tile, remaining);
            }
        }
        None
    }
}
