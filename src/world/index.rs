//! What is derived from the state, to be found quickly. None of it is saved.

use std::sync::Arc;

use smallvec::SmallVec;

use super::belts::Depots;
use super::crews::Crews;
use super::crowds::Crowds;
use super::demand::Demand;
use super::edit::Spares;
use super::names::Names;
use super::permissions::Permissions;
use super::postings::Listing;
use super::whereabouts::Whereabouts;
use super::{Age, Alarm, Journal, Ledger, Site, State, Topic, Wakes, World};
use crate::base::{Catalog, Column, Grid, Id, Lookup, RoomId, RouteId, StationId, ZoneId};
use crate::defs::{Defs, NeedId};
use crate::nav::Nav;

#[derive(Clone, Debug)]
pub(super) struct Index {
    pub ledger: Ledger,
    pub depots: Depots,
    /// `None` under `Push` with no targets.
    pub demand: Option<Box<Demand>>,
    pub station_at: Grid<Option<StationId>>,
    pub zone_at: Grid<Option<ZoneId>>,
    /// As its tiles are filed, which at rest is as it is.
    pub zone_ages: Column<ZoneId, Age>,
    pub station_names: Lookup<String, StationId>,
    pub names: Names,
    pub listings: Catalog<StationId, Listing>,
    /// Each route under both of its rooms, in order.
    pub routes: Lookup<RoomId, SmallVec<[RouteId; 2]>>,
    pub crowds: Crowds,
    pub permissions: Permissions,
    pub crews: Crews,
    /// `None` unless the map has been edited of late.
    pub whereabouts: Option<Whereabouts>,
    pub colonists: u32,
    /// Of all the kinds that are not pooled.
    pub items_given: u64,
    pub needing: Catalog<NeedId, u32>,
    pub on_offer: Vec<RoomId>,
    pub layout_revision: u64,
    pub spares: Spares,
}

impl World {
    /// Builds every index and alarm from a valid state, and from a map that has its rooms and locks.
    pub(super) fn assemble(defs: Arc<Defs>, state: State, nav: Nav) -> Self {
        let (width, height) = (nav.terrain().width(), nav.terrain().height());
        let carried = state.counters.items.iter().filter(|&(item, _)| !defs.items[item].pooled);
        let index = Index {
            ledger: Ledger::new(defs.clone(), width, height),
            depots: Depots::default(),
            demand: None,
            station_at: Grid::filled(width, height, None),
            zone_at: Grid::filled(width, height, None),
            zone_ages: Column::default(),
            station_names: Lookup::default(),
            names: Names::of(&state),
            listings: (0..state.stations.next_id().index()).map(|_| Listing::default()).collect(),
            routes: Lookup::default(),
            crowds: Crowds::default(),
            permissions: Permissions::default(),
            crews: Crews::default(),
            whereabouts: None,
            colonists: 0,
            items_given: carried.map(|(_, flow)| flow.given).fold(0, u64::saturating_add),
            needing: defs.needs.map(|_| 0),
            on_offer: Vec::new(),
            layout_revision: 0,
            spares: Spares::default(),
        };
        let (belts, agenda, wakes) = Default::default();
        let mut world = Self {
            defs,
            state,
            belts,
            nav,
            index,
            agenda,
            wakes,
            journal: Journal::new(width, height),
            vigil: Default::default(),
        };
        world.state.jobs.reindex();
        world.index_floor();
        world.index_stations();
        world.index_colonists();
        world.index_routes();
        world.choose_rooms_on_offer();
        world.await_needs(world.now() + 1);
        // A saved world was at rest, so there is nothing for anyone to respond to.
        world.wakes = Wakes::default();
        world
    }

    fn index_floor(&mut self) {
        for (room, _) in self.state.rooms.iter() {
            for (sector, &tiles) in self.nav.regions_of(room) {
                self.index.ledger.add_region(Topic::Bare, sector, tiles, room);
            }
        }
        self.index.ledger.recount_areas(&self.nav);

        let piles = self.state.piles.sorted().into_iter().map(|(&tile, _)| tile);
        let claims = self.state.jobs.iter().filter_map(|(_, job)| match job.destination()? {
            Site::Floor(tile) => Some(tile),
            Site::Station(_) => None,
        });
        for tile in piles.chain(claims).collect::<Vec<_>>() {
            self.refile_tile(tile, &[Topic::Bare]);
        }
        for id in self.state.zones.ids() {
            self.cover_zone(id, true);
            self.await_patience(self.state.zones[id].since);
        }
    }

    fn index_stations(&mut self) {
        for until in
            self.state.pools.values().map(|pool| pool.supplied_until).filter(|&it| it > self.state.tick)
        {
            self.agenda.alarms.add(until, Alarm::SupplyEnds);
        }
        for id in self.state.stations.ids() {
            let luck = self.luck_of(id);
            self.state.stations[id].derive(&self.defs, &self.state.perks, self.state.top_speed, luck);
            self.await_works(id);
            self.cover_station(id, true);
            self.list_station(id);
            let ends = self.state.stations[id].cycle.as_ref().map(|cycle| cycle.ends);
            if let Some(ends) = ends.filter(|&ends| ends > self.now()) {
                self.await_cycle(id, ends);
            }
        }
    }

    fn index_colonists(&mut self) {
        let ids = self.state.colonists.ids();
        self.grant_access(&ids);
        for id in ids {
            let colonist = &self.state.colonists[id];
            let (needs, ends) = (colonist.needs.clone(), colonist.walk.as_ref().map(|walk| walk.ends()));
            self.index.colonists += 1;
            for unmet in needs {
                self.index.needing[unmet.need] += 1;
                self.await_patience(unmet.since);
                self.await_hardship(unmet);
            }
            if let Some(ends) = ends {
                self.set_alarm(ends, Alarm::WalkEnds(id));
            }
            if self.state.jobs.of(id).is_none() {
                self.list_colonist(id, true);
            }
        }
    }

    pub(super) fn index_routes(&mut self) {
        self.index.routes.clear();
        for (id, route) in self.state.routes.iter() {
            for room in [route.from, route.to] {
                self.index.routes.get_or_default(room).push(id);
            }
        }
    }
}
