//! Gates, the doors that are not for everyone, and who has a key to each.

use std::collections::BTreeSet;

use crate::base::{Cost, Rect, Tile};

/// Keys further than this from both ends of a walk are not looked at.
const HORIZON: u16 = 48;
/// Nor are more than this many, so that a long ring costs no more to ask than a short one.
const MOST_WEIGHED: usize = 32;

/// The index of a ring of keys, shared by everyone with the same permissions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Access(pub u32);

impl Access {
    /// Passes every gate.
    pub const ALL: Self = Self(0);
    /// Passes none. It is nobody's, and stands in for anyone whose keys make no difference.
    pub(super) const KEYLESS: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn is_personal(self) -> bool {
        self != Self::ALL && self != Self::KEYLESS
    }

    pub(super) const fn of_ring(ring: usize) -> Self {
        Self(ring as u32 + 1)
    }

    /// Its place in [`Keys::rings`], or `None` for [`Self::ALL`].
    #[inline]
    pub const fn ring(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

/// Rings list what is allowed and not what is barred, so that a private room for each colonist takes no more
/// memory than the rooms do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    /// Each is a door, and must stay one for as long as it is here.
    pub gates: BTreeSet<Tile>,
    /// The gates that each access may use, but for [`Access::ALL`]. A ring that nobody has any more may
    /// still list former gates.
    pub rings: Vec<BTreeSet<Tile>>,
}

impl Keys {
    pub fn bars(&self, access: Access, door: Tile) -> bool {
        self.gates.contains(&door) && !self.ring(access).contains(&door)
    }

    /// The gates that an access may use.
    pub fn ring(&self, access: Access) -> &BTreeSet<Tile> {
        access.ring().map_or(&self.gates, |ring| self.rings.get(ring).unwrap_or(const { &BTreeSet::new() }))
    }

    /// Never false if it has.
    pub(super) fn may_have_key_in(&self, access: Access, area: Rect) -> bool {
        let mut in_rows = self.ring(access).range(area.min..=area.max).enumerate();
        in_rows.any(|(count, &gate)| count == MOST_WEIGHED || area.contains(gate))
    }

    /// No walk is shorter than this that goes through one of its gates, or cuts the corner of one.
    pub(super) fn least_walk(&self, access: Access, from: Tile, to: Tile) -> Cost {
        let (area, mut least) = (Rect::spanning(from, to).grown(HORIZON), Cost::tiles((2 * HORIZON).into()));
        for (count, gate) in self.ring(access).range(area.min..=area.max).enumerate() {
            if count == MOST_WEIGHED {
                return Cost::ZERO;
            }
            least = least.min(gate.octile(from) + gate.octile(to));
        }
        (least + Cost::DIAGONAL).saturating_sub(Cost::tiles(2))
    }

    pub fn add_ring(&mut self, ring: BTreeSet<Tile>) -> Access {
        self.rings.push(ring);
        Access::of_ring(self.rings.len() - 1)
    }

    /// The doors that some access of both finds otherwise under `other`.
    pub(super) fn differences(&self, other: &Self) -> BTreeSet<Tile> {
        let rings = self.rings.iter().zip(&other.rings).chain([(&self.gates, &other.gates)]);
        rings.flat_map(|(ours, theirs)| ours.symmetric_difference(theirs)).copied().collect()
    }
}
