//! On tangles of random recipes, a plan balances and a refusal is true.

use std::collections::BTreeMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::analysis::flows;
use undercroft::analysis::rates::{self, Impossible, Per, Plan, Rate, Request};
use undercroft::base::Id;
use undercroft::defs::{Amount, Defs, ItemKind, ItemKindId, Recipe, StationKind};

pub fn tangle(seed: u64, items: usize, recipes: usize) -> Defs {
    let (mut random, mut defs) = (Pcg32::seed_from_u64(seed), Defs::default());
    defs.items = (0..items).map(|it| ItemKind { name: format!("item{it}"), ..ItemKind::default() }).collect();
    for place in 0..recipes {
        let mut amounts = |count: std::ops::RangeInclusive<usize>| {
            let count = random.random_range(count);
            let chosen = (0..items).sample(&mut random, count).into_iter().map(ItemKindId::from_index);
            chosen.map(|item| Amount { item, count: random.random_range(1..=4_u64).into() }).collect()
        };
        let (inputs, outputs, ticks) =
            (amounts(1..=2), amounts(1..=2), random.random_range(1..=50_u64).into());
        defs.recipes.push(Recipe {
            name: format!("recipe{place}"),
            ticks,
            inputs,
            outputs,
            ..Recipe::default()
        });
    }
    let recipes = defs.recipes.iter().map(|(id, _)| id).collect();
    defs.stations.push(StationKind { name: "shop".into(), recipes, ..StationKind::default() });
    defs
}

/// What a plan has to spare of each item, a tick, worked out from its stations alone.
fn spare(defs: &Defs, plan: &Plan) -> BTreeMap<ItemKindId, f64> {
    let mut spare = BTreeMap::from_iter(plan.supply());
    plan.surplus().for_each(|(item, rate)| *spare.entry(item).or_default() -= rate);
    for line in &plan.lines {
        let cycle = flows(defs, Some(line.kind), line.recipe);
        for (sign, amounts) in [(-1.0, &cycle.inputs), (1.0, &cycle.outputs)] {
            for &(item, count) in amounts {
                *spare.entry(item).or_default() += sign * count * line.stations / cycle.ticks;
            }
        }
    }
    spare
}

#[test]
fn plans_balance_and_supplying_what_is_missing_ends_a_refusal() {
    let (mut at_once, mut loops) = (0, 0);
    for seed in 0..200 {
        let (defs, wanted) = (tangle(seed, 7, 7), ItemKindId::from_index(0));
        let wants = vec![(wanted, Rate { count: 10.0, per: Per::Second })];
        let mut request = Request { wants, ..Request::default() };
        let plan = loop {
            match rates::plan(&defs, &request) {
                Ok(plan) => break plan,
                Err(impossible) => {
                    loops += u32::from(matches!(impossible, Impossible::Spent(..)));
                    let item = impossible.missing().unwrap_or_else(|| panic!("{seed}: {impossible:?}"));
                    assert!(request.supplied.insert(item), "{seed}: {item} is missing twice");
                }
            }
        };
        at_once += u32::from(request.supplied.is_empty());
        let spare = spare(&defs, &plan);
        assert!(spare.contains_key(&wanted), "{seed}");
        for (item, rate) in spare {
            assert!((rate - f64::from(item == wanted)).abs() < 1e-6, "{seed}: {rate} of {item}");
        }
    }
    assert!(at_once > 50 && loops > 10, "{at_once} were solved, and {loops} refused for a loop");
}
