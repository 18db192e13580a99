//! One tick of the belts: waking what may move, moving it, and setting alarms.
//!
//! Something that has an item to send sleeps until the item is ready, a lane ahead opens, a full lane
//! ahead wakes, or a station changes. Those are all the things that can let it move, so a jammed or
//! empty belt has no alarm at all.

use super::Belts;
use super::graph::{Bid, Body, Mood, NodeId, Pool, Turn, Way, WayId, Ways};
use crate::base::{StationId, Tick};
use crate::world::{Item, World};

/// An item that passes between a belt and a station.
#[derive(Clone, Copy, Debug)]
pub(super) enum Handover {
    Into(StationId, Item),
    OutOf(StationId, Item),
}

/// A timing wheel. An alarm is only a hint to look, so one that is no longer wanted stays in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Alarms(Vec<Vec<(Tick, NodeId)>>);

impl Alarms {
    const SLOTS: usize = 256;

    pub fn set(&mut self, tick: Tick, node: NodeId) {
        self.slot(tick).push((tick, node));
    }

    fn slot(&mut self, tick: Tick) -> &mut Vec<(Tick, NodeId)> {
        if self.0.is_empty() {
            self.0.resize_with(Self::SLOTS, Vec::new);
        }
        &mut self.0[tick as usize % Self::SLOTS]
    }
}

impl Belts {
    /// Moves the belts on to the world's tick. The caller carries out `handovers`.
    pub(super) fn advance(&mut self, world: &World) {
        if !self.loose.is_empty() {
            self.knit();
        }
        self.now = world.now();
        self.wake_due();
        self.contest(world);
        for n in 0..self.awake.len() {
            self.send(self.awake[n]);
        }
        while let Some(id) = self.awake.pop() {
            self.retire(id);
        }
    }

    /// Notes that a station may have more room, or more to send.
    pub(super) fn stir(&mut self, dock: NodeId, has_products: bool) {
        let (node, next) = (&self.nodes[dock], self.now + 1);
        if has_products && !node.outs.is_empty() {
            self.alarms.set(next, dock);
        }
        for feeder in node.ins.iter().map(|&way| self.ways[way].from) {
            if self.nodes[feeder].lane().is_some_and(|lane| lane.ready < next) {
                self.alarms.set(next, feeder);
            }
        }
    }

    fn wake_due(&mut self) {
        let mut slot = std::mem::take(self.alarms.slot(self.now));
        slot.retain(|&(tick, node)| {
            if tick == self.now {
                self.wake(node);
            }
            tick > self.now
        });
        *self.alarms.slot(self.now) = slot;
        // A full lane that moves makes room in the same tick.
        let mut looked_at = 0;
        while let Some(&id) = self.awake.get(looked_at) {
            looked_at += 1;
            if self.nodes[id].is_full() {
                for n in 0..self.nodes[id].ins.len() {
                    self.wake(self.ways[self.nodes[id].ins[n]].from);
                }
            }
        }
    }

    pub(super) fn wake(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        if node.mood == Mood::Asleep && node.lane().is_none_or(|lane| lane.ready <= self.now) {
            node.mood = Mood::Sending;
            self.awake.push(id);
        }
    }

    /// Carries out a node's held bids.
    fn send(&mut self, id: NodeId) {
        for n in 0..self.nodes[id].outs.len() {
            let way = self.nodes[id].outs[n];
            if let Bid::Held(_) = self.ways[way].bid {
                self.receive(self.ways[way].to);
            }
            let Bid::Passed(item) = self.ways[way].bid else { continue };
            match &mut self.nodes[id].body {
                Body::Lane(lane) => {
                    let steps = lane.spots.len() as u64 - 1;
                    if let Some(ready) = lane.pop(self.now) {
                        self.alarms.set(ready, id);
                    }
                    let onto_belt = self.nodes[self.ways[way].to].lane().is_some();
                    self.steps = self.steps.wrapping_add(steps + u64::from(onto_belt));
                }
                &mut Body::Station(station) => self.handovers.push(Handover::OutOf(station, item)),
                Body::Gone => {}
            }
        }
        pass_turns(&mut self.nodes[id].outs, &mut self.ways, |turn| &mut turn.leaving);
    }

    /// Takes in all that is bound for a node, in order of turn, whichever sender comes first.
    fn receive(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        for &way in &node.ins {
            let way = &mut self.ways[way];
            let Bid::Held(item) = way.bid else { continue };
            way.bid = Bid::Passed(item);
            for &belt in &way.last_of {
                let belt = &mut self.rows[belt];
                if belt.filter.admits(item.kind) {
                    belt.meter.count(self.now, belt.ticks);
                }
            }
            match &mut node.body {
                Body::Lane(lane) => {
                    lane.fed_from = Some(way.ends.0);
                    if let Some(ready) = lane.push(item, self.now) {
                        self.alarms.set(ready, id);
                    }
                }
                &mut Body::Station(station) => self.handovers.push(Handover::Into(station, item)),
                Body::Gone => {}
            }
        }
        pass_turns(&mut node.ins, &mut self.ways, |turn| &mut turn.entering);
    }

    /// Puts a node back to sleep, until the first lane that refused it opens.
    ///
    /// A lane that sent its item has its alarm already, and a station that sent one is stirred.
    pub(super) fn retire(&mut self, id: NodeId) {
        self.nodes[id].mood = Mood::Asleep;
        let mut retry = Tick::MAX;
        for &way in &self.nodes[id].outs {
            let way = &mut self.ways[way];
            if std::mem::take(&mut way.bid) == Bid::Refused
                && let Some(lane) = self.nodes[way.to].lane()
                && lane.opens > self.now
            {
                retry = retry.min(lane.opens);
            }
        }
        if retry != Tick::MAX {
            self.alarms.set(retry, id);
        }
    }
}

/// Sends the ways that an item has just passed to the back of the line.
fn pass_turns(line: &mut Ways, ways: &mut Pool<Way>, place: impl Fn(&mut Turn) -> &mut u64) {
    let [_, .., last] = line[..] else { return };
    let mut back = *place(&mut ways[last].turn);
    for &way in line.iter() {
        if let Bid::Passed(_) = ways[way].bid {
            back += 1;
            *place(&mut ways[way].turn) = back;
        }
    }
    line.sort_by_key(|&way: &WayId| *place(&mut ways[way].turn));
}
