use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Arrival, Preferences};
use crate::base::{Cost, Ratio, Tick, Tile};
use crate::defs::NeedId;

pub const MAX_CARRY: u32 = 1_000_000;

pub(super) const fn usual_carry() -> u32 {
    1
}

/// What a colonist does and carries is not here but in the job table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colonist {
    pub name: Option<String>,
    /// Multiplies the pace of its work.
    #[serde(default = "Ratio::one")]
    pub speed: Ratio,
    pub groups: Vec<String>,
    pub preferences: Preferences,
    /// The most items that one haul takes, from 1 to [`MAX_CARRY`].
    #[serde(default = "usual_carry")]
    pub carry: u32,
    /// Where it stands, or where its walk began.
    pub at: Tile,
    pub walk: Option<Walk>,
    pub needs: SmallVec<[Unmet; 2]>,
    /// Jobs finished.
    pub done: u64,
    /// A need has gone unmet for its `slows_after`.
    #[serde(default)]
    pub is_slowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unmet {
    pub need: NeedId,
    pub since: Tick,
}

/// A path and its timetable, fixed when it was planned. It has at least one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    pub began: Tick,
    /// Each tile, and how long after `began` it is reached.
    pub steps: Vec<(Tile, Cost)>,
}

impl Walk {
    pub fn duration(&self) -> Cost {
        self.steps.last().map_or(Cost::ZERO, |&(_, reached)| reached)
    }

    /// Its duration is no guide, since a colonist may be quicker than a tile a tick.
    fn greatest_length(&self) -> Cost {
        Cost(Cost::DIAGONAL.0.saturating_mul(self.steps.len() as u32))
    }

    pub fn ends(&self) -> Tick {
        self.began + self.duration().ticks()
    }

    pub fn steps_taken(&self, now: Tick) -> usize {
        if self.ends() <= now {
            return self.steps.len();
        }
        self.steps.partition_point(|&(_, reached)| self.began + reached.ticks() <= now)
    }
}

impl Colonist {
    /// The last tile that it has reached.
    pub fn position(&self, now: Tick) -> Tile {
        let taken = self.walk.as_ref().map(|walk| &walk.steps[..walk.steps_taken(now)]);
        taken.and_then(<[_]>::last).map_or(self.at, |&(tile, _)| tile)
    }

    /// Quicker than [`Self::position`] for the many who are nowhere near.
    pub fn is_on(&self, tile: Tile, now: Tick) -> bool {
        self.may_come_within(Cost::ZERO, tile) && self.position(now) == tile
    }

    /// Whether its present walk, if any, is long enough to bring it this close to `tile`.
    pub fn may_come_within(&self, distance: Cost, tile: Tile) -> bool {
        self.at.octile(tile) <= self.walk.as_ref().map_or(Cost::ZERO, Walk::greatest_length) + distance
    }

    /// The tiles of its walk that it has yet to reach.
    pub fn path_ahead(&self, now: Tick) -> impl Iterator<Item = Tile> {
        self.walk.iter().flat_map(move |walk| &walk.steps[walk.steps_taken(now)..]).map(|&(tile, _)| tile)
    }

    /// What would bring one like it to where it is now.
    pub fn as_arrival(&self, now: Tick) -> Arrival {
        Arrival {
            at: self.position(now),
            count: 1,
            name: self.name.clone(),
            speed: self.speed,
            carry: self.carry,
            groups: self.groups.clone(),
            preferences: self.preferences.clone(),
        }
    }

    pub fn has_need(&self, need: NeedId) -> bool {
        self.needs.iter().any(|unmet| unmet.need == need)
    }
}
