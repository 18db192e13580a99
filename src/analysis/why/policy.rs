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
        let items: BTreeSet<_> = counted.flat_map(|asked| defs.members(asked)).collect();
        if is_unwanted && items.iter().any(|&item| self.is_on_its_way(item)) {
            return Finding::passes([]).ending(Ending::Yes(Reason::TooSlow.of(id)));
        }
        let users: BTreeSet<_> = items.iter().flat_map(|&item| self.users_of(item)).collect();
        let ending = if users.is_empty() { Ending::Yes } else { Ending::InLoop };
        Finding::any(users.into_iter().map(Question::Station)).ending(ending(Reason::SwitchedOff.of(id)))
    }

    fn users_of(&self, item: ItemKindId) -> impl Iterator<Item = StationId> {
        let trade = &self.goods[item];
        trade.users.iter().copied().chain(trade.drawers.iter().map(|&(drawer, _)| drawer))
    }

    /// Wherever it arrives, less will be at hand for the others. If nothing uses it, that wants no more made.
    fn is_on_its_way(&self, item: ItemKindId) -> bool {
        let (world, traffic) = (self.world, self.traffic());
        let is_fetched = |&user: &StationId| {
            let asked = world.state().stations[user].caps.inputs.iter().map(|intake| intake.item);
            let mut wants = asked.filter(|&asked| world.defs().covers(asked, item)).map(Want::Input);
            wants.any(|want| world.could_serve(user, want).is_ok() && world.input_room(user, item) > 0)
        };
        // A finished cycle that has no room for its products may never have any.
        let is_making = |&(maker, recipe): &(StationId, RecipeId)| {
            let is_blocked = world.state().stations[maker].state() == StationState::Blocked;
            !is_blocked && world.recipe_under_way(maker) == Some(recipe)
        };
        if self.users_of(item).next().is_none() {
            return false;
        }
        self.goods[item].makers.iter().any(is_making)
            || self.goods[item].users.iter().any(is_fetched)
            || world.state().jobs.iter().any(|(_, job)| job.cargo() == Some(item))
            || traffic.loads().any(|(spot, load)| load.kind == item && !traffic.is_stuck(spot))
    }
}
