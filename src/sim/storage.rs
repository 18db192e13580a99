//! Where a worker leaves a product, and a hauler an item in a zone.

use crate::base::{Cost, RoomId, StationId, Tile};
use crate::defs::ItemKindId;
use crate::nav::Access;
use crate::world::{Outward, Topic, Want, Within, World};

/// Whether a product of this station has somewhere to go, for at least some colonist.
pub(super) fn has_room_for(world: &World, station: StationId, product: ItemKindId) -> bool {
    let stand = world.state().stations[station].tile_for(Want::Worker);
    let mut present = world.crews().iter().filter(|crew| crew.reaches(world.nav(), stand));
    has_space(world, world.room_of_station(station), product)
        || present.any(|crew| room_for(world, station, product, crew.access).is_some())
}

pub(super) fn is_routed(world: &World, station: StationId, product: ItemKindId) -> bool {
    world.routes_taking(product, world.room_of_station(station)).next().is_some()
}

/// The end of the first route that takes this product, has room and can be walked to; or else the
/// station's own room, if that has any.
pub(super) fn room_for(
    world: &World,
    station: StationId,
    product: ItemKindId,
    access: Access,
) -> Option<RoomId> {
    let (home, nav) = (world.room_of_station(station), world.nav());
    let routes = world.routes_taking(product, home);
    let ends = routes
        .map(|route| route.to)
        .filter(|&to| nav.island_of_room(access, to) == nav.island_of_room(access, home));
    ends.chain([home]).find(|&room| has_space(world, room, product))
}

/// The tile of [`room_for`] that is nearest to the stand.
pub(super) fn tile_for(
    world: &World,
    station: StationId,
    product: ItemKindId,
    access: Access,
) -> Option<Tile> {
    let room = room_for(world, station, product, access)?;
    let stand = world.state().stations[station].tile_for(Want::Worker);
    let mut search = Outward::new(world.ledger().storage_for(product), stand, Within::Room(room), Cost::MAX);
    search
        .nearest(world, &mut world.nav().survey(access, stand))
        .map(|(_, tile, _)| top_up(world, tile, product))
}

/// The nearest stack of this item with room, in the same zone and room as `tile`, or else `tile`.
///
/// A zone's tile holds one kind, so starting stacks while others have room would shut other kinds out.
pub(super) fn top_up(world: &World, tile: Tile, item: ItemKindId) -> Tile {
    let Some((zone, room)) = world.zone_at(tile).zip(world.nav().room_at(tile)) else { return tile };
    let area = world.state().zones[zone].area;
    let stacks = world.ledger().shelf(Topic::Stack(item));
    let mut search = Outward::new(stacks, tile, Within::Room(room), area.min.octile(area.max));
    std::iter::from_fn(|| search.next(world))
        .map(|(_, at, _)| at)
        .find(|&at| area.contains(at))
        .unwrap_or(tile)
}

fn has_space(world: &World, room: RoomId, product: ItemKindId) -> bool {
    world.ledger().storage_for(product).any(|shelf| shelf.in_room(room) > 0)
}
