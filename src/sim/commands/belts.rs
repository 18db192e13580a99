use super::{Planned, Refusal, prices};
use crate::base::{BeltId, Ratio};
use crate::world::{BeltSpec, Filter, World, check_ticks};

pub(super) fn lay(world: &World, spec: &BeltSpec) -> Planned<'static> {
    let belt = world.plan_belt(spec)?;
    Ok(Box::new(|world| world.add_belt(belt)))
}

pub(super) fn buy(world: &World, spec: &BeltSpec) -> Planned<'static> {
    let belt = world.plan_belt(spec)?;
    let pay = prices::pay(world, &world.cost_of_belt(&belt), belt.start())?;
    Ok(Box::new(|world| {
        pay(world);
        world.add_belt(belt);
    }))
}

/// Items that the new filter keeps out are dropped, so that setting it clears the jam that they made.
pub(super) fn set<'c>(world: &World, id: BeltId, ticks: Ratio, filter: &'c Filter) -> Planned<'c> {
    exists(world, id)?;
    check_ticks(ticks)?;
    Ok(Box::new(move |world| world.set_belt(id, ticks, filter.clone())))
}

pub(super) fn remove(world: &World, id: BeltId) -> Planned<'static> {
    exists(world, id)?;
    Ok(Box::new(move |world| world.remove_belt(id)))
}

fn exists(world: &World, id: BeltId) -> Result<(), Refusal> {
    if world.belts().rows().contains(id) { Ok(()) } else { Err(Refusal::unknown("belt", &id.to_string())) }
}
