//! What is in each room, counted in one pass over the tables, whatever the size of the map.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::{ColonistId, RoomId, StationId, Tile, ZoneId};
use crate::defs::ItemKindId;
use crate::world::{Store, World};

pub type Tally = BTreeMap<ItemKindId, u64>;

pub fn count_into(tally: &mut Tally, pile: &Store) {
    pile.kinds().for_each(|kind| *tally.entry(kind).or_default() += u64::from(pile.count(kind)));
}

#[derive(Default)]
pub struct RoomContents {
    pub stations: Vec<StationId>,
    pub zones: Vec<ZoneId>,
    pub colonists: Vec<ColonistId>,
    /// Those on the floor.
    pub items: Tally,
}

#[derive(Default)]
pub struct Census {
    /// Under `None` is what stands in doorways.
    rooms: FxHashMap<Option<RoomId>, RoomContents>,
    nothing: RoomContents,
}

impl Census {
    pub fn of(world: &World) -> Self {
        let (state, mut census) = (world.state(), Self::default());
        for (id, station) in state.stations.iter() {
            census.at(world, station.at).stations.push(id);
        }
        for (id, zone) in state.zones.iter() {
            census.at(world, zone.area.min).zones.push(id);
        }
        for (id, colonist) in state.colonists.iter() {
            census.at(world, colonist.position(state.tick)).colonists.push(id);
        }
        for (&tile, pile) in state.piles.sorted() {
            count_into(&mut census.at(world, tile).items, pile);
        }
        census
    }

    pub fn room(&self, room: RoomId) -> &RoomContents {
        self.rooms.get(&Some(room)).unwrap_or(&self.nothing)
    }

    fn at(&mut self, world: &World, tile: Tile) -> &mut RoomContents {
        self.rooms.entry(world.nav().room_at(tile)).or_default()
    }
}
