//! Passing one item along one way. This is the inner loop of a factory, hence the inlining.

use super::Belt;
use super::graph::{Body, Dock, NodeId, Way};
use crate::base::{BeltId, Id, Table, Tick, Wheel};
use crate::world::{Item, World};

/// All that a move changes, besides the nodes at its two ends.
pub(super) struct Mover<'a> {
    pub now: Tick,
    pub rows: &'a mut Table<BeltId, Belt>,
    pub alarms: &'a mut Wheel<NodeId>,
    pub steps: &'a mut u64,
    pub docks: &'a mut [Dock],
    pub world: &'a mut World,
}

impl Mover<'_> {
    /// Passes an item if one can go, to a node that is open and not full, and that owes no other way a turn. If none
    /// can, sees to it that the sender is woken when one may.
    ///
    /// `None` if either end is a zone, whose bids are all weighed together.
    #[inline(always)]
    pub fn send(&mut self, way: &Way, from: &mut Body, to: &mut Body) -> Option<bool> {
        let item = match (&*from, &*to) {
            (Body::Lane(_), Body::Zone(_)) | (Body::Zone(_) | Body::Gone, _) => return None,
            (Body::Lane(lane), _) => {
                lane.front().filter(|item| way.filter.admits(item.kind) && self.fits(item, to))
            }
            // A station's belts all lead to lanes, and so have room.
            (Body::Station(station), _) => self.world.take_product(*station, &way.filter),
        };
        let Some(item) = item else { return Some(false) };
        if let Body::Lane(_) = from {
            self.depart(way, item, from);
        }
        self.arrive(way, item, to);
        Some(true)
    }

    /// A station that has no room notes that it was asked.
    #[inline(always)]
    fn fits(&mut self, item: &Item, to: &Body) -> bool {
        let &Body::Station(station) = to else { return true };
        let fits = self.world.input_room(station, item.kind) > 0;
        if !fits {
            self.docks[station.index()].has_refused = true;
        }
        fits
    }

    #[inline(always)]
    pub fn depart(&mut self, way: &Way, item: Item, from: &mut Body) {
        match from {
            Body::Lane(lane) => {
                *self.steps = self.steps.wrapping_add(lane.spots.len() as u64 - 1 + way.steps);
                if let Some(ready) = lane.pop(self.now) {
                    self.alarms.add(ready, way.from);
                }
            }
            Body::Station(station) => self.world.take_output(*station, item),
            Body::Zone(zone) => self.world.take_stored(*zone, item),
            Body::Gone => {}
        }
    }

    #[inline(always)]
    pub fn arrive(&mut self, way: &Way, item: Item, to: &mut Body) {
        for &belt in &way.last_of {
            let belt = &mut self.rows[belt];
            if belt.filter.admits(item.kind) {
                belt.meter.count(self.now, belt.ticks);
            }
        }
        match to {
            Body::Lane(lane) => {
                lane.fed_from = Some(way.ends.0.tile);
                if let Some(ready) = lane.push(item, self.now) {
                    self.alarms.add(ready, way.to);
                }
            }
            Body::Station(station) => self.world.feed(*station, item),
            // A zone's are put away together, at the end of the round.
            Body::Zone(_) | Body::Gone => {}
        }
    }
}
