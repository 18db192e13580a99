//! Questions about a world that take more than one table or an index to answer.

use super::{Claim, Grade, Item, ItemFlow, Route, Site, Station, Store, Topic, Whereabouts, World};
use crate::base::{ColonistId, Cost, RoomId, StationId, Terrain, Tile, ZoneId};
use crate::defs::{ItemKindId, NeedId};
use crate::nav::Access;

/// What keeps a tile from being free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstruction {
    #[error("is off the map")]
    OffMap,
    #[error("is {}{}", if *.0 == Terrain::Water { "" } else { "a " }, .0.name())]
    Terrain(Terrain),
    #[error("is part of {0}")]
    Station(StationId),
    #[error("has a belt on it")]
    Belt,
    #[error("has an item on it")]
    Item,
    #[error("is claimed for an item that is on its way")]
    Claim,
}

impl World {
    /// The station whose body, stand or slot this is.
    pub fn station_at(&self, tile: Tile) -> Option<StationId> {
        *self.index.station_at.get(tile)?
    }

    /// The station whose body this is. The opening of a room has none: its door is still a door.
    pub(super) fn body_at(&self, tile: Tile) -> Option<StationId> {
        let is_body = |station: &Station| station.footprint.body.contains(tile) && station.opens().is_none();
        self.station_at(tile).filter(|&id| is_body(&self.state.stations[id]))
    }

    /// The zone that covers this tile.
    pub fn zone_at(&self, tile: Tile) -> Option<ZoneId> {
        *self.index.zone_at.get(tile)?
    }

    /// The items on the floor of this tile.
    pub fn pile_at(&self, tile: Tile) -> Option<&Store> {
        self.state.piles.get(&tile)
    }

    /// Every item and where it is, in no order that means anything. Takes time in proportion.
    pub fn items(&self) -> impl Iterator<Item = (Item, Whereabouts)> {
        let piles = self.state.piles.sorted().into_iter();
        let on_floor =
            piles.flat_map(|(&tile, pile)| pile.iter().map(move |item| (item, Whereabouts::Floor(tile))));
        let carried = self
            .state
            .jobs
            .iter()
            .flat_map(|(id, job)| job.held().map(move |it| (it, Whereabouts::Carried(id))));
        let in_stations = self.state.stations.iter().flat_map(|(id, station)| {
            let in_cycle = station.cycle.iter().flat_map(|cycle| &cycle.inputs);
            (station.input.iter().map(move |item| (item, Whereabouts::Input(id))))
                .chain(in_cycle.map(move |&item| (item, Whereabouts::Cycle(id))))
                .chain(station.output.iter().map(move |item| (item, Whereabouts::Output(id))))
        });
        let on_belts = self.belts.items().map(|riding| (riding.item, Whereabouts::Belt(riding.tile)));
        on_floor.chain(on_belts).chain(carried).chain(in_stations)
    }

    /// Where on the map an item is.
    pub fn tile_of(&self, whereabouts: Whereabouts) -> Tile {
        match whereabouts {
            Whereabouts::Floor(tile) | Whereabouts::Belt(tile) => tile,
            Whereabouts::Carried(job) => {
                self.state.colonists[self.state.jobs[job].colonist].position(self.now())
            }
            Whereabouts::Input(id) | Whereabouts::Cycle(id) | Whereabouts::Output(id) => {
                self.state.stations[id].at
            }
        }
    }
}

#[doc(hidden)]
impl World {
    /// `None` for a free tile.
    pub fn obstruction(&self, tile: Tile) -> Option<Obstruction> {
        self.fixture(tile).or_else(|| self.loose_obstruction(tile))
    }

    pub(super) fn loose_obstruction(&self, tile: Tile) -> Option<Obstruction> {
        (self.pile_at(tile).map(|_| Obstruction::Item))
            .or_else(|| self.state.jobs.holder(Claim::Tile(tile)).map(|_| Obstruction::Claim))
    }

    /// As [`Self::obstruction`], without what comes and goes by itself: items and claims.
    #[inline]
    pub fn fixture(&self, tile: Tile) -> Option<Obstruction> {
        match self.terrain().get(tile) {
            None => Some(Obstruction::OffMap),
            Some(Terrain::Floor) if self.belts.covers(tile) => Some(Obstruction::Belt),
            Some(Terrain::Floor) => self.station_at(tile).map(Obstruction::Station),
            Some(&terrain) => Some(Obstruction::Terrain(terrain)),
        }
    }

    pub fn has_routes(&self) -> bool {
        !self.index.routes.is_empty()
    }

    /// The routes from or to a room, oldest first.
    pub fn routes_touching(&self, room: RoomId) -> impl Iterator<Item = &Route> {
        self.index.routes.get(&room).into_iter().flatten().map(|&id| &self.state.routes[id])
    }

    /// The routes that would take this item out of a room, oldest first.
    pub fn routes_taking(&self, item: ItemKindId, from: RoomId) -> impl Iterator<Item = &Route> {
        self.routes_touching(from).filter(move |route| route.from == from && route.items.admits(item))
    }

    pub fn is_locked(&self, room: RoomId) -> bool {
        self.nav.island_of_room(Access::ALL, room).is_none()
    }

    /// The locked rooms that `Unlock` would open: three at most.
    pub fn rooms_on_offer(&self) -> &[RoomId] {
        &self.index.on_offer
    }

    /// Rises whenever terrain, locks, doors, zones, routes or the set of stations or belts change, so
    /// that a picture of them knows when to be drawn again. It starts afresh with each load.
    pub fn layout_revision(&self) -> u64 {
        self.index.layout_revision
    }

    /// The room of its stand, or else of its body. Of an opening, the room that it opens.
    #[inline]
    pub fn room_of_station(&self, station: StationId) -> RoomId {
        let station = &self.state.stations[station];
        let own = || self.nav.room_at(station.footprint.stand.unwrap_or(station.at));
        station.opens().or_else(own).expect("stations are on floor")
    }

    /// The doors that this colonist may use, as `nav` knows them.
    pub fn access_of(&self, colonist: ColonistId) -> Access {
        self.index.permissions.of(colonist)
    }

    pub fn colonist_count(&self) -> u32 {
        self.index.colonists
    }

    pub(crate) fn items_given(&self) -> u64 {
        self.index.items_given
    }

    /// How many colonists have this need.
    pub fn needing(&self, need: NeedId) -> u32 {
        self.index.needing[need]
    }

    /// Steps taken by all colonists since tick 0.
    pub fn walked(&self) -> u64 {
        let walks = self.state.colonists.values().filter_map(|colonist| colonist.walk.as_ref());
        self.state.counters.steps + walks.map(|walk| walk.steps_taken(self.now()) as u64).sum::<u64>()
    }

    /// Steps by items from belt tile to belt tile since tick 0.
    pub fn moved(&self) -> u64 {
        self.belts.moved()
    }

    pub fn reach(&self) -> Cost {
        Cost::tiles(self.state.policy.reach)
    }

    /// The totals of an item, or of all with a tag.
    pub fn flow_of(&self, asked: ItemKindId) -> ItemFlow {
        let flows = self.defs.members(asked).map(|item| self.state.counters.items[item]);
        flows.fold(ItemFlow::default(), |sum, flow| ItemFlow {
            given: sum.given.saturating_add(flow.given),
            produced: sum.produced.saturating_add(flow.produced),
            consumed: sum.consumed.saturating_add(flow.consumed),
            spent: sum.spent.saturating_add(flow.spent),
        })
    }

    /// The oldest item of this kind, in a pile or an output buffer, that no job has claimed.
    pub fn free_item(&self, site: Site, kind: ItemKindId) -> Option<Item> {
        self.store_at(site)?.of_kind(kind).find(|&item| self.is_free(item))
    }

    /// Where the goods are that are filed under this topic and tile.
    #[inline]
    pub(crate) fn site_of(&self, topic: Topic, tile: Tile) -> Site {
        match topic {
            Topic::Goods(_, Grade::Output) => {
                Site::Station(self.station_at(tile).expect("a buffer has a station"))
            }
            _ => Site::Floor(tile),
        }
    }

    pub(crate) fn free_items(&self, site: Site, kind: ItemKindId) -> impl Iterator<Item = Item> {
        let items = self.store_at(site).into_iter().flat_map(move |store| store.of_kind(kind));
        items.filter(|&item| self.is_free(item))
    }

    /// What can be fetched from there.
    #[inline]
    pub(super) fn store_at(&self, site: Site) -> Option<&Store> {
        match site {
            Site::Floor(tile) => self.pile_at(tile),
            Site::Station(station) => Some(&self.state.stations[station].output),
        }
    }

    #[inline]
    pub(super) fn is_free(&self, item: Item) -> bool {
        self.state.jobs.holder(Claim::Item(item.id)).is_none()
    }

    /// How many more of this item a zone would keep on a tile, besides those on their way.
    pub fn room_on(&self, tile: Tile, kind: ItemKindId) -> u32 {
        let Some(zone) = self.zone_at(tile) else { return 0 };
        let storage = &self.state.zones[zone].storage;
        let has_space = |kind| self.ledger().has(self.space_in(zone, kind), tile);
        let inbound = self.state.jobs.holders(Claim::Tile(tile)).len() as u32;
        let taken = self.pile_at(tile).map_or(0, Store::total) + inbound;
        if has_space(Some(kind)) || has_space(None) { storage.stack - taken } else { 0 }
    }

    /// How many of this item are in a station's input buffer or on their way to it.
    #[inline(always)]
    pub fn supplied(&self, station: StationId, item: ItemKindId) -> u32 {
        self.state.stations[station].supplied(station, item, &self.state.jobs)
    }

    /// How many more of this item or tag a station would take in now.
    #[inline(always)]
    pub fn input_room(&self, id: StationId, item: ItemKindId) -> u32 {
        let station = &self.state.stations[id];
        if station.caps.has_tags() {
            return self.room_among_tags(id, item, &[]);
        }
        station.room_for(id, item, &self.state.jobs)
    }

    /// How many more items of all kinds together it would take in now.
    #[inline(always)]
    pub fn input_room_in_all(&self, id: StationId) -> u32 {
        self.state.stations[id].room_in_all(id, &self.state.jobs)
    }
}
