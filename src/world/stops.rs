//! Where a job has yet to take its colonist, and whether the way is still open.

use super::{Job, Site, Task, World};
use crate::base::{ColonistId, StationId, Tile};
use crate::defs::ItemKindId;

#[doc(hidden)]
impl World {
    /// The first tile ahead on a colonist's walk that it can no longer step onto.
    pub fn impossible_step(&self, id: ColonistId) -> Option<Tile> {
        let (colonist, access) = (&self.state.colonists[id], self.access_of(id));
        let mut last = colonist.position(self.now());
        colonist.path_ahead(self.now()).find(|&to| {
            let from = std::mem::replace(&mut last, to);
            from.dir_to(to).is_none_or(|dir| !self.nav.can_step(access, from, dir))
        })
    }

    /// The tiles that a job has yet to be at, in order, for a colonist who is now on `from`.
    pub fn stops_ahead(&self, job: &Job, mut from: Tile) -> impl Iterator<Item = Tile> {
        job.ends_ahead().into_iter().zip([true, false]).filter_map(move |(site, is_source)| {
            from = self.stop_at(site?, is_source, job, from);
            Some(from)
        })
    }

    #[inline]
    pub(crate) fn next_stop(&self, job: &Job, from: Tile) -> Option<Tile> {
        let [source, destination] = job.ends_ahead();
        Some(self.stop_at(source.or(destination)?, source.is_some(), job, from))
    }

    /// A body is reached on its nearest tile, so that nobody climbs over a large machine.
    #[inline]
    fn stop_at(&self, site: Site, is_source: bool, job: &Job, from: Tile) -> Tile {
        let id = match site {
            Site::Floor(tile) => return tile,
            Site::Station(id) => id,
        };
        let footprint = &self.state.stations[id].footprint;
        let own_tile = match job.task {
            Task::Production { .. } | Task::Build { .. } => footprint.stand,
            Task::Transport { .. } if is_source => None,
            Task::Transport { item, .. } => self.drop_off(id, item.kind, job.colonist, from),
        };
        own_tile.unwrap_or_else(|| footprint.body.nearest_to(from))
    }

    /// The slot at which a station takes an item from a colonist, or `None` for its body.
    fn drop_off(&self, id: StationId, item: ItemKindId, hauler: ColonistId, from: Tile) -> Option<Tile> {
        let station = &self.state.stations[id];
        if !station.caps.has_tags() {
            return station.slot(item);
        }
        // It may have been asked for under any of its tags, and a wall may part one slot from another.
        let mut slots = self.defs.with_tags(item).filter_map(|name| Some(station.caps.intake(name)?.slot));
        let is_open = |slot: &Option<Tile>| {
            self.nav.connected(self.access_of(hauler), from, slot.unwrap_or(station.at))
        };
        slots.find(is_open).unwrap_or(station.slot(item))
    }
}
