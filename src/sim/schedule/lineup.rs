//! The idle in order of their walk to some cargo, for the calls of hauls beyond reach.
//!
//! Such a call spreads from its goal, but those nearest the goal may be the farthest from any item, and then
//! every call has to ask them all. Once a round's calls for one sort of haul have asked a good part of them,
//! everyone is asked once, and the calls share the answers.

use std::rc::Rc;

use crate::base::{Cost, Lookup, Tile};
use crate::world::{Topic, Within};

/// A lineup is made once calls have reached this many tiles, and one in so many of the crowd besides.
const FEW: u32 = 8;
const SHARE: u32 = 4;

/// The work, the shelf of those who may answer, and where.
pub(super) type Haul = (Topic, Topic, Within);

/// Each tile after the walk from it to the nearest item.
type Places = Rc<[(Cost, Tile)]>;

/// How far down the line one call has come.
pub(super) struct Lineup {
    places: Places,
    passed: usize,
}

impl Iterator for Lineup {
    type Item = (Cost, Tile);

    fn next(&mut self) -> Option<Self::Item> {
        self.passed += 1;
        self.places.get(self.passed - 1).copied()
    }
}

#[derive(Default)]
pub(super) struct Lineups(Lookup<Haul, (u32, Option<Places>)>);

impl Lineups {
    /// Counts one more tile reached, of a crowd on so many. `None` while calls are better off without.
    pub fn join(
        &mut self,
        haul: Haul,
        crowd: u32,
        ask: impl FnOnce() -> Vec<(Cost, Tile)>,
    ) -> Option<Lineup> {
        let (reached, places) = self.0.get_or_default(haul);
        *reached += 1;
        let line_up = || {
            let mut places = ask();
            places.sort_unstable();
            places.into()
        };
        (*reached > FEW + crowd / SHARE)
            .then(|| Lineup { places: Rc::clone(places.get_or_insert_with(line_up)), passed: 0 })
    }

    /// For when more may be idle, or items may have come nearer.
    pub fn forget(&mut self) {
        *self = Self::default();
    }
}
