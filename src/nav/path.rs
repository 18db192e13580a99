//! Paths, with clutter. Short ones are found here, hall by hall; long ones are left to `route`.

use super::hall::{Exit, Hall};
use super::passage::{HallPair, TABLE_RANGE};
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
        let mut steps = Vec::new();
        self.lay_path(access, from, to, &mut steps).then_some(steps)
    }

    /// As [`Self::path`], in place of what `steps` holds. Returns whether there is one.
    #[inline]
    pub fn lay_path(&self, access: Access, from: Tile, to: Tile, steps: &mut Vec<Tile>) -> bool {
        steps.clear();
        if from.dir_to(to).is_some_and(|dir| !dir.is_diagonal() && self.can_step(access, from, dir)) {
            steps.push(to);
            return true;
        }
        let is_connected = self.connected(access, from, to);
        if is_connected && from != to {
            let mut walk = Walk { nav: self, access, steps };
            let cost =
                if from.octile(to) <= NEAR { walk.nearby(from, to, EXACT_COST) } else { walk.line(from, to) };
            if cost.is_none() {
                walk.route(from, to);
            }
        }
        is_connected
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
        let (nav, start, direct) = (self.nav, self.steps.len(), from.octile(to));
        let must_be_found = limit == Cost::MAX || direct <= EXACT_RANGE;
        let in_range = limit.min(TABLE_RANGE);
        let Some(pair) = HallPair::new([from, to], [nav.hall_at(from), nav.hall_at(to)], direct) else {
            return self.direct(from, to, if must_be_found { limit } else { in_range });
        };
        if self.access != Access::ALL
            && let Some(cost) = self.without_keys(from, to, limit)
        {
            return Some(cost);
        }
        let mut tried = 0;
        let cost = self.through_halls([from, to], &pair, in_range, &mut tried);
        if tried <= MOST_PASSAGES && (cost.is_some() || !must_be_found) {
            return cost;
        }
        self.steps.truncate(start);
        self.direct(from, to, limit)
    }

    /// A way that needs no key, if no key could make for a quicker one.
    #[inline(never)]
    fn without_keys(&mut self, from: Tile, to: Tile, limit: Cost) -> Option<Cost> {
        let by_key = self.nav.least_walk_by_key(self.access, from, to)?;
        Walk { nav: self.nav, access: Access::KEYLESS, steps: self.steps }.nearby(from, to, limit.min(by_key))
    }

    /// Tries passages from the shortest up. Clutter only adds to their length, so few need a look.
    fn through_halls(
        &mut self,
        ends: [Tile; 2],
        pair: &HallPair,
        mut limit: Cost,
        tried: &mut u32,
    ) -> Option<Cost> {
        let (nav, start, surcharge) = (self.nav, self.steps.len(), self.surcharge(ends[1]));
        let (mut best, mut last, mut is_short) = (None, None, false);
        loop {
            let longest = limit.saturating_sub(surcharge);
            let next = || nav.with_table(self.access, pair, |table| table.choose(pair, last, longest));
            let may_be_more = last.is_none_or(|last| last.length <= longest);
            let Some((choice, exits)) = may_be_more.then(next).flatten() else { return best };
            last = Some(choice);
            is_short |= choice.length <= EXACT_RANGE;
            *tried += 1;
            if *tried > MOST_PASSAGES {
                return best;
            }
            let mark = self.steps.len();
            if let Some(cost) = self.by_passage(ends, exits, limit, tried) {
                if start < mark {
                    self.steps.drain(start..mark);
                }
                let worth_saving = Cost(if is_short { 1 } else { cost.0 / TOLERANCE });
                (best, limit) = (Some(cost), cost.saturating_sub(worth_saving));
            } else {
                self.steps.truncate(mark);
            }
        }
    }

    /// Leaves what it has laid when it fails.
    fn by_passage(
        &mut self,
        [from, to]: [Tile; 2],
        [out, into]: [Exit; 2],
        limit: Cost,
        tried: &mut u32,
    ) -> Option<Cost> {
        let before_last_leg = limit.saturating_sub(into.reach(to));
        let mut cost = self.direct(from, out.step, before_last_leg)? + self.step(out.door);
        if out.door != into.door {
            cost += self.between_doors(out, into, before_last_leg.saturating_sub(cost), tried)?;
        }
        cost += self.step(into.step);
        cost += self.direct(into.step, to, limit.saturating_sub(cost))?;
        (cost <= limit).then_some(cost)
    }

    fn between_doors(&mut self, out: Exit, into: Exit, limit: Cost, tried: &mut u32) -> Option<Cost> {
        let (nav, access) = (self.nav, self.access);
        let next_hall = |exit| -> Option<(Tile, &Hall)> {
            nav.beyond(access, exit).and_then(|tile| Some((tile, nav.hall_at(tile)?)))
        };
        let Some(((first, start), (last, end))) = next_hall(out).zip(next_hall(into)) else {
            return self.direct(out.door, into.door, limit);
        };
        let (entry, limit) = (self.step(first), limit.saturating_sub(Cost::tiles(2)));
        let inside = match HallPair::new([first, last], [Some(start), Some(end)], first.octile(last)) {
            Some(pair) => self.through_halls([first, last], &pair, limit, tried),
            None => self.direct(first, last, limit),
        };
        Some(entry + inside? + self.step(into.door))
    }
}
