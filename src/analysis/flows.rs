//! What a recipe comes to in the long run, for arithmetic that needs no simulation.

use crate::base::Ratio;
use crate::defs::{Amount, Defs, ItemKindId, RecipeId, StationKindId};

/// One cycle of a recipe, on average. Each list has an item at most once.
#[derive(Clone, Debug, PartialEq)]
pub struct MeanCycle {
    /// With a worker of speed 1, if it needs one.
    pub ticks: f64,
    /// Upkeep included. One may be a tag: see [`Defs::members`].
    pub inputs: Vec<(ItemKindId, f64)>,
    /// Chances included.
    pub outputs: Vec<(ItemKindId, f64)>,
}

/// With no `kind` of station, the speed is 1 and there is no upkeep.
pub fn flows(defs: &Defs, kind: Option<StationKindId>, recipe: RecipeId) -> MeanCycle {
    let (kind, recipe) = (kind.map(|kind| &defs.stations[kind]), &defs.recipes[recipe]);
    MeanCycle {
        ticks: f64::from(recipe.ticks) / kind.map_or(1.0, |kind| kind.speed.into()),
        inputs: by_item(recipe.inputs.iter().chain(kind.into_iter().flat_map(|kind| &kind.upkeep))),
        outputs: by_item(recipe.products()),
    }
}

fn by_item<'a>(amounts: impl Iterator<Item = &'a Amount>) -> Vec<(ItemKindId, f64)> {
    let mut sums = indexmap::IndexMap::<_, f64>::new();
    amounts.for_each(|amount| *sums.entry(amount.item).or_default() += f64::from(amount.count));
    sums.into_iter().collect()
}

/// It is here because the layers below have no floats.
impl From<Ratio> for f64 {
    fn from(ratio: Ratio) -> Self {
        ratio.numerator() as f64 / ratio.denominator() as f64
    }
}
