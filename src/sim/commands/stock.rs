//! Commands about items and where they are kept.

use super::{Deed, Planned, Refusal, on_map, room_at, stations};
use crate::base::{Rect, RouteId, Terrain, ZoneId};
use crate::sim::jobs;
use crate::world::{
    Cancellation, Claim, Gift, JobKind, MAX_GIVEN, Recipient, Route, RouteSpec, Side, Spread, Storage, World,
    ZoneSpec,
};

pub(super) fn give<'c>(world: &World, gift: &'c Gift) -> Planned<'c> {
    let &Gift { item, count, .. } = gift;
    let (defs, name) = (world.defs(), || world.defs().items[item].name.clone());
    if defs.items[item].pooled {
        return match world.unclaimed(item, Side::Give) {
            room if room < count => Err(Refusal::NoRoomInStore { item: name(), room, count }),
            _ => Ok(Box::new(move |world| world.endow(item, count))),
        };
    }
    if world.items_given().saturating_add(count) > MAX_GIVEN {
        return Err(Refusal::TooManyItems);
    }
    let count = count as u32;
    match &gift.to {
        Recipient::Store => Err(Refusal::NotPooled(name())),
        &Recipient::At(tile) => {
            let room = room_at(world, tile)?;
            Ok(Box::new(move |world| {
                let items = world.conjure(item, count);
                world.scatter(&items, tile, Spread::Room(room));
            }))
        }
        &Recipient::Onto(tile) => {
            if world.terrain().at(tile) != Terrain::Door {
                room_at(world, tile)?;
            }
            Ok(Box::new(move |world| {
                let items = world.conjure(item, count);
                world.pile_up(&items, tile);
            }))
        }
        Recipient::Into(name) => {
            let id = stations::named(world, name)?[0];
            let (row, room) = (&world.state().stations[id], world.input_room(id, item));
            let (station, item_name) = (name.clone(), world.defs().items[item].name.clone());
            if row.caps.intake(item).is_none() {
                return Err(Refusal::NotAnInput { station, item: item_name });
            } else if !row.on {
                return Err(Refusal::SwitchedOff(station));
            } else if room < count {
                return Err(Refusal::NoRoomInBuffer { station, item: item_name, room, count });
            }
            Ok(Box::new(move |world| {
                world.conjure(item, count).into_iter().for_each(|item| world.put_input(id, item))
            }))
        }
    }
}

pub(super) fn zone<'c>(world: &World, spec: &'c ZoneSpec) -> Planned<'c> {
    on_map(world, spec.from)?;
    on_map(world, spec.to)?;
    holds_something(&spec.storage)?;
    let mut tiles = Rect::spanning(spec.from, spec.to).tiles();
    if let Some((tile, other)) = tiles.clone().find_map(|tile| Some((tile, world.zone_at(tile)?))) {
        return Err(Refusal::InAZone(tile, other));
    }
    tiles.find(|&tile| world.terrain()[tile] == Terrain::Floor).ok_or(Refusal::NoFloor)?;
    if let Some(name) = &spec.name
        && world.zone_named(name).is_some_and(|zone| world.state().zones[zone].name == spec.name)
    {
        return Err(Refusal::NameTaken { what: "zone", name: name.clone() });
    }
    Ok(Box::new(|world| world.add_zone(spec)))
}

/// Hauls on their way carry on, unless the zone has become choosier or smaller.
pub(super) fn set_zone<'c>(world: &World, name: &str, storage: &'c Storage) -> Planned<'c> {
    let id = zone_named(world, name)?;
    holds_something(storage)?;
    Ok(Box::new(move |world| {
        let old = &world.state().zones[id].storage;
        if old.accepts != storage.accepts || old.stack > storage.stack {
            cancel_hauls_to(world, id);
        }
        world.set_storage(id, storage.clone());
    }))
}

pub(super) fn remove_zone(id: ZoneId) -> Deed<'static> {
    Box::new(move |world| {
        cancel_hauls_to(world, id);
        world.remove_zone(id);
    })
}

/// A worker's product is left alone: the tile claimed for it will do, zone or not.
fn cancel_hauls_to(world: &mut World, id: ZoneId) {
    let jobs = &world.state().jobs;
    let inbound = world.state().zones[id].area.tiles().flat_map(|tile| jobs.holders(Claim::Tile(tile)));
    let hauls = inbound.map(|&job| &jobs[job]).filter(|job| job.kind() == JobKind::Transport);
    let haulers: Vec<_> = hauls.map(|job| Claim::Colonist(job.colonist)).collect();
    jobs::cancel_holders(world, haulers, Cancellation::ZoneChanged);
}

pub(super) fn zone_named(world: &World, name: &str) -> Result<ZoneId, Refusal> {
    world.zone_named(name).ok_or_else(|| Refusal::unknown("zone", name))
}

fn holds_something(storage: &Storage) -> Result<(), Refusal> {
    if storage.stack == 0 { Err(Refusal::EmptyStack) } else { Ok(()) }
}

pub(super) fn route<'c>(world: &World, spec: &'c RouteSpec) -> Planned<'c> {
    let room = |name: &str| world.room_named(name).ok_or_else(|| Refusal::unknown("room", name));
    let (from, to) = (room(&spec.from)?, room(&spec.to)?);
    if from == to {
        return Err(Refusal::RouteToItself);
    }
    Ok(Box::new(move |world| world.add_route(Route { from, to, items: spec.items.clone() })))
}

pub(super) fn remove_route(world: &World, id: RouteId) -> Planned<'static> {
    world.state().routes.get(id).ok_or_else(|| Refusal::unknown("route", &id.to_string()))?;
    Ok(Box::new(move |world| world.remove_route(id)))
}
