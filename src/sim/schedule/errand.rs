//! The rule for one colonist and one piece of work: whether it may take it, and how far it would walk.

use super::bid::{Bid, Rank, Urgency, can_store_product};
use super::range::Range;
use super::seeker::Seeker;
use crate::base::{Cost, Tick, Tile};
use crate::defs::{ItemKindId, Priority};
use crate::nav::Survey;
use crate::world::{Blocker, Item, Site, Topic, World};

/// All that the pieces of work on one shelf have in common, for one colonist.
pub(super) struct Errand<'w> {
    topic: Topic,
    pub range: Range,
    /// With the walk to the cargo already in its distance.
    pub rank: Rank,
    /// With what it is filed under.
    pub cargo: Option<(Item, Site, Topic)>,
    /// From the cargo, or else from the colonist.
    pub last_leg: Survey<'w>,
}

impl<'w> Seeker<'w> {
    /// A haul goes by way of the item nearest to the colonist, wherever it is bound, if that is within `limit`.
    #[inline(always)]
    pub fn errand(
        &self,
        topic: Topic,
        priority: Priority,
        cargo: Option<ItemKindId>,
        range: Range,
        limit: Cost,
    ) -> Result<Errand<'w>, Blocker> {
        let (world, mut survey) = (self.world, range.measuring(self.survey));
        let Some(kind) = cargo else {
            return Ok(Errand { topic, range, rank: range.rank(priority), cargo: None, last_leg: survey });
        };
        let goods = world.ledger().goods(Some(kind), topic.cargo().and_then(|(_, below)| below));
        let nearest = world.nearest_entry(goods, &mut survey, self.within, limit, self.gone);
        Ok(self.errand_by(topic, priority, range, nearest.ok_or(Blocker::ItemCutOff(kind))?))
    }

    /// By way of the goods that are filed at a tile, which takes a walk of this length.
    #[inline(always)]
    pub fn errand_by(
        &self,
        topic: Topic,
        priority: Priority,
        range: Range,
        (walk, tile, filed): (Cost, Tile, Topic),
    ) -> Errand<'w> {
        let (site, survey) = (self.world.site_of(filed, tile), range.measuring(self.survey));
        let item = filed
            .goods()
            .and_then(|kind| self.world.free_item(site, kind))
            .expect("the ledger lists only free items");
        let last_leg = if tile == survey.origin() { survey } else { survey.moved_to(tile) };
        Errand {
            topic,
            range,
            rank: range.rank(priority).farther(walk),
            cargo: Some((item, site, filed)),
            last_leg,
        }
    }

    /// How a bid for this goal would rank.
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
    pub fn last_leg(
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
    pub fn bid(&self, errand: &Errand<'w>, rank: Rank, goal: Tile) -> Bid {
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
