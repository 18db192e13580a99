//! The search behind the distances that nothing quicker can give.

use super::frontier::Frontier;
use super::ground::Moves;
use super::hall::Hall;
use super::{Access, Nav};
use crate::base::{Cost, Dir, Terrain, Tile};

/// So many searches are kept, to be resumed when their origin is asked about again: a haul asks from
/// the colonist and from the cargo. Each takes eight bytes a tile.
const FLOODS_KEPT: usize = 2;

/// A ray waits its turn in the queue after so many steps, or on open ground it would cover the map.
const STRIDE: u32 = 10;

/// An A* search that can be resumed towards another goal. It leaps across halls, from door to door.
///
/// Elsewhere, of all the ways that are equally short, it follows only the one that takes its diagonal steps first.
/// Those are rays that branch only at corners, so most tiles are marked once and never queued.
#[derive(Default)]
struct Flood {
    origin: Option<(Access, Tile)>,
    /// `None` once it has been asked about so many goals that spreading evenly is cheaper than turning.
    goal: Option<Tile>,
    /// How many more queued tiles it may reorder by turning; each tile that it settles earns a few.
    credit: usize,
    frontier: Frontier,
}

/// The tip of one.
#[derive(Clone, Copy)]
struct Ray {
    tile: Tile,
    cost: Cost,
    moves: Moves,
    steps_left: u32,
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
    fn restart(&mut self, nav: &Nav, access: Access, from: Tile, goal: Option<Tile>) {
        (self.origin, self.goal, self.credit) = (Some((access, from)), goal, 256);
        self.frontier.restart(&nav.terrain);
        match nav.hall_at(from) {
            Some(hall) => self.cross(nav, access, hall, from, Cost::ZERO),
            None => self.offer(from, Cost::ZERO, from),
        }
    }

    fn turn(&mut self, to: Tile) {
        if self.goal.is_some_and(|goal| goal != to) {
            let credit = self.credit.checked_sub(self.frontier.queued());
            (self.credit, self.goal) = (credit.unwrap_or(0), credit.map(|_| to));
            self.frontier.redirect(|tile| remaining(tile, self.goal));
        }
    }

    fn expand(&mut self, nav: &Nav, access: Access, tile: Tile, cost: Cost) {
        self.credit += 8;
        let (came_from, moves) = (self.frontier.parent(tile), nav.ground.moves(access, tile));
        if nav.terrain[tile] != Terrain::Door {
            let onward = |dir| moves.onward(dir, nav.ground.moves(access, came_from));
            let start = Ray { tile, cost, moves, steps_left: STRIDE };
            let dirs = came_from.dir_to(tile).map_or(moves, onward);
            return dirs.for_each(|dir| self.cast(nav, access, start, dir));
        }
        for dir in moves {
            let (next, cost) = (tile.step(dir), cost + dir.cost());
            match nav.hall_at(next) {
                // There is nothing to gain by going back into the hall that it has crossed.
                Some(hall) if hall.bounds.contains(came_from) => {}
                Some(hall) => self.cross(nav, access, hall, next, cost),
                None => self.offer(next, cost, tile),
            }
        }
    }

    /// A diagonal ray sends out straight ones to both its sides.
    #[inline(never)]
    fn cast(&mut self, nav: &Nav, access: Access, mut ray: Ray, dir: Dir) {
        if !dir.is_diagonal() {
            return self.cast_straight(nav, access, ray, dir);
        }
        while let Some(next) = self.advance(nav, access, ray, dir, Moves::default()) {
            ray = next;
            dir.sides().into_iter().for_each(|side| self.cast_straight(nav, access, ray, side));
        }
    }

    #[inline(always)]
    fn cast_straight(&mut self, nav: &Nav, access: Access, mut ray: Ray, dir: Dir) {
        while let Some(next) = self.advance(nav, access, ray, dir, Moves::across(dir)) {
            ray = next;
        }
    }

    /// Takes a step, unless a way as short is known. The ray ends there, in the queue, if that is a door or
    /// one of these `turns` opens.
    #[inline(always)]
    fn advance(&mut self, nav: &Nav, access: Access, ray: Ray, dir: Dir, turns: Moves) -> Option<Ray> {
        let (tile, cost) = (ray.tile.step(dir), ray.cost + dir.cost());
        if !(ray.moves.contains(dir) && self.frontier.pass(tile, cost, ray.tile)) {
            return None;
        }
        let moves = nav.ground.moves(access, tile);
        if ray.steps_left == 0 || turns.0 & moves.0 & !ray.moves.0 != 0 || nav.terrain[tile] == Terrain::Door
        {
            self.frontier.enqueue(tile, cost, remaining(tile, self.goal));
            return None;
        }
        Some(Ray { tile, cost, moves, steps_left: ray.steps_left - 1 })
    }

    fn cross(&mut self, nav: &Nav, access: Access, hall: &Hall, inside: Tile, cost: Cost) {
        for exit in &hall.exits[..] {
            if !nav.ground.bars(access, exit.door) {
                self.offer(exit.door, cost + exit.reach(inside), inside);
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, tile: Tile, cost: Cost, parent: Tile) {
        self.frontier.offer(tile, cost, parent, || remaining(tile, self.goal));
    }
}

#[inline(always)]
fn remaining(tile: Tile, goal: Option<Tile>) -> Cost {
    goal.map_or(Cost::ZERO, |goal| tile.octile(goal))
}

impl Nav {
    /// Every door within a walk of `limit`, in reading order.
    pub(super) fn doors_near(&self, access: Access, from: Tile, limit: Cost) -> Vec<(Tile, Cost)> {
        let Floods([.., flood]) = &mut *self.floods.borrow_mut();
        flood.restart(self, access, from, None);
        let mut doors = Vec::new();
        while let Some((tile, cost)) = flood.frontier.settle(limit) {
            doors.extend((self.terrain[tile] == Terrain::Door).then_some((tile, cost)));
            flood.expand(self, access, tile, cost);
        }
        doors.sort_unstable_by_key(|&(door, _)| door);
        doors
    }

    /// The tiles must be connected, and not in the same hall.
    pub(super) fn flood_distance(&self, access: Access, from: Tile, to: Tile, limit: Cost) -> Option<Cost> {
        let Floods(floods) = &mut *self.floods.borrow_mut();
        let kept = floods.iter().position(|flood| flood.origin == Some((access, from)));
        floods[..=kept.unwrap_or(FLOODS_KEPT - 1)].rotate_right(1);
        let flood = &mut floods[0];
        if kept.is_none() {
            flood.restart(self, access, from, Some(to));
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
