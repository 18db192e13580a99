//! What stations do when a cycle ends, or something that they depend on changes.

use super::asks::{Drift, drift, renew_asks};
use super::plans::{Plan, plan_cycle, plan_recipe, products_fit};
use super::{jobs, pools, works};
use crate::base::{Ratio, StationId};
use crate::world::{Batch, Blocker, Claim, Cycle, Station, Want, World};

pub(super) fn review_woken(world: &mut World) {
    pools::serve(world);
    loop {
        world.weigh_demand();
        world.for_woken_stations(review);
        if !(world.is_demand_stale() || pools::serve(world)) {
            break;
        }
    }
}

#[inline(always)]
pub(super) fn end_cycle(world: &mut World, id: StationId) {
    let cycle = world.state().stations.get(id).and_then(|station| station.cycle.as_ref());
    if cycle.is_some_and(|cycle| cycle.ends == world.now()) {
        match world.state().jobs.holder(Claim::Stand(id)) {
            Some(job) => jobs::finish_work(world, job),
            // The review, once the belts have moved, says what holds it up if anything still does.
            None => _ = run_machine(world, id, false),
        }
        world.wake_station(id);
    }
}

#[inline(always)]
fn review(world: &mut World, id: StationId) {
    let Some(station) = world.state().stations.get(id) else { return };
    if !station.is_built() {
        return works::review(world, id);
    }
    let mut plan = None;
    if station.footprint.stand.is_some() {
        if station.caps.uses_pools {
            seek_shares(world, id);
        }
        let blocker;
        (blocker, plan) = assess_workplace(world, id);
        world.set_blocker(id, blocker);
    } else {
        run_machine(world, id, true).unwrap_or_else(|blocker| world.set_blocker(id, Some(blocker)));
    }
    match drift(world, id, plan) {
        Drift::None => {}
        Drift::Urgency(place) => world.toggle_urgency(id, place),
        Drift::Other => renew_asks(world, id, plan),
    }
    world.refresh_listing(id);
    world.stir_belts(id);
}

/// Whether a review would change nothing.
pub(super) fn is_at_rest(world: &World, id: StationId) -> bool {
    let station = &world.state().stations[id];
    if !station.is_built() {
        return works::is_at_rest(world, id);
    }
    let (blocker, plan) = match station.footprint.stand {
        Some(_) => assess_workplace(world, id),
        None => {
            let plan = || plan_cycle(world, id).map(|_| true);
            match station.cycle.as_ref().map_or_else(plan, |cycle| can_finish(world, id, cycle)) {
                Ok(true) => return false,
                stays => (stays.err(), None),
            }
        }
    };
    station.blocker == blocker && drift(world, id, plan) == Drift::None
}

/// Finishes and starts in the same tick, so that a machine has no dead one.
#[inline(always)]
fn run_machine(world: &mut World, id: StationId, belts_have_moved: bool) -> Result<(), Blocker> {
    let station = &world.state().stations[id];
    if !station.caps.is_plain {
        return run_any_machine(world, id, belts_have_moved);
    }
    if let Some(cycle) = &station.cycle {
        if !can_finish(world, id, cycle)? {
            return Ok(());
        }
        world.finish_cycle(id, None);
        world.count_cycle(id);
    }
    start_machine(world, id)
}

#[inline(never)]
fn run_any_machine(world: &mut World, id: StationId, belts_have_moved: bool) -> Result<(), Blocker> {
    seek_room(world, id);
    if let Some(cycle) = &world.state().stations[id].cycle {
        if !can_finish(world, id, cycle)? {
            return Ok(());
        }
        world.finish_cycle(id, None);
        world.count_cycle(id);
    }
    // Or it would skip a recipe as blocked by the product that a belt is about to take.
    if world.state().stations[id].caps.takes_turns && !belts_have_moved {
        return Ok(());
    }
    if world.state().stations[id].caps.uses_pools {
        seek_shares(world, id);
    }
    start_machine(world, id)
}

#[inline(always)]
fn start_machine(world: &mut World, id: StationId) -> Result<(), Blocker> {
    let plan = plan_cycle(world, id)?;
    world.start_cycle(id, plan.recipe, Ratio::ONE);
    world.count_cycle(id);
    Ok(())
}

/// Whether a machine's cycle is over, or what keeps one that is from finishing.
#[inline(always)]
fn can_finish(world: &World, id: StationId, cycle: &Cycle) -> Result<bool, Blocker> {
    let station = &world.state().stations[id];
    if cycle.ends > world.now() {
        return Ok(false);
    }
    let room = match station.caps.is_plain {
        true => products_fit(station, &station.caps.batches[0], None),
        false => has_room_to_finish(station, station.caps.batch(cycle.recipe)),
    };
    room.map(|()| true).map_err(|blocker| if station.on { blocker } else { Blocker::SwitchedOff })
}

#[inline(never)]
fn has_room_to_finish(station: &Station, batch: &Batch) -> Result<(), Blocker> {
    products_fit(station, batch, None).and_then(|()| station.turns.allow(&batch.gives))
}

/// Gets a machine room for the pooled products of a cycle that is over, or else a place in line.
fn seek_room(world: &mut World, id: StationId) {
    let station = &world.state().stations[id];
    let Some(cycle) = station.cycle.as_ref().filter(|cycle| cycle.ends <= world.now()) else { return };
    let batch = station.caps.batch(cycle.recipe);
    if station.turns.allow(&batch.gives).is_err() && products_fit(station, batch, None).is_ok() {
        pools::seek(world, id, vec![batch.gives.clone()], None);
    }
}

/// Gets a station the shares that are all it lacks for a cycle, or else a place in line.
#[inline(never)]
fn seek_shares(world: &mut World, id: StationId) {
    if world.state().jobs.holder(Claim::Stand(id)).is_some() {
        return;
    }
    let station = &world.state().stations[id];
    let (mut wishes, mut enough) = (Vec::new(), None);
    for batch in station.batches_in_turn().filter(|_| station.on && !station.is_spent()) {
        if !plan_recipe(world, id, station, batch, false).is_ok_and(|plan| plan.is_attended(world, id)) {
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
#[inline(never)]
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
