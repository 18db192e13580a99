use smallvec::SmallVec;

use crate::base::{StationId, Tick};
use crate::defs::{ItemKindId, Priority, RecipeId};
use crate::world::{
    Ask, Blocker, Change, Crowd, Event, Item, Placement, Record, RemovedStation, Station, Subject, Topic,
    Works, World,
};

impl World {
    pub(crate) fn place(&mut self, placement: &Placement) {
        self.place_row(placement, None);
    }

    pub(in crate::world) fn place_row(&mut self, placement: &Placement, works: Option<Box<Works>>) {
        let mut station = Station {
            kind: placement.kind,
            name: placement.name.clone(),
            at: placement.at,
            turn: placement.turn % 4,
            pinned: placement.recipe,
            priority: self.defs.stations[placement.kind].priority,
            on: true,
            input: Default::default(),
            output: Default::default(),
            cycle: None,
            next_recipe: 0,
            // Until its first review, later in this tick.
            blocker: Some(Blocker::NoRecipe),
            asks: Default::default(),
            left_to_belts: Vec::new(),
            record: Record { state_since: self.now(), ..Record::default() },
            deposit: placement.cycles,
            remainders: Default::default(),
            turns: Default::default(),
            works,
            perked: Default::default(),
            footprint: Default::default(),
            caps: Default::default(),
            routine: Default::default(),
        };
        station.derive(
            &self.defs,
            &self.state.perks,
            self.state.top_speed,
            self.luck_of(self.state.stations.next_id()),
        );
        let in_the_way: Vec<_> =
            station.footprint.stand.iter().flat_map(|&t| self.crowd_at(Crowd::Idle, t)).collect();
        self.wakes.colonists.extend(in_the_way);
        let body = station.footprint.body;
        let id = self.state.stations.insert(station);
        self.log_change(Subject::Station(id), Change::Added);
        self.index.listings.push(Default::default());
        self.cover_station(id, true);
        self.relink_belts(body);
        self.wake_station(id);
    }

    /// The station must be empty, and no job may depend on it.
    pub(crate) fn demolish(&mut self, id: StationId) {
        self.wake_station(id);
        let (from, lasted) = self.state.stations[id].close_record(self.state.tick);
        self.log(|_| Event::Demolished { station: id, from, lasted });
        self.unlist_station(id);
        self.cover_station(id, false);
        self.relink_belts(self.state.stations[id].footprint.body);
        let Station { kind, name, record, .. } = self.state.stations.remove(id).expect("the station exists");
        self.state.counters.removed.push(RemovedStation { id, kind, name, record });
    }

    /// Marks a station's tiles and name as taken, or as free again.
    pub(in crate::world) fn cover_station(&mut self, id: StationId, covered: bool) {
        let station = &self.state.stations[id];
        let (footprint, at, name) = (station.footprint.clone(), station.at, station.name.clone());
        let stand = footprint.stand.or(station.works.as_ref().map(|_| at));
        let recipes = &self.defs.stations[station.kind].recipes;
        for need in
            recipes.iter().filter_map(|&recipe| self.defs.recipes[recipe].satisfies).collect::<Vec<_>>()
        {
            self.file(Topic::Serves(need), stand.unwrap_or(at), covered);
        }
        if let Some(stand) = stand {
            self.file(Topic::Stand, stand, covered);
        }
        for tile in footprint.tiles() {
            self.change_tile(tile, |world| world.index.station_at[tile] = covered.then_some(id));
        }
        match name {
            Some(name) if covered => self.index.station_names.insert(name, id),
            name => name.and_then(|name| self.index.station_names.remove(&name)),
        };
        self.index.layout_revision += 1;
    }

    pub(crate) fn switch(&mut self, id: StationId, on: bool) {
        self.state.stations[id].on = on;
        self.log_change(Subject::Station(id), Change::Switched { on });
        self.wake_station(id);
    }

    pub(crate) fn set_priority(&mut self, id: StationId, priority: Priority) {
        self.state.stations[id].priority = priority;
        self.log_change(Subject::Station(id), Change::Priority(priority));
        self.index.listings[id].outdate();
        self.wake_station(id);
    }

    /// The station must be empty.
    pub(crate) fn pin(&mut self, id: StationId, recipe: Option<RecipeId>) {
        let luck = self.luck_of(id);
        let station = &mut self.state.stations[id];
        (station.pinned, station.next_recipe) = (recipe, 0);
        station.asks.clear();
        station.derive(&self.defs, &self.state.perks, self.state.top_speed, luck);
        self.log_change(Subject::Station(id), Change::Pinned(recipe));
        self.index.listings[id].outdate();
        self.wake_station(id);
    }

    /// Takes out both buffers, which the caller must put somewhere.
    pub(crate) fn empty_buffers(&mut self, id: StationId) -> Vec<Item> {
        let station = &mut self.state.stations[id];
        let (input, output) = (std::mem::take(&mut station.input), std::mem::take(&mut station.output));
        input.iter().chain(output.iter()).collect()
    }

    #[inline]
    pub(crate) fn set_blocker(&mut self, id: StationId, blocker: Option<Blocker>) {
        self.workings(id).set_blocker(blocker);
    }

    pub(crate) fn set_asks(&mut self, id: StationId, asks: SmallVec<[Ask; 2]>) {
        self.state.stations[id].asks = asks;
        self.list_station(id);
    }

    /// Keeps a station from asking for an input by hand before `until`.
    pub(crate) fn leave_to_belts(&mut self, id: StationId, item: ItemKindId, until: Tick) {
        if !self.state.stations[id].leave_to_belts(item, self.state.tick, until) {
            self.index.listings[id].outdate();
        }
    }

    /// Notes that some of this input has been sent, which puts the station at the back of the queue.
    pub(crate) fn mark_served(&mut self, id: StationId, item: ItemKindId) {
        for ask in &mut self.state.stations[id].asks {
            if ask.want.item().is_some_and(|asked| self.defs.covers(asked, item)) {
                ask.unserved_since = self.state.tick;
            }
        }
        self.index.listings[id].outdate();
    }
}
