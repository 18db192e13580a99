//! From a station that the policy has told to stand by, to those that would make it wanted again.

use std::collections::BTreeSet;

use super::Reason;
use super::question::{Ending, Finding, Question};
use super::sleuth::Sleuth;
use crate::base::StationId;
use crate::defs::{ItemKindId, RecipeId};
use crate::world::{Blocker, Want};

impl Sleuth<'_> {
    /// It waits for its products to be used. If what would use them waits for it, the policy is at fault.
    pub fn stands_by(&self, id: StationId, recipe: RecipeId, blocker: Blocker) -> Finding {
        let (defs, targets) = (self.world.defs(), &self.world.state().policy.targets);
        let is_unwanted = matches!(blocker, Blocker::Unwanted(_));
        let tags = defs.recipes[recipe].products().flat_map(|product| defs.with_tags(product.item));
        let counted = tags.filter(|asked| is_unwanted || targets.contains_key(asked));
        let items: BTreeSet<_> = counted.flat_map(|asked| defs.members(asked)).collect();
        if is_unwanted && items.iter().any(|&item| self.is_on_its_way(item)) {
            return Finding::passes([]).ending(Ending::Yes(Reason::TooSlow.of(id)));
        }
        let users: BTreeSet<_> = items.iter().flat_map(|&item| &self.goods[item].users).collect();
        let ending = if users.is_empty() { Ending::Yes } else { Ending::InLoop };
        Finding::any(users.into_iter().map(|&user| Question::Station(user)))
            .ending(ending(Reason::SwitchedOff.of(id)))
    }

    /// Wherever it arrives, less will be at hand for the others.
    fn is_on_its_way(&self, item: ItemKindId) -> bool {
        let (world, traffic) = (self.world, self.traffic());
        let is_fetched = |&user: &StationId| {
            let mut wants = world.defs().with_tags(item).map(Want::Input);
            wants.any(|want| world.could_serve(user, want).is_ok() && world.input_room(user, item) > 0)
        };
        world.is_being_made(item)
            || self.goods[item].users.iter().any(is_fetched)
            || world.state().jobs.iter().any(|(_, job)| job.cargo() == Some(item))
            || traffic.loads().any(|(spot, load)| load.kind == item && !traffic.is_stuck(spot))
    }
}
