//! What stands in a world, as the entries that would put it there.

use std::collections::{BTreeMap, BTreeSet};

use super::definitions::name;
use super::renaming::Renaming;
use super::{commands, game, unless};
use crate::base::{StationId, Terrain, Tile};
use crate::defs::ItemKindId;
use crate::scenario::format::{self, Ends};
use crate::world::{
    Arrival, Belt, Gift, Link, Placement, Recipient, RouteSpec, Station, Whereabouts, World, ZoneSpec,
};

/// Those with something to say. The locked ones come last, in their order of offer.
pub fn rooms(world: &World, renaming: &Renaming) -> Vec<format::Room> {
    let open = renaming.rooms().iter().filter(|&&id| !world.is_locked(id));
    let entries = open.chain(&world.state().locked).map(|&id| {
        let room = &world.state().rooms[id];
        format::Room {
            at: world.nav().first_tile(id),
            kind: room.kind.map(|kind| name(&world.defs().room_kinds, kind)),
            name: room.name().map(str::to_owned),
            locked: unless(world.is_locked(id), false),
            ..if world.is_locked(id) {
                game::terms(&room.terms, world.defs())
            } else {
                format::Room::default()
            }
        }
    });
    entries.filter(|room| room.kind.is_some() || room.name.is_some() || room.locked.is_some()).collect()
}

pub fn doors(world: &World, renaming: &Renaming) -> Vec<format::Door> {
    let doors = world.state().doors.iter();
    doors.map(|(&at, allow)| format::Door { at, allow: Some(renaming.keyholders(allow)) }).collect()
}

pub fn placed(world: &World) -> Vec<format::Placed> {
    let entry = |it: &Station| {
        let placement = Placement {
            kind: it.kind,
            at: it.at,
            name: it.name.clone(),
            turn: it.turn,
            recipe: it.pinned,
            cycles: it.cycles_left(),
        };
        format::Placed {
            priority: unless(it.priority, world.defs().stations[it.kind].priority),
            on: unless(it.on, true),
            site: unless(!it.is_built(), false),
            ..commands::placed(placement, world.defs())
        }
    };
    let hidden =
        |it: &Placement| format::Placed { hidden: Some(true), ..commands::placed(it.clone(), world.defs()) };
    world
        .state()
        .stations
        .values()
        .filter(|it| it.opens().is_none())
        .map(entry)
        .chain(world.state().hidden.iter().map(hidden))
        .collect()
}

pub fn belts(world: &World) -> Vec<format::Belt> {
    let entry = |(id, belt): (_, &Belt)| {
        let (spec, [source, target]) = (world.belt_spec(id), world.belt_ends(belt));
        let is_loose = |link, tile: Option<&Tile>| {
            matches!(link, Link::Belt | Link::Vacant) && tile.is_some_and(|&it| world.zone_at(it).is_some())
        };
        let unlinked = match (is_loose(source, spec.path.first()), is_loose(target, spec.path.last())) {
            (true, true) => Some(Ends::Both),
            (true, false) => Some(Ends::Start),
            (false, true) => Some(Ends::End),
            (false, false) => None,
        };
        format::Belt { unlinked, ..commands::belt(spec, world.defs()) }
    };
    world.belts().rows().iter().map(entry).collect()
}

pub fn zones(world: &World) -> Vec<format::Zone> {
    let specs = world.state().zones.values().map(|it| ZoneSpec {
        from: it.area.min,
        to: it.area.max,
        name: it.name.clone(),
        storage: it.storage.clone(),
    });
    specs.map(|spec| commands::zone(spec, world.defs())).collect()
}

pub fn routes(world: &World, renaming: &Renaming) -> Vec<format::Route> {
    let routes = world.state().routes.values();
    let specs = routes.map(|it| RouteSpec {
        from: renaming.room(it.from),
        to: renaming.room(it.to),
        items: it.items.clone(),
    });
    specs.map(|spec| commands::route(spec, world.defs())).collect()
}

/// Neighbours in the table who are alike share an entry.
pub fn colonists(world: &World) -> Vec<format::Colonist> {
    let arrivals = world.state().colonists.values().map(|it| it.as_arrival(world.now()));
    let arrivals: Vec<_> = arrivals.collect();
    let parties =
        arrivals.chunk_by(Arrival::eq).map(|alike| Arrival { count: alike.len() as u32, ..alike[0].clone() });
    parties.map(|party| commands::colonist(party, world.defs())).collect()
}

/// Where an item starts in the new scenario. Those that take any free tile come after those that have one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Start {
    In(StationId),
    On(Tile),
    Near(Tile),
}

/// Every item. One that is in hand, on a belt or newly made is put down near where it is.
pub fn stock(world: &World, renaming: &Renaming) -> Vec<format::Stock> {
    let mut counts: BTreeMap<(Start, ItemKindId), u64> = BTreeMap::new();
    let mut buffers: BTreeMap<StationId, BTreeMap<ItemKindId, u32>> = BTreeMap::new();
    for (item, whereabouts) in world.items() {
        let tile = world.tile_of(whereabouts);
        let start = match whereabouts {
            Whereabouts::Input(id) if world.state().stations[id].opens().is_some() => Start::On(tile),
            // A cycle's inputs go back to the buffer, unless that has filled up again.
            Whereabouts::Input(id) | Whereabouts::Cycle(id) => {
                let held = buffers.entry(id).or_default();
                let fits = world.would_hold(id, held, item.kind);
                if fits {
                    *held.entry(item.kind).or_default() += 1;
                }
                if fits { Start::In(id) } else { Start::Near(tile) }
            }
            Whereabouts::Floor(_) => Start::On(tile),
            _ if world.terrain()[tile] == Terrain::Door => Start::On(tile),
            _ => Start::Near(tile),
        };
        *counts.entry((start, item.kind)).or_default() += 1;
    }

    let mut taken = BTreeSet::new();
    let entries = counts.into_iter().map(|((start, item), count)| {
        let to = match start {
            Start::In(id) => Recipient::Into(renaming.station(id)),
            // For one item and a free tile, the plainer `at` comes to the same.
            Start::On(tile) if taken.insert(tile) && count == 1 && world.fixture(tile).is_none() => {
                Recipient::At(tile)
            }
            Start::On(tile) => Recipient::Onto(tile),
            Start::Near(tile) => Recipient::At(tile),
        };
        commands::stock(Gift { item, count, to }, world.defs())
    });
    entries.chain(pooled(world)).collect()
}

/// What running cycles have taken goes back, as far as the cap allows.
fn pooled(world: &World) -> impl Iterator<Item = format::Stock> {
    world.state().pools.keys().filter_map(|&item| {
        let count = world.flow_of(item).stock().min(world.defs().items[item].cap.unwrap_or(u64::MAX));
        (count > 0).then(|| commands::stock(Gift { item, count, to: Recipient::Store }, world.defs()))
    })
}
