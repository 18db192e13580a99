//! Beacons: the distance from one door to every door near it, from which the tables of passages are made.

use super::passage::TABLE_RANGE;
use super::{Access, Nav};
use crate::base::{Cost, Lookup, Rect, Tile};

/// A beacon costs about as much as this many searches for one door, so it is lit only after so many.
const ASKS_BEFORE_LIGHTING: u32 = 8;
/// Where the map has changed it is likely to change again, before a beacon has paid for itself.
const ASKS_AFTER_AN_EDIT: u32 = 64;
/// Some 200 MB of them in a town.
const MOST_BEACONS: usize = 1 << 18;

struct Beacon {
    checked: Option<u64>,
    asks_to_go: u32,
    /// The bearing of each door, in order, and the walk to it.
    doors: Option<Box<[(u16, u16)]>>,
}

impl Default for Beacon {
    fn default() -> Self {
        Self { checked: None, asks_to_go: ASKS_BEFORE_LIGHTING, doors: None }
    }
}

#[derive(Default)]
pub struct Beacons(Lookup<(Access, Tile), Beacon>);

impl Nav {
    /// Lends the walk from `door` to any other of its island, which is `None` if over [`TABLE_RANGE`].
    pub(super) fn with_beacon(
        &self,
        access: Access,
        door: Tile,
        read: impl FnOnce(&mut dyn FnMut(Tile) -> Option<Cost>),
    ) {
        let Beacons(beacons) = &mut *self.beacons.borrow_mut();
        if beacons.len() >= MOST_BEACONS {
            beacons.clear();
        }
        let beacon = beacons.get_or_default((access, door));
        let area = Rect::around(door, TABLE_RANGE.ticks() as u16 + 1);
        let then = beacon.checked.replace(self.clock.now()).filter(|&then| then != self.clock.now());
        if then.is_some_and(|then| self.clock.edits_since(then, area).next().is_some()) {
            (beacon.doors, beacon.asks_to_go) = (None, ASKS_AFTER_AN_EDIT);
        }
        if beacon.doors.is_none() && beacon.asks_to_go == 0 {
            let near = self.doors_near(access, door, TABLE_RANGE).into_iter();
            beacon.doors = near.map(|(to, walk)| Some((bearing(door, to)?, walk.0 as u16))).collect();
        }
        read(&mut |to| match &beacon.doors {
            Some(doors) => {
                let found = doors.binary_search_by_key(&bearing(door, to)?, |&(bearing, _)| bearing).ok()?;
                Some(Cost(doors[found].1.into()))
            }
            None => {
                beacon.asks_to_go = beacon.asks_to_go.saturating_sub(1);
                self.flood_distance(access, door, to, TABLE_RANGE)
            }
        });
    }
}

/// Where a tile is from a beacon, as a number that keeps reading order; `None` if it is far out of range.
fn bearing(beacon: Tile, tile: Tile) -> Option<u16> {
    let offset = |from: u16, to: u16| u8::try_from((to + 128).checked_sub(from)?).ok();
    Some(u16::from_be_bytes([offset(beacon.y, tile.y)?, offset(beacon.x, tile.x)?]))
}
