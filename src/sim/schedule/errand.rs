//! One colonist's bids for the work on one shelf.

use smallvec::SmallVec;

use super::bid::{Bid, Hope, Rank, Urgency, can_store_product};
use super::range::Range;
use super::seeker::Seeker;
use crate::base::{Cost, Tick, Tile};
use crate::defs::{ItemKindId, Priority};
use crate::nav::Survey;
use crate::world::{Blocker, Grade, Item, Outward, Shelf, Site, Topic, Want, World};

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
    #[inline(never)]
    pub fn search_shelf(
        &mut self,
        shelf: &Shelf,
        priority: Priority,
        range: Range,
        list: &mut impl Shortlist,
    ) {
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
