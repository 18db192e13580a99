//! One tick of the belts: waking what may move, moving it, and setting alarms.
//!
//! Something that has an item to send sleeps until the item is ready, a lane ahead opens, a full lane
//! ahead wakes, or a station or zone changes. Those are all the things that can let it move, so a jammed or
//! empty belt has no alarm at all. An alarm is only a hint to look, and one too many does no harm.

use super::Belts;
use super::graph::{Bid, Body, Mood, Node, NodeId, Pool, Turn, Way, WayId};
use super::mover::Mover;
use crate::base::{Id, Tick};
use crate::world::World;

impl Belts {
    /// Moves the belts on to the tick of a world that they have been lifted out of.
    pub(super) fn advance(&mut self, world: &mut World) {
        if !self.loose.is_empty() {
            self.knit();
        }
        self.now = world.now();
        self.alarms.take(self.now, |node| self.due.push(node));
        if self.stir_zones(world) {
            world.stir_demand();
        }
        // A round sees each zone as it was before the round, so the order within it doesn't matter. What
        // that round brought or made room for moves in the next. No item takes two steps on belts, since
        // each tile keeps it for its `ticks`.
        loop {
            self.wake_due(world);
            self.contest(world);
            self.send_held(world);
            while let Some(id) = self.awake.pop() {
                self.retire(id);
            }
            if !self.stir_zones(world) {
                break;
            }
        }
    }

    /// Sends each item whose fate nothing else in this tick bears on, which is most, and leaves the
    /// rest awake for the contest.
    #[inline(never)]
    fn wake_due(&mut self, world: &mut World) {
        let Self { rows, alarms, steps, docks, nodes, ways, due, awake, now, .. } = self;
        let (now, mut mover) = (*now, Mover { now: *now, rows, alarms, steps, docks, world });
        while let Some(id) = due.pop() {
            let node = &nodes[id];
            if node.mood != Mood::Asleep || !node.may_send(now) {
                continue;
            }
            let was_full = node.is_full();
            let may_move = send_alone(id, nodes, ways, &mut mover).unwrap_or_else(|| {
                nodes[id].mood = Mood::Sending;
                awake.push(id);
                true
            });
            // A full lane that moves makes room in the same tick.
            if was_full && may_move {
                due.extend(nodes[id].ins.iter().map(|&way| ways[way].from));
            }
        }
        // Many were only waiting for a full lane to move up, and then to see what a rival would do.
        for _ in 0..2 {
            awake.retain(|&id| {
                let is_contested = send_alone(id, nodes, ways, &mut mover).is_none();
                nodes[id].mood = if is_contested { Mood::Sending } else { Mood::Asleep };
                is_contested
            });
        }
    }

    /// Carries out the bids that the contest left standing.
    fn send_held(&mut self, world: &mut World) {
        let Self { rows, alarms, steps, docks, nodes, ways, awake, arrivals, now, .. } = self;
        let mut mover = Mover { now: *now, rows, alarms, steps, docks, world };
        let has_passed = |_, way: &Way| matches!(way.bid, Bid::Passed(_));
        for &id in awake.iter() {
            for n in 0..nodes[id].outs.len() {
                let way = nodes[id].outs[n];
                // A node takes in all that is bound for it in order of turn, whichever sender comes first.
                if let Bid::Held(_) = ways[way].bid {
                    let target = &mut nodes[ways[way].to];
                    for &way in &target.ins {
                        if let Bid::Held(item) = ways[way].bid {
                            ways[way].bid = Bid::Passed(item);
                            mover.arrive(&ways[way], item, &mut target.body);
                            if let Body::Zone(zone) = target.body {
                                arrivals.push((zone, item));
                            }
                        }
                    }
                    pass_turns(&mut target.ins, ways, has_passed, |turn| &mut turn.entering);
                }
                if let Bid::Passed(item) = ways[way].bid {
                    mover.depart(&ways[way], item, &mut nodes[id].body);
                }
            }
            pass_turns(&mut nodes[id].outs, ways, has_passed, |turn| &mut turn.leaving);
        }
        // Which tile an item lands on depends on what has left, so all of that goes first.
        arrivals.drain(..).for_each(|(zone, item)| mover.world.store(zone, item));
    }

    /// Puts a node back to sleep, until the first lane that refused it opens or such a station changes.
    ///
    /// A lane that sent its item has its alarm already, and a station that sent one is stirred.
    fn retire(&mut self, id: NodeId) {
        self.nodes[id].mood = Mood::Asleep;
        let mut retry = Tick::MAX;
        for &way in &self.nodes[id].outs {
            let way = &mut self.ways[way];
            if std::mem::take(&mut way.bid) == Bid::Refused {
                match &self.nodes[way.to].body {
                    Body::Lane(lane) if lane.opens > self.now => retry = retry.min(lane.opens),
                    Body::Station(station) => self.docks[station.index()].has_refused = true,
                    _ => {}
                }
            }
        }
        if retry != Tick::MAX {
            self.alarms.add(retry, id);
        }
    }
}

/// Tries the only way of a node, unless it leads to one that is full or that may owe a rival its turn, or
/// a zone is at either end. Returns whether an item passed.
#[inline(always)]
fn send_alone(id: NodeId, nodes: &mut Pool<Node>, ways: &mut Pool<Way>, mover: &mut Mover) -> Option<bool> {
    let [way] = nodes[id].outs[..] else { return None };
    let target = &nodes[ways[way].to];
    if let Some(lane) = target.lane().filter(|lane| lane.opens > mover.now) {
        mover.alarms.add(lane.opens, id);
        return Some(false);
    }
    let is_merge = target.ins.len() > 1;
    let mut earlier = target.ins.iter().take_while(|&&other| other != way);
    if target.is_full() || is_merge && earlier.any(|&other| nodes[ways[other].from].may_send(mover.now)) {
        return None;
    }
    let [from, to] = nodes.pair(id, ways[way].to)?;
    let has_passed = mover.send(&ways[way], &mut from.body, &mut to.body)?;
    if has_passed && is_merge {
        pass_turns(&mut to.ins, ways, |other, _| other == way, |turn| &mut turn.entering);
    }
    Some(has_passed)
}

/// Sends the ways that an item has just passed to the back of the line, keeping their order.
#[inline]
fn pass_turns(
    line: &mut [WayId],
    ways: &mut Pool<Way>,
    has_passed: impl Fn(WayId, &Way) -> bool,
    place: impl Fn(&mut Turn) -> &mut u64,
) {
    let [_, .., last] = *line else { return };
    let (mut back, mut first) = (*place(&mut ways[last].turn), 0);
    for _ in 0..line.len() {
        if has_passed(line[first], &ways[line[first]]) {
            back += 1;
            *place(&mut ways[line[first]].turn) = back;
            (first + 1..line.len()).for_each(|next| line.swap(next - 1, next));
        } else {
            first += 1;
        }
    }
}
