//! Which recipes a graph shows.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Traffic;
use crate::analysis::flows;
use crate::analysis::rates::{first_kinds, net};
use crate::defs::{Defs, ItemKindId, RecipeId, StationKindId};

/// So many recipes are shown whole.
const FEW: usize = 40;
/// Of more, the part that feeds an item ends when it has this many arrows.
const MOST_ARROWS: usize = 70;
/// And it shows one way to make each item, or up to this many that are in use.
const MOST_WAYS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// Each with the kinds that run it, whose upkeep it takes.
    pub recipes: BTreeMap<RecipeId, Vec<Option<StationKindId>>>,
    /// What it is the feeding of.
    pub item: Option<ItemKindId>,
    /// How many more recipes make each of these items.
    pub hidden: BTreeMap<ItemKindId, usize>,
}

impl Outline {
    /// The part that feeds `item`. With none: every recipe if they are few, or else those that have
    /// traffic; and if those are many, the part that feeds the bottleneck. `None` if that leaves no choice.
    pub fn of(defs: &Defs, item: Option<ItemKindId>, traffic: &Traffic) -> Option<Self> {
        let mut in_use = BTreeMap::<_, Vec<_>>::new();
        traffic.lines.iter().for_each(|line| in_use.entry(line.recipe).or_default().push(Some(line.kind)));
        let is_plan = traffic.placed.is_empty() && !in_use.is_empty();
        let is_enough = is_plan || item.is_none() && defs.recipes.len() > FEW;
        let mut recipes = in_use;
        if !is_enough {
            for (recipe, &kind) in first_kinds(defs).iter() {
                recipes.entry(recipe).or_insert_with(|| vec![kind]);
            }
        }
        if item.is_none() && (1..=FEW).contains(&recipes.len()) {
            return Some(Self { recipes, ..Self::default() });
        }
        let item = item.or_else(|| Some(defs.recipes[traffic.bottleneck?].products().next()?.item))?;
        Some(Self::feeding(defs, item, recipes, traffic))
    }

    /// Nearest first, so that it is the far end that is cut off.
    fn feeding(
        defs: &Defs,
        wanted: ItemKindId,
        mut choices: BTreeMap<RecipeId, Vec<Option<StationKindId>>>,
        traffic: &Traffic,
    ) -> Self {
        let is_large = choices.len() > FEW;
        let in_use = BTreeSet::from_iter(traffic.lines.iter().map(|line| line.recipe));
        let makers = makers(defs, &choices, traffic);
        let mut outline = Self { item: Some(wanted), ..Self::default() };
        let (mut next, mut arrows) = (VecDeque::from_iter(defs.members(wanted)), 0);
        let mut seen = BTreeSet::from_iter(defs.members(wanted));
        while let Some(item) = next.pop_front() {
            for (way, &recipe) in makers.get(&item).into_iter().flatten().enumerate() {
                let most_ways = if in_use.contains(&recipe) { MOST_WAYS } else { 1 };
                if is_large && (way >= most_ways || arrows >= MOST_ARROWS) {
                    break;
                }
                let Some(kinds) = choices.remove(&recipe) else { continue };
                for &kind in &kinds {
                    let cycle = flows(defs, kind, recipe);
                    arrows += cycle.inputs.len() + cycle.outputs.len();
                    let inputs = cycle.inputs.iter().flat_map(|&(asked, _)| defs.members(asked));
                    next.extend(inputs.filter(|&input| seen.insert(input)));
                }
                outline.recipes.insert(recipe, kinds);
            }
        }
        let left =
            |item| makers.get(item).into_iter().flatten().filter(|it| choices.contains_key(it)).count();
        outline.hidden =
            seen.iter().map(|item| (*item, left(item))).filter(|&(_, count)| count > 0).collect();
        outline
    }
}

/// The recipes that make each item on balance. First come those that make most of it, then the plainest.
fn makers(
    defs: &Defs,
    choices: &BTreeMap<RecipeId, Vec<Option<StationKindId>>>,
    traffic: &Traffic,
) -> BTreeMap<ItemKindId, Vec<RecipeId>> {
    let mut cycles = BTreeMap::<_, f64>::new();
    traffic.lines.iter().for_each(|line| *cycles.entry(line.recipe).or_default() += line.cycles);
    let mut makers = BTreeMap::<_, Vec<_>>::new();
    for &id in choices.keys() {
        let recipe = &defs.recipes[id];
        for (item, count) in net(&flows(defs, None, id)).into_iter().filter(|&(_, count)| count > 0.0) {
            let made = cycles.get(&id).map_or(-1.0, |cycles| cycles * count);
            let plainness = (recipe.name != defs.items[item].name, recipe.outputs.len(), recipe.inputs.len());
            makers.entry(item).or_default().push((made, plainness, id));
        }
    }
    let ranked = |mut ways: Vec<(f64, _, RecipeId)>| {
        ways.sort_by(|a, b| b.0.total_cmp(&a.0).then(Ord::cmp(&a.1, &b.1)));
        ways.into_iter().map(|(.., recipe)| recipe).collect()
    };
    makers.into_iter().map(|(item, ways)| (item, ranked(ways))).collect()
}
