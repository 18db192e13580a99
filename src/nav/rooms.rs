//! Rooms: connected floor, with ids that survive edits.

use std::cmp::Reverse;

use super::hall::Hall;
use super::partition::{PartId, Partition};
use super::regions::{RegionId, Regions};
use super::slab::slot;
use crate::base::{Grid, Id, Lookup, RoomId, Terrain, Tile};

/// What an edit did to the set of rooms. Growing or shrinking by a tile is no change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomChange {
    Created(RoomId),
    Vanished(RoomId),
    /// The largest piece keeps the id. Ties, and the new ids, go in reading order of first tiles.
    Split {
        kept: RoomId,
        new: Vec<RoomId>,
    },
    /// The largest room is kept, or the lowest id among equals. `gone` is sorted.
    Merged {
        kept: RoomId,
        gone: Vec<RoomId>,
    },
}

#[derive(Clone)]
pub struct Room {
    pub id: RoomId,
    pub size: u32,
    pub locked: bool,
    pub hall: Option<Hall>,
}

#[derive(Clone)]
pub struct Rooms {
    partition: Partition,
    by_part: Vec<Option<Room>>,
    by_id: Lookup<RoomId, PartId>,
    next_id: RoomId,
}

impl Rooms {
    pub fn new(regions: &Regions, terrain: &Grid<Terrain>) -> Self {
        let partition = Partition::of(regions, |id| !regions[id].is_door);
        let parts = partition.parts().collect();
        let mut rooms =
            Self { partition, by_part: Vec::new(), by_id: Lookup::default(), next_id: RoomId::from_index(0) };
        for id in rooms.number(parts, regions, false) {
            rooms.recognise_hall(id, regions, terrain);
        }
        rooms
    }

    pub fn renumber(&mut self, regions: &Regions, anchors: &[(RoomId, Tile)], next_id: RoomId) -> Option<()> {
        let mut unnamed = std::mem::take(&mut self.by_part);
        self.by_id.clear();
        self.next_id = next_id;
        for &(id, tile) in anchors {
            let part = self.partition.part_of(regions.at(tile)?)?;
            let room = unnamed[part.index()].take().filter(|_| id < next_id && self.get(id).is_none())?;
            self.put(part, Room { id, ..room });
        }
        unnamed.iter().all(Option::is_none).then_some(())
    }

    pub fn next_id(&self) -> RoomId {
        self.next_id
    }

    pub fn ids(&self) -> Vec<RoomId> {
        self.by_id.sorted().into_iter().map(|(&id, _)| id).collect()
    }

    #[inline]
    pub fn of(&self, region: RegionId) -> Option<&Room> {
        self.by_part[self.partition.part_of(region)?.index()].as_ref()
    }

    pub fn get(&self, id: RoomId) -> Option<&Room> {
        self.by_part[self.by_id.get(&id)?.index()].as_ref()
    }

    pub fn get_mut(&mut self, id: RoomId) -> Option<&mut Room> {
        self.by_part[self.by_id.get(&id)?.index()].as_mut()
    }

    pub fn regions(&self, id: RoomId) -> &[RegionId] {
        self.by_id.get(&id).map_or(&[], |&part| self.partition.members(part))
    }

    pub fn recognise_hall(&mut self, id: RoomId, regions: &Regions, terrain: &Grid<Terrain>) {
        let hall = Hall::of(self.regions(id), regions, terrain);
        if let Some(room) = self.get_mut(id) {
            room.hall = hall;
        }
    }

    /// Follows a new floor region of one tile.
    pub fn grow(&mut self, region: RegionId, regions: &Regions) -> Option<RoomChange> {
        let (part, absorbed) = self.partition.join(region, regions);
        let mut joined: Vec<_> = absorbed
            .iter()
            .filter_map(|it| it.from)
            .chain([part])
            .filter_map(|part| self.take(part))
            .collect();
        joined.sort_unstable_by_key(|room| (room.size, Reverse(room.id)));
        let size = 1 + joined.iter().map(|room| room.size).sum::<u32>();
        let Some(kept) = joined.pop() else {
            return self.number(vec![part], regions, false).pop().map(RoomChange::Created);
        };
        let mut gone: Vec<_> = joined.iter().map(|room| room.id).collect();
        gone.sort_unstable();
        let change = (!gone.is_empty()).then_some(RoomChange::Merged { kept: kept.id, gone });
        self.put(part, Room { size, ..kept });
        change
    }

    /// Follows [`Regions::fuse`].
    pub fn forget(&mut self, region: RegionId) {
        self.partition.leave(region);
    }

    /// Follows [`Regions::cut`], which took `tile` from `region` and left `heirs`.
    pub fn shrink(
        &mut self,
        region: RegionId,
        tile: Tile,
        heirs: &[RegionId],
        regions: &Regions,
    ) -> Option<RoomChange> {
        let whole = self.partition.part_of(region)?;
        let room = self.take(whole)?;
        self.partition.replace(region, heirs);
        if room.size == 1 {
            return Some(RoomChange::Vanished(room.id));
        }

        // Only the pieces that broke off are measured, since the rest may be most of the map.
        let transfers = self.partition.separate(&regions.around(tile), regions);
        let mut broken_off: Vec<_> = transfers.iter().filter_map(|it| it.to).collect();
        broken_off.dedup();
        let mut pieces: Vec<_> =
            broken_off.iter().map(|&part| (part, regions.size(self.partition.members(part)))).collect();
        pieces.push((whole, room.size - 1 - pieces.iter().map(|&(_, size)| size).sum::<u32>()));
        let first_tile = |part| regions.first_tile(self.partition.members(part));
        pieces.sort_by(|a, b| a.1.cmp(&b.1).then_with(|| first_tile(b.0).cmp(&first_tile(a.0))));

        let (part, size) = pieces.pop()?;
        let (kept, locked) = (room.id, room.locked);
        self.put(part, Room { size, ..room });
        let new = self.number(pieces.iter().map(|&(part, _)| part).collect(), regions, locked);
        (!new.is_empty()).then_some(RoomChange::Split { kept, new })
    }

    /// Makes new rooms of `parts`, in reading order of their first tiles.
    fn number(&mut self, mut parts: Vec<PartId>, regions: &Regions, locked: bool) -> Vec<RoomId> {
        parts.sort_by_cached_key(|&part| regions.first_tile(self.partition.members(part)));
        let make_room = |part| {
            let id = self.next_id;
            self.next_id = RoomId::from_index(id.index() + 1);
            self.put(part, Room { id, size: regions.size(self.partition.members(part)), locked, hall: None });
            id
        };
        parts.into_iter().map(make_room).collect()
    }

    fn put(&mut self, part: PartId, room: Room) {
        self.by_id.insert(room.id, part);
        *slot(&mut self.by_part, part) = Some(room);
    }

    fn take(&mut self, part: PartId) -> Option<Room> {
        let room = slot(&mut self.by_part, part).take()?;
        self.by_id.remove(&room.id);
        Some(room)
    }
}
