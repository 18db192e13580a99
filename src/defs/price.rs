//! What it takes to build a station or open a room, and what a room gives in return.

use serde::{Deserialize, Serialize};

use super::{Amount, Defs, MAX_TICK, NeedId, PerkId, Priority, StationKindId};
use crate::base::Ratio;

/// The kind of station that stands in a room's door while it is being opened. It is added to any scenario
/// with a price on a room, so that colonists' `priorities` and `never` can name that work like any other.
pub const OPENING: &str = "room opening";

/// Materials, and then work.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// Items or tags, in whole numbers.
    pub items: Vec<Amount>,
    /// For one worker at a speed of 1.
    pub ticks: Ratio,
}

/// The bargain that a locked room offers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub price: Price,
    /// The largest crew that may be sent, from 1 up; `None` for any.
    pub crew: Option<u32>,
    /// The need that its crew has afterwards.
    pub tires: Option<NeedId>,
    pub perk: Option<PerkId>,
    pub reveals: Vec<Reveal>,
}

/// Something that a player may know of a room while it is on offer, besides its price.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reveal {
    Kind,
    Contents,
    Perk,
}

impl Price {
    pub fn is_free(&self) -> bool {
        self.items.is_empty() && self.ticks.is_zero()
    }

    pub(crate) fn is_sound(&self, defs: &Defs) -> bool {
        defs.is_sound_cost(&self.items) && self.ticks <= MAX_TICK.into()
    }
}

impl Terms {
    pub(crate) fn is_sound(&self, defs: &Defs) -> bool {
        self.price.is_sound(defs)
            && (self.price.is_free() || defs.opening_kind().is_some())
            && self.crew != Some(0)
            && self.tires.is_none_or(|need| defs.needs.contains(need))
            && self.perk.is_none_or(|perk| defs.perks.contains(perk))
    }
}

impl Defs {
    /// See [`OPENING`].
    pub fn opening_kind(&self) -> Option<StationKindId> {
        self.stations.find(OPENING)
    }

    /// A crew that is sent goes: ahead of all work but that which meets a need.
    pub fn crew_priority(&self) -> Priority {
        let is_work = |recipes: &[_]| recipes.iter().all(|&it| self.recipes[it].satisfies.is_none());
        let work = self.stations.values().filter(|kind| is_work(&kind.recipes));
        work.map(|kind| kind.priority).fold(0, Priority::max).saturating_add(1)
    }

    /// As in `2 log + 1 nail`.
    pub fn describe_cost(&self, cost: &[Amount]) -> String {
        let amount = |it: &Amount| format!("{} {}", it.count, self.items[it.item].name);
        cost.iter().map(amount).collect::<Vec<_>>().join(" + ")
    }

    pub(super) fn is_sound_cost(&self, cost: &[Amount]) -> bool {
        self.has_sound_amounts(cost) && cost.iter().all(|amount| amount.count.as_whole().is_some())
    }
}
