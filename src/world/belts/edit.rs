//! The changes that can be made to belts. Callers have already checked that each is legal.

use super::{Belt, Link, Spot};
use crate::base::{BeltId, Ratio, Rect, Tile};
use crate::world::{Change, Filter, Spread, Subject, World};

impl World {
    pub(crate) fn add_belt(&mut self, belt: Belt) {
        let id = self.belts.rows.insert(belt);
        self.log_change(Subject::Belt(id), Change::Added);
        self.lay_belt(id);
    }

    pub(crate) fn remove_belt(&mut self, id: BeltId) {
        self.replace_belts(vec![(id, Vec::new())]);
    }

    /// Takes a tile out of every belt on it. The first piece of each keeps its id.
    pub(crate) fn remove_belt_tile(&mut self, tile: Tile) {
        let mut ids = self.belts.cell(tile.into()).belts.clone();
        ids.sort_unstable();
        let pieces = |id| (id, self.belts.rows[id].pieces_without(tile, self.belts.now));
        self.replace_belts(ids.into_iter().map(pieces).collect());
    }

    pub(crate) fn set_belt(&mut self, id: BeltId, ticks: Ratio, filter: Filter) {
        self.log_change(Subject::Belt(id), Change::Settings);
        self.replace_belts(vec![(id, vec![Belt { ticks, filter, ..self.belts.rows[id].clone() }])]);
    }

    /// Links or unlinks the belts that have a port in an area, after a station or zone has come or gone.
    pub(in crate::world) fn relink_belts(&mut self, area: Rect) {
        if !self.belts.cells.is_empty() {
            let rows = self.belts.with_port_on(area).into_iter().map(|id| (id, self.belts.rows[id].clone()));
            self.relay_belts(rows.collect());
        }
    }

    /// As [`Self::relink_belts`] for a new zone, which also takes over the open ends in it.
    pub(in crate::world) fn join_belts_to(&mut self, area: Rect) {
        let ends_here = |belt: &Belt| area.contains(belt.start()) || area.contains(belt.end());
        let rows = self.belts.rows.iter().filter(|(_, belt)| ends_here(belt));
        let joined = |belt: &Belt| self.join_ends(belt.clone()).expect("no belt tile is on a body");
        self.relay_belts(rows.map(|(id, belt)| (id, joined(belt))).collect());
    }

    fn relay_belts(&mut self, rows: Vec<(BeltId, Belt)>) {
        let kept = |(id, belt)| (id, Vec::from_iter(self.can_stand(&belt).then_some(belt)));
        self.replace_belts(rows.into_iter().map(kept).collect());
    }

    /// Items stay where they are if a belt there still admits them, and are dropped if not.
    fn replace_belts(&mut self, changes: Vec<(BeltId, Vec<Belt>)>) {
        let mut replaced = Vec::new();
        for (id, pieces) in changes {
            self.belts.lift(id);
            let old = self.belts.rows[id].clone();
            self.wake_source_of(&old);
            let mut pieces = pieces.into_iter();
            if let Some(first) = pieces.next() {
                self.belts.rows[id] = Belt { meter: old.meter.clone(), ..first };
                self.lay_belt(id);
            } else {
                self.belts.rows.remove(id);
                self.log_change(Subject::Belt(id), Change::Removed);
            }
            pieces.for_each(|piece| self.add_belt(piece));
            replaced.push(old);
        }
        // The tiles are freed last, so that nothing drops into a gap that is about to be built on.
        for old in &replaced {
            for (item, tile) in self.belts.settle(old) {
                self.scatter(&[item], tile, Spread::Public);
            }
        }
        for spot in replaced.iter().flat_map(Belt::spots) {
            if self.belts.cells.get(&spot).is_some_and(|cell| cell.belts.is_empty()) {
                self.change_tile(spot.tile, |world| world.belts.cells.remove(&spot));
            }
        }
        self.index.layout_revision += 1;
    }

    pub(super) fn lay_belt(&mut self, id: BeltId) {
        let belt = self.belts.rows[id].clone();
        for tile in belt.tiles() {
            self.change_tile(tile, |world| _ = world.belts.cells.get_or_default(Spot::from(tile)));
        }
        let ends = self.belt_ends(&belt);
        self.belts.lay(id, ends);
        for end in ends {
            if let Link::Zone(zone) = end {
                self.open_depot(zone);
            }
        }
        self.wake_source_of(&belt);
        self.index.layout_revision += 1;
    }

    /// Whether a belt leaves a station decides where its worker puts the products.
    fn wake_source_of(&mut self, belt: &Belt) {
        if let (Some(source), _) = self.belt_links(belt) {
            self.wake_station(source);
        }
    }
}
