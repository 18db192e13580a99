//! From the sums to the recipes that stand by.

use std::collections::{BTreeMap, BTreeSet};

use super::{Counts, Demand, Standby};
use crate::defs::{ItemKindId, RecipeId};
use crate::world::{Blocker, Flow, World};

impl Demand {
    /// Takes time in proportion to the recipes that are placed, however many stations run them.
    pub(super) fn judge(&self, world: &World) -> Standby {
        let (defs, policy) = (world.defs(), &world.state().policy);
        let is_met = |asked| Some(self.books.towards_target(world, asked) >= *policy.targets.get(&asked)?);
        // `None` for an item with no target, of its own or on any of its tags.
        let is_enough = |item| defs.with_tags(item).filter_map(is_met).min();
        let (mut standby, mut wanted) = (Standby::new(), Vec::new());
        for &recipe in self.books.stations.keys() {
            let def = &defs.recipes[recipe];
            let mut products = def.products().map(|product| is_enough(product.item)).peekable();
            let is_own_end = products.peek().is_none() || def.satisfies.is_some();
            if products.peek().is_some() && products.clone().all(|enough| enough == Some(true)) {
                standby.insert(recipe, Blocker::TargetMet(recipe));
            } else if policy.flow == Flow::Pull {
                if is_own_end || products.any(|enough| enough == Some(false)) {
                    wanted.push(Some(recipe));
                } else {
                    standby.insert(recipe, Blocker::Unwanted(recipe));
                }
            }
        }
        if policy.flow == Flow::Pull {
            wanted.push(None);
            self.pull(world, wanted, &mut standby);
        }
        standby
    }

    /// Lets go the makers of whatever is short, and then of what they lack. It starts from what is wanted
    /// for its own sake, so a loop that nothing draws on stays still.
    fn pull(&self, world: &World, mut wanted: Vec<Option<RecipeId>>, standby: &mut Standby) {
        let defs = world.defs();
        let mut makers = BTreeMap::<ItemKindId, Vec<RecipeId>>::new();
        for (&recipe, _) in standby.iter().filter(|(_, why)| matches!(why, Blocker::Unwanted(_))) {
            let asked = defs.recipes[recipe].products().flat_map(|product| defs.with_tags(product.item));
            BTreeSet::from_iter(asked)
                .into_iter()
                .for_each(|asked| makers.entry(asked).or_default().push(recipe));
        }
        let (mut by_role, mut lacking) = (BTreeMap::new(), Counts::new());
        while let Some(recipe) = wanted.pop() {
            for (role, asked, count) in self.books.lacks_for(recipe) {
                // A station's recipes share its buffer, so it lacks only as much as the neediest does.
                let (most, total) =
                    (by_role.entry((role, asked)).or_insert(0), lacking.entry(asked).or_default());
                *total += count.saturating_sub(*most);
                *most = count.max(*most);
                if *total > defs.members(asked).map(|item| self.at_hand(world, item)).sum() {
                    let makers = makers.remove(&asked).into_iter().flatten();
                    wanted.extend(makers.filter(|maker| standby.remove(maker).is_some()).map(Some));
                }
            }
        }
    }

    /// How many are free, carried or being made.
    fn at_hand(&self, world: &World, item: ItemKindId) -> u64 {
        let spoken_for: u64 = [&self.books.held, &self.stranded].iter().filter_map(|it| it.get(&item)).sum();
        self.books.towards_target(world, item).saturating_sub(spoken_for)
    }
}
