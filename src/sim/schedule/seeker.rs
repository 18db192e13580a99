//! One idle colonist's search for its best work.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::bid::{Bid, Hope, Rank, Tier, Urgency, can_store_product};
use crate::base::{ColonistId, Cost, ItemId, Tick, Tile};
use crate::defs::{ItemKindId, NeedId, Priority};
use crate::nav::Survey;
use crate::world::{Blocker, Colonist, Grade, Item, Outward, Shelf, Site, Topic, Want, Within, World};

/// Under which part of the rules a colonist looks at some work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Range {
    Reach,
    /// Any distance, for a need that it has had too long.
    Pressed,
    /// Any distance, for work that has been on offer too long.
    Far,
}

pub(super) struct Seeker<'w> {
    world: &'w World,
    pub id: ColonistId,
    colonist: &'w Colonist,
    within: Within,
    survey: Survey<'w>,
    /// The items by way of which it has weighed hauls.
    pub nearest_items: SmallVec<[ItemId; 4]>,
    /// Goods that it supposes others to have taken.
    pub gone: &'w [(Tile, Topic)],
}

/// All that the pieces of work on one shelf have in common, for one colonist.
pub(super) struct Errand<'w> {
    topic: Topic,
    range: Range,
    /// With the walk to the cargo already in its distance.
    rank: Rank,
    cargo: Option<(Item, Site)>,
    /// What the cargo is filed under.
    filed: Option<Topic>,
    /// From the cargo, or else from the colonist.
    last_leg: Survey<'w>,
}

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

    #[inline(never)]
    fn search_shelf(&mut self, shelf: &Shelf, priority: Priority, range: Range, list: &mut impl Shortlist) {
        let (ledger, topic) = (self.world.ledger(), shelf.topic());
        let mut search = |cargo| {
            if let Ok(errand) = &mut self.errand(topic, priority, cargo, range) {
                if let Some(filed) = errand.filed {
                    list.go_by((errand.last_leg.origin(), filed), errand.rank.distance);
                }
                match topic {
                    Topic::Offer(offer) if range == Range::Reach && offer.want != Want::Worker => {
                        self.search_by_urgency(shelf, errand, list)
                    }
                    _ => self.search_by_nearness(shelf, errand, list),
                }
            }
        };
        match topic.cargo() {
            // A zone that takes anything has an errand for each kind of goods.
            Some((None, below)) => {
                let mut kinds: SmallVec<[_; 8]> =
                    ledger.goods(None, below).map(|it| it.topic().goods()).collect();
                kinds.sort_unstable();
                kinds.dedup();
                kinds.into_iter().for_each(search);
            }
            // A tag is one cargo, fetched from wherever the nearest item with it is.
            cargo => search(cargo.and_then(|(kind, _)| kind)),
        }
    }

    /// A haul goes by way of the item nearest to the colonist, wherever it is bound.
    #[inline]
    pub fn errand(
        &mut self,
        topic: Topic,
        priority: Priority,
        cargo: Option<ItemKindId>,
        range: Range,
    ) -> Result<Errand<'w>, Blocker> {
        let (world, rank, mut survey) = (self.world, range.rank(priority), range.measuring(self.survey));
        let Some(kind) = cargo else {
            return Ok(Errand { topic, range, rank, cargo: None, filed: None, last_leg: survey });
        };
        let goods = world.ledger().goods(Some(kind), topic.cargo().and_then(|(_, below)| below));
        let mut search = Outward::new(goods, self.colonist.at, self.within, range.limit(world));
        let (distance, tile, filed) =
            search.nearest_but(world, &mut survey, self.gone).ok_or(Blocker::ItemCutOff(kind))?;
        let site = match filed {
            Topic::Goods(_, Grade::Output) => {
                Site::Station(world.station_at(tile).expect("a buffer has a station"))
            }
            _ => Site::Floor(tile),
        };
        let item = filed
            .goods()
            .and_then(|kind| world.free_item(site, kind))
            .expect("the ledger lists only free items");
        self.nearest_items.push(item.id);
        let last_leg = range.measuring(world.nav().survey(world.access_of(self.id), tile));
        Ok(Errand {
            topic,
            range,
            rank: rank.farther(distance),
            cargo: Some((item, site)),
            filed: Some(filed),
            last_leg,
        })
    }

    /// Urgency comes before nearness, so every station within reach has a say.
    #[inline(never)]
    fn search_by_urgency(&mut self, shelf: &Shelf, errand: &mut Errand<'w>, list: &mut impl Shortlist) {
        let (world, topic, start) = (self.world, errand.topic, errand.last_leg.origin());
        let mut goals = SmallVec::<[Hope; 48]>::new();
        shelf.for_each_around(world.nav(), self.colonist.at, self.within, world.reach(), |goal| {
            goals.push(Hope::new(Urgency::at(world, topic, goal), start.octile(goal), goal));
        });
        while let Some((place, &hope)) = goals.iter().enumerate().min_by_key(|&(_, &hope)| hope) {
            let rank = Rank { urgency: hope.urgency(), ..errand.rank.farther(hope.distance()) };
            if list.bar().is_some_and(|bar| rank > bar) {
                break;
            }
            goals.swap_remove(place);
            self.weigh(errand, hope.goal()).into_iter().for_each(|bid| list.enter(bid));
        }
    }

    /// Weighs a shelf's goals in order of the best that each could be, until none could make the list.
    #[inline(never)]
    fn search_by_nearness(&mut self, shelf: &Shelf, errand: &mut Errand<'w>, list: &mut impl Shortlist) {
        let (world, base) = (self.world, errand.rank);
        let limit = errand.range.limit(world) + base.distance;
        let mut goals = Outward::new([shelf], errand.last_leg.origin(), self.within, limit);
        while let Some(leeway) = base.leeway(list.bar())
            && let Some((bound, goal, _)) = goals.narrow(leeway).next(world)
            && errand.last_leg.at_least(bound) <= leeway
        {
            self.weigh(errand, goal).into_iter().for_each(|bid| list.enter(bid));
        }
    }

    /// The rule for one colonist and one piece of work.
    pub fn weigh(&mut self, errand: &mut Errand<'w>, goal: Tile) -> Result<Bid, Blocker> {
        let (world, topic, mut rank) = (self.world, errand.topic, errand.rank);
        let too_far = || Blocker::OutOfReach {
            until: offered_since(world, topic, goal) + world.state().policy.patience,
        };
        let mut walked = None;
        match errand.range {
            Range::Reach => {
                walked = Some(self.survey.distance(goal, world.reach()).ok_or_else(too_far)?);
                rank.urgency = Urgency::at(world, topic, goal);
            }
            Range::Far if !world.is_overdue(offered_since(world, topic, goal)) => return Err(too_far()),
            Range::Far | Range::Pressed => {}
        }
        let cargo = errand.cargo;
        let last_leg =
            walked.filter(|_| cargo.is_none()).or_else(|| errand.last_leg.distance(goal, Cost::MAX));
        rank = rank.farther(last_leg.ok_or(Blocker::CutOff)?);
        if let Some(station) = world.station_at(goal).filter(|_| cargo.is_none()) {
            can_store_product(world, self.id, station)?;
        }
        Ok(Bid { rank, colonist: self.id, goal, cargo, topic })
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

impl Range {
    pub fn limit(self, world: &World) -> Cost {
        if self == Self::Reach { world.reach() } else { Cost::MAX }
    }

    /// Beyond reach, where exactness would cost most and matter least, a very long walk is estimated.
    fn measuring(self, survey: Survey<'_>) -> Survey<'_> {
        if self == Self::Reach { survey } else { survey.rough() }
    }

    pub fn rank(self, priority: Priority) -> Rank {
        match self {
            Self::Reach => Rank::new(Tier::Near, priority, Urgency::ORDINARY),
            Self::Pressed => Rank::new(Tier::Near, priority, Urgency::BEYOND_REACH),
            Self::Far => Rank::new(Tier::Far, priority, Urgency::ORDINARY),
        }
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

fn offered_since(world: &World, topic: Topic, goal: Tile) -> Tick {
    let state = world.state();
    let since = match topic.offer() {
        Some(offer) => {
            world.station_at(goal).and_then(|id| state.stations[id].ask(offer.want)).map(|ask| ask.since)
        }
        None => world.zone_at(goal).map(|zone| state.zones[zone].since),
    };
    since.expect("the ledger lists only work that is on offer")
}
