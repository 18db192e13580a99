use smallvec::SmallVec;

use crate::base::{Id, ItemId, StationId, Tick};
use crate::defs::{ItemKindId, Priority, RecipeId};
use crate::world::{
    Alarm, Ask, Blocker, Change, Crowd, Cycle, Event, Handling, Item, Lot, Placement, Record, RemovedStation,
    Station, StationState, Subject, Topic, Want, World,
};

impl World {
    pub(crate) fn place(&mut self, placement: &Placement) {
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
            footprint: Default::default(),
            caps: Default::default(),
        };
        station.derive(&self.defs);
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
        let (from, lasted) = self.close_record(id);
        self.log(|_| Event::Demolished { station: id, from, lasted });
        self.replace_entries(id, SmallVec::new());
        self.cover_station(id, false);
        self.relink_belts(self.state.stations[id].footprint.body);
        let Station { kind, name, record, .. } = self.state.stations.remove(id).expect("the station exists");
        self.state.counters.removed.push(RemovedStation { id, kind, name, record });
    }

    /// Marks a station's tiles and name as taken, or as free again.
    pub(in crate::world) fn cover_station(&mut self, id: StationId, covered: bool) {
        let station = &self.state.stations[id];
        let (footprint, at, name) = (station.footprint.clone(), station.at, station.name.clone());
        let recipes = &self.defs.stations[station.kind].recipes;
        for need in
            recipes.iter().filter_map(|&recipe| self.defs.recipes[recipe].satisfies).collect::<Vec<_>>()
        {
            self.file(Topic::Serves(need), at, covered);
        }
        if let Some(stand) = footprint.stand {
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
        self.index.listings[id].good_until = 0;
        self.wake_station(id);
    }

    /// The station must be empty.
    pub(crate) fn pin(&mut self, id: StationId, recipe: Option<RecipeId>) {
        let station = &mut self.state.stations[id];
        (station.pinned, station.next_recipe) = (recipe, 0);
        station.asks.clear();
        station.derive(&self.defs);
        self.log_change(Subject::Station(id), Change::Pinned(recipe));
        self.index.listings[id].good_until = 0;
        self.wake_station(id);
    }

    /// Takes out both buffers, which the caller must put somewhere.
    pub(crate) fn empty_buffers(&mut self, id: StationId) -> Vec<Item> {
        let station = &mut self.state.stations[id];
        let (input, output) = (std::mem::take(&mut station.input), std::mem::take(&mut station.output));
        input.iter().chain(output.iter()).collect()
    }

    /// The inputs must be in the buffer.
    #[inline(always)]
    pub(crate) fn start_cycle(&mut self, id: StationId, recipe: RecipeId) {
        let (station, def) = (&mut self.state.stations[id], &self.defs.recipes[recipe]);
        let ends = self.state.tick + def.ticks.ceil();
        let Cycle { inputs, .. } = station.cycle.insert(Cycle { recipe, ends, inputs: SmallVec::new() });
        for amount in &def.inputs {
            for _ in 0..amount.count.ceil() as u32 {
                inputs.push(station.input.take_oldest(amount.item).expect("it is in"));
            }
        }
        if station.caps.sole_recipe.is_none() {
            let turn = station.recipes_in_turn(&self.defs).find(|&(_, next)| next == recipe);
            station.next_recipe = turn.map_or(0, |(place, _)| place + 1);
        }
        if station.blocker.is_some() {
            self.set_blocker(id, None);
        }
        self.set_alarm(ends, Alarm::CycleEnds(id));
    }

    /// Turns the inputs into products. All go to the output buffer, but for one of kind `carried`.
    #[inline(always)]
    pub(crate) fn finish_cycle(&mut self, id: StationId, carried: Option<ItemKindId>) -> Option<Item> {
        if self.journal.is_full() {
            self.log_cycle(id, carried);
        }
        let station = &mut self.state.stations[id];
        let recipe = &self.defs.recipes[station.cycle.as_ref().expect("a cycle is running").recipe];
        station.cycle = None;
        station.record.cycles += 1;
        for amount in &recipe.inputs {
            self.state.counters.items[amount.item].consumed += amount.count.ceil();
        }
        let in_hand = carried.map(|kind| self.state.counters.mint(kind));
        for amount in &recipe.outputs {
            self.state.counters.items[amount.item].produced += amount.count.ceil();
            for _ in u32::from(carried == Some(amount.item))..amount.count.ceil() as u32 {
                station.output.push(self.state.counters.mint(amount.item));
            }
        }
        in_hand
    }

    /// Logs what finishing a cycle is about to use up and make.
    fn log_cycle(&mut self, id: StationId, carried: Option<ItemKindId>) {
        let cycle = self.state.stations[id].cycle.clone().expect("a cycle is running");
        let minted_before = self.state.counters.items_ever as usize;
        let in_hand = carried.map(|kind| Item { id: ItemId::from_index(minted_before), kind });
        self.log_items(&cycle.inputs, Handling::Consumed(id));
        self.log_items(in_hand.as_slice(), Handling::Made(id));
        let mut next = minted_before + usize::from(in_hand.is_some());
        for amount in &self.defs.recipes[cycle.recipe].outputs {
            let count =
                amount.count.ceil() as u32 - u32::from(in_hand.is_some_and(|item| item.kind == amount.item));
            if count > 0 {
                let first = Item { id: ItemId::from_index(next), kind: amount.item };
                self.journal.latest.push(Event::Items(Lot { first, count }, Handling::Made(id)));
                next += count as usize;
            }
        }
    }

    /// Stops any cycle, and returns its inputs, which the caller must put somewhere.
    pub(crate) fn abort_cycle(&mut self, id: StationId) -> Vec<Item> {
        self.wake_station(id);
        self.state.stations[id].cycle.take().map(|cycle| cycle.inputs.into_vec()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn set_blocker(&mut self, id: StationId, blocker: Option<Blocker>) {
        // A review that finds nothing new must leave no trace, or a wake-up too many would show in the hash.
        if self.state.stations[id].state() != blocker.map_or(StationState::Working, Blocker::state) {
            let (from, lasted) = self.close_record(id);
            self.log(|_| Event::State { station: id, from, lasted, blocker });
        }
        self.state.stations[id].blocker = blocker;
    }

    pub(crate) fn set_asks(&mut self, id: StationId, asks: SmallVec<[Ask; 2]>) {
        self.state.stations[id].asks = asks;
        self.list_station(id);
    }

    /// Changes whether one of a station's asks completes a cycle, which its listing doesn't show.
    pub(crate) fn toggle_urgency(&mut self, id: StationId, place: usize) {
        let ask = &mut self.state.stations[id].asks[place];
        ask.completes_cycle = !ask.completes_cycle;
        if ask.completes_cycle {
            self.renew_calls(id);
        }
    }

    /// Keeps a station from asking for an input by hand before `until`.
    #[inline(always)]
    pub(crate) fn leave_to_belts(&mut self, id: StationId, item: ItemKindId, until: Tick) {
        let left = &mut self.state.stations[id].left_to_belts;
        let before = match left.iter_mut().find(|(left, _)| *left == item) {
            Some((_, before)) => std::mem::replace(before, until),
            None => {
                left.push((item, until));
                0
            }
        };
        // While the earlier tick is still to come, the alarm for it will set the next.
        if before <= self.state.tick {
            self.index.listings[id].good_until = 0;
        }
    }

    /// Notes that some of this input has been sent, which puts the station at the back of the queue.
    pub(crate) fn mark_served(&mut self, id: StationId, item: ItemKindId) {
        let asks = self.state.stations[id].asks.iter_mut();
        asks.filter(|ask| ask.want == Want::Input(item)).for_each(|ask| ask.unserved_since = self.state.tick);
    }

    /// Calls again for everything that a station offers, since it has become more urgent.
    pub(crate) fn renew_calls(&mut self, id: StationId) {
        self.wakes.calls.extend(self.index.listings[id].entries.iter().copied());
    }

    /// Returns the state that is over, and how long it lasted.
    fn close_record(&mut self, id: StationId) -> (StationState, Tick) {
        let (station, now) = (&mut self.state.stations[id], self.state.tick);
        station.record.time[station.state() as usize] = station.time_in(station.state(), now);
        (station.state(), now - std::mem::replace(&mut station.record.state_since, now))
    }
}
