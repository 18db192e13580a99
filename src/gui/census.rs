//! All that takes a pass over the world's tables, as short lists. It is taken on the simulation's thread,
//! so that the window reads only the rows that it shows.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::base::{ColonistId, JobId, Rect, RoomId, StationId, Tick, Tile, ZoneId};
use crate::defs::{ItemKindId, StationKindId};
use crate::world::{Item, Phase, Station, StationState, Whereabouts, World};

pub type Tally = BTreeMap<ItemKindId, u64>;

#[derive(Default)]
pub struct RoomContents {
    pub stations: Vec<StationId>,
    pub zones: Vec<ZoneId>,
    pub colonists: Vec<ColonistId>,
    /// Those on the floor.
    pub items: Tally,
}

pub struct StationBrief {
    pub id: StationId,
    pub kind: StationKindId,
    pub body: Rect,
    /// The body with its stand and slots.
    pub bounds: Rect,
    pub is_built: bool,
    pub state: StationState,
    pub state_since: Tick,
}

/// Lists of things with ids are by rising id.
#[derive(Default)]
pub struct Census {
    pub stations: Vec<StationBrief>,
    pub placed_kinds: BTreeSet<StationKindId>,
    pub colonists: Vec<(ColonistId, Tile)>,
    pub jobs: Vec<(JobId, Phase)>,
    pub items: Vec<(Item, Whereabouts)>,
    /// The first item of each pile, in reading order.
    pub piles: Vec<(Tile, ItemKindId)>,
    pub on_belts: Vec<(Tile, ItemKindId)>,
    /// Those that are open, on offer or being opened.
    pub known_rooms: Vec<RoomId>,
    /// What lies on the floors of locked rooms.
    pub locked_away: Tally,
    /// Under `None` is what stands in doorways.
    rooms: FxHashMap<Option<RoomId>, RoomContents>,
    nothing: RoomContents,
}

impl StationBrief {
    fn of(id: StationId, station: &Station) -> Self {
        let (footprint, body) = (&station.footprint, station.footprint.body);
        let pads = footprint.stand.into_iter().chain(footprint.slots.iter().map(|&(_, tile)| tile));
        Self {
            id,
            kind: station.kind,
            body,
            bounds: pads.map(|tile| Rect::around(tile, 0)).fold(body, Rect::union),
            is_built: station.is_built(),
            state: station.state(),
            state_since: station.record.state_since,
        }
    }
}

impl Census {
    pub fn of(world: &World) -> Self {
        let (state, mut census) = (world.state(), Self::default());
        for (id, station) in state.stations.iter() {
            census.stations.push(StationBrief::of(id, station));
            census.placed_kinds.insert(station.kind);
            census.known_rooms.extend(station.opens());
            census.at(world, station.at).stations.push(id);
        }
        for (id, zone) in state.zones.iter() {
            census.at(world, zone.area.min).zones.push(id);
        }
        for (id, colonist) in state.colonists.iter() {
            let tile = colonist.position(state.tick);
            census.colonists.push((id, tile));
            census.at(world, tile).colonists.push(id);
        }
        let open = state.rooms.iter().map(|(room, _)| room).filter(|&room| !world.is_locked(room));
        census.known_rooms.extend(open.chain(world.rooms_on_offer().iter().copied()));
        census.known_rooms.sort();
        census.known_rooms.dedup();
        census.jobs = state.jobs.iter().map(|(id, job)| (id, job.phase)).collect();
        world.items().for_each(|(item, place)| census.count(world, item, place));
        census.items.sort_by_key(|(item, _)| item.id);
        census
    }

    pub fn room(&self, room: RoomId) -> &RoomContents {
        self.rooms.get(&Some(room)).unwrap_or(&self.nothing)
    }

    fn count(&mut self, world: &World, item: Item, place: Whereabouts) {
        self.items.push((item, place));
        match place {
            Whereabouts::Floor(tile) => {
                if self.piles.last().is_none_or(|&(last, _)| last != tile) {
                    self.piles.push((tile, item.kind));
                }
                *self.at(world, tile).items.entry(item.kind).or_default() += 1;
                if world.nav().room_at(tile).is_some_and(|room| world.is_locked(room)) {
                    *self.locked_away.entry(item.kind).or_default() += 1;
                }
            }
            Whereabouts::Belt(tile) => self.on_belts.push((tile, item.kind)),
            _ => {}
        }
    }

    fn at(&mut self, world: &World, tile: Tile) -> &mut RoomContents {
        self.rooms.entry(world.nav().room_at(tile)).or_default()
    }
}
