//! Needs that arise, and those that have gone unmet too long.

use super::jobs;
use crate::world::{Cancellation, Claim, World};

pub(super) fn raise(world: &mut World) {
    let (defs, now) = (world.defs().clone(), world.now());
    for (id, _) in defs.needs.iter() {
        if world.hours_of(id).iter().any(|&hour| defs.clock.next_time(hour, now) == now) {
            world.raise_need(id);
        }
    }
    world.await_needs(now + 1);
}

/// Work in hand slows at once. A walk keeps the timetable that it was planned with.
pub(super) fn slow(world: &mut World) {
    for id in world.state().colonists.ids() {
        if world.review_slowness(id) {
            world.halve_pace_of_work(id);
        }
    }
}

pub(super) fn kill(world: &mut World) {
    let dying = world.state().colonists.iter().filter_map(|(id, colonist)| {
        colonist.doom(world.defs()).filter(|&(tick, _)| tick <= world.now()).map(|(_, need)| (id, need))
    });
    let dying: Vec<_> = dying.collect();
    for &(id, need) in &dying {
        jobs::cancel_holders(world, [Claim::Colonist(id)], Cancellation::ColonistDied);
        world.bury(id, need);
    }
    world.regroup(&Vec::from_iter(dying.into_iter().map(|(id, _)| id)));
}
