//! What each command means.
//!
//! A command is first planned, with the world borrowed for reading only. So one that is refused can't
//! have changed anything, and a preview is refused for the same reasons as the real thing.

mod belts;
mod colonists;
mod map;
mod prices;
mod refusal;
mod rooms;
mod stations;
mod stock;

pub use refusal::Refusal;
pub(super) use stations::suits;

use crate::base::{RoomId, Tile};
use crate::world::{Command, Event, Obstruction, World};

/// The change that a command makes, which can no longer fail.
pub(super) type Deed<'c> = Box<dyn FnOnce(&mut World) + 'c>;

type Planned<'c> = Result<Deed<'c>, Refusal>;

pub(super) fn plan<'c>(world: &World, command: &'c Command) -> Planned<'c> {
    if !command.is_sound(world.defs()) {
        return Err(Refusal::Undefined);
    }
    match command {
        Command::Place(placement) => stations::build(world, placement),
        Command::Switch { station, on } => stations::switch(world, station, *on),
        Command::SetRecipe { station, recipe } => stations::set_recipe(world, station, *recipe),
        Command::SetPriority { station, priority } => stations::set_priority(world, station, *priority),
        Command::Belt(belt) => belts::buy(world, belt),
        Command::SetBelt { belt, ticks, filter } => belts::set(world, *belt, *ticks, filter),
        Command::RemoveBelt { belt } => belts::remove(world, *belt),
        Command::Zone(zone) => stock::zone(world, zone),
        Command::SetZone { zone, storage } => stock::set_zone(world, zone, storage),
        Command::RemoveZone { zone } => stock::zone_named(world, zone).map(stock::remove_zone),
        Command::Route(route) => stock::route(world, route),
        Command::RemoveRoute { route } => stock::remove_route(world, *route),
        Command::Give(gift) => stock::give(world, gift),
        Command::Spawn(arrival) => colonists::spawn(world, arrival),
        Command::Dismiss { colonist } => colonists::dismiss(world, colonist),
        Command::Prefer { colonist, preferences } => colonists::prefer(world, colonist, preferences),
        Command::Door(door) => map::door(world, door),
        Command::Dig { at } => map::dig(world, *at),
        Command::Wall { at } => map::wall(world, *at),
        Command::Unlock { at, crew } => rooms::unlock(world, *at, *crew),
        Command::SetPolicy(change) => {
            Ok(Box::new(|world| world.set_policy(world.state().policy.changed(change))))
        }
        Command::Remove { at } => remove(world, *at),
    }
}

/// As [`plan`], for what a scenario has from the start.
pub(super) fn plan_for_free<'c>(world: &World, command: &'c Command) -> Planned<'c> {
    match command {
        _ if !command.is_sound(world.defs()) => Err(Refusal::Undefined),
        Command::Place(placement) => stations::place(world, placement),
        Command::Belt(belt) => belts::lay(world, belt),
        _ => plan(world, command),
    }
}

/// Counts and logs a refusal.
pub(super) fn carry_out(world: &mut World, command: &Command) -> Result<(), Refusal> {
    let planned = plan(world, command);
    planned
        .map(|deed| {
            world.log(|_| Event::Commanded(Box::new(command.clone())));
            deed(world);
            world.stir_demand();
        })
        .inspect_err(|refusal| world.count_refusal(command.verb(), refusal.to_string()))
}

fn remove(world: &World, at: Tile) -> Planned<'static> {
    let locked_room = world.nav().room_at(at).filter(|&room| world.is_locked(room));
    if let Some(opening) = locked_room.and_then(|room| world.opening_of(room)) {
        return Ok(stations::remove(opening));
    }
    not_locked(world, at)?;
    match (world.station_at(at), world.zone_at(at)) {
        (Some(station), _) => Ok(stations::remove(station)),
        _ if world.belts().covers(at) => Ok(Box::new(move |world| world.remove_belt_tile(at))),
        (None, Some(zone)) => Ok(stock::remove_zone(zone)),
        (None, None) => map::remove_door(world, at),
    }
}

pub(super) fn room_at(world: &World, tile: Tile) -> Result<RoomId, Refusal> {
    let obstruction = || Refusal::Obstructed(tile, world.fixture(tile).unwrap_or(Obstruction::OffMap));
    world.nav().room_at(tile).ok_or_else(obstruction)
}

/// Comes before any other check of a tile, so that no refusal tells what is in a locked room.
fn not_locked(world: &World, tile: Tile) -> Result<(), Refusal> {
    let is_locked = world.nav().room_at(tile).is_some_and(|room| world.is_locked(room));
    if is_locked { Err(Refusal::Locked(tile)) } else { Ok(()) }
}

fn free_tile(world: &World, tile: Tile) -> Result<(), Refusal> {
    not_locked(world, tile)?;
    world.obstruction(tile).map_or(Ok(()), |obstruction| Err(Refusal::Obstructed(tile, obstruction)))
}

fn on_map(world: &World, tile: Tile) -> Result<(), Refusal> {
    if world.terrain().contains(tile) { Ok(()) } else { Err(Refusal::Obstructed(tile, Obstruction::OffMap)) }
}
