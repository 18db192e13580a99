//! The two crates that are measured beside `Nav`.

use hierarchical_pathfinding::prelude::{ManhattanNeighborhood, PathCache, PathCacheConfig};
use undercroft::base::{Dir, Grid, Terrain, Tile};
use undercroft::nav::Nav;

/// `hierarchical_pathfinding`. It gets four directions, since with eight it would cut corners.
pub struct Chunked {
    terrain: Grid<Terrain>,
    cache: PathCache<ManhattanNeighborhood>,
}

fn point(tile: Tile) -> (usize, usize) {
    (tile.x.into(), tile.y.into())
}

fn costs(terrain: &Grid<Terrain>) -> impl Fn((usize, usize)) -> isize + Sync {
    |(x, y)| if terrain[Tile::new(x as u16, y as u16)].is_passable() { 1 } else { -1 }
}

impl Chunked {
    pub fn new(terrain: Grid<Terrain>) -> Self {
        let (width, height) = (terrain.width().into(), terrain.height().into());
        let (neighbours, config) =
            (ManhattanNeighborhood::new(width, height), PathCacheConfig::with_chunk_size(32));
        Self { cache: PathCache::new((width, height), costs(&terrain), neighbours, config), terrain }
    }

    pub fn path(&self, from: Tile, to: Tile) -> Option<Vec<(usize, usize)>> {
        Some(self.cache.find_path(point(from), point(to), costs(&self.terrain))?.collect())
    }

    pub fn set_terrain(&mut self, tile: Tile, terrain: Terrain) {
        self.terrain[tile] = terrain;
        self.cache.tiles_changed(&[point(tile)], costs(&self.terrain));
    }
}

/// `pathfinding`'s A*, with the benefit of `nav`'s ready-made moves.
pub fn a_star(nav: &Nav, from: Tile, to: Tile) -> Option<(Vec<Tile>, u32)> {
    let steps = |&tile: &Tile| {
        let moves = nav.moves(tile);
        let legal = Dir::ALL.into_iter().filter(move |&dir| moves >> dir as u8 & 1 != 0);
        legal.map(move |dir| (tile.step(dir), dir.cost().0))
    };
    pathfinding::prelude::astar(&from, steps, |tile| tile.octile(to).0, |&tile| tile == to)
}
