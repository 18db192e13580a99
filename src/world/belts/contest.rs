//! Deciding which items move in a tick.
//!
//! Every item that is ready is first assumed to move, and bids for its ways in order of turn. Each
//! place keeps the bids whose turn is earliest and refuses the rest, which bid again; an item that runs
//! out of ways stays, and so refuses whatever bid for its tile. This is deferred acceptance, as in Gale
//! and Shapley's matching: refusals only pile up, so the outcome is the same whoever bids first.

use smallvec::SmallVec;

use super::Belts;
use super::graph::{Bid, Body, Mood, NodeId, WayId};
use crate::defs::ItemKindId;
use crate::world::{Item, World};

impl Belts {
    /// Leaves a held bid on each way that an item takes.
    pub(super) fn contest(&mut self, world: &World) {
        self.bidders.extend(&self.awake);
        // A station or zone may have hundreds of ways, so it waits for the lanes and then sees to all at once.
        while !self.bidders.is_empty() {
            while let Some(id) = self.bidders.pop() {
                self.bid(id);
            }
            while let Some(id) = self.stockists.pop() {
                self.nodes[id].will_bid = false;
                match self.nodes[id].body {
                    Body::Station(station) => self.bid_stock(id, world.products(station)),
                    Body::Zone(zone) => self.bid_stock(id, world.stored(zone)),
                    Body::Lane(_) | Body::Gone => {}
                }
            }
            while let Some(id) = self.unscreened.pop() {
                self.nodes[id].will_screen = false;
                match self.nodes[id].body {
                    Body::Station(station) => self.screen(id, world.station_intake(station)),
                    Body::Zone(zone) => self.screen(id, world.zone_intake(zone)),
                    Body::Lane(_) | Body::Gone => {}
                }
            }
        }
        while let Some(lane) = self.stuck.pop() {
            self.turn_loops_from(lane);
        }
    }

    fn bid(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        let Some(lane) = node.lane() else {
            if !node.will_bid && node.outs.iter().any(|&way| self.ways[way].bid != Bid::Refused) {
                self.nodes[id].will_bid = true;
                self.stockists.push(id);
            }
            return;
        };
        let item = lane.front().expect("an empty lane is never ready");
        let is_open =
            |&way: &WayId| self.ways[way].bid != Bid::Refused && self.ways[way].filter.admits(item.kind);
        if let Some(way) = node.outs.iter().copied().find(is_open) {
            self.hold(way, item);
        } else if lane.is_full() {
            self.nodes[id].mood = Mood::Stuck;
            self.stuck.push(id);
            self.hear_bids(id);
        }
    }

    /// Each way in turn takes the oldest item that it admits and that an earlier way hasn't taken. The
    /// `stock` has a queue for each kind.
    fn bid_stock(
        &mut self,
        id: NodeId,
        stock: impl Iterator<Item = (ItemKindId, impl Iterator<Item = Item>)>,
    ) {
        let mut queues = SmallVec::<[_; 2]>::new();
        stock.for_each(|(kind, items)| queues.push((kind, items.peekable())));
        for n in 0..self.nodes[id].outs.len() {
            let way = self.nodes[id].outs[n];
            if self.ways[way].bid == Bid::Refused {
                continue;
            }
            let admitted = queues.iter_mut().filter(|(kind, _)| self.ways[way].filter.admits(*kind));
            let fronts = admitted.filter_map(|(_, items)| Some((*items.peek()?, items)));
            if let Some((item, items)) = fronts.min_by_key(|&(item, _)| item) {
                self.hold(way, item);
                items.next_if(|_| self.ways[way].bid != Bid::Refused);
            }
        }
    }

    fn hold(&mut self, way: WayId, item: Item) {
        self.ways[way].bid = Bid::Held(item);
        self.hear_bids(self.ways[way].to);
    }

    /// A lane screens its bids at once, and keeps at most one.
    #[inline(always)]
    fn hear_bids(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        if let Some(lane) = node.lane() {
            let mut has_room = lane.opens <= self.now && (node.mood == Mood::Sending || !lane.is_full());
            self.screen(id, |_| std::mem::take(&mut has_room));
        } else if !std::mem::replace(&mut node.will_screen, true) {
            self.unscreened.push(id);
        }
    }

    /// Offers a node its bids in order of turn, and refuses those that it doesn't take.
    fn screen(&mut self, id: NodeId, mut takes: impl FnMut(ItemKindId) -> bool) {
        for &way in &self.nodes[id].ins {
            let way = &mut self.ways[way];
            if matches!(way.bid, Bid::Held(item) if !takes(item.kind)) {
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
