//! Commands that change the terrain and its doors.

use super::{Planned, Refusal, free_tile, not_locked, on_map};
use crate::base::{Dir, Terrain, Tile};
use crate::sim::walks;
use crate::world::{DoorSpec, Obstruction, World};

pub(super) fn dig(world: &World, at: Tile) -> Planned<'static> {
    on_map(world, at)?;
    not_locked(world, at)?;
    match world.terrain()[at] {
        Terrain::Wall => open_up(world, at),
        other => Err(Refusal::NotAWall(at, other)),
    }
}

pub(super) fn remove_door(world: &World, at: Tile) -> Planned<'static> {
    if world.terrain().at(at) != Terrain::Door {
        return Err(Refusal::NothingToRemove(at));
    }
    is_clear(world, at)?;
    open_up(world, at)
}

pub(super) fn wall(world: &World, at: Tile) -> Planned<'static> {
    is_clear(world, at)?;
    Ok(Box::new(move |world| {
        let cut_off = world.set_terrain(at, Terrain::Wall);
        walks::tile_closed(world, at, cut_off);
    }))
}

pub(super) fn door<'c>(world: &World, spec: &'c DoorSpec) -> Planned<'c> {
    on_map(world, spec.at)?;
    let terrain = world.terrain()[spec.at];
    if !matches!(terrain, Terrain::Wall | Terrain::Door) {
        is_clear(world, spec.at)?;
    }
    Ok(Box::new(move |world| {
        if terrain != Terrain::Door {
            world.set_terrain(spec.at, Terrain::Door);
        }
        let cut_off = world.set_door(spec.at, spec.allow.clone());
        world.tile_opened(spec.at);
        if spec.allow.is_some() {
            walks::tile_closed(world, spec.at, cut_off);
        }
    }))
}

fn open_up(world: &World, at: Tile) -> Planned<'static> {
    Dir::STRAIGHT
        .into_iter()
        .try_for_each(|dir| not_locked(world, at.step(dir)))
        .map_err(|_| Refusal::BreaksIn(at))?;
    Ok(Box::new(move |world| {
        world.set_terrain(at, Terrain::Floor);
        world.tile_opened(at);
    }))
}

/// Whether this is a free tile or a doorway, with nobody and nothing on it.
fn is_clear(world: &World, at: Tile) -> Result<(), Refusal> {
    if world.terrain().at(at) != Terrain::Door {
        free_tile(world, at)?;
    } else if let Some(opening) = world.station_at(at) {
        return Err(Refusal::Obstructed(at, Obstruction::Station(opening)));
    } else if world.belts().covers(at) {
        return Err(Refusal::Obstructed(at, Obstruction::Belt));
    } else if world.pile_at(at).is_some() {
        return Err(Refusal::Obstructed(at, Obstruction::Item));
    }
    world.colonist_on(at).map_or(Ok(()), |id| Err(Refusal::Occupied(at, id)))
}
