//! Fixes for a chain that ends at a station which the policy holds back.

use super::Mender;
use crate::analysis::why::Fact;
use crate::world::{Blocker, Command, Flow, PolicyChange};

impl Mender<'_> {
    pub(super) fn relax_policy(&mut self) {
        let (world, defs) = (self.world, self.world.defs());
        let held = self.chain.links.iter().rev().find_map(|link| match link.fact {
            Fact::Held(blocker) if blocker.is_policy() => Some(blocker),
            _ => None,
        });
        match held {
            Some(Blocker::TargetMet(recipe)) => {
                let asked = defs.recipes[recipe].products().flat_map(|product| defs.with_tags(product.item));
                for item in asked.filter(|item| world.state().policy.targets.contains_key(item)) {
                    let (mut targets, raised) =
                        (world.state().policy.targets.clone(), 2 * world.towards_target(item).max(5));
                    targets.insert(item, raised);
                    let change = PolicyChange { targets: Some(targets), ..PolicyChange::default() };
                    let text = format!("Raise the target for {} to {raised}", defs.items[item].name);
                    self.offer(text, [Command::SetPolicy(change)]);
                }
            }
            Some(_) => {
                let change = PolicyChange { flow: Some(Flow::Push), ..PolicyChange::default() };
                self.offer("Change the flow to Push".into(), [Command::SetPolicy(change)]);
            }
            None => {}
        }
    }
}
