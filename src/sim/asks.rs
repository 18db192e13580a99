//! What a station asks of colonists.

use smallvec::SmallVec;

use super::plans::Plan;
use super::works;
use crate::base::StationId;
use crate::defs::{ItemKindId, NeedId};
use crate::world::{Ask, Intake, Portion, Want, World};

/// Calls `each` with the jobs that a station should have on offer: what it wants, for which need, and
/// whether that completes a cycle.
#[inline(always)]
fn wants(world: &World, id: StationId, plan: Option<Plan>, mut each: impl FnMut(Want, Option<NeedId>, bool)) {
    let station = &world.state().stations[id];
    if let Some(plan) = plan {
        each(Want::Worker, world.defs().recipes[plan.recipe].satisfies, false);
    } else if !station.is_built() && works::wants_worker(world, id) {
        each(Want::Worker, None, false);
    }
    if station.caps.inputs.is_empty() || world.input_room_in_all(id) == 0 {
        return;
    }
    if station.caps.has_tags() {
        for (intake, completes) in wants_among_tags(world, id) {
            each(Want::Input(intake.item), intake.need, completes);
        }
        return;
    }
    let has_several = station.caps.inputs.len() > 1;
    for intake in &station.caps.inputs {
        if station.left_to_belts_until(intake.item).is_some_and(|until| until > world.now()) {
            continue;
        }
        let supplied = world.supplied(id, intake.item);
        if supplied < intake.cap {
            let completes =
                (has_several || supplied > 0) && completes_cycle(world, id, intake.item, supplied);
            each(Want::Input(intake.item), intake.need, completes);
        }
    }
}

/// The inputs that a station with tags should ask for, and whether each completes a cycle.
#[inline(never)]
fn wants_among_tags(world: &World, id: StationId) -> SmallVec<[(Intake, bool); 2]> {
    let caps = &world.state().stations[id].caps;
    let is_wanted = |intake: &&Intake| {
        world.left_to_belts_as(id, intake.item).is_none_or(|until| until <= world.now())
            && world.input_room(id, intake.item) > 0
    };
    let has_part = |inputs: &[Portion]| inputs.iter().any(|input| world.supplied_as(id, input.item) > 0);
    let completes = |item| match world.state().stations[id].is_built() {
        true => caps.batches.iter().any(|it| has_part(&it.inputs) && world.would_lack(id, &it.inputs, item)),
        false => works::is_part_supplied(world, id),
    };
    caps.inputs.iter().filter(is_wanted).map(|&intake| (intake, completes(intake.item))).collect()
}

/// What a station should be asking for now. Those that it has already keep their age.
#[inline(always)]
fn due(world: &World, id: StationId, plan: Option<Plan>, asks: &mut SmallVec<[Ask; 2]>) {
    let (station, now) = (&world.state().stations[id], world.now());
    wants(world, id, plan, |want, need, completes_cycle| {
        let (since, unserved_since) =
            station.ask(want).map_or((now, now), |old| (old.since, old.unserved_since));
        asks.push(Ask { want, need, since, unserved_since, completes_cycle });
    });
}

pub(super) fn are_current(world: &World, id: StationId, plan: Option<Plan>) -> bool {
    let mut asks = SmallVec::new();
    due(world, id, plan, &mut asks);
    asks == world.state().stations[id].asks
}

/// Brings a station's asks, and its entries in the ledger, up to date.
#[inline(always)]
pub(super) fn renew(world: &mut World, id: StationId, plan: Option<Plan>) {
    let mut asks = SmallVec::new();
    due(world, id, plan, &mut asks);
    if world.has_belt_in(id) {
        let_belts_go_first(world, id, plan, &mut asks);
    }
    if asks[..] == world.state().stations[id].asks[..] {
        world.refresh_listing(id);
    } else {
        world.set_asks(id, asks);
    }
}

/// A haul holds its place in the buffer for the whole walk, so one that took a place from a belt would
/// stop the line. Belts get a tick to fill any new place, and one that does is left to it for a while.
fn let_belts_go_first(world: &mut World, id: StationId, plan: Option<Plan>, asks: &mut SmallVec<[Ask; 2]>) {
    let (station, now) = (&world.state().stations[id], world.now());
    let has_waited = |&item: &ItemKindId| world.left_to_belts_as(id, item) == Some(now);
    let new = asks.iter().filter(|ask| station.ask(ask.want).is_none()).filter_map(|ask| ask.want.item());
    let new: SmallVec<[_; 2]> = new.filter(|item| !has_waited(item)).collect();
    if !new.is_empty() {
        new.into_iter().for_each(|item| world.leave_to_belts(id, item, now + 1));
        asks.clear();
        due(world, id, plan, asks);
    }
}

/// Whether a station has part of some cycle's inputs, in or on their way, and this is among the rest.
fn completes_cycle(world: &World, id: StationId, item: ItemKindId, supplied: u32) -> bool {
    if !world.state().stations[id].is_built() {
        return works::is_part_supplied(world, id);
    }
    world.state().stations[id].caps.batches.iter().map(|batch| &batch.inputs).any(|inputs| {
        inputs.iter().any(|amount| amount.item == item && supplied < amount.count)
            && (supplied > 0 || inputs.iter().any(|amount| world.supplied(id, amount.item) > 0))
    })
}

/// For when an ask may have become overdue, or a belt's time may be up. Only the second takes a review.
pub(super) fn age(world: &mut World, id: StationId) {
    match world.state().stations.get(id) {
        Some(station) if station.left_to_belts.is_empty() && !station.caps.uses_pools => {
            world.refresh_listing(id)
        }
        _ => world.heed_asks_alarm(id),
    }
}
