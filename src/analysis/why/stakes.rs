//! What perks and unmet needs add to a link of a chain.

use std::collections::BTreeSet;

use super::{Fact, Link, Subject};
use crate::analysis::Influence;
use crate::defs::{Doing, Locked, PerkId};
use crate::world::{Blocker, World};

impl Link {
    /// Why its subject is slow, fast or unavailable, if the rules of a game have a hand in that.
    pub(super) fn stakes(self, world: &World) -> Option<String> {
        let (state, defs) = (world.state(), world.defs());
        let speeds = |influences: Vec<Influence>| {
            influences.into_iter().map(|it| it.describe(world)).collect::<Vec<_>>().join("; ")
        };
        let awaits = |what: &str, perks: BTreeSet<PerkId>| {
            let names: Vec<_> = perks.into_iter().map(|perk| defs.perks[perk].name.as_str()).collect();
            if names.is_empty() {
                String::new()
            } else {
                format!("{what} comes with the perk {}", names.join(" or "))
            }
        };
        let note = match (self.fact, self.subject) {
            (Fact::Working | Fact::Outpaced, Subject::Station(id)) => speeds(world.influences_at(id)),
            (Fact::Held(Blocker::WorkerOnTheWay(worker)), _) => {
                speeds(world.influences_on(worker, Doing::Walking).collect())
            }
            (Fact::Moves(_), Subject::Job(id)) => {
                speeds(world.influences_on(state.jobs[id].colonist, Doing::Walking).collect())
            }
            (Fact::Held(Blocker::NoRecipe), Subject::Station(id)) => {
                let recipes = defs.stations[state.stations[id].kind].recipes.iter();
                awaits("one", recipes.filter_map(|&it| world.lock_on(Locked::Recipe(it))).collect())
            }
            (Fact::Held(Blocker::NobodyNeeds(need)), _) => {
                let (perk, _) = world.perk_over(need).filter(|_| world.is_abolished(need))?;
                format!("the perk {} abolished it", defs.perks[perk].name)
            }
            (Fact::Unmade, Subject::Goods(item)) => {
                awaits("a way to make it", world.perks_awaited(|recipe| recipe.yields(item, defs)))
            }
            (Fact::Unmade, Subject::Need(need)) => {
                awaits("a way to meet it", world.perks_awaited(|recipe| recipe.satisfies == Some(need)))
            }
            (Fact::Needs(need), Subject::Colonist(id)) => {
                let unmet = state.colonists[id].needs.iter().find(|unmet| unmet.need == need)?;
                let slowed =
                    unmet.slows_at(defs).filter(|&tick| tick <= world.now()).map(|_| "at half speed".into());
                let doomed = unmet.kills_at(defs).map(|tick| format!("fatal at tick {tick}"));
                let moved =
                    world.perk_over(need).map(|(perk, _)| format!("by the perk {}", defs.perks[perk].name));
                [moved, slowed, doomed].into_iter().flatten().collect::<Vec<_>>().join("; ")
            }
            _ => return None,
        };
        Some(note).filter(|note| !note.is_empty())
    }
}
