//! Beacons: the distance from one door to every door near it, from which the tables of passages are made.

use super::passage::TABLE_RANGE;
use super::{Access, Nav};
use crate::base::{Cost, Lookup, Rect, Tile};

/// A beacon costs about as much as this many searches for one door, so it is lit only after so many.
/// Where the map keeps changing, it then never is.
const ASKS_BEFORE_LIGHTING: u32 = 8;
const MOST_BEACONS: usize = 1 << 16;

#[derive(Default)]
struct Beacon {
    checked: u64,
    asks: u32,
    doors: Option<Box<[(Tile, Cost)]>>,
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
        if beacon.checked != self.clock.now() && self.clock.edits_since(beacon.checked, area).next().is_some()
        {
            *beacon = Beacon::default();
        }
        beacon.checked = self.clock.now();
        if beacon.doors.is_none() && beacon.asks >= ASKS_BEFORE_LIGHTING {
            beacon.doors = Some(self.doors_near(access, door, TABLE_RANGE).into());
        }
        read(&mut |to| match &beacon.doors {
            Some(doors) => {
                doors.binary_search_by_key(&to, |&(door, _)| door).ok().map(|found| doors[found].1)
            }
            None => {
                beacon.asks += 1;
                self.flood_distance(access, door, to, TABLE_RANGE)
            }
        });
    }
}
