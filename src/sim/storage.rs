//! Where a worker leaves a product, and a hauler an item in a zone.

use crate::base::{Cost, RoomId, StationId, Tile};
use crate::defs::ItemKindId;
use crate::nav::Access;
use crate::world::{Outward, Topic, Want, Within, World};

/// Whether a product of this station has somewhere to go, for at least some colonist.
pub(super) fn has_room_for(world: &World, station: StationId, product: ItemKindId) -> bool {
    let by_route = || {
        let stand = world.state().stations[station].tile_for(Want::Worker);
        world.any_crew_at(stand, |crew| room_for(world, station, product, crew.access).is_some())
    };
    has_space(world, world.room_of_station(station), product)
        || is_routed(world, station, product) && by_route()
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
    let (shelves, survey) = (world.ledger().storage_for(product), &mut world.nav().survey(access, stand));
    let (_, tile, _) = world.nearest_entry(shelves, survey, Within::Room(room), Cost::MAX, &[])?;
    Some(top_up(world, tile, product))
}

/// The nearest stack of this item with room, in the same zone and room as `tile`, or else `tile`.
///
/// A zone's tile holds one kind, so starting stacks while others have room would shut other kinds out.
pub(super) fn top_up(world: &World, tile: Tile, item: ItemKindId) -> Tile {
    let Some(zone) = world.zone_at(tile) else { return tile };
    let Some(room) = world.nav().room_at(tile) else { return tile };
    let area = world.state().zones[zone].area;
    let Some(stacks) = world.ledger().shelf(Topic::Stack(item)) else { return tile };
    let mut search = Outward::new(world, stacks, tile, Within::Room(room), area.min.octile(area.max));
    std::iter::from_fn(|| search.next(world)).map(|(_, at)| at).find(|&at| area.contains(at)).unwrap_or(tile)
}

fn has_space(world: &World, room: RoomId, product: ItemKindId) -> bool {
    world.ledger().storage_for(product).any(|shelf| shelf.in_room(room) > 0)
}
