//! One future: its commands, and what has been kept of running them.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::checkpoint::Checkpoint;
use super::measures::outcomes;
use super::replay::Replay;
use super::{Cancelled, Given, Progress, Series};
use crate::analysis::{Chronicle, Expectation, Expr, Value, When};
use crate::base::Tick;
use crate::scenario::{self, Run, Scenario};
use crate::world::World;

/// Restoring a checkpoint costs about as much as this many steps, so a shorter way is walked.
const WORTH_A_JUMP: Tick = 64;

/// Branches are numbered as they begin, and no number is used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BranchId(pub(super) u32);

/// Where a branch left another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fork {
    pub from: BranchId,
    pub tick: Tick,
    /// How many commands came before.
    pub(super) shared: usize,
}

/// Whole from the start of the run, though it shares its past with others. It is cheap to clone, so
/// another thread can replay it while the run goes on.
#[derive(Clone, Debug)]
pub struct Branch {
    pub id: BranchId,
    pub fork: Option<Fork>,
    /// The latest tick that it has been run to.
    pub end: Tick,
    pub chronicle: Chronicle,
    /// One for each watch.
    pub series: Vec<Series>,
    /// How far the chronicle, series and checkpoints go. After a reload this is short of `end`.
    pub(super) recorded: Tick,
    pub(super) log: Vec<Arc<Given>>,
    /// Oldest first. The first is the run's start, and is never dropped.
    pub(super) checkpoints: Vec<Arc<Checkpoint>>,
}

impl Branch {
    /// Switches on the world's full journal.
    pub(super) fn begin(at: &mut Replay) -> Self {
        at.world.count_traffic();
        Self {
            id: BranchId::default(),
            fork: None,
            end: at.now(),
            chronicle: Chronicle::begin(&mut at.world),
            series: Vec::new(),
            recorded: at.now(),
            log: Vec::new(),
            checkpoints: vec![Arc::new(Checkpoint::of(at))],
        }
    }

    /// A new branch with the same past as this one, and no future.
    pub(super) fn fork(&self, id: BranchId, at: &Replay) -> Self {
        let tick = at.now();
        Self {
            id,
            fork: Some(Fork { from: self.id, tick, shared: at.applied }),
            end: tick,
            chronicle: self.chronicle.until(tick),
            series: self.series.iter().map(|series| series.until(tick)).collect(),
            recorded: tick,
            log: self.log[..at.applied].to_vec(),
            checkpoints: self.checkpoints.iter().take_while(|it| it.tick <= tick).cloned().collect(),
        }
    }

    /// The tick of the file that was opened.
    pub fn start(&self) -> Tick {
        self.checkpoints[0].tick
    }

    /// In the order given.
    pub fn commands(&self) -> impl DoubleEndedIterator<Item = &Given> {
        self.log.iter().map(Arc::as_ref)
    }

    /// Those given since it left another branch.
    pub fn own_commands(&self) -> impl DoubleEndedIterator<Item = &Given> {
        self.log.iter().skip(self.fork.map_or(0, |fork| fork.shared)).map(Arc::as_ref)
    }

    /// The world after every command of that tick. Past the branch's end, it is what would come.
    pub fn world_at(&self, tick: Tick, progress: &Progress) -> Result<World, Cancelled> {
        Ok(self.reach(None, tick, progress)?.world)
    }

    /// Goes on from `from`, which must not be past `tick`, unless a checkpoint is a quicker way.
    pub(super) fn reach(
        &self,
        from: Option<Replay>,
        tick: Tick,
        progress: &Progress,
    ) -> Result<Replay, Cancelled> {
        let mut replay = self.set_out(from, tick);
        progress.expect(tick.saturating_sub(replay.now()));
        replay.run_to(tick, &self.log, progress)?;
        Ok(replay)
    }

    pub(super) fn set_out(&self, from: Option<Replay>, tick: Tick) -> Replay {
        from.filter(|from| self.is_worth_walking(from.now(), tick))
            .unwrap_or_else(|| self.checkpoint_before(tick).restore())
    }

    pub(super) fn is_worth_walking(&self, from: Tick, to: Tick) -> bool {
        from <= to && self.checkpoint_before(to).tick <= from + WORTH_A_JUMP
    }

    pub(super) fn checkpoint_before(&self, tick: Tick) -> &Checkpoint {
        &self.checkpoints[self.checkpoints.partition_point(|it| it.tick <= tick).saturating_sub(1)]
    }

    /// Writes the run up to `now`, a world on this branch, with expectations of all that it has come to.
    pub fn export(&self, opened: &Scenario, now: &World, path: &Path) -> Result<(), scenario::Error> {
        let given = self.commands().take_while(|given| given.tick <= now.now());
        let expect = outcomes(now.defs()).into_iter().filter_map(|measure| {
            let text = format!("{} == {}", measure.text(), Value(measure.value(now)));
            Some(Expectation { when: When::At(now.now()), expr: Expr::compile(&text, now.defs()).ok()? })
        });
        let commands = given.map(|it| (it.tick, it.command.clone(), it.was_refused)).collect();
        Run { opened, commands, expect: expect.collect() }.export(path)
    }
}

impl fmt::Display for BranchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.pad("Main"),
            number => f.pad(&format!("Branch {number}")),
        }
    }
}
