//! Passing one item along one way. This is the inner loop of a factory, hence the inlining.

use super::graph::{Body, Dock, Mood, Node, NodeId, Way};
use super::lane::Lane;
use super::{Belt, Belts};
use crate::base::{BeltId, Id, StationId, Table, Tick, Wheel};
use crate::world::{Item, World};

/// All that a move changes, besides the nodes and ways.
pub(super) struct Mover<'a> {
    pub now: Tick,
    rows: &'a mut Table<BeltId, Belt>,
    alarms: &'a mut Wheel<NodeId>,
    deliveries: &'a mut Wheel<NodeId>,
    steps: &'a mut u64,
    pub docks: &'a mut [Dock],
    pub due: &'a mut Vec<NodeId>,
    pub awake: &'a mut Vec<NodeId>,
    pub world: &'a mut World,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attempt {
    Passed,
    Failed,
    /// It depends on what else moves in this tick. So does all that enters or leaves a zone.
    Contested,
}

impl Belts {
    #[inline(always)]
    pub(super) fn mover<'a>(
        &'a mut self,
        world: &'a mut World,
    ) -> (Mover<'a>, &'a mut [Node], &'a mut [Way]) {
        let Self { now, rows, alarms, deliveries, steps, docks, due, awake, nodes, ways, .. } = self;
        (Mover { now: *now, rows, alarms, deliveries, steps, docks, due, awake, world }, nodes, ways)
    }
}

impl Mover<'_> {
    /// Passes an item if one can go, to a node that owes no other way a turn. If none can, sees to it that
    /// the sender is woken when one may.
    #[inline(always)]
    pub fn send(&mut self, way: &mut Way, from: &mut Node, to: &mut Node) -> Attempt {
        match (&mut from.body, &mut to.body) {
            (Body::Lane(lane), &mut Body::Station(station)) => self.deliver(way, lane, station),
            (&mut Body::Station(station), Body::Lane(next)) => self.dispatch(way, station, next, to.mood),
            (Body::Lane(lane), Body::Lane(next)) => self.hand_on(way, lane, next, to.mood),
            _ => Attempt::Contested,
        }
    }

    #[inline(always)]
    pub fn deliver(&mut self, way: &Way, lane: &mut Lane, station: StationId) -> Attempt {
        let Some(item) = lane.front().filter(|item| way.filter.admits(item.kind)) else {
            return Attempt::Failed;
        };
        if !self.world.feed(station, item, false) {
            self.docks[station.index()].has_refused = true;
            return Attempt::Failed;
        }
        if let Some(ready) = self.leave(lane, way) {
            self.deliveries.add(ready, way.from);
        }
        self.count(way, item);
        Attempt::Passed
    }

    #[inline(always)]
    pub fn dispatch(&mut self, way: &mut Way, station: StationId, next: &mut Lane, mood: Mood) -> Attempt {
        if !next.is_open(self.now) {
            return self.wait_for(next, mood, way, false);
        }
        let Some(item) = self.world.take_product(station, &way.filter) else { return Attempt::Failed };
        self.enter(next, way, item);
        self.count(way, item);
        Attempt::Passed
    }

    #[inline(always)]
    fn hand_on(&mut self, way: &mut Way, lane: &mut Lane, next: &mut Lane, mood: Mood) -> Attempt {
        if !next.is_open(self.now) {
            return self.wait_for(next, mood, way, lane.has_refused);
        }
        let Some(item) = lane.front().filter(|item| way.filter.admits(item.kind)) else {
            return Attempt::Failed;
        };
        self.enter(next, way, item);
        if let Some(ready) = self.leave(lane, way) {
            self.alarms.add(ready, way.from);
        }
        self.count(way, item);
        Attempt::Passed
    }

    /// Has the sender woken when a lane opens, or moves up. Only the contest can tell whether one that is
    /// awake will, or one that may be waiting, round a loop, for a sender that `is_awaited`.
    #[inline(always)]
    fn wait_for(&mut self, lane: &mut Lane, mood: Mood, way: &mut Way, is_awaited: bool) -> Attempt {
        if lane.opens > self.now {
            way.retry_at(lane.opens, self.alarms);
        } else if mood != Mood::Asleep || is_awaited && lane.ready <= self.now {
            return Attempt::Contested;
        } else {
            lane.has_refused = true;
        }
        Attempt::Failed
    }

    pub fn depart(&mut self, way: &Way, item: Item, from: &mut Body) {
        match from {
            Body::Lane(lane) => {
                self.leave(lane, way).into_iter().for_each(|ready| self.alarms.add(ready, way.from))
            }
            Body::Station(station) => self.world.take_output(*station, item),
            Body::Zone(zone) => self.world.take_stored(*zone, item),
            Body::Gone => {}
        }
    }

    pub fn arrive(&mut self, way: &Way, item: Item, to: &mut Body) {
        self.count(way, item);
        match to {
            Body::Lane(lane) => self.enter(lane, way, item),
            Body::Station(station) => _ = self.world.feed(*station, item, true),
            // A zone's are put away together, at the end of the round.
            Body::Zone(_) | Body::Gone => {}
        }
    }

    /// Returns when the next item is ready, for which the caller must set an alarm.
    #[inline(always)]
    fn leave(&mut self, lane: &mut Lane, way: &Way) -> Option<Tick> {
        *self.steps = self.steps.wrapping_add(way.steps);
        lane.pop(self.now)
    }

    #[inline(always)]
    fn enter(&mut self, lane: &mut Lane, way: &Way, item: Item) {
        lane.fed_from = Some(way.ends.0.tile);
        if let Some(ready) = lane.push(item, self.now) {
            self.alarms.add(ready, way.to);
        }
    }

    #[inline(always)]
    fn count(&mut self, way: &Way, item: Item) {
        for &belt in &way.last_of {
            let belt = &mut self.rows[belt];
            if belt.filter.admits(item.kind) {
                belt.meter.count(self.now, belt.ticks);
            }
        }
    }
}
