//! Connected parts of a map. A diagonal step needs both tiles beside it, so straight steps are all that count.

use std::cmp::Reverse;

use super::canvas::manhattan;
use crate::base::{Dir, Grid, Terrain, Tile};

/// The number of a tile that is in no area.
pub const NOWHERE: u32 = u32::MAX;

/// Numbered in reading order of their first tiles.
pub struct Areas {
    pub of: Grid<u32>,
    pub sizes: Vec<usize>,
}

impl Areas {
    /// Floor, bounded by walls, water and doors.
    pub fn rooms(terrain: &Grid<Terrain>) -> Self {
        Self::new(terrain, |terrain| terrain == Terrain::Floor)
    }

    /// What can be walked between.
    pub fn islands(terrain: &Grid<Terrain>) -> Self {
        Self::new(terrain, Terrain::is_passable)
    }

    fn new(terrain: &Grid<Terrain>, belongs: impl Fn(Terrain) -> bool) -> Self {
        let mut of = Grid::filled(terrain.width(), terrain.height(), NOWHERE);
        let (mut sizes, mut pending) = (Vec::new(), Vec::new());
        for (first, &kind) in terrain.iter() {
            if !belongs(kind) || of[first] != NOWHERE {
                continue;
            }
            let (area, mut size) = (sizes.len() as u32, 0);
            of[first] = area;
            pending.push(first);
            while let Some(tile) = pending.pop() {
                size += 1;
                // Rows are followed first, as they lie together in memory.
                for next in [Dir::North, Dir::South, Dir::West, Dir::East].map(|dir| tile.step(dir)) {
                    if belongs(terrain.at(next)) && of[next] == NOWHERE {
                        of[next] = area;
                        pending.push(next);
                    }
                }
            }
            sizes.push(size);
        }
        Self { of, sizes }
    }

    /// The areas before and behind a tile, along a direction.
    pub fn either_side(&self, tile: Tile, dir: Dir) -> (u32, u32) {
        (self.of[tile.step(dir)], self.of[tile.step(dir.opposite())])
    }

    /// Walls up every area of fewer than `least` tiles, but for the largest.
    pub fn fill_smaller_than(&mut self, least: usize, terrain: &mut Grid<Terrain>) {
        let least = least.min(self.sizes.iter().copied().max().unwrap_or(0));
        for tile in terrain.bounds().tiles() {
            if self.sizes.get(self.of[tile] as usize).is_some_and(|&size| size < least) {
                (self.of[tile], terrain[tile]) = (NOWHERE, Terrain::Wall);
            }
        }
    }

    /// The middle of each area that has a block of 3 by 3 tiles, or of every area if none has.
    ///
    /// The middle is the tile farthest from the walls, and of those the nearest to the centre of mass.
    pub fn middles(&self) -> Vec<Tile> {
        let tiles =
            || self.of.iter().filter(|&(_, &area)| area != NOWHERE).map(|(tile, &it)| (tile, it as usize));
        let mut sums = vec![(0, 0); self.sizes.len()];
        for (tile, area) in tiles() {
            sums[area] = (sums[area].0 + u64::from(tile.x), sums[area].1 + u64::from(tile.y));
        }
        let mean = |((x, y), &size): ((u64, u64), &usize)| {
            Tile::new((x / size as u64) as u16, (y / size as u64) as u16)
        };
        let centres: Vec<_> = sums.into_iter().zip(&self.sizes).map(mean).collect();
        let clearance = self.clearance();
        let mut best = vec![(Reverse(0), 0, Tile::default()); centres.len()];
        for (tile, area) in tiles() {
            best[area] = best[area].min((Reverse(clearance[tile]), manhattan(tile, centres[area]), tile));
        }
        let least = best.iter().map(|&(Reverse(clearance), ..)| clearance.min(2)).max().unwrap_or(1);
        best.into_iter()
            .filter(|&(Reverse(clearance), ..)| clearance >= least)
            .map(|(.., tile)| tile)
            .collect()
    }

    /// How many steps, diagonal ones too, each tile is from the nearest that is in no area.
    fn clearance(&self) -> Grid<u8> {
        let (width, height) = (self.of.width(), self.of.height());
        let mut clearance = Grid::filled(width, height, 0u8);
        let behind = [Dir::West, Dir::NorthWest, Dir::North, Dir::NorthEast];
        let by_way_of = |clearance: &Grid<u8>, tile: Tile, dirs: [Dir; 4]| {
            let near = dirs.map(|dir| clearance.get(tile.step(dir)).copied().unwrap_or(0));
            near.into_iter().fold(u8::MAX - 1, u8::min) + 1
        };
        for (tile, _) in self.of.iter().filter(|&(_, &area)| area != NOWHERE) {
            clearance[tile] = by_way_of(&clearance, tile, behind);
        }
        for tile in (0..height).rev().flat_map(|y| (0..width).rev().map(move |x| Tile::new(x, y))) {
            if clearance[tile] > 1 {
                clearance[tile] = clearance[tile].min(by_way_of(&clearance, tile, behind.map(Dir::opposite)));
            }
        }
        clearance
    }
}
