//! The stores of pooled items, and the lines of stations that wait for them.
//!
//! A station touches a store only through a share that was set aside for it: some of the item, or room
//! for some. So a change to a store wakes just the stations whose turn it brings.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::validate::{MAX_COUNT, ensure};
use super::{Blocker, Fault, Station, World};
use crate::base::{StationId, Tick};
use crate::defs::ItemKindId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    /// With what is set aside, and without what running cycles have taken. Only what comes back from a
    /// cycle that was stopped can take it past the cap.
    pub level: u64,
    /// Until this tick more is to be expected: `patience` after the end of the last cycle that yields some.
    pub supplied_until: Tick,
    pub takers: Line,
    pub givers: Line,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// Stations in the order in which they came, each with a place in its [`Turns::waits`].
    pub waiting: VecDeque<(StationId, usize)>,
    /// No share that is waited for is smaller, so with less than this to spare nobody need be asked.
    pub least: u64,
    /// The sum of the shares that stations have been granted.
    pub set_aside: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Take,
    Give,
}

/// So much of a pooled item, or room for so much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Share {
    pub item: ItemKindId,
    pub side: Side,
    pub count: u64,
}

/// One station's dealings with the stores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turns {
    pub granted: Vec<Share>,
    /// One for each recipe that lacks nothing else. The first to be granted ends them all.
    pub waits: Vec<Wait>,
}

/// Shares that are granted together or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    pub shares: Vec<Share>,
    /// The one that it is told to be waiting for.
    pub lacking: Share,
}

impl Pool {
    pub fn line(&self, side: Side) -> &Line {
        if side == Side::Take { &self.takers } else { &self.givers }
    }

    pub(super) fn line_mut(&mut self, side: Side) -> &mut Line {
        if side == Side::Take { &mut self.takers } else { &mut self.givers }
    }
}

impl Share {
    /// Of a station that waits for it.
    pub fn blocker(self) -> Blocker {
        match self.side {
            Side::Take => Blocker::StoreShort { item: self.item, count: self.count },
            Side::Give => Blocker::StoreFull(self.item),
        }
    }
}

impl Turns {
    pub fn has(&self, share: Share) -> bool {
        self.granted
            .iter()
            .any(|own| (own.item, own.side) == (share.item, share.side) && own.count >= share.count)
    }

    /// Whether all of these are set aside for it.
    #[inline(never)]
    pub fn allow(&self, shares: &[Share]) -> Result<(), Blocker> {
        let Some(&first) = shares.iter().find(|&&share| !self.has(share)) else { return Ok(()) };
        Err(self.waits.iter().find(|wait| wait.shares == shares).map_or(first, |wait| wait.lacking).blocker())
    }
}

impl Station {
    /// The pooled inputs of the cycle that is running.
    pub fn drawn(&self) -> &[Share] {
        self.cycle.as_ref().map_or(&[], |cycle| &self.caps.batch(cycle.recipe).takes)
    }
}

#[doc(hidden)]
impl World {
    /// The store of a pooled item.
    pub fn pool(&self, item: ItemKindId) -> &Pool {
        &self.state.pools[&item]
    }

    /// How much a store has, or has room for, that is set aside for nobody.
    pub fn unclaimed(&self, item: ItemKindId, side: Side) -> u64 {
        let (pool, flow) = (self.pool(item), self.state.counters.items[item]);
        // A store with no cap fills up too, just before its counters would overflow.
        let countable = (MAX_COUNT - 1).saturating_sub(flow.given + flow.produced);
        let all = match (side, self.defs.items[item].cap) {
            (Side::Take, _) => pool.level,
            (Side::Give, Some(cap)) => cap.saturating_sub(pool.level).min(countable),
            (Side::Give, None) => countable,
        };
        all.saturating_sub(pool.line(side).set_aside)
    }

    /// That the lines and the stations agree on who waits, and on what is set aside.
    pub(super) fn audit_pools(&self) -> Result<(), Fault> {
        let turns = || self.state.stations.values().map(|station| &station.turns);
        for (&item, pool) in &self.state.pools {
            let name = &self.defs.items[item].name;
            ensure!(pool.takers.set_aside <= pool.level, "more {name} is set aside than there is");
            for side in [Side::Take, Side::Give] {
                let (line, is_here) =
                    (pool.line(side), |share: &&Share| (share.item, share.side) == (item, side));
                let granted =
                    turns().flat_map(|it| &it.granted).filter(is_here).map(|it| u128::from(it.count));
                ensure!(
                    granted.sum::<u128>() == line.set_aside.into(),
                    "the {name} set aside doesn't add up"
                );

                let (mut expected, mut found) = (Vec::new(), Vec::from(line.waiting.clone()));
                for (id, station) in self.state.stations.iter() {
                    for (place, wait) in station.turns.waits.iter().enumerate() {
                        for share in wait.shares.iter().filter(is_here) {
                            ensure!(share.count >= line.least, "{id} would be passed over for {name}");
                            expected.push((id, place));
                        }
                    }
                }
                found.sort_unstable();
                ensure!(found == expected, "the line for {name} is not of the stations that wait for it");
            }
        }
        Ok(())
    }
}
