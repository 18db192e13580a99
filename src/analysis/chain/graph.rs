//! The nodes and edges of an outline.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::Outline;
use crate::analysis::flows;
use crate::defs::{Defs, ItemKindId, Named, NeedId, RecipeId, StationKindId};

/// A tag with no more members than this shows them all, even those that nothing shown makes.
const FEW_MEMBERS: usize = 4;
/// A pooled item that more recipes take than this is named under each, and has no arrows to them.
const FEW_TAKERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    /// Or a tag.
    Item(ItemKindId),
    Recipe(RecipeId),
    Need(NeedId),
}

/// The way that goods go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub from: Node,
    pub to: Node,
}

impl Node {
    pub fn def(self, defs: &Defs) -> &dyn Named {
        match self {
            Self::Item(item) => &defs.items[item],
            Self::Recipe(recipe) => &defs.recipes[recipe],
            Self::Need(need) => &defs.needs[need],
        }
    }

    /// Its label or else its name, on one line.
    pub fn title(self, defs: &Defs) -> String {
        let def = self.def(defs);
        one_line(def.looks().label.as_deref().unwrap_or(def.name()))
    }
}

/// Without the characters that XML and DOT can't hold.
pub fn one_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}

/// The edges of one cycle of a recipe, and how much goes along each.
pub fn edges_of(
    defs: &Defs,
    recipe: RecipeId,
    kind: Option<StationKindId>,
) -> impl Iterator<Item = (Edge, f64)> {
    let (cycle, node) = (flows(defs, kind, recipe), Node::Recipe(recipe));
    let inputs =
        cycle.inputs.into_iter().map(move |(item, count)| (Edge { from: Node::Item(item), to: node }, count));
    let outputs = cycle.outputs.into_iter().map(|(item, count)| (Node::Item(item), count));
    let need = defs.recipes[recipe].satisfies.map(|need| (Node::Need(need), 1.0));
    inputs.chain(outputs.chain(need).map(move |(to, count)| (Edge { from: node, to }, count)))
}

pub fn of(defs: &Defs, outline: &Outline) -> (IndexSet<Node>, IndexSet<Edge>) {
    let (mut nodes, mut edges) = (IndexSet::from_iter(outline.item.map(Node::Item)), IndexSet::new());
    for (&recipe, kinds) in &outline.recipes {
        nodes.insert(Node::Recipe(recipe));
        for (edge, _) in kinds.iter().flat_map(|&kind| edges_of(defs, recipe, kind)) {
            nodes.extend([edge.from, edge.to]);
            edges.insert(edge);
        }
    }
    for to in nodes.clone() {
        let Node::Item(tag) = to else { continue };
        let members = &defs.items[tag].members;
        for from in members.iter().copied().map(Node::Item) {
            if members.len() <= FEW_MEMBERS || nodes.contains(&from) {
                nodes.insert(from);
                edges.insert(Edge { from, to });
            }
        }
    }
    (nodes, edges)
}

/// The edges that bring a pooled item, such as power, to one of the many recipes that take it; and the rest.
pub fn split_taps(defs: &Defs, edges: IndexSet<Edge>) -> (Vec<Edge>, Vec<Edge>) {
    let is_from_pool = |edge: &Edge| matches!((edge.from, edge.to), (Node::Item(item), Node::Recipe(_)) if defs.items[item].pooled);
    let mut takers = BTreeMap::<_, usize>::new();
    edges
        .iter()
        .filter(|edge| is_from_pool(edge))
        .for_each(|edge| *takers.entry(edge.from).or_default() += 1);
    edges.into_iter().partition(|edge| is_from_pool(edge) && takers[&edge.from] > FEW_TAKERS)
}
