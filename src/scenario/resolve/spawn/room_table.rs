//! Draws a row of `spawn.rooms` for each room: the picks, then what the rows must have, then by weight.

use std::cmp::Reverse;

use super::{check_band, is_in, numbered};
use crate::base::{Ratio, Tile};
use crate::mapgen::{Dice, Stream};
use crate::scenario::format::{Number, Pick, Room, RoomRow};
use crate::scenario::problem::{Checked, Problem, Within};

/// A room that nothing else describes.
#[derive(Clone, Copy)]
pub struct Candidate {
    /// Counted outwards from the start, which is 0.
    pub place: usize,
    pub at: Tile,
    pub tiles: u32,
    pub is_wilderness: bool,
}

/// For each room that gets a row: its place, the row's, and the entry that the row makes for it.
pub fn draw(
    rows: &[RoomRow],
    mut free: Vec<Candidate>,
    width: u16,
    seed: u64,
) -> Checked<Vec<(usize, usize, Room)>> {
    rows.iter().enumerate().try_for_each(|(index, row)| check(row).within(index))?;
    let mut dice = Dice::new(seed, Stream::RoomKinds);
    dice.shuffle(&mut free);
    let suits = |row: &RoomRow, room: &Candidate| {
        let is_for_start = row.pick == Some(Pick::Start);
        (if is_for_start { room.place == 0 } else { !room.is_wilderness })
            && is_in(row.east, room.at, width)
            && room.tiles >= row.tiles.unwrap_or(0)
    };
    let choices = |row| free.iter().filter(|room| suits(row, room)).count();
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by_cached_key(|&index| (rows[index].pick.is_none(), rows[index].pick, choices(&rows[index])));

    let mut drawn = vec![Vec::new(); rows.len()];
    for (turn, &index) in order.iter().enumerate().filter(|&(_, &index)| least(&rows[index]) > 0) {
        let (row, later) = (&rows[index], order[turn + 1..].iter().map(|&later| &rows[later]));
        let rivals =
            |room: &Candidate| later.clone().filter(|row| least(row) > 0 && suits(row, room)).count();
        let mut best: Vec<_> = free.iter().copied().filter(|room| suits(row, room)).collect();
        match row.pick {
            Some(Pick::Start | Pick::Nearest) => best.sort_by_key(|room| room.place),
            Some(Pick::FarthestEast) => best.sort_by_key(|room| Reverse((room.at.x, room.place))),
            Some(Pick::Largest) => best.sort_by_key(|room| (Reverse(room.tiles), room.place)),
            None => best.sort_by_cached_key(rivals),
        }
        if best.len() < least(row) {
            let message = format!(
                "this row needs {}, and the map has {} left that suit it",
                rooms(least(row)),
                best.len()
            );
            return Err(Problem::new(message).within(index));
        }
        best.truncate(least(row));
        best.sort_by_key(|room| room.place);
        free.retain(|room| best.binary_search_by_key(&room.place, |taken| taken.place).is_err());
        drawn[index] = best;
    }
    for room in free {
        let is_open = |&(index, row): &(usize, &RoomRow)| {
            suits(row, &room) && row.most.is_none_or(|most| drawn[index].len() < most as usize)
        };
        let weight = |row: &RoomRow| row.weight.unwrap_or(row.pick.is_none().into());
        if let Some(index) =
            dice.weighted(rows.iter().enumerate().filter(is_open).map(|(index, row)| (index, weight(row))))
        {
            drawn[index].push(room);
        }
    }

    let mut entries = Vec::new();
    for (index, (row, mut rooms)) in rows.iter().zip(drawn).enumerate() {
        rooms.sort_by_key(|room| room.place);
        entries.extend(
            rooms
                .iter()
                .enumerate()
                .map(|(copy, room)| (room.place, index, entry(row, room.at, copy, width))),
        );
    }
    Ok(entries)
}

fn least(row: &RoomRow) -> usize {
    row.least.unwrap_or(row.pick.is_some().into()) as usize
}

fn rooms(count: usize) -> String {
    if count == 1 { "a room".to_owned() } else { format!("{count} rooms") }
}

fn check(row: &RoomRow) -> Checked {
    if row.most.is_some_and(|most| (most as usize) < least(row)) {
        return Err(Problem::new(format!("`most` is less than the {} that this row must have", least(row)))
            .within("most"));
    }
    check_band(row.east)
}

fn entry(row: &RoomRow, at: Tile, copy: usize, width: u16) -> Room {
    let mut room = Room { name: numbered(row.name.as_deref(), copy), ..row.room(at) };
    let how_far = Ratio::new(at.x.into(), u64::from(width - 1).max(1));
    for (item, rise) in row.rise.iter() {
        let more = (rise.0 * how_far + Ratio::new(1, 2)).floor();
        if more > 0 {
            let cost = room.cost.entry(item.clone()).or_insert(0.into());
            *cost = Number(cost.0 + more.into());
        }
    }
    room
}
