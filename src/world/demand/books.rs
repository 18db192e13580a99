//! What each station lacks, holds and is making, and the sums of those.

use std::collections::{BTreeMap, BTreeSet};

use super::Counts;
use crate::base::{Id, Lookup, StationId};
use crate::defs::{Amount, ItemKindId, RecipeId, StationKindId};
use crate::world::belts::Outlook;
use crate::world::{Batch, Flow, Station, World};

/// Stations of one kind that are pinned alike have the same recipes. `None` for all building sites.
pub(super) type Role = Option<(StationKindId, Option<RecipeId>)>;

/// The recipe that needs it, or `None` for a site; who lacks it; and the item or tag.
type Lack = (Option<RecipeId>, Role, ItemKindId);

/// No sum has an entry of 0, so books that say the same are equal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Books {
    accounts: Lookup<StationId, Account>,
    /// Those that could start each recipe.
    pub stations: BTreeMap<RecipeId, BTreeSet<StationId>>,
    pub making: Counts,
    /// In input buffers and unfinished cycles. Like `lacks`, it is kept only under `Pull`.
    pub held: Counts,
    lacks: BTreeMap<Lack, u64>,
}

/// One station's part of each sum.
#[derive(Clone, Debug, Default, PartialEq)]
struct Account {
    recipes: BTreeSet<RecipeId>,
    making: Vec<(ItemKindId, u64)>,
    held: Vec<(ItemKindId, u64)>,
    lacks: Vec<(Lack, u64)>,
}

impl Books {
    /// Enters a station as it now is, or takes out one that is gone. Returns whether anything changed.
    pub fn recount(&mut self, world: &World, id: StationId) -> bool {
        let new = world.state().stations.get(id).map(|station| Account::of(world, id, station));
        if self.accounts.get(&id) == new.as_ref() {
            return false;
        }
        let (old, blank) = (self.accounts.remove(&id).unwrap_or_default(), Account::default());
        let now = new.as_ref().unwrap_or(&blank);
        revise(&mut self.making, &old.making, &now.making);
        revise(&mut self.held, &old.held, &now.held);
        revise(&mut self.lacks, &old.lacks, &now.lacks);
        for recipe in old.recipes.symmetric_difference(&now.recipes) {
            let stations = self.stations.entry(*recipe).or_default();
            if !stations.remove(&id) {
                stations.insert(id);
            } else if stations.is_empty() {
                self.stations.remove(recipe);
            }
        }
        new.map(|new| self.accounts.insert(id, new));
        true
    }

    pub fn towards_target(&self, world: &World, asked: ItemKindId) -> u64 {
        let count = |item| world.state().counters.items[item].stock() + self.making.get(&item).unwrap_or(&0);
        world.defs().members(asked).map(count).sum()
    }

    pub fn lacks_for(&self, recipe: Option<RecipeId>) -> impl Iterator<Item = (Role, ItemKindId, u64)> {
        let lacks = self.lacks.range((recipe, None, Id::from_index(0))..);
        lacks
            .take_while(move |(lack, _)| lack.0 == recipe)
            .map(|(&(_, role, asked), &count)| (role, asked, count))
    }

    /// The items that some station lacks, in order; or none, if there is no belt to strand them on.
    pub fn lacked(&self, world: &World) -> Vec<ItemKindId> {
        if world.belts().rows().values().next().is_none() {
            return Vec::new();
        }
        let lacked = self.lacks.keys().flat_map(|lack| world.defs().members(lack.2));
        Vec::from_iter(BTreeSet::from_iter(lacked))
    }

    /// Of the [lacked](Self::lacked) kinds, the items that belts won't bring to anything with room.
    pub fn stranded(&self, world: &World, kinds: &[ItemKindId]) -> Counts {
        let mut stranded = Counts::new();
        if kinds.is_empty() {
            return stranded;
        }
        let outlook = Outlook::of(world, kinds);
        let mut counts: Vec<_> = outlook.stranded().map(|kind| (kind, 1)).collect();
        for (id, is_shut) in outlook.senders() {
            let output = &world.state().stations[id].output;
            let made = output.kinds().map(|kind| (kind, output.count(kind).into()));
            let making = self.accounts.get(&id).into_iter().flat_map(|it| it.making.iter().copied());
            counts.extend(made.chain(making).filter(|&(kind, _)| is_shut(kind)));
        }
        counts.retain(|(kind, _)| kinds.binary_search(kind).is_ok());
        revise(&mut stranded, &[], &counts);
        stranded
    }
}

impl Account {
    fn of(world: &World, id: StationId, station: &Station) -> Self {
        let under_way = world.recipe_under_way(id);
        let batches = || station.caps.batches.iter().filter(|_| station.on && !station.is_spent());
        let mut account = Self {
            recipes: batches().map(|batch| batch.recipe).collect(),
            making: under_way.map_or(Vec::new(), |recipe| products(station.caps.batch(recipe))),
            ..Self::default()
        };
        if world.state().policy.flow == Flow::Push {
            return account;
        }
        account.held.extend(station.input.kinds().map(|kind| (kind, station.input.count(kind).into())));
        let in_cycle = station.cycle.iter().flat_map(|cycle| cycle.inputs.chunk_by(|a, b| a.kind == b.kind));
        account.held.extend(in_cycle.map(|alike| (alike[0].kind, alike.len() as u64)));
        account.held.extend(station.drawn().iter().map(|share| (share.item, share.count)));

        // A name may come twice in the list of recipes.
        let mut seen = BTreeSet::new();
        for batch in batches().filter(|batch| seen.insert(batch.recipe)) {
            let carried =
                world.shortages(station, &batch.inputs).into_iter().map(|it| (it.item, it.count.into()));
            let pooled = batch.takes.iter().map(|share| (share.item, share.count));
            let lack = |asked| (Some(batch.recipe), Some((station.kind, station.pinned)), asked);
            account.lacks.extend(carried.chain(pooled).map(|(asked, count)| (lack(asked), count)));
        }
        if let Some(works) = station.works.as_ref().filter(|works| station.on && !works.is_supplied) {
            let held =
                |asked| world.defs().members(asked).map(|item| u64::from(station.input.count(item))).sum();
            let lack = |it: &Amount| it.count.floor().saturating_sub(held(it.item));
            let lacks = works.price.items.iter().map(|it| ((None, None, it.item), lack(it)));
            account.lacks.extend(lacks.filter(|&(_, count)| count > 0));
        }
        account
    }
}

fn products(batch: &Batch) -> Vec<(ItemKindId, u64)> {
    let carried = batch.outputs.iter().map(|portion| (portion.item, portion.count.into()));
    carried.chain(batch.gives.iter().map(|share| (share.item, share.count))).collect()
}

fn revise<K: Copy + Ord>(sums: &mut BTreeMap<K, u64>, old: &[(K, u64)], new: &[(K, u64)]) {
    new.iter().for_each(|&(key, count)| *sums.entry(key).or_default() += count);
    for &(key, count) in old {
        let sum = sums.entry(key).or_default();
        *sum -= count;
        if *sum == 0 {
            sums.remove(&key);
        }
    }
}
