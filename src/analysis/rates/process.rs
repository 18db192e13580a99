//! A recipe at a kind of station, as the solver sees it.

use std::collections::BTreeMap;

use crate::analysis::{MeanCycle, flows};
use crate::base::Catalog;
use crate::defs::{Defs, ItemKindId, NeedId, RecipeId, StationKindId};

#[derive(Clone, Debug)]
pub struct Process {
    pub recipe: RecipeId,
    pub kind: StationKindId,
    pub cycle: MeanCycle,
    /// What a cycle yields less what it takes. A catalyst is not in it.
    pub net: Vec<(ItemKindId, f64)>,
    pub satisfies: Option<NeedId>,
    pub has_worker: bool,
}

impl Process {
    pub fn new(defs: &Defs, recipe: RecipeId, kind: StationKindId) -> Self {
        let cycle = flows(defs, Some(kind), recipe);
        let (satisfies, has_worker) = (defs.recipes[recipe].satisfies, defs.stations[kind].stand.is_some());
        Self { recipe, kind, net: net(&cycle), cycle, satisfies, has_worker }
    }

    pub fn makes(&self) -> impl Iterator<Item = ItemKindId> {
        self.net.iter().filter(|&&(_, net)| net > 0.0).map(|&(item, _)| item)
    }

    pub fn uses(&self) -> impl Iterator<Item = ItemKindId> {
        self.net.iter().filter(|&&(_, net)| net < 0.0).map(|&(item, _)| item)
    }
}

/// What a cycle yields less what it takes, for each item of which that is not nothing.
pub fn net(cycle: &MeanCycle) -> Vec<(ItemKindId, f64)> {
    let mut net = BTreeMap::from_iter(cycle.outputs.iter().copied());
    for &(item, taken) in &cycle.inputs {
        let left = net.entry(item).or_default();
        // A chance and an output that add up to the input may miss it by a rounding.
        *left = if (*left - taken).abs() > 4.0 * f64::EPSILON * taken { *left - taken } else { 0.0 };
    }
    net.into_iter().filter(|&(_, net)| net != 0.0).collect()
}

/// The first kind of station that lists each recipe.
pub fn first_kinds(defs: &Defs) -> Catalog<RecipeId, Option<StationKindId>> {
    let mut first = defs.recipes.map(|_| None);
    for (id, kind) in defs.stations.iter() {
        kind.recipes.iter().for_each(|&recipe| _ = first[recipe].get_or_insert(id));
    }
    first
}
