//! A recipe's averages, turned into the whole numbers of one station's next cycle.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Share, Side, Station};
use crate::base::{Id, Ratio, StationId, Tick};
use crate::defs::{Amount, Defs, ItemKindId, MAX_TICK, RecipeId};

/// No station goes faster, whatever its speed, so that a tick's work has a bound.
pub const MAX_CYCLES_PER_TICK: u64 = 10_000;

/// A whole number of one item, or of any with one tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portion {
    pub item: ItemKindId,
    pub count: u32,
}

/// One cycle of a recipe: the one that is running, or else the next. Upkeep, remainders and luck are
/// all in it, so the rules see only whole numbers above 0, each item once in a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub recipe: RecipeId,
    /// With a worker of speed 1, if it needs one.
    pub ticks: Ratio,
    /// From the input buffer: first the items that it names, then tags, the narrowest first.
    pub inputs: Vec<Portion>,
    pub outputs: Vec<Portion>,
    /// The pooled inputs.
    pub takes: Vec<Share>,
    /// The pooled products.
    pub gives: Vec<Share>,
    /// What must be set aside before it starts. With a worker, or other recipes to turn to, that
    /// includes room for the products.
    pub to_start: Vec<Share>,
}

/// What a station's cycles so far leave over for the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remainders {
    /// Cycles finished of each recipe, from which its fractions and its luck follow.
    pub runs: BTreeMap<RecipeId, u64>,
    /// The part of a tick by which the last cycle was rounded up.
    pub head_start: Ratio,
}

impl Remainders {
    /// The whole ticks for a cycle of this length, which may be none.
    pub(super) fn round(&mut self, ticks: Ratio) -> Tick {
        if let Some(whole @ 1..) = ticks.as_whole() {
            return whole.min(MAX_TICK);
        }
        let ticks = ticks.clamp(Ratio::new(1, MAX_CYCLES_PER_TICK), MAX_TICK.into());
        let whole = ticks.saturating_sub(self.head_start).ceil();
        let over = (self.head_start + whole.into()).saturating_sub(ticks);
        // Terms too big to be exact may be rounded up to a whole tick.
        self.head_start = if over < Ratio::ONE { over } else { Ratio::ZERO };
        whole
    }
}

/// One station's luck. A draw depends on nothing but what it is for, so no other station, and no save,
/// can change it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Luck {
    pub seed: u64,
    pub station: StationId,
}

impl Luck {
    /// Uniform in `0..end`.
    fn below(self, end: u64, recipe: RecipeId, run: u64, purpose: usize) -> u64 {
        let key =
            [self.station.index() as u64, recipe.index() as u64, run, purpose as u64].map(u64::to_le_bytes);
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(key.as_flattened(), self.seed);
        ((u128::from(bits) * u128::from(end)) >> u64::BITS) as u64
    }
}

impl Batch {
    /// Inputs are rounded up and products down, so that nothing is ever made on credit.
    pub(super) fn next(defs: &Defs, station: &Station, id: RecipeId, luck: Luck, takes_turns: bool) -> Self {
        let (kind, recipe) = (&defs.stations[station.kind], &defs.recipes[id]);
        let run = station.remainders.runs.get(&id).copied().unwrap_or(0);
        let own = recipe.inputs.iter().map(|it| (it.item, it.count.instalment_in_advance(run)));
        let upkeep =
            kind.upkeep.iter().map(|it| (it.item, it.count.instalment_in_advance(station.record.cycles)));
        let (mut inputs, takes) = split(defs, own.chain(upkeep), Side::Take);
        inputs.sort_by_key(|portion| defs.items[portion.item].members.len());

        let certain = recipe.outputs.iter().map(|it| (it.item, it.count.instalment_in_arrears(run)));
        let lucky = recipe.chances.iter().zip(1..).map(|(&Amount { item, count }, purpose)| {
            (
                item,
                (count.numerator() + luck.below(count.denominator(), id, run, purpose)) / count.denominator(),
            )
        });
        let (outputs, gives) = split(defs, certain.chain(lucky), Side::Give);

        let mut ticks = recipe.ticks;
        if !recipe.jitter.is_zero() {
            let steps = luck.below(2 * recipe.jitter.numerator() + 1, id, run, 0);
            ticks = (ticks + Ratio::new(steps, recipe.jitter.denominator())).saturating_sub(recipe.jitter);
        }
        // What a cycle takes from a store leaves room there for what it gives back.
        let room = gives.iter().filter(|_| kind.stand.is_some() || takes_turns).filter_map(|&give| {
            let taken = takes.iter().find(|take| take.item == give.item).map_or(0, |take| take.count);
            (give.count > taken).then(|| Share { count: give.count - taken, ..give })
        });
        let to_start = room.chain(takes.iter().copied()).collect();
        Self { recipe: id, ticks: ticks / station.speed(defs), inputs, outputs, takes, gives, to_start }
    }
}

/// Adds up the counts of each item, in the order in which they first come.
pub(super) fn totals(counts: impl Iterator<Item = (ItemKindId, u64)>) -> Vec<(ItemKindId, u64)> {
    let mut totals = Vec::<(_, u64)>::new();
    for (item, count) in counts.filter(|&(_, count)| count > 0) {
        match totals.iter_mut().find(|(known, _)| *known == item) {
            Some((_, total)) => *total += count,
            None => totals.push((item, count)),
        }
    }
    totals
}

/// Into what is carried and what is pooled.
pub(super) fn split(
    defs: &Defs,
    counts: impl Iterator<Item = (ItemKindId, u64)>,
    side: Side,
) -> (Vec<Portion>, Vec<Share>) {
    let (mut portions, mut shares) = (Vec::new(), Vec::new());
    for (item, count) in totals(counts) {
        match defs.items[item].pooled {
            true => shares.push(Share { item, side, count }),
            false => portions.push(Portion { item, count: count as u32 }),
        }
    }
    (portions, shares)
}
