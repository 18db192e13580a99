//! Gates, the doors that are not for everyone, and who has a key to each.

use std::collections::BTreeSet;

use crate::base::{Rect, Tile};

/// The index of a ring of keys, shared by everyone with the same permissions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Access(pub u32);

impl Access {
    /// Passes every gate.
    pub const ALL: Self = Self(0);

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
    /// The gates that each access may use, but for [`Access::ALL`].
    pub rings: Vec<BTreeSet<Tile>>,
}

impl Keys {
    pub fn bars(&self, access: Access, door: Tile) -> bool {
        access.ring().is_some_and(|ring| !self.rings[ring].contains(&door) && self.gates.contains(&door))
    }

    /// The gates that an access may use.
    pub fn ring(&self, access: Access) -> &BTreeSet<Tile> {
        access.ring().map_or(&self.gates, |ring| &self.rings[ring])
    }

    pub(super) fn has_key_in(&self, access: Access, area: Rect) -> bool {
        self.ring(access).range(area.min..=area.max).any(|&gate| area.contains(gate))
    }

    pub fn add_ring(&mut self, ring: BTreeSet<Tile>) -> Access {
        self.rings.push(ring);
        Access(self.rings.len() as u32)
    }

    /// The doors that some access finds otherwise under `other`. A ring that one lacks counts as empty.
    pub(super) fn differences(&self, other: &Self) -> BTreeSet<Tile> {
        let (mut doors, none) = (&self.gates ^ &other.gates, BTreeSet::new());
        for ring in 0..self.rings.len().max(other.rings.len()) {
            let [ours, theirs] = [self, other].map(|keys| keys.rings.get(ring).unwrap_or(&none));
            doors.extend(ours.symmetric_difference(theirs));
        }
        doors
    }
}
