//! The maps that are measured, each with the walks to find on it.

use std::error::Error;
use std::fs;
use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::base::{Cost, Grid, Rect, Terrain, Tile};
use undercroft::nav::{Access, Nav};
use undercroft::scenario::{self, Origin};

pub struct Query {
    pub from: Tile,
    pub to: Tile,
    /// In tiles.
    pub optimum: f64,
}

pub struct Map {
    pub name: String,
    pub terrain: Grid<Terrain>,
    pub queries: Vec<Query>,
}

pub fn in_tiles(cost: Cost) -> f64 {
    f64::from(cost.0) / f64::from(Cost::STRAIGHT.0)
}

/// Each Moving AI `.map` in `folder`, with the queries of its `.map.scen`.
pub fn read_folder(folder: &Path) -> Result<Vec<Map>, Box<dyn Error>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    paths
        .iter()
        .map(|path| read(path).map_err(|error| format!("{}: {error}", path.display()).into()))
        .collect()
}

fn read(path: &Path) -> Result<Map, Box<dyn Error>> {
    let terrain = scenario::load(&Origin::File(path.into()))?.world.nav().terrain().clone();
    let mut queries = Vec::new();
    for row in fs::read_to_string(path.with_extension("map.scen"))?.lines().skip(1) {
        if let [.., x1, y1, x2, y2, optimum] = row.split_whitespace().collect::<Vec<_>>()[..] {
            let (from, to) = (Tile::new(x1.parse()?, y1.parse()?), Tile::new(x2.parse()?, y2.parse()?));
            queries.push(Query { from, to, optimum: optimum.parse()? });
        }
    }
    Ok(Map { name: path.file_stem().unwrap_or_default().display().to_string(), terrain, queries })
}

/// Rooms of 11 by 7 tiles, each with a door to each neighbour.
pub fn town(columns: u16, rows: u16, rng: &mut Pcg32) -> Grid<Terrain> {
    let mut terrain = Grid::filled(12 * columns + 1, 8 * rows + 1, Terrain::Wall);
    for room in Rect::spanning(Tile::new(0, 0), Tile::new(columns - 1, rows - 1)).tiles() {
        let (left, top) = (12 * room.x, 8 * room.y);
        let floor = Rect::spanning(Tile::new(left + 1, top + 1), Tile::new(left + 11, top + 7));
        floor.tiles().for_each(|tile| terrain[tile] = Terrain::Floor);
        if left > 0 {
            terrain[Tile::new(left, top + rng.random_range(1..8))] = Terrain::Door;
        }
        if top > 0 {
            terrain[Tile::new(left + rng.random_range(1..12), top)] = Terrain::Door;
        }
    }
    terrain
}

/// A town in the middle of open ground with outcrops of rock, 400 tiles a side.
pub fn colony() -> Map {
    let rng = &mut Pcg32::seed_from_u64(1);
    let mut terrain = Grid::filled(400, 400, Terrain::Floor);
    for _ in 0..500 {
        let rock = Rect::around(any_floor(&terrain, terrain.bounds(), rng), rng.random_range(0..7));
        rock.tiles()
            .filter(|tile| tile.x < 400 && tile.y < 400)
            .for_each(|tile| terrain[tile] = Terrain::Wall);
    }
    for (tile, &built) in town(20, 30, rng).iter() {
        let is_gate = tile.x % 240 == 0 && tile.y % 40 == 4 || tile.y % 240 == 0 && tile.x % 48 == 6;
        terrain[Tile::new(tile.x + 80, tile.y + 80)] = if is_gate { Terrain::Door } else { built };
    }

    let nav = Nav::new(terrain.clone());
    let queries = std::iter::repeat_with(|| {
        let [from, to] = [(); 2].map(|()| any_floor(&terrain, terrain.bounds(), rng));
        Some(Query { from, to, optimum: in_tiles(nav.survey(Access::ALL, from).distance(to, Cost::MAX)?) })
    });
    Map { name: "colony".into(), queries: queries.flatten().take(300).collect(), terrain }
}

pub fn any_floor(terrain: &Grid<Terrain>, Rect { min, max }: Rect, rng: &mut Pcg32) -> Tile {
    let tiles = std::iter::repeat_with(|| {
        Tile::new(rng.random_range(min.x..=max.x), rng.random_range(min.y..=max.y))
    });
    tiles.into_iter().find(|&tile| terrain.at(tile) == Terrain::Floor).expect("the tiles never end")
}
