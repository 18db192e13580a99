//! The definitions of a table while it is being read.

use std::collections::HashSet;
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use petgraph::graph::{DiGraph, node_index};
use petgraph::visit::DfsPostOrder;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::columns::Owner;
use super::{Fields, Table, listed};
use crate::scenario::format::{self, File, Names};
use crate::scenario::syntax::Node;

#[derive(Default)]
pub struct Draft {
    pub items: Section,
    pub needs: Section,
    pub recipes: Section,
    pub stations: Section,
    /// For each recipe, its stations in the order listed, by their places in `stations`.
    pub makers: IndexMap<String, IndexSet<usize>>,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Section(pub IndexMap<String, Entry>);

#[derive(Default)]
pub struct Entry {
    /// Each has passed [`vet`].
    pub fields: Fields,
    /// Where it is first named.
    pub span: Range<usize>,
}

/// Whether the format takes this value for this field.
pub fn vet(owner: Owner, field: &str, value: &Value) -> Result<(), String> {
    fn takes<T: DeserializeOwned>(field: &str, value: &Value) -> Result<(), String> {
        let tried = serde_json::from_value::<T>(serde_json::json!({ field: value }));
        tried.map(drop).map_err(|error| crate::scenario::overrides::plain(error.to_string()))
    }
    match owner {
        Owner::Recipe => takes::<format::Recipe>(field, value),
        Owner::Station => takes::<format::Station>(field, value),
        Owner::Need => takes::<format::Need>(field, value),
        Owner::Items => takes::<format::Item>(field, value),
    }
}

impl Section {
    pub fn declare(&mut self, name: &str, span: &Range<usize>) -> &mut Fields {
        let fresh = || Entry { fields: Fields::new(), span: span.clone() };
        &mut self.0.entry(name.to_owned()).or_insert_with(fresh).fields
    }

    fn finish<T: DeserializeOwned>(self) -> Names<T> {
        let typed =
            |entry: Entry| serde_json::from_value(entry.fields.into()).expect("each field was vetted");
        self.0.into_iter().map(|(name, entry)| (name, typed(entry))).collect()
    }
}

impl Draft {
    /// Returns whether this is news. The station must have been declared.
    pub fn assign(&mut self, recipe: &str, station: &str) -> bool {
        let station = self.stations.0.get_index_of(station);
        station.is_some_and(|station| self.makers.entry(recipe.to_owned()).or_default().insert(station))
    }

    pub fn finish(mut self) -> Table {
        let mut lists = vec![Vec::new(); self.stations.0.len()];
        for (recipe, makers) in &self.makers {
            makers.iter().for_each(|&station| lists[station].push(recipe.as_str()));
        }
        for (station, list) in self.stations.0.values_mut().zip(lists) {
            station.fields.entry("recipes").or_insert_with(|| list.into());
        }
        self.order_stations();

        let mut items: Names<format::Item> = self.items.finish();
        let tags: HashSet<_> = items.values().flat_map(|item| item.tags.clone()).collect();
        items.retain(|name, item| !tags.contains(name) || !item.tags.is_empty());
        let (needs, recipes, stations) = (self.needs.finish(), self.recipes.finish(), self.stations.finish());
        Table { file: File { items, needs, recipes, stations, ..File::default() }, notes: self.notes }
    }

    /// A recipe's usual station is the first kind that has it, so each goes before those listed after it.
    fn order_stations(&mut self) {
        let mut earlier = DiGraph::<(), (), usize>::default();
        self.stations.0.keys().for_each(|_| _ = earlier.add_node(()));
        for makers in self.makers.values() {
            for (&first, &next) in makers.iter().zip(makers.iter().skip(1)) {
                earlier.update_edge(node_index(next), node_index(first), ());
            }
        }
        let (mut search, mut order) = (DfsPostOrder::empty(&earlier), IndexSet::new());
        for station in earlier.node_indices() {
            search.move_to(station);
            order.extend(std::iter::from_fn(|| search.next(&earlier)).map(|station| station.index()));
        }

        let usual =
            |makers: &'_ IndexSet<usize>| makers.iter().copied().min_by_key(|it| order.get_index_of(it));
        let mut displaced = self.makers.iter().filter(|(_, it)| usual(it) != it.first().copied()).peekable();
        if displaced.peek().is_some() {
            self.notes.push(format!(
                "recipes list the same stations in different orders, so the first listed is not the usual one for {}",
                listed(displaced.map(|(recipe, _)| recipe))
            ));
        }
        let mut stations: Vec<_> = std::mem::take(&mut self.stations.0).into_iter().map(Some).collect();
        self.stations.0 = order.into_iter().filter_map(|place| stations[place].take()).collect();
    }

    pub fn outline(self) -> Node {
        let sections = [
            ("items", self.items),
            ("needs", self.needs),
            ("recipes", self.recipes),
            ("stations", self.stations),
        ];
        Node::of_sections(sections.map(|(title, section)| {
            (title, section.0.into_iter().map(|(name, entry)| (name, entry.span)).collect())
        }))
    }
}
