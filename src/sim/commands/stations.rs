use super::{Deed, Planned, Refusal, free_tile, on_map};
use crate::base::{StationId, Tile};
use crate::defs::{Locked, OPENING, Priority, RecipeId, StationKindId};
use crate::sim::jobs;
use crate::world::{Cancellation, Claim, Item, Placement, Spread, World};

/// A station that has a price begins as a site.
pub(super) fn build<'c>(world: &World, placement: &'c Placement) -> Planned<'c> {
    let kind = &world.defs().stations[placement.kind];
    is_unlocked(world, Locked::Station(placement.kind), &kind.name)?;
    let at_once = place(world, placement)?;
    Ok(if kind.price.is_free() { at_once } else { Box::new(|world| world.lay_out_site(placement)) })
}

pub(super) fn place<'c>(world: &World, placement: &'c Placement) -> Planned<'c> {
    suits(world, placement, |tile| free_tile(world, tile))?;
    Ok(Box::new(|world| world.place(placement)))
}

/// Whether a station could stand there, if `is_free` accepts each of its tiles.
pub(in crate::sim) fn suits(
    world: &World,
    placement: &Placement,
    is_free: impl Fn(Tile) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let (defs, nav) = (world.defs(), world.nav());
    let kind = &defs.stations[placement.kind];
    if kind.name == OPENING {
        return Err(Refusal::NotBuilt);
    }
    on_map(world, placement.at)?;
    let room = nav.room_at(placement.at);
    for tile in kind.footprint(placement.at, placement.turn).tiles() {
        on_map(world, tile).map_err(|_| Refusal::OverTheEdge)?;
        is_free(tile)?;
        if nav.room_at(tile) != room {
            return Err(Refusal::SpansRooms(tile));
        }
    }
    if kind.rooms.as_ref().is_some_and(Vec::is_empty) {
        return Err(Refusal::NoRooms(kind.name.clone()));
    }
    let room_kind = room.and_then(|room| world.state().rooms[room].kind);
    if let Some(allowed) =
        kind.rooms.as_ref().filter(|allowed| room_kind.is_none_or(|kind| !allowed.contains(&kind)))
    {
        let kinds: Vec<_> = allowed.iter().map(|&kind| format!("`{}`", defs.room_kinds[kind].name)).collect();
        return Err(Refusal::WrongRoom { station: kind.name.clone(), kinds: kinds.join(" or ") });
    }
    if let Some(name) = placement.name.as_ref().filter(|name| is_name_taken(world, name)) {
        return Err(Refusal::NameTaken { what: "station", name: name.clone() });
    }
    has_recipe(world, placement.kind, placement.recipe)
}

pub(super) fn remove(id: StationId) -> Deed<'static> {
    Box::new(move |world| {
        let at = world.state().stations[id].at;
        let items = clear_out(world, id, Cancellation::StationRemoved);
        world.demolish(id);
        world.scatter(&items, at, Spread::Public);
    })
}

/// A cycle that is running goes on to its end.
pub(super) fn switch(world: &World, name: &str, on: bool) -> Planned<'static> {
    for_each_named(world, name, move |world, id| {
        if !on {
            let worker_on_the_way = world.state().stations[id].cycle.is_none().then_some(Claim::Stand(id));
            let claims = jobs::inbound_claims(world, id).into_iter().chain(worker_on_the_way);
            jobs::cancel_holders(world, claims, Cancellation::SwitchedOff);
        }
        world.switch(id, on);
    })
}

pub(super) fn set_recipe(world: &World, name: &str, recipe: Option<RecipeId>) -> Planned<'static> {
    named(world, name)?
        .into_iter()
        .try_for_each(|id| has_recipe(world, world.state().stations[id].kind, recipe))?;
    for_each_named(world, name, move |world, id| {
        if world.state().stations[id].pinned != recipe {
            // A site's materials are the same whatever it will make.
            let is_built = world.state().stations[id].is_built();
            let items = if is_built { clear_out(world, id, Cancellation::RecipeChanged) } else { Vec::new() };
            world.pin(id, recipe);
            world.scatter(&items, world.state().stations[id].at, Spread::Public);
        }
    })
}

pub(super) fn set_priority(world: &World, name: &str, priority: Option<Priority>) -> Planned<'static> {
    for_each_named(world, name, move |world, id| {
        let usual = world.defs().stations[world.state().stations[id].kind].priority;
        world.set_priority(id, priority.unwrap_or(usual));
    })
}

/// Cancels every job that counts on a station, and returns all that it held.
fn clear_out(world: &mut World, id: StationId, reason: Cancellation) -> Vec<Item> {
    let outbound = world.state().stations[id].output.iter().map(|item| Claim::Item(item.id));
    let claims: Vec<_> = outbound.chain(jobs::inbound_claims(world, id)).chain([Claim::Stand(id)]).collect();
    jobs::cancel_holders(world, claims, reason);
    [world.abort_cycle(id), world.empty_buffers(id)].concat()
}

fn for_each_named(
    world: &World,
    name: &str,
    act: impl Fn(&mut World, StationId) + 'static,
) -> Planned<'static> {
    let ids = named(world, name)?;
    Ok(Box::new(move |world| ids.into_iter().for_each(|id| act(world, id))))
}

/// The station with this name or id, or else all of the kind with this name. At least one.
pub(super) fn named(world: &World, name: &str) -> Result<Vec<StationId>, Refusal> {
    if let Some(id) = world.station_named(name) {
        return Ok(vec![id]);
    }
    let kind = world.defs().stations.find(name);
    let of_kind = world.state().stations.iter().filter(|(_, station)| Some(station.kind) == kind);
    Some(of_kind.map(|(id, _)| id).collect::<Vec<_>>())
        .filter(|ids| !ids.is_empty())
        .ok_or_else(|| Refusal::unknown("station", name))
}

fn is_name_taken(world: &World, name: &str) -> bool {
    world.station_named(name).is_some_and(|id| world.state().stations[id].name.as_deref() == Some(name))
}

fn has_recipe(world: &World, kind: StationKindId, recipe: Option<RecipeId>) -> Result<(), Refusal> {
    let (defs, kind) = (world.defs(), &world.defs().stations[kind]);
    match recipe.filter(|recipe| !kind.recipes.contains(recipe)) {
        Some(other) => Err(Refusal::NotItsRecipe {
            station: kind.name.clone(),
            recipe: defs.recipes[other].name.clone(),
        }),
        None => recipe.map_or(Ok(()), |it| is_unlocked(world, Locked::Recipe(it), &defs.recipes[it].name)),
    }
}

fn is_unlocked(world: &World, thing: Locked, name: &str) -> Result<(), Refusal> {
    let refusal =
        |perk| Refusal::NeedsPerk { name: name.into(), perk: world.defs().perks[perk].name.clone() };
    world.lock_on(thing).map(refusal).map_or(Ok(()), Err)
}
