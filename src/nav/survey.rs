//! Exact walking distances, ignoring clutter, by the cheapest means that applies.

use super::frontier::Frontier;
use super::hall::Hall;
use super::line::follow_line;
use super::passage::HallPair;
use super::{Access, IslandId, Nav};
use crate::base::{Cost, Terrain, Tile};

/// So many searches are kept, to be resumed when their origin is asked about again.
const FLOODS_KEPT: usize = 4;

/// Walking distances from one tile.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    nav: &'a Nav,
    access: Access,
    from: Tile,
    island: Option<IslandId>,
    hall: Option<&'a Hall>,
}

impl Survey<'_> {
    /// The exact length of the shortest walk, ignoring clutter; `None` if there is none, or it is over `limit`.
    pub fn distance(&mut self, to: Tile, limit: Cost) -> Option<Cost> {
        let Self { nav, access, from, island, hall } = *self;
        let direct = from.octile(to);
        if direct > limit {
            return None;
        }
        if hall.is_some_and(|hall| hall.bounds.contains(to)) {
            return island.map(|_| direct);
        }
        if nav.island_at(access, to)? != island? {
            return None;
        }
        if let Some(pair) = HallPair::new(from, hall, to, nav.hall_at(to)) {
            return Some(nav.with_passages(access, pair, |passages| pair.shortest(passages, None, limit))?.0);
        }
        if follow_line(&nav.ground, access, from, to, |_| true) {
            return Some(direct);
        }
        nav.flood_distance(access, from, to, limit)
    }
}

/// An A* search that can be resumed towards another goal. It leaps across halls, from door to door.
#[derive(Default)]
struct Flood {
    origin: Option<(Access, Tile)>,
    /// `None` once it has been asked about so many goals that spreading evenly is cheaper than turning.
    goal: Option<Tile>,
    /// How many more queued tiles it may reorder by turning; each tile that it settles earns a few.
    credit: usize,
    frontier: Frontier,
}

/// The most recently used first.
#[derive(Default)]
pub struct Floods([Box<Flood>; FLOODS_KEPT]);

impl Floods {
    pub fn forget(&mut self) {
        self.0.iter_mut().for_each(|flood| flood.origin = None);
    }
}

impl Flood {
    fn restart(&mut self, nav: &Nav, access: Access, from: Tile, to: Tile) {
        (self.origin, self.goal, self.credit) = (Some((access, from)), Some(to), 256);
        self.frontier.restart(&nav.terrain);
        match nav.hall_at(from) {
            Some(hall) => self.cross(nav, access, hall, from, Cost::ZERO),
            None => self.offer(from, Cost::ZERO),
        }
    }

    fn turn(&mut self, to: Tile) {
        if self.goal.is_some_and(|goal| goal != to) {
            let credit = self.credit.checked_sub(self.frontier.queued());
            (self.credit, self.goal) = (credit.unwrap_or(0), credit.map(|_| to));
            self.frontier.redirect(|tile| self.goal.map_or(Cost::ZERO, |goal| tile.octile(goal)));
        }
    }

    fn expand(&mut self, nav: &Nav, access: Access, tile: Tile, cost: Cost) {
        self.credit += 8;
        let is_door = nav.terrain[tile] == Terrain::Door;
        for dir in nav.ground.moves(access, tile) {
            let (next, cost) = (tile.step(dir), cost + dir.cost());
            match is_door.then(|| nav.hall_at(next)).flatten() {
                Some(hall) => self.cross(nav, access, hall, next, cost),
                None => self.offer(next, cost),
            }
        }
    }

    fn cross(&mut self, nav: &Nav, access: Access, hall: &Hall, inside: Tile, cost: Cost) {
        for exit in
            hall.exits.iter().filter(|exit| access == Access::ALL || nav.is_passable(access, exit.door))
        {
            self.offer(exit.door, cost + exit.reach(inside));
        }
    }

    #[inline(always)]
    fn offer(&mut self, tile: Tile, cost: Cost) {
        self.frontier.offer(tile, cost, None, || self.goal.map_or(Cost::ZERO, |goal| tile.octile(goal)));
    }
}

impl Nav {
    /// Costs next to nothing, and any number may be alive at once.
    #[inline]
    pub fn survey(&self, access: Access, from: Tile) -> Survey<'_> {
        Survey { nav: self, access, from, island: self.island_at(access, from), hall: self.hall_at(from) }
    }

    /// The tiles must be connected, and not in the same hall.
    pub(super) fn flood_distance(&self, access: Access, from: Tile, to: Tile, limit: Cost) -> Option<Cost> {
        let Floods(floods) = &mut *self.floods.borrow_mut();
        let kept = floods.iter().position(|flood| flood.origin == Some((access, from)));
        floods[..=kept.unwrap_or(FLOODS_KEPT - 1)].rotate_right(1);
        let flood = &mut floods[0];
        if kept.is_none() {
            flood.restart(self, access, from, to);
        }
        if !flood.frontier.is_settled(to) {
            flood.turn(to);
        }

        let hall = self.hall_at(to);
        loop {
            let through_doors = hall.iter().flat_map(|hall| &hall.exits);
            let through_doors = through_doors.map(|exit| flood.frontier.cost(exit.door) + exit.reach(to));
            let best = through_doors.fold(flood.frontier.cost(to), Cost::min);
            let worth_trying = limit.min(best.saturating_sub(Cost(1)));
            if !flood.frontier.is_settled(to)
                && let Some((tile, cost)) = flood.frontier.settle(worth_trying)
            {
                flood.expand(self, access, tile, cost);
            } else {
                return (best <= limit).then_some(best);
            }
        }
    }
}
