//! What the solver answers.

use std::collections::BTreeMap;

use super::{FreeLoop, Staffing, listed};
use crate::defs::{Defs, ItemKindId, RecipeId, StationKindId};

/// The recipes that run, and what becomes of each item. All its rates are a tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// Those that run, in the order of the recipes.
    pub lines: Vec<Line>,
    pub items: BTreeMap<ItemKindId, Balance>,
    pub staffing: Staffing,
    pub free_loops: Vec<FreeLoop>,
    /// What keeps the placed stations from making more, the tightest first.
    pub limits: Vec<Limit>,
}

/// One recipe at one kind of station.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub recipe: RecipeId,
    pub kind: StationKindId,
    /// How many are busy with it, on average.
    pub stations: f64,
    /// A tick, by all of them.
    pub cycles: f64,
}

/// Rates a tick. What is made and supplied is either used, surplus or wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Balance {
    pub made: f64,
    pub used: f64,
    pub supply: f64,
    pub surplus: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    Stations(StationKindId),
    Colonists,
}

impl Plan {
    /// How many of this kind are busy, and their cycles a tick.
    pub fn of_kind(&self, kind: StationKindId) -> (f64, f64) {
        let lines = self.lines.iter().filter(|line| line.kind == kind);
        lines.fold((0.0, 0.0), |(stations, cycles), line| (stations + line.stations, cycles + line.cycles))
    }

    /// How many are busy with each recipe, whatever their kind.
    pub fn stations(&self) -> BTreeMap<RecipeId, f64> {
        let mut stations = BTreeMap::new();
        self.lines.iter().for_each(|line| *stations.entry(line.recipe).or_default() += line.stations);
        stations
    }

    /// In sentences: its colonists, its limits and its loops.
    pub fn remarks(&self, defs: &Defs) -> Vec<String> {
        let kinds = self.limits.iter().filter_map(|limit| match *limit {
            Limit::Stations(kind) => Some(&defs.stations[kind].name),
            Limit::Colonists => None,
        });
        let kinds = listed(kinds);
        let limits = match (kinds.is_empty(), self.limits.contains(&Limit::Colonists)) {
            (true, false) => None,
            (true, true) => Some("The colonists' time sets the pace.".into()),
            (false, false) => Some(format!("The pace is set by {kinds}.")),
            (false, true) => Some(format!("The pace is set by the colonists' time, and by {kinds}.")),
        };
        let loops = self.free_loops.iter().map(|it| it.text(defs));
        self.staffing.sentences(defs).into_iter().chain(limits).chain(loops).collect()
    }

    pub fn supply(&self) -> impl Iterator<Item = (ItemKindId, f64)> {
        self.items.iter().map(|(&item, it)| (item, it.supply)).filter(|&(_, rate)| rate > 0.0)
    }

    pub fn surplus(&self) -> impl Iterator<Item = (ItemKindId, f64)> {
        self.items.iter().map(|(&item, it)| (item, it.surplus)).filter(|&(_, rate)| rate > 0.0)
    }
}
