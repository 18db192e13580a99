//! One tick of the belts: waking what may move, moving it, and setting alarms.
//!
//! Something that has an item to send sleeps until the item is ready, a lane ahead opens, a full lane
//! ahead moves up, or a station or zone changes. Those are all the things that can let it move, so a jammed
//! or empty belt has no alarm at all. An alarm is only a hint to look, and one too many does no harm.

use super::Belts;
use super::graph::{Bid, Body, Mood, NodeId};
use super::turn::pass_turns;
use crate::base::Id;
use crate::world::World;

impl Belts {
    /// Moves the belts on to the tick of a world that they have been lifted out of.
    pub(super) fn advance(&mut self, world: &mut World) {
        if !self.loose.is_empty() {
            self.knit();
        }
        self.now = world.now();
        self.alarms.take(self.now, &mut self.due);
        self.deliveries.take(self.now, &mut self.due_deliveries);
        if self.stir_zones(world) || !self.due_deliveries.is_empty() {
            world.stir_demand();
        }
        let nudged = world.wakes.nudged.len();
        self.deliver(world);
        self.dispatch(world, nudged);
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

    /// Carries out the bids that the contest left standing.
    fn send_held(&mut self, world: &mut World) {
        let mut arrivals = std::mem::take(&mut self.arrivals);
        let (mut mover, nodes, ways) = self.mover(world);
        for place in 0..mover.awake.len() {
            let id = mover.awake[place];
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
                    pass_turns(&mut target.ins, ways, |turn| &mut turn.entering);
                }
                if let Bid::Passed(item) = ways[way].bid {
                    mover.depart(&ways[way], item, &mut nodes[id].body);
                }
            }
            pass_turns(&mut nodes[id].outs, ways, |turn| &mut turn.leaving);
        }
        // Which tile an item lands on depends on what has left, so all of that goes first.
        arrivals.drain(..).for_each(|(zone, item)| world.store(zone, item));
        self.arrivals = arrivals;
    }

    /// Puts a node back to sleep, until a lane that refused it opens or moves up, or such a station changes.
    ///
    /// A lane that sent its item has its alarm already, and a station that sent one is stirred.
    fn retire(&mut self, id: NodeId) {
        self.nodes[id].mood = Mood::Asleep;
        for n in 0..self.nodes[id].outs.len() {
            let way = &mut self.ways[self.nodes[id].outs[n]];
            if std::mem::take(&mut way.bid) == Bid::Refused {
                match &mut self.nodes[way.to].body {
                    Body::Lane(lane) if lane.opens > self.now => way.retry_at(lane.opens, &mut self.alarms),
                    Body::Lane(lane) => lane.has_refused = true,
                    Body::Station(station) => self.docks[station.index()].has_refused = true,
                    Body::Zone(_) | Body::Gone => {}
                }
            }
        }
    }
}
