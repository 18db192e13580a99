//! The way that an edge takes between the cards.

use std::collections::BTreeMap;

use super::layout::STEEP;
use super::{Card, Edge, Node, Point};

/// The most between edges on one side of a node.
const PORT_SPACING: f32 = 9.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub edge: Edge,
    /// From start to end: where it leaves a card, each side of each gap and column, and where it arrives.
    pub points: Vec<Point>,
    pub label_at: Point,
}

impl Route {
    /// Whether it runs against the flow, and so closes a loop.
    pub fn is_backward(&self) -> bool {
        self.points[0][0] > self.points[self.points.len() - 1][0]
    }

    /// Cubic Bézier curves, end to end.
    pub fn curves(&self) -> impl Iterator<Item = [Point; 4]> {
        self.points.array_windows().filter(|[from, to]| from != to).map(|&[from, to]| {
            let middle = from[0].midpoint(to[0]);
            [from, [middle, from[1]], [middle, to[1]], to]
        })
    }

    /// The corners of its arrowhead.
    pub fn head(&self) -> [Point; 3] {
        let [x, y] = self.points[self.points.len() - 1];
        let back = if self.is_backward() { x + 7.0 } else { x - 7.0 };
        [[x, y], [back, y - 4.0], [back, y + 4.0]]
    }

    /// `crowds` are the numbers of edges where it starts and where it ends.
    fn place_label(&mut self, crowds: [usize; 2]) {
        let last = self.points.len() - 1;
        let [near, far] =
            if crowds[0] <= crowds[1] { [1, 2] } else { [last - 1, last - 2] }.map(|at| self.points[at]);
        // The curve's point at a quarter of its parameter, or at a half.
        let shares = if (near[1] - far[1]).abs() > STEEP { [0.297, 0.156] } else { [0.5, 0.5] };
        self.label_at = [0, 1].map(|axis| near[axis] + shares[axis] * (far[axis] - near[axis]));
    }
}

/// Parts the routes that meet at a card, and places their labels.
pub fn tidy(routes: &mut [Route], cards: &[Card]) {
    let crowds = spread_ports(routes, cards);
    routes.iter_mut().zip(crowds).for_each(|(route, crowds)| route.place_label(crowds));
}

/// Gives the edges on each side of a card a height of their own, in an order in which they don't cross.
/// Returns how many there are on the side where each route starts, and where it ends.
fn spread_ports(routes: &mut [Route], cards: &[Card]) -> Vec<[usize; 2]> {
    let mut crowds = vec![[0; 2]; routes.len()];
    let mut sides = BTreeMap::<(Node, bool), Vec<(f32, usize, [usize; 2])>>::new();
    for (index, route) in routes.iter().enumerate() {
        let (last, is_backward) = (route.points.len() - 1, route.is_backward());
        sides.entry((route.edge.from, is_backward)).or_default().push((route.points[2][1], index, [0, 1]));
        let arrival = (route.points[last - 2][1], index, [last, last - 1]);
        sides.entry((route.edge.to, !is_backward)).or_default().push(arrival);
    }
    let heights: BTreeMap<_, _> = cards.iter().map(|card| (card.node, card.size[1])).collect();
    for ((node, _), mut ports) in sides {
        ports.sort_by(|a, b| a.0.total_cmp(&b.0));
        let gaps = ports.len() as f32 - 1.0;
        let step = ((heights[&node] - 14.0) / gaps).min(PORT_SPACING);
        for (place, &(_, route, points)) in ports.iter().enumerate() {
            crowds[route][usize::from(points[0] > 0)] = ports.len();
            points
                .into_iter()
                .for_each(|point| routes[route].points[point][1] += (place as f32 - gaps / 2.0) * step);
        }
    }
    crowds
}
