//! A run that can be wound back: checkpoints, a log of commands, and replay. `docs/history.md` is its manual.
//!
//! A tick on a branch always means the world after every command of that tick.

mod branch;
mod breakpoint;
mod budget;
mod checkpoint;
mod compare;
mod differences;
mod footholds;
mod given;
mod hindsight;
mod measures;
mod policies;
mod progress;
mod record;
mod reload;
mod replay;
mod seek;
mod series;
mod survey;
pub mod sweep;
mod trial;

use std::sync::Arc;

pub use branch::{Branch, BranchId, Fork};
pub use breakpoint::{Actor, Breakpoint, Tripwires};
pub use compare::{Comparison, Divergence, compare};
pub use given::Given;
pub use measures::{Pair, outcomes};
pub use policies::{POLICIES, Score, adopt, compare_policies};
pub use progress::{Cancelled, Progress};
pub use reload::Lapse;
pub use series::Series;
pub use survey::Survey;
pub use trial::{Outcome, try_out};

use self::budget::Budget;
use self::footholds::Footholds;
use self::replay::Replay;
use crate::analysis::Expr;
use crate::base::Tick;
use crate::sim::Refusal;
use crate::world::{Command, World};

/// The memory that a history keeps to, unless it is given another figure.
pub const DEFAULT_BUDGET: usize = 256_000_000;

/// A world, with every past and future that it has had.
pub struct History {
    at: Replay,
    /// By rising id, and never empty.
    branches: Vec<Branch>,
    /// An index into `branches`.
    current: usize,
    newest: BranchId,
    footholds: Footholds,
    budget: Budget,
    lapses: Vec<Lapse>,
}

impl History {
    pub fn new(world: World) -> Self {
        Self::with_budget(world, DEFAULT_BUDGET)
    }

    /// The `bytes` cover checkpoints, chronicles and the worlds kept for stepping back.
    pub fn with_budget(world: World, bytes: usize) -> Self {
        let mut at = Replay { world, applied: 0 };
        let main = Branch::begin(&mut at);
        let (footholds, lapses) = Default::default();
        Self {
            at,
            newest: main.id,
            branches: vec![main],
            current: 0,
            footholds,
            budget: Budget::new(bytes),
            lapses,
        }
    }

    /// With a future up to `end` that is yet to be run, so that a seek can go there.
    pub fn reaching(world: World, end: Tick) -> Self {
        let mut history = Self::new(world);
        history.branches[0].end = end.max(history.now());
        history
    }

    /// Takes up a history again from copies of its world and branches.
    pub fn resume(world: World, branches: Vec<Branch>, current: BranchId) -> Self {
        let mut history = Self::new(world);
        if let Some(index) = branches.iter().position(|branch| branch.id == current) {
            history.at.applied = branches[index].log.partition_point(|given| given.tick <= history.now());
            history.newest = branches.last().map_or(current, |newest| newest.id);
            (history.branches, history.current) = (branches, index);
        }
        history
    }

    pub fn world(&self) -> &World {
        &self.at.world
    }

    pub fn now(&self) -> Tick {
        self.at.now()
    }

    /// The one that the world is on.
    pub fn branch(&self) -> &Branch {
        &self.branches[self.current]
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// In the past, this repeats what the branch did, its commands too.
    pub fn step(&mut self) {
        if self.now() < self.branch().recorded {
            self.at.step(&self.branches[self.current].log);
        } else {
            self.record_step();
        }
    }

    /// In the past this starts a branch, unless it is refused: then it changes nothing at all.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        if self.now() < self.branch().end {
            self.world().vet(&command)?;
            self.fork();
        }
        let given = Given::new(command, self.world());
        self.branches[self.current].log.push(Arc::new(given));
        self.record_command()
    }

    /// Goes on from here on a new branch, and keeps the old one as it is.
    pub fn fork(&mut self) -> BranchId {
        self.newest.0 += 1;
        self.branches.push(self.branch().fork(self.newest, &self.at));
        self.current = self.branches.len() - 1;
        self.footholds = Footholds::default();
        self.newest
    }

    /// Any but the one that the world is on.
    pub fn delete(&mut self, id: BranchId) {
        let current = self.branch().id;
        self.branches.retain(|branch| branch.id != id || id == current);
        self.current = self.index_of(current).expect("it was kept");
    }

    /// Samples these from now on, on every branch. [`Branch::sample`] and [`Self::fill`] give a new one its past.
    pub fn watch(&mut self, watches: &[Expr]) {
        for branch in &mut self.branches {
            let kept = |expr| branch.series.iter().find(|series| series.expr() == expr).cloned();
            branch.series =
                watches.iter().map(|expr| kept(expr).unwrap_or_else(|| Series::new(expr))).collect();
        }
    }

    pub fn fill(&mut self, branch: BranchId, past: &Series) {
        let Some(index) = self.index_of(branch) else { return };
        self.branches[index].series.iter_mut().for_each(|series| series.fill(past));
    }

    fn index_of(&self, id: BranchId) -> Option<usize> {
        self.branches.iter().position(|branch| branch.id == id)
    }
}
