//! The invariants of belts.

use super::graph::Body;
use super::{Belts, Link};
use crate::world::{Fault, World, ensure};

impl World {
    /// Compares the belts with those of a world that was `fresh`ly rebuilt from a snapshot of this one.
    pub(in crate::world) fn audit_belts(&self, fresh: &Self) -> Result<(), Fault> {
        if self.belts.cells.is_empty() && fresh.belts.cells.is_empty() {
            return Ok(());
        }
        ensure!(self.belts.tiles().eq(fresh.belts.tiles()), "the belts' tiles or links are out of date");
        ensure!(self.index.depots.agrees_with(&fresh.index.depots), "a belt is wrong about its zone");
        for (id, _) in self.state.stations.iter() {
            ensure!(self.has_belt_out(id) == fresh.has_belt_out(id), "{id} is wrong about its belts");
        }

        // Everything in the fresh world is awake, so a lost alarm or a stale lane shows in the next move.
        let [kept, rebuilt] = [self, fresh].map(|world| {
            let mut world = world.clone();
            world.advance_clock();
            world.move_belts();
            world.belts
        });
        ensure!(kept.outline() == rebuilt.outline(), "the belts' lanes are out of date");
        ensure!(kept.save() == rebuilt.save(), "a belt would sleep through its next move");
        Ok(())
    }
}

impl Belts {
    /// Each node's place and its ways in order of turn, free of keys.
    fn outline(&self) -> impl PartialEq {
        let mut outline: Vec<_> = (self.nodes.iter())
            .filter_map(|(_, node)| {
                let place = match &node.body {
                    Body::Lane(lane) => Ok((&lane.spots, lane.pace.0)),
                    &Body::Station(station) => Err(Link::Station(station)),
                    &Body::Zone(zone) => Err(Link::Zone(zone)),
                    Body::Gone => return None,
                };
                let ways = node.ins.iter().chain(&node.outs).map(|&way| &self.ways[way]);
                Some((place, ways.map(|way| (way.ends, &way.filter, &way.last_of)).collect::<Vec<_>>()))
            })
            .collect();
        outline.sort_by_key(|&(place, _)| place);
        outline
    }
}
