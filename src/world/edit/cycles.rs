use smallvec::SmallVec;

use super::workings::take_inputs;
use crate::base::{Ratio, StationId};
use crate::defs::{ItemKindId, RecipeId};
use crate::world::batch::Luck;
use crate::world::tags::Matching;
use crate::world::{Cycle, Item, World};

impl World {
    /// The inputs must be in the buffer, or set aside. `pace` is the speed of the worker, if there is one.
    /// The cycle may end in this same tick.
    pub(crate) fn start_cycle(&mut self, id: StationId, recipe: RecipeId, pace: Ratio) {
        let station = &mut self.state.stations[id];
        let batch = station.caps.batch(recipe);
        let ticks = if pace == Ratio::ONE { batch.ticks } else { batch.ticks / pace };
        let ends = self.state.tick + station.remainders.round(ticks);
        let mut cycle = Cycle::new(recipe, ends);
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
        if station.deposit.is_some() {
            station.shut_if_spent(&self.defs);
        }
        if station.caps.uses_pools {
            self.draw_from_pools(id);
        }
        self.workings(id).set_going(ends);
    }

    /// Turns the inputs into products. All go to the output buffer, but for one of kind `carried`.
    pub(crate) fn finish_cycle(&mut self, id: StationId, carried: Option<ItemKindId>) -> Option<Item> {
        let station = &self.state.stations[id];
        let recipe = station.cycle.as_ref().expect("a cycle is running").recipe;
        let (place, is_plain) = (station.caps.place_of(recipe), station.caps.is_plain);
        let in_hand = self.workings(id).finish(place, carried);
        if !is_plain {
            let luck = self.luck_of(id);
            let station = &mut self.state.stations[id];
            let batch = &station.caps.batches[place];
            let shares: SmallVec<[_; 2]> = batch.takes.iter().chain(&batch.gives).copied().collect();
            station.renew_batches(&self.defs, recipe, luck);
            self.pay_into_pools(id, shares.into_iter());
        }
        in_hand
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
