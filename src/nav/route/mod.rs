//! Long paths: A* from gate to gate over the charts, then polished.

mod chart;
mod field;
mod polish;
mod square;

pub use chart::Atlas;

use self::chart::{Chart, Hop};
use self::square::Square;
use super::frontier::Frontier;
use super::walk::Walk;
use super::{Access, Nav};
use crate::base::{Cost, Rect, Tile};

/// The estimate of what remains is raised by one part in this many. That costs a little length, and spares
/// the search most of the gates that are about as good as each other.
const HASTE: u32 = 16;

/// Among rooms, where every way is much longer than its line, that would still leave it most of an ellipse to
/// search. So if it has settled this many gates and the way to the last winds that much, it makes more haste.
const PATIENCE: usize = 24;
const WINDING: u32 = 7;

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

    /// Lays the steps between two tiles of one square, by the cheapest chart that links them.
    fn hop(&mut self, atlas: &mut Atlas, from: Tile, to: Tile, is_last: bool) {
        let Self { nav, access, .. } = *self;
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
    haste: u32,
}

impl GateSearch<'_> {
    /// The gates on the way, last first, beginning with `to`.
    fn run(mut self, atlas: &mut Atlas, from: Tile) -> Vec<Tile> {
        let (Walk { nav, access, .. }, to) = (self.walk, self.to);
        self.frontier.restart(&nav.terrain);
        self.frontier.offer(from, Cost::ZERO, from, || Cost::ZERO);
        let (chart, is_crowded) =
            (atlas.chart(nav, *access, Square::of(from)), nav.ground.is_crowded(Square::of(from).0));
        chart.hops_from(from).for_each(|hop| match is_crowded {
            true => self.offer_with_clutter(chart, from, Cost::ZERO, hop),
            false => self.offer(from, Cost::ZERO, hop),
        });

        let last_square = Square::of(to);
        while let Some((tile, cost)) = self.frontier.settle(Cost::MAX).filter(|&(tile, _)| tile != to) {
            if self.haste == HASTE
                && self.frontier.settled() >= PATIENCE
                && cost > raised(from.octile(tile), WINDING)
            {
                self.haste = WINDING;
                self.frontier.redirect(|gate| raised(gate.octile(to), WINDING));
            }
            self.expand(atlas, tile, cost);
            if last_square.bounds().contains(tile) {
                // Charts lead only towards gates, so the last hop is found backwards.
                let chart = atlas.chart(nav, *access, last_square);
                if let Some(hop) = chart.cost(to, tile) {
                    let delay =
                        nav.ground.is_crowded(last_square.0).then(|| self.walk.delay(chart, to, tile));
                    self.offer(tile, cost + delay.unwrap_or_default(), (to, hop));
                }
            }
        }
        self.frontier.trail(to).collect()
    }

    fn expand(&mut self, atlas: &mut Atlas, tile: Tile, cost: Cost) {
        let Walk { nav, access, .. } = *self.walk;
        // But for clutter, all of the square that it came across was offered from its parent, at no greater cost.
        let crossed = Square::shared(tile, self.frontier.parent(tile));
        Square::for_each_over(Rect { min: tile, max: tile }, |square| {
            if nav.ground.is_crowded(square.0) {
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

    fn offer_with_clutter(&mut self, chart: &Chart, from: Tile, cost: Cost, (gate, hop): Hop) {
        if cost + hop < self.frontier.cost(gate) && !self.frontier.is_settled(gate) {
            self.offer(from, cost + self.walk.delay(chart, from, gate), (gate, hop));
        }
    }

    #[inline(always)]
    fn offer(&mut self, from: Tile, cost: Cost, (gate, hop): Hop) {
        self.frontier.offer(gate, cost + hop, from, || raised(gate.octile(self.to), self.haste));
    }
}

/// By one part in so many.
#[inline(always)]
fn raised(cost: Cost, parts: u32) -> Cost {
    cost + Cost(cost.0 / parts)
}
