//! One idle colonist's search for its best work.

use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use super::bid::{Bid, Rank, Tier, Urgency, can_store_product};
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
}

/// All that the pieces of work on one shelf have in common, for one colonist.
pub(super) struct Errand<'w> {
    topic: Topic,
    range: Range,
    /// With the walk to the cargo already in its distance.
    rank: Rank,
    cargo: Option<Cargo<'w>>,
}

struct Cargo<'w> {
    item: Item,
    site: Site,
    tile: Tile,
    survey: Survey<'w>,
}

/// Keeps the best of the bids that a search finds.
pub(super) trait Shortlist {
    /// The rank beyond which no bid for this sort of work, by way of these goods, would be kept.
    fn bar(&self, topic: Topic, cargo: Option<(Site, ItemKindId)>) -> Option<Rank>;
    fn enter(&mut self, bid: Bid);
}

impl Shortlist for Option<Bid> {
    fn bar(&self, _: Topic, _: Option<(Site, ItemKindId)>) -> Option<Rank> {
        self.map(|best| best.rank)
    }

    fn enter(&mut self, bid: Bid) {
        *self = Some(self.map_or(bid, |best| best.min(bid)));
    }
}

impl<'w> Seeker<'w> {
    /// `None` for a colonist who is gone, busy or walled in by doors.
    pub fn new(world: &'w World, id: ColonistId) -> Option<Self> {
        let colonist = world.state().colonists.get(id).filter(|_| world.state().jobs.of(id).is_none())?;
        let access = world.access_of(id);
        let within = Within::walk_of(world.nav(), access, colonist.at)?;
        let survey = world.nav().survey(access, colonist.at);
        Some(Self { world, id, colonist, within, survey, nearest_items: SmallVec::new() })
    }

    pub fn best_near(&mut self) -> Option<Bid> {
        let shelves = self.by_priority(self.world.ledger().offers().chain(self.world.ledger().spaces()));
        self.best_of(&shelves, Range::Reach, None)
    }

    /// For a need that has gone unmet too long, and has no job on offer within reach.
    pub fn best_pressing(&mut self) -> Option<Bid> {
        let mut best = None;
        for need in self.pressing_needs() {
            let shelves = self.by_priority(self.offers_for(need));
            if self.best_of(&shelves, Range::Reach, None).is_none() {
                best = self.best_of(&shelves, Range::Pressed, best);
            }
        }
        best
    }

    pub fn best_far(&mut self) -> Option<Bid> {
        let shelves = self.by_priority(self.far_work());
        self.best_of(&shelves, Range::Far, None)
    }

    /// Lists its bids for work of the same priority as this one, under the same part of the rules.
    pub fn list_like(&mut self, bid: Bid, list: &mut impl Shortlist) {
        let ledger = self.world.ledger();
        let (range, shelves) = match bid.topic.offer().and_then(|offer| offer.need) {
            Some(need) if bid.rank.urgency == Urgency::BeyondReach => {
                (Range::Pressed, self.by_priority(self.offers_for(need)))
            }
            _ if bid.rank.tier == Tier::Far => (Range::Far, self.by_priority(self.far_work())),
            _ => (Range::Reach, self.by_priority(ledger.offers().chain(ledger.spaces()))),
        };
        for (priority, shelf) in shelves.into_iter().filter(|&(priority, _)| priority == bid.rank.priority) {
            self.search_shelf(shelf, priority.0, range, list);
        }
    }

    /// A rank that [`Self::best_pressing`] or [`Self::best_far`] can't beat, found without walking
    /// anywhere. `None` if it would find nothing that beats `rival`.
    pub fn hope(&self, range: Range, rival: Option<Rank>) -> Option<Rank> {
        let (world, here) = (self.world, self.colonist.at);
        let shelves = match range {
            Range::Pressed => self.by_priority(self.pressing_needs().flat_map(|need| self.offers_for(need))),
            _ => self.by_priority(self.far_work()),
        };
        let mut hope: Option<Rank> = None;
        for (Reverse(priority), shelf) in shelves {
            let rank = range.rank(priority);
            if hope.or(rival).is_some_and(|best| best <= rank) {
                break;
            }
            let to_cargo = match shelf.topic().cargo() {
                Some((kind, below)) => {
                    Outward::new(world.ledger().goods(kind, below), here, self.within, Cost::MAX).bound(world)
                }
                None => Some(Cost::ZERO),
            };
            if let Some(to_cargo) = to_cargo
                && let Some(to_goal) = Outward::new([shelf], here, self.within, Cost::MAX).bound(world)
            {
                hope = hope.into_iter().chain([rank.farther(to_cargo.max(to_goal))]).min();
            }
        }
        hope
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

    fn far_work(&self) -> impl Iterator<Item = &'w Shelf> + use<'w> {
        self.world.ledger().overdue().chain(self.world.ledger().spaces())
    }

    /// Those shelves that have work for this colonist on its island.
    fn by_priority(
        &self,
        offers: impl Iterator<Item = &'w Shelf>,
    ) -> SmallVec<[(Reverse<Priority>, &'w Shelf); 8]> {
        let present = offers.filter(|shelf| self.within.count(shelf) > 0);
        let mut shelves: SmallVec<_> = present
            .filter_map(|shelf| Some((Reverse(priority_for(self.colonist, shelf.topic())?), shelf)))
            .collect();
        shelves.sort_unstable_by_key(|&(priority, _): &(_, &Shelf)| priority);
        shelves
    }

    fn best_of(
        &mut self,
        shelves: &[(Reverse<Priority>, &Shelf)],
        range: Range,
        mut best: Option<Bid>,
    ) -> Option<Bid> {
        for &(priority, shelf) in shelves {
            if best.is_some_and(|best| best.rank.priority < priority) {
                break;
            }
            self.search_shelf(shelf, priority.0, range, &mut best);
        }
        best
    }

    fn search_shelf(&mut self, shelf: &Shelf, priority: Priority, range: Range, list: &mut impl Shortlist) {
        for cargo in self.cargoes(shelf.topic()) {
            if let Ok(mut errand) = self.errand(shelf.topic(), priority, cargo, range) {
                self.search(shelf, &mut errand, list);
            }
        }
    }

    /// The kinds of item that could be hauled for this topic, or just `None` for work at a stand.
    fn cargoes(&self, topic: Topic) -> SmallVec<[Option<ItemKindId>; 4]> {
        let Some((kind, below)) = topic.cargo() else { return smallvec![None] };
        // A tag is one cargo, fetched from wherever the nearest item with it is.
        let mut kinds: SmallVec<_> =
            self.world.ledger().goods(kind, below).map(|it| kind.or(it.topic().goods())).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }

    /// A haul goes by way of the item nearest to the colonist, wherever it is bound.
    pub fn errand(
        &mut self,
        topic: Topic,
        priority: Priority,
        cargo: Option<ItemKindId>,
        range: Range,
    ) -> Result<Errand<'w>, Blocker> {
        let rank = range.rank(priority);
        let Some(kind) = cargo else { return Ok(Errand { topic, range, rank, cargo: None }) };
        let world = self.world;
        let below = topic.cargo().and_then(|(_, below)| below);
        let mut search = Outward::new(
            world.ledger().goods(Some(kind), below),
            self.colonist.at,
            self.within,
            range.limit(world),
        );
        let (distance, tile, filed) =
            search.nearest(world, &mut self.survey).ok_or(Blocker::ItemCutOff(kind))?;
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
        let survey = world.nav().survey(world.access_of(self.id), tile);
        Ok(Errand {
            topic,
            range,
            rank: rank.farther(distance),
            cargo: Some(Cargo { item, site, tile, survey }),
        })
    }

    /// Weighs a shelf's goals in order of the best that each could be, until none could make the list.
    fn search(&mut self, shelf: &Shelf, errand: &mut Errand<'w>, list: &mut impl Shortlist) {
        let (world, here, base) = (self.world, self.colonist.at, errand.rank);
        let start = errand.cargo.as_ref().map_or(here, |cargo| cargo.tile);
        let (topic, range, within) = (errand.topic, errand.range, self.within);
        let goods = errand.cargo.as_ref().map(|cargo| (cargo.site, cargo.item.kind));
        let mut consider = |hope: Rank, goal: Tile| {
            let could_win = list.bar(topic, goods).is_none_or(|bar| hope <= bar);
            if could_win && let Ok(bid) = self.weigh(errand, goal) {
                list.enter(bid);
            }
            could_win
        };
        if range == Range::Reach && matches!(topic, Topic::Offer(offer) if offer.want != Want::Worker) {
            // Urgency comes before nearness, so every station within reach has a say.
            let hope =
                |goal| Rank { urgency: Urgency::at(world, topic, goal), ..base.farther(start.octile(goal)) };
            let mut goals = SmallVec::<[_; 32]>::new();
            shelf
                .around(world.nav(), here, within, world.reach())
                .for_each(|goal| goals.push((hope(goal), goal)));
            while let Some(next) = (0..goals.len()).min_by_key(|&index| goals[index]) {
                let (hope, goal) = goals.swap_remove(next);
                if !consider(hope, goal) {
                    break;
                }
            }
        } else {
            let mut goals = Outward::new([shelf], start, within, range.limit(world) + base.distance);
            while goals.next(world).is_some_and(|(bound, goal, _)| consider(base.farther(bound), goal)) {}
        }
    }

    /// The rule for one colonist and one piece of work.
    pub fn weigh(&mut self, errand: &mut Errand<'w>, goal: Tile) -> Result<Bid, Blocker> {
        let (world, topic, mut rank) = (self.world, errand.topic, errand.rank);
        let too_far = || Blocker::OutOfReach {
            until: offered_since(world, topic, goal) + world.state().policy.patience,
        };
        match errand.range {
            Range::Reach => {
                self.survey.distance(goal, world.reach()).ok_or_else(too_far)?;
                rank.urgency = Urgency::at(world, topic, goal);
            }
            Range::Far if !world.is_overdue(offered_since(world, topic, goal)) => return Err(too_far()),
            Range::Far | Range::Pressed => {}
        }
        let last_leg = errand.cargo.as_mut().map_or(&mut self.survey, |cargo| &mut cargo.survey);
        rank = rank.farther(last_leg.distance(goal, Cost::MAX).ok_or(Blocker::CutOff)?);
        let cargo = errand.cargo.as_ref().map(|cargo| (cargo.item, cargo.site));
        if let Some(station) = world.station_at(goal).filter(|_| cargo.is_none()) {
            can_store_product(world, self.id, station)?;
        }
        Ok(Bid { rank, colonist: self.id, goal, cargo, topic })
    }
}

impl Range {
    pub fn limit(self, world: &World) -> Cost {
        if self == Self::Reach { world.reach() } else { Cost::MAX }
    }

    pub fn rank(self, priority: Priority) -> Rank {
        match self {
            Self::Reach => Rank::new(Tier::Near, priority, Urgency::Ordinary),
            Self::Pressed => Rank::new(Tier::Near, priority, Urgency::BeyondReach),
            Self::Far => Rank::new(Tier::Far, priority, Urgency::Ordinary),
        }
    }
}

/// `None` for work that this colonist doesn't do, or that is for a need that it doesn't have.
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
