//! The steps of a cycle that concern no other station. This is the inner loop of a factory, hence the inlining.

use smallvec::SmallVec;

use crate::base::{Id, ItemId, StationId, Tick, Wheel};
use crate::defs::{ItemKindId, RecipeId};
use crate::world::{
    Blocker, Counters, Cycle, Event, Handling, Item, Journal, Lot, Portion, State, Station, StationState,
    Store, World,
};

/// A station and all else that those steps change, looked up once for any number of them.
pub(crate) struct Workings<'w> {
    id: StationId,
    now: Tick,
    station: &'w mut Station,
    counters: &'w mut Counters,
    cycle_ends: &'w mut Wheel<StationId>,
    journal: &'w mut Journal,
}

impl World {
    #[inline(always)]
    pub(in crate::world) fn workings(&mut self, id: StationId) -> Workings<'_> {
        let State { tick, stations, counters, .. } = &mut self.state;
        let (cycle_ends, journal) = (&mut self.agenda.cycle_ends, &mut self.journal);
        Workings { id, now: *tick, station: &mut stations[id], counters, cycle_ends, journal }
    }

    /// The workings of a machine, if they are all that there is to its cycles: it is plain, and no policy
    /// has a say.
    #[inline(always)]
    pub(crate) fn plain_machine(&mut self, id: StationId) -> Option<Workings<'_>> {
        let station = self.state.stations.get(id)?;
        let is_plain =
            station.caps.is_plain && station.footprint.stand.is_none() && self.index.demand.is_none();
        if is_plain { Some(self.workings(id)) } else { None }
    }
}

impl Workings<'_> {
    #[inline(always)]
    pub fn station(&self) -> &Station {
        self.station
    }

    #[inline(always)]
    pub fn now(&self) -> Tick {
        self.now
    }

    /// Starts a cycle of a plain machine, whose inputs must be in the buffer.
    #[inline(always)]
    pub fn start(&mut self) {
        let Station { caps, input, cycle, .. } = self.station;
        let batch = &caps.batches[0];
        let ends = self.now + batch.ticks.numerator();
        take_inputs(input, batch.inputs.iter().copied(), cycle.insert(Cycle::new(batch.recipe, ends)));
        self.set_going(ends);
    }

    /// For a station that has just been given a cycle.
    #[inline(always)]
    pub(super) fn set_going(&mut self, ends: Tick) {
        if self.station.blocker.is_some() {
            self.set_blocker(None);
        }
        self.cycle_ends.add(ends, self.id);
    }

    /// Turns the inputs into the products of the batch at `place`. All go to the output buffer, but for one
    /// of kind `carried`.
    #[inline(always)]
    pub fn finish(&mut self, place: usize, carried: Option<ItemKindId>) -> Option<Item> {
        let Self { id, station, counters, journal, .. } = self;
        let cycle = station.cycle.as_ref().expect("a cycle is running");
        let products = &station.caps.batches[place].outputs[..];
        if journal.is_full() {
            log_cycle(journal, *id, &cycle.inputs, products, carried, counters.items_ever);
        }
        counters.count_cycle(cycle.recipe);
        cycle.inputs.iter().for_each(|item| counters.items[item.kind].consumed += 1);
        station.cycle = None;
        station.record.cycles += 1;
        let in_hand = carried.map(|kind| counters.mint(kind));
        for &Portion { item, count } in products {
            counters.items[item].produced += u64::from(count);
            for _ in u32::from(carried == Some(item))..count {
                station.output.push(counters.mint(item));
            }
        }
        in_hand
    }

    #[inline(always)]
    pub fn set_blocker(&mut self, blocker: Option<Blocker>) {
        // A review that finds nothing new must leave no trace, or a wake-up too many would show in the hash.
        if self.station.state() != blocker.map_or(StationState::Working, Blocker::state) {
            let (from, lasted) = self.station.close_record(self.now);
            if self.journal.is_full() {
                self.journal.latest.push(Event::State { station: self.id, from, lasted, blocker });
            }
        }
        self.station.blocker = blocker;
    }
}

impl Cycle {
    #[inline(always)]
    pub(super) fn new(recipe: RecipeId, ends: Tick) -> Self {
        Self { recipe, ends, inputs: SmallVec::new() }
    }
}

#[inline(always)]
pub(super) fn take_inputs(buffer: &mut Store, portions: impl Iterator<Item = Portion>, cycle: &mut Cycle) {
    for Portion { item, count } in portions {
        for _ in 0..count {
            cycle.inputs.push(buffer.take_oldest(item).expect("it is in"));
        }
    }
}

/// Logs what finishing a cycle is about to use up and make, when so many items have been `minted`.
#[cold]
fn log_cycle(
    journal: &mut Journal,
    id: StationId,
    inputs: &[Item],
    products: &[Portion],
    carried: Option<ItemKindId>,
    mut minted: u64,
) {
    journal.latest.extend(Lot::split(inputs).map(|lot| Event::Items(lot, Handling::Consumed(id))));
    let left = products.iter().map(|it| (it.item, it.count - u32::from(carried == Some(it.item))));
    for (kind, count) in carried.map(|kind| (kind, 1)).into_iter().chain(left).filter(|it| it.1 > 0) {
        let first = Item { id: ItemId::from_index(minted as usize), kind };
        journal.latest.push(Event::Items(Lot { first, count }, Handling::Made(id)));
        minted += u64::from(count);
    }
}
