//! A drawing as SVG. It has no style sheet, so every viewer shows it alike.

use svg::Document;
use svg::node::element::path::Data;
use svg::node::element::{Group, Path, Polygon, Rectangle, Text, Title};

use super::layout::MOST_LETTERS;
use super::{Card, Drawing, Node, Point, Route};
use crate::defs::Defs;

const INK: &str = "#11151b";
const WEAK: &str = "#626b79";
const LINE: &str = "#b4bbc6";
const FLOW: &str = "#5b8fe0";
const ALARM: &str = "#c5322b";
const CAPTION_HEIGHT: f32 = 24.0;

impl Drawing {
    pub fn svg(&self, defs: &Defs) -> String {
        let caption = self.caption();
        let width = self.layout.size[0].max(32.0 + 6.0 * caption.len() as f32).ceil();
        let height = (self.layout.size[1] + CAPTION_HEIGHT).ceil();
        let paper = Rectangle::new().set("width", width).set("height", height).set("fill", "white");
        let page =
            Document::new().set("viewBox", (0, 0, width, height)).set("width", width).set("height", height);
        let page =
            page.set("font-family", "Inter, Helvetica, Arial, sans-serif").set("stroke", "none").add(paper);
        let routes = &self.layout.routes;
        let groups = (routes.iter().map(|route| self.arrow(route)))
            .chain(
                routes
                    .iter()
                    .filter_map(|route| Some(label(&self.flows.get(&route.edge)?.label, route.label_at))),
            )
            .chain(self.layout.cards.iter().map(|card| self.card(card, defs)));
        let caption = text(&caption, [16.0, height - 16.0], 11.0, WEAK).set("text-anchor", "start");
        groups.fold(page, Document::add).add(caption).to_string() + "\n"
    }

    fn arrow(&self, route: &Route) -> Group {
        let weight = self.flows.get(&route.edge).and_then(|flow| flow.weight);
        let color = if weight.is_some() { FLOW } else { LINE };
        let curve = |data: Data, curve: [Point; 4]| data.cubic_curve_to(curve[1..].as_flattened().to_vec());
        let data = route.curves().fold(Data::new().move_to(route.points[0].to_vec()), curve);
        let line = Path::new().set("d", data).set("fill", "none").set("stroke", color);
        let line = line.set("stroke-width", format!("{:.1}", 1.0 + 2.0 * weight.unwrap_or(0.0)));
        let line = if route.is_backward() { line.set("stroke-dasharray", "6 4") } else { line };
        let head = Polygon::new().set("points", route.head().as_flattened().to_vec()).set("fill", color);
        Group::new().add(line).add(head)
    }

    fn card(&self, &Card { node, centre: [x, y], size }: &Card, defs: &Defs) -> Group {
        let (title, note) = (node.title(defs), self.notes.get(&node).map_or("", String::as_str));
        let (radius, fill) = match node {
            Node::Item(_) => (size[1] / 2.0, "#eef1f5"),
            Node::Recipe(_) => (6.0, "white"),
            Node::Need(_) => (size[1] / 2.0, "#efe9fd"),
        };
        let (stroke, width) = if self.is_bottleneck(node) { (ALARM, 2) } else { (LINE, 1) };
        let frame = rectangle([x, y], size, radius, fill).set("stroke", stroke).set("stroke-width", width);
        let group = Group::new().add(Title::new(format!("{title} {note}").trim_end())).add(frame);
        let title = cut(&title, MOST_LETTERS);
        let group = match node {
            Node::Recipe(_) => (group.add(text(&title, [x, y - 8.0], 12.0, INK).set("font-weight", "bold")))
                .add(text(&cut(note, (size[0] / 6.0) as usize), [x, y + 9.0], 11.0, WEAK)),
            _ => group.add(text(format!("{title} {note}").trim_end(), [x, y], 12.0, INK)),
        };
        let footnote = self.footnotes.get(&node).map(|it| text(it, [x, y + size[1] / 2.0 + 7.0], 10.0, WEAK));
        let group = footnote.into_iter().fold(group, Group::add);
        let above = [x, y - size[1] / 2.0 - 7.0];
        if self.is_bottleneck(node) { group.add(text("bottleneck", above, 10.0, ALARM)) } else { group }
    }
}

fn label(words: &str, at: Point) -> Group {
    let size = [6.0 * words.chars().count() as f32 + 6.0, 13.0];
    Group::new().add(rectangle(at, size, 4.0, "white")).add(text(words, at, 10.5, INK))
}

fn rectangle([x, y]: Point, [width, height]: Point, radius: f32, fill: &str) -> Rectangle {
    let placed = Rectangle::new().set("x", x - width / 2.0).set("y", y - height / 2.0);
    placed.set("width", width).set("height", height).set("rx", radius).set("ry", radius).set("fill", fill)
}

/// Centred on the point.
fn text(words: &str, [x, y]: Point, size: f32, color: &str) -> Text {
    let placed = Text::new(words).set("x", x).set("y", y + 0.35 * size).set("text-anchor", "middle");
    placed.set("font-size", size).set("fill", color)
}

fn cut(words: &str, most: usize) -> String {
    if words.chars().count() > most {
        words.chars().take(most - 1).chain(['…']).collect()
    } else {
        words.into()
    }
}
