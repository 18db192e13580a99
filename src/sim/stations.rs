//! What a station can do next.

use super::asks::{Drift, drift, renew_asks};
use super::{jobs, storage};
use crate::base::StationId;
use crate::defs::{Amount, ItemKindId, NeedId, Recipe, RecipeId};
use crate::world::{Blocker, Claim, Crew, Cycle, Station, Want, World};

/// A cycle that could start.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub recipe: RecipeId,
    /// The product that the worker would carry off.
    pub carried: Option<ItemKindId>,
}

pub(super) fn review_woken(world: &mut World) {
    world.for_woken_stations(review);
}

#[inline(always)]
pub(super) fn end_cycle(world: &mut World, id: StationId) {
    let cycle = world.state().stations.get(id).and_then(|station| station.cycle.as_ref());
    if cycle.is_some_and(|cycle| cycle.ends == world.now()) {
        match world.state().jobs.holder(Claim::Stand(id)) {
            Some(job) => jobs::finish_work(world, job),
            // The review, once the belts have moved, says what holds it up if anything still does.
            None => _ = run_machine(world, id),
        }
        world.wake_station(id);
    }
}

#[inline(always)]
fn review(world: &mut World, id: StationId) {
    let Some(station) = world.state().stations.get(id) else { return };
    let mut plan = None;
    if station.footprint.stand.is_some() {
        let blocker;
        (blocker, plan) = assess_workplace(world, id);
        world.set_blocker(id, blocker);
    } else {
        run_machine(world, id).unwrap_or_else(|blocker| world.set_blocker(id, Some(blocker)));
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
fn run_machine(world: &mut World, id: StationId) -> Result<(), Blocker> {
    if let Some(cycle) = &world.state().stations[id].cycle {
        if !can_finish(world, id, cycle)? {
            return Ok(());
        }
        world.finish_cycle(id, None);
    }
    plan_cycle(world, id).map(|plan| world.start_cycle(id, plan.recipe))
}

/// Whether a machine's cycle is over, or what keeps one that is from finishing.
#[inline(always)]
fn can_finish(world: &World, id: StationId, cycle: &Cycle) -> Result<bool, Blocker> {
    let station = &world.state().stations[id];
    if cycle.ends > world.now() {
        return Ok(false);
    }
    match products_fit(station, &world.defs().recipes[cycle.recipe], None) {
        Ok(()) => Ok(true),
        Err(blocker) => Err(if station.on { blocker } else { Blocker::SwitchedOff }),
    }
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

impl Plan {
    fn staffing(self, world: &World, id: StationId) -> Result<(), Blocker> {
        staffing(world, id, Want::Worker, world.defs().recipes[self.recipe].satisfies)
    }
}

/// Whether anyone, busy or not, both would do this for a station and can get to it. Work that satisfies
/// a need is only for those who have it.
pub(super) fn staffing(
    world: &World,
    id: StationId,
    want: Want,
    need: Option<NeedId>,
) -> Result<(), Blocker> {
    let (station, need) = (&world.state().stations[id], need.filter(|_| want == Want::Worker));
    let would = |crew: &&Crew| {
        crew.preferences.allows(station.kind, want) && need.is_none_or(|need| crew.needing[need] > 0)
    };
    let mut willing = world.crews().iter().filter(would).peekable();
    willing.peek().ok_or(Blocker::NobodyWilling)?;
    let can_come = willing.any(|crew| crew.reaches(world.nav(), station.tile_for(want)));
    if can_come { Ok(()) } else { Err(Blocker::CutOff) }
}

/// The first recipe in turn that could start, or else what stops the one that is closest to it.
#[inline(always)]
pub(super) fn plan_cycle(world: &World, id: StationId) -> Result<Plan, Blocker> {
    let station = &world.state().stations[id];
    if !station.on {
        return Err(Blocker::SwitchedOff);
    }
    if let Some(only) = station.caps.sole_recipe {
        return plan_recipe(world, id, station, only);
    }
    plan_in_turn(world, id, station)
}

#[inline(never)]
fn plan_in_turn(world: &World, id: StationId, station: &Station) -> Result<Plan, Blocker> {
    let (mut closest, mut unattended) = (None::<Blocker>, None);
    for (_, recipe) in station.recipes_in_turn(world.defs()) {
        match plan_recipe(world, id, station, recipe) {
            // A need that nobody can come for must not hold up the other recipes.
            Ok(plan) if station.footprint.stand.is_some() && plan.staffing(world, id).is_err() => {
                unattended = unattended.or(Some(plan));
            }
            Ok(plan) => return Ok(plan),
            Err(blocker) if closest.is_none_or(|other| blocker.state() > other.state()) => {
                closest = Some(blocker)
            }
            Err(_) => {}
        }
    }
    unattended.ok_or(closest.unwrap_or(Blocker::NoRecipe))
}

/// The checks come in the order of the states that they lead to.
#[inline(always)]
fn plan_recipe(world: &World, id: StationId, station: &Station, recipe: RecipeId) -> Result<Plan, Blocker> {
    let def = &world.defs().recipes[recipe];
    if let Some(need) = def.satisfies.filter(|&need| world.needing(need) == 0) {
        return Err(Blocker::NobodyNeeds(need));
    }
    let carried = if station.footprint.stand.is_some() { plan_delivery(world, id, def)? } else { None };
    for amount in &def.inputs {
        shortage(station, amount).map_or(Ok(()), Err)?;
    }
    Ok(Plan { recipe, carried })
}

/// The product that a worker would carry off, if all of them have somewhere to go.
#[inline(never)]
fn plan_delivery(world: &World, id: StationId, def: &Recipe) -> Result<Option<ItemKindId>, Blocker> {
    let carried = carried_product(world, id, def);
    if let Some(product) = carried.filter(|&product| !storage::has_room_for(world, id, product)) {
        return Err(Blocker::NoFreeTile(product));
    }
    products_fit(&world.state().stations[id], def, carried).map(|()| carried)
}

/// All that keeps a station from its next cycle of one recipe, where a plan stops at the first.
pub(super) fn hindrances(world: &World, id: StationId, recipe: RecipeId) -> Vec<Blocker> {
    let (station, recipes) = (&world.state().stations[id], &world.defs().recipes);
    let def = &recipes[recipe];
    let shortages = def.inputs.iter().filter_map(|it| shortage(station, it));
    match (&station.cycle, plan_recipe(world, id, station, recipe)) {
        _ if !station.on => vec![Blocker::SwitchedOff],
        (Some(finished), _) if station.blocker.is_some() => {
            overflows(station, &recipes[finished.recipe], None)
        }
        (_, Err(Blocker::Missing { .. })) => shortages.collect(),
        (_, Err(full @ Blocker::NoFreeTile(_))) => [full].into_iter().chain(shortages).collect(),
        (_, Err(Blocker::OutputFull(_))) => {
            overflows(station, def, carried_product(world, id, def)).into_iter().chain(shortages).collect()
        }
        (_, plan) => plan.err().into_iter().collect(),
    }
}

/// The first product that a route would take, or else the first that has a tile to go to.
fn carried_product(world: &World, id: StationId, recipe: &Recipe) -> Option<ItemKindId> {
    let by_hand = world.state().stations[id].footprint.stand.is_some() && !world.has_belt_out(id);
    let mut products = recipe.outputs.iter().map(|amount| amount.item).filter(|_| by_hand);
    if recipe.outputs.len() == 1 {
        return products.next();
    }
    products.min_by_key(|&it| (!storage::has_room_for(world, id, it), !storage::is_routed(world, id, it)))
}

#[inline(always)]
fn shortage(station: &Station, amount: &Amount) -> Option<Blocker> {
    let count = (amount.count.ceil() as u32).saturating_sub(station.input.count(amount.item));
    (count > 0).then_some(Blocker::Missing { item: amount.item, count })
}

/// Whether the output buffer has room for all of a cycle's products, but for one that is `carried` off.
#[inline(always)]
fn products_fit(station: &Station, recipe: &Recipe, carried: Option<ItemKindId>) -> Result<(), Blocker> {
    let mut first = None;
    for_overflows(station, recipe, carried, |item| first = first.or(Some(item)));
    first.map_or(Ok(()), |item| Err(Blocker::OutputFull(item)))
}

fn overflows(station: &Station, recipe: &Recipe, carried: Option<ItemKindId>) -> Vec<Blocker> {
    let mut all = Vec::new();
    for_overflows(station, recipe, carried, |item| all.push(Blocker::OutputFull(item)));
    all
}

#[inline(always)]
fn for_overflows(
    station: &Station,
    recipe: &Recipe,
    carried: Option<ItemKindId>,
    mut each: impl FnMut(ItemKindId),
) {
    let mut room_in_all =
        station.caps.output_total.map_or(u32::MAX, |cap| cap.saturating_sub(station.output.total()));
    for amount in &recipe.outputs {
        let count = amount.count.ceil() as u32 - u32::from(carried == Some(amount.item));
        if count > room_in_all || station.output.count(amount.item) + count > station.caps.output(amount.item)
        {
            each(amount.item);
        } else {
            room_in_all -= count;
        }
    }
}
