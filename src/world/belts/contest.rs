//! Deciding which items move in a tick.
//!
//! Every item that is ready is first assumed to move, and bids for its ways in order of turn. Each
//! place keeps the bids whose turn is earliest and refuses the rest, which bid again; an item that runs
//! out of ways stays, and so refuses whatever bid for its tile. This is deferred acceptance, as in Gale
//! and Shapley's matching: refusals only pile up, so the outcome is the same whoever bids first.

use smallvec::SmallVec;

use super::Belts;
use super::graph::{Bid, Body, Mood, NodeId, WayId};
use crate::world::{Filter, Item, World};

impl Belts {
    /// Leaves a held bid on each way that an item takes.
    pub(super) fn contest(&mut self, world: &World) {
        for n in 0..self.awake.len() {
            self.bid(self.awake[n], world);
            while let Some(refused) = self.bidders.pop() {
                self.bid(refused, world);
            }
        }
        while let Some(lane) = self.stuck.pop() {
            self.turn_loops_from(lane);
        }
    }

    fn bid(&mut self, id: NodeId, world: &World) {
        let node = &self.nodes[id];
        let lane = match &node.body {
            Body::Lane(lane) => lane,
            &Body::Station(station) => {
                return self
                    .bid_stock(id, world, |filter, taken| world.product_for_belt(station, filter, taken));
            }
            &Body::Zone(zone) => {
                return self.bid_stock(id, world, |filter, taken| world.stored_for_belt(zone, filter, taken));
            }
            Body::Gone => return,
        };
        let item = lane.front().expect("an empty lane is never ready");
        let is_open =
            |&way: &WayId| self.ways[way].bid != Bid::Refused && self.ways[way].filter.admits(item.kind);
        if let Some(way) = node.outs.iter().copied().find(is_open) {
            self.ways[way].bid = Bid::Held(item);
            self.screen(self.ways[way].to, world);
        } else if lane.is_full() {
            self.nodes[id].mood = Mood::Stuck;
            self.stuck.push(id);
            self.screen(id, world);
        }
    }

    /// Each way in turn takes the oldest item that it admits and that an earlier way hasn't taken.
    fn bid_stock(&mut self, id: NodeId, world: &World, oldest: impl Fn(&Filter, &[Item]) -> Option<Item>) {
        let mut taken = SmallVec::<[Item; 4]>::new();
        for n in 0..self.nodes[id].outs.len() {
            let way = &mut self.ways[self.nodes[id].outs[n]];
            if way.bid != Bid::Refused
                && let Some(item) = oldest(&way.filter, &taken)
            {
                taken.push(item);
                way.bid = Bid::Held(item);
                let to = way.to;
                self.screen(to, world);
            }
        }
    }

    /// Refuses the bids that a node has no room for.
    fn screen(&mut self, id: NodeId, world: &World) {
        let node = &self.nodes[id];
        let mut kept = SmallVec::<[Item; 4]>::new();
        for &way in &node.ins {
            let way = &mut self.ways[way];
            let Bid::Held(item) = way.bid else { continue };
            let fits = match &node.body {
                Body::Lane(lane) => {
                    kept.is_empty()
                        && lane.opens <= self.now
                        && (node.mood == Mood::Sending || !lane.is_full())
                }
                &Body::Station(station) => world.takes_from_belt(station, item.kind, &kept),
                &Body::Zone(zone) => world.zone_takes(zone, item.kind, &kept),
                Body::Gone => false,
            };
            if fits {
                kept.push(item);
            } else {
                way.bid = Bid::Refused;
                self.bidders.push(way.from);
            }
        }
    }

    /// Turns the full loops that a stuck lane leads to.
    ///
    /// A loop sticks when a belt that feeds it has the turn, though that belt can't move unless the
    /// loop does. Each stuck item points at the first of its ways that leads to another; rings of
    /// them move, and the rest point again. This is top trading cycles, which also has one outcome.
    fn turn_loops_from(&mut self, start: NodeId) {
        let mut trail = SmallVec::<[(NodeId, WayId); 8]>::new();
        let mut head = Some(start).filter(|&start| self.nodes[start].mood == Mood::Stuck);
        while let Some(id) = head {
            self.nodes[id].mood = Mood::OnTrail;
            let Some(way) = self.way_to_stuck_lane(id) else {
                self.nodes[id].mood = Mood::Settled;
                head = trail.pop().map(|(before, _)| before);
                continue;
            };
            trail.push((id, way));
            let next = self.ways[way].to;
            head = Some(next);
            if self.nodes[next].mood == Mood::OnTrail {
                let ring = trail.iter().rposition(|&(lane, _)| lane == next).expect("it is on the trail");
                for (lane, way) in trail.drain(ring..) {
                    self.ways[way].bid = Bid::Held(self.front_of(lane));
                    self.nodes[lane].mood = Mood::Settled;
                }
                head = trail.pop().map(|(before, _)| before);
            }
        }
    }

    fn way_to_stuck_lane(&self, id: NodeId) -> Option<WayId> {
        let item = self.front_of(id);
        self.nodes[id].outs.iter().copied().find(|&way| {
            let next = &self.nodes[self.ways[way].to];
            matches!(next.mood, Mood::Stuck | Mood::OnTrail)
                && next.lane().is_some_and(|lane| lane.opens <= self.now)
                && self.ways[way].filter.admits(item.kind)
        })
    }

    fn front_of(&self, id: NodeId) -> Item {
        self.nodes[id].lane().and_then(|lane| lane.front()).expect("a stuck lane is full")
    }
}
