//! What a player may yet do. In a game, that something is still to be unlocked or built is no fault.

use std::collections::BTreeSet;

use super::plant::Plant;
use crate::defs::{Effect, ItemKindId, Locked, Need, NeedId, Recipe};

impl Plant<'_> {
    /// The items that a locked room or a perk would bring, and their tags.
    pub fn promised(&self) -> BTreeSet<ItemKindId> {
        let gifts =
            self.effects().filter_map(|it| if let Effect::Gift(item, _) = *it { Some(item) } else { None });
        let made = self.recipes_to_come().flat_map(Recipe::products).map(|product| product.item);
        gifts.chain(made).flat_map(|item| self.defs.with_tags(item)).collect()
    }

    pub fn promises_relief(&self, need: NeedId) -> bool {
        self.recipes_to_come().any(|recipe| recipe.satisfies == Some(need))
    }

    /// The items with which a station, a room or a belt is paid for.
    pub fn currencies(&self) -> BTreeSet<ItemKindId> {
        let rooms =
            self.world.iter().flat_map(|world| world.state().rooms.values()).map(|room| &room.terms.price);
        let prices = self.defs.stations.values().map(|kind| &kind.price).chain(rooms);
        let costs = prices.flat_map(|price| &price.items).chain(&self.defs.belt_cost);
        costs.flat_map(|cost| self.defs.members(cost.item)).collect()
    }

    /// Whether anyone will have this need: at its hours, through a perk, or from opening a room.
    pub fn arises(&self, need: NeedId, def: &Need) -> bool {
        let Some(world) = self.world else { return !def.hours.is_empty() };
        let is_brought =
            |effect: &Effect| matches!(effect, Effect::NeedAt(it, hours) if *it == need && !hours.is_empty());
        world.colonist_count() > 0
            && !world.is_abolished(need)
            && (!def.hours.is_empty()
                || self.effects().any(is_brought)
                || world.state().rooms.values().any(|room| room.terms.tires == Some(need)))
    }

    fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.defs.perks.values().flat_map(|perk| &perk.effects)
    }

    /// Those of the stations that wait in locked rooms, and those that perks unlock.
    fn recipes_to_come(&self) -> impl Iterator<Item = &Recipe> {
        let of_kind = |kind| &self.defs.stations[kind].recipes[..];
        let hidden =
            self.world.iter().flat_map(|world| &world.state().hidden).flat_map(move |it| of_kind(it.kind));
        let unlocked = self.effects().flat_map(move |effect| match effect {
            Effect::Unlock(Locked::Recipe(recipe)) => std::slice::from_ref(recipe),
            Effect::Unlock(Locked::Station(kind)) => of_kind(*kind),
            _ => &[],
        });
        hidden.chain(unlocked).map(|&recipe| &self.defs.recipes[recipe])
    }
}
