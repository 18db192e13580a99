//! What stations do when a cycle ends, or something that they depend on changes.

use super::plans::{Plan, plan_cycle, plan_recipe};
use super::{asks, jobs, machines, pools, works};
use crate::base::{StationId, Tick};
use crate::world::{Blocker, Claim, Station, Want, World};

#[expect(clippy::redundant_closure, reason = "passed by name, it would not be inlined")]
pub(super) fn review_woken(world: &mut World) {
    world.for_nudged_machines(
        #[inline(always)]
        |world, id| review_routine(world, id),
    );
    pools::serve(world);
    loop {
        world.weigh_demand();
        world.for_woken_stations(review);
        if !(world.is_demand_stale() || pools::serve(world)) {
            break;
        }
    }
}

/// If anything then holds a machine up, its review says so once the belts have moved.
#[inline(always)]
pub(super) fn end_cycle(world: &mut World, id: StationId) {
    let Some(mut machine) = world.routine_machine(id) else { return end_any_cycle(world, id) };
    if is_due(machine.station(), machine.now()) {
        _ = machines::run_plain(&mut machine);
        world.nudge_machine(id);
    }
}

#[inline(never)]
fn end_any_cycle(world: &mut World, id: StationId) {
    if !world.state().stations.get(id).is_some_and(|station| is_due(station, world.now())) {
        return;
    }
    if let Some(mut machine) = world.plain_machine(id) {
        _ = machines::run_plain(&mut machine);
    } else if let Some(job) = world.state().jobs.holder(Claim::Stand(id)) {
        jobs::finish_work(world, job);
    } else {
        _ = machines::run(world, id, false);
    }
    world.wake_station(id);
}

#[inline(always)]
fn is_due(station: &Station, now: Tick) -> bool {
    station.cycle.as_ref().is_some_and(|cycle| cycle.ends == now)
}

#[inline(always)]
fn review_routine(world: &mut World, id: StationId) {
    let Some(mut machine) = world.routine_machine(id) else { return };
    if !machine.station().output.is_empty() {
        // What its belts have left must be offered to haulers.
        world.wake_station(id);
    } else if machine.station().cycle.is_none() {
        match machines::start_plain(&mut machine) {
            Ok(()) => world.stir_belts(id, false),
            Err(blocker) => machine.set_blocker(Some(blocker)),
        }
    }
}

fn review(world: &mut World, id: StationId) {
    if let Some(mut machine) = world.plain_machine(id) {
        machines::run_plain(&mut machine).unwrap_or_else(|blocker| machine.set_blocker(Some(blocker)));
        advertise(world, id, None);
        return world.take_up_routine(id);
    }
    let Some(station) = world.state().stations.get(id) else { return };
    if !station.is_built() {
        return works::review(world, id);
    }
    if station.footprint.stand.is_none() {
        machines::run(world, id, true).unwrap_or_else(|blocker| world.set_blocker(id, Some(blocker)));
        return advertise(world, id, None);
    }
    if station.caps.uses_pools {
        seek_shares(world, id);
    }
    let (blocker, plan) = assess_workplace(world, id);
    world.set_blocker(id, blocker);
    advertise(world, id, plan);
}

/// Tells colonists and belts what a station wants and has.
fn advertise(world: &mut World, id: StationId, plan: Option<Plan>) {
    asks::renew(world, id, plan);
    world.stir_belts(id, !world.state().stations[id].output.is_empty());
}

/// Whether a review would change nothing.
pub(super) fn is_at_rest(world: &World, id: StationId) -> bool {
    let station = &world.state().stations[id];
    if !station.is_built() {
        return works::is_at_rest(world, id);
    }
    let (blocker, plan) = match station.footprint.stand {
        Some(_) => assess_workplace(world, id),
        None => match machines::would_run(world, id) {
            Ok(true) => return false,
            stays => (stays.err(), None),
        },
    };
    station.blocker == blocker && asks::are_current(world, id, plan)
}

/// Gets a station the shares that are all it lacks for a cycle, or else a place in line.
pub(super) fn seek_shares(world: &mut World, id: StationId) {
    if world.state().jobs.holder(Claim::Stand(id)).is_some() {
        return;
    }
    let station = &world.state().stations[id];
    let (mut wishes, mut enough) = (Vec::new(), None);
    for batch in station.batches_in_turn().filter(|_| station.on && !station.is_spent()) {
        if !plan_recipe(world, id, station, batch).is_ok_and(|plan| plan.is_attended(world, id)) {
            continue;
        } else if station.turns.allow(&batch.to_start).is_ok() {
            enough = Some(batch.to_start.clone());
            break;
        } else if !wishes.contains(&batch.to_start) {
            wishes.push(batch.to_start.clone());
        }
    }
    // Nothing would wake it to think again, so an offer of work stands.
    if enough.is_some() && station.ask(Want::Worker).is_some() {
        wishes.clear();
    }
    pools::seek(world, id, wishes, enough.as_deref());
}

/// What holds up a station with a stand, and the cycle for which it should ask for a worker.
#[inline]
fn assess_workplace(world: &World, id: StationId) -> (Option<Blocker>, Option<Plan>) {
    let state = world.state();
    if state.stations[id].cycle.is_some() {
        return (None, None);
    }
    if let Some(job) = state.jobs.holder(Claim::Stand(id)) {
        return (Some(Blocker::WorkerOnTheWay(state.jobs[job].colonist)), None);
    }
    match plan_cycle(world, id) {
        Ok(plan) if plan.staffing(world, id) == Err(Blocker::CutOff) => (Some(Blocker::CutOff), Some(plan)),
        Ok(plan) => (Some(Blocker::OnOffer), Some(plan)),
        Err(blocker) => (Some(blocker), None),
    }
}
