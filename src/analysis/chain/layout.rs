//! Where each node and edge goes: in columns, with goods flowing to the right.

use std::collections::{BTreeMap, BTreeSet};

use rust_sugiyama::configure::Config;

use super::{Edge, Node, Outline, Route, graph, route};
use crate::defs::Defs;

/// About what a letter of a title takes. Only the window has fonts to measure.
const LETTER: f32 = 6.7;
/// A title is cut short after so many.
pub const MOST_LETTERS: usize = 24;
/// Between columns, with room for a rate.
const GAP: f32 = 50.0;
/// A gap is widened by this share of its tallest drop, so that a fan of edges can be told apart.
const WIDENING: f32 = 0.2;
/// On an edge that drops further than this, the label keeps to the less crowded end.
pub const STEEP: f32 = 50.0;
/// Between the nodes of a column.
const SPACING: f64 = 16.0;
const MARGIN: f32 = 16.0;
pub type Point = [f32; 2];

#[derive(Debug)]
pub struct Layout {
    pub outline: Outline,
    pub cards: Vec<Card>,
    pub routes: Vec<Route>,
    /// The edges that have no route, since they would run from one pooled item to all over the graph.
    pub taps: Vec<Edge>,
    pub size: Point,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    pub node: Node,
    pub centre: Point,
    pub size: Point,
}

impl Layout {
    pub fn new(defs: &Defs, outline: Outline) -> Self {
        let (nodes, edges) = graph::of(defs, &outline);
        let (taps, edges) = graph::split_taps(defs, edges);
        let mut sizes: Vec<_> = nodes.iter().map(|&node| size_of(node, defs, &outline)).collect();
        let ends =
            |edge: &Edge| [edge.from, edge.to].map(|end| nodes.get_index_of(&end).expect("it is a node"));

        // The library keeps to itself where long edges pass. So it finds the columns first, and then
        // arranges the graph again with a node for each column that an edge crosses.
        let mut links = BTreeSet::new();
        for [from, to] in edges.iter().map(ends) {
            if !links.contains(&[to, from]) {
                links.insert([from, to]);
            }
        }
        let first = arrange(&sizes, &links, false);
        let mut chains = BTreeMap::new();
        for mut link in links {
            link.sort_by_key(|&end| first[end].0);
            let crossed = sizes.len()..sizes.len() + first[link[1]].0 - first[link[0]].0 - 1;
            sizes.resize(crossed.end, [0.0; 2]);
            chains.insert(link, Vec::from_iter([link[0]].into_iter().chain(crossed).chain([link[1]])));
        }
        let links = chains.values().flat_map(|chain| chain.array_windows().copied()).collect();
        let places = arrange(&sizes, &links, true);

        let columns = columns(&places, &sizes, &links);
        let centre = |at: usize| [columns[places[at].0].iter().sum::<f32>() / 2.0, places[at].1];
        let cards: Vec<_> = nodes
            .iter()
            .enumerate()
            .map(|(at, &node)| Card { node, centre: centre(at), size: sizes[at] })
            .collect();
        let mut routes = Vec::new();
        for &edge in &edges {
            let [from, to] = ends(&edge);
            let forward = chains.get(&[from, to]);
            let chain = forward.unwrap_or_else(|| &chains[&[to, from]]);
            let mut points: Vec<_> =
                chain.iter().flat_map(|&at| columns[places[at].0].map(|x| [x, places[at].1])).collect();
            let (left, right, last) = (cards[chain[0]], cards[chain[chain.len() - 1]], points.len() - 1);
            points[0][0] = left.centre[0] + left.size[0] / 2.0;
            points[last][0] = right.centre[0] - right.size[0] / 2.0;
            if forward.is_none() {
                points.reverse();
            }
            routes.push(Route { edge, label_at: points[0], points });
        }
        route::tidy(&mut routes, &cards);
        let bottom = places.iter().zip(&sizes).map(|(&(_, y), size)| y + size[1] / 2.0).fold(0.0, f32::max);
        let size = [columns.last().map_or(0.0, |&[_, right]| right) + MARGIN, bottom + MARGIN];
        Self { outline, cards, routes, taps, size }
    }
}

fn size_of(node: Node, defs: &Defs, outline: &Outline) -> Point {
    let title = LETTER * node.title(defs).chars().count().min(MOST_LETTERS) as f32;
    match node {
        Node::Recipe(recipe) => {
            let kind = outline.recipes[&recipe][0].map_or(0, |kind| defs.stations[kind].name.chars().count());
            [(title + 40.0).max(5.8 * kind.min(MOST_LETTERS) as f32 + 52.0).max(104.0), 42.0]
        }
        Node::Item(item) if outline.hidden.contains_key(&item) => [title + 68.0, 26.0],
        Node::Item(_) | Node::Need(_) => [title + 44.0, 26.0],
    }
}

/// The column of each node, and how far down it is. Parts that aren't linked go one below another.
fn arrange(sizes: &[Point], links: &BTreeSet<[usize; 2]>, transpose: bool) -> Vec<(usize, f32)> {
    // The library lays out downwards, and each of its layers is made one step deep.
    let vertices: Vec<_> = (0..).zip(sizes).map(|(at, size)| (at, (f64::from(size[1]), 0.0))).collect();
    let edges: Vec<_> = links.iter().map(|&[from, to]| (from as u32, to as u32)).collect();
    let config = Config { vertex_spacing: SPACING, transpose, ..Config::default() };
    let (mut places, mut top) = (vec![(0, 0.0); sizes.len()], MARGIN);
    for (part, ..) in rust_sugiyama::from_vertices_and_edges(&vertices, &edges, &config) {
        let edge =
            |side: f32| part.iter().map(move |&(at, (across, _))| across as f32 + side * sizes[at][1] / 2.0);
        let shift = top - edge(-1.0).fold(f32::MAX, f32::min);
        top = shift + edge(1.0).fold(f32::MIN, f32::max) + 1.5 * SPACING as f32;
        for &(at, (across, along)) in &part {
            places[at] = ((along / SPACING).round() as usize, across as f32 + shift);
        }
    }
    places
}

/// The left and right of each column.
fn columns(places: &[(usize, f32)], sizes: &[Point], links: &BTreeSet<[usize; 2]>) -> Vec<[f32; 2]> {
    let count = places.iter().map(|&(column, _)| column + 1).max().unwrap_or(0);
    let (mut widths, mut gaps) = (vec![0.0_f32; count], vec![GAP; count]);
    places.iter().zip(sizes).for_each(|(&(column, _), size)| widths[column] = widths[column].max(size[0]));
    for [(column, from), (_, to)] in links.iter().map(|link| link.map(|end| places[end])) {
        gaps[column] = gaps[column].max(GAP + (WIDENING * ((from - to).abs() - STEEP)).min(GAP));
    }
    let span = |left: &mut f32, (width, gap): (f32, f32)| {
        let span = [*left, *left + width];
        *left += width + gap;
        Some(span)
    };
    widths.into_iter().zip(gaps).scan(MARGIN, span).collect()
}
