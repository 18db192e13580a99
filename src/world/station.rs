use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Blocker, Item, Offer, StationState, Store};
use crate::base::{Tick, Tile};
use crate::defs::{Amount, Defs, Footprint, ItemKindId, NeedId, Priority, RecipeId, StationKindId};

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
    #[serde(skip)]
    pub footprint: Footprint,
    #[serde(skip)]
    pub caps: Caps,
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

/// What a station takes in and gives out with the recipes it now has, and how much it holds of each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caps {
    pub inputs: Vec<Intake>,
    pub outputs: Vec<Portion>,
    /// The recipe, if it has just one to run.
    pub sole_recipe: Option<RecipeId>,
    pub input_total: Option<u32>,
    pub output_total: Option<u32>,
}

/// A whole number of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portion {
    pub item: ItemKindId,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intake {
    pub item: ItemKindId,
    pub cap: u32,
    /// The need that a recipe with this input satisfies.
    pub need: Option<NeedId>,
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

    /// Of a deposit, counting any that is running.
    pub fn cycles_left(&self) -> Option<u64> {
        self.deposit.map(|cycles| cycles.saturating_sub(self.record.cycles))
    }

    /// The recipes that it may run.
    #[inline]
    pub fn recipes<'a>(&'a self, defs: &'a Defs) -> &'a [RecipeId] {
        self.pinned.as_ref().map_or(&defs.stations[self.kind].recipes, std::slice::from_ref)
    }

    /// Its recipes and their places in the list, starting with the one whose turn it is.
    #[inline]
    pub fn recipes_in_turn<'a>(&'a self, defs: &'a Defs) -> impl Iterator<Item = (u32, RecipeId)> {
        let (recipes, first) = (self.recipes(defs), self.next_recipe as usize);
        (first..first + recipes.len())
            .map(|turn| turn % recipes.len())
            .map(|turn| (turn as u32, recipes[turn]))
    }

    pub fn ask(&self, want: Want) -> Option<&Ask> {
        self.asks.iter().find(|ask| ask.want == want)
    }

    /// The tick until which it doesn't ask for this input by hand, which may be long past.
    #[inline]
    pub fn left_to_belts_until(&self, item: ItemKindId) -> Option<Tick> {
        self.left_to_belts.iter().find(|&&(left, _)| left == item).map(|&(_, until)| until)
    }

    /// The tile that distances to this work are measured to.
    pub fn tile_for(&self, want: Want) -> Tile {
        match want {
            Want::Worker => self.footprint.stand,
            Want::Input(item) => self.footprint.slot(item),
        }
        .unwrap_or(self.at)
    }

    pub fn offer(&self, ask: &Ask) -> Offer {
        Offer { priority: self.priority, kind: self.kind, want: ask.want, need: ask.need }
    }

    /// Works out the fields that follow from the others.
    pub(super) fn derive(&mut self, defs: &Defs) {
        let kind = &defs.stations[self.kind];
        let mut caps =
            Caps { input_total: kind.input_total, output_total: kind.output_total, ..Caps::default() };
        for recipe in self.recipes(defs).iter().map(|&recipe| &defs.recipes[recipe]) {
            for &Amount { item, count } in &recipe.inputs {
                let cap = kind.input_cap.get(&item).copied().unwrap_or(count.ceil() as u32);
                match caps.inputs.iter_mut().find(|known| known.item == item) {
                    Some(known) => {
                        *known =
                            Intake { item, cap: known.cap.max(cap), need: known.need.or(recipe.satisfies) }
                    }
                    None => caps.inputs.push(Intake { item, cap, need: recipe.satisfies }),
                }
            }
            for &Amount { item, count } in &recipe.outputs {
                let count = kind.output_cap.get(&item).copied().unwrap_or(count.ceil() as u32);
                match caps.outputs.iter_mut().find(|known| known.item == item) {
                    Some(known) => known.count = known.count.max(count),
                    None => caps.outputs.push(Portion { item, count }),
                }
            }
        }
        caps.sole_recipe = if let &[only] = self.recipes(defs) { Some(only) } else { None };
        self.caps = caps;
        self.footprint = kind.footprint(self.at, self.turn);
    }
}

impl Caps {
    pub fn input(&self, item: ItemKindId) -> u32 {
        self.inputs.iter().find(|intake| intake.item == item).map_or(0, |intake| intake.cap)
    }

    pub fn output(&self, item: ItemKindId) -> u32 {
        self.outputs.iter().find(|cap| cap.item == item).map_or(0, |cap| cap.count)
    }
}
