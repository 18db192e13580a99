//! A ship whose modules are placed, and the A* search that finds ways through it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::hull::Hull;
use super::{Berth, Module};
use crate::base::{Dir, Grid, Lookup, Tile};
use crate::mapgen::tools::canvas::{Canvas, rim};

/// What a tile is to those who dig.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deck {
    /// Open space, the hull's skin, or a module.
    Barred,
    /// Part of a module, where a vent may not open.
    Furnished,
    Solid,
    BesideModule,
    Hallway,
    Vent,
}

pub struct Yard<'a> {
    pub canvas: &'a mut Canvas,
    pub berths: &'a [Berth],
    pub modules: &'a [Module],
    pub deck: Grid<Deck>,
}

/// What a change of direction adds to the cost of a way.
const TURN: u32 = 8;

impl<'a> Yard<'a> {
    pub fn new(canvas: &'a mut Canvas, hull: &Hull, berths: &'a [Berth], modules: &'a [Module]) -> Self {
        let mut deck = Grid::filled(canvas.width(), canvas.height(), Deck::Barred);
        hull.bounds.tiles().filter(|&tile| hull.encloses(tile)).for_each(|tile| deck[tile] = Deck::Solid);
        for berth in berths {
            for (tile, _) in rim(berth.area.grown(1)).filter(|&(tile, _)| hull.encloses(tile)) {
                deck[tile] = Deck::BesideModule;
            }
            berth.area.tiles().for_each(|tile| deck[tile] = Deck::Barred);
            let module = &modules[berth.module];
            for &tile in module.furnished.iter().filter(|&&tile| module.plan().contains(tile)) {
                deck[berth.locate(tile)] = Deck::Furnished;
            }
        }
        Self { canvas, berths, modules, deck }
    }

    /// The doors of a berth that don't open on the hull, each with the tile outside it.
    pub fn exits(&self, berth: usize) -> Vec<(Tile, Tile)> {
        let exits = self.berths[berth].exits(&self.modules[self.berths[berth].module]);
        exits.filter(|&(_, outside)| self.deck[outside] != Deck::Barred).collect()
    }
}

/// A cheap way from one of the starts, each left in its direction, to a goal. It is listed from the goal back.
///
/// `cost` is that of a step onto a tile, or `None` if there is no such step. A library's search would do,
/// but might break ties another way in its next version.
pub fn route(
    starts: impl IntoIterator<Item = (Tile, Dir)>,
    cost: impl Fn(Tile, Dir) -> Option<u32>,
    guess: impl Fn(Tile) -> u32,
    is_goal: impl Fn(Tile) -> bool,
) -> Option<Vec<Tile>> {
    let (mut came_from, mut frontier) = (Lookup::default(), BinaryHeap::new());
    frontier.extend(starts.into_iter().map(|(tile, dir)| Reverse((guess(tile), 0, tile, dir, None))));
    while let Some(Reverse((_, spent, tile, heading, before))) = frontier.pop() {
        if came_from.get(&tile).is_some() {
            continue;
        }
        came_from.insert(tile, before);
        if is_goal(tile) {
            return Some(std::iter::successors(Some(tile), |tile| *came_from.get(tile)?).collect());
        }
        for (dir, next) in Dir::STRAIGHT.map(|dir| (dir, tile.step(dir))) {
            if let Some(step) = came_from.get(&next).is_none().then(|| cost(next, dir)).flatten() {
                let spent = spent + step + if dir == heading { 0 } else { TURN };
                frontier.push(Reverse((spent + guess(next), spent, next, dir, Some(tile))));
            }
        }
    }
    None
}
