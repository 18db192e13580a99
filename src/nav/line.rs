//! The quick way to prove a walk shortest: find one that is as short as open ground would allow.

use super::Access;
use super::ground::Ground;
use crate::base::{Dir, Tile};

/// The straight and the diagonal step that lead from `from` towards `to`, and how many of each it takes.
#[inline]
pub fn strides(from: Tile, to: Tile) -> [(Dir, u16); 2] {
    let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let (across, down, diagonal) = match (to.x > from.x, to.y > from.y) {
        (true, true) => (Dir::East, Dir::South, Dir::SouthEast),
        (true, false) => (Dir::East, Dir::North, Dir::NorthEast),
        (false, true) => (Dir::West, Dir::South, Dir::SouthWest),
        (false, false) => (Dir::West, Dir::North, Dir::NorthWest),
    };
    [(if dx > dy { across } else { down }, dx.abs_diff(dy)), (diagonal, dx.min(dy))]
}

/// Tries to reach `to` in the octile distance, taking each legal step that `enter` accepts.
///
/// It never turns back, so it may miss a way that exists.
#[inline]
pub fn follow_line(
    ground: &Ground,
    access: Access,
    from: Tile,
    to: Tile,
    mut enter: impl FnMut(Tile) -> bool,
) -> bool {
    let [(straight, mut straights), (diagonal, mut diagonals)] = strides(from, to);
    let (by_straight, by_diagonal) = (straight.offset(), diagonal.offset());
    let mut at = from;
    while straights + diagonals > 0 {
        let moves = ground.moves(access, at);
        let mut attempt = |dir, offset, left: &mut u16| {
            let next = at.shifted(offset);
            let taken = *left > 0 && moves.contains(dir) && enter(next);
            if taken {
                (at, *left) = (next, *left - 1);
            }
            taken
        };
        // Spending the more plentiful step keeps both at hand for dodging.
        let diagonal_first = diagonals > straights;
        let moved = diagonal_first && attempt(diagonal, by_diagonal, &mut diagonals)
            || attempt(straight, by_straight, &mut straights)
            || !diagonal_first && attempt(diagonal, by_diagonal, &mut diagonals);
        if !moved {
            return false;
        }
    }
    true
}
