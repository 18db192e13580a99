//! What a player may yet do. In a game, that something is still to be unlocked or built is no fault.

use super::plant::Plant;
use crate::defs::{Effect, ItemKindId, Locked, Need, NeedId, Recipe};

impl Plant<'_> {
    /// Whether a locked room or a perk would bring this item, or one with this tag.
    pub fn promises(&self, asked: ItemKindId) -> bool {
        let is_gift =
            |effect: &Effect| matches!(*effect, Effect::Gift(item, _) if self.defs.covers(asked, item));
        self.effects().any(is_gift) || self.recipes_to_come().any(|recipe| recipe.yields(asked, self.defs))
    }

    pub fn promises_relief(&self, need: NeedId) -> bool {
        self.recipes_to_come().any(|recipe| recipe.satisfies == Some(need))
    }

    /// Whether a station, a room or a belt is paid for with this item.
    pub fn is_currency(&self, item: ItemKindId) -> bool {
        let rooms =
            self.world.iter().flat_map(|world| world.state().rooms.values()).map(|room| &room.terms.price);
        let prices = self.defs.stations.values().map(|kind| &kind.price).chain(rooms);
        prices
            .flat_map(|price| &price.items)
            .chain(&self.defs.belt_cost)
            .any(|it| self.defs.covers(it.item, item))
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
