//! One colonist's bids for the work on one shelf.

use smallvec::SmallVec;

use super::bid::{Bid, Rank, Urgency, can_store_product};
use super::range::Range;
use super::seeker::Seeker;
use crate::base::{Cost, Tick, Tile};
use crate::defs::{ItemKindId, Priority};
use crate::nav::Survey;
use crate::world::{Blocker, Item, Key, Outward, Shelf, Site, Topic, World};

/// All that the pieces of work on one shelf have in common, for one colonist.
pub(super) struct Errand<'w> {
    topic: Topic,
    range: Range,
    /// With the walk to the cargo already in its distance.
    rank: Rank,
    /// With what it is filed under.
    cargo: Option<(Item, Site, Topic)>,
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

    /// A haul goes by way of the item nearest to the colonist, wherever it is bound.
    #[inline(always)]
    pub fn errand(
        &mut self,
        topic: Topic,
        priority: Priority,
        cargo: Option<ItemKindId>,
        range: Range,
    ) -> Result<Errand<'w>, Blocker> {
        let (world, rank, mut survey) = (self.world, range.rank(priority), range.measuring(self.survey));
        let Some(kind) = cargo else {
            return Ok(Errand { topic, range, rank, cargo: None, last_leg: survey });
        };
        let goods = world.ledger().goods(Some(kind), topic.cargo().and_then(|(_, below)| below));
        let nearest = world.nearest_entry(goods, &mut survey, self.within, range.limit(world), self.gone);
        let (distance, tile, filed) = nearest.ok_or(Blocker::ItemCutOff(kind))?;
        let site = world.site_of(filed, tile);
        let item = filed
            .goods()
            .and_then(|kind| world.free_item(site, kind))
            .expect("the ledger lists only free items");
        self.nearest_items.push(item.id);
        let last_leg = if tile == survey.origin() { survey } else { survey.moved_to(tile) };
        Ok(Errand { topic, range, rank: rank.farther(distance), cargo: Some((item, site, filed)), last_leg })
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

    /// The rule for one colonist and one piece of work.
    pub fn weigh(&mut self, errand: &mut Errand<'w>, goal: Tile) -> Result<Rank, Blocker> {
        let rank = match errand.range {
            Range::Reach => errand.rank.with(Urgency::at(self.world, errand.topic, goal)),
            _ => errand.rank,
        };
        let until = offered_since(self.world, errand.topic, goal) + self.world.state().policy.patience;
        let too_far = Blocker::OutOfReach { until };
        self.last_leg(errand, goal, Cost::MAX)
            .map(|walk| rank.farther(walk))
            .map_err(|it| it.unwrap_or(too_far))
    }

    /// The walk to a goal, from the cargo or else from the colonist, if the colonist may take that work. The
    /// error is `None` if it is too far: beyond reach before its time, or over `limit`.
    #[inline(always)]
    fn last_leg(
        &mut self,
        errand: &mut Errand<'w>,
        goal: Tile,
        limit: Cost,
    ) -> Result<Cost, Option<Blocker>> {
        let world = self.world;
        let walk = match errand.range {
            Range::Reach => self.last_leg_within_reach(errand, goal, limit).ok_or(None)?,
            Range::Far if !world.is_overdue(offered_since(world, errand.topic, goal)) => return Err(None),
            Range::Far | Range::Pressed => errand.last_leg.distance(goal, limit).ok_or(Blocker::CutOff)?,
        };
        if errand.cargo.is_none()
            && world.has_routes()
            && let Some(station) = world.station_at(goal)
        {
            can_store_product(world, self.id, station)?;
        }
        Ok(walk)
    }

    /// If the whole walk is within reach then so is the goal, and one distance will do for both.
    #[inline(always)]
    fn last_leg_within_reach(&mut self, errand: &mut Errand<'w>, goal: Tile, limit: Cost) -> Option<Cost> {
        let (reach, first_leg) = (self.world.reach(), errand.rank.distance());
        let within_reach = reach.saturating_sub(first_leg);
        match errand.last_leg.distance(goal, limit.min(within_reach)) {
            None if first_leg > Cost::ZERO && limit > within_reach => {
                self.survey.distance(goal, reach).and_then(|_| errand.last_leg.distance(goal, limit))
            }
            walk => walk,
        }
    }

    #[inline(always)]
    fn bid(&self, errand: &Errand<'w>, rank: Rank, goal: Tile) -> Bid {
        let cargo = errand.cargo.map(|(item, site, _)| (item, site));
        Bid { rank, colonist: self.id, goal, cargo, topic: errand.topic }
    }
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
