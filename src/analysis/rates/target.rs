//! The stations and supplies that a wanted rate takes.

use std::collections::{BTreeMap, BTreeSet};

use super::network::Network;
use super::process::{Process, first_kinds, net};
use super::program::Failure;
use super::staffing::{self, Staffing};
use super::{Colonists, Impossible, Plan, Request, loops, missing};
use crate::analysis::flows;
use crate::defs::{Defs, ItemKindId, NeedId, RecipeId};

/// The plan with least surplus, then least supply of what no recipe makes on balance, then fewest stations.
pub fn plan(defs: &Defs, request: &Request) -> Result<Plan, Impossible> {
    let (mut processes, homeless) = processes(defs, request);
    let for_needs: Vec<_> = processes.iter().filter(|it| it.satisfies.is_some()).cloned().collect();
    let mut roots: Vec<_> = request.wants.iter().map(|&(item, _)| item).collect();
    if request.colonists != Colonists::Nobody {
        roots.extend(for_needs.iter().flat_map(Process::uses));
    } else {
        // Nobody eats to be rid of a surplus.
        processes.retain(|it| it.satisfies.is_none() || it.makes().next().is_some());
    }

    // What only a recipe with no station makes is not raw, but missing.
    let made: BTreeSet<_> =
        processes.iter().flat_map(Process::makes).chain(homeless.keys().copied()).collect();
    let supplied: BTreeSet<_> = request.supplied.iter().flat_map(|&it| defs.members(it)).collect();
    let is_had = |item| made.contains(&item) || supplied.contains(&item);
    if let Some(&(item, _)) = request.wants.iter().find(|&&(item, _)| !defs.members(item).any(is_had)) {
        return Err(Impossible::Unmade(item));
    }
    let mut network = Network::new(defs, processes);
    let raw = network.unmade().into_iter().filter(|item| !made.contains(item));
    raw.chain(supplied).for_each(|item| _ = network.supply(item));
    for &(item, rate) in &request.wants {
        let row = network.row(item);
        network.program.totals[row] += rate.a_tick(&defs.clock);
    }
    let colonists = provide_for(&mut network, request.colonists)?;

    let spared = network.surplus.keys().copied().filter(|_| request.allows_surplus).collect();
    let values = network.solve(&spared).map_err(|failure| {
        let cause = missing::find(&network, &homeless, &roots);
        let is_crew = failure == Failure::Infeasible && request.colonists == Colonists::Crew;
        cause.unwrap_or(if is_crew { Impossible::Overworked } else { Impossible::Numerical })
    })?;
    let plan = network.read(&values);
    // Beside a far greater rate, a small one is lost in the round-off.
    let is_met = |item| defs.members(item).any(|it| plan.items.contains_key(&it));
    if request.wants.iter().any(|&(item, rate)| rate.count > 0.0 && !is_met(item)) {
        return Err(Impossible::Numerical);
    }
    let mut staffing = Staffing::of(defs, &plan, &for_needs, colonists.map_or(0.0, |column| values[column]));
    staffing.feeds = staffing::fed_by(defs, &for_needs, &request.wants)?;
    Ok(Plan { staffing, free_loops: loops::find(&network, &values), ..plan })
}

/// Each allowed recipe at its kind of station, and what is made by those that no kind runs.
fn processes(defs: &Defs, request: &Request) -> (Vec<Process>, BTreeMap<ItemKindId, RecipeId>) {
    let (mut housed, mut homeless) = (Vec::new(), BTreeMap::new());
    for (recipe, &first) in first_kinds(defs).iter().filter(|(recipe, _)| !request.without.contains(recipe)) {
        match request.kinds.get(&recipe).copied().or(first) {
            Some(kind) => housed.push(Process::new(defs, recipe, kind)),
            None => {
                let made = net(&flows(defs, None, recipe)).into_iter().filter(|&(_, net)| net > 0.0);
                homeless.extend(made.map(|(item, _)| (item, recipe)));
            }
        }
    }
    (housed, homeless)
}

/// Has the network meet these colonists' needs, and returns the column of how many they are.
fn provide_for(network: &mut Network, colonists: Colonists) -> Result<Option<usize>, Impossible> {
    let (program, labour) = (&mut network.program, network.labour);
    let head_count = program.add_column(Vec::new());
    match colonists {
        Colonists::Nobody => return Ok(None),
        Colonists::Count(count) => program.add_row([(head_count, 1.0)], count.into()),
        Colonists::Crew => program.add_row([(head_count, 1.0), (labour, -1.0)], 0.0),
    };
    let is_met = |need: NeedId| network.processes.iter().any(|process| process.satisfies == Some(need));
    for (need, often) in staffing::needs(network.defs) {
        if !is_met(need) {
            return Err(Impossible::Unmet(need));
        }
        program.add_row([(network.served[need], 1.0), (head_count, -often)], 0.0);
    }
    Ok(Some(head_count))
}
