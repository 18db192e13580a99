//! Long paths: A* from gate to gate over the charts, then polished.

mod chart;
mod field;
mod polish;
mod square;

pub use chart::Atlas;
pub use square::Square;

use self::chart::{Chart, Hop};
use super::frontier::Frontier;
use super::walk::Walk;
use super::{Access, Nav};
use crate::base::{Cost, Rect, Tile};

/// The estimate of what remains is raised by this much. That costs a little length, and spares
/// the search most of the gates that are about as good as each other.
const HASTE: Haste = Haste::of(1, 16);

/// Among rooms, where every way is much longer than its line, that would still leave it most of an ellipse to
/// search. So if it has settled this many gates and the way to the last winds that much, it makes more haste.
const PATIENCE: usize = 24;
const WINDING: Haste = Haste::of(1, 7);

/// In deep clutter a way may cost several times its line. So after this many gates, and again after each twice as
/// many, if it is among clutter and has been that slow, it expects the rest to be a little slower still.
const PATIENCE_IN_CLUTTER: usize = 96;
const SLOW: Haste = Haste::of(1, 2);

/// A fraction by which to raise a cost, with 32 binary places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Haste(u64);

impl Haste {
    const MOST: Self = Self::of(Cost::CLUTTER_FACTOR - 1, 1);

    const fn of(part: u32, whole: u32) -> Self {
        Self(((part as u64) << 32).div_ceil(whole as u64))
    }

    #[inline(always)]
    fn raise(self, cost: Cost) -> Cost {
        Cost(cost.0 + ((u64::from(cost.0) * self.0) >> 32) as u32)
    }
}

impl Nav {
    /// Does now the work that the first long path across `area` would otherwise do. No answer changes.
    pub fn prepare(&self, access: Access, area: Rect) {
        let atlas = &mut *self.atlas.borrow_mut();
        Square::for_each_over(self.on_map(area), |square| _ = atlas.chart(self, access, square));
    }
}

impl Walk<'_> {
    /// Lays the whole path between two connected tiles.
    pub fn route(&mut self, from: Tile, to: Tile) {
        if Square::of(from) == Square::of(to) {
            // The way may pass no gate at all.
            self.direct(from, to, Cost::MAX);
            return;
        }
        let atlas = &mut *self.nav.atlas.borrow_mut();
        self.steps.push(from);
        let gates =
            GateSearch { walk: self, frontier: &mut self.nav.frontier.borrow_mut(), to, haste: HASTE }
                .run(atlas, from);
        for gate in gates.into_iter().rev() {
            let joint = self.steps.len() - 1;
            self.hop(atlas, self.steps[joint], gate, gate == to);
            self.cut_corner(joint);
        }
        self.dodge_clutter();
    }

    /// Lays the steps between two tiles of one square, by the cheapest chart that links them, or the one step
    /// into or out of a door that needs a key.
    fn hop(&mut self, atlas: &mut Atlas, from: Tile, to: Tile, is_last: bool) {
        let Self { nav, access, .. } = *self;
        if nav.ground.needs_key(access, from) || nav.ground.needs_key(access, to) {
            return self.steps.push(to);
        }
        let mut best = None;
        let mut consider = |square: Square, start, gate| {
            let cost = atlas.chart(nav, access, square).cost(start, gate);
            best =
                best.into_iter().chain(cost.map(|cost| (cost, square, start, gate))).min_by_key(|way| way.0);
        };
        Square::for_each_over(Rect { min: from, max: from }, |square| consider(square, from, to));
        if is_last {
            consider(Square::of(to), to, from);
        }
        let (_, square, start, gate) = best.expect("the search found this hop");

        let laid = self.steps.len();
        atlas.chart(nav, access, square).descend(start, gate, |_, to| self.steps.push(to));
        if start == to {
            self.steps.pop();
            self.steps[laid..].reverse();
            self.steps.push(to);
        }
    }
}

struct GateSearch<'a> {
    walk: &'a Walk<'a>,
    frontier: &'a mut Frontier,
    to: Tile,
    haste: Haste,
}

impl GateSearch<'_> {
    /// The gates on the way, last first, beginning with `to`.
    fn run(mut self, atlas: &mut Atlas, from: Tile) -> Vec<Tile> {
        let (Walk { nav, access, .. }, to) = (self.walk, self.to);
        self.frontier.restart(&nav.terrain);
        self.frontier.offer(from, Cost::ZERO, from, || Cost::ZERO);
        let (chart, is_crowded) =
            (atlas.chart(nav, *access, Square::of(from)), nav.ground.is_crowded(Square::of(from)));
        chart.hops_from(from).for_each(|hop| match is_crowded {
            true => self.offer_with_clutter(chart, from, Cost::ZERO, hop),
            false => self.offer(from, Cost::ZERO, hop),
        });

        let (last_square, mut patience) = (Square::of(to), PATIENCE_IN_CLUTTER);
        while let Some((tile, cost)) = self.frontier.settle(Cost::MAX).filter(|&(tile, _)| tile != to) {
            let settled = self.frontier.settled();
            if settled >= PATIENCE && self.haste == HASTE && cost > WINDING.raise(from.octile(tile)) {
                self.hasten(WINDING);
            }
            if settled == patience {
                patience *= 2;
                self.allow_for_clutter(from, tile, cost);
            }
            self.expand(atlas, tile, cost);
            if last_square.bounds().contains(tile) {
                // Charts lead only towards gates, so the last hop is found backwards.
                let chart = atlas.chart(nav, *access, last_square);
                if let Some(hop) = chart.cost(to, tile) {
                    let delay = nav.ground.is_crowded(last_square).then(|| self.walk.delay(chart, to, tile));
                    self.offer(tile, cost + delay.unwrap_or_default(), (to, hop));
                }
            }
        }
        self.frontier.trail(to).collect()
    }

    /// It has come as far as `tile`, at this cost.
    #[cold]
    fn allow_for_clutter(&mut self, from: Tile, tile: Tile, cost: Cost) {
        let direct = from.octile(tile);
        if self.walk.nav.ground.is_crowded(Square::of(tile)) && cost > SLOW.raise(direct) {
            let delay = WINDING.raise(cost).saturating_sub(direct);
            self.hasten(Haste::of(delay.0, direct.0).clamp(self.haste, Haste::MOST));
        }
    }

    #[cold]
    fn hasten(&mut self, haste: Haste) {
        self.haste = haste;
        self.frontier.redirect(|gate| haste.raise(gate.octile(self.to)));
    }

    fn expand(&mut self, atlas: &mut Atlas, tile: Tile, cost: Cost) {
        let Walk { nav, access, .. } = *self.walk;
        // But for clutter, all of the square that it came across was offered from its parent, at no greater cost.
        let mut crossed = Square::shared(tile, self.frontier.parent(tile));
        if access != Access::ALL && nav.ground.is_near_gate(tile) {
            self.use_keys(tile, cost);
            crossed.take_if(|_| nav.ground.is_gate(self.frontier.parent(tile)));
        }
        Square::for_each_over(Rect { min: tile, max: tile }, |square| {
            if nav.ground.is_crowded(square) {
                let chart = atlas.chart(nav, access, square);
                for &hop in chart.hops_from_gate(tile) {
                    self.offer_with_clutter(chart, tile, cost, hop);
                }
            } else if Some(square) != crossed {
                for &hop in atlas.hops_from_gate(nav, access, square, tile) {
                    self.offer(tile, cost, hop);
                }
            }
        });
    }

    /// Offers the steps that no chart shows: those into and out of the doors that it has keys to.
    #[inline(never)]
    fn use_keys(&mut self, tile: Tile, cost: Cost) {
        let ground = &self.walk.nav.ground;
        for dir in ground.moves(self.walk.access, tile).filter(|dir| !dir.is_diagonal()) {
            let next = tile.step(dir);
            if ground.is_gate(tile) || ground.is_gate(next) {
                self.offer(tile, cost, (next, ground.step_cost(tile, next)));
            }
        }
    }

    fn offer_with_clutter(&mut self, chart: &Chart, from: Tile, cost: Cost, (gate, hop): Hop) {
        if cost + hop < self.frontier.cost(gate) && !self.frontier.is_settled(gate) {
            self.offer(from, cost + self.walk.delay(chart, from, gate), (gate, hop));
        }
    }

    #[inline(always)]
    fn offer(&mut self, from: Tile, cost: Cost, (gate, hop): Hop) {
        self.frontier.offer(gate, cost + hop, from, || self.haste.raise(gate.octile(self.to)));
    }
}
