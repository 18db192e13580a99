//! A drawing as Graphviz source, which lays it out afresh.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Drawing, Node};
use crate::defs::Defs;

impl Drawing {
    pub fn dot(&self, defs: &Defs) -> String {
        let mut text =
            format!("digraph chain {{\n  rankdir=LR;\n  label=\"{}\";\n", escaped(&self.caption()));
        let ids: BTreeMap<_, _> = self.layout.cards.iter().map(|card| card.node).zip(1..).collect();
        for node in self.layout.cards.iter().map(|card| card.node) {
            let (mark, style) = if self.is_bottleneck(node) {
                (Some("bottleneck"), ", color=red, penwidth=2")
            } else {
                (None, "")
            };
            let title = node.title(defs);
            let lines = [&title].into_iter().chain(self.notes.get(&node)).map(String::as_str).chain(mark);
            let label = lines.map(escaped).collect::<Vec<_>>().join("\\n");
            let shape = match node {
                Node::Item(_) => "ellipse",
                Node::Recipe(_) => "box",
                Node::Need(_) => "hexagon",
            };
            _ = writeln!(text, "  n{} [label=\"{label}\", shape={shape}{style}];", ids[&node]);
        }
        for edge in self.layout.routes.iter().map(|route| route.edge) {
            let style =
                self.flows.get(&edge).map_or("style=dotted".into(), |it| format!("label=\"{}\"", it.label));
            _ = writeln!(text, "  n{} -> n{} [{style}];", ids[&edge.from], ids[&edge.to]);
        }
        for tap in &self.layout.taps {
            let (from, to, rate) = (ids[&tap.from], ids[&tap.to], &self.flows[tap].label);
            _ = writeln!(text, "  n{from} -> n{to} [label=\"{rate}\", color=gray, constraint=false];");
        }
        text + "}\n"
    }
}

/// Graphviz also reads HTML entities in a label.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
