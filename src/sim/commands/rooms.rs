//! Opening a room: at once if it is free, and by way of its door if it has a price.

use super::{Planned, Refusal, room_at};
use crate::base::{Cost, Tile};
use crate::sim::perks;
use crate::world::World;

pub(super) fn unlock(world: &World, at: Tile, crew: Option<u32>) -> Planned<'static> {
    let room = room_at(world, at)?;
    let (terms, crew) = (&world.state().rooms[room].terms, crew.unwrap_or(1));
    if !world.is_locked(room) {
        return Err(Refusal::AlreadyOpen(at));
    } else if world.opening_of(room).is_some() {
        return Err(Refusal::BeingOpened(at));
    } else if !world.rooms_on_offer().contains(&room) {
        return Err(Refusal::NotOnOffer(at));
    } else if crew == 0 {
        return Err(Refusal::NoCrew);
    } else if let Some(most) = terms.crew.filter(|&most| crew > most) {
        return Err(Refusal::CrewTooLarge(most));
    } else if terms.price.is_free() {
        return Ok(Box::new(move |world| perks::open_room(world, room)));
    }
    let mut doors = world.nav().doors_of(room);
    doors.retain(|&door| world.station_at(door).is_none() && world.leads_to_open_room(vec![door]));
    if doors.is_empty() {
        return Err(Refusal::DoorInUse(at));
    }
    Ok(Box::new(move |world| world.begin_opening(room, handiest(world, &doors), crew)))
}

/// The door that most colonists can get to, and of those the nearest to them as the crow flies.
fn handiest(world: &World, doors: &[Tile]) -> Tile {
    let bother = |&&door: &&Tile| {
        let (mut cut_off, mut distance) = (0_u32, 0_u64);
        for (id, colonist) in world.state().colonists.iter() {
            let from = colonist.position(world.now());
            let Cost(length) = from.octile(door);
            cut_off += u32::from(!world.nav().connected(world.access_of(id), from, door));
            distance += u64::from(length);
        }
        (cut_off, distance, door)
    };
    *doors.iter().min_by_key(bother).expect("there is a door")
}
