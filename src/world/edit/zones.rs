use crate::base::{Rect, RouteId, ZoneId};
use crate::world::{Age, Change, Route, Storage, Subject, World, Zone, ZoneSpec};

impl World {
    pub(crate) fn add_zone(&mut self, spec: &ZoneSpec) {
        let (area, since) = (Rect::spanning(spec.from, spec.to), self.now());
        let id = self.state.zones.insert(Zone {
            name: spec.name.clone(),
            area,
            storage: spec.storage.clone(),
            since,
        });
        self.index.names.zones.add(id, &spec.name);
        self.cover_zone(id, true);
        self.await_patience(since);
        self.log_change(Subject::Zone(id), Change::Added);
        self.join_belts_to(area);
    }

    pub(crate) fn set_storage(&mut self, id: ZoneId, storage: Storage) {
        self.cover_zone(id, false);
        self.state.zones[id].storage = storage;
        self.log_change(Subject::Zone(id), Change::Settings);
        self.cover_zone(id, true);
    }

    pub(crate) fn remove_zone(&mut self, id: ZoneId) {
        self.cover_zone(id, false);
        let zone = self.state.zones.remove(id).expect("the zone exists");
        self.index.names.zones.remove(id, &zone.name);
        self.index.depots.close(id);
        self.relink_belts(zone.area);
        self.log_change(Subject::Zone(id), Change::Removed);
    }

    pub(in crate::world) fn cover_zone(&mut self, id: ZoneId, covered: bool) {
        if covered {
            *self.index.zone_ages.entry(id) = self.age_of(id);
        }
        for tile in self.state.zones[id].area.tiles() {
            self.change_tile(tile, |world| world.index.zone_at[tile] = covered.then_some(id));
        }
        self.index.layout_revision += 1;
    }

    /// Files afresh the zones that have become overdue, or no longer are.
    pub(crate) fn age_zones(&mut self) {
        for id in self.state.zones.ids() {
            if self.index.zone_ages.at(id) != self.age_of(id) {
                let tiles = self.state.zones[id].area.tiles();
                let before: Vec<_> = tiles.map(|tile| (tile, self.floor_topics(tile))).collect();
                *self.index.zone_ages.entry(id) = self.age_of(id);
                before.iter().for_each(|(tile, topics)| self.refile_tile(*tile, topics));
            }
        }
    }

    fn age_of(&self, id: ZoneId) -> Age {
        if self.is_overdue(self.state.zones[id].since) { Age::Overdue } else { Age::Recent }
    }

    pub(crate) fn add_route(&mut self, route: Route) {
        let (from, to) = (route.from, route.to);
        let id = self.state.routes.insert(route);
        self.log_change(Subject::Route(id), Change::Added);
        for room in [from, to] {
            self.index.routes.get_or_default(room).push(id);
        }
        self.wakes.rooms.push(from);
        self.index.layout_revision += 1;
    }

    pub(crate) fn remove_route(&mut self, id: RouteId) {
        self.wakes.rooms.extend(self.state.routes.remove(id).map(|route| route.from));
        self.index_routes();
        self.log_change(Subject::Route(id), Change::Removed);
        self.index.layout_revision += 1;
    }
}
