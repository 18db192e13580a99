//! Parts a cave into rooms, with a short wall and a door across its narrowest necks.

use std::cmp::Reverse;

use petgraph::unionfind::UnionFind;

use super::areas::Areas;
use super::canvas::{Canvas, right_of};
use crate::base::{Dir, Grid, Rect, Terrain, Tile};

/// The longest wall that is built.
const WIDEST_NECK: usize = 7;

/// A straight line of floor from rock to rock.
struct Neck {
    line: Rect,
    door: Tile,
    /// The way through the door.
    way: Dir,
    /// How much floor there is beside it. The mouth of a chamber has the most.
    openness: usize,
}

/// Every room is to have at least `room_size` squared tiles. What was connected still is.
pub fn part(canvas: &mut Canvas, room_size: u16) {
    canvas.stage("Walling off every neck");
    let mut necks = necks(canvas);
    necks.sort_by_key(|neck| (neck.line.area(), Reverse(neck.openness)));
    // Walls that keep apart can't spoil each other's doors.
    let mut crowded = Grid::filled(canvas.width(), canvas.height(), false);
    necks.retain(|neck| {
        let is_clear = neck.line.tiles().all(|tile| !crowded[tile]);
        if is_clear {
            let near = neck.line.grown(2).tiles().filter(|&tile| canvas.contains(tile));
            near.for_each(|tile| crowded[tile] = true);
            canvas.fill(neck.line, Terrain::Wall);
            canvas[neck.door] = Terrain::Door;
        }
        is_clear
    });

    canvas.stage("Merging small rooms");
    let mut rooms = Areas::rooms(canvas);
    let (mut merged, least) = (UnionFind::new(rooms.sizes.len()), usize::from(room_size).pow(2));
    for neck in necks.iter().rev() {
        let (a, b) = rooms.either_side(neck.door, neck.way);
        let [size_a, size_b] = [a, b].map(|room| rooms.sizes[merged.find_mut(room) as usize]);
        if size_a.min(size_b) < least && merged.union(a, b) {
            rooms.sizes[merged.find_mut(a) as usize] = size_a + size_b;
        }
    }
    for neck in necks.iter().rev() {
        let (a, b) = rooms.either_side(neck.door, neck.way);
        if merged.equiv(a, b) {
            canvas.fill(neck.line, Terrain::Floor);
            canvas.step();
        }
    }
}

fn necks(terrain: &Grid<Terrain>) -> Vec<Neck> {
    let floor = terrain.iter().filter(|&(_, &it)| it == Terrain::Floor);
    floor
        .flat_map(|(tile, _)| [Dir::East, Dir::South].map(|along| neck(terrain, tile, along)))
        .flatten()
        .collect()
}

/// The neck that begins at `first`, if there is one and a door in it would let all through that passes now.
fn neck(terrain: &Grid<Terrain>, first: Tile, along: Dir) -> Option<Neck> {
    // Beyond the edge may lie a mirror image, so it doesn't count as rock.
    let is_rock = |tile| terrain.get(tile) == Some(&Terrain::Wall);
    let is_floor = |tile| terrain.at(tile) == Terrain::Floor;
    if !is_rock(first.step(along.opposite())) {
        return None;
    }
    let line = std::iter::successors(Some(first), |tile| Some(tile.step(along)));
    let last = line.take(WIDEST_NECK).take_while(|&tile| is_floor(tile)).last()?;
    if !is_rock(last.step(along)) {
        return None;
    }
    let (line, way) = (Rect::spanning(first, last), right_of(along));
    let is_one_stretch = |side: Dir| {
        let begins = |&tile: &Tile| tile == first || !is_floor(tile.step(side).step(along.opposite()));
        line.tiles().filter(|tile| is_floor(tile.step(side))).filter(begins).count() == 1
    };
    let around = || line.grown(1).tiles().map(|tile| terrain.at(tile));
    if !is_one_stretch(way) || !is_one_stretch(way.opposite()) || around().any(|it| it == Terrain::Door) {
        return None;
    }
    let doors = line.tiles().filter(|tile| is_floor(tile.step(way)) && is_floor(tile.step(way.opposite())));
    let door = doors.min_by_key(|tile| tile.octile(line.middle()))?;
    Some(Neck { line, door, way, openness: around().filter(|&it| it == Terrain::Floor).count() })
}
