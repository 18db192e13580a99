//! Loops of recipes with nothing to start them.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::plant::{RunId, Stage, series};
use super::supply::{Outcome, Supply};
use super::{Code, Fault};
use crate::analysis::why::Reason;
use crate::defs::{Amount, Recipe};

pub fn faults(supply: &Supply, wanted: &BTreeSet<RunId>) -> Vec<Fault> {
    let Supply { plant, ways, stock, .. } = *supply;
    // Definitions that make nothing from nothing leave all beginnings to a scenario's stock.
    let has_no_beginnings = plant.world.is_none() && plant.runs.iter().all(|run| !run.inputs.is_empty());
    if has_no_beginnings || wanted.is_empty() && stock.late.values().all(Option::is_none) {
        return Vec::new();
    }
    // With every other fault supposed mended, whatever still can't start is in a loop or behind one.
    let stocked = stock.at_once.reach(ways);
    let is_met = |shop, asked, count| {
        !supply.made.serves(plant, shop, asked)
            || stocked.serves(plant, shop, asked) && stock.at_once.count(plant.defs, asked) >= count
    };
    let Outcome { starts, reach } = Outcome::new(ways, |_| true, is_met);

    let (mut waits, mut nodes) = (DiGraph::<Stage, ()>::new(), BTreeMap::new());
    let mut wait = |waiter, awaited| {
        let [from, to] = [waiter, awaited].map(|it| *nodes.entry(it).or_insert_with(|| waits.add_node(it)));
        waits.add_edge(from, to, ());
    };
    for (id, run) in plant.runs.iter().enumerate().filter(|&(id, _)| !starts[id]) {
        let is_lacking =
            |&&(asked, count): &&_| !is_met(run.shop, asked, count) && !reach.serves(plant, run.shop, asked);
        run.inputs.iter().filter(is_lacking).for_each(|&(asked, _)| wait(Stage::Run(id), Stage::Item(asked)));
        let made = run.recipe.products().flat_map(|made| plant.defs.with_tags(made.item));
        made.for_each(|name| wait(Stage::Item(name), Stage::Run(id)));
    }
    let mut rings: Vec<BTreeSet<_>> = (kosaraju_scc(&waits).into_iter().filter(|ring| ring.len() > 1))
        .map(|ring| ring.into_iter().map(|node| waits[node]).collect())
        .collect();
    rings.sort();
    rings.iter().filter_map(|ring| deadlock(supply, wanted, ring)).collect()
}

fn deadlock(supply: &Supply, wanted: &BTreeSet<RunId>, ring: &BTreeSet<Stage>) -> Option<Fault> {
    let (plant, mut runs, mut items) = (supply.plant, Vec::new(), Vec::new());
    for waiter in ring {
        match *waiter {
            Stage::Run(run) => runs.push(run),
            Stage::Item(item) => items.push(item),
        }
    }
    // A raw material that is only put into barrels and taken out again is still a raw material.
    let recipes = || runs.iter().map(|&run| plant.runs[run].recipe);
    let is_same =
        |a: &[Amount], b: &[Amount]| a.len() == b.len() && a.iter().all(|amount| b.contains(amount));
    let is_undone =
        |a: &Recipe| recipes().any(|b| is_same(&a.inputs, &b.outputs) && is_same(&a.outputs, &b.inputs));
    if plant.world.is_none() && recipes().all(is_undone) {
        return None;
    }
    let gifts = items.iter().flat_map(|&asked| plant.defs.members(asked));
    let gift = gifts.filter_map(|item| Some((supply.stock.late[item]?, item))).min();
    let until = match gift.filter(|_| supply.outcome.starts[runs[0]]) {
        Some((tick, item)) => format!(" until the script gives {} at tick {tick}", plant.item_name(item)),
        None => runs.iter().any(|run| wanted.contains(run)).then(String::new)?,
    };
    let things = plant.stations_of(runs.iter().copied());
    let (first, names) =
        (&plant.runs[runs[0]], series(items.iter().map(|&it| plant.item_name(it).to_owned()).collect()));
    let awaited = first.inputs.iter().map(|&(asked, _)| asked).find(|asked| items.contains(asked))?;
    Some(Fault {
        code: Code::Cause(Reason::Deadlock),
        subject: things
            .first()
            .zip(plant.world)
            .map_or_else(|| first.recipe.name.clone(), |(it, world)| it.name(world)),
        text: format!(
            "the loop of {} makes the {names} that it needs, and nothing starts it{until}",
            plant.titles(runs.iter().copied())
        ),
        cites: plant.cite_input(runs[0], awaited),
        things,
    })
}
