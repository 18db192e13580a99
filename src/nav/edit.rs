//! Every change to the map, each of which touches only what is near it.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::ground::Moves;
use super::regions::RegionId;
use super::{Access, Nav, RoomChange};
use crate::base::{Rect, RoomId, Terrain, Tile};

/// What [`Nav::set_terrain`] did beyond its own tile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    pub rooms: Option<RoomChange>,
    /// Whether islands split or merged for some access. If not, every other tile kept its `IslandId`s.
    pub islands: bool,
}

impl Nav {
    /// `tile` must be on the map, and the edit must not merge a locked room with an open one.
    pub fn set_terrain(&mut self, tile: Tile, terrain: Terrain) -> Change {
        let mut change = Change::default();
        if std::mem::replace(&mut self.terrain[tile], terrain) == terrain {
            return change;
        }
        let was_passable: SmallVec<[bool; 16]> =
            self.accesses().map(|access| self.is_passable(access, tile)).collect();

        if let Some(old) = self.regions.at(tile) {
            let heirs = self.regions.cut(old, tile);
            self.islands.replace(old, &heirs);
            change.rooms = self.rooms.shrink(old, tile, &heirs, &self.regions);
        }
        let new = terrain.is_passable().then(|| self.regions.add_tile(tile, terrain == Terrain::Door));
        let new_floor = new.filter(|_| terrain == Terrain::Floor);
        if let Some(region) = new_floor {
            change.rooms = self.rooms.grow(region, &self.regions);
        }

        for access in self.accesses() {
            if let Some(region) = new.filter(|&region| self.admits(access, region)) {
                change.islands |= !self.islands.join(access.index(), region, &self.regions).1.is_empty();
            } else if was_passable[access.index()] {
                let touched = self.regions.around(tile);
                change.islands |= !self.islands.separate(access.index(), &touched, &self.regions).is_empty();
            }
        }

        for fused in new_floor.map(|region| self.regions.fuse(region, tile)).unwrap_or_default() {
            self.rooms.forget(fused);
            self.islands.replace(fused, &[]);
        }
        let mut nearby: SmallVec<[RoomId; 9]> =
            Rect::around(tile, 1).tiles().filter_map(|tile| self.room_at(tile)).collect();
        nearby.sort_unstable();
        nearby.dedup();
        nearby.into_iter().for_each(|room| self.rooms.recognise_hall(room, &self.regions, &self.terrain));
        self.refresh(Rect::spanning(tile, tile));
        change
    }

    /// Nobody enters a locked room: its tiles are impassable and belong to no island.
    pub fn set_locked(&mut self, rooms: &[RoomId], locked: bool) {
        for &id in rooms {
            let Some(room) = self.rooms.get_mut(id).filter(|room| room.locked != locked) else { continue };
            room.locked = locked;
            let regions = self.rooms.regions(id).to_vec();
            self.accesses().for_each(|access| self.readmit(access, &regions));
            regions.iter().for_each(|&region| self.refresh(self.regions[region].sector.bounds()));
        }
    }

    /// Replaces all accesses: `Access(i)` may not use the doors in `sets[i]`, and `sets[0]` is empty.
    ///
    /// A tile that is no door is barred once it becomes one. Any `IslandId` may change.
    pub fn set_barred(&mut self, sets: &[BTreeSet<Tile>]) {
        assert!(sets.first().is_some_and(BTreeSet::is_empty), "the first access bars nothing");
        while self.barred.len() < sets.len() {
            self.barred.push(BTreeSet::new());
            self.islands
                .add_layer(&self.regions, |region| self.rooms.of(region).is_none_or(|room| !room.locked));
        }
        let nothing = BTreeSet::new();
        for access in self.accesses() {
            let set = sets.get(access.index()).unwrap_or(&nothing);
            for door in set ^ &self.barred[access.index()] {
                let barred = &mut self.barred[access.index()];
                if !barred.remove(&door) {
                    barred.insert(door);
                }
                if let Some(region) = self.regions.at(door).filter(|&region| self.regions[region].is_door) {
                    self.readmit(access, &[region]);
                    self.refresh(Rect::spanning(door, door));
                }
            }
        }
        while self.barred.len() > sets.len() {
            self.barred.pop();
            self.islands.remove_last_layer();
        }
    }

    /// A step onto a cluttered tile takes [`CLUTTER_FACTOR`](crate::base::Cost::CLUTTER_FACTOR) times as long.
    #[inline]
    pub fn set_cluttered(&mut self, tile: Tile, cluttered: bool) {
        self.ground.set_cluttered(tile, cluttered);
    }

    fn admits(&self, access: Access, region: RegionId) -> bool {
        match self.rooms.of(region) {
            Some(room) => !room.locked,
            None => !self.barred[access.index()].contains(&self.regions.first_tile(&[region])),
        }
    }

    /// Updates the islands of `access` after a room or a door, given as its regions, has opened or shut to it.
    fn readmit(&mut self, access: Access, regions: &[RegionId]) {
        let layer = access.index();
        if self.admits(access, regions[0]) {
            regions.iter().for_each(|&region| _ = self.islands.join(layer, region, &self.regions));
        } else {
            regions.iter().for_each(|&region| self.islands.leave(layer, region));
            let touched: Vec<_> =
                regions.iter().flat_map(|&region| self.regions.neighbours(region)).collect();
            self.islands.separate(layer, &touched, &self.regions);
        }
    }

    /// Works out the moves in and around `changed` again, and drops whatever was derived from the old ones.
    fn refresh(&mut self, changed: Rect) {
        let changed = self.on_map(changed);
        let area = self.on_map(changed.grown(1));
        for access in self.accesses() {
            for tile in area.tiles() {
                self.ground.set_moves(access, tile, Moves::from(tile, |tile| self.is_passable(access, tile)));
            }
        }
        self.clock.record(area);
        self.floods.0.get_mut().forget();
        self.atlas.0.get_mut().forget(changed);
    }
}
