//! From a station that the policy has told to stand by, to those that would make it wanted again.

use std::collections::BTreeSet;

use super::Reason;
use super::question::{Ending, Finding, Question};
use super::sleuth::Sleuth;
use crate::base::StationId;
use crate::defs::{ItemKindId, RecipeId};
use crate::world::{Blocker, StationState, Want};

impl Sleuth<'_> {
    /// It waits for its products to be used. If what would use them waits for it, the policy is at fault.
    pub fn stands_by(&self, id: StationId, recipe: RecipeId, blocker: Blocker) -> Finding {
        let (defs, targets) = (self.world.defs(), &self.world.state().policy.targets);
        let is_unwanted = matches!(blocker, Blocker::Unwanted(_));
        let tags = defs.recipes[recipe].products().flat_map(|product| defs.with_tags(product.item));
        let is_used = |asked| self.users_of(asked).next().is_some();
        let counted = tags.filter(|&asked| is_unwanted && is_used(asked) || targets.contains_key(&asked));
        let items: BTreeSet<_> =
            counted.flat_map(|asked| defs.members(asked)).filter(|&it| is_used(it)).collect();
        if is_unwanted && items.iter().any(|&item| self.is_on_its_way(item)) {
            return Finding::passes([]).ending(Ending::Yes(Reason::TooSlow.of(id)));
        }
        let ending = if items.is_empty() { Ending::Yes } else { Ending::InLoop };
        Finding::any(items.into_iter().map(Question::Users)).ending(ending(Reason::SwitchedOff.of(id)))
    }

    pub fn users(&self, item: ItemKindId) -> Finding {
        Finding::any(BTreeSet::from_iter(self.users_of(item)).into_iter().map(Question::Station))
    }

    fn users_of(&self, item: ItemKindId) -> impl Iterator<Item = StationId> {
        let trade = &self.goods[item];
        trade.users.iter().copied().chain(trade.drawers.iter().map(|&(drawer, _)| drawer))
    }

    /// Wherever it arrives, less will be at hand for the others.
    fn is_on_its_way(&self, item: ItemKindId) -> bool {
        let (world, trade) = (self.world, &self.goods[item]);
        let is_fetched = |&user: &StationId| {
            let asked = world.state().stations[user].caps.inputs.iter().map(|intake| intake.item);
            // There may be room for the item under one name, and something to fetch only under another.
            asked.filter(|&asked| world.defs().covers(asked, item)).any(|asked| {
                world.input_room(user, asked) > 0 && world.could_serve(user, Want::Input(asked)).is_ok()
            })
        };
        // A finished cycle that has no room for its products may never have any.
        let is_making = |&(maker, recipe): &(StationId, RecipeId)| {
            let is_blocked = world.state().stations[maker].state() == StationState::Blocked;
            !is_blocked && world.recipe_under_way(maker) == Some(recipe)
        };
        *trade.is_on_its_way.get_or_init(|| {
            let traffic = self.traffic();
            trade.is_carried
                || trade.makers.iter().any(is_making)
                || trade.users.iter().any(is_fetched)
                || self.riding(item).iter().any(|&spot| !traffic.is_stuck(spot))
        })
    }
}
