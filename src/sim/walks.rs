//! Walks that end, walks that an edit breaks, and the step that an idle colonist takes out of the way.

use std::collections::BTreeSet;

use super::jobs;
use crate::base::{ColonistId, Cost, Dir, Terrain, Tile};
use crate::world::{Cancellation, Spread, World};

#[inline]
pub(super) fn end_walk(world: &mut World, id: ColonistId) {
    let Some(colonist) = world.state().colonists.get(id) else { return };
    if colonist.walk.as_ref().is_some_and(|walk| walk.ends() != world.now()) {
        return;
    }
    world.halt(id);
    if let Some(job) = world.state().jobs.of(id) {
        jobs::arrive(world, job);
    }
}

/// Starts an idle colonist on one step away from a stand or doorway, if it is in one.
///
/// One step at a time keeps it on the tile where the ledger has it, and so free for work throughout.
pub(super) fn step_aside(world: &mut World, id: ColonistId) {
    let Some(colonist) = world.state().colonists.get(id) else { return };
    let (from, access, nav) = (colonist.at, world.access_of(id), world.nav());
    if colonist.walk.is_some() || world.state().jobs.of(id).is_some() || !is_in_the_way(world, from) {
        return;
    }
    let steps =
        || Dir::ALL.into_iter().filter(|&dir| nav.can_step(access, from, dir)).map(|dir| from.step(dir));
    let clear = steps().filter(|&to| !is_in_the_way(world, to)).min_by_key(|&to| nav.step_cost(from, to));
    let step = clear.or_else(|| {
        let goal = world.flood(from, Spread::Walk(access)).find(|&tile| !is_in_the_way(world, tile))?;
        let mut survey = nav.survey(access, goal);
        steps().min_by_key(|&to| survey.distance(to, Cost::MAX).unwrap_or(Cost::MAX) + from.octile(to))
    });
    if let Some(to) = step {
        world.set_out(id, &[to]);
    }
}

fn is_in_the_way(world: &World, tile: Tile) -> bool {
    world.terrain()[tile] == Terrain::Door
        || world.station_at(tile).is_some_and(|id| world.state().stations[id].footprint.stand == Some(tile))
}

/// Deals with a tile that has become impassable, for everyone or for some, and with the jobs of those whom it may
/// have `cut_off`.
pub(super) fn tile_closed(world: &mut World, tile: Tile, mut cut_off: BTreeSet<ColonistId>) {
    let mut broken = world.colonists_passing(tile);
    broken.retain(|&id| leave_barred_door(world, id) || world.impossible_step(id).is_some());
    cut_off.extend(&broken);
    for id in broken {
        world.halt(id);
        world.wakes().colonists.push(id);
        if let Some(job) = world.state().jobs.of(id) {
            jobs::walk_to_next_stop(world, job);
        }
    }
    let jobs: BTreeSet<_> = cut_off.into_iter().filter_map(|id| world.state().jobs.of(id)).collect();
    let stranded = jobs.into_iter().filter_map(|id| {
        let job = &world.state().jobs[id];
        let (access, here) =
            (world.access_of(job.colonist), world.state().colonists[job.colonist].position(world.now()));
        Some((id, world.stops_ahead(job, here).find(|&stop| !world.nav().connected(access, here, stop))?))
    });
    for (id, stop) in stranded.collect::<Vec<_>>() {
        jobs::cancel(world, id, Cancellation::NoWayTo(stop));
    }
}

/// Puts a colonist who is in a doorway that it may not use back on the side that it came from.
/// Returns whether it was in one.
pub(super) fn leave_barred_door(world: &mut World, id: ColonistId) -> bool {
    let (colonist, access, now) = (&world.state().colonists[id], world.access_of(id), world.now());
    let door = colonist.position(now);
    if world.nav().is_passable(access, door) {
        return false;
    }
    let came_from = colonist.walk.as_ref().map(|walk| match walk.steps_taken(now) {
        taken @ 2.. => walk.steps[taken - 2].0,
        _ => colonist.at,
    });
    let mut ways_out = came_from.into_iter().chain(Dir::STRAIGHT.map(|dir| door.step(dir)));
    let way_out = ways_out.find(|&tile| world.nav().is_passable(access, tile));
    world.halt(id);
    if let Some(tile) = way_out {
        world.shift(id, tile);
    }
    true
}
