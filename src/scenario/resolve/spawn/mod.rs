//! What is placed without a tile: by a spawn table, by room, or as the furniture of a ship's modules.
//!
//! All of it becomes plain entries with tiles, which are then set up like any that a person wrote.

mod by_room;
pub mod room_table;
mod scatter;
pub mod ship;
mod sites;

pub use self::by_room::room_of;
use self::sites::Sites;
use super::Entry;
use super::names::Scope;
use crate::base::{RoomId, Tile};
use crate::scenario::format::{Band, File, Order};
use crate::scenario::map::Survey;
use crate::scenario::problem::{Checked, Problem, Within};
use crate::world::World;

/// The entries with a tile for each, and with those that the map and the tables add.
///
/// `rooms` are the described ones, nearest the start first. Entries with tiles of their own have first
/// claim on the floor, then those that name a room, and what is scattered takes what is left.
pub fn site(
    mut entries: Vec<Entry>,
    file: &File,
    scope: &Scope,
    survey: &Survey,
    rooms: &[RoomId],
    world: &World,
) -> Checked<Vec<Entry>> {
    entries.splice(..0, ship::entries(file, scope, survey, world.defs())?);
    if file.spawn.scatter.is_empty() && entries.iter().all(|entry| room_of(&entry.order).is_none()) {
        return Ok(entries);
    }
    let mut sites = Sites::new(world, rooms, survey.start);
    for entry in entries.iter().filter(|entry| room_of(&entry.order).is_none()) {
        // An entry that is at fault is reported when its turn comes.
        scope.command(&entry.order).iter().for_each(|command| sites.reserve_for(command));
    }
    let mut sited = Vec::new();
    for entry in entries {
        let orders = entry.locate(by_room::site(&entry.order, entry.tick.is_some(), scope, &mut sites))?;
        sited.extend(orders.into_iter().map(|order| entry.with(order)));
    }
    let seed = survey.seed.unwrap_or(world.state().seed);
    // Ahead of the stock, which spreads over whatever tiles it finds free.
    let is_stock = |entry: &Entry| entry.tick.is_none() && matches!(entry.order, Order::Give(_));
    let place = sited.iter().position(is_stock).unwrap_or(sited.len());
    sited.splice(place..place, scatter::entries(&file.spawn.scatter, scope, &mut sites, seed)?);
    Ok(sited)
}

/// Whether a tile lies within a band of a map this wide. No band is the whole map.
fn is_in(band: Option<Band>, tile: Tile, width: u16) -> bool {
    let per_cent = u32::from(tile.x) * 100 / u32::from(width - 1).max(1);
    band.is_none_or(|(from, to)| (from.into()..=to.into()).contains(&per_cent))
}

fn check_band(band: Option<Band>) -> Checked {
    match band {
        Some((from, to)) if from > to || to > 100 => Err(Problem::new(
            "`east` goes from one per cent of the map's width to a higher one, as in `(40, 100)`",
        )),
        _ => Ok(()),
    }
    .within("east")
}

/// The name of the copy with this number, from 0: "Farm", "Farm 2" and so on.
fn numbered(name: Option<&str>, copy: usize) -> Option<String> {
    name.map(|name| if copy == 0 { name.to_owned() } else { format!("{name} {}", copy + 1) })
}
