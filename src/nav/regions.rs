//! Regions: each door, and each connected piece of floor within one sector.

use std::ops::Index;

use smallvec::SmallVec;

use super::sectors::{cell, sector_at, sector_grid};
use super::slab::Slab;
use crate::base::{Dir, Grid, Mask, Rect, Sector, Terrain, Tile, define_id};

define_id!(
    /// The number depends on past edits, so it must never decide anything.
    RegionId(u32),
    "region "
);

pub type RegionList = SmallVec<[RegionId; 6]>;

#[derive(Clone)]
pub struct Region {
    pub sector: Sector,
    pub tiles: Mask,
    pub is_door: bool,
}

impl Region {
    pub fn bounds(&self) -> Rect {
        let tiles = self.tiles.tiles(self.sector);
        tiles.map(|tile| Rect { min: tile, max: tile }).reduce(Rect::union).expect("a region has a tile")
    }
}

/// What one sector holds.
#[derive(Clone, Default)]
struct Contents {
    /// In reading order of their first tiles.
    regions: RegionList,
    covered: Mask,
}

#[derive(Clone)]
pub struct Regions {
    rows: Slab<RegionId, Region>,
    by_tile: Grid<Option<RegionId>>,
    by_sector: Grid<Contents>,
}

fn only(tile: Tile) -> Mask {
    let mut mask = Mask::EMPTY;
    mask.set(tile, true);
    mask
}

/// The connected pieces of `rest`.
fn pieces(sector: Sector, mut rest: Mask) -> impl Iterator<Item = Mask> {
    std::iter::from_fn(move || {
        let (mut piece, mut grown) = (Mask::EMPTY, only(rest.tiles(sector).next()?));
        while grown != piece {
            (piece, grown) = (grown, grown.grown() & rest);
        }
        rest = rest.without(piece);
        Some(piece)
    })
}

impl Regions {
    pub fn new(terrain: &Grid<Terrain>) -> Self {
        let mut regions = Self {
            rows: Slab::default(),
            by_tile: Grid::filled(terrain.width(), terrain.height(), None),
            by_sector: sector_grid(terrain, Contents::default()),
        };
        for sector in regions.by_sector.bounds().tiles().map(sector_at) {
            let mut floor = Mask::EMPTY;
            for tile in sector.bounds().tiles() {
                match terrain.at(tile) {
                    Terrain::Floor => floor.set(tile, true),
                    Terrain::Door => _ = regions.add_tile(tile, true),
                    Terrain::Wall | Terrain::Water => {}
                }
            }
            for tiles in pieces(sector, floor) {
                regions.add(Region { sector, tiles, is_door: false });
            }
        }
        regions
    }

    #[inline]
    pub fn at(&self, tile: Tile) -> Option<RegionId> {
        *self.by_tile.get(tile)?
    }

    #[inline]
    pub fn within(&self, sector: Sector) -> &[RegionId] {
        self.by_sector.get(cell(sector)).map_or(&[], |contents| &contents.regions)
    }

    pub fn ids(&self) -> impl Iterator<Item = RegionId> {
        self.rows.iter().map(|(id, _)| id)
    }

    /// The regions one straight step from `tile`, perhaps with repeats.
    pub fn around(&self, tile: Tile) -> RegionList {
        Dir::STRAIGHT.into_iter().filter_map(|dir| self.at(tile.step(dir))).collect()
    }

    /// The regions one straight step from this one. A diagonal step needs both its sides, so it links no others.
    pub fn neighbours(&self, id: RegionId) -> RegionList {
        let Region { sector, tiles, .. } = self[id];
        let mut found = RegionList::new();
        let mut collect = |sector, touched: Mask| {
            let mut rest =
                self.by_sector.get(cell(sector)).map_or(Mask::EMPTY, |contents| contents.covered & touched);
            while let Some(other) = rest.tiles(sector).next().and_then(|tile| self.at(tile)) {
                rest = rest.without(self[other].tiles);
                found.push(other);
            }
        };
        collect(sector, tiles.grown().without(tiles));
        for dir in Dir::STRAIGHT {
            let next = cell(sector).step(dir);
            if self.by_sector.contains(next) {
                collect(sector_at(next), tiles.across(dir));
            }
        }
        found
    }

    pub fn first_tile(&self, ids: &[RegionId]) -> Tile {
        ids.iter()
            .filter_map(|&id| self[id].tiles.tiles(self[id].sector).next())
            .min()
            .expect("there is a region")
    }

    pub fn size(&self, ids: &[RegionId]) -> u32 {
        ids.iter().map(|&id| self[id].tiles.len()).sum()
    }

    /// In reading order.
    pub fn doors_beside(&self, ids: &[RegionId]) -> Vec<Tile> {
        let doors = ids.iter().flat_map(|&id| self.neighbours(id)).filter(|&id| self[id].is_door);
        let mut doors: Vec<_> = doors.map(|id| self.first_tile(&[id])).collect();
        doors.sort_unstable();
        doors.dedup();
        doors
    }

    /// Makes `tile` a region of its own.
    pub fn add_tile(&mut self, tile: Tile, is_door: bool) -> RegionId {
        self.add(Region { sector: Sector::of(tile), tiles: only(tile), is_door })
    }

    /// Replaces a region by the pieces that are left of it without `tile`. They all get new ids.
    pub fn cut(&mut self, id: RegionId, tile: Tile) -> RegionList {
        let Region { sector, tiles, is_door } = self.unlist(id);
        self.by_tile[tile] = None;
        let left = pieces(sector, tiles.without(only(tile)))
            .map(|tiles| self.add(Region { sector, tiles, is_door }));
        let left = left.collect();
        self.rows.remove(id);
        left
    }

    /// Extends the new floor region at `tile` over the floor regions of its sector that it touches, and returns those.
    pub fn fuse(&mut self, id: RegionId, tile: Tile) -> RegionList {
        let mut touching = self.around(tile);
        touching.retain(|&mut other| !self[other].is_door && self[other].sector == self[id].sector);
        touching.sort_unstable();
        touching.dedup();
        let mut tiles = self.unlist(id).tiles;
        for &other in &touching {
            tiles = tiles | self.unlist(other).tiles;
            self.rows.remove(other);
        }
        self.rows[id].tiles = tiles;
        self.list(id);
        touching
    }

    fn add(&mut self, region: Region) -> RegionId {
        let id = self.rows.insert(region);
        self.list(id);
        id
    }

    fn list(&mut self, id: RegionId) {
        let Region { sector, tiles, .. } = self[id];
        tiles.tiles(sector).for_each(|tile| self.by_tile[tile] = Some(id));
        let first = self.first_tile(&[id]);
        let place = self.within(sector).partition_point(|&other| self.first_tile(&[other]) < first);
        let contents = &mut self.by_sector[cell(sector)];
        contents.regions.insert(place, id);
        contents.covered = contents.covered | tiles;
    }

    fn unlist(&mut self, id: RegionId) -> Region {
        let region = self[id].clone();
        let contents = &mut self.by_sector[cell(region.sector)];
        contents.regions.retain(|other| *other != id);
        contents.covered = contents.covered.without(region.tiles);
        region
    }
}

impl Index<RegionId> for Regions {
    type Output = Region;

    #[inline]
    fn index(&self, id: RegionId) -> &Region {
        &self.rows[id]
    }
}
