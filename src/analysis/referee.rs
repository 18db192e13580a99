//! Runs a world with its goals watched. These are the only public ways to move one on, so none misses a goal.

use std::sync::Arc;

use super::{Expr, ExprError, Gauge};
use crate::base::Tick;
use crate::defs::{Aim, Defs};
use crate::sim::{Refusal, Setup};
use crate::world::{Command, Ending, World};

impl World {
    /// Advances one tick, at a cost in proportion to what happens in it.
    pub fn step(&mut self) {
        self.step_before(keep_score);
    }

    /// Carries out a command now, or changes nothing but the count of refusals.
    pub fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        self.apply_before(keep_score, command)
    }
}

impl Setup {
    /// Runs tick 0: its scripted commands, the needs of that hour, and the first cycles and jobs.
    pub fn start(self, script: Vec<(Tick, Command)>) -> World {
        self.start_before(keep_score, script)
    }
}

impl Aim {
    /// Read once. `defs` are those that it belongs to.
    pub fn expr(&self, defs: &Defs) -> Result<&Expr, &ExprError> {
        self.compiled.get_or_init(|| Expr::compile(&self.when, defs)).as_ref()
    }

    /// How near each of its comparisons is to holding, in the order written.
    pub fn gauges(&self, world: &World) -> Vec<Gauge> {
        self.expr(world.defs()).map(|expr| expr.gauges(world)).unwrap_or_default()
    }

    fn holds(&self, world: &World) -> bool {
        self.expr(world.defs()).is_ok_and(|expr| expr.holds(world))
    }
}

/// Steps come first, since a win may be `steps == 3`, and last, since a step may be `won`. A win and a
/// loss that come true together are a win.
fn keep_score(world: &mut World) {
    if world.defs().goal.aims().next().is_none() {
        return;
    }
    let defs = Arc::clone(world.defs());
    finish_steps(world);
    let has_come = |ending: &Ending| ending.aim(&defs.goal).is_some_and(|aim| aim.holds(world));
    if world.ending().is_none()
        && let Some(ending) = [Ending::Won, Ending::Lost].into_iter().find(has_come)
    {
        world.end_game(ending);
        finish_steps(world);
    }
}

fn finish_steps(world: &mut World) {
    while world.next_step().is_some_and(|step| step.holds(world)) {
        world.finish_step();
    }
}
