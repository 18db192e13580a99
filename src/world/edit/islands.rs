//! What follows when an edit changes who can get where.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{ColonistId, Mask, Sector, Tile};
use crate::nav::Change;
use crate::world::{Claim, World};

impl World {
    /// Brings all that is kept by island up to date, at a cost in proportion to what changed sides. The `rekeyed`
    /// have a new access. Returns those who may be cut off from where their jobs lead.
    pub(in crate::world) fn follow_islands(
        &mut self,
        change: &Change,
        rekeyed: Vec<ColonistId>,
    ) -> BTreeSet<ColonistId> {
        let mut shifted = BTreeMap::<Sector, Mask>::new();
        for shift in &change.shifts {
            self.index.ledger.shift(shift);
            self.wakes
                .rooms
                .extend(shift.tiles.tiles(shift.sector).next().and_then(|it| self.nav.room_at(it)));
            shifted
                .entry(shift.sector)
                .and_modify(|tiles| *tiles = *tiles | shift.tiles)
                .or_insert(shift.tiles);
        }

        let mut concerned = BTreeSet::from_iter(rekeyed);
        concerned.extend(change.rejoined.iter().flat_map(|&access| self.colonists_with(access)));
        for (&sector, tiles) in &shifted {
            let is_there = |tile| Sector::of(tile) == sector && tiles.contains(tile);
            let about = self.colonists_about([sector]).into_iter();
            concerned.extend(about.filter(|&id| is_there(self.state.colonists[id].position(self.now()))));
        }
        self.regroup(&Vec::from_iter(concerned.iter().copied()));
        self.wakes.colonists.extend(concerned.iter().filter(|&&id| self.state.jobs.of(id).is_none()));

        for (sector, tiles) in shifted {
            // To those on the other side, all that is here is new.
            self.wakes.calls.extend(self.index.ledger.calls_from(sector, tiles));
            self.wake_stations_on(tiles.tiles(sector).collect());
            concerned.extend(tiles.tiles(sector).flat_map(|tile| self.bound_for(tile)));
        }
        concerned
    }

    /// For when any area may have changed: recounts everything, and wakes everyone.
    pub(in crate::world) fn recount_islands(&mut self) {
        self.index.ledger.recount_areas(&self.nav);
        self.muster_crews();
        self.wake_all_idle();
    }

    /// Those with a load for a tile or for the station on it, whether or not they have fetched it yet.
    fn bound_for(&self, tile: Tile) -> impl Iterator<Item = ColonistId> {
        let inputs = self.station_at(tile).into_iter().flat_map(|id| {
            self.state.stations[id].caps.kinds_taken().map(move |item| Claim::Input(id, item))
        });
        let jobs = inputs.chain([Claim::Tile(tile)]).flat_map(|claim| self.state.jobs.holders(claim));
        jobs.map(|&job| self.state.jobs[job].colonist)
    }
}
