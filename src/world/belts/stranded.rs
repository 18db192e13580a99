//! The items on belts that can get to nothing with room for them.

use std::borrow::Cow;

use super::Belts;
use super::graph::{Body, NodeId, WayId};
use crate::base::{Lookup, StationId};
use crate::defs::ItemKindId;
use crate::world::World;

/// The lanes from which each kind of item has a way to a station or zone that would take it now.
pub(in crate::world) struct Outlook<'w> {
    belts: Cow<'w, Belts>,
    open: Lookup<(usize, ItemKindId), ()>,
}

impl<'w> Outlook<'w> {
    /// Takes time in proportion to the lanes, and looks only at these kinds.
    pub fn of(world: &'w World, kinds: &[ItemKindId]) -> Self {
        let mut belts = Cow::Borrowed(&world.belts);
        if !belts.loose.is_empty() {
            belts.to_mut().knit();
        }
        let mut reached: Vec<(NodeId, ItemKindId)> = Vec::new();
        for (id, node) in belts.nodes.iter().filter(|(_, node)| node.lane().is_none() && !node.ins.is_empty())
        {
            let has_room = |&&kind: &&ItemKindId| match node.body {
                Body::Station(station) => world.station_takes(station, kind),
                Body::Zone(zone) => world.zone_takes(zone, kind),
                Body::Lane(_) | Body::Gone => false,
            };
            reached.extend(kinds.iter().filter(has_room).map(|&kind| (id, kind)));
        }
        let mut open = Lookup::default();
        while let Some((id, kind)) = reached.pop() {
            for way in belts.nodes[id].ins.iter().map(|&way| &belts.ways[way]) {
                let is_lane = belts.nodes[way.from].lane().is_some();
                if is_lane && way.filter.admits(kind) && open.insert((way.from.place(), kind), ()).is_none() {
                    reached.push((way.from, kind));
                }
            }
        }
        Self { belts, open }
    }

    /// The kind of each item that is on any other lane.
    pub fn stranded(&self) -> impl Iterator<Item = ItemKindId> {
        let lanes = self.belts.nodes.iter().filter_map(|(id, node)| Some((id, node.lane()?)));
        lanes.flat_map(move |(id, lane)| lane.kinds().filter(move |&kind| !self.is_open(id, kind)))
    }

    /// Each station that has belts out, with whether none of them is of use for a kind of item.
    pub fn senders(&self) -> impl Iterator<Item = (StationId, impl Fn(ItemKindId) -> bool)> {
        self.belts.nodes.iter().filter_map(move |(_, node)| {
            let Body::Station(id) = node.body else { return None };
            let is_shut = move |kind, &way: &WayId| {
                let way = &self.belts.ways[way];
                way.filter.admits(kind).then(|| !self.is_open(way.to, kind))
            };
            // What no belt admits is left to haulers.
            Some((id, move |kind| node.outs.iter().filter_map(|way| is_shut(kind, way)).min() == Some(true)))
        })
    }

    fn is_open(&self, lane: NodeId, kind: ItemKindId) -> bool {
        self.open.get(&(lane.place(), kind)).is_some()
    }
}
