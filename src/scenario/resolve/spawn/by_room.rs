//! Entries and commands that name a room in place of a tile. No chance is involved.

use super::numbered;
use super::sites::{Sites, Spacing};
use crate::base::{Rect, RoomId, Tile};
use crate::scenario::format::{Colonist, Order, Placed, Stock, Zone};
use crate::scenario::problem::{Checked, Problem, Within};
use crate::scenario::resolve::names::Scope;

const USUAL_ZONE: (u16, u16) = (2, 2);

pub fn room_of(order: &Order) -> Option<&str> {
    match order {
        Order::Place(Placed { room, .. })
        | Order::Zone(Zone { room, .. })
        | Order::Give(Stock { room, .. })
        | Order::Spawn(Colonist { room, .. }) => room.as_deref(),
        _ => None,
    }
}

/// The same order with a tile, or one for each station that it asks for.
pub fn site(order: &Order, is_scripted: bool, scope: &Scope, sites: &mut Sites) -> Checked<Vec<Order>> {
    let Some(name) = room_of(order) else { return Ok(vec![order.clone()]) };
    let rooms = sites.named(name).within("room")?;
    let Some(&first) = rooms.first() else {
        let advice = "give its row of `spawn.rooms` a `least`";
        return Err(
            Problem::new(format!("this map has no room of the kind `{name}`; {advice}")).within("room")
        );
    };
    let mut middle = || {
        let floor = sites.floor(first);
        Some(floor.iter().copied().find(|&tile| sites.is_free(tile)).unwrap_or(floor[0]))
    };
    Ok(match order.clone() {
        Order::Give(it @ Stock { at: None, onto: None, into: None, .. }) => {
            vec![Order::Give(Stock { at: middle(), room: None, ..it })]
        }
        Order::Spawn(it @ Colonist { at: None, .. }) => {
            vec![Order::Spawn(Colonist { at: middle(), room: None, ..it })]
        }
        Order::Zone(it @ Zone { from: None, to: None, .. }) => vec![Order::Zone(zone(it, &rooms, sites)?)],
        Order::Place(it @ Placed { at: None, .. }) => stations(&it, &rooms, is_scripted, scope, sites)?,
        _ => return Err(Problem::new("give either a `room` or a place of its own, not both").within("room")),
    })
}

/// Every tile of the rooms with space to spare, and then again without. Locked rooms are a last resort.
fn places(rooms: &[RoomId], sites: &Sites) -> Vec<(RoomId, Spacing)> {
    let by_lock = rooms.chunk_by(|&a, &b| sites.world.is_locked(a) == sites.world.is_locked(b));
    let passes = by_lock.flat_map(|rooms| [Spacing::Roomy, Spacing::Tight].map(|spacing| (rooms, spacing)));
    passes.flat_map(|(rooms, spacing)| rooms.iter().map(move |&room| (room, spacing))).collect()
}

fn stations(
    written: &Placed,
    rooms: &[RoomId],
    is_scripted: bool,
    scope: &Scope,
    sites: &mut Sites,
) -> Checked<Vec<Order>> {
    let world = sites.world;
    let kind = &world.defs().stations[scope.stations.id(&written.kind).within("kind")?];
    let turns = written.turn.map_or(0..=3, |turn| turn.rem_euclid(4) as u8..=turn.rem_euclid(4) as u8);
    let (wanted, mut orders) = (written.count.unwrap_or(1), Vec::new());
    for (room, spacing) in places(rooms, sites) {
        if orders.len() as u64 == wanted {
            break;
        }
        let floor = sites.floor(room);
        let fitted = floor.iter().filter_map(|&at| {
            Some((
                at,
                turns.clone().find(|&turn| sites.claim(kind.footprint(at, turn).tiles(), room, spacing))?,
            ))
        });
        for (at, turn) in fitted.take((wanted - orders.len() as u64).try_into().unwrap_or(usize::MAX)) {
            orders.push(Order::Place(Placed {
                at: Some(at),
                turn: Some(turn.into()),
                name: numbered(written.name.as_deref(), orders.len()),
                hidden: (!is_scripted && world.is_locked(room)).then_some(true),
                room: None,
                count: None,
                ..written.clone()
            }));
        }
    }
    match orders.len() as u64 {
        found if found == wanted => Ok(orders),
        0 => Err(no_space(format!("a `{}`", written.kind), written.room.as_deref())),
        found => Err(no_space(format!("more than {found} of `{}`", written.kind), written.room.as_deref())),
    }
}

fn zone(written: Zone, rooms: &[RoomId], sites: &mut Sites) -> Checked<Zone> {
    let (width, height) = written.size.unwrap_or(USUAL_ZONE);
    if width == 0 || height == 0 {
        return Err(Problem::new("a zone is at least 1 tile wide and high").within("size"));
    }
    for (room, spacing) in places(rooms, sites) {
        for &min in sites.floor(room).iter() {
            let max = Tile::new(min.x.saturating_add(width - 1), min.y.saturating_add(height - 1));
            // The far corner is the likeliest tile to fail.
            if sites.claim([max].into_iter().chain(Rect { min, max }.tiles()), room, spacing) {
                return Ok(Zone { from: Some(min), to: Some(max), room: None, size: None, ..written });
            }
        }
    }
    Err(no_space(format!("a zone of {width} by {height} tiles"), written.room.as_deref()))
}

fn no_space(what: String, room: Option<&str>) -> Problem {
    let advice = "a row of `spawn.rooms` can ask for more `tiles`";
    Problem::new(format!("`{}` has no space for {what}; {advice}", room.unwrap_or_default())).within("room")
}
