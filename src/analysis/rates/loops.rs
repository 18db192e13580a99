//! Loops that make something from nothing. One may be meant, as with seeds, so a plan uses it and says so.

use petgraph::algo::kosaraju_scc;

use super::graph::flow_graph;
use super::listed;
use super::network::Network;
use super::process::Process;
use crate::defs::{Defs, ItemKindId, RecipeId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FreeLoop {
    pub recipes: Vec<RecipeId>,
    pub gains: Vec<ItemKindId>,
}

impl FreeLoop {
    pub fn text(&self, defs: &Defs) -> String {
        format!(
            "The loop of {} makes {} from nothing.",
            listed(self.recipes.iter().map(|&recipe| &defs.recipes[recipe].name)),
            listed(self.gains.iter().map(|&item| &defs.items[item].name)),
        )
    }
}

/// One for each knot of the processes that run, if it has any.
pub fn find(network: &Network, values: &[f64]) -> Vec<FreeLoop> {
    let running = network.processes.iter().zip(values).filter(|&(_, &cycles)| cycles > 0.0);
    let running: Vec<_> = running.map(|(process, _)| process).collect();
    let items = |amounts: &[(ItemKindId, f64)]| amounts.iter().map(|&(item, _)| item).collect();
    let graph = flow_graph(
        network.defs,
        running.iter().map(|it| (items(&it.cycle.inputs), items(&it.cycle.outputs))),
    );
    let knots = kosaraju_scc(&graph).into_iter().filter(|knot| knot.len() > 1).map(|mut knot| {
        knot.sort();
        knot.into_iter().filter_map(|node| Some(running[graph[node].process()?].clone())).collect()
    });
    knots.filter_map(|knot| gain(network.defs, knot)).collect()
}

/// Whether some mix of these processes has anything left over, with nothing supplied.
fn gain(defs: &Defs, processes: Vec<Process>) -> Option<FreeLoop> {
    let mut network = Network::narrow(defs, processes);
    // Of mixes that gain alike, this takes the one with most of the recipes that are listed first.
    let weights = (0..network.processes.len()).map(|column| (column, 1.0 + 1e-5 * column as f64));
    network.program.add_limit(weights, 1.0);
    let losses = network.processes.iter().map(|it| -it.net.iter().map(|&(_, net)| net).sum::<f64>());
    let best = network.program.cheapest(&network.program.aim(losses.enumerate())).ok()?;
    let plan = network.read(&best.values);
    // A surplus that nothing made is the solver's round-off.
    let gains: Vec<_> =
        plan.surplus().map(|(item, _)| item).filter(|item| plan.items[item].made > 0.0).collect();
    (!gains.is_empty()).then(|| FreeLoop { recipes: plan.stations().into_keys().collect(), gains })
}
