use smallvec::SmallVec;

use crate::base::{Id, ItemId, Ratio, StationId, Tick};
use crate::defs::{ItemKindId, RecipeId};
use crate::world::batch::Luck;
use crate::world::tags::Matching;
use crate::world::{Alarm, Batch, Counters, Cycle, Event, Handling, Item, Lot, Portion, Store, World};

impl World {
    /// The inputs must be in the buffer, or set aside. `pace` is the speed of the worker, if there is one.
    #[inline(always)]
    pub(crate) fn start_cycle(&mut self, id: StationId, recipe: RecipeId, pace: Ratio) {
        let station = &mut self.state.stations[id];
        let ends = if station.caps.is_plain && pace == Ratio::ONE {
            let batch = &station.caps.batches[0];
            let ends = self.state.tick + batch.ticks.numerator();
            let cycle = station.cycle.insert(Cycle { recipe, ends, inputs: SmallVec::new() });
            take_inputs(&mut station.input, batch.inputs.iter().copied(), cycle);
            ends
        } else {
            self.start_any_cycle(id, recipe, pace)
        };
        if self.state.stations[id].blocker.is_some() {
            self.set_blocker(id, None);
        }
        self.set_alarm(ends, Alarm::CycleEnds(id));
    }

    /// Returns the tick at which it ends, which may be this one.
    #[inline(never)]
    fn start_any_cycle(&mut self, id: StationId, recipe: RecipeId, pace: Ratio) -> Tick {
        let station = &mut self.state.stations[id];
        let batch = station.caps.batch(recipe);
        let ticks = if pace == Ratio::ONE { batch.ticks } else { batch.ticks / pace };
        let ends = self.state.tick + station.remainders.round(ticks);
        let mut cycle = Cycle { recipe, ends, inputs: SmallVec::new() };
        if station.caps.has_tags() {
            let matching = Matching::of_buffer(&self.defs, station, &batch.inputs);
            take_inputs(&mut station.input, matching.used(), &mut cycle);
        } else {
            take_inputs(&mut station.input, batch.inputs.iter().copied(), &mut cycle);
        }
        station.cycle = Some(cycle);
        if station.caps.batches.len() > 1 {
            let turn = station.recipes_in_turn(&self.defs).find(|&(_, next)| next == recipe);
            station.next_recipe = turn.map_or(0, |(place, _)| place + 1);
        }
        station.shut_if_spent(&self.defs);
        if station.caps.uses_pools {
            self.draw_from_pools(id);
        }
        ends
    }

    /// Turns the inputs into products. All go to the output buffer, but for one of kind `carried`.
    #[inline(always)]
    pub(crate) fn finish_cycle(&mut self, id: StationId, carried: Option<ItemKindId>) -> Option<Item> {
        if self.journal.is_full() {
            self.log_cycle(id, carried);
        }
        let (station, counters) = (&mut self.state.stations[id], &mut self.state.counters);
        counters.count_cycle(station.cycle.as_ref().expect("a cycle is running").recipe);
        if !station.caps.is_plain {
            return self.finish_any_cycle(id, carried);
        }
        let batch = &station.caps.batches[0];
        station.cycle = None;
        station.record.cycles += 1;
        batch.inputs.iter().for_each(|it| counters.items[it.item].consumed += u64::from(it.count));
        make_products(batch, carried, counters, &mut station.output)
    }

    #[inline(never)]
    fn finish_any_cycle(&mut self, id: StationId, carried: Option<ItemKindId>) -> Option<Item> {
        let luck = self.luck_of(id);
        let (station, counters) = (&mut self.state.stations[id], &mut self.state.counters);
        let Cycle { recipe, inputs, .. } = station.cycle.take().expect("a cycle is running");
        let batch = station.caps.batch(recipe);
        inputs.iter().for_each(|item| counters.items[item.kind].consumed += 1);
        let in_hand = make_products(batch, carried, counters, &mut station.output);
        let shares: SmallVec<[_; 2]> = batch.takes.iter().chain(&batch.gives).copied().collect();
        station.record.cycles += 1;
        station.renew_batches(&self.defs, recipe, luck);
        self.pay_into_pools(id, shares.into_iter());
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
        for made in &self.state.stations[id].caps.batch(cycle.recipe).outputs {
            let count = made.count - u32::from(carried == Some(made.item));
            if count > 0 {
                let first = Item { id: ItemId::from_index(next), kind: made.item };
                self.journal.latest.push(Event::Items(Lot { first, count }, Handling::Made(id)));
                next += count as usize;
            }
        }
    }

    /// Stops any cycle. Its pooled inputs go back, and the caller must put the others somewhere.
    pub(crate) fn abort_cycle(&mut self, id: StationId) -> Vec<Item> {
        self.wake_station(id);
        self.refund_pools(id);
        let station = &mut self.state.stations[id];
        let inputs = station.cycle.take().map(|cycle| cycle.inputs.into_vec());
        station.shut_if_spent(&self.defs);
        inputs.unwrap_or_default()
    }

    pub(in crate::world) fn luck_of(&self, station: StationId) -> Luck {
        Luck { seed: self.state.seed, station }
    }
}

#[inline(always)]
fn take_inputs(buffer: &mut Store, portions: impl Iterator<Item = Portion>, cycle: &mut Cycle) {
    for Portion { item, count } in portions {
        for _ in 0..count {
            cycle.inputs.push(buffer.take_oldest(item).expect("it is in"));
        }
    }
}

/// Returns the one that is `carried`.
#[inline(always)]
fn make_products(
    batch: &Batch,
    carried: Option<ItemKindId>,
    counters: &mut Counters,
    buffer: &mut Store,
) -> Option<Item> {
    let in_hand = carried.map(|kind| counters.mint(kind));
    for &Portion { item, count } in &batch.outputs {
        counters.items[item].produced += u64::from(count);
        for _ in u32::from(carried == Some(item))..count {
            buffer.push(counters.mint(item));
        }
    }
    in_hand
}
