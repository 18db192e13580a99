//! Which areas are neighbours: each spreads outwards at one pace, until it meets the others.

use std::collections::VecDeque;

use super::areas::NOWHERE;
use crate::base::{Dir, Grid, Lookup, Rect, Tile};

pub struct Flood {
    /// The way back to the area that reached each tile.
    back: Grid<Option<Dir>>,
    /// Once for each pair of neighbours, the nearest first.
    pub meetings: Vec<Meeting>,
}

#[derive(Clone, Copy)]
pub struct Meeting {
    pub areas: (u32, u32),
    /// Two tiles side by side, one reached by each.
    pub at: [Tile; 2],
}

impl Flood {
    /// `owners` numbers the tiles of the areas, and has [`NOWHERE`] for the rest.
    pub fn new(mut owners: Grid<u32>, may_enter: impl Fn(Tile) -> bool) -> Self {
        let mut back = Grid::filled(owners.width(), owners.height(), None);
        let sources = owners.iter().filter(|&(_, &owner)| owner != NOWHERE);
        let mut frontier: VecDeque<_> = sources.map(|(tile, _)| tile).collect();
        let (mut meetings, mut met) = (Vec::new(), Lookup::default());
        while let Some(tile) = frontier.pop_front() {
            let own = owners[tile];
            for dir in Dir::STRAIGHT {
                let next = tile.step(dir);
                match owners.get(next) {
                    Some(&NOWHERE) if may_enter(next) => {
                        (owners[next], back[next]) = (own, Some(dir.opposite()));
                        frontier.push_back(next);
                    }
                    Some(&other) if other != NOWHERE && other != own => {
                        let areas = (own.min(other), own.max(other));
                        meetings.extend(
                            met.insert(areas, ()).is_none().then_some(Meeting { areas, at: [tile, next] }),
                        );
                    }
                    _ => {}
                }
            }
        }
        Self { back, meetings }
    }

    /// Among blocks on a map with these bounds, numbered by their place in the list.
    pub fn between(
        blocks: impl Iterator<Item = Rect>,
        bounds: Rect,
        may_enter: impl Fn(Tile) -> bool,
    ) -> Self {
        let mut owners = Grid::filled(bounds.width(), bounds.height(), NOWHERE);
        for (number, block) in (0..).zip(blocks) {
            block.tiles().for_each(|tile| owners[tile] = number);
        }
        Self::new(owners, may_enter)
    }

    /// The tiles that part two areas, by way of their meeting.
    pub fn way(&self, meeting: Meeting) -> impl Iterator<Item = Tile> {
        let home = |from| std::iter::successors(Some(from), |&tile: &Tile| Some(tile.step(self.back[tile]?)));
        meeting.at.into_iter().flat_map(home).filter(|&tile| self.back[tile].is_some())
    }
}
