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

/// How a station's asks differ from what it wants now.
#[derive(PartialEq)]
pub(super) enum Drift {
    None,
    /// Only in whether the ask at this place completes a cycle, which changes with every item delivered.
    Urgency(usize),
    Other,
}

#[inline(always)]
pub(super) fn drift(world: &World, id: StationId, plan: Option<Plan>) -> Drift {
    let (asks, mut place, mut drift) = (&world.state().stations[id].asks[..], 0, Drift::None);
    wants(world, id, plan, |want, need, completes| {
        match asks.get(place).filter(|ask| ask.want == want && ask.need == need) {
            Some(ask) if ask.completes_cycle == completes => {}
            Some(_) if drift == Drift::None => drift = Drift::Urgency(place),
            _ => drift = Drift::Other,
        }
        place += 1;
    });
    if place == asks.len() { drift } else { Drift::Other }
}

/// Those that a station has already keep their age.
#[inline(never)]
pub(super) fn renew_asks(world: &mut World, id: StationId, plan: Option<Plan>) {
    if world.has_belt_in(id) {
        let_belts_go_first(world, id);
    }
    let (station, now) = (&world.state().stations[id], world.now());
    let (mut asks, mut has_become_urgent) = (SmallVec::new(), false);
    wants(world, id, plan, |want, need, completes_cycle| {
        let old = station.ask(want);
        has_become_urgent |= completes_cycle && old.is_some_and(|old| !old.completes_cycle);
        let (since, unserved_since) = old.map_or((now, now), |old| (old.since, old.unserved_since));
        asks.push(Ask { want, need, since, unserved_since, completes_cycle });
    });
    world.set_asks(id, asks);
    if has_become_urgent {
        world.renew_calls(id);
    }
}

/// A haul holds its place in the buffer for the whole walk, so one that took a place from a belt would
/// stop the line. Belts get a tick to fill any new place, and one that does is left to it for a while.
fn let_belts_go_first(world: &mut World, id: StationId) {
    let (station, now) = (&world.state().stations[id], world.now());
    let mut new = SmallVec::<[_; 2]>::new();
    wants(world, id, None, |want, _, _| {
        let has_waited = |&item: &ItemKindId| world.left_to_belts_as(id, item) == Some(now);
        new.extend(want.item().filter(|item| station.ask(want).is_none() && !has_waited(item)));
    });
    new.into_iter().for_each(|item| world.leave_to_belts(id, item, now + 1));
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
