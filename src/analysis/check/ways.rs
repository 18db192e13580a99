//! Everywhere that an item could get to, by belt or in someone's hands. With no map, that is everywhere.

use rustc_hash::{FxHashMap, FxHashSet};

use super::plant::{Plant, RunId, ShopId};
use crate::base::{RoomId, Tile, ZoneId};
use crate::defs::ItemKindId;
use crate::nav::{Area, IslandId};
use crate::world::{Hop, Spot, Traffic, Want};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Output(ShopId),
    /// Only what the shop has a use for gets here.
    Input(ShopId),
    Floor(Tile),
    Belt(Spot),
    Zone(ZoneId),
    /// Where haulers could pick it up. Goods pass through an area on either side of their hands, so that
    /// what many crews can get to is listed once and not for each.
    Pickup(Area),
    /// In the hands of those who haul on this island.
    Hands(IslandId),
    /// Where they could put it down.
    Dropoff(Area),
    /// From which every shop may take.
    Pool,
}

pub struct Ways<'p> {
    pub plant: &'p Plant<'p>,
    pub traffic: Option<Traffic<'p>>,
    /// The islands with haulers that each area is part of.
    haulers: FxHashMap<Area, FxHashSet<IslandId>>,
    /// The inputs to which each item may come from a dropoff, or from the pool.
    served: FxHashMap<(Place, ItemKindId), Vec<Place>>,
    /// The zones of each dropoff, and those of each room.
    zones: FxHashMap<Place, Vec<ZoneId>>,
    zones_in: FxHashMap<RoomId, Vec<ZoneId>>,
    uses: FxHashSet<(ShopId, ItemKindId)>,
}

/// The places that items have been followed to.
#[derive(Default)]
pub struct Reach(pub FxHashSet<(Place, ItemKindId)>);

impl<'p> Ways<'p> {
    pub fn new(plant: &'p Plant<'p>) -> Self {
        let (haulers, served, zones, zones_in, uses) = Default::default();
        let mut ways =
            Self { plant, traffic: plant.world.map(Traffic::of), haulers, served, zones, zones_in, uses };
        if let Some(world) = plant.world {
            for crew in world.crews().iter().filter(|it| !it.preferences.never_hauls) {
                for &area in world.nav().areas_of(&crew.island) {
                    ways.haulers.entry(area).or_default().insert(crew.island);
                }
            }
        }
        for (item, runs) in plant.users.iter() {
            for shop in runs.iter().map(|&run| plant.runs[run].shop) {
                if !ways.uses.insert((shop, item)) {
                    continue;
                }
                let bringers = match plant.shops[shop].placed.filter(|_| !plant.defs.items[item].pooled) {
                    Some((_, station)) => {
                        ways.hauled_at(station.tile_for(Want::Input(item))).map(Place::Dropoff).collect()
                    }
                    None => vec![Place::Pool],
                };
                bringers
                    .into_iter()
                    .for_each(|it| ways.served.entry((it, item)).or_default().push(Place::Input(shop)));
            }
        }
        for (id, _) in plant.world.iter().flat_map(|world| world.state().zones.iter()) {
            let room = ways.tile_of(id).and_then(|tile| plant.world?.nav().room_at(tile));
            room.into_iter().for_each(|room| ways.zones_in.entry(room).or_default().push(id));
            for area in ways.hauled_at_zone(id) {
                ways.zones.entry(Place::Dropoff(area)).or_default().push(id);
            }
        }
        ways
    }

    pub fn has_haulers(&self) -> bool {
        !self.haulers.is_empty()
    }

    /// Where an item could go in one move.
    pub fn next(&self, place: Place, item: ItemKindId) -> Vec<Place> {
        let served = || self.served.get(&(place, item)).into_iter().flatten().copied();
        let carried =
            self.plant.world.zip(self.traffic.as_ref()).filter(|_| !self.plant.defs.items[item].pooled);
        let Some((world, traffic)) = carried else {
            return if let Place::Output(_) = place { vec![Place::Pool] } else { served().collect() };
        };
        let stores = |zone: &ZoneId| world.state().zones[*zone].storage.accepts.admits(item);
        let belts = |spots: Vec<Spot>| spots.into_iter().map(Place::Belt);
        match place {
            Place::Input(_) | Place::Pool => Vec::new(),
            Place::Output(shop) => {
                let (id, station) = self.plant.shops[shop].placed.expect("a world's shops are placed");
                // A worker delivers along a route, and perhaps to a zone, whether or not it hauls.
                let home = station.footprint.stand.map(|_| world.room_of_station(id));
                let routes = home.into_iter().flat_map(|home| world.routes_taking(item, home));
                let rooms: Vec<_> = routes.map(|route| route.to).chain(home).collect();
                let zones = rooms.iter().filter_map(|room| self.zones_in.get(room)).flatten().copied();
                let zones = zones.filter(stores).map(Place::Zone);
                let floors = rooms.iter().flat_map(|&room| self.hauled(world.nav().areas_holding_room(room)));
                belts(traffic.outlets(id, item))
                    .chain(self.hauled_at(station.at).chain(floors).map(Place::Pickup))
                    .chain(zones)
                    .collect()
            }
            Place::Floor(tile) => {
                self.hauled_at(tile).map(Place::Pickup).chain(world.zone_at(tile).map(Place::Zone)).collect()
            }
            Place::Zone(zone) => belts(traffic.zone_outlets(zone, item))
                .chain(self.hauled_at_zone(zone).map(Place::Pickup))
                .collect(),
            Place::Pickup(area) => self.haulers[&area].iter().copied().map(Place::Hands).collect(),
            Place::Hands(island) => {
                world.nav().areas_of(&island).iter().copied().map(Place::Dropoff).collect()
            }
            Place::Dropoff(_) => served()
                .chain(self.zones.get(&place).into_iter().flatten().copied().filter(stores).map(Place::Zone))
                .collect(),
            Place::Belt(spot) => {
                let onward = traffic.exits(spot, item).into_iter().filter_map(|hop| match hop {
                    Hop::Spot(next) => Some(Place::Belt(next)),
                    Hop::Zone(zone) => Some(zone).filter(stores).map(Place::Zone),
                    Hop::Station(id) => Some(self.plant.shop_of[&id])
                        .filter(|&shop| self.uses.contains(&(shop, item)))
                        .map(Place::Input),
                });
                onward.collect()
            }
        }
    }

    /// Those of the areas that haulers can get to.
    fn hauled(&self, areas: [Option<Area>; 2]) -> impl Iterator<Item = Area> + use<> {
        areas.map(|area| area.filter(|area| self.haulers.contains_key(area))).into_iter().flatten()
    }

    fn hauled_at(&self, tile: Tile) -> impl Iterator<Item = Area> + use<> {
        self.hauled(self.plant.world.map(|world| world.nav().areas_at(tile)).unwrap_or_default())
    }

    fn hauled_at_zone(&self, zone: ZoneId) -> impl Iterator<Item = Area> + use<> {
        self.tile_of(zone).map(|tile| self.hauled_at(tile)).into_iter().flatten()
    }

    fn tile_of(&self, zone: ZoneId) -> Option<Tile> {
        let world = self.plant.world?;
        world.state().zones[zone].area.tiles().find(|&tile| world.nav().room_at(tile).is_some())
    }

    /// Of the places that items get to from these, those from which they get on to a station or a zone.
    pub fn leading_to_takers(&self, starts: impl IntoIterator<Item = (Place, ItemKindId)>) -> Reach {
        let (mut sources, mut open) = (FxHashMap::<_, Vec<Place>>::default(), Vec::new());
        for (place, item) in Reach::from(self, starts).0 {
            match place {
                Place::Input(_) | Place::Zone(_) => open.push((place, item)),
                _ => self
                    .next(place, item)
                    .into_iter()
                    .for_each(|it| sources.entry((it, item)).or_default().push(place)),
            }
        }
        let mut leading = Reach::default();
        while let Some((place, item)) = open.pop() {
            leading.0.insert((place, item));
            open.extend(sources.remove(&(place, item)).into_iter().flatten().map(|source| (source, item)));
        }
        leading
    }

    /// Each product of a run, where it appears.
    pub fn products(&self, run: RunId) -> impl Iterator<Item = (Place, ItemKindId)> + use<'p> {
        let run = &self.plant.runs[run];
        run.recipe.products().map(|made| (Place::Output(run.shop), made.item))
    }
}

impl Reach {
    pub fn from(ways: &Ways, starts: impl IntoIterator<Item = (Place, ItemKindId)>) -> Self {
        let mut reach = Self::default();
        reach.spread(ways, starts, |_, _| {});
        reach
    }

    /// Tells of each input that an item comes to for the first time.
    pub fn spread(
        &mut self,
        ways: &Ways,
        starts: impl IntoIterator<Item = (Place, ItemKindId)>,
        mut arrives: impl FnMut(ShopId, ItemKindId),
    ) {
        let mut open = Vec::from_iter(starts);
        while let Some((place, item)) = open.pop() {
            match place {
                _ if !self.0.insert((place, item)) => {}
                Place::Input(shop) => arrives(shop, item),
                _ => open.extend(ways.next(place, item).into_iter().map(|next| (next, item))),
            }
        }
    }

    /// Whether an item, or one with a tag, comes to a shop.
    pub fn serves(&self, plant: &Plant, shop: ShopId, asked: ItemKindId) -> bool {
        plant.defs.members(asked).any(|item| self.0.contains(&(Place::Input(shop), item)))
    }
}
