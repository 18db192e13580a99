//! The way that a person would lay a belt: short, with few corners, and clear of other belts.

use std::cmp::Ordering;

use pathfinding::directed::astar::astar;

use crate::base::{Dir, Tile};

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Clear,
    /// To cross it is to join it, so that is a last resort.
    Belt,
    Barred,
}

const STEP: u32 = 10;
const TURN: u32 = 25;
const CROSSING: u32 = 400;
/// Only breaks the tie between the two ways round one corner.
const WRONG_START: u32 = 1;
/// The search runs whenever a drag reaches another tile, so it gives up after this many states.
const PATIENCE: u32 = 40_000;

/// Its ends and corners. Of two equal ways it takes the one that starts `across_first`, or else down or up.
pub fn find_way(
    from: Tile,
    to: Tile,
    across_first: bool,
    ground: impl Fn(Tile) -> Ground,
) -> Option<Vec<Tile>> {
    let mut patience = PATIENCE;
    let onward = |&(tile, heading): &(Tile, Option<Dir>)| {
        patience = patience.saturating_sub(1);
        let dirs = Dir::STRAIGHT.into_iter().filter(|dir| patience > 0 && heading != Some(dir.opposite()));
        let step = |dir: Dir| {
            let turning = match heading {
                Some(heading) => TURN * u32::from(heading != dir),
                None => WRONG_START * u32::from((dir.offset().y == 0) != across_first),
            };
            let cost = match ground(tile.step(dir)) {
                Ground::Clear => STEP,
                Ground::Belt => CROSSING,
                Ground::Barred => return None,
            };
            Some(((tile.step(dir), Some(dir)), cost + turning))
        };
        dirs.filter_map(step).collect::<Vec<_>>()
    };
    let at_least = |&(tile, heading): &(Tile, Option<Dir>)| {
        let needed = |order, less, greater| match order {
            Ordering::Less => Some(less),
            Ordering::Equal => None,
            Ordering::Greater => Some(greater),
        };
        let legs = [
            needed(to.x.cmp(&tile.x), Dir::West, Dir::East),
            needed(to.y.cmp(&tile.y), Dir::North, Dir::South),
        ];
        let turns =
            legs.into_iter().flatten().filter(|&leg| heading.is_some_and(|heading| heading != leg)).count();
        STEP * u32::from(tile.x.abs_diff(to.x) + tile.y.abs_diff(to.y)) + TURN * turns as u32
    };
    let (steps, _) = astar(&(from, None), onward, at_least, |&(tile, _)| tile == to)?;
    Some(steps.chunk_by(|a, b| a.1 == b.1).map(|leg| leg[leg.len() - 1].0).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From the top left tile to the bottom right one.
    fn way(rows: &[&str], across_first: bool) -> Option<Vec<(u16, u16)>> {
        let ground =
            |tile: Tile| match rows.get(usize::from(tile.y)).and_then(|row| row.chars().nth(tile.x.into())) {
                Some('.') => Ground::Clear,
                Some('=') => Ground::Belt,
                _ => Ground::Barred,
            };
        let end = Tile::new(rows[0].len() as u16 - 1, rows.len() as u16 - 1);
        Some(find_way(Tile::new(0, 0), end, across_first, ground)?.into_iter().map(Into::into).collect())
    }

    #[test]
    fn open_ground_takes_one_corner_on_the_side_asked_for() {
        let open = ["....", "....", "...."];
        assert_eq!(way(&open, true).unwrap(), [(0, 0), (3, 0), (3, 2)]);
        assert_eq!(way(&open, false).unwrap(), [(0, 0), (0, 2), (3, 2)]);
    }

    #[test]
    fn it_goes_round_a_belt_if_it_can_and_across_if_it_must() {
        assert_eq!(way(&["..=.", "....", "#.=."], true).unwrap(), [(0, 0), (0, 1), (3, 1), (3, 2)]);
        assert_eq!(way(&["..=.", "..=.", "#.=."], true).unwrap(), [(0, 0), (3, 0), (3, 2)]);
        assert_eq!(way(&["..#.", "..#.", "..#."], true), None);
    }

    #[test]
    fn it_crosses_the_largest_map_and_gives_up_on_a_walled_end() {
        let far = Tile::new(4095, 4095);
        assert_eq!(find_way(Tile::new(0, 0), far, true, |_| Ground::Clear).map(|way| way.len()), Some(3));
        assert_eq!(
            find_way(Tile::new(0, 0), far, true, |tile| if tile == far {
                Ground::Barred
            } else {
                Ground::Clear
            }),
            None
        );
    }
}
