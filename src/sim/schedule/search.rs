//! Which of a shelf's work a colonist weighs, and in what order.

use smallvec::SmallVec;

use super::bid::{Bid, Rank, Urgency};
use super::errand::Errand;
use super::neighbourhood::Neighbourhood;
use super::range::Range;
use super::seeker::Seeker;
use crate::base::{Cost, Tile};
use crate::defs::{ItemKindId, Priority};
use crate::world::{Outward, Shelf, Topic};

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

    #[inline]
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
                let Some(leeway) = range.rank(priority).leeway(list.bar()) else { return };
                let limit = range.limit(self.world).min(leeway);
                let goods = self.world.ledger().goods_near(self.colonist.at, limit, below);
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
        let mut limit = range.limit(self.world);
        if cargo.is_some() && !goes_by_urgency(shelf.topic(), range) {
            limit = limit.min(range.rank(priority).leeway(list.bar()).unwrap_or(Cost::ZERO));
        }
        let Ok(errand) = &mut self.errand(shelf.topic(), priority, cargo, range, limit) else { return };
        let top = self.search_goals(shelf, errand, list);
        if let Some((item, ..)) = errand.cargo {
            self.nearest_items.push((item.id, errand.rank.with(top)));
        }
    }

    /// Returns an urgency that no goal on the list, nor any that could have been by another way, exceeds.
    #[inline(always)]
    pub fn search_goals(
        &mut self,
        shelf: &Shelf,
        errand: &mut Errand<'w>,
        list: &mut impl Shortlist,
    ) -> Urgency {
        let mut top = Urgency::ORDINARY;
        if let Some((.., filed)) = errand.cargo {
            list.go_by((errand.last_leg.origin(), filed), errand.rank.distance());
            if goes_by_urgency(shelf.topic(), errand.range) {
                top = self.search_by_urgency(shelf, errand, list);
            }
        }
        self.search_by_nearness(shelf, errand, list);
        top
    }

    /// Weighs the stations within reach that go ahead of nearer ones, from the most urgent down, which it returns.
    #[inline(never)]
    fn search_by_urgency(
        &mut self,
        shelf: &Shelf,
        errand: &mut Errand<'w>,
        list: &mut impl Shortlist,
    ) -> Urgency {
        let Self { world, within, .. } = *self;
        let around = Neighbourhood { world, centre: self.colonist.at, within, radius: world.reach() };
        let (mut top, mut passed, mut goals) = (Urgency::ORDINARY, None, SmallVec::new());
        while let Some(least) = errand.rank.least_urgency(list.bar()).filter(|&it| Some(it) > passed)
            && let Some(urgency) =
                around.most_urgent(shelf, errand.last_leg.origin(), (passed, least), &mut goals)
        {
            top = top.min(urgency);
            let rank = errand.rank.with(urgency);
            goals.sort_unstable();
            for goal in &goals {
                if list.bar().is_some_and(|bar| rank.farther(goal.bound()) > bar) {
                    return top;
                }
                self.enter(errand, rank, goal.tile(), list);
            }
            passed = Some(urgency);
        }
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

/// Supplies within reach go to the stations that have waited longest, however far the item is.
fn goes_by_urgency(haul: Topic, range: Range) -> bool {
    range == Range::Reach && haul.offer().is_some()
}
