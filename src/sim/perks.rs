//! A room that opens, and what its perk does at that moment.

use super::{commands, jobs};
use crate::base::{Ratio, RoomId, Tile};
use crate::defs::{Effect, ItemKindId, NeedId};
use crate::world::{
    Arrival, Cancellation, Command, Gift, MAX_COLONISTS, Recipient, Side, Spread, Task, World,
};

pub(super) fn open_room(world: &mut World, room: RoomId) {
    let perk = world.state().rooms[room].terms.perk;
    world.unlock(room);
    let Some(perk) = perk else { return };
    world.hold_perk(perk);
    let (defs, at) = (world.defs().clone(), free_tile(world, room));
    for effect in &defs.perks[perk].effects {
        match *effect {
            Effect::Abolish(need) => abolish(world, need),
            Effect::NeedAt(..) => world.await_needs(world.now()),
            Effect::Multiply(by) => multiply(world, by),
            Effect::Newcomers(count) => welcome(world, Arrival::new(at, count)),
            Effect::Gift(item, count) => give(world, item, count.into(), at),
            Effect::Speed(..) | Effect::Unlock(_) | Effect::Carry(_) => {}
        }
    }
}

fn free_tile(world: &World, room: RoomId) -> Tile {
    let first = world.nav().first_tile(room);
    let mut tiles = world.flood(first, Spread::Room(room));
    tiles.find(|&tile| world.obstruction(tile).is_none()).unwrap_or(first)
}

/// Sleepers get up, and those on their way to bed turn back.
fn abolish(world: &mut World, need: NeedId) {
    for id in world.state().colonists.ids() {
        if !world.state().colonists[id].has_need(need) {
            continue;
        }
        let is_for_it = |&job: &_| {
            let job = &world.state().jobs[job];
            job.in_hand.is_none()
                && matches!(job.task, Task::Production { recipe, .. } if world.defs().recipes[recipe].satisfies == Some(need))
        };
        if let Some(job) = world.state().jobs.of(id).filter(is_for_it) {
            jobs::cancel(world, job, Cancellation::Needless);
        }
        world.end_need(id, need);
    }
    world.await_needs(world.now() + 1);
}

/// The oldest are copied first. A copy appears beside its original, with no name and no need.
fn multiply(world: &mut World, by: Ratio) {
    let originals = world.state().colonists.ids();
    let copies = (by * (originals.len() as u64).into()).floor() as usize - originals.len();
    for (place, &id) in originals.iter().enumerate().take(copies) {
        let count = (copies - place).div_ceil(originals.len()) as u32;
        let arrival = world.state().colonists[id].as_arrival(world.now());
        welcome(world, Arrival { count, name: None, ..arrival });
    }
}

/// A store takes as much as it has room for.
fn give(world: &mut World, item: ItemKindId, count: u64, at: Tile) {
    let gift = match world.defs().items[item].pooled {
        true => Gift { item, count: count.min(world.unclaimed(item, Side::Give)), to: Recipient::Store },
        false => Gift { item, count, to: Recipient::At(at) },
    };
    grant(world, &Command::Give(gift));
}

fn welcome(world: &mut World, arrival: Arrival) {
    let count = arrival.count.min(MAX_COLONISTS - world.colonist_count());
    grant(world, &Command::Spawn(Arrival { count, ..arrival }));
}

/// What would pass one of the world's limits is left out.
fn grant(world: &mut World, command: &Command) {
    if let Ok(deed) = commands::plan(world, command) {
        deed(world);
        world.stir_demand();
    }
}
