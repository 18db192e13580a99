//! Exact walking distances, ignoring clutter, by the cheapest means that applies.

use super::frontier::Frontier;
use super::hall::Hall;
use super::line::follow_line;
use super::passage::{HallPair, TABLE_RANGE};
use super::{Access, IslandId, Nav};
use crate::base::{Cost, Terrain, Tile};

/// So many searches are kept, to be resumed when their origin is asked about again: a haul asks from
/// the colonist and from the cargo. Each takes eight bytes a tile.
const FLOODS_KEPT: usize = 2;

/// A rough survey walks no farther than this in a straight line. An exact walk of a thousand tiles takes a
/// search of much of the map.
const ROUGH_BEYOND: Cost = Cost::tiles(64);
/// Nor does it follow a way that is over so many times as long as that, as one through a maze may be.
const MOST_WINDING: u32 = 3;

/// Walking distances from one tile.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    nav: &'a Nav,
    access: Access,
    from: Tile,
    island: Option<IslandId>,
    hall: Option<&'a Hall>,
    /// The straight line beyond which a distance is estimated.
    exact_to: Cost,
}

impl Survey<'_> {
    pub fn origin(&self) -> Tile {
        self.from
    }

    /// `None` if nobody with this access can be on its origin.
    pub fn island(&self) -> Option<IslandId> {
        self.island
    }

    /// One that takes any walk of over 64 tiles in a straight line to be a quarter longer than that line,
    /// and any other of over 192 tiles to be 192 longer.
    pub fn rough(self) -> Self {
        Self { exact_to: ROUGH_BEYOND, ..self }
    }

    /// One of the same sort from another tile.
    #[inline]
    pub fn moved_to(self, from: Tile) -> Self {
        Self { exact_to: self.exact_to, ..self.nav.survey(self.access, from) }
    }

    /// The least that [`Self::distance`] gives for a tile that is so far away in a straight line.
    #[inline]
    pub fn at_least(&self, direct: Cost) -> Cost {
        if direct > self.exact_to { direct + Cost(direct.0 / 4) } else { direct }
    }

    /// The length of the shortest walk, ignoring clutter; `None` if there is none, or it is over `limit`.
    #[inline]
    pub fn distance(&mut self, to: Tile, limit: Cost) -> Option<Cost> {
        let direct = self.from.octile(to);
        let least = self.at_least(direct);
        if least > limit {
            None
        } else if self.hall.is_some_and(|hall| hall.bounds.contains(to)) {
            self.island.map(|_| least)
        } else {
            self.leave_hall(to, direct, limit)
        }
    }

    fn leave_hall(&self, to: Tile, direct: Cost, limit: Cost) -> Option<Cost> {
        let pair = HallPair::new([self.from, to], [self.hall, self.nav.hall_at(to)], direct);
        let known =
            pair.and_then(|pair| self.nav.with_current_table(self.access, &pair, |it| it.distance(&pair)));
        match known {
            Some(distance) if distance.min(limit) <= TABLE_RANGE => (distance <= limit).then_some(distance),
            _ => self.search(to, direct, limit),
        }
    }

    #[inline(never)]
    fn search(&self, to: Tile, direct: Cost, limit: Cost) -> Option<Cost> {
        let Self { nav, access, from, exact_to, .. } = *self;
        if nav.island_at(access, to)? != self.island? {
            return None;
        }
        if let Some(pair) = HallPair::new([from, to], [self.hall, nav.hall_at(to)], direct)
            && let distance = nav.with_table(access, &pair, |table| table.distance(&pair))
            && distance.min(limit) <= TABLE_RANGE
        {
            return (distance <= limit).then_some(distance);
        }
        if direct > exact_to || follow_line(&nav.ground, access, from, to, |_| true) {
            return Some(self.at_least(direct));
        }
        let longest = Cost(exact_to.0.saturating_mul(MOST_WINDING));
        let estimate = || Some(longest + direct).filter(|&it| it <= limit && longest < limit);
        nav.flood_distance(access, from, to, limit.min(longest)).or_else(estimate)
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
            self.frontier.redirect(|tile| self.goal.map_or(Cost::ZERO, |goal| tile.octile(goal)));
        }
    }

    fn expand(&mut self, nav: &Nav, access: Access, tile: Tile, cost: Cost) {
        self.credit += 8;
        let is_door = nav.terrain[tile] == Terrain::Door;
        // There is nothing to gain by going back into the hall that it has crossed.
        let came_from = self.frontier.parent(tile);
        for dir in nav.ground.moves(access, tile) {
            let (next, cost) = (tile.step(dir), cost + dir.cost());
            match is_door.then(|| nav.hall_at(next)).flatten() {
                Some(hall) if hall.bounds.contains(came_from) => {}
                Some(hall) => self.cross(nav, access, hall, next, cost),
                None => self.offer(next, cost, tile),
            }
        }
    }

    fn cross(&mut self, nav: &Nav, access: Access, hall: &Hall, inside: Tile, cost: Cost) {
        for exit in &hall.exits[..] {
            if access == Access::ALL || nav.is_passable(access, exit.door) {
                self.offer(exit.door, cost + exit.reach(inside), inside);
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, tile: Tile, cost: Cost, parent: Tile) {
        self.frontier.offer(tile, cost, parent, || self.goal.map_or(Cost::ZERO, |goal| tile.octile(goal)));
    }
}

impl Nav {
    /// Costs next to nothing, and any number may be alive at once.
    #[inline]
    pub fn survey(&self, access: Access, from: Tile) -> Survey<'_> {
        let region = self.region_at(from);
        let (island, hall) =
            (region.and_then(|it| self.island_of(access, it)), region.and_then(|it| self.hall_of(it)));
        Survey { nav: self, access, from, island, hall, exact_to: Cost::MAX }
    }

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
