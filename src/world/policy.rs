//! The colony-wide rules of "Who does what", and changing them while it runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::World;
use crate::base::Tick;
use crate::defs::{Defs, ItemKindId, MAX_TICK};

/// How many of each item are enough.
pub type Targets = BTreeMap<ItemKindId, u64>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    /// In tiles.
    pub reach: u32,
    pub patience: Tick,
    #[serde(default)]
    pub flow: Flow,
    #[serde(default)]
    pub assign: Assign,
    #[serde(default)]
    pub targets: Targets,
}

/// Whether a station runs whenever it can, or only while its products are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flow {
    /// Stations make all that they can, up to the targets.
    #[default]
    Push,
    /// Stations make only what an unmet target, or a station that is wanted, lacks.
    Pull,
}

/// How colonists are paired with work of one priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assign {
    /// The nearest pair of colonist and work goes first.
    #[default]
    Nearest,
    /// Colonists and work are paired so that the total walk is least.
    LeastWalk,
}

/// The fields of a [`Policy`] that are to change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PolicyChange {
    pub flow: Option<Flow>,
    pub assign: Option<Assign>,
    pub reach: Option<u32>,
    pub patience: Option<Tick>,
    /// Takes the place of all the targets.
    pub targets: Option<Targets>,
}

impl Default for Policy {
    fn default() -> Self {
        Self { reach: 40, patience: 60, flow: Flow::Push, assign: Assign::Nearest, targets: Targets::new() }
    }
}

impl Policy {
    pub fn changed(&self, change: &PolicyChange) -> Self {
        Self {
            reach: change.reach.unwrap_or(self.reach),
            patience: change.patience.unwrap_or(self.patience),
            flow: change.flow.unwrap_or(self.flow),
            assign: change.assign.unwrap_or(self.assign),
            targets: change.targets.as_ref().unwrap_or(&self.targets).clone(),
        }
    }

    pub(super) fn is_sound(&self, defs: &Defs) -> bool {
        self.patience <= MAX_TICK && self.targets.keys().all(|&item| defs.items.contains(item))
    }
}

impl PolicyChange {
    /// In a few words, such as `Set the policy: Pull, reach 20`.
    pub fn describe(&self) -> String {
        let parts = [
            self.flow.map(|flow| format!("{flow:?}")),
            self.assign.map(|assign| format!("{assign:?}")),
            self.reach.map(|reach| format!("reach {reach}")),
            self.patience.map(|patience| format!("patience {patience}")),
            self.targets.as_ref().map(|it| if it.is_empty() { "no targets" } else { "new targets" }.into()),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if parts.is_empty() {
            "Keep the policy".into()
        } else {
            format!("Set the policy: {}", parts.join(", "))
        }
    }
}

impl World {
    /// Jobs and cycles that are under way carry on. What is overdue is judged afresh.
    pub(crate) fn set_policy(&mut self, policy: Policy) {
        let idle: Vec<_> = self.idle_colonists().collect();
        idle.iter().for_each(|&id| self.list_colonist(id, false));
        self.state.policy = policy;
        self.index_demand();
        idle.iter().for_each(|&id| self.list_colonist(id, true));
        for id in self.state.stations.ids() {
            self.list_station(id);
            self.wake_station(id);
        }
        self.age_zones();
        let needs = self.state.colonists.values().flat_map(|it| &it.needs).map(|unmet| unmet.since);
        let waits: Vec<_> = needs.chain(self.state.zones.values().map(|zone| zone.since)).collect();
        waits.into_iter().for_each(|since| self.await_patience(since));
    }
}
