//! Products with nowhere to go: by-products that fill their station, and items that jam a belt.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::directed::dfs::dfs;
use rustc_hash::{FxHashMap, FxHashSet};

use super::plant::{Plant, RunId, Stage};
use super::supply::Supply;
use super::ways::{Place, Reach, Ways};
use super::{Citation, Code, Fault};
use crate::analysis::why::{Reason, Subject};
use crate::base::BeltId;
use crate::defs::{ItemKindId, Recipe};
use crate::world::{Hop, Spot};

pub fn faults(supply: &Supply) -> Vec<Fault> {
    let plant = supply.plant;
    // A station's only recipe will run once its other faults are mended. One of several may never.
    let is_meant = |&run: &RunId| {
        plant.world.is_none()
            || supply.outcome.starts[run]
            || plant.shops[plant.runs[run].shop].runs.len() == 1
    };
    let runs: Vec<_> = (0..plant.runs.len()).filter(is_meant).collect();
    let mut faults = jams(supply, &runs);
    let jamming: BTreeSet<_> = faults.iter().map(|fault| fault.subject.clone()).collect();
    faults.extend(
        by_products(supply.ways, &runs).into_iter().filter(|fault| !jamming.contains(&fault.subject)),
    );
    faults
}

fn jams(Supply { plant, ways, stock, .. }: &Supply, runs: &[RunId]) -> Vec<Fault> {
    let Some((world, traffic)) = plant.world.zip(ways.traffic.as_ref()) else { return Vec::new() };
    let starts =
        runs.iter().flat_map(|&run| ways.products(run)).chain(stock.in_the_end.places.iter().copied());
    let mut ends = BTreeMap::<_, BTreeSet<_>>::new();
    for (place, item) in Reach::from(ways, starts).0 {
        // A belt that ends at nothing is a place to keep things.
        if let Place::Belt(spot) = place
            && !traffic.is_dead_end(spot)
            && ways.next(place, item).is_empty()
        {
            ends.entry(item).or_default().insert((traffic.belt(spot), spot));
        }
    }
    let jam = |(item, ends): (ItemKindId, BTreeSet<(BeltId, Spot)>)| {
        let &(belt, spot) = ends.first()?;
        let taker = |spot| match *traffic.exits(spot, item).first()? {
            Hop::Station(id) => Some(Subject::Station(id)),
            Hop::Zone(id) => Some(Subject::Zone(id)),
            Hop::Spot(_) => None,
        };
        let obstacle = taker(spot).map_or_else(
            || format!("a filter after {} that keeps it out", spot.tile),
            |taker| format!("{}, which has no use for it", taker.title(world)),
        );
        let things = ends.iter().flat_map(|&(belt, spot)| taker(spot).into_iter().chain([belt.into()]));
        let name = plant.item_name(item);
        Some(Fault {
            code: Code::Cause(Reason::WrongItem),
            subject: name.to_owned(),
            text: format!("{name} will jam the belt {belt}, which takes it to {obstacle}"),
            cites: Citation::Belt(belt),
            things: Vec::from_iter(things.collect::<BTreeSet<_>>()),
        })
    };
    ends.into_iter().filter_map(jam).collect()
}

fn by_products(ways: &Ways, runs: &[RunId]) -> Vec<Fault> {
    let (plant, mut stopped, mut verdicts) = (ways.plant, BTreeMap::<_, Vec<_>>::new(), FxHashMap::default());
    let yields = |recipe: &Recipe| recipe.products().count() + usize::from(recipe.satisfies.is_some());
    let joint = runs.iter().copied().filter(|&run| yields(plant.runs[run].recipe) > 1);
    let taken = ways.leading_to_takers(joint.clone().flat_map(|run| ways.products(run)));
    let is_boundless =
        |item: ItemKindId| plant.defs.items[item].pooled && plant.defs.items[item].cap.is_none();
    let mut purposeful = FxHashMap::<_, FxHashSet<_>>::default();
    for run in joint {
        let untaken = ways.products(run).filter(|start| !taken.0.contains(start) && !is_boundless(start.1));
        let untaken: Vec<_> = untaken.map(|(_, item)| item).collect();
        let judge =
            || has_another_purpose(plant, run, &untaken, purposeful.entry(untaken.clone()).or_default());
        if !untaken.is_empty() && *verdicts.entry((plant.runs[run].id, untaken.clone())).or_insert_with(judge)
        {
            untaken.into_iter().for_each(|item| stopped.entry(item).or_default().push(run));
        }
    }
    let fault = |(item, runs): (ItemKindId, Vec<RunId>)| {
        let (name, first) = (plant.item_name(item), &plant.runs[runs[0]]);
        let field =
            if first.recipe.outputs.iter().any(|made| made.item == item) { "outputs" } else { "chances" };
        let makers = plant.titles(runs.iter().copied());
        Fault {
            code: Code::Cause(Reason::NoRoom),
            subject: name.to_owned(),
            text: format!("nothing takes away the by-product {name}, which will stop {makers}"),
            cites: Citation::Recipe(first.id, field, item),
            things: plant.stations_of(runs),
        }
    };
    let currencies = plant.currencies();
    stopped.into_iter().filter(|(item, _)| !currencies.contains(item)).map(fault).collect()
}

/// If all else that a run yields only comes round to these items again, they are its final products.
/// `known` gathers the items that have been found to lead to some purpose without these.
fn has_another_purpose(
    plant: &Plant,
    run: RunId,
    untaken: &[ItemKindId],
    known: &mut FxHashSet<ItemKindId>,
) -> bool {
    let products = |run: RunId| {
        plant.runs[run].recipe.products().map(|made| made.item).filter(|item| !untaken.contains(item))
    };
    let has_final_product = |run| products(run).any(|item| plant.users[item].is_empty());
    // That a second product is put away in a zone doesn't make the first a by-product.
    let first = plant.runs[run].recipe.products().next();
    let is_excused = first.is_some_and(|it| untaken.contains(&it.item)) && has_final_product(run);
    let onward = |stage: &Stage| -> Vec<_> {
        match *stage {
            Stage::Run(run) => products(run).map(Stage::Item).collect(),
            Stage::Item(item) => plant.users[item].iter().copied().map(Stage::Run).collect(),
        }
    };
    let is_purpose = |stage: &Stage| match *stage {
        Stage::Item(item) => !is_excused && known.contains(&item),
        Stage::Run(user) => {
            let recipe = plant.runs[user].recipe;
            recipe.satisfies.is_some()
                || recipe.products().next().is_none()
                || !(user == run && is_excused) && has_final_product(user)
        }
    };
    let Some(way) = dfs(Stage::Run(run), onward, is_purpose) else { return false };
    known.extend(way.into_iter().filter_map(|it| if let Stage::Item(item) = it { Some(item) } else { None }));
    true
}
