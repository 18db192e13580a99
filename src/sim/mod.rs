//! The rules: what stations do, who takes which job, and what commands mean.
//!
//! Between calls a world is at rest: no station could start, and no idle colonist has work.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod asks;
mod commands;
mod invariants;
mod jobs;
mod lending;
mod machines;
mod needs;
mod perks;
mod plans;
mod pools;
mod schedule;
mod setup;
mod stations;
mod storage;
mod walks;
mod works;

pub use commands::Refusal;
pub use plans::Plan;
pub use schedule::{Candidate, Verdict};
pub use setup::Setup;

use crate::base::StationId;
use crate::defs::RecipeId;
use crate::world::{Alarm, Blocker, Command, World};

/// Looks at a world each time that it comes to rest, and keeps its score. Goals are expressions, which
/// only a higher layer can read, so that layer has the public `step`, `apply` and `start`.
pub(crate) type Referee = fn(&mut World);

impl World {
    pub(crate) fn step_before(&mut self, referee: Referee) {
        self.turn_page();
        self.advance_clock();
        run_tick(self, referee);
    }

    pub(crate) fn apply_before(&mut self, referee: Referee, command: &Command) -> Result<(), Refusal> {
        self.turn_page();
        obey(self, referee, command)
    }

    /// Whether [`Self::apply`] would refuse this, and why.
    pub fn vet(&self, command: &Command) -> Result<(), Refusal> {
        commands::plan(self, command).map(drop)
    }
}

#[doc(hidden)]
impl World {
    /// The cycle that a station could start if it were free and had its worker, or why there is none.
    pub fn next_cycle(&self, station: StationId) -> Result<Plan, Blocker> {
        plans::plan_cycle(self, station)
    }

    /// Each material that a site or an opening has yet to get.
    pub fn materials_lacking(&self, station: StationId) -> Vec<Blocker> {
        works::shortages(self, station)
    }

    /// Everything that keeps a station from its next cycle of this recipe, but for the lack of a worker.
    pub fn hindrances(&self, station: StationId, recipe: RecipeId) -> Vec<Blocker> {
        plans::hindrances(self, station, recipe)
    }
}

fn run_tick(world: &mut World, referee: Referee) {
    while let Some(command) = world.take_scripted_command() {
        // A refusal is counted and logged, and the script goes on.
        commands::carry_out(world, &command).ok();
    }
    ring_alarms(world);
    world.move_belts();
    settle(world);
    referee(world);
    while let Some(command) = world.take_command_at_rest() {
        obey(world, referee, &command).ok();
    }
}

/// Carries out a command in a world at rest, and keeps the journal's events so far.
fn obey(world: &mut World, referee: Referee, command: &Command) -> Result<(), Refusal> {
    let outcome = commands::carry_out(world, command).map(|()| settle(world));
    referee(world);
    outcome
}

/// Lets stations and colonists respond to what has changed, until nobody has more to do this tick.
fn settle(world: &mut World) {
    loop {
        stations::review_woken(world);
        schedule::assign_jobs(world);
        // A job taken on the spot has a walk that ends at once.
        if !(ring_alarms(world) || lending::pass_on_a_share(world)) {
            break;
        }
    }
}

/// Returns whether any was due.
#[expect(clippy::redundant_closure, reason = "passed by name, it would not be inlined")]
fn ring_alarms(world: &mut World) -> bool {
    world.for_due_alarms(
        ring,
        #[inline(always)]
        |world, id| stations::end_cycle(world, id),
    )
}

fn ring(world: &mut World, alarm: Alarm) {
    match alarm {
        Alarm::NeedsArise => needs::raise(world),
        Alarm::NeedsSlow => needs::slow(world),
        Alarm::NeedsKill => needs::kill(world),
        Alarm::PatienceEnds => {
            world.age_zones();
            world.wake_all_idle();
        }
        Alarm::SupplyEnds => world.wakes().pools = true,
        Alarm::WorksEnd(station) => works::finish(world, station),
        Alarm::WalkEnds(colonist) => walks::end_walk(world, colonist),
        Alarm::AsksChange(station) => asks::age(world, station),
    }
}
