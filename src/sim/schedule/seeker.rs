//! One idle colonist's search for its best work: which shelves it looks at, and in what order.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::bid::{Bid, Rank, Tier, Urgency};
use super::range::Range;
use super::search::Shortlist;
use crate::base::{ColonistId, Cost, ItemId, Tile};
use crate::defs::{NeedId, Priority};
use crate::nav::{Access, Survey};
use crate::world::{Colonist, Shelf, Topic, Want, Window, Within, World};

pub(super) struct Seeker<'w> {
    pub world: &'w World,
    pub id: ColonistId,
    pub colonist: &'w Colonist,
    pub within: Within,
    pub survey: Survey<'w>,
    /// The items by way of which it has weighed hauls, each with the best that such a haul could be once it is gone.
    pub nearest_items: SmallVec<[(ItemId, Rank); 4]>,
    /// The goals within reach that keep it from going farther for a need.
    pub close_at_hand: SmallVec<[Tile; 2]>,
    /// Goods that it supposes others to have taken.
    pub gone: &'w [(Tile, Topic)],
}

impl<'w> Seeker<'w> {
    /// `None` for a colonist who is gone, busy or walled in by doors.
    #[inline(always)]
    pub fn new(world: &'w World, id: ColonistId) -> Option<Self> {
        Self::with_access(world, id, world.access_of(id))
    }

    #[inline(always)]
    pub fn with_access(world: &'w World, id: ColonistId, access: Access) -> Option<Self> {
        let colonist = world.state().colonists.get(id).filter(|_| world.state().jobs.of(id).is_none())?;
        let survey = world.nav().survey(access, colonist.at);
        let within = Within::Island(survey.island()?);
        let (nearest_items, close_at_hand) = Default::default();
        Some(Self { world, id, colonist, within, survey, nearest_items, close_at_hand, gone: &[] })
    }

    /// Of the work whose priority is at most `ceiling`.
    pub fn best_near(&mut self, ceiling: Priority) -> Option<Bid> {
        self.best_within_reach(|priority, _| priority <= ceiling)
    }

    #[inline(always)]
    fn best_within_reach(&mut self, is_wanted: impl Fn(Priority, Topic) -> bool) -> Option<Bid> {
        let (ledger, here, reach) = (self.world.ledger(), self.colonist.at, self.world.reach());
        let window = Window::within(here, reach);
        self.best_of(
            self.near_work(),
            Range::Reach,
            None,
            #[inline(always)]
            |priority, shelf, _| {
                is_wanted(priority, shelf.topic())
                    && !shelf.is_all_beyond(here, reach)
                    && match shelf.topic().cargo() {
                        Some((Some(kind), _)) => ledger.may_have_goods_in(kind, &window),
                        Some((None, _)) => true,
                        None => shelf.may_show_in(&window),
                    }
            },
        )
    }

    /// For a need that has gone unmet too long, and has no job on offer within reach.
    pub fn best_pressing(&mut self) -> Option<Bid> {
        let mut best = None;
        for need in self.pressing_needs() {
            match self.best_within_reach(|_, topic| topic.offer().is_some_and(|it| it.need == Some(need))) {
                Some(near) => {
                    self.close_at_hand.push(near.goal);
                    self.nearest_items.extend(near.cargo.map(|(item, _)| (item.id, Rank::FIRST)));
                }
                None => {
                    best = self.best_beyond_reach(self.world.ledger().work_for(need), Range::Pressed, best)
                }
            }
        }
        best
    }

    pub fn best_far(&mut self) -> Option<Bid> {
        self.best_beyond_reach(self.world.ledger().far_work(), Range::Far, None)
    }

    fn best_beyond_reach(
        &mut self,
        shelves: impl Iterator<Item = &'w Shelf>,
        range: Range,
        best: Option<Bid>,
    ) -> Option<Bid> {
        let here = self.colonist.at;
        self.best_of(shelves, range, best, |priority, shelf, bar| {
            bar.is_none_or(|bar| range.rank(priority).farther(shelf.no_nearer_than(here)) <= bar)
        })
    }

    /// Lists its bids for work of the same priority as this one, under the same part of the rules.
    pub fn list_like(&mut self, bid: Bid, list: &mut impl Shortlist) {
        let ledger = self.world.ledger();
        let (range, shelves): (_, Vec<_>) = match bid.topic.offer().and_then(|offer| offer.need) {
            Some(need) if bid.rank.urgency() == Urgency::BEYOND_REACH => {
                (Range::Pressed, ledger.work_for(need).collect())
            }
            _ if bid.rank.tier() == Tier::Far => (Range::Far, ledger.far_work().collect()),
            _ => (Range::Reach, self.near_work().collect()),
        };
        by_priority(self.world, self.colonist, self.within, shelves.into_iter(), |priority, shelf| {
            if priority == bid.rank.priority() {
                self.search_shelf(shelf, priority, range, list);
            }
            ControlFlow::Continue(())
        });
    }

    /// A rank that [`Self::best_pressing`] or [`Self::best_far`] can't beat, found without walking
    /// anywhere. `None` if it would find nothing.
    pub fn hope(&self, range: Range) -> Option<Rank> {
        self.best_hope(range, None, |shelf, leeway| self.least_walk(shelf, leeway))
    }

    /// As [`Self::hope`], but without a look at where anything is. `None` too if it can't beat `rival`.
    #[inline]
    pub fn faint_hope(&self, range: Range, rival: Option<Rank>) -> Option<Rank> {
        let has_cargo = |shelf: &Shelf| has_cargo(self.world, shelf.topic(), self.within);
        self.best_hope(range, rival, |shelf, _| has_cargo(shelf).then_some(Cost::ZERO))
    }

    #[inline(always)]
    fn best_hope(
        &self,
        range: Range,
        rival: Option<Rank>,
        least_walk: impl Fn(&Shelf, Cost) -> Option<Cost>,
    ) -> Option<Rank> {
        let mut hope: Option<Rank> = None;
        let mut look = |priority, shelf: &Shelf| {
            let rank = range.rank(priority);
            let Some(leeway) = rank.leeway(hope.or(rival)).filter(|&it| it > Cost::ZERO) else {
                return ControlFlow::Break(());
            };
            hope = least_walk(shelf, leeway).map(|walk| rank.farther(walk)).or(hope);
            ControlFlow::Continue(())
        };
        if range == Range::Pressed {
            for need in self.pressing_needs() {
                by_priority(
                    self.world,
                    self.colonist,
                    self.within,
                    self.world.ledger().work_for(need),
                    &mut look,
                );
            }
        } else {
            by_priority(self.world, self.colonist, self.within, self.world.ledger().far_work(), look);
        }
        hope
    }

    /// What no walk beyond reach for any of a shelf's work can beat, unless that is over `limit`.
    fn least_walk(&self, shelf: &Shelf, limit: Cost) -> Option<Cost> {
        let (world, here, rough) = (self.world, self.colonist.at, self.survey.rough());
        if shelf.no_nearer_than(here) > limit {
            return None;
        }
        let to_goal = || world.least_distance([shelf], here, self.within, limit);
        let walk = match shelf.topic().cargo() {
            None => rough.at_least(to_goal()?),
            Some((kind, below)) => {
                match world.least_distance(world.ledger().goods(kind, below), here, self.within, limit)? {
                    far if far > world.reach() => rough.at_least(far),
                    near => near.max(to_goal()?),
                }
            }
        };
        (walk <= limit).then_some(walk)
    }

    fn near_work(&self) -> impl Iterator<Item = &'w Shelf> + use<'w> {
        self.world.ledger().near_work(self.colonist.at, self.world.reach())
    }

    fn pressing_needs(&self) -> impl Iterator<Item = NeedId> + use<'w> {
        let world = self.world;
        self.colonist.needs.iter().filter(|unmet| world.is_overdue(unmet.since)).map(|unmet| unmet.need)
    }

    #[inline(always)]
    fn best_of(
        &mut self,
        shelves: impl Iterator<Item = &'w Shelf>,
        range: Range,
        mut best: Option<Bid>,
        is_worth_a_look: impl Fn(Priority, &Shelf, Option<Rank>) -> bool,
    ) -> Option<Bid> {
        by_priority(
            self.world,
            self.colonist,
            self.within,
            shelves,
            #[inline(always)]
            |priority, shelf| {
                if best.as_ref().is_some_and(|best| best.rank.priority() > priority) {
                    return ControlFlow::Break(());
                }
                if is_worth_a_look(priority, shelf, best.bar()) {
                    let noted = self.nearest_items.len();
                    self.search_shelf(shelf, priority, range, &mut best);
                    // With no goal for them, it doesn't matter who takes those items.
                    if best.is_none() {
                        self.nearest_items.truncate(noted);
                    }
                }
                ControlFlow::Continue(())
            },
        );
        best
    }
}

/// Visits those of `shelves` that have work for a colonist where it can get to, by falling priority for it.
/// They must come by falling priority of their own.
#[inline(always)]
fn by_priority<'w>(
    world: &World,
    colonist: &Colonist,
    within: Within,
    shelves: impl Iterator<Item = &'w Shelf>,
    mut visit: impl FnMut(Priority, &'w Shelf) -> ControlFlow<()>,
) {
    if colonist.preferences.priorities.is_empty() {
        for shelf in shelves {
            if let Some(priority) = suited(world, colonist, within, shelf)
                && visit(priority, shelf).is_break()
            {
                break;
            }
        }
    } else {
        let mut reordered: SmallVec<[_; 8]> =
            shelves.filter_map(|shelf| Some((suited(world, colonist, within, shelf)?, shelf))).collect();
        reordered.sort_unstable_by_key(|&(priority, _)| Reverse(priority));
        _ = reordered.into_iter().try_for_each(|(priority, shelf)| visit(priority, shelf));
    }
}

/// A shelf's priority for a colonist who does such work and can get to some.
#[inline(always)]
fn suited(world: &World, colonist: &Colonist, within: Within, shelf: &Shelf) -> Option<Priority> {
    let priority = priority_for(colonist, shelf.topic())?;
    (within.count(world.nav(), shelf) > 0).then_some(priority)
}

/// Whether there is anything to haul for this work, if it is a haul.
pub(super) fn has_cargo(world: &World, work: Topic, within: Within) -> bool {
    let is_inside = |goods| within.count(world.nav(), goods) > 0;
    work.cargo().is_none_or(|(kind, below)| world.ledger().goods(kind, below).any(is_inside))
}

/// Whether a colonist who stands still does such work, and can get to this tile.
#[inline]
pub(in crate::sim) fn could_take(world: &World, id: ColonistId, work: Topic, tile: Tile) -> bool {
    let colonist = &world.state().colonists[id];
    priority_for(colonist, work).is_some() && world.nav().connected(world.access_of(id), colonist.at, tile)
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
        Topic::Space(priority, ..) => (!colonist.preferences.never_hauls).then_some(priority),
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
