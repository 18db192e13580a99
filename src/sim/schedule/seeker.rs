//! One idle colonist's search for its best work: which shelves it looks at, and in what order.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::bid::{Bid, Rank, Tier, Urgency};
use super::errand::Shortlist;
use super::range::Range;
use crate::base::{ColonistId, Cost, ItemId, Tile};
use crate::defs::{NeedId, Priority};
use crate::nav::Survey;
use crate::world::{Colonist, Outward, Shelf, Topic, Want, Within, World};

pub(super) struct Seeker<'w> {
    pub world: &'w World,
    pub id: ColonistId,
    pub colonist: &'w Colonist,
    pub within: Within,
    pub survey: Survey<'w>,
    /// The items by way of which it has weighed hauls.
    pub nearest_items: SmallVec<[ItemId; 4]>,
    /// Goods that it supposes others to have taken.
    pub gone: &'w [(Tile, Topic)],
}

impl<'w> Seeker<'w> {
    /// `None` for a colonist who is gone, busy or walled in by doors.
    pub fn new(world: &'w World, id: ColonistId) -> Option<Self> {
        let colonist = world.state().colonists.get(id).filter(|_| world.state().jobs.of(id).is_none())?;
        let access = world.access_of(id);
        let survey = world.nav().survey(access, colonist.at);
        let within = Within::Island(access, survey.island()?);
        Some(Self { world, id, colonist, within, survey, nearest_items: SmallVec::new(), gone: &[] })
    }

    pub fn best_near(&mut self) -> Option<Bid> {
        self.best_of(self.world.ledger().near_work(), Range::Reach, None)
    }

    /// For a need that has gone unmet too long, and has no job on offer within reach.
    pub fn best_pressing(&mut self) -> Option<Bid> {
        let mut best = None;
        for need in self.pressing_needs() {
            if self.best_of(self.offers_for(need), Range::Reach, None).is_none() {
                best = self.best_of(self.offers_for(need), Range::Pressed, best);
            }
        }
        best
    }

    pub fn best_far(&mut self) -> Option<Bid> {
        self.best_of(self.world.ledger().far_work(), Range::Far, None)
    }

    /// Lists its bids for work of the same priority as this one, under the same part of the rules.
    pub fn list_like(&mut self, bid: Bid, list: &mut impl Shortlist) {
        let ledger = self.world.ledger();
        let (range, shelves): (_, Vec<_>) = match bid.topic.offer().and_then(|offer| offer.need) {
            Some(need) if bid.rank.urgency == Urgency::BEYOND_REACH => {
                (Range::Pressed, self.offers_for(need).collect())
            }
            _ if bid.rank.tier == Tier::Far => (Range::Far, ledger.far_work().collect()),
            _ => (Range::Reach, ledger.near_work().collect()),
        };
        by_priority(self.colonist, self.within, shelves.into_iter(), |priority, shelf| {
            if priority == bid.rank.priority.0 {
                self.search_shelf(shelf, priority, range, list);
            }
            ControlFlow::Continue(())
        });
    }

    /// A rank that [`Self::best_pressing`] or [`Self::best_far`] can't beat, found without walking
    /// anywhere. `None` if it would find nothing that beats `rival`.
    pub fn hope(&self, range: Range, rival: Option<Rank>) -> Option<Rank> {
        let mut hope: Option<Rank> = None;
        let mut look = |priority, shelf: &Shelf| {
            let rank = range.rank(priority);
            let Some(leeway) = rank.leeway(hope.or(rival)) else { return ControlFlow::Break(()) };
            hope = self.least_walk(shelf, leeway).map(|walk| rank.farther(walk)).or(hope);
            ControlFlow::Continue(())
        };
        if range == Range::Pressed {
            for need in self.pressing_needs() {
                by_priority(self.colonist, self.within, self.offers_for(need), &mut look);
            }
        } else {
            by_priority(self.colonist, self.within, self.world.ledger().far_work(), look);
        }
        hope
    }

    /// What no walk beyond reach for any of a shelf's work can beat, unless that is over `limit`.
    fn least_walk(&self, shelf: &Shelf, limit: Cost) -> Option<Cost> {
        let (world, here, rough) = (self.world, self.colonist.at, self.survey.rough());
        let to_goal = || Outward::new([shelf], here, self.within, limit).bound(world);
        let walk = match shelf.topic().cargo() {
            None => rough.at_least(to_goal()?),
            Some((kind, below)) => {
                match Outward::new(world.ledger().goods(kind, below), here, self.within, limit)
                    .bound(world)?
                {
                    far if far > world.reach() => rough.at_least(far),
                    near => near.max(to_goal()?),
                }
            }
        };
        (walk <= limit).then_some(walk)
    }

    fn pressing_needs(&self) -> impl Iterator<Item = NeedId> + use<'w> {
        let world = self.world;
        self.colonist.needs.iter().filter(|unmet| world.is_overdue(unmet.since)).map(|unmet| unmet.need)
    }

    fn offers_for(&self, need: NeedId) -> impl Iterator<Item = &'w Shelf> + use<'w> {
        let is_for_need =
            move |shelf: &&Shelf| shelf.topic().offer().is_some_and(|offer| offer.need == Some(need));
        self.world.ledger().offers().filter(is_for_need)
    }

    fn best_of(
        &mut self,
        shelves: impl Iterator<Item = &'w Shelf>,
        range: Range,
        mut best: Option<Bid>,
    ) -> Option<Bid> {
        by_priority(self.colonist, self.within, shelves, |priority, shelf| {
            if best.as_ref().is_some_and(|best| best.rank.priority.0 > priority) {
                return ControlFlow::Break(());
            }
            self.search_shelf(shelf, priority, range, &mut best);
            ControlFlow::Continue(())
        });
        best
    }
}

/// Visits those of `shelves` that have work for a colonist where it can get to, by falling priority for it.
/// They must come by falling priority of their own.
#[inline(always)]
fn by_priority<'w>(
    colonist: &Colonist,
    within: Within,
    shelves: impl Iterator<Item = &'w Shelf>,
    mut visit: impl FnMut(Priority, &'w Shelf) -> ControlFlow<()>,
) {
    let present = shelves.filter(|shelf| within.count(shelf) > 0);
    let mut suited = present.filter_map(|shelf| Some((priority_for(colonist, shelf.topic())?, shelf)));
    let visit = |(priority, shelf)| visit(priority, shelf);
    if colonist.preferences.priorities.is_empty() {
        _ = suited.try_for_each(visit);
    } else {
        let mut reordered: SmallVec<[_; 8]> = suited.collect();
        reordered.sort_unstable_by_key(|&(priority, _)| Reverse(priority));
        _ = reordered.into_iter().try_for_each(visit);
    }
}

/// `None` for work that this colonist doesn't do, or that is for a need that it doesn't have.
#[inline]
pub(super) fn priority_for(colonist: &Colonist, topic: Topic) -> Option<Priority> {
    match topic {
        Topic::Offer(offer) | Topic::Overdue(offer) => {
            let is_for_others =
                offer.want == Want::Worker && offer.need.is_some_and(|need| !colonist.has_need(need));
            (!is_for_others && colonist.preferences.allows(offer.kind, offer.want))
                .then(|| colonist.preferences.priority_of(&offer))
        }
        Topic::Space(priority, _) => (!colonist.preferences.never_hauls).then_some(priority),
        _ => None,
    }
}

/// Whether two colonists on one tile would make the same bids.
pub(super) fn are_alike(world: &World, a: ColonistId, b: ColonistId) -> bool {
    let (first, second) = (&world.state().colonists[a], &world.state().colonists[b]);
    world.access_of(a) == world.access_of(b)
        && first.needs == second.needs
        && first.preferences == second.preferences
}
