//! A layout, and the words and weights that its traffic gives it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::graph::{edges_of, one_line};
use super::{Edge, Layout, Node, Traffic};
use crate::analysis::rates::{Line, figure};
use crate::defs::{Defs, RecipeId, StationKindId};

pub struct Drawing {
    pub layout: Arc<Layout>,
    pub traffic: Traffic,
    /// An edge from an item to its tag has none.
    pub flows: BTreeMap<Edge, Flow>,
    /// Under a recipe's title, its stations. After an item's, how many more recipes make it.
    pub notes: BTreeMap<Node, String>,
    /// Below a recipe's card, what it takes by the layout's `taps`.
    pub footnotes: BTreeMap<Node, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flow {
    /// A rate, or the count in one cycle where there is none.
    pub label: String,
    /// From 0 to 1, beside the heaviest. `None` if nothing flows.
    pub weight: Option<f32>,
}

impl Drawing {
    pub fn new(defs: &Defs, layout: Arc<Layout>, traffic: Traffic) -> Self {
        let outline = &layout.outline;
        let (mut lines, mut rates) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, f64>::new());
        let ticks = traffic.per.map_or(0.0, |per| per.ticks(&defs.clock));
        for line in traffic.lines.iter().filter(|line| outline.recipes.contains_key(&line.recipe)) {
            lines.entry(line.recipe).or_default().push(line);
            for (edge, count) in edges_of(defs, line.recipe, Some(line.kind)) {
                *rates.entry(edge).or_default() += count * line.cycles * ticks;
            }
        }
        let heaviest = layout.routes.iter().filter_map(|it| rates.get(&it.edge)).copied().fold(0.0, f64::max);
        let (mut flows, mut notes) = (BTreeMap::new(), BTreeMap::new());
        for (&recipe, kinds) in &outline.recipes {
            for (edge, count) in kinds.iter().flat_map(|&kind| edges_of(defs, recipe, kind)) {
                let rate = rates.get(&edge).copied();
                let weight =
                    rate.filter(|&rate| rate > 0.0).map(|rate| (rate / heaviest).min(1.0).sqrt() as f32);
                flows
                    .insert(edge, Flow { label: rate.map_or(format!("×{}", figure(count)), figure), weight });
            }
            let lines = lines.remove(&recipe).unwrap_or_default();
            notes.insert(Node::Recipe(recipe), note(defs, &traffic, recipe, kinds[0], &lines));
        }
        notes.extend(outline.hidden.iter().map(|(&item, count)| (Node::Item(item), format!("+{count}"))));
        let mut footnotes = BTreeMap::<_, String>::new();
        for tap in &layout.taps {
            let text = format!("{} {}", tap.from.title(defs), flows[tap].label);
            footnotes.entry(tap.to).and_modify(|it| *it += &format!(", {text}")).or_insert(text);
        }
        Self { layout, traffic, flows, notes, footnotes }
    }

    pub fn is_bottleneck(&self, node: Node) -> bool {
        self.traffic.bottleneck.map(Node::Recipe) == Some(node)
    }

    /// Says what the numbers are.
    pub fn caption(&self) -> String {
        let numbers = match self.traffic.per {
            Some(per) => format!("{}. Rates are {}.", self.traffic.source, per.phrase()),
            None => "Counts are for one cycle.".into(),
        };
        let cut = " +N is how many more recipes make an item.";
        numbers + if self.layout.outline.hidden.is_empty() { "" } else { cut }
    }
}

fn note(
    defs: &Defs,
    traffic: &Traffic,
    recipe: RecipeId,
    kind: Option<StationKindId>,
    lines: &[&Line],
) -> String {
    let busy = figure(lines.iter().map(|line| line.stations).sum());
    let kind = kind.map(|kind| &defs.stations[kind]);
    match (traffic.placed.get(&recipe), kind.map(|it| one_line(it.looks.label.as_ref().unwrap_or(&it.name))))
    {
        (Some(placed), _) => format!("{busy} of {} busy", placed.len()),
        (None, None) => "no station".into(),
        (None, _) if !traffic.placed.is_empty() => "none placed".into(),
        (None, Some(kind)) if lines.is_empty() => kind,
        (None, Some(kind)) => format!("{busy} × {kind}"),
    }
}
