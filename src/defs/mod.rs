//! Items, needs, recipes and kinds of station and room, with names resolved to ids.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod clock;
mod goal;
mod item_kind;
mod perk;
mod price;
mod recipe;
mod station_kind;

use serde::{Deserialize, Serialize};

pub use clock::Clock;
pub use goal::{Aim, Goal};
pub use item_kind::ItemKind;
pub use perk::{Doing, Effect, Locked, MAX_FACTOR, Perk};
pub use price::{OPENING, Price, Reveal, Terms};
pub use recipe::{Amount, MAX_AMOUNT, MAX_POOLED_AMOUNT, Recipe};
pub use station_kind::{Footprint, MAX_SPEED, StationKind};

use crate::base::{Catalog, Id, Ratio, Tick, define_id};

define_id!(ItemKindId(u32), "item ");
define_id!(NeedId(u32), "need ");
define_id!(RecipeId(u32), "recipe ");
define_id!(StationKindId(u32), "station kind ");
define_id!(RoomKindId(u32), "room kind ");
define_id!(PerkId(u32), "perk ");

/// Bigger goes first.
pub type Priority = i32;

/// The latest tick, and the longest time, that a file may name. Sums of these can't overflow.
pub const MAX_TICK: Tick = 1_000_000_000_000;

/// Everything that stays fixed while a world runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defs {
    pub clock: Clock,
    /// Tags too; [`Defs::goods`] leaves them out.
    pub items: Catalog<ItemKindId, ItemKind>,
    pub needs: Catalog<NeedId, Need>,
    pub recipes: Catalog<RecipeId, Recipe>,
    pub stations: Catalog<StationKindId, StationKind>,
    pub room_kinds: Catalog<RoomKindId, RoomKind>,
    #[serde(default)]
    pub goal: Goal,
    #[serde(default)]
    pub perks: Catalog<PerkId, Perk>,
    /// For each tile of a belt that a command lays.
    #[serde(default)]
    pub belt_cost: Vec<Amount>,
}

/// How a designer wants something shown. The window chooses whatever is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Looks {
    pub label: Option<String>,
    pub icon: Option<String>,
    /// Red, green and blue.
    pub color: Option<[u8; 3]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomKind {
    pub name: String,
    pub looks: Looks,
}

/// Something that arises each day, and that a recipe satisfies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Need {
    pub name: String,
    pub looks: Looks,
    /// The hours of each day, below 24, at which every colonist gets it.
    pub hours: Vec<Ratio>,
    /// The ticks for which it may go unmet before a colonist is at half speed.
    #[serde(default)]
    pub slows_after: Option<Tick>,
    /// And before the colonist dies.
    #[serde(default)]
    pub fatal_after: Option<Tick>,
}

/// A definition that a scenario refers to by name.
pub trait Named {
    fn name(&self) -> &str;
    fn looks(&self) -> &Looks;
}

macro_rules! impl_named {
    ($($def:ty),*) => {$(
        impl Named for $def {
            fn name(&self) -> &str {
                &self.name
            }

            fn looks(&self) -> &Looks {
                &self.looks
            }
        }
    )*};
}
impl_named!(ItemKind, RoomKind, Need, Recipe, StationKind, Perk);

impl<I: Id, T: Named> Catalog<I, T> {
    /// A scan; whoever resolves many names builds a map first.
    pub fn find(&self, name: &str) -> Option<I> {
        self.iter().find(|(_, def)| def.name() == name).map(|(id, _)| id)
    }
}

impl Defs {
    /// Whether every id names a definition and every number is in its range.
    pub fn is_sound(&self) -> bool {
        self.clock.is_sound()
            && self.needs.values().all(|need| need.hours.iter().all(|&hour| hour < 24.into()))
            && self.needs.values().all(|need| need.slows_after.max(need.fatal_after) <= Some(MAX_TICK))
            && self.has_sound_items()
            && self.is_sound_cost(&self.belt_cost)
            && self.perks.values().flat_map(|perk| &perk.effects).all(|effect| effect.is_sound(self))
            && self.recipes.values().all(|recipe| recipe.is_sound(self))
            && self.stations.values().all(|kind| kind.is_sound(self))
    }
}
