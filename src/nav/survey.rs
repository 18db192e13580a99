//! Exact walking distances, ignoring clutter, by the cheapest means that applies.

use super::hall::Hall;
use super::line::follow_line;
use super::passage::HallPair;
use super::{Access, IslandId, Nav};
use crate::base::{Cost, Tile};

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
        if direct > self.exact_to { Self::roughly_at_least(direct) } else { direct }
    }

    /// The same of any [rough](Self::rough) survey.
    #[inline]
    pub fn roughly_at_least(direct: Cost) -> Cost {
        if direct > ROUGH_BEYOND { direct + Cost(direct.0 / 4) } else { direct }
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
        match self.halls(to, direct).and_then(|pair| self.nav.known_distance(self.access, &pair, limit)) {
            Some(distance) => (distance <= limit).then_some(distance),
            None => self.search(to, direct, limit),
        }
    }

    #[inline(always)]
    fn halls(&self, to: Tile, direct: Cost) -> Option<HallPair<'_>> {
        HallPair::new([self.from, to], [self.hall, self.nav.hall_at(to)], direct)
    }

    #[inline(never)]
    fn search(&self, to: Tile, direct: Cost, limit: Cost) -> Option<Cost> {
        let Self { nav, access, from, exact_to, .. } = *self;
        if nav.island_at(access, to)? != self.island? {
            return None;
        }
        let by_table = |pair: HallPair| {
            let shared = nav.least_walk_by_key(access, from, to).and_then(|by_key| {
                nav.table_distance(Access::KEYLESS, &pair, limit).filter(|&it| it.min(limit) < by_key)
            });
            shared.or_else(|| nav.table_distance(access, &pair, limit))
        };
        if let Some(distance) = self.halls(to, direct).and_then(by_table) {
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

impl Nav {
    /// Costs next to nothing, and any number may be alive at once.
    #[inline]
    pub fn survey(&self, access: Access, from: Tile) -> Survey<'_> {
        let region = self.region_at(from);
        let (island, hall) =
            (region.and_then(|it| self.island_of(access, it)), region.and_then(|it| self.hall_of(it)));
        Survey { nav: self, access, from, island, hall, exact_to: Cost::MAX }
    }

    /// No walk between these tiles that needs a key is shorter than this. So if a walk with none is as short, it
    /// will do, and everyone can share its door tables. `None` if there is no hope of that, or no need.
    pub(super) fn least_walk_by_key(&self, access: Access, from: Tile, to: Tile) -> Option<Cost> {
        (access.is_personal() && self.connected(Access::KEYLESS, from, to))
            .then(|| self.keys().least_walk(access, from, to))
            .filter(|&least| least > from.octile(to))
    }
}
