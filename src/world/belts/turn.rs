//! Whose turn it is, where ways meet.

use serde::{Deserialize, Serialize};

use super::graph::{Bid, Way, WayId};

/// A way's place in the line at each of its ends: the least goes first, and then to the back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Turn {
    pub leaving: u64,
    pub entering: u64,
}

/// Sends the ways that an item has just passed to the back of the line, keeping their order.
#[inline]
pub(super) fn pass_turns(line: &mut [WayId], ways: &mut [Way], number: fn(&mut Turn) -> &mut u64) {
    let [_, .., last] = *line else { return };
    let mut back = *number(&mut ways[last].turn);
    for &way in &*line {
        if let Bid::Passed(_) = ways[way].bid {
            back += 1;
            *number(&mut ways[way].turn) = back;
        }
    }
    line.sort_by_key(|&way| *number(&mut ways[way].turn));
}

/// What [`pass_turns`] comes to if only the first has been passed.
#[inline(always)]
pub(super) fn send_to_back(line: &mut [WayId], ways: &mut [Way], number: fn(&mut Turn) -> &mut u64) {
    let (first, last) = (line[0], line[line.len() - 1]);
    *number(&mut ways[first].turn) = *number(&mut ways[last].turn) + 1;
    match line {
        [_] => {}
        [first, last] => std::mem::swap(first, last),
        _ => line.rotate_left(1),
    }
}
