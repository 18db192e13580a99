//! A scenario's `policy`, and the `SetPolicy` that changes it.

use super::names::Scope;
use crate::defs::MAX_TICK;
use crate::scenario::format;
use crate::scenario::problem::{Checked, Within, in_range};
use crate::world::{Policy, PolicyChange};

impl Scope<'_> {
    pub fn policy(&self, written: &format::Policy) -> Checked<Policy> {
        let format::Policy { flow, assign, reach, patience, targets } = written.clone();
        let change = format::SetPolicy { flow, assign, reach, patience, targets: Some(targets) };
        Ok(Policy::default().changed(&self.policy_change(&change).within("policy")?))
    }

    pub fn policy_change(&self, written: &format::SetPolicy) -> Checked<PolicyChange> {
        let patience = written.patience.map(|it| in_range("`patience`", it, 0..=MAX_TICK));
        let targets = written.targets.as_ref().map(|targets| self.asked_keys(targets));
        Ok(PolicyChange {
            flow: written.flow,
            assign: written.assign,
            reach: written.reach,
            patience: patience.transpose().within("patience")?,
            targets: targets.transpose().within("targets")?,
        })
    }
}
