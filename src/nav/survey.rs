use super::frontier::Frontier;
use super::{Access, IslandId, Nav};
use crate::base::{Cost, Tile};

/// Walking distances from one tile.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    nav: &'a Nav,
    access: Access,
    from: Tile,
    island: Option<IslandId>,
}

#[derive(Default)]
pub struct Floods {
    origin: Option<(Access, Tile)>,
    frontier: Frontier,
}

impl Floods {
    pub fn forget(&mut self) {
        self.origin = None;
    }
}

impl Nav {
    pub fn survey(&self, access: Access, from: Tile) -> Survey<'_> {
        Survey { nav: self, access, from, island: self.island_at(access, from) }
    }
}

impl Survey<'_> {
    /// The exact length of the shortest walk, ignoring clutter; `None` if there is none, or it is over `limit`.
    pub fn distance(&mut self, to: Tile, limit: Cost) -> Option<Cost> {
        let Self { nav, access, from, island } = *self;
        if nav.island_at(access, to)? != island? || from.octile(to) > limit {
            return None;
        }
        let Floods { origin, frontier } = &mut *nav.floods.borrow_mut();
        if origin.replace((access, from)) != Some((access, from)) {
            frontier.restart(&nav.terrain);
            frontier.offer(from, Cost::ZERO, from, || Cost::ZERO);
        }
        if !frontier.is_settled(to) {
            frontier.redirect(|tile| tile.octile(to));
        }
        while !frontier.is_settled(to) {
            let (tile, cost) = frontier.settle(limit)?;
            for dir in nav.ground.moves(access, tile) {
                frontier.offer(tile.step(dir), cost + dir.cost(), tile, || tile.step(dir).octile(to));
            }
        }
        Some(frontier.cost(to)).filter(|&cost| cost <= limit)
    }
}
