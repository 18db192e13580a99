//! Charts: for one square, the distance from each tile to each gate.
//!
//! A chart is drawn when a route first needs it, and dropped when a move in its square changes. Clutter changes
//! far too often to be charted.

use std::collections::VecDeque;

use super::field::{Field, LANES, Patch};
use super::square::{AREA, Square};
use crate::base::{Cost, Dir, Grid, Rect, Tile};
use crate::nav::ground::Moves;
use crate::nav::{Access, Nav};

/// Only so many charts keep their fields, which take some 25 kB each. That covers a map 1,100 tiles a side.
const MOST_DETAILED: usize = 2100;

/// Whom a chart is for. However many rings of keys there are, a square has these three at most.
#[derive(Clone, Copy, PartialEq)]
enum Users {
    /// Those who may use every door.
    Masters,
    /// Those with no key to any door in the square.
    Strangers,
    /// The rest. Theirs has those doors shut too, but has a gate on each side of them, and the search steps across.
    Keyholders,
}

#[inline(always)]
fn users(nav: &Nav, access: Access, square: Square) -> Users {
    match access {
        Access::ALL => Users::Masters,
        _ if nav.keys().may_have_key_in(access, square.bounds()) => Users::Keyholders,
        _ => Users::Strangers,
    }
}

pub type Hop = (Tile, Cost);

#[derive(Clone)]
pub struct Chart {
    users: Users,
    square: Square,
    gates: Vec<Tile>,
    /// `hops_from` for each gate.
    hops: Vec<Box<[Hop]>>,
    patch: Box<Patch>,
    /// One for each `LANES` gates, or none. A search reads only the hops of most charts.
    fields: Vec<Field>,
}

impl Chart {
    fn draw(nav: &Nav, users: Users, square: Square) -> Self {
        let access = if users == Users::Masters { Access::ALL } else { Access::KEYLESS };
        let (bounds, is_passable) = (nav.on_map(square.bounds()), |tile| nav.is_passable(access, tile));
        let mut patch = Box::new([Moves::default(); AREA]);
        for tile in bounds.tiles() {
            patch[square.position(tile)] = square.confine(tile, nav.ground.moves(access, tile));
        }
        let mut gates = square.gates(is_passable);
        if users == Users::Keyholders {
            let doors = bounds.tiles().filter(|&tile| nav.ground.is_gate(tile));
            let sides = doors.flat_map(|door| Dir::STRAIGHT.map(|dir| door.step(dir)));
            gates.extend(sides.filter(|&tile| bounds.contains(tile) && is_passable(tile)));
        }
        gates.sort_unstable();
        gates.dedup();
        let mut chart = Self { users, square, gates, hops: Vec::new(), patch, fields: Vec::new() };
        chart.draw_fields();
        let hops = |&gate: &Tile| chart.hops_from(gate).filter(|&(other, _)| other != gate).collect();
        chart.hops = chart.gates.iter().map(hops).collect();
        chart
    }

    fn draw_fields(&mut self) {
        let goals =
            self.gates.chunks(LANES).map(|gates| gates.iter().map(|&gate| self.square.position(gate)));
        self.fields = goals.map(|goals| Field::new(&self.patch, goals)).collect();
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
        self.gates.binary_search(&gate).map_or(&[], |index| &self.hops[index])
    }

    /// `None` unless `gate` is one, and can be reached.
    pub fn cost(&self, from: Tile, gate: Tile) -> Option<Cost> {
        self.cost_to(self.gates.binary_search(&gate).ok()?, from)
    }

    /// Visits the two ends of each step from `from` to a gate that it can reach.
    #[inline(always)]
    pub fn descend(&self, from: Tile, gate: Tile, visit: impl FnMut(Tile, Tile)) {
        let index = self.gates.binary_search(&gate).expect("it is a gate");
        self.fields[index / LANES].descend(&self.patch, (from, self.square.position(from)), index, visit);
    }

    fn cost_to(&self, index: usize, from: Tile) -> Option<Cost> {
        self.fields[index / LANES].cost(self.square.position(from), index % LANES)
    }
}

/// The charts that have been drawn and are still true.
#[derive(Default)]
pub struct Atlas {
    squares: Option<Grid<Vec<Chart>>>,
    /// Those that were given fields, oldest first.
    detailed: VecDeque<(Users, Square)>,
}

impl Atlas {
    pub fn chart(&mut self, nav: &Nav, access: Access, square: Square) -> &Chart {
        let is_detailed = |&place: &usize| {
            let chart = &self.charts(square)[place];
            !chart.fields.is_empty() || chart.gates.is_empty()
        };
        let place = self
            .place(users(nav, access, square), square)
            .filter(is_detailed)
            .unwrap_or_else(|| self.draw(nav, access, square));
        &self.charts(square)[place]
    }

    /// [`Chart::hops_from_gate`], which needs no fields.
    #[inline(always)]
    pub fn hops_from_gate(&mut self, nav: &Nav, access: Access, square: Square, gate: Tile) -> &[Hop] {
        let place =
            self.place(users(nav, access, square), square).unwrap_or_else(|| self.draw(nav, access, square));
        self.charts(square)[place].hops_from_gate(gate)
    }

    pub fn forget(&mut self, area: Rect) {
        if let Some(squares) = &mut self.squares {
            Square::for_each_over(area, |square| squares[square.0].clear());
        }
    }

    #[inline(always)]
    fn charts(&self, square: Square) -> &[Chart] {
        self.squares.as_ref().map_or(&[], |squares| &squares[square.0])
    }

    #[inline(always)]
    fn place(&self, users: Users, square: Square) -> Option<usize> {
        self.charts(square).iter().position(|chart| chart.users == users)
    }

    /// Returns its place among the charts of its square.
    #[cold]
    fn draw(&mut self, nav: &Nav, access: Access, square: Square) -> usize {
        let users = users(nav, access, square);
        let known = self.place(users, square);
        let squares = self.squares.get_or_insert_with(|| Square::grid(&nav.terrain, Vec::new()));
        if self.detailed.len() >= MOST_DETAILED
            && let Some((users, square)) = self.detailed.pop_front()
        {
            squares[square.0].iter_mut().filter(|it| it.users == users).for_each(|it| it.fields = Vec::new());
        }
        self.detailed.push_back((users, square));
        let charts = &mut squares[square.0];
        match known {
            Some(place) => charts[place].draw_fields(),
            None => charts.push(Chart::draw(nav, users, square)),
        }
        known.unwrap_or(charts.len() - 1)
    }
}
