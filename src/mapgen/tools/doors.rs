//! Doors in the walls between rooms.

use petgraph::unionfind::UnionFind;

use super::areas::Areas;
use super::canvas::{Canvas, right_of};
use super::dice::Dice;
use crate::base::{Dir, Grid, Terrain, Tile};

/// The way through a tile that has floor before and behind it, and a wall on either hand.
pub fn way_through(terrain: &Grid<Terrain>, tile: Tile) -> Option<Dir> {
    let both =
        |dir: Dir, kind| terrain.at(tile.step(dir)) == kind && terrain.at(tile.step(dir.opposite())) == kind;
    [Dir::East, Dir::South]
        .into_iter()
        .find(|&dir| both(dir, Terrain::Floor) && both(right_of(dir), Terrain::Wall))
}

/// Cuts enough doors to join all rooms that share a wall, and one in `loops` per cent of the other walls.
pub fn cut(canvas: &mut Canvas, loops: u16, dice: &mut Dice) {
    canvas.stage("Cutting doors");
    let rooms = Areas::rooms(canvas);
    let site = |(tile, _)| {
        let (a, b) = rooms.either_side(tile, way_through(canvas, tile)?);
        (a != b).then_some(((a.min(b), a.max(b)), tile))
    };
    let mut sites: Vec<_> = canvas.iter().filter(|&(_, &it)| it == Terrain::Wall).filter_map(site).collect();
    sites.sort_unstable();
    let mut walls: Vec<_> = sites.chunk_by(|a, b| a.0 == b.0).collect();
    dice.shuffle(&mut walls);
    // A door in a scrap of shared wall is in a corner of both rooms, so it is a last resort.
    walls.sort_by_key(|wall| wall.len() < 3);
    let mut joined = UnionFind::new(rooms.sizes.len());
    for wall in walls {
        let (a, b) = wall[0].0;
        if joined.equiv(a, b) && (wall.len() < 3 || !dice.chance(loops)) {
            continue;
        }
        let near_middle = wall.len() / 3 + dice.below(wall.len() - wall.len() / 3 * 2);
        let mut tiles = wall.iter().cycle().skip(near_middle).take(wall.len()).map(|&(_, tile)| tile);
        if let Some(tile) = tiles.find(|&tile| way_through(canvas, tile).is_some()) {
            canvas[tile] = Terrain::Door;
            joined.union(a, b);
            canvas.step();
        }
    }
}

/// Takes out the doors that part nothing: those that stand in no wall, or have one room on both sides.
pub fn mend(canvas: &mut Canvas) {
    let doors = canvas.iter().filter(|&(_, &it)| it == Terrain::Door);
    let doors: Vec<_> = doors.map(|(tile, _)| (tile, way_through(canvas, tile))).collect();
    if doors.is_empty() {
        return;
    }
    canvas.stage("Taking out idle doors");
    doors.iter().filter(|(_, way)| way.is_none()).for_each(|&(tile, _)| canvas[tile] = Terrain::Floor);
    let rooms = Areas::rooms(canvas);
    for (tile, way) in doors {
        if way.map(|dir| rooms.either_side(tile, dir)).is_some_and(|(a, b)| a == b) {
            canvas[tile] = Terrain::Floor;
        }
    }
}
