//! Paths, with clutter. Short ones are found here, hall by hall; long ones are left to `route`.

use std::sync::Arc;

use super::passage::{HallPair, Passage, TABLE_RANGE};
use super::walk::Walk;
use super::{Access, Nav};
use crate::base::{Cost, Tile};

/// Wherever the shortest walk is no longer than this, the path is the quickest there is.
const EXACT_RANGE: Cost = Cost::tiles(24);
const EXACT_COST: Cost = Cost(EXACT_RANGE.0 * Cost::CLUTTER_FACTOR);

/// Beyond that range, a second passage is tried only if it might save more than one part in this many.
const TOLERANCE: u32 = 12;

/// Between tiles further apart than this, the charts are the first resort.
const NEAR: Cost = Cost::tiles(48);

/// After trying this many passages between halls, searching tile by tile is the better bet.
const MOST_PASSAGES: u32 = 24;

impl Nav {
    /// A quick way, with clutter: without `from`, and ending with `to`.
    pub fn path(&self, access: Access, from: Tile, to: Tile) -> Option<Vec<Tile>> {
        if !self.connected(access, from, to) {
            return None;
        }
        let direct = from.octile(to);
        let mut walk = Walk { nav: self, access, steps: Vec::with_capacity(direct.ticks() as usize + 16) };
        let cost = if direct <= NEAR { walk.nearby(from, to, EXACT_COST) } else { walk.line(from, to) };
        if cost.is_none() {
            walk.route(from, to);
        }
        Some(walk.steps)
    }

    /// The first door barred to `access` on the way that [`Access::ALL`] would take, or beside a diagonal step of it.
    pub fn barring_door(&self, access: Access, from: Tile, to: Tile) -> Option<Tile> {
        let mut last = from;
        let brushed = self.path(Access::ALL, from, to)?.into_iter().flat_map(|next| {
            let last = std::mem::replace(&mut last, next);
            [next, Tile::new(last.x, next.y), Tile::new(next.x, last.y)]
        });
        std::iter::once(from).chain(brushed).find(|&tile| !self.is_passable(access, tile))
    }
}

impl Walk<'_> {
    /// The quickest way, or nearly so beyond `EXACT_RANGE`, if it costs at most `limit`.
    pub fn nearby(&mut self, from: Tile, to: Tile, limit: Cost) -> Option<Cost> {
        let (start, mut tried) = (self.steps.len(), 0);
        let cost = self.through_halls(from, to, limit.min(TABLE_RANGE), &mut tried);
        let must_be_found = limit == Cost::MAX || from.octile(to) <= EXACT_RANGE;
        if tried <= MOST_PASSAGES && (cost.is_some() || !must_be_found) {
            return cost;
        }
        self.steps.truncate(start);
        self.direct(from, to, limit)
    }

    /// Tries passages from the shortest up. Clutter only adds to their length, so few need a look.
    fn through_halls(&mut self, from: Tile, to: Tile, mut limit: Cost, tried: &mut u32) -> Option<Cost> {
        let nav = self.nav;
        let Some(pair) = HallPair::new(from, nav.hall_at(from), to, nav.hall_at(to)) else {
            return self.direct(from, to, limit);
        };
        let passages = nav.with_table(self.access, pair, |table| Arc::clone(&table.passages));
        let (start, surcharge) = (self.steps.len(), self.surcharge(to));
        let (mut best, mut last, mut is_short) = (None, None, false);
        while let Some((length, index)) = pair.shortest(&passages, last, limit.saturating_sub(surcharge)) {
            last = Some((length, index));
            is_short |= length <= EXACT_RANGE;
            *tried += 1;
            if *tried > MOST_PASSAGES {
                break;
            }
            let mark = self.steps.len();
            if let Some(cost) = self.by_passage(from, pair.orient(passages[index]), to, limit, tried) {
                self.steps.drain(start..mark);
                let worth_saving = Cost(if is_short { 1 } else { cost.0 / TOLERANCE });
                (best, limit) = (Some(cost), cost.saturating_sub(worth_saving));
            } else {
                self.steps.truncate(mark);
            }
        }
        best
    }

    /// Leaves what it has laid when it fails.
    fn by_passage(
        &mut self,
        from: Tile,
        passage: Passage,
        to: Tile,
        limit: Cost,
        tried: &mut u32,
    ) -> Option<Cost> {
        let (nav, Passage { out, into, .. }) = (self.nav, passage);
        let before_last_leg = limit.saturating_sub(into.reach(to));
        let mut cost = self.direct(from, out.step, before_last_leg)? + self.step(out.door);
        if out.door != into.door {
            let left = before_last_leg.saturating_sub(cost);
            let inner_hall = |exit| nav.beyond(self.access, exit).filter(|&tile| nav.hall_at(tile).is_some());
            cost += match (inner_hall(out), inner_hall(into)) {
                (Some(first), Some(last)) => {
                    self.step(first)
                        + self.through_halls(first, last, left.saturating_sub(Cost::tiles(2)), tried)?
                        + self.step(into.door)
                }
                _ => self.direct(out.door, into.door, left)?,
            };
        }
        cost += self.step(into.step);
        cost += self.direct(into.step, to, limit.saturating_sub(cost))?;
        (cost <= limit).then_some(cost)
    }
}
