use super::{Planned, Refusal, not_locked, room_at};
use crate::base::{ColonistId, Terrain};
use crate::sim::{jobs, walks};
use crate::world::{Arrival, Cancellation, Claim, MAX_COLONISTS, Preferences, World};

pub(super) fn spawn<'c>(world: &World, arrival: &'c Arrival) -> Planned<'c> {
    if arrival.count > MAX_COLONISTS - world.colonist_count() {
        return Err(Refusal::TooManyColonists);
    }
    if world.terrain().at(arrival.at) != Terrain::Door {
        room_at(world, arrival.at)?;
        not_locked(world, arrival.at)?;
    }
    Ok(Box::new(|world| {
        for id in world.spawn(arrival) {
            walks::leave_barred_door(world, id);
        }
    }))
}

pub(super) fn dismiss(world: &World, name: &str) -> Planned<'static> {
    let id = named(world, name)?;
    Ok(Box::new(move |world| {
        jobs::cancel_holders(world, [Claim::Colonist(id)], Cancellation::ColonistDismissed);
        world.dismiss(id);
    }))
}

/// The job in hand is finished first, as it is when a need arises.
pub(super) fn prefer<'c>(world: &World, name: &str, preferences: &'c Preferences) -> Planned<'c> {
    let id = named(world, name)?;
    Ok(Box::new(move |world| world.set_preferences(id, preferences.clone())))
}

fn named(world: &World, name: &str) -> Result<ColonistId, Refusal> {
    world.colonist_named(name).ok_or_else(|| Refusal::unknown("colonist", name))
}
