//! Whether a command, and what it sets, names only what is defined.

use super::{Command, Filter, MAX_CARRY, Policy, Preferences, Storage};
use crate::defs::Defs;

impl Command {
    /// Whether every kind that it names is defined.
    pub fn is_sound(&self, defs: &Defs) -> bool {
        let has_recipe = |recipe: &Option<_>| recipe.is_none_or(|recipe| defs.recipes.contains(recipe));
        match self {
            Self::Place(placement) => defs.stations.contains(placement.kind) && has_recipe(&placement.recipe),
            Self::SetRecipe { recipe, .. } => has_recipe(recipe),
            Self::Belt(belt) => belt.filter.is_sound(defs),
            Self::SetBelt { filter, .. } => filter.is_sound(defs),
            Self::Route(route) => route.items.is_sound(defs),
            Self::Zone(zone) => zone.storage.is_sound(defs),
            Self::SetZone { storage, .. } => storage.is_sound(defs),
            Self::Give(gift) => defs.items.contains(gift.item) && !defs.items[gift.item].is_tag(),
            Self::Spawn(arrival) => {
                arrival.preferences.is_sound(defs) && (1..=MAX_CARRY).contains(&arrival.carry)
            }
            Self::SetPolicy(change) => Policy::default().changed(change).is_sound(defs),
            Self::Prefer { preferences, .. } => preferences.is_sound(defs),
            _ => true,
        }
    }
}

impl Filter {
    pub(super) fn is_sound(&self, defs: &Defs) -> bool {
        self.listed().all(|item| defs.items.contains(item))
    }
}

impl Storage {
    pub(super) fn is_sound(&self, defs: &Defs) -> bool {
        self.accepts.is_sound(defs)
    }
}

impl Preferences {
    pub(super) fn is_sound(&self, defs: &Defs) -> bool {
        self.priorities.keys().chain(&self.never_works_at).all(|&kind| defs.stations.contains(kind))
    }
}
