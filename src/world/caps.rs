//! What a station takes in and gives out with the recipes that it now has. None of it is saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::batch::{Luck, totals};
use super::{Batch, MAX_CYCLES_PER_TICK, Portion, Station};
use crate::base::{Ratio, Tile};
use crate::defs::{Amount, Defs, Doing, ItemKindId, MAX_AMOUNT, MAX_TICK, NeedId, PerkId, Recipe, RecipeId};

/// Pooled items have no buffer, so only `batches` has them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caps {
    /// The items and tags that its recipes ask for, and any item with such a tag that has a larger cap.
    pub inputs: Vec<Intake>,
    /// If any of those is a tag, every item that one of them admits, with all the room that it could fill.
    pub admitted: Vec<Intake>,
    pub outputs: Vec<Portion>,
    /// One for each place in its list of recipes.
    pub batches: Arc<[Batch]>,
    /// It has one recipe, whose cycles are all alike, in whole numbers and fit an empty output buffer, and no
    /// tag, pool or last cycle.
    pub is_plain: bool,
    pub uses_pools: bool,
    /// It has several recipes to choose from.
    pub takes_turns: bool,
    pub input_total: Option<u32>,
    pub output_total: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intake {
    pub item: ItemKindId,
    pub cap: u32,
    /// The need that a recipe with this input satisfies.
    pub need: Option<NeedId>,
    pub slot: Option<Tile>,
}

impl Caps {
    #[inline(always)]
    pub fn has_tags(&self) -> bool {
        !self.admitted.is_empty()
    }

    /// The kinds of item that can be in its input buffer.
    #[inline]
    pub fn kinds_taken(&self) -> impl Iterator<Item = ItemKindId> + Clone {
        (if self.has_tags() { &self.admitted } else { &self.inputs }).iter().map(|intake| intake.item)
    }

    /// For an item or a tag.
    #[inline(always)]
    pub fn intake(&self, item: ItemKindId) -> Option<&Intake> {
        let is_for = |intake: &&Intake| intake.item == item;
        self.admitted.iter().find(is_for).or_else(|| self.inputs.iter().find(is_for))
    }

    #[inline(always)]
    pub fn input(&self, item: ItemKindId) -> u32 {
        self.intake(item).map_or(0, |intake| intake.cap)
    }

    pub fn output(&self, item: ItemKindId) -> u32 {
        self.outputs.iter().find(|cap| cap.item == item).map_or(0, |cap| cap.count)
    }

    /// Whether an empty output buffer has room for all of these.
    fn can_hold(&self, products: &[Portion]) -> bool {
        let total: u64 = products.iter().map(|it| u64::from(it.count)).sum();
        products.iter().all(|it| it.count <= self.output(it.item))
            && self.output_total.is_none_or(|cap| total <= cap.into())
    }

    /// For each item that is asked for only by tag and has a cap of its own, what that adds to its tags' room.
    fn places_of_their_own(
        &self,
        defs: &Defs,
        written: &BTreeMap<ItemKindId, u32>,
    ) -> impl Iterator<Item = Intake> {
        let unnamed = written.iter().filter(|&(&item, _)| self.inputs.iter().all(|it| it.item != item));
        unnamed.filter_map(|(&item, &cap)| {
            let mut tags = self.inputs.iter().filter(|tag| defs.covers(tag.item, item));
            let cap = tags.clone().fold(cap, |cap, tag| cap.saturating_sub(tag.cap));
            tags.next().filter(|_| cap > 0).map(|&tag| Intake { item, cap, ..tag })
        })
    }

    /// Of one of the recipes that it may run.
    #[inline(always)]
    pub fn batch(&self, recipe: RecipeId) -> &Batch {
        &self.batches[self.place_of(recipe)]
    }

    #[inline(always)]
    pub(super) fn place_of(&self, recipe: RecipeId) -> usize {
        self.batches.iter().position(|batch| batch.recipe == recipe).expect("it has the recipe")
    }
}

impl Station {
    /// Works out the fields that follow from the others.
    pub(super) fn derive(&mut self, defs: &Defs, perks: &[PerkId], top_speed: Option<Ratio>, luck: Luck) {
        self.heed_perks(defs, perks);
        let (kind, ids) = (&defs.stations[self.kind], self.recipes(defs));
        let footprint = self.lay_out(defs);
        let slot = |item| defs.with_tags(item).find_map(|name| footprint.slot(name));
        let takes_turns = ids.iter().any(|&recipe| recipe != ids[0]);
        let batches = ids.iter().map(|&recipe| Batch::next(defs, self, recipe, luck, takes_turns)).collect();
        let mut caps = Caps { batches, takes_turns, output_total: kind.output_total, ..Caps::default() };
        let speed = match kind.stand {
            Some(_) => self.top_speed(defs) * top_pace(defs, perks, top_speed),
            None => self.top_speed(defs),
        };
        for recipe in ids.iter().map(|&recipe| &defs.recipes[recipe]) {
            let (need, cycles) = (recipe.satisfies, cycles_per_tick(speed, recipe));
            for (item, cap) in buffer(defs, kind.inputs_of(recipe), cycles, &kind.input_cap) {
                match caps.inputs.iter_mut().find(|known| known.item == item) {
                    Some(known) => (known.cap, known.need) = (known.cap.max(cap), known.need.or(need)),
                    None => caps.inputs.push(Intake { item, cap, need, slot: slot(item) }),
                }
            }
            for (item, count) in buffer(defs, recipe.products(), cycles, &kind.output_cap) {
                match caps.outputs.iter_mut().find(|known| known.item == item) {
                    Some(known) => known.count = known.count.max(count),
                    None => caps.outputs.push(Portion { item, count }),
                }
            }
            caps.uses_pools |=
                kind.inputs_of(recipe).chain(recipe.products()).any(|it| defs.items[it.item].pooled);
        }
        for Portion { item, count } in self.works.iter().flat_map(|works| works.materials(defs)) {
            caps.inputs.push(Intake { item, cap: count, need: None, slot: slot(item) });
        }
        if caps.inputs.iter().any(|intake| defs.items[intake.item].is_tag()) {
            let extra = caps.places_of_their_own(defs, &kind.input_cap).filter(|_| self.is_built());
            let extra: Vec<_> = extra.map(|intake| Intake { slot: slot(intake.item), ..intake }).collect();
            caps.inputs.extend(extra);
            let mut admitted = BTreeMap::new();
            for (intake, item) in
                caps.inputs.iter().flat_map(|it| defs.members(it.item).map(move |item| (it, item)))
            {
                let known =
                    admitted.entry(item).or_insert(Intake { item, cap: 0, slot: slot(item), ..*intake });
                known.cap = known.cap.saturating_add(intake.cap);
            }
            caps.admitted = admitted.into_values().collect();
        }
        caps.is_plain = !(caps.uses_pools || caps.has_tags() || self.deposit.is_some())
            && matches!(&caps.batches[..], [only] if only.ticks.as_whole().is_some_and(|ticks| ticks > 0)
                && only.ticks <= MAX_TICK.into()
                && caps.can_hold(&only.outputs)
                && !varies(&defs.recipes[only.recipe])
                && !has_fractions(&kind.upkeep));
        (self.caps, self.footprint) = (caps, footprint);
        self.break_routine();
        self.shut_if_spent(defs);
    }

    /// Works out the batches that a finished cycle of this recipe has changed.
    pub(super) fn renew_batches(&mut self, defs: &Defs, finished: RecipeId, luck: Luck) {
        let (has_changed, all_have) =
            (varies(&defs.recipes[finished]), has_fractions(&defs.stations[self.kind].upkeep));
        if has_changed {
            *self.remainders.runs.entry(finished).or_default() += 1;
        } else if !all_have {
            return;
        }
        for place in 0..self.caps.batches.len() {
            let recipe = self.caps.batches[place].recipe;
            if all_have || recipe == finished {
                let next = Batch::next(defs, self, recipe, luck, self.caps.takes_turns);
                Arc::make_mut(&mut self.caps.batches)[place] = next;
            }
        }
    }

    /// A deposit takes nothing in once its last cycle has begun.
    pub(super) fn shut_if_spent(&mut self, defs: &Defs) {
        let total = if self.is_spent() { Some(0) } else { defs.stations[self.kind].input_total };
        self.caps.input_total = total.filter(|_| self.is_built());
    }
}

/// The cap of each item that is carried: as written, for it or a tag of it, or else enough for one tick.
fn buffer<'a>(
    defs: &'a Defs,
    amounts: impl Iterator<Item = &'a Amount>,
    cycles: u64,
    written: &'a BTreeMap<ItemKindId, u32>,
) -> impl Iterator<Item = (ItemKindId, u32)> {
    let most = totals(amounts.filter(|it| !defs.items[it.item].pooled).map(|it| (it.item, it.count.ceil())));
    most.into_iter().map(move |(item, most)| {
        let usual = (most * cycles).min(MAX_AMOUNT.into()).max(most) as u32;
        (item, defs.with_tags(item).find_map(|name| written.get(&name)).copied().unwrap_or(usual))
    })
}

/// The quickest that any worker has been, with only the perks that quicken work.
fn top_pace(defs: &Defs, perks: &[PerkId], top_speed: Option<Ratio>) -> Ratio {
    let factors = defs.perks_on(Doing::Working, perks).map(|(_, by)| by).chain(top_speed);
    factors.fold(Ratio::ONE, |pace, by| pace * by.max(Ratio::ONE))
}

/// Belts move once a tick, so a buffer for fewer would hold a quick station back.
fn cycles_per_tick(speed: Ratio, recipe: &Recipe) -> u64 {
    (speed / recipe.ticks).ceil().clamp(1, MAX_CYCLES_PER_TICK)
}

/// Whether one cycle of it can differ from the next.
fn varies(recipe: &Recipe) -> bool {
    has_fractions(&recipe.inputs)
        || has_fractions(&recipe.outputs)
        || !(recipe.jitter.is_zero() && recipe.chances.is_empty())
}

fn has_fractions(amounts: &[Amount]) -> bool {
    amounts.iter().any(|amount| amount.count.as_whole().is_none())
}
