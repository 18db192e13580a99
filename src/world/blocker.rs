//! Why something is not happening: what a rule answers when it has no plan.

use serde::{Deserialize, Serialize};

use super::World;
use crate::base::{ColonistId, Tick};
use crate::defs::{ItemKindId, NeedId, RecipeId};

/// The reason that a station sleeps on, or that keeps a colonist from some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Blocker {
    SwitchedOff,
    NoRecipe,
    NobodyNeeds(NeedId),
    OutputFull(ItemKindId),
    NoFreeTile(ItemKindId),
    Missing {
        item: ItemKindId,
        count: u32,
    },
    /// Everyone who would do it is on another island.
    CutOff,
    /// Its production job is on offer. [`World::why_waiting`] says why nobody has taken it.
    OnOffer,
    WorkerOnTheWay(ColonistId),
    NoFreeItem(ItemKindId),
    /// There are free ones, on another island.
    ItemCutOff(ItemKindId),
    NobodyWilling,
    /// Everyone who could do it has a job.
    AllBusy,
    /// Whoever is free is beyond `reach`, and will set out at this tick.
    OutOfReach {
        until: Tick,
    },
    /// It is a deposit, and has run all its cycles.
    Depleted,
    /// It waits for its turn to take so much of a pooled item.
    StoreShort {
        item: ItemKindId,
        count: u64,
    },
    StoreFull(ItemKindId),
    /// Each product of this recipe has a target, and there is enough.
    TargetMet(RecipeId),
    /// Under `Pull`, nothing calls for a product of this recipe.
    Unwanted(RecipeId),
}

/// The states of FORMAT.md. A station is in the first that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum StationState {
    Working,
    Standby,
    Blocked,
    Starved,
    Unreachable,
    Unstaffed,
}

impl StationState {
    pub const ALL: [Self; 6] =
        [Self::Working, Self::Standby, Self::Blocked, Self::Starved, Self::Unreachable, Self::Unstaffed];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Working => "working",
            Self::Standby => "standby",
            Self::Blocked => "blocked",
            Self::Starved => "starved",
            Self::Unreachable => "unreachable",
            Self::Unstaffed => "unstaffed",
        }
    }
}

impl Blocker {
    /// The state of a station that this holds up.
    pub const fn state(self) -> StationState {
        match self {
            Self::SwitchedOff | Self::Depleted | Self::NoRecipe | Self::NobodyNeeds(_) => {
                StationState::Standby
            }
            Self::OutputFull(_) | Self::NoFreeTile(_) | Self::StoreFull(_) => StationState::Blocked,
            Self::Missing { .. } | Self::StoreShort { .. } | Self::NoFreeItem(_) | Self::ItemCutOff(_) => {
                StationState::Starved
            }
            Self::TargetMet(_) | Self::Unwanted(_) => StationState::Standby,
            Self::CutOff => StationState::Unreachable,
            Self::OnOffer
            | Self::WorkerOnTheWay(_)
            | Self::NobodyWilling
            | Self::AllBusy
            | Self::OutOfReach { .. } => StationState::Unstaffed,
        }
    }

    /// Whether it is the policy that has a station stand by.
    pub const fn is_policy(self) -> bool {
        matches!(self, Self::TargetMet(_) | Self::Unwanted(_))
    }

    /// In plain words, to follow the name of what it holds up.
    pub fn describe(self, world: &World) -> String {
        let name = |item: ItemKindId| &world.defs().items[item].name;
        let products = |recipe: RecipeId, word| {
            let mut names: Vec<_> =
                world.defs().recipes[recipe].products().map(|it| name(it.item).as_str()).collect();
            let mut seen = std::collections::BTreeSet::new();
            names.retain(|&name| seen.insert(name));
            names.join(word)
        };
        match self {
            Self::SwitchedOff => "switched off".into(),
            Self::NoRecipe => "has no recipe".into(),
            Self::TargetMet(recipe) => format!("the target for {} is met", products(recipe, " and ")),
            Self::Unwanted(recipe) => format!("no more {} is wanted", products(recipe, " or ")),
            Self::NobodyNeeds(need) => format!("nobody has the need {}", world.defs().needs[need].name),
            Self::OutputFull(item) => format!("no room for {} in its output buffer", name(item)),
            Self::NoFreeTile(item) => format!("no free tile in the room for {}", name(item)),
            Self::Missing { item, count } => format!("needs {count} {}", name(item)),
            Self::StoreShort { item, count } => format!("needs {count} {} from the store", name(item)),
            Self::StoreFull(item) => format!("no room for {} in the store", name(item)),
            Self::Depleted => "used up".into(),
            Self::CutOff => "everyone who would do it is cut off".into(),
            Self::OnOffer => "waits for a worker".into(),
            Self::WorkerOnTheWay(colonist) => format!("{colonist} is on the way"),
            Self::NoFreeItem(item) => format!("no {} is free", name(item)),
            Self::ItemCutOff(item) => format!("there is no way to the free {}", name(item)),
            Self::NobodyWilling => "no colonist does this work".into(),
            Self::AllBusy => "everyone who could do it is busy".into(),
            Self::OutOfReach { until } => format!("beyond the reach of anyone idle, until tick {until}"),
        }
    }
}
