//! Islands: what each access can walk between.
//!
//! A *ward* is what can be walked between with no keys. An access's islands are the wards, joined by the gates
//! on its ring, so it costs memory and time in proportion to its keys and never to the map.

use std::collections::BTreeSet;

use super::partition::{PartId, Partition, Transfer};
use super::regions::{Region, RegionId, Regions};
use super::{Access, Keys, Nav};
use crate::base::{Id, Lookup, Mask, RoomId, Sector, Tile};

/// What islands are made of: a whole island of [`Access::ALL`], a ward, or a gate.
///
/// The number depends on past edits, so it must never decide anything. It is small and dense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Area(u32);

impl Area {
    const KINDS: usize = 3;

    fn whole(part: PartId) -> Self {
        Self::from_index(Self::KINDS * part.index())
    }

    fn ward(part: PartId) -> Self {
        Self::from_index(Self::KINDS * part.index() + 1)
    }

    fn gate(region: RegionId) -> Self {
        Self::from_index(Self::KINDS * region.index() + 2)
    }
}

impl Id for Area {
    fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// The tiles that one access can walk between. No two accesses share an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IslandId {
    access: Access,
    /// One of its areas, which stands for all.
    area: Area,
}

impl IslandId {
    pub fn access(self) -> Access {
        self.access
    }

    /// Every id that an island of this access could have.
    pub fn all_of(access: Access) -> std::ops::RangeInclusive<Self> {
        Self { access, area: Area(0) }..=Self { access, area: Area(u32::MAX) }
    }
}

/// Tiles of one sector that have gone from one area to another, or have been let in or shut out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub sector: Sector,
    pub tiles: Mask,
    /// Otherwise they are floor. What is on a door is counted in no area.
    pub is_door: bool,
    pub from: Option<Area>,
    pub to: Option<Area>,
}

impl Shift {
    fn of(transfer: Transfer, area: fn(PartId) -> Area, regions: &Regions) -> Self {
        let Region { sector, tiles, is_door } = regions[transfer.region];
        Self { sector, tiles, is_door, from: transfer.from.map(area), to: transfer.to.map(area) }
    }
}

#[derive(Clone)]
pub struct Islands {
    whole: Partition,
    /// `None` while there are no rings.
    wards: Option<Partition>,
    /// For each ring.
    joins: Vec<Joins>,
    /// The rings that have a key to each door.
    holders: Lookup<Tile, Vec<usize>>,
}

/// The islands of one ring that have a gate in them. Any other is a lone ward.
#[derive(Clone, Default, PartialEq)]
struct Joins {
    leaders: Lookup<Area, Area>,
    members: Lookup<Area, Vec<Area>>,
}

impl Joins {
    fn of(ring: &BTreeSet<Tile>, wards: &Partition, regions: &Regions) -> Self {
        let mut joins = Self::default();
        let gates = || ring.iter().filter_map(|&tile| regions.at(tile));
        for gate in gates().map(Area::gate) {
            joins.leaders.insert(gate, gate);
            joins.members.insert(gate, vec![gate]);
        }
        for gate in gates() {
            for side in regions.neighbours(gate) {
                if let Some((ours, theirs)) = joins.leader(wards, gate).zip(joins.leader(wards, side)) {
                    joins.unite(ours, theirs);
                }
            }
        }
        joins
    }

    #[inline(never)]
    fn leader(&self, wards: &Partition, region: RegionId) -> Option<Area> {
        let ward = wards.part_of(region).map(Area::ward);
        self.leaders.get(&ward.unwrap_or(Area::gate(region))).copied().or(ward)
    }

    fn unite(&mut self, a: Area, b: Area) {
        if a != b {
            let mut sides = [a, b].map(|leader| self.members.remove(&leader).unwrap_or(vec![leader]));
            sides.sort_by_key(Vec::len);
            let [fewer, mut more] = sides;
            let leader = more[0];
            fewer.iter().for_each(|&area| _ = self.leaders.insert(area, leader));
            more.extend(fewer);
            self.members.insert(leader, more);
        }
    }
}

impl Islands {
    pub fn new(regions: &Regions) -> Self {
        let whole = Partition::of(regions, |_| true);
        Self { whole, wards: None, joins: Vec::new(), holders: Lookup::default() }
    }

    pub fn partitions(&mut self) -> impl Iterator<Item = &mut Partition> {
        [&mut self.whole].into_iter().chain(&mut self.wards)
    }

    /// Makes one change to both the whole islands and the wards. Their joins must follow.
    pub fn change(
        &mut self,
        regions: &Regions,
        edit: impl Fn(&mut Partition) -> Vec<Transfer>,
    ) -> Vec<Shift> {
        let kinds = self.partitions().zip([Area::whole, Area::ward]);
        kinds
            .flat_map(|(parts, area)| edit(parts).into_iter().map(move |it| Shift::of(it, area, regions)))
            .collect()
    }

    /// Brings the wards up to date with keys that differ in whether these doors are gates. Their joins must follow.
    /// The shifts leave out the making of the first wards, and the end of the last.
    pub fn divide(
        &mut self,
        keys: &Keys,
        regions: &Regions,
        changed: impl Iterator<Item = Tile>,
    ) -> Vec<Shift> {
        let is_gate = |id| regions[id].is_door && keys.gates.contains(&regions.first_tile(&[id]));
        let mut transfers = Vec::new();
        match &mut self.wards {
            _ if keys.rings.is_empty() => self.wards = None,
            None => {
                self.wards =
                    Some(Partition::of(regions, |id| self.whole.part_of(id).is_some() && !is_gate(id)))
            }
            Some(wards) => changed
                .filter_map(|door| regions.at(door))
                .for_each(|id| transfers.extend(wards.admit(&[id], !is_gate(id), regions))),
        }
        transfers.into_iter().map(|it| Shift::of(it, Area::ward, regions)).collect()
    }

    pub fn forget_rings(&mut self) {
        self.joins.clear();
        self.holders.clear();
    }

    /// Works out the joins of the rings that have none yet.
    pub fn join_new_rings(&mut self, keys: &Keys, regions: &Regions) {
        let Some(wards) = &self.wards else { return };
        for (place, ring) in keys.rings.iter().enumerate().skip(self.joins.len()) {
            ring.iter().for_each(|&door| self.holders.get_or_default(door).push(place));
            self.joins.push(Joins::of(ring, wards, regions));
        }
    }

    /// Works out again the joins of the rings with a key to any of these regions, and returns those that differ.
    pub fn rejoin(
        &mut self,
        keys: &Keys,
        regions: &Regions,
        near: impl Iterator<Item = RegionId>,
    ) -> Vec<Access> {
        let Some(wards) = &self.wards else { return Vec::new() };
        let doors = near.filter(|&id| regions[id].is_door).map(|id| regions.first_tile(&[id]));
        let rings: BTreeSet<_> =
            doors.filter_map(|door| self.holders.get(&door)).flatten().copied().collect();
        let differs = |&ring: &usize| {
            let joins = Joins::of(&keys.rings[ring], wards, regions);
            std::mem::replace(&mut self.joins[ring], joins) != self.joins[ring]
        };
        rings.into_iter().filter(differs).map(Access::of_ring).collect()
    }
}

impl Nav {
    /// `None` in a locked room or a barred door.
    #[inline]
    pub fn island_of(&self, access: Access, region: RegionId) -> Option<IslandId> {
        let Islands { whole, wards, joins, .. } = &self.islands;
        let area = match access.ring() {
            None => Area::whole(whole.part_of(region)?),
            Some(ring) => match joins.get(ring) {
                Some(joins) => joins.leader(wards.as_ref()?, region)?,
                None => Area::ward(wards.as_ref()?.part_of(region)?),
            },
        };
        Some(IslandId { access, area })
    }

    #[inline]
    pub fn island_at(&self, access: Access, tile: Tile) -> Option<IslandId> {
        self.island_of(access, self.region_at(tile)?)
    }

    pub fn island_of_room(&self, access: Access, room: RoomId) -> Option<IslandId> {
        self.island_of(access, *self.rooms.regions(room).first()?)
    }

    #[inline]
    pub fn connected(&self, access: Access, a: Tile, b: Tile) -> bool {
        self.island_at(access, a).is_some_and(|island| self.island_at(access, b) == Some(island))
    }

    /// How many islands contain an open room: a door that leads nowhere doesn't count.
    pub fn island_count(&self, access: Access) -> usize {
        let parts = access.ring().and(self.islands.wards.as_ref()).unwrap_or(&self.islands.whole);
        let floors =
            parts.parts().filter_map(|it| parts.members(it).iter().find(|&&id| !self.regions[id].is_door));
        floors.map(|&region| self.island_of(access, region)).collect::<BTreeSet<_>>().len()
    }

    /// The areas that an island is made of.
    #[inline(always)]
    pub fn areas_of<'a>(&'a self, island: &'a IslandId) -> &'a [Area] {
        let joined = island.access.ring().and_then(|ring| self.islands.joins[ring].members.get(&island.area));
        joined.map_or(std::slice::from_ref(&island.area), |areas| areas)
    }

    /// The areas that hold a region: its whole island, and its ward or gate if there are any rings.
    #[inline]
    pub fn areas_holding(&self, region: RegionId) -> [Option<Area>; 2] {
        let Some(whole) = self.islands.whole.part_of(region) else { return [None; 2] };
        let lesser = |wards: &Partition| wards.part_of(region).map_or(Area::gate(region), Area::ward);
        [Some(Area::whole(whole)), self.islands.wards.as_ref().map(lesser)]
    }

    pub fn areas_at(&self, tile: Tile) -> [Option<Area>; 2] {
        self.region_at(tile).map_or([None; 2], |region| self.areas_holding(region))
    }

    pub fn areas_holding_room(&self, room: RoomId) -> [Option<Area>; 2] {
        self.rooms.regions(room).first().map_or([None; 2], |&region| self.areas_holding(region))
    }

    /// The tiles of an area, region by region, in an order that depends on past edits.
    pub fn regions_of_area(&self, area: Area) -> impl Iterator<Item = (Sector, &Mask)> {
        let number = area.index() / Area::KINDS;
        let parts =
            [Some(&self.islands.whole), self.islands.wards.as_ref(), None][area.index() % Area::KINDS];
        let members = parts.map_or(&[][..], |parts| parts.members(PartId::from_index(number)));
        let gate = parts.is_none().then(|| RegionId::from_index(number));
        members.iter().copied().chain(gate).map(|id| (self.regions[id].sector, &self.regions[id].tiles))
    }
}
