//! The most urgent work around a tile.

use smallvec::SmallVec;

use super::bid::Urgency;
use crate::base::{Cost, Tile};
use crate::world::{Key, Outward, Shelf, Within, World};

/// What is within a straight line of some length.
pub(super) struct Neighbourhood<'w> {
    pub world: &'w World,
    pub centre: Tile,
    pub within: Within,
    pub radius: Cost,
}

impl Neighbourhood<'_> {
    /// The nearest of a shelf's most urgent goals, after its urgency and its distance in a straight line.
    pub fn best_goal(&self, shelf: &Shelf) -> Option<(Urgency, Cost, Tile)> {
        let mut goals = SmallVec::new();
        match self.most_urgent(shelf, self.centre, (None, Urgency::ORDINARY), &mut goals) {
            Some(urgency) => goals.iter().min().map(|goal| (urgency, goal.bound(), goal.tile())),
            None => {
                let mut search = Outward::new(self.world, shelf, self.centre, self.within, self.radius);
                search.next(self.world).map(|(direct, goal)| (Urgency::ORDINARY, direct, goal))
            }
        }
    }

    /// Lists the most urgent stations of those that come after the urgency
    /// that is `passed` and not after the `least`. Each is keyed by its distance from `start`.
    #[inline(always)]
    pub fn most_urgent(
        &self,
        shelf: &Shelf,
        start: Tile,
        (passed, least): (Option<Urgency>, Urgency),
        goals: &mut SmallVec<[Key; 16]>,
    ) -> Option<Urgency> {
        let (world, centre, radius) = (self.world, self.centre, self.radius);
        let (mut top, mut last) = (None, least.last_in_line(world));
        shelf.for_lines_around(
            centre,
            radius,
            #[inline(always)]
            |line| {
                for &(seniority, goal) in line {
                    if seniority > last {
                        break;
                    }
                    if centre.octile(goal) <= radius
                        && let urgency = Some(Urgency::of(world, seniority))
                        && urgency > passed
                        && self.within.contains(world.nav(), goal)
                    {
                        if urgency != top {
                            (top, last) = (urgency, Urgency::of(world, seniority).last_in_line(world));
                            goals.clear();
                        }
                        goals.push(Key::new(start.octile(goal), goal));
                    }
                }
            },
        );
        top
    }
}
