//! Every change to the map, each of which touches only what is near it.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::ground::Moves;
use super::{Access, Keys, Nav, RoomChange, Shift};
use crate::base::{Rect, RoomId, Terrain, Tile};

/// What an edit did beyond its own tile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    pub rooms: Option<RoomChange>,
    /// Whether areas split or merged, or gates join them otherwise. If not, every other tile kept its islands.
    pub islands: bool,
    /// In order. Of a split or a merge, these are the smaller sides.
    pub shifts: Vec<Shift>,
    /// The accesses whose gates join other areas than before.
    pub rejoined: Vec<Access>,
}

impl Nav {
    /// `tile` must be on the map and no gate, and the edit must not merge a locked room with an open one.
    pub fn set_terrain(&mut self, tile: Tile, terrain: Terrain) -> Change {
        if std::mem::replace(&mut self.terrain[tile], terrain) == terrain {
            return Change::default();
        }
        let mut rooms = None;
        let old = self.regions.at(tile);
        let had_it = old.is_some_and(|old| self.island_of(Access::ALL, old).is_some());
        if let Some(old) = old {
            let heirs = self.regions.cut(old, tile);
            self.islands.partitions().for_each(|partition| partition.replace(old, &heirs));
            rooms = self.rooms.shrink(old, tile, &heirs, &self.regions);
        }
        let new = terrain.is_passable().then(|| self.regions.add_tile(tile, terrain == Terrain::Door));
        let new_floor = new.filter(|_| terrain == Terrain::Floor);
        if let Some(region) = new_floor {
            rooms = self.rooms.grow(region, &self.regions);
        }

        let regions = &self.regions;
        let open = new.filter(|&region| self.rooms.of(region).is_none_or(|room| !room.locked));
        let shifts = self.islands.change(regions, |partition| match open {
            Some(region) => partition.join(region, regions).1,
            None if had_it => partition.separate(&regions.around(tile), regions),
            None => Vec::new(),
        });

        for fused in new_floor.map(|region| self.regions.fuse(region, tile)).unwrap_or_default() {
            self.rooms.forget(fused);
            self.islands.partitions().for_each(|partition| partition.leave(fused));
        }
        let mut nearby: SmallVec<[RoomId; 9]> =
            Rect::around(tile, 1).tiles().filter_map(|tile| self.room_at(tile)).collect();
        nearby.sort_unstable();
        nearby.dedup();
        nearby.into_iter().for_each(|room| self.rooms.recognise_hall(room, &self.regions, &self.terrain));
        self.refresh(Rect::spanning(tile, tile));
        Change { rooms, ..self.rejoin(shifts, Some(tile)) }
    }

    /// Nobody enters a locked room: its tiles are impassable and belong to no island.
    pub fn set_locked(&mut self, rooms: &[RoomId], locked: bool) -> Change {
        let mut shifts = Vec::new();
        for &id in rooms {
            let Some(room) = self.rooms.get_mut(id).filter(|room| room.locked != locked) else { continue };
            room.locked = locked;
            let members = self.rooms.regions(id).to_vec();
            shifts
                .extend(self.islands.change(&self.regions, |it| it.admit(&members, !locked, &self.regions)));
            members.iter().for_each(|&region| self.refresh(self.regions[region].sector.bounds()));
        }
        self.rejoin(shifts, None)
    }

    /// Makes a door a gate, or lets everyone use it again. No ring changes.
    pub fn set_gate(&mut self, door: Tile, is_gate: bool) -> Change {
        if !self.ground.set_gate(door, is_gate) {
            return Change::default();
        }
        let shifts = self.islands.divide(self.ground.keys(), &self.regions, std::iter::once(door));
        self.refresh(Rect::spanning(door, door));
        self.rejoin(shifts, None)
    }

    /// Brings up to date the rings that have a gate on or beside what has shifted, or beside an `edited` tile.
    fn rejoin(&mut self, shifts: Vec<Shift>, edited: Option<Tile>) -> Change {
        let regions = &self.regions;
        let shifted = shifts.iter().filter_map(|it| regions.at(it.tiles.tiles(it.sector).next()?));
        let near = shifted.flat_map(|id| regions.neighbours(id).into_iter().chain([id]));
        let near = near.chain(edited.into_iter().flat_map(|tile| regions.around(tile)));
        let rejoined = self.islands.rejoin(self.ground.keys(), regions, near);
        Change { rooms: None, islands: !(shifts.is_empty() && rejoined.is_empty()), shifts, rejoined }
    }

    /// Replaces all gates and accesses. Any area and island may change.
    pub fn set_keys(&mut self, keys: Keys) {
        let old = self.ground.set_keys(keys);
        let (keys, regions) = (self.ground.keys(), &self.regions);
        self.islands.divide(keys, regions, keys.gates.symmetric_difference(&old.gates).copied());
        self.islands.forget_rings();
        self.islands.join_new_rings(keys, regions);
        if keys.rings.len() < old.rings.len() {
            // Their numbers will be given to other rings.
            (self.door_tables, self.beacons, self.floods) = Default::default();
        }
        keys.differences(&old).into_iter().for_each(|door| self.refresh(Rect::spanning(door, door)));
    }

    /// Adds one access. Areas and the other accesses' islands stay as they are, unless it is the first.
    pub fn add_ring(&mut self, ring: BTreeSet<Tile>) -> Access {
        let (access, keys) = (self.ground.add_ring(ring), self.ground.keys());
        self.islands.divide(keys, &self.regions, std::iter::empty());
        self.islands.join_new_rings(keys, &self.regions);
        access
    }

    /// A step onto a cluttered tile takes [`CLUTTER_FACTOR`](crate::base::Cost::CLUTTER_FACTOR) times as long.
    #[inline]
    pub fn set_cluttered(&mut self, tile: Tile, cluttered: bool) {
        self.ground.set_cluttered(tile, cluttered);
    }

    /// Works out the moves in and around `changed` again, and drops whatever was derived from the old ones.
    pub(super) fn refresh(&mut self, changed: Rect) {
        let changed = self.on_map(changed);
        let area = self.on_map(changed.grown(1));
        for tile in area.tiles() {
            self.ground.set_moves(tile, Moves::from(tile, |tile| self.is_passable(Access::ALL, tile)));
        }
        self.clock.record(area);
        self.floods.0.get_mut().forget();
        self.atlas.0.get_mut().forget(changed);
    }
}
