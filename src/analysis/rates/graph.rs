//! Which items and processes lead to which, leaving out how much.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Bfs, Reversed, Walker};

use super::process::Process;
use crate::base::Id;
use crate::defs::{Defs, ItemKindId};

pub type Graph = DiGraph<Node, ()>;

#[derive(Clone, Copy)]
pub enum Node {
    Item(ItemKindId),
    /// Its place among those given.
    Process(usize),
}

/// Which way goods go: from an item to its tags and to what takes it, and from there to what that yields.
/// Each process is given as those two lists.
pub fn flow_graph(
    defs: &Defs,
    processes: impl IntoIterator<Item = (Vec<ItemKindId>, Vec<ItemKindId>)>,
) -> Graph {
    let mut graph = DiGraph::new();
    defs.items.iter().for_each(|(item, _)| _ = graph.add_node(Node::Item(item)));
    for (tag, kind) in defs.items.iter() {
        kind.members.iter().for_each(|&member| _ = graph.add_edge(node(member), node(tag), ()));
    }
    for (place, (takes, yields)) in processes.into_iter().enumerate() {
        let process = graph.add_node(Node::Process(place));
        takes.into_iter().for_each(|item| _ = graph.add_edge(node(item), process, ()));
        yields.into_iter().for_each(|item| _ = graph.add_edge(process, node(item), ()));
    }
    graph
}

/// The [`flow_graph`] of what each process takes and makes on balance.
pub fn net_graph<'a>(defs: &Defs, processes: impl IntoIterator<Item = &'a Process>) -> Graph {
    flow_graph(defs, processes.into_iter().map(|it| (it.uses().collect(), it.makes().collect())))
}

impl Node {
    pub fn item(self) -> Option<ItemKindId> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    pub fn process(self) -> Option<usize> {
        if let Self::Process(place) = self { Some(place) } else { None }
    }
}

pub fn node(item: ItemKindId) -> NodeIndex {
    NodeIndex::new(item.index())
}

/// An item and all that leads to it, nearest first.
pub fn upstream(graph: &Graph, item: ItemKindId) -> impl Iterator<Item = NodeIndex> {
    Bfs::new(Reversed(graph), node(item)).iter(Reversed(graph))
}

/// The items on loops, each with whether it comes out of a process of its loop beside another product.
pub fn looped(defs: &Defs, processes: &[&Process]) -> BTreeMap<ItemKindId, bool> {
    let graph = net_graph(defs, processes.iter().copied());
    let mut items = BTreeMap::new();
    for knot in kosaraju_scc(&graph).into_iter().map(BTreeSet::from_iter) {
        for process in knot.iter().filter_map(|&it| Some(processes[graph[it].process()?])) {
            for item in process.makes().filter(|&item| knot.contains(&node(item))) {
                *items.entry(item).or_default() |= process.makes().count() > 1;
            }
        }
    }
    items
}
