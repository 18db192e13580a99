use super::{Slot, Topic};
use crate::base::{Id, Mask, Rect, RoomId, Sector, Tile};
use crate::nav::{IslandId, Nav, RoomChange};

/// The tiles filed under one topic, with a count for each room and island.
///
/// A region's share is its mask of the sector's, so regions need no bookkeeping when they are rebuilt.
#[derive(Clone, Debug)]
pub struct Shelf {
    topic: Topic,
    pub(super) slot: Slot,
    /// For each row of sectors, those that hold anything, by column.
    rows: Vec<Vec<(u16, Mask)>>,
    sectors: u32,
    len: u32,
    by_room: Tally,
    by_island: Tally,
    /// A door is in no room, and what stands in one is soon gone, so these count for every island.
    on_doors: u32,
}

/// Counts by a small dense index.
#[derive(Clone, Debug, Default)]
struct Tally(Vec<u32>);

impl Tally {
    fn get(&self, index: usize) -> u32 {
        self.0.get(index).copied().unwrap_or(0)
    }

    fn entry(&mut self, index: usize) -> &mut u32 {
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        &mut self.0[index]
    }
}

impl Shelf {
    pub(super) fn new(topic: Topic, slot: Slot) -> Self {
        let (by_room, by_island) = Default::default();
        Self { topic, slot, rows: Vec::new(), sectors: 0, len: 0, by_room, by_island, on_doors: 0 }
    }

    pub fn topic(&self) -> Topic {
        self.topic
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn in_room(&self, room: RoomId) -> u32 {
        self.by_room.get(room.index())
    }

    /// Never too few, and too many only by what stands in doorways.
    pub fn on_island(&self, island: IslandId) -> u32 {
        self.by_island.get(island.index()) + self.on_doors
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.mask(Sector::of(tile)).contains(tile)
    }

    /// Sector by sector.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let everywhere = Rect::around(Tile::default(), u16::MAX);
        self.sectors_over(everywhere).flat_map(|(sector, mask)| mask.tiles(sector))
    }

    /// In no order that means anything.
    pub fn tiles_in(&self, nav: &Nav, room: RoomId) -> impl Iterator<Item = Tile> {
        let regions = (self.in_room(room) > 0).then(|| nav.regions_of(room)).into_iter().flatten();
        regions.flat_map(|(sector, &region)| (self.mask(sector) & region).tiles(sector))
    }

    pub(super) fn is_in_doorways(&self) -> bool {
        self.on_doors > 0
    }

    /// Entries to a sector that has any.
    pub(super) fn density(&self) -> u32 {
        self.len / self.sectors.max(1)
    }

    /// The sectors that overlap `area` and hold anything.
    pub(super) fn sectors_over(&self, area: Rect) -> impl Iterator<Item = (Sector, Mask)> {
        let (first, last) = (Sector::of(area.min), Sector::of(area.max));
        (first.row..=last.row).zip(self.rows.iter().skip(first.row.into())).flat_map(move |(row, sectors)| {
            let from = sectors.partition_point(|&(column, _)| column < first.column);
            let sectors = sectors[from..].iter().take_while(move |&&(column, _)| column <= last.column);
            sectors.map(move |&(column, mask)| (Sector { row, column }, mask))
        })
    }

    fn mask(&self, sector: Sector) -> Mask {
        let row = self.rows.get(usize::from(sector.row)).map_or(&[][..], Vec::as_slice);
        row.binary_search_by_key(&sector.column, |&(column, _)| column)
            .map_or(Mask::EMPTY, |found| row[found].1)
    }

    fn change_mask<R>(&mut self, sector: Sector, change: impl FnOnce(&mut Mask) -> R) -> R {
        if usize::from(sector.row) >= self.rows.len() {
            self.rows.resize(usize::from(sector.row) + 1, Vec::new());
        }
        let row = &mut self.rows[usize::from(sector.row)];
        let place = row.binary_search_by_key(&sector.column, |&(column, _)| column).unwrap_or_else(|place| {
            row.insert(place, (sector.column, Mask::EMPTY));
            self.sectors += 1;
            place
        });
        let result = change(&mut row[place].1);
        if row[place].1.is_empty() {
            row.remove(place);
            self.sectors -= 1;
        }
        result
    }

    pub(super) fn set(&mut self, nav: &Nav, tile: Tile, present: bool) -> Option<RoomId> {
        let was_present = self.change_mask(Sector::of(tile), |mask| {
            let was_present = mask.contains(tile);
            mask.set(tile, present);
            was_present
        });
        if was_present == present {
            return None;
        }
        let count = |tally: &mut u32| *tally = if present { *tally + 1 } else { *tally - 1 };
        count(&mut self.len);
        let Some(room) = nav.room_at(tile) else {
            count(&mut self.on_doors);
            return None;
        };
        for island in nav.accesses().filter_map(|access| nav.island_of_room(access, room)) {
            count(self.by_island.entry(island.index()));
        }
        count(self.by_room.entry(room.index()));
        (self.in_room(room) == u32::from(present)).then_some(room)
    }

    pub(super) fn add_region(&mut self, sector: Sector, tiles: Mask, room: RoomId) {
        self.change_mask(sector, |mask| *mask = *mask | tiles);
        self.len += tiles.len();
        *self.by_room.entry(room.index()) += tiles.len();
    }

    /// Moves counts between rooms that split or merged, at a cost in proportion to the smaller parts.
    pub(super) fn follow(&mut self, nav: &Nav, change: &RoomChange) {
        match change {
            RoomChange::Split { kept, new } if self.in_room(*kept) > 0 => {
                for &room in new {
                    let count =
                        nav.regions_of(room).map(|(sector, &tiles)| (self.mask(sector) & tiles).len()).sum();
                    *self.by_room.entry(room.index()) = count;
                    *self.by_room.entry(kept.index()) -= count;
                }
            }
            RoomChange::Merged { kept, gone } => {
                let count: u32 =
                    gone.iter().map(|room| std::mem::take(self.by_room.entry(room.index()))).sum();
                *self.by_room.entry(kept.index()) += count;
            }
            _ => {}
        }
    }

    pub(super) fn recount_islands(&mut self, nav: &Nav) {
        self.by_island.0.clear();
        for (room, &count) in self.by_room.0.iter().enumerate().filter(|&(_, &count)| count > 0) {
            for island in
                nav.accesses().filter_map(|access| nav.island_of_room(access, RoomId::from_index(room)))
            {
                *self.by_island.entry(island.index()) += count;
            }
        }
    }

    /// Whether it holds the same tiles as `other`, and as many of them in each of these rooms.
    pub(in crate::world) fn agrees_with(
        &self,
        other: &Self,
        mut rooms: impl Iterator<Item = RoomId>,
    ) -> bool {
        let everywhere = Rect::around(Tile::default(), u16::MAX);
        (self.len, self.on_doors, self.sectors) == (other.len, other.on_doors, other.sectors)
            && self.sectors_over(everywhere).eq(other.sectors_over(everywhere))
            && rooms.all(|room| self.in_room(room) == other.in_room(room))
    }
}
