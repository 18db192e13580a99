//! Lead times: for each item made, how long ago work began on the earliest thing that went into it.

use std::collections::BTreeMap;

use petgraph::algo::{has_path_connecting, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Id, StationId, Tick};
use crate::defs::ItemKindId;
use crate::world::{Event, Handling, Lot, World};

#[derive(Clone, Copy)]
struct Birth {
    made: Tick,
    /// When its lead time began.
    origin: Tick,
}

/// The items of one kind that were made, and the sum of their lead times.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leads {
    pub count: u64,
    pub ticks: Tick,
}

#[derive(Clone)]
pub(super) struct Lineage {
    pub leads: FxHashMap<ItemKindId, Leads>,
    /// Of the items that were made and still exist, by the index of their ids.
    births: FxHashMap<usize, Birth>,
    /// The tick of each gift, by its first item.
    gifts: BTreeMap<usize, Tick>,
    /// The latest tick at which each station finished a cycle or went to work.
    cycles_began: FxHashMap<StationId, Tick>,
    /// What was there already counts from this tick.
    began: Tick,
    loops: Loops,
}

impl Lineage {
    pub fn new(began: Tick) -> Self {
        let (leads, births, gifts, cycles_began, loops) = Default::default();
        Self { leads, births, gifts, cycles_began, began, loops }
    }

    pub fn observe(&mut self, world: &World) {
        let now = world.now();
        // A cycle's events come together: first what it used, and then what it made.
        let (mut ingredients, mut cycle) = (Vec::new(), None::<(StationId, bool, Tick)>);
        for event in world.journal().latest() {
            let (lot, station, is_product) = match *event {
                Event::Items(lot, Handling::Consumed(station)) => (lot, station, false),
                Event::Items(lot, Handling::Made(station)) => (lot, station, true),
                Event::Items(lot, Handling::Given) => {
                    self.gifts.insert(lot.indices().start, now);
                    continue;
                }
                Event::Items(lot, Handling::Spent) => {
                    lot.indices().for_each(|index| _ = self.births.remove(&index));
                    continue;
                }
                Event::State { station, blocker: None, .. } => {
                    self.cycles_began.insert(station, now);
                    continue;
                }
                _ => continue,
            };
            let began = match cycle {
                Some((last, had_products, began)) if last == station && (is_product || !had_products) => {
                    began
                }
                _ => {
                    ingredients.clear();
                    self.cycles_began.insert(station, now).unwrap_or(self.began)
                }
            };
            cycle = Some((station, is_product, began));
            if is_product {
                self.make(lot, &ingredients, Birth { made: now, origin: began });
            } else {
                ingredients.extend(lot.indices().map(|index| (lot.first.kind, self.use_up(index))));
            }
        }
    }

    fn use_up(&mut self, index: usize) -> Birth {
        self.births.remove(&index).unwrap_or_else(|| {
            let given = self.gifts.range(..=index).next_back().map_or(self.began, |(_, &tick)| tick);
            Birth { made: given, origin: given }
        })
    }

    fn make(&mut self, lot: Lot, ingredients: &[(ItemKindId, Birth)], mut birth: Birth) {
        for &(kind, Birth { made, origin }) in ingredients {
            // Followed round a loop, every seed would go back to the first harvest.
            birth.origin =
                birth.origin.min(if self.loops.closes(kind, lot.first.kind) { made } else { origin });
        }
        self.births.extend(lot.indices().map(|index| (index, birth)));
        let leads = self.leads.entry(lot.first.kind).or_default();
        leads.count += u64::from(lot.count);
        leads.ticks += u64::from(lot.count) * (birth.made - birth.origin);
    }
}

/// Which kinds of item have been seen to go into which. Recipes that never run make no loop.
#[derive(Clone, Default)]
struct Loops {
    /// A node for each kind, by its index, with the same number for two if each goes into the other.
    graph: DiGraph<usize, ()>,
    seen: FxHashSet<[NodeIndex; 2]>,
}

impl Loops {
    /// Notes that one went into the other, and says whether that is a step of a loop.
    fn closes(&mut self, ingredient: ItemKindId, product: ItemKindId) -> bool {
        let (graph, [from, to]) =
            (&mut self.graph, [ingredient, product].map(|it| NodeIndex::new(it.index())));
        if self.seen.insert([from, to]) {
            (graph.node_count()..=from.max(to).index()).for_each(|index| _ = graph.add_node(index));
            graph.add_edge(from, to, ());
            let is_made = graph.neighbors_directed(from, petgraph::Incoming).next().is_some();
            if is_made && graph[from] != graph[to] && has_path_connecting(&*graph, to, from, None) {
                for members in kosaraju_scc(&*graph) {
                    members.iter().for_each(|&member| graph[member] = members[0].index());
                }
            }
        }
        graph[from] == graph[to]
    }
}
