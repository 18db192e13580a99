//! Which cycle a station could start, or what stops it.

use super::{pools, storage};
use crate::base::StationId;
use crate::defs::{ItemKindId, RecipeId};
use crate::world::{Batch, Blocker, Portion, Station, StationState, Want, World};

/// A cycle that could start.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub recipe: RecipeId,
    /// The product that the worker would carry off.
    pub carried: Option<ItemKindId>,
}

impl Plan {
    pub(super) fn staffing(self, world: &World, id: StationId) -> Result<(), Blocker> {
        world.staffing(&world.state().stations[id], Want::Worker, world.defs().recipes[self.recipe].satisfies)
    }

    pub(super) fn is_attended(self, world: &World, id: StationId) -> bool {
        world.state().stations[id].footprint.stand.is_none() || self.staffing(world, id).is_ok()
    }
}

/// The first recipe in turn that could start, or else what stops the one that is closest to it.
#[inline(always)]
pub(super) fn plan_cycle(world: &World, id: StationId) -> Result<Plan, Blocker> {
    let station = &world.state().stations[id];
    if !station.on {
        return Err(Blocker::SwitchedOff);
    }
    if station.caps.is_plain {
        return plan_recipe(world, id, station, &station.caps.batches[0]);
    }
    plan_in_turn(world, id, station)
}

#[inline(never)]
fn plan_in_turn(world: &World, id: StationId, station: &Station) -> Result<Plan, Blocker> {
    if station.is_spent() {
        return Err(Blocker::Depleted);
    }
    // A machine looks for room only once it has the inputs, so for it that is the last step.
    let is_machine = station.footprint.stand.is_none();
    let closeness = |it: Blocker| (is_machine && it.state() == StationState::Blocked, it.state());
    let (mut closest, mut unattended) = (None::<Blocker>, None);
    for batch in station.batches_in_turn() {
        let plan = plan_recipe(world, id, station, batch);
        // Work that nobody can come for must not hold up the other recipes, nor have a share set aside.
        if let Some(plan) = plan.ok().filter(|plan| !plan.is_attended(world, id)) {
            unattended = unattended.or(Some(plan));
            continue;
        }
        match plan.and_then(|plan| station.turns.allow(&batch.to_start).map(|()| plan)) {
            Ok(plan) => return Ok(plan),
            Err(blocker) if closest.is_none_or(|other| closeness(blocker) > closeness(other)) => {
                closest = Some(blocker)
            }
            Err(_) => {}
        }
    }
    unattended.ok_or(closest.unwrap_or(Blocker::NoRecipe))
}

/// All but the pooled items.
#[inline(always)]
pub(super) fn plan_recipe(
    world: &World,
    id: StationId,
    station: &Station,
    batch: &Batch,
) -> Result<Plan, Blocker> {
    world.standby(batch.recipe).map_or(Ok(()), Err)?;
    let mut carried = None;
    if station.footprint.stand.is_some() {
        carried = plan_delivery(world, id, batch)?;
    }
    if station.caps.has_tags() {
        world.shortages(station, &batch.inputs).first().map_or(Ok(()), |&short| Err(missing(short)))?;
    } else {
        has_inputs(station, batch)?;
    }
    if station.caps.takes_turns && station.footprint.stand.is_none() {
        products_fit(station, batch, None)?;
    }
    Ok(Plan { recipe: batch.recipe, carried })
}

/// For a station that asks for no tag.
#[inline(always)]
pub(super) fn has_inputs(station: &Station, batch: &Batch) -> Result<(), Blocker> {
    for &Portion { item, count } in &batch.inputs {
        let held = station.input.count(item);
        if held < count {
            return Err(Blocker::Missing { item, count: count - held });
        }
    }
    Ok(())
}

/// The product that a worker would carry off, if the work is needed and all of them have somewhere to go.
#[inline(never)]
fn plan_delivery(world: &World, id: StationId, batch: &Batch) -> Result<Option<ItemKindId>, Blocker> {
    if let Some(need) = world.defs().recipes[batch.recipe].satisfies.filter(|&need| world.needing(need) == 0)
    {
        return Err(Blocker::NobodyNeeds(need));
    }
    let carried = carried_product(world, id, batch);
    if let Some(product) = carried.filter(|&product| !storage::has_room_for(world, id, product)) {
        return Err(Blocker::NoFreeTile(product));
    }
    products_fit(&world.state().stations[id], batch, carried).map(|()| carried)
}

/// All that keeps a station from its next cycle of one recipe, where a plan stops at the first.
pub(super) fn hindrances(world: &World, id: StationId, recipe: RecipeId) -> Vec<Blocker> {
    let station = &world.state().stations[id];
    let Some(batch) = station.caps.batches.iter().find(|batch| batch.recipe == recipe) else {
        return vec![Blocker::NoRecipe];
    };
    let shortages = world.shortages(station, &batch.inputs).into_iter().map(missing);
    let lacks = shortages.chain(pools::hindrances(world, id, &batch.to_start));
    match (&station.cycle, plan_recipe(world, id, station, batch)) {
        _ if !station.on => vec![Blocker::SwitchedOff],
        (Some(finished), _) if station.blocker.is_some() => {
            let finished = station.caps.batch(finished.recipe);
            overflows(station, finished, None)
                .into_iter()
                .chain(pools::hindrances(world, id, &finished.gives))
                .collect()
        }
        _ if station.is_spent() => vec![Blocker::Depleted],
        (_, Ok(_) | Err(Blocker::Missing { .. })) => lacks.collect(),
        (_, Err(full @ Blocker::NoFreeTile(_))) => [full].into_iter().chain(lacks).collect(),
        (_, Err(Blocker::OutputFull(_))) => {
            overflows(station, batch, carried_product(world, id, batch)).into_iter().chain(lacks).collect()
        }
        (_, Err(other)) => vec![other],
    }
}

/// The first product that a route would take, or else the first that has a tile to go to.
#[inline]
fn carried_product(world: &World, id: StationId, batch: &Batch) -> Option<ItemKindId> {
    let by_hand = world.state().stations[id].footprint.stand.is_some() && !world.has_belt_out(id);
    let mut products = batch.outputs.iter().map(|amount| amount.item).filter(|_| by_hand);
    if batch.outputs.len() == 1 {
        return products.next();
    }
    products.min_by_key(|&it| (!storage::has_room_for(world, id, it), !storage::is_routed(world, id, it)))
}

fn missing(Portion { item, count }: Portion) -> Blocker {
    Blocker::Missing { item, count }
}

/// Whether the output buffer has room for all of a cycle's products, but for one that is `carried` off.
#[inline(always)]
pub(super) fn products_fit(
    station: &Station,
    batch: &Batch,
    carried: Option<ItemKindId>,
) -> Result<(), Blocker> {
    let mut first = None;
    for_overflows(station, batch, carried, |item| first = first.or(Some(item)));
    first.map_or(Ok(()), |item| Err(Blocker::OutputFull(item)))
}

fn overflows(station: &Station, batch: &Batch, carried: Option<ItemKindId>) -> Vec<Blocker> {
    let mut all = Vec::new();
    for_overflows(station, batch, carried, |item| all.push(Blocker::OutputFull(item)));
    all
}

#[inline(always)]
fn for_overflows(
    station: &Station,
    batch: &Batch,
    carried: Option<ItemKindId>,
    mut each: impl FnMut(ItemKindId),
) {
    let mut room_in_all =
        station.caps.output_total.map_or(u32::MAX, |cap| cap.saturating_sub(station.output.total()));
    for amount in &batch.outputs {
        let count = amount.count - u32::from(carried == Some(amount.item));
        if count > room_in_all || station.output.count(amount.item) + count > station.caps.output(amount.item)
        {
            each(amount.item);
        } else {
            room_in_all -= count;
        }
    }
}
