//! The cycles of stations that need no worker. One finishes and the next starts in the same tick, so that
//! a machine has no dead one.

use super::plans::{has_inputs, plan_cycle, products_fit};
use super::pools;
use super::stations::seek_shares;
use crate::base::{Ratio, StationId, Tick};
use crate::world::{Batch, Blocker, Station, Workings, World};

/// How far a machine has come with a cycle.
enum Stage {
    Idle,
    Running,
    /// It is over, and the products have room.
    Over,
}

/// Takes a machine as far as it can go, and says what stops it if anything does.
pub(super) fn run(world: &mut World, id: StationId, belts_have_moved: bool) -> Result<(), Blocker> {
    if world.state().stations[id].caps.uses_pools {
        seek_room(world, id);
    }
    match stage(&world.state().stations[id], world.now(), has_room)? {
        Stage::Idle => {}
        Stage::Running => return Ok(()),
        Stage::Over => {
            world.finish_cycle(id, None);
            world.heed_cycle(id);
        }
    }
    let caps = &world.state().stations[id].caps;
    // Or it would skip a recipe as blocked by the product that a belt is about to take.
    if caps.takes_turns && !belts_have_moved {
        return Ok(());
    }
    if caps.uses_pools {
        seek_shares(world, id);
    }
    let plan = plan_cycle(world, id)?;
    world.start_cycle(id, plan.recipe, Ratio::ONE);
    world.heed_cycle(id);
    Ok(())
}

/// What [`run`] comes to for a [plain machine](World::plain_machine), as most are.
#[inline(always)]
pub(super) fn run_plain(machine: &mut Workings) -> Result<(), Blocker> {
    match stage(machine.station(), machine.now(), plain_has_room)? {
        Stage::Idle => {}
        Stage::Running => return Ok(()),
        Stage::Over => _ = machine.finish(0, None),
    }
    start_plain(machine)
}

#[inline(always)]
pub(super) fn start_plain(machine: &mut Workings) -> Result<(), Blocker> {
    let station = machine.station();
    if !station.on {
        return Err(Blocker::SwitchedOff);
    }
    has_inputs(station, &station.caps.batches[0])?;
    machine.start();
    Ok(())
}

/// Whether running a machine would change it, or else what holds it up.
pub(super) fn would_run(world: &World, id: StationId) -> Result<bool, Blocker> {
    match stage(&world.state().stations[id], world.now(), has_room)? {
        Stage::Idle => plan_cycle(world, id).map(|_| true),
        Stage::Running => Ok(false),
        Stage::Over => Ok(true),
    }
}

/// Or else what keeps a cycle that is over from finishing.
#[inline(always)]
fn stage(
    station: &Station,
    now: Tick,
    has_room: impl FnOnce(&Station) -> Result<(), Blocker>,
) -> Result<Stage, Blocker> {
    match &station.cycle {
        None => Ok(Stage::Idle),
        Some(cycle) if cycle.ends > now => Ok(Stage::Running),
        Some(_) => match has_room(station) {
            Ok(()) => Ok(Stage::Over),
            Err(blocker) => Err(if station.on { blocker } else { Blocker::SwitchedOff }),
        },
    }
}

#[inline(never)]
fn has_room(station: &Station) -> Result<(), Blocker> {
    let batch = running_batch(station);
    products_fit(station, batch, None).and_then(|()| station.turns.allow(&batch.gives))
}

#[inline(always)]
fn plain_has_room(station: &Station) -> Result<(), Blocker> {
    if station.output.is_empty() { Ok(()) } else { has_room(station) }
}

/// Gets a machine room for the pooled products of a cycle that is over, or else a place in line.
fn seek_room(world: &mut World, id: StationId) {
    let station = &world.state().stations[id];
    if station.cycle.as_ref().is_some_and(|cycle| cycle.ends <= world.now()) {
        let batch = running_batch(station);
        if station.turns.allow(&batch.gives).is_err() && products_fit(station, batch, None).is_ok() {
            pools::seek(world, id, vec![batch.gives.clone()], None);
        }
    }
}

fn running_batch(station: &Station) -> &Batch {
    station.caps.batch(station.cycle.as_ref().expect("a cycle is running").recipe)
}
