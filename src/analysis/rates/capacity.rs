//! The most that the placed stations can make.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use petgraph::algo::condensation;

use super::graph::net_graph;
use super::network::Network;
use super::process::Process;
use super::sharing::{End, share_out};
use super::staffing::{self, Staffing};
use super::{Impossible, Limit, Plan, Request, loops};
use crate::defs::{Doing, ItemKindId, Locked, RecipeId, StationKindId};
use crate::world::World;

/// Stations that are all alike to the solver.
struct Group {
    kind: StationKindId,
    count: f64,
    /// The places of its processes.
    processes: std::ops::Range<usize>,
}

/// The colonists' needs come first. Then each final product, and each recipe that only consumes, gets an
/// equal share of what its own stations could do, and more where that costs no other anything. Those that
/// consume a by-product come after, or the works would be run to feed a dump. A closed loop then turns as
/// fast as it can. Whatever no placed station makes is taken as supplied.
/// Of the request it heeds what is excluded and supplied, and the kinds.
pub fn capacity(world: &World, request: &Request) -> Result<Plan, Impossible> {
    let defs = world.defs();
    let (groups, processes) = placed(world, request);
    let mut network = Network::new(defs, processes);
    let products = final_products(&network);
    let supplied = request.supplied.iter().flat_map(|&item| defs.members(item));
    for item in supplied.filter(|item| !products.contains(item)).chain(network.unmade()) {
        network.supply(item);
    }
    let spared = network.close_needless_surplus(&products);
    let mut limits = BTreeMap::new();
    for group in &groups {
        let time = group.processes.clone().map(|place| (place, network.processes[place].cycle.ticks));
        limits.insert(network.program.add_limit(time, group.count), Limit::Stations(group.kind));
    }
    let often = staffing::needs_at(defs, |need| world.hours_of(need));
    let feeds = staffing::most_fed(&network, &often)?;

    let colonists = f64::from(world.colonist_count());
    limits.insert(network.program.add_limit([(network.labour, 1.0)], colonists), Limit::Colonists);
    let mut needs = Vec::new();
    for (need, &column) in network.served.iter() {
        let full = often.get(&need).map_or(0.0, |often| often * colonists);
        network.program.add_limit([(column, 1.0)], full);
        needs.extend((full > 0.0).then_some(End { column, full }));
    }
    let (rows, mut binding) = (Vec::from_iter(limits.keys().copied()), IndexSet::new());
    let by_products = by_products(&network);
    let (dumps, aims) = ends(&network, &groups, &products).into_iter().partition(|end: &End| {
        network.processes.get(end.column).is_some_and(|it| it.uses().any(|item| by_products.contains(&item)))
    });
    for ends in [needs, aims, dumps, rounds(&network, &groups, &products)] {
        binding.extend(share_out(&mut network.program, ends, &rows)?.iter().map(|row| limits[row]));
    }
    spared.into_iter().for_each(|(column, entries)| network.program.columns[column] = entries);

    let values = network.solve(&products)?;
    // Where they run out together with some stations, the solver blames either.
    let is_fully_employed = colonists > 0.0 && values[network.labour] >= colonists * (1.0 - 1e-9);
    binding.extend(is_fully_employed.then_some(Limit::Colonists));
    let plan = network.read(&values);
    let staffing = Staffing { feeds, ..Staffing::of(defs, &plan, &[], colonists) };
    Ok(Plan { staffing, free_loops: loops::find(&network, &values), limits: Vec::from_iter(binding), ..plan })
}

fn placed(world: &World, request: &Request) -> (Vec<Group>, Vec<Process>) {
    let (defs, mut workers) = (world.defs(), BTreeMap::<_, (f64, f64)>::new());
    for colonist in world.state().colonists.values() {
        let (count, speeds) = workers.entry(&colonist.preferences.never_works_at).or_default();
        (*count, *speeds) =
            (*count + 1.0, *speeds + f64::from(world.with_perks(Doing::Working, colonist.speed)));
    }
    let mut counts = BTreeMap::<(StationKindId, Option<RecipeId>), f64>::new();
    for (_, station) in world.built_stations().filter(|(_, it)| it.on && !it.is_spent()) {
        *counts.entry((station.kind, station.pinned)).or_default() += 1.0;
    }
    let (mut groups, mut processes) = (Vec::new(), Vec::new());
    for ((kind, pinned), mut count) in counts {
        let mut pace = 1.0;
        if defs.stations[kind].stand.is_some() {
            let willing = workers.iter().filter(|(shunned, _)| !shunned.contains(&kind));
            let (hands, speeds) = willing.fold((0.0, 0.0), |sum, (_, it)| (sum.0 + it.0, sum.1 + it.1));
            if hands > 0.0 {
                pace = speeds / hands;
            } else if !workers.is_empty() {
                count = 0.0;
            }
        }
        let is_allowed = |recipe: &RecipeId| {
            world.lock_on(Locked::Recipe(*recipe)).is_none()
                && !request.without.contains(recipe)
                && request.kinds.get(recipe).is_none_or(|&only| only == kind)
        };
        let listed = pinned.as_ref().map_or(&defs.stations[kind].recipes[..], std::slice::from_ref);
        let first = processes.len();
        for recipe in BTreeSet::from_iter(listed.iter().copied().filter(is_allowed)) {
            let mut process = Process::new(defs, recipe, kind);
            process.cycle.ticks /= pace * f64::from(world.with_perks(Doing::Station(kind), 1.into()));
            processes.push(process);
        }
        groups.push(Group { kind, count, processes: first..processes.len() });
    }
    (groups, processes)
}

/// What is made and leads to nothing else, unless to a need or round a loop.
fn final_products(network: &Network) -> BTreeSet<ItemKindId> {
    let work = network.processes.iter().filter(|it| it.satisfies.is_none());
    let mut graph = net_graph(network.defs, work);
    // An item doesn't lead on to a tag that nothing takes.
    graph.retain_edges(|graph, edge| {
        graph.edge_endpoints(edge).is_some_and(|(from, to)| {
            graph[from].item().and(graph[to].item()).is_none() || graph.neighbors(to).next().is_some()
        })
    });
    let knots = condensation(graph, true);
    let last = knots.externals(petgraph::Outgoing).flat_map(|knot| &knots[knot]);
    last.filter_map(|node| node.item()).filter(|item| network.made.contains(item)).collect()
}

/// What is made, but is no recipe's first product.
fn by_products(network: &Network) -> BTreeSet<ItemKindId> {
    let mut items = BTreeSet::from_iter(network.processes.iter().flat_map(Process::makes));
    for process in &network.processes {
        network.defs.recipes[process.recipe]
            .products()
            .take(1)
            .for_each(|first| _ = items.remove(&first.item));
    }
    items
}

fn ends(network: &Network, groups: &[Group], products: &BTreeSet<ItemKindId>) -> Vec<End> {
    let (mut ends, mut full) = (Vec::new(), BTreeMap::<_, f64>::new());
    for group in groups {
        for place in group.processes.clone() {
            let process = &network.processes[place];
            let cycles = group.count.max(1.0) / process.cycle.ticks;
            if process.satisfies.is_none() && process.makes().next().is_none() {
                ends.push(End { column: place, full: cycles });
            }
            for &(item, net) in process.net.iter().filter(|(item, net)| *net > 0.0 && products.contains(item))
            {
                *full.entry(item).or_default() += net * cycles;
            }
        }
    }
    ends.extend(full.into_iter().map(|(item, full)| End { column: network.surplus[&item], full }));
    ends
}

/// The processes that take a final product, which are those of a loop that leads nowhere else.
fn rounds(network: &Network, groups: &[Group], products: &BTreeSet<ItemKindId>) -> Vec<End> {
    let places = groups.iter().flat_map(|group| group.processes.clone().map(move |place| (group, place)));
    let round = |(group, column): (&Group, usize)| {
        let process = &network.processes[column];
        let is_on_loop = process.satisfies.is_none() && process.uses().any(|item| products.contains(&item));
        is_on_loop.then(|| End { column, full: group.count.max(1.0) / process.cycle.ticks })
    };
    places.filter_map(round).collect()
}
