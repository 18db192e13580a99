//! One colonist's claim to one piece of work, and the order in which such claims win.

use std::cmp::Reverse;

use crate::base::{ColonistId, Cost, StationId, Tile};
use crate::defs::Priority;
use crate::sim::{plans, storage};
use crate::world::{Ask, Blocker, Claim, Delivery, Item, Site, Task, Topic, Want, World};

/// Less is better, field by field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub tier: Tier,
    pub priority: Reverse<Priority>,
    pub urgency: Urgency,
    pub distance: Cost,
}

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
    pub fn new(tier: Tier, priority: Priority, urgency: Urgency) -> Self {
        Self { tier, priority: Reverse(priority), urgency, distance: Cost::ZERO }
    }

    pub fn farther(self, by: Cost) -> Self {
        Self { distance: self.distance + by, ..self }
    }

    /// How much farther it could be and still be as good as `bar`.
    pub fn leeway(self, bar: Option<Self>) -> Option<Cost> {
        match bar {
            Some(bar) if self > bar => None,
            Some(bar) if self.farther(Cost::MAX) > bar => Some(bar.distance.saturating_sub(self.distance)),
            _ => Some(Cost::MAX),
        }
    }
}

impl Urgency {
    /// Completes a cycle, and has waited from the start.
    pub const HIGHEST: Self = Self(0);
    pub const ORDINARY: Self = Self(3 << 60);
    /// Counts as near only because the colonist's need is pressing.
    pub const BEYOND_REACH: Self = Self(4 << 60);

    /// Of work within reach. Only supplies are shared out; workers go to the nearest.
    #[inline]
    pub fn of(world: &World, ask: &Ask) -> Self {
        let class = u64::from(!ask.completes_cycle) << 61;
        let is_waiting = ask.want != Want::Worker && world.is_overdue(ask.unserved_since);
        Self(class | if is_waiting { ask.unserved_since } else { 1 << 60 })
    }

    /// Of the offer filed under this topic and tile.
    #[inline]
    pub fn at(world: &World, topic: Topic, tile: Tile) -> Self {
        let Topic::Offer(offer) = topic else { return Self::ORDINARY };
        let ask = world.station_at(tile).and_then(|station| world.state().stations[station].ask(offer.want));
        ask.map_or(Self::ORDINARY, |ask| Self::of(world, ask))
    }
}

/// The best that the haul to one goal could be, as one number that sorts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hope(u128);

impl Hope {
    #[inline]
    pub fn new(urgency: Urgency, distance: Cost, goal: Tile) -> Self {
        let rest = u64::from(distance.0) << 32 | u64::from(goal.y) << 16 | u64::from(goal.x);
        Self(u128::from(urgency.0) << 64 | u128::from(rest))
    }

    pub fn urgency(self) -> Urgency {
        Urgency((self.0 >> 64) as u64)
    }

    pub fn distance(self) -> Cost {
        Cost((self.0 >> 32) as u32)
    }

    pub fn goal(self) -> Tile {
        Tile::new(self.0 as u16, (self.0 >> 16) as u16)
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
            && (self.rank.urgency == Urgency::BEYOND_REACH
                || self.rank.urgency == Urgency::at(world, self.topic, self.goal))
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
