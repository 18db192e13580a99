//! Which of a shelf's work a colonist weighs, and in what order.

use smallvec::SmallVec;

use super::bid::{Bid, Rank, Urgency};
use super::errand::Errand;
use super::range::Range;
use super::seeker::Seeker;
use crate::base::{Cost, Tile};
use crate::defs::{ItemKindId, Priority};
use crate::world::{Key, Outward, Shelf, Topic};

/// Keeps the best of the bids that a search finds.
pub(super) trait Shortlist {
    /// The rank beyond which no bid would be kept.
    fn bar(&self) -> Option<Rank>;
    /// The bids that follow go by way of the goods filed here, after a walk of this length.
    fn go_by(&mut self, _goods: (Tile, Topic), _walk: Cost) {}
    fn enter(&mut self, bid: Bid);
}

impl Shortlist for Option<Bid> {
    fn bar(&self) -> Option<Rank> {
        self.as_ref().map(|best| best.rank)
    }

    fn enter(&mut self, bid: Bid) {
        if self.as_ref().is_none_or(|best| bid < *best) {
            *self = Some(bid);
        }
    }
}

impl<'w> Seeker<'w> {
    #[inline(always)]
    pub fn search_shelf(
        &mut self,
        shelf: &Shelf,
        priority: Priority,
        range: Range,
        list: &mut impl Shortlist,
    ) {
        match shelf.topic().cargo() {
            // A zone that takes anything has an errand for each kind of goods.
            Some((None, below)) => {
                let goods = self.world.ledger().goods(None, below);
                let mut kinds: SmallVec<[_; 8]> = goods.map(|it| it.topic().goods()).collect();
                kinds.sort_unstable();
                kinds.dedup();
                kinds.into_iter().for_each(|kind| self.search_with(kind, shelf, priority, range, list));
            }
            // A tag is one cargo, fetched from wherever the nearest item with it is.
            cargo => self.search_with(cargo.and_then(|(kind, _)| kind), shelf, priority, range, list),
        }
    }

    #[inline(never)]
    fn search_with(
        &mut self,
        cargo: Option<ItemKindId>,
        shelf: &Shelf,
        priority: Priority,
        range: Range,
        list: &mut impl Shortlist,
    ) {
        let Ok(errand) = &mut self.errand(shelf.topic(), priority, cargo, range) else { return };
        if let Some((.., filed)) = errand.cargo {
            list.go_by((errand.last_leg.origin(), filed), errand.rank.distance());
        }
        if range == Range::Reach && cargo.is_some() && shelf.topic().offer().is_some() {
            self.search_by_urgency(shelf, errand, list);
        }
        self.search_by_nearness(shelf, errand, list);
    }

    /// Weighs the stations within reach that go ahead of nearer ones, from the most urgent down.
    #[inline(never)]
    fn search_by_urgency(&mut self, shelf: &Shelf, errand: &mut Errand<'w>, list: &mut impl Shortlist) {
        let (mut passed, mut goals) = (None, SmallVec::new());
        while let Some(least) = errand.rank.least_urgency(list.bar()).filter(|&it| Some(it) > passed)
            && let Some(urgency) =
                self.most_urgent(shelf, errand.last_leg.origin(), (passed, least), &mut goals)
        {
            let rank = errand.rank.with(urgency);
            goals.sort_unstable();
            for goal in &goals {
                if list.bar().is_some_and(|bar| rank.farther(goal.bound()) > bar) {
                    return;
                }
                self.enter(errand, rank, goal.tile(), list);
            }
            passed = Some(urgency);
        }
    }

    /// Lists the most urgent stations within reach in a straight line, of those that come after the urgency
    /// that is `passed` and not after the `least`. Each is keyed by its distance from `start`.
    #[inline(always)]
    fn most_urgent(
        &self,
        shelf: &Shelf,
        start: Tile,
        (passed, least): (Option<Urgency>, Urgency),
        goals: &mut SmallVec<[Key; 16]>,
    ) -> Option<Urgency> {
        let (world, here, reach) = (self.world, self.colonist.at, self.world.reach());
        let (mut top, mut last) = (None, least.last_in_line(world));
        shelf.for_lines_around(
            here,
            reach,
            #[inline(always)]
            |line| {
                for &(seniority, goal) in line {
                    if seniority > last {
                        break;
                    }
                    if here.octile(goal) <= reach
                        && let urgency = Some(Urgency::of(world, seniority))
                        && urgency > passed
                        && self.within.contains(world.nav(), goal)
                    {
                        if urgency != top {
                            (top, last) = (urgency, Urgency::of(world, seniority).last_in_line(world));
                            goals.clear();
                        }
                        goals.push(Key::new(start.octile(goal), goal));
                    }
                }
            },
        );
        top
    }

    /// Weighs a shelf's goals in order of the best that each could be, until none could make the list. One that
    /// is urgent is on the list by now, so it does no harm to weigh it again as if it weren't.
    #[inline(always)]
    fn search_by_nearness(&mut self, shelf: &Shelf, errand: &mut Errand<'w>, list: &mut impl Shortlist) {
        let (world, base) = (self.world, errand.rank);
        let limit = errand.range.limit(world) + base.distance();
        let mut goals = Outward::new(world, shelf, errand.last_leg.origin(), self.within, limit);
        while let Some(leeway) = base.leeway(list.bar())
            && let Some((bound, goal)) = goals.narrow(leeway).next(world)
            && errand.last_leg.at_least(bound) <= leeway
        {
            self.enter(errand, base, goal, list);
        }
    }

    #[inline(never)]
    fn enter(&mut self, errand: &mut Errand<'w>, rank: Rank, goal: Tile, list: &mut impl Shortlist) {
        if let Some(Ok(walk)) = rank.leeway(list.bar()).map(|leeway| self.last_leg(errand, goal, leeway)) {
            list.enter(self.bid(errand, rank.farther(walk), goal));
        }
    }
}
