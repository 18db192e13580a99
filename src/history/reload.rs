//! The same commands, given to a scenario that has been edited since.

use std::fmt;
use std::sync::Arc;

use super::replay::Replay;
use super::{Branch, BranchId, Cancelled, Fork, Given, History, Progress, Series};
use crate::analysis::Expr;
use crate::base::Tick;
use crate::scenario;
use crate::world::World;

/// A command that no longer applies, and has been dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lapse {
    pub branch: BranchId,
    pub tick: Tick,
    pub command: String,
    pub reason: String,
}

impl History {
    /// This history on a new start, replayed to the same tick of the same branch. The other branches, and
    /// the rest of this one, are replayed when they are visited. Commands that were refused are left out.
    pub fn reloaded(&self, start: World, progress: &Progress) -> Result<Self, Cancelled> {
        let (old, new) = (self.world().defs(), start.defs());
        let translate = scenario::translate(old, new);
        let mut history = Self::with_budget(start.clone(), self.budget.bytes);
        history.newest = self.newest;
        history.branches.clear();
        for before in &self.branches {
            history.at = Replay { world: start.clone(), applied: 0 };
            let mut branch = Branch { id: before.id, ..Branch::begin(&mut history.at) };
            branch.end = branch.end.max(before.end);
            branch.fork = before.fork.map(|fork| Fork { shared: 0, ..fork });
            let watches = before.series.iter().filter_map(|it| Expr::compile(it.expr().text(), new).ok());
            branch.series = watches.map(|expr| Series::from_start(&expr, &start)).collect();
            for (index, given) in before.commands().enumerate().filter(|(_, given)| !given.was_refused) {
                match translate(&given.command) {
                    Ok(command) => branch.log.push(Arc::new(given.with_command(command))),
                    Err(reason) => history.lapses.push(Lapse::new(before.id, given, self.world(), reason)),
                }
                if let Some(fork) =
                    branch.fork.as_mut().filter(|_| before.fork.is_some_and(|it| index < it.shared))
                {
                    fork.shared = branch.log.len();
                }
            }
            history.current = history.branches.len();
            history.branches.push(branch);
            history.record_inherited_commands();
        }
        history.switch(self.branch().id, self.now(), progress)?;
        history.at.world.succeed(self.world());
        Ok(history)
    }

    /// Those of the current branch that were found since the last call, in the order of their ticks.
    pub fn take_lapses(&mut self) -> Vec<Lapse> {
        self.lapses.sort_by_key(|lapse| lapse.tick);
        let current = self.branch().id;
        self.lapses.extract_if(.., |lapse| lapse.branch == current).collect()
    }

    /// Gives this tick's commands from before a reload, and drops those that no longer apply.
    pub(super) fn record_inherited_commands(&mut self) {
        while let Some(given) = self.at.next_due(&self.branch().log).cloned() {
            let (branch, index) = (&mut self.branches[self.current], self.at.applied);
            match given.fit(&self.at.world) {
                Ok(fitted) => {
                    branch.log[index] = Arc::new(fitted);
                    self.record_command().ok();
                }
                Err(reason) => {
                    branch.log.remove(index);
                    branch.fork.iter_mut().for_each(|fork| fork.shared -= usize::from(index < fork.shared));
                    self.lapses.push(Lapse::new(branch.id, &given, &self.at.world, reason));
                }
            }
        }
    }
}

impl Lapse {
    fn new(branch: BranchId, given: &Given, world: &World, reason: String) -> Self {
        Self { branch, tick: given.tick, command: given.describe(world.defs()), reason }
    }
}

impl fmt::Display for Lapse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, at tick {}: {}", self.command, self.tick, self.reason)
    }
}
