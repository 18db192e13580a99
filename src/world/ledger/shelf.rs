use super::queue::{Queue, Seniority};
use super::tile_set::{TileSet, Window};
use super::within::steps_within;
use super::{Slot, Topic};
use crate::base::{Column, Cost, Mask, Rect, RoomId, Sector, Tile};
use crate::nav::{Area, IslandId, Nav, Shift};

/// The tiles filed under one topic, with a count for each room and area.
///
/// A region's share is its mask of the sector's, so regions need no bookkeeping when they are rebuilt.
#[derive(Clone, Debug)]
pub struct Shelf {
    topic: Topic,
    pub(super) slot: Slot,
    pub(super) tiles: TileSet,
    /// Of an offer that asks for an input.
    pub(super) queue: Queue,
    /// Whether it has any entry and, if those are hauls, there is anything to haul.
    pub(in crate::world) is_live: bool,
    len: u32,
    by_room: Column<RoomId, u32>,
    by_area: Column<Area, u32>,
    /// A door is in no room, and what stands in one is soon gone, so these count for every island.
    on_doors: u32,
}

impl Shelf {
    pub(super) fn new(topic: Topic, slot: Slot) -> Self {
        let (tiles, queue, by_room, by_area) = Default::default();
        Self { topic, slot, tiles, queue, is_live: false, len: 0, by_room, by_area, on_doors: 0 }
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
        self.by_room.at(room)
    }

    /// Never too few, and too many only by what stands in doorways.
    #[inline]
    pub fn on_island(&self, nav: &Nav, island: IslandId) -> u32 {
        self.in_areas(nav.areas_of(&island))
    }

    #[inline(always)]
    pub(super) fn in_areas(&self, areas: &[Area]) -> u32 {
        match *areas {
            [area] => self.on_doors + self.by_area.at(area),
            _ => areas.iter().fold(self.on_doors, |count, &area| count + self.by_area.at(area)),
        }
    }

    /// Visits lines of stations that have all within `limit` of `centre` in a straight line, and some beyond.
    #[inline(always)]
    pub fn for_lines_around(&self, centre: Tile, limit: Cost, visit: impl FnMut(&[(Seniority, Tile)])) {
        self.queue.for_lines_over(Rect::around(centre, steps_within(limit)), visit);
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.tiles.contains(tile)
    }

    /// Sector by sector.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles.iter().flat_map(|(sector, mask)| mask.tiles(sector))
    }

    /// In no order that means anything.
    pub fn tiles_in(&self, nav: &Nav, room: RoomId) -> impl Iterator<Item = Tile> {
        let regions = (self.in_room(room) > 0).then(|| nav.regions_of(room)).into_iter().flatten();
        regions.flat_map(|(sector, &region)| (*self.tiles.mask(sector) & region).tiles(sector))
    }

    /// Or all of them, if those are fewer than the area's regions.
    pub(in crate::world) fn tiles_of(&self, nav: &Nav, area: Area) -> Vec<Tile> {
        let regions = nav.regions_of_area(area);
        if regions.size_hint().0 > self.len as usize {
            return self.tiles().collect();
        }
        regions.flat_map(|(sector, &region)| (*self.tiles.mask(sector) & region).tiles(sector)).collect()
    }

    pub(super) fn is_in_doorways(&self) -> bool {
        self.on_doors > 0
    }

    /// With so many entries to a sector, finding the nearest is quicker than listing them all.
    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        self.len > 5 * self.tiles.sectors
    }

    #[inline]
    fn is_sparse(&self) -> bool {
        12 * self.tiles.sectors < self.tiles.range
    }

    /// What the straight line to any entry can't beat. It rules out the shelves of a distant district.
    #[inline(always)]
    pub fn no_nearer_than(&self, from: Tile) -> Cost {
        self.tiles.extent.map_or(Cost::MAX, |extent| from.octile(extent.nearest_to(from)))
    }

    /// Never true if any entry is within `limit`. A shelf that spans much of the map isn't worth the test.
    #[inline(always)]
    pub fn is_all_beyond(&self, from: Tile, limit: Cost) -> bool {
        self.tiles.range <= 64 && self.no_nearer_than(from) > limit
    }

    /// Never false if it has an entry in the window. Most searches of a sparse shelf end here.
    #[inline(always)]
    pub fn may_show_in(&self, window: &Window) -> bool {
        !self.is_sparse() || self.tiles.may_show_in(window)
    }

    /// Of a square that is likely to hold the nearest entry, and little else, in a search that goes no farther
    /// than so many steps.
    #[inline]
    pub(super) fn first_radius(&self, farthest: u16) -> u16 {
        let (held, range) = (self.tiles.sectors, self.tiles.range);
        if self.is_sparse() {
            if farthest <= 50 { farthest } else { 10 * (range / held.max(1)).isqrt() as u16 }
        } else if 3 * held < range {
            22
        } else {
            13
        }
    }

    pub(super) fn set(&mut self, nav: &Nav, tile: Tile, present: bool) -> Option<RoomId> {
        let was_present = self.tiles.change(Sector::of(tile), |mask| {
            let was_present = mask.contains(tile);
            mask.set(tile, present);
            was_present
        });
        if was_present == present {
            return None;
        }
        let count = |tally: &mut u32| *tally = if present { *tally + 1 } else { *tally - 1 };
        count(&mut self.len);
        let Some((region, room)) = nav.region_at(tile).and_then(|it| Some((it, nav.room_of(it)?))) else {
            count(&mut self.on_doors);
            return None;
        };
        let [whole, ward] = nav.areas_holding(region);
        whole.into_iter().for_each(|area| count(self.by_area.entry(area)));
        ward.into_iter().for_each(|area| count(self.by_area.entry(area)));
        let in_room = self.by_room.entry(room);
        count(in_room);
        (*in_room == u32::from(present)).then_some(room)
    }

    pub(super) fn add_region(&mut self, sector: Sector, tiles: Mask, room: RoomId) {
        self.tiles.change(sector, |mask| *mask = *mask | tiles);
        self.len += tiles.len();
        *self.by_room.entry(room) += tiles.len();
    }

    /// Counts what is in a new room, which was part of an old one.
    pub(super) fn split_off(&mut self, nav: &Nav, new: RoomId, old: RoomId) {
        if self.in_room(old) > 0 {
            let count = nav.regions_of(new).map(|(sector, &tiles)| (*self.tiles.mask(sector) & tiles).len());
            self.move_count(count.sum(), old, new);
        }
    }

    pub(super) fn merge(&mut self, gone: RoomId, kept: RoomId) {
        self.move_count(self.in_room(gone), gone, kept);
    }

    fn move_count(&mut self, count: u32, from: RoomId, to: RoomId) {
        // A count of nothing would stretch the column all the way to that room.
        if count > 0 {
            *self.by_room.entry(from) -= count;
            *self.by_room.entry(to) += count;
        }
    }

    pub(super) fn shift(&mut self, shift: &Shift) {
        let count = (*self.tiles.mask(shift.sector) & shift.tiles).len();
        if count > 0 && !shift.is_door {
            shift.from.into_iter().for_each(|area| *self.by_area.entry(area) -= count);
            shift.to.into_iter().for_each(|area| *self.by_area.entry(area) += count);
        }
    }

    pub(super) fn recount_areas(&mut self, nav: &Nav) {
        self.by_area = Column::default();
        for (room, &count) in self.by_room.iter() {
            nav.areas_holding_room(room)
                .into_iter()
                .flatten()
                .for_each(|area| *self.by_area.entry(area) += count);
        }
    }

    /// Whether it holds the same tiles as `other`, and as many of them in each room.
    pub(in crate::world) fn agrees_with(&self, other: &Self) -> bool {
        (self.len, self.on_doors, self.tiles.sectors) == (other.len, other.on_doors, other.tiles.sectors)
            && self.tiles.iter().eq(other.tiles.iter())
            && self.queue.sorted() == other.queue.sorted()
            && self.by_room == other.by_room
    }
}
