//! The moves that nothing else in a tick bears on, which are most, and which skip the contest.

use super::Belts;
use super::graph::{Body, Mood, Node, NodeId, Way};
use super::mover::{Attempt, Mover};
use super::turn::send_to_back;
use crate::base::Id;
use crate::world::World;

impl Belts {
    /// Feeds the stations that have one belt in. This goes first, since it makes room for the rest.
    #[inline(never)]
    pub(super) fn deliver(&mut self, world: &mut World) {
        let mut lanes = std::mem::take(&mut self.due_deliveries);
        let (mut mover, nodes, ways) = self.mover(world);
        for &id in &lanes {
            let node = &mut nodes[id];
            if let Body::Lane(lane) = &mut node.body
                && let Some((way, station)) = lane.outlet
                && lane.ready <= mover.now
            {
                if mover.deliver(&ways[way], lane, station) == Attempt::Passed {
                    node.recall_refused(ways, mover.due);
                }
            } else {
                mover.due.push(id);
            }
        }
        lanes.clear();
        self.due_deliveries = lanes;
    }

    /// Has the belts of the first so many nudged machines look at them, as they have just ended a cycle.
    #[inline(never)]
    pub(super) fn dispatch(&mut self, world: &mut World, count: usize) {
        let machines = std::mem::take(&mut world.wakes.nudged);
        let (mut mover, nodes, ways) = self.mover(world);
        for &station in &machines[..count] {
            let Some(dock) = mover.docks.get_mut(station.index()) else { continue };
            dock.recall_refused(nodes, ways, mover.due);
            if let Some((way, next)) = dock.outlet
                && let Body::Lane(lane) = &mut nodes[next].body
            {
                mover.dispatch(&mut ways[way], station, lane, Mood::Asleep);
            } else {
                dock.wake(mover.due);
            }
        }
        world.wakes.nudged = machines;
    }

    /// Sends what it can of all that is due, and leaves the rest awake for the contest.
    pub(super) fn wake_due(&mut self, world: &mut World) {
        self.try_due(world);
        // Many were only waiting to see what a rival would do.
        for id in self.awake.drain(..) {
            self.nodes[id].mood = Mood::Asleep;
            self.due.push(id);
        }
        self.try_due(world);
    }

    #[inline(never)]
    fn try_due(&mut self, world: &mut World) {
        let (mut mover, nodes, ways) = self.mover(world);
        while let Some(id) = mover.due.pop() {
            if nodes[id].mood != Mood::Asleep || !nodes[id].may_send(mover.now) {
                continue;
            }
            match send_alone(id, nodes, ways, &mut mover) {
                Attempt::Passed => {}
                Attempt::Failed => continue,
                Attempt::Contested => {
                    nodes[id].mood = Mood::Sending;
                    mover.awake.push(id);
                }
            }
            nodes[id].recall_refused(ways, mover.due);
        }
    }
}

/// Tries the only way of a node, unless a rival whose turn is earlier may want the same place.
#[inline(always)]
fn send_alone(id: NodeId, nodes: &mut [Node], ways: &mut [Way], mover: &mut Mover) -> Attempt {
    let [only] = nodes[id].outs[..] else { return Attempt::Contested };
    let way = &ways[only];
    let target = &nodes[way.to];
    let is_merge = target.ins.len() > 1;
    let mut place = 0;
    if is_merge && target.lane().is_none_or(|lane| lane.is_open(mover.now)) {
        while target.ins[place] != only {
            if nodes[ways[target.ins[place]].from].may_send(mover.now) {
                return Attempt::Contested;
            }
            place += 1;
        }
    }
    // A ring with no junction leads to itself.
    let Ok([from, to]) = nodes.get_disjoint_mut([id.place(), way.to.place()]) else {
        return Attempt::Contested;
    };
    let attempt = mover.send(&mut ways[only], from, to);
    if attempt == Attempt::Passed && is_merge {
        send_to_back(&mut to.ins[place..], ways, |turn| &mut turn.entering);
    }
    attempt
}
