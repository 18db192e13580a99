//! Charts: for one square, the distance from each tile to each gate.
//!
//! A chart is drawn when a route first needs it, and dropped when a move in its square changes. Clutter
//! changes far too often to be charted.

use super::field::{Field, LANES, Patch};
use super::ground::Moves;
use super::square::{AREA, PITCH, Square};
use super::{Access, Nav};
use crate::base::{Cost, Grid, Rect, Tile};

/// At about 25 kB each, enough for a map 1,500 tiles a side.
const MOST_CHARTS: usize = 1 << 12;

pub type Hop = (Tile, Cost);

#[derive(Clone)]
pub struct Chart {
    access: Access,
    square: Square,
    gates: Vec<Tile>,
    /// `hops_from` for each gate, which is all that a search reads of most charts.
    hops: Vec<Box<[Hop]>>,
    patch: Box<Patch>,
    /// One for each `LANES` gates.
    fields: Vec<Field>,
}

impl Chart {
    #[cold]
    fn draw(nav: &Nav, access: Access, square: Square) -> Self {
        let mut patch = Box::new([Moves::default(); AREA]);
        for tile in nav.on_map(square.bounds()).tiles() {
            patch[square.position(tile)] = square.confine(tile, nav.ground.moves(access, tile));
        }
        let gates = square.gates(|tile| nav.is_passable(access, tile));
        let field = |gates: &[Tile]| Field::new(&patch, gates.iter().map(|&gate| square.position(gate)));
        let fields = gates.chunks(LANES).map(field).collect();
        let mut chart = Self { access, square, gates, hops: Vec::new(), patch, fields };
        chart.hops = chart
            .gates
            .iter()
            .map(|&gate| chart.hops_from(gate).filter(|hop| hop.0 != gate).collect())
            .collect();
        chart
    }

    /// The gates that can be reached from `tile` within the square, and at what cost.
    pub fn hops_from(&self, tile: Tile) -> impl Iterator<Item = Hop> {
        self.gates
            .iter()
            .enumerate()
            .filter_map(move |(index, &gate)| Some((gate, self.cost_to(index, tile)?)))
    }

    /// The same for a gate, but quicker; nothing for any other tile.
    #[inline]
    pub fn hops_from_gate(&self, gate: Tile) -> &[Hop] {
        self.index_of(gate).map_or(&[], |index| &self.hops[index])
    }

    pub fn cost(&self, from: Tile, gate: Tile) -> Option<Cost> {
        self.cost_to(self.index_of(gate)?, from)
    }

    /// The steps from `from` to a gate that it can reach.
    pub fn descend(&self, from: Tile, gate: Tile) -> impl Iterator<Item = Tile> {
        let index = self.index_of(gate).expect("it is a gate");
        let dirs = self.fields[index / LANES].descend(&self.patch, self.square.position(from), index % LANES);
        dirs.scan(from, |at, dir| {
            *at = at.step(dir);
            Some(*at)
        })
    }

    #[inline]
    fn index_of(&self, gate: Tile) -> Option<usize> {
        self.gates.binary_search(&gate).ok()
    }

    fn cost_to(&self, index: usize, from: Tile) -> Option<Cost> {
        self.fields[index / LANES].cost(self.square.position(from), index % LANES)
    }
}

/// The charts that have been drawn and are still true.
#[derive(Default)]
pub struct Atlas {
    squares: Option<Grid<Vec<Chart>>>,
    count: usize,
}

impl Atlas {
    #[inline(always)]
    pub fn chart(&mut self, nav: &Nav, access: Access, square: Square) -> &Chart {
        let map = &nav.terrain;
        let blank = || Grid::filled(map.width().div_ceil(PITCH), map.height().div_ceil(PITCH), Vec::new());
        let charts = &mut self.squares.get_or_insert_with(blank)[square.0];
        let index = charts.iter().position(|chart| chart.access == access).unwrap_or_else(|| {
            self.count += 1;
            charts.push(Chart::draw(nav, access, square));
            charts.len() - 1
        });
        &charts[index]
    }

    /// Call between routes, so that none loses its charts halfway.
    pub fn trim(&mut self) {
        if self.count > MOST_CHARTS {
            *self = Self::default();
        }
    }

    pub fn forget(&mut self, area: Rect) {
        if let Some(squares) = self.squares.as_mut() {
            Square::for_each_over(area, |square| {
                self.count -= squares[square.0].len();
                squares[square.0].clear();
            });
        }
    }
}
