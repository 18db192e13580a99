//! Rooms and corridors that keep to odd rows and columns.
//!
//! Walls then lie on even ones, so a corridor never runs along a wall, and meets each one squarely.

use petgraph::unionfind::UnionFind;

use super::canvas::{Canvas, rim, share};
use super::dice::Dice;
use super::flood::Flood;
use crate::base::{Rect, Terrain, Tile};

/// How many places are tried for each room that could fit.
const TRIES_PER_ROOM: usize = 12;

/// The largest block inside the outer wall whose corners are on the lattice.
pub fn bounds(canvas: &Canvas) -> Rect {
    let Rect { min, max } = canvas.inside();
    Rect { min, max: Tile::new((max.x - 1) | 1, (max.y - 1) | 1) }
}

/// A room on the lattice, somewhere within a block that is on it too, with sides of about `room_size`.
pub fn room(within: Rect, room_size: u16, dice: &mut Dice) -> Rect {
    let mut span = |first: u16, last: u16| {
        let side = dice.roll((room_size * 2 / 3).max(3)..=room_size * 4 / 3) | 1;
        let length = (side - 1).min(last - first);
        let start = first + 2 * dice.roll(0..=(last - first - length) / 2);
        (start, start + length)
    };
    let (xs, ys) = (span(within.min.x, within.max.x), span(within.min.y, within.max.y));
    Rect { min: Tile::new(xs.0, ys.0), max: Tile::new(xs.1, ys.1) }
}

/// Digs rooms at random, with space for a corridor between any two, until they cover `cover` per cent.
pub fn scatter(canvas: &mut Canvas, room_size: u16, cover: u16, dice: &mut Dice) -> Vec<Rect> {
    canvas.stage("Placing rooms");
    let bounds = bounds(canvas);
    let (mut rooms, mut covered) = (Vec::new(), 0);
    for _ in 0..TRIES_PER_ROOM * bounds.area().div_ceil(usize::from(room_size).pow(2)) {
        let floor = room(bounds, room_size, dice);
        if floor.grown(2).tiles().all(|tile| canvas.at(tile) == Terrain::Wall) {
            canvas.fill(floor, Terrain::Floor);
            canvas.step();
            rooms.push(floor);
            covered += floor.area();
            if covered >= share(bounds.area(), cover) {
                break;
            }
        }
    }
    rooms
}

/// Joins the rooms by the shortest corridors, and `loops` per cent of the other neighbours as well.
pub fn join(canvas: &mut Canvas, rooms: &[Rect], loops: u16, dice: &mut Dice) {
    canvas.stage("Digging corridors");
    let mut joined = UnionFind::new(rooms.len());
    for meeting in Flood::between(rooms.iter().copied(), canvas.bounds(), |_| true).meetings {
        let (a, b) = meeting.areas;
        if joined.union(a, b) || dice.chance(loops) {
            let [from, to] = [a, b].map(|room| rooms[room as usize]);
            let aim = dice.tile(from);
            let end = to.nearest_to(Tile::new(aim.x | 1, aim.y | 1));
            let start = from.nearest_to(end);
            let corner = if dice.chance(50) { Tile::new(start.x, end.y) } else { Tile::new(end.x, start.y) };
            canvas.fill(Rect::spanning(start, corner), Terrain::Floor);
            canvas.fill(Rect::spanning(corner, end), Terrain::Floor);
            canvas.step();
        }
    }
    canvas.stage("Hanging doors");
    for (tile, _) in rooms.iter().flat_map(|room| rim(room.grown(1))) {
        if canvas[tile] == Terrain::Floor {
            canvas[tile] = Terrain::Door;
        }
    }
}
