//! Runs jobs through their phases, as the table of transitions says.

use crate::base::{ColonistId, JobId, StationId};
use crate::world::{Cancellation, Claim, Job, Phase, Spread, Task, Trigger, World};

pub(super) fn begin(world: &mut World, colonist: ColonistId, task: Task) {
    let id = world.begin_job(colonist, task);
    walk_to_next_stop(world, id);
}

/// For a job whose colonist's walk has ended.
#[inline]
pub(super) fn arrive(world: &mut World, id: JobId) {
    let job = &world.state().jobs[id];
    match (job.phase, job.task) {
        (Phase::Work, _) => return,
        (Phase::Pickup, Task::Transport { item, .. }) => world.pick_up(id, item),
        _ => {}
    }
    advance(world, id, Trigger::Arrived);
}

pub(super) fn finish_work(world: &mut World, id: JobId) {
    let job = &world.state().jobs[id];
    let (colonist, cargo, Task::Production { station, recipe, .. }) = (job.colonist, job.cargo(), job.task)
    else {
        unreachable!("only production holds a stand")
    };
    if let Some(need) = world.defs().recipes[recipe].satisfies {
        world.satisfy(colonist, need);
    }
    let product = world.finish_cycle(station, cargo);
    world.stock_has_changed();
    match product {
        Some(product) => {
            world.pick_up(id, product);
            advance(world, id, Trigger::FinishedWithProduct);
        }
        None => advance(world, id, Trigger::FinishedEmptyHanded),
    }
}

pub(super) fn finish_building(world: &mut World, id: JobId) {
    advance(world, id, Trigger::FinishedEmptyHanded);
}

fn advance(world: &mut World, id: JobId, trigger: Trigger) {
    let &Job { colonist, task, phase, .. } = world.advance_job(id, trigger);
    match (phase, task) {
        (Phase::Done, _) => world.finish_job(id),
        (Phase::Work, Task::Production { station, recipe, .. }) => {
            world.start_cycle(station, recipe, world.working_speed(colonist));
            world.wake_station(station);
        }
        (Phase::Work, Task::Build { station }) => world.wake_station(station),
        _ => walk_to_next_stop(world, id),
    }
}

/// The colonist must be standing still.
pub(super) fn walk_to_next_stop(world: &mut World, id: JobId) {
    let job = &world.state().jobs[id];
    let (colonist, from) = (job.colonist, world.state().colonists[job.colonist].at);
    let stop = world.next_stop(job, from).expect("a job that walks has somewhere to go");
    if !world.head_for(colonist, stop) {
        cancel(world, id, Cancellation::NoWayTo(stop));
    }
}

/// Ends a job early. The inputs of its cycle go back in the buffer; what doesn't fit there, or is in
/// hand, goes to the nearest free tiles.
pub(super) fn cancel(world: &mut World, id: JobId, reason: Cancellation) {
    let job = world.abandon_job(id, reason);
    let items = match (job.phase, job.task) {
        (Phase::Work, Task::Production { station, .. }) => {
            let mut inputs = world.abort_cycle(station);
            inputs.retain(|&item| {
                let fits = world.input_room(station, item.kind) > 0;
                if fits {
                    world.put_input(station, item);
                }
                !fits
            });
            inputs
        }
        _ => job.held().collect(),
    };
    world.scatter(
        &items,
        world.state().colonists[job.colonist].at,
        Spread::Walk(world.access_of(job.colonist)),
    );
}

/// Cancels the jobs that hold any of these claims, oldest first.
pub(super) fn cancel_holders(
    world: &mut World,
    claims: impl IntoIterator<Item = Claim>,
    reason: Cancellation,
) {
    let mut ids: Vec<JobId> =
        claims.into_iter().flat_map(|claim| world.state().jobs.holders(claim)).copied().collect();
    ids.sort_unstable();
    ids.dedup();
    ids.into_iter().for_each(|id| cancel(world, id, reason));
}

/// The claims of hauls on their way to a station.
pub(super) fn inbound_claims(world: &World, id: StationId) -> Vec<Claim> {
    world.state().stations[id].caps.kinds_taken().map(|item| Claim::Input(id, item)).collect()
}
