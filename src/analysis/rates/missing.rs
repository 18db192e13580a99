//! Why a target can't be met.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::Direction::{Incoming, Outgoing};
use petgraph::visit::{NodeFiltered, Reversed};

use super::graph::{Graph, Node, net_graph, node, upstream};
use super::listed;
use super::network::Network;
use super::program::Failure;
use crate::base::Id;
use crate::defs::{Defs, ItemKindId, NeedId, RecipeId};

/// Why no plan meets a request. [`Self::text`] puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Impossible {
    /// It is wanted, and no allowed recipe makes it.
    Unmade(ItemKindId),
    /// Only this recipe makes the item, and no kind of station runs it.
    NoStation(ItemKindId, RecipeId),
    /// Only these recipes make these items, and they use them up as fast. The first is the one to supply.
    Spent(Vec<ItemKindId>, Vec<RecipeId>),
    Unmet(NeedId),
    /// To keep one colonist takes more than one.
    Overworked,
    Numerical,
}

impl Impossible {
    /// The item that would help if it were supplied.
    pub fn missing(&self) -> Option<ItemKindId> {
        match *self {
            Self::Unmade(item) | Self::NoStation(item, _) => Some(item),
            Self::Spent(ref items, _) => items.first().copied(),
            Self::Unmet(_) | Self::Overworked | Self::Numerical => None,
        }
    }

    pub fn text(&self, defs: &Defs) -> String {
        let cause = match self {
            Self::Unmade(_) => "no allowed recipe makes it on balance".into(),
            Self::NoStation(_, recipe) => {
                format!("`{}` makes it, but no kind of station has that recipe", defs.recipes[*recipe].name)
            }
            Self::Spent(items, recipes) => format!(
                "only the loop of {} makes {}, and it needs at least as much as it gives",
                listed(recipes.iter().map(|&recipe| &defs.recipes[recipe].name)),
                listed(items.iter().map(|&item| &defs.items[item].name)),
            ),
            Self::Unmet(need) => format!("no allowed recipe satisfies `{}`", defs.needs[*need].name),
            Self::Overworked => "to meet one colonist's needs takes the whole day or more".into(),
            Self::Numerical => "the counts and rates are too far apart in size to be balanced".into(),
        };
        match self.missing() {
            Some(item) => format!("`{}` is missing: {cause}", defs.items[item].name),
            None => cause,
        }
    }
}

impl From<Failure> for Impossible {
    fn from(_: Failure) -> Self {
        Self::Numerical
    }
}

/// Follows the first of the `roots` that can't be made back through all else that can't, to where that ends.
pub fn find(
    network: &Network,
    homeless: &BTreeMap<ItemKindId, RecipeId>,
    roots: &[ItemKindId],
) -> Option<Impossible> {
    let graph = net_graph(network.defs, &network.processes);
    let had = obtainable(network, &graph).ok()?;
    let root = *roots.iter().find(|root| !had.contains(root))?;
    let mut lacking = graph;
    lacking.retain_edges(|graph, edge| {
        let source = graph.edge_endpoints(edge).and_then(|(source, _)| graph[source].item());
        source.is_none_or(|item| !had.contains(&item))
    });

    // Knots come with those that others lead to first, so against the flow the first has no cause outside it.
    let suspects: Vec<_> = upstream(&lacking, root).collect();
    let among = BTreeSet::from_iter(&suspects);
    let behind = NodeFiltered::from_fn(Reversed(&lacking), |node| among.contains(&node));
    let knot = petgraph::algo::kosaraju_scc(&behind).into_iter().next()?;
    let knot = BTreeSet::from_iter(knot);
    let nodes = suspects.iter().filter(|it| knot.contains(it)).map(|&it| lacking[it]);
    let mut items: Vec<_> = nodes.clone().filter_map(Node::item).collect();
    // To supply the very thing that is wanted is the last advice to give.
    items.sort_by_key(|&item| item == root);
    let recipes = nodes.filter_map(Node::process).map(|place| network.processes[place].recipe).collect();
    let unhoused = items.iter().find_map(|item| Some(Impossible::NoStation(*item, *homeless.get(item)?)));
    unhoused.or(Some(Impossible::Spent(items, recipes)))
}

/// The items of which any amount can be had.
fn obtainable(network: &Network, graph: &Graph) -> Result<BTreeSet<ItemKindId>, Failure> {
    // Most follow from the supplies step by step, which leaves only loops to the solver.
    let items = || network.defs.items.iter().map(|(item, _)| item);
    let mut reached = vec![false; graph.node_count()];
    let sources = graph.externals(Incoming).filter(|&it| graph[it].process().is_some());
    let mut next: Vec<_> = items().filter(|&it| network.is_supplied(it)).map(node).chain(sources).collect();
    while let Some(here) = next.pop() {
        if !std::mem::replace(&mut reached[here.index()], true) {
            next.extend(graph.neighbors_directed(here, Outgoing).filter(|&after| match graph[after] {
                Node::Item(_) => true,
                Node::Process(_) => graph.neighbors_directed(after, Incoming).all(|it| reached[it.index()]),
            }));
        }
    }
    let (mut had, doubtful): (BTreeSet<_>, BTreeSet<_>) = items().partition(|item| reached[item.index()]);

    // Any gain can be scaled up, so the most of all at once has a whole one of each that can be had.
    let mut trial = Network::new(network.defs, network.processes.clone());
    had.iter().for_each(|&item| _ = trial.supply(item));
    let mut gain = |item: ItemKindId| {
        let column = trial.program.add_column(vec![(network.row(item), -1.0)]);
        trial.program.add_limit([(column, 1.0)], 1.0);
        (item, column)
    };
    let gains: Vec<_> = doubtful.into_iter().map(&mut gain).collect();
    let best = trial.program.most(gains.iter().map(|&(_, column)| column))?;
    had.extend(gains.into_iter().filter(|&(_, column)| best.values[column] > 0.5).map(|(item, _)| item));
    Ok(had)
}
