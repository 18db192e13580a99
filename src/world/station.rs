use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::routine::Routine;
use super::{
    Batch, Blocker, Caps, Claim, Item, Jobs, Offer, Perked, Remainders, StationState, Store, Turns, Works,
};
use crate::base::{StationId, Tick, Tile};
use crate::defs::{Defs, Footprint, ItemKindId, NeedId, Priority, RecipeId, StationKindId};

/// A machine or a piece of furniture, or a site for one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Station {
    pub kind: StationKindId,
    pub name: Option<String>,
    /// The body's top left tile.
    pub at: Tile,
    pub turn: u8,
    pub pinned: Option<RecipeId>,
    pub priority: Priority,
    pub on: bool,
    pub input: Store,
    pub output: Store,
    pub cycle: Option<Cycle>,
    /// The place in its kind's recipes at which the search for the next cycle starts.
    pub next_recipe: u32,
    /// `None` while a cycle runs.
    pub blocker: Option<Blocker>,
    /// The jobs that it offers and nobody has taken.
    pub asks: SmallVec<[Ask; 2]>,
    /// Inputs that it leaves to its belts, and the tick from which it would ask for each by hand.
    pub left_to_belts: Vec<(ItemKindId, Tick)>,
    pub record: Record,
    /// Of a deposit, the cycles that it had in it when it was placed.
    #[serde(default)]
    pub deposit: Option<u64>,
    #[serde(default)]
    pub remainders: Remainders,
    #[serde(default)]
    pub turns: Turns,
    /// While it is only a site, or if it is the opening of a room.
    #[serde(default)]
    pub works: Option<Box<Works>>,
    #[serde(skip)]
    pub perked: Option<Box<Perked>>,
    #[serde(skip)]
    pub footprint: Footprint,
    #[serde(skip)]
    pub caps: Caps,
    #[serde(skip)]
    pub(super) routine: Routine,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cycle {
    pub recipe: RecipeId,
    /// A cycle that is still here after this tick waits for room for its products.
    pub ends: Tick,
    pub inputs: SmallVec<[Item; 2]>,
}

/// What a station wants of a colonist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Want {
    Worker,
    Input(ItemKindId),
}

impl Want {
    pub fn item(self) -> Option<ItemKindId> {
        match self {
            Self::Worker => None,
            Self::Input(item) => Some(item),
        }
    }
}

/// One job on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ask {
    pub want: Want,
    /// The need that the work, or the cycle that takes this input, satisfies.
    pub need: Option<NeedId>,
    /// It has been on offer without a break since this tick.
    pub since: Tick,
    /// As `since`, but started afresh whenever some of the input is sent.
    pub unserved_since: Tick,
    /// The station has part of a cycle's inputs, and this is among the rest.
    pub completes_cycle: bool,
}

/// What a station has done since it was placed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub cycles: u64,
    pub state_since: Tick,
    /// Ticks in each [`StationState`], up to `state_since`.
    pub time: [Tick; 6],
}

impl Station {
    #[inline]
    pub fn state(&self) -> StationState {
        self.blocker.map_or(StationState::Working, Blocker::state)
    }

    pub fn time_in(&self, state: StationState, now: Tick) -> Tick {
        let current = if self.state() == state { now - self.record.state_since } else { 0 };
        self.record.time[state as usize] + current
    }

    /// Returns the state that is over, and how long it lasted.
    #[inline(always)]
    pub(super) fn close_record(&mut self, now: Tick) -> (StationState, Tick) {
        let (state, lasted) = (self.state(), now - std::mem::replace(&mut self.record.state_since, now));
        // A site is not yet a station, so its time counts for nothing.
        if self.is_built() {
            self.record.time[state as usize] += lasted;
        }
        (state, lasted)
    }

    /// Of a deposit, counting any that is running.
    pub fn cycles_left(&self) -> Option<u64> {
        self.deposit.map(|cycles| cycles.saturating_sub(self.record.cycles))
    }

    /// Whether it is a deposit that will never start another cycle.
    pub fn is_spent(&self) -> bool {
        self.cycles_left().is_some_and(|left| left <= self.cycle.is_some().into())
    }

    /// The recipes that it may run.
    #[inline]
    pub fn recipes<'a>(&'a self, defs: &'a Defs) -> &'a [RecipeId] {
        let usual =
            || self.pinned.as_ref().map_or(&defs.stations[self.kind].recipes[..], std::slice::from_ref);
        self.perked.as_ref().map_or_else(usual, |perked| &perked.recipes)
    }

    /// Its recipes and their places in the list, starting with the one whose turn it is.
    #[inline]
    pub fn recipes_in_turn<'a>(&'a self, defs: &'a Defs) -> impl Iterator<Item = (u32, RecipeId)> {
        let (recipes, first) = (self.recipes(defs), self.next_recipe as usize);
        (first..first + recipes.len())
            .map(|turn| turn % recipes.len())
            .map(|turn| (turn as u32, recipes[turn]))
    }

    /// As [`Self::recipes_in_turn`].
    pub fn batches_in_turn(&self) -> impl Iterator<Item = &Batch> {
        let batches = &self.caps.batches;
        let (done, due) = batches.split_at(self.next_recipe as usize % batches.len().max(1));
        due.iter().chain(done)
    }

    pub fn ask(&self, want: Want) -> Option<&Ask> {
        self.asks.iter().find(|ask| ask.want == want)
    }

    /// The tick until which it doesn't ask for this input by hand, which may be long past.
    #[inline]
    pub fn left_to_belts_until(&self, item: ItemKindId) -> Option<Tick> {
        self.left_to_belts.iter().find(|&&(left, _)| left == item).map(|&(_, until)| until)
    }

    /// Returns whether this only puts off a tick that is still to come, whose alarm will then set the next.
    #[inline(always)]
    pub(super) fn leave_to_belts(&mut self, item: ItemKindId, now: Tick, until: Tick) -> bool {
        let entry = match &mut self.left_to_belts[..] {
            [only] if only.0 == item => Some(only),
            entries => entries.iter_mut().find(|entry| entry.0 == item),
        };
        let Some((_, before)) = entry else {
            self.left_to_belts.push((item, until));
            return false;
        };
        let before = std::mem::replace(before, until);
        now < before && before <= until
    }

    #[inline(always)]
    pub(super) fn supplied(&self, id: StationId, item: ItemKindId, jobs: &Jobs) -> u32 {
        self.input.count(item) + jobs.holders(Claim::Input(id, item)).len() as u32
    }

    /// How many more of an item it would take in, besides those that jobs are bringing. It must ask for no tag.
    #[inline(always)]
    pub(super) fn room_for(&self, id: StationId, item: ItemKindId, jobs: &Jobs) -> u32 {
        let cap = match self.caps.inputs[..] {
            [only] if only.item == item => only.cap,
            _ => self.caps.input(item),
        };
        let held = self.supplied(id, item, jobs);
        if held < cap { (cap - held).min(self.room_in_all(id, jobs)) } else { 0 }
    }

    /// As [`Self::room_for`], for all kinds together.
    #[inline(always)]
    pub(super) fn room_in_all(&self, id: StationId, jobs: &Jobs) -> u32 {
        let held = || self.caps.kinds_taken().map(|item| self.supplied(id, item, jobs)).sum();
        match self.caps.input_total {
            _ if !self.on => 0,
            Some(total) => total.saturating_sub(held()),
            None => u32::MAX,
        }
    }

    /// Where an item or a tag is delivered: its own slot, or else that of a tag that it has.
    pub fn slot(&self, item: ItemKindId) -> Option<Tile> {
        self.caps.intake(item)?.slot
    }

    /// The tile that distances to this work are measured to.
    pub fn tile_for(&self, want: Want) -> Tile {
        match want {
            Want::Worker => self.footprint.stand,
            Want::Input(item) => self.slot(item),
        }
        .unwrap_or(self.at)
    }

    pub fn offer(&self, ask: &Ask) -> Offer {
        Offer { priority: self.priority, kind: self.kind, want: ask.want, need: ask.need }
    }
}
