//! One colonist's claim to one piece of work, and the order in which such claims win.

use crate::base::{ColonistId, Cost, StationId, Tick, Tile};
use crate::defs::Priority;
use crate::sim::{plans, storage};
use crate::world::{Blocker, Claim, Delivery, Item, Offer, Seniority, Site, Task, Topic, Want, World};

/// A tier, a priority, an urgency and a distance, as one number that sorts by them in turn. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u128);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    Near,
    /// Only for a colonist with nothing near to do.
    Far,
}

/// A class in the top bits. Below it, since when the station has gone unserved, if that is `patience` ago
/// or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Urgency(u64);

impl Rank {
    pub const FIRST: Self = Self(0);

    const URGENCY: u128 = ((1 << 63) - 1) << 32;

    #[inline]
    pub fn new(tier: Tier, priority: Priority, urgency: Urgency) -> Self {
        Self((tier as u128) << 127 | u128::from(Priority::MAX.abs_diff(priority)) << 95).with(urgency)
    }

    #[inline]
    pub fn with(self, urgency: Urgency) -> Self {
        Self(self.0 & !Self::URGENCY | u128::from(urgency.0) << 32)
    }

    pub fn tier(self) -> Tier {
        if self.0 >> 127 == 0 { Tier::Near } else { Tier::Far }
    }

    pub fn priority(self) -> Priority {
        Priority::MAX.wrapping_sub_unsigned((self.0 >> 95) as u32)
    }

    pub fn urgency(self) -> Urgency {
        Urgency(((self.0 & Self::URGENCY) >> 32) as u64)
    }

    pub fn distance(self) -> Cost {
        Cost(self.0 as u32)
    }

    #[inline]
    pub fn farther(self, by: Cost) -> Self {
        Self(self.0 & !u128::from(u32::MAX) | u128::from((self.distance() + by).0))
    }

    /// The least urgency that a haul within reach could have, and still be as good as `bar`.
    #[inline]
    pub fn least_urgency(self, bar: Option<Self>) -> Option<Urgency> {
        match bar {
            Some(bar) if self.0 >> 95 == bar.0 >> 95 => Some(bar.urgency().min(Urgency::ORDINARY)),
            _ => bar.is_none_or(|bar| self < bar).then_some(Urgency::ORDINARY),
        }
    }

    /// How much farther it could be and still be as good as `bar`.
    #[inline]
    pub fn leeway(self, bar: Option<Self>) -> Option<Cost> {
        let Some(bar) = bar else { return Some(Cost::MAX) };
        let is_of_a_kind = self.0 >> 32 == bar.0 >> 32;
        (self <= bar)
            .then(|| if is_of_a_kind { bar.distance().saturating_sub(self.distance()) } else { Cost::MAX })
    }
}

impl Urgency {
    pub const ORDINARY: Self = Self(3 << 60);
    /// Counts as near only because the colonist's need is pressing.
    pub const BEYOND_REACH: Self = Self(4 << 60);

    const RECENT: Tick = 1 << 60;

    /// What a place in line is worth at this tick, to a haul within reach.
    #[inline]
    pub fn of(world: &World, seniority: Seniority) -> Self {
        let since =
            Some(seniority.unserved_since()).filter(|&it| world.is_overdue(it)).unwrap_or(Self::RECENT);
        Self(since | if seniority.completes_cycle() { 0 } else { Seniority::STARTS_AFRESH })
    }

    /// The last place in line that is at least as urgent as this, and more than ordinary.
    #[inline]
    pub fn last_in_line(self, world: &World) -> Seniority {
        if self < Self::ORDINARY {
            return Seniority::new(self.0 < Seniority::STARTS_AFRESH, self.0 % Seniority::STARTS_AFRESH);
        }
        let overdue = world.now().checked_sub(world.state().policy.patience);
        overdue.map_or(Seniority::new(true, Self::RECENT), |since| Seniority::new(false, since))
    }

    /// Of the work filed under this topic and tile. Only supplies are shared out; workers go to the nearest.
    #[inline]
    pub fn at(world: &World, topic: Topic, tile: Tile) -> Self {
        let Topic::Offer(Offer { want: want @ Want::Input(_), .. }) = topic else { return Self::ORDINARY };
        let ask = world.station_at(tile).and_then(|station| world.state().stations[station].ask(want));
        ask.map_or(Self::ORDINARY, |ask| Self::of(world, Seniority::of(ask)))
    }
}

/// Ties go to the lower colonist, and then to the goal that comes first in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bid {
    pub rank: Rank,
    pub colonist: ColonistId,
    pub goal: Tile,
    /// What is to be hauled to the goal, and from where; `None` for work at a stand.
    pub cargo: Option<(Item, Site)>,
    /// What the goal is filed under.
    pub topic: Topic,
}

impl Bid {
    /// Whether the jobs given out since it was made have left it as good as it was.
    pub fn still_stands(&self, world: &World) -> bool {
        let jobs = &world.state().jobs;
        jobs.of(self.colonist).is_none()
            && world.ledger().has(self.topic, self.goal)
            && (self.rank.urgency() == Urgency::BEYOND_REACH
                || self.rank.urgency() == Urgency::at(world, self.topic, self.goal))
            && match self.cargo {
                Some((item, _)) => jobs.holder(Claim::Item(item.id)).is_none(),
                None => can_store_product(world, self.colonist, self.station(world)).is_ok(),
            }
    }

    pub fn task(&self, world: &World) -> Task {
        match (self.cargo, self.topic) {
            (Some((item, from)), Topic::Space(..)) => {
                let to = storage::top_up(world, self.goal, item.kind);
                Task::Transport { item, from, to: Site::Floor(to) }
            }
            (Some((item, from)), _) => Task::Transport { item, from, to: Site::Station(self.station(world)) },
            (None, _) if !world.state().stations[self.station(world)].is_built() => {
                Task::Build { station: self.station(world) }
            }
            (None, _) => {
                let (station, access) = (self.station(world), world.access_of(self.colonist));
                let plan = plans::plan_cycle(world, station).expect("it asks for a worker only with a plan");
                let delivery = plan.carried.map(|product| {
                    let to =
                        storage::tile_for(world, station, product, access).expect("the bid checked for room");
                    Delivery { product, to }
                });
                Task::Production { station, recipe: plan.recipe, delivery }
            }
        }
    }

    fn station(&self, world: &World) -> StationId {
        world.station_at(self.goal).expect("an offer is filed on its station")
    }
}

/// A station whose own room is full may have a route that only some colonists can walk.
pub(super) fn can_store_product(
    world: &World,
    colonist: ColonistId,
    station: StationId,
) -> Result<(), Blocker> {
    if !world.has_routes()
        || !world.state().stations[station].is_built()
        || world.routes_touching(world.room_of_station(station)).next().is_none()
    {
        return Ok(());
    }
    match plans::plan_cycle(world, station)?.carried {
        Some(product) if storage::room_for(world, station, product, world.access_of(colonist)).is_none() => {
            Err(Blocker::NoFreeTile(product))
        }
        _ => Ok(()),
    }
}
