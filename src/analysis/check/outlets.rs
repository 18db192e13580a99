//! Products with nowhere to go: by-products that fill their station, and items that jam a belt.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::directed::dfs::dfs_reach;
use rustc_hash::FxHashMap;

use super::plant::{Plant, RunId};
use super::supply::Supply;
use super::ways::{Place, Reach, Ways};
use super::{Citation, Code, Fault};
use crate::analysis::why::{Reason, Subject};
use crate::base::BeltId;
use crate::defs::ItemKindId;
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
    for &run in runs {
        let (id, recipe) = (plant.runs[run].id, plant.runs[run].recipe);
        if recipe.products().count() + usize::from(recipe.satisfies.is_some()) < 2 {
            continue;
        }
        let untaken: Vec<_> =
            ways.products(run).filter(|&start| !is_taken(ways, start)).map(|it| it.1).collect();
        let is_fault = !untaken.is_empty()
            && *verdicts
                .entry((id, untaken.clone()))
                .or_insert_with(|| has_another_purpose(plant, run, &untaken));
        untaken.into_iter().filter(|_| is_fault).for_each(|item| stopped.entry(item).or_default().push(run));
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
    stopped.into_iter().filter(|&(item, _)| !plant.is_currency(item)).map(fault).collect()
}

fn is_taken(ways: &Ways, (start, item): (Place, ItemKindId)) -> bool {
    let kind = &ways.plant.defs.items[item];
    kind.pooled && kind.cap.is_none()
        || dfs_reach(start, |&place| ways.next(place, item))
            .any(|it| matches!(it, Place::Input(_) | Place::Zone(_)))
}

/// If all else that a run yields only comes round to these items again, they are its final products.
fn has_another_purpose(plant: &Plant, run: RunId, untaken: &[ItemKindId]) -> bool {
    let products = |run: RunId| {
        plant.runs[run].recipe.products().map(|made| made.item).filter(|item| !untaken.contains(item))
    };
    let mut downstream =
        dfs_reach(run, |&run| products(run).flat_map(|item| plant.users[item].iter().copied()));
    // That a second product is put away in a zone doesn't make the first a by-product.
    let is_first_untaken =
        plant.runs[run].recipe.products().next().is_some_and(|it| untaken.contains(&it.item));
    downstream.any(|user| {
        let recipe = plant.runs[user].recipe;
        recipe.satisfies.is_some()
            || recipe.products().next().is_none()
            || !(user == run && is_first_untaken) && products(user).any(|item| plant.users[item].is_empty())
    })
}
