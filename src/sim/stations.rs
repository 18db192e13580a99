//! What a station can do next, and what it asks of colonists.

use smallvec::SmallVec;

use super::{jobs, storage};
use crate::base::StationId;
use crate::defs::{ItemKindId, Recipe, RecipeId};
use crate::world::{Ask, Blocker, Claim, Station, Want, World};

/// A cycle that could start.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub recipe: RecipeId,
    /// The product that the worker would carry off.
    pub carried: Option<ItemKindId>,
}

pub(super) fn review_woken(world: &mut World) {
    let mut woken = Vec::new();
    world.take_woken_stations(&mut woken);
    for id in woken {
        if world.state().stations.contains(id) {
            review(world, id);
        }
    }
}

pub(super) fn end_cycle(world: &mut World, id: StationId) {
    let cycle = world.state().stations.get(id).and_then(|station| station.cycle.as_ref());
    if cycle.is_some_and(|cycle| cycle.ends == world.now()) {
        match world.state().jobs.holder(Claim::Stand(id)) {
            Some(job) => jobs::finish_work(world, job),
            None => run_machine(world, id),
        }
        world.wake_station(id);
    }
}

fn review(world: &mut World, id: StationId) {
    let plan = if world.state().stations[id].footprint.stand.is_some() {
        let (blocker, plan) = assess_workplace(world, id);
        world.set_blocker(id, blocker);
        plan
    } else {
        run_machine(world, id);
        None
    };
    let asks = asks(world, id, plan);
    let was_urgent = |want| world.state().stations[id].ask(want).is_none_or(|old| old.completes_cycle);
    let has_become_urgent = asks.iter().any(|ask| ask.completes_cycle && !was_urgent(ask.want));
    world.set_asks(id, asks);
    world.stir_belts(id);
    if has_become_urgent {
        world.renew_calls(id);
    }
}

/// Whether a review would change nothing.
pub(super) fn is_at_rest(world: &World, id: StationId) -> bool {
    let station = &world.state().stations[id];
    let (blocker, plan) = match station.footprint.stand {
        Some(_) => assess_workplace(world, id),
        None => match next_for_machine(world, id) {
            Ok(Motion::Continue) => (None, None),
            Ok(_) => return false,
            Err(blocker) => (Some(blocker), None),
        },
    };
    station.blocker == blocker && station.asks == asks(world, id, plan)
}

enum Motion {
    Continue,
    Finish,
    Start(RecipeId),
}

/// Finishes and starts in the same tick, so that a machine has no dead one.
fn run_machine(world: &mut World, id: StationId) {
    loop {
        match next_for_machine(world, id) {
            Ok(Motion::Continue) => return,
            Ok(Motion::Finish) => _ = world.finish_cycle(id, None),
            Ok(Motion::Start(recipe)) => return world.start_cycle(id, recipe),
            Err(blocker) => return world.set_blocker(id, Some(blocker)),
        }
    }
}

fn next_for_machine(world: &World, id: StationId) -> Result<Motion, Blocker> {
    let station = &world.state().stations[id];
    match &station.cycle {
        None => plan_cycle(world, id).map(|plan| Motion::Start(plan.recipe)),
        Some(cycle) if cycle.ends > world.now() => Ok(Motion::Continue),
        Some(cycle) => match products_fit(world, station, &world.defs().recipes[cycle.recipe], None) {
            Ok(()) => Ok(Motion::Finish),
            Err(blocker) => Err(if station.on { blocker } else { Blocker::SwitchedOff }),
        },
    }
}

/// What holds up a station with a stand, and the cycle for which it should ask for a worker.
fn assess_workplace(world: &World, id: StationId) -> (Option<Blocker>, Option<Plan>) {
    let state = world.state();
    if state.stations[id].cycle.is_some() {
        return (None, None);
    }
    if let Some(job) = state.jobs.holder(Claim::Stand(id)) {
        return (Some(Blocker::WorkerOnTheWay(state.jobs[job].colonist)), None);
    }
    match plan_cycle(world, id) {
        Ok(plan) if staffing(world, id, Want::Worker) == Err(Blocker::CutOff) => {
            (Some(Blocker::CutOff), Some(plan))
        }
        Ok(plan) => (Some(Blocker::OnOffer), Some(plan)),
        Err(blocker) => (Some(blocker), None),
    }
}

/// Whether anyone, busy or not, both would do this for a station and can get to it.
pub(super) fn staffing(world: &World, id: StationId, want: Want) -> Result<(), Blocker> {
    let station = &world.state().stations[id];
    let mut willing =
        world.crews().iter().filter(|crew| crew.preferences.allows(station.kind, want)).peekable();
    willing.peek().ok_or(Blocker::NobodyWilling)?;
    let can_come =
        willing.any(|crew| world.nav().island_at(crew.access, station.tile_for(want)) == Some(crew.island));
    if can_come { Ok(()) } else { Err(Blocker::CutOff) }
}

/// The first recipe in turn that could start, or else what stops the one that is closest to it.
pub(super) fn plan_cycle(world: &World, id: StationId) -> Result<Plan, Blocker> {
    let station = &world.state().stations[id];
    if !station.on {
        return Err(Blocker::SwitchedOff);
    }
    let mut closest: Option<Blocker> = None;
    for (_, recipe) in station.recipes_in_turn(world.defs()) {
        match plan_recipe(world, id, recipe) {
            Ok(plan) => return Ok(plan),
            Err(blocker) if closest.is_none_or(|other| blocker.state() > other.state()) => {
                closest = Some(blocker)
            }
            Err(_) => {}
        }
    }
    Err(closest.unwrap_or(Blocker::NoRecipe))
}

/// The checks come in the order of the states that they lead to.
fn plan_recipe(world: &World, id: StationId, recipe: RecipeId) -> Result<Plan, Blocker> {
    let (station, def) = (&world.state().stations[id], &world.defs().recipes[recipe]);
    if let Some(need) = def.satisfies.filter(|&need| world.needing(need) == 0) {
        return Err(Blocker::NobodyNeeds(need));
    }
    let carried = carried_product(world, id, def);
    if station.footprint.stand.is_some() {
        if let Some(product) = carried.filter(|&product| !storage::has_room_for(world, id, product)) {
            return Err(Blocker::NoFreeTile(product));
        }
        products_fit(world, station, def, carried)?;
    }
    shortages(station, def).next().map_or(Ok(Plan { recipe, carried }), Err)
}

/// All that keeps a station from its next cycle of one recipe, where a plan stops at the first.
pub(super) fn hindrances(world: &World, id: StationId, recipe: RecipeId) -> Vec<Blocker> {
    let (station, recipes) = (&world.state().stations[id], &world.defs().recipes);
    let def = &recipes[recipe];
    match (&station.cycle, plan_recipe(world, id, recipe)) {
        _ if !station.on => vec![Blocker::SwitchedOff],
        (Some(finished), _) if station.blocker.is_some() => {
            overflows(world, station, &recipes[finished.recipe], None).collect()
        }
        (_, Err(Blocker::Missing { .. })) => shortages(station, def).collect(),
        (_, Err(Blocker::OutputFull(_))) => {
            overflows(world, station, def, carried_product(world, id, def)).collect()
        }
        (_, plan) => plan.err().into_iter().collect(),
    }
}

fn carried_product(world: &World, id: StationId, recipe: &Recipe) -> Option<ItemKindId> {
    let by_hand = world.state().stations[id].footprint.stand.is_some() && !world.has_belt_out(id);
    recipe.outputs.first().map(|amount| amount.item).filter(|_| by_hand)
}

fn shortages(station: &Station, recipe: &Recipe) -> impl Iterator<Item = Blocker> {
    recipe.inputs.iter().filter_map(|amount| {
        let count = amount.count.saturating_sub(station.input.count(amount.item));
        (count > 0).then_some(Blocker::Missing { item: amount.item, count })
    })
}

/// Whether the output buffer has room for all of a cycle's products, but for one that is `carried` off.
fn products_fit(
    world: &World,
    station: &Station,
    recipe: &Recipe,
    carried: Option<ItemKindId>,
) -> Result<(), Blocker> {
    overflows(world, station, recipe, carried).next().map_or(Ok(()), Err)
}

fn overflows(
    world: &World,
    station: &Station,
    recipe: &Recipe,
    carried: Option<ItemKindId>,
) -> impl Iterator<Item = Blocker> {
    let total_cap = world.defs().stations[station.kind].output_total;
    let mut room_in_all = total_cap.map_or(u32::MAX, |cap| cap.saturating_sub(station.output.total()));
    recipe.outputs.iter().filter_map(move |amount| {
        let count = amount.count - u32::from(carried == Some(amount.item));
        if count > room_in_all || station.output.count(amount.item) + count > station.caps.output(amount.item)
        {
            return Some(Blocker::OutputFull(amount.item));
        }
        room_in_all -= count;
        None
    })
}

/// The jobs that a station should have on offer. Those that it has already keep their age.
fn asks(world: &World, id: StationId, plan: Option<Plan>) -> SmallVec<[Ask; 2]> {
    let (station, now) = (&world.state().stations[id], world.now());
    let ask = |want, need, completes_cycle| {
        let (since, unserved_since) =
            station.ask(want).map_or((now, now), |old| (old.since, old.unserved_since));
        Ask { want, need, since, unserved_since, completes_cycle }
    };
    let mut asks = SmallVec::new();
    if let Some(plan) = plan {
        asks.push(ask(Want::Worker, world.defs().recipes[plan.recipe].satisfies, false));
    }
    for intake in station.caps.inputs.iter().filter(|intake| world.input_room(id, intake.item) > 0) {
        asks.push(ask(Want::Input(intake.item), intake.need, completes_cycle(world, id, intake.item)));
    }
    asks
}

/// Whether a station has part of some cycle's inputs, in or on their way, and this is among the rest.
fn completes_cycle(world: &World, id: StationId, item: ItemKindId) -> bool {
    let defs = world.defs();
    world.state().stations[id].recipes(defs).iter().map(|&recipe| &defs.recipes[recipe].inputs).any(
        |inputs| {
            inputs.iter().any(|amount| world.supplied(id, amount.item) > 0)
                && inputs.iter().any(|amount| amount.item == item && world.supplied(id, item) < amount.count)
        },
    )
}
