//! Joins the modules: the largest first, and those that already have many hallways last.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::unionfind::UnionFind;

use super::router::{Deck, Yard, route};
use crate::base::{Dir, Terrain, Tile};
use crate::mapgen::Dice;
use crate::mapgen::tools::canvas::{manhattan, right_of};

/// The costs of a step. Going along a hallway is cheap, so hallways merge.
const ALONG_HALLWAY: u32 = 2;
const THROUGH_SOLID: u32 = 8;
const BESIDE_HALLWAY: u32 = 16;
const BESIDE_MODULE: u32 = 30;
/// Within this many tiles of its goal the search looks round for hallways to join. From farther off it heads
/// straight on, or a few modules in a vast hull would have it search every tile.
const NEAR: u32 = 80;

/// In the order of connections, a hallway that a module already has counts as this many tiles of distance.
const BUSY: i64 = 6;

/// Returns the neighbours that got no hallway of their own.
pub fn dig(yard: &mut Yard, neighbours: &[[usize; 2]], loops: u16, dice: &mut Dice) -> Vec<[usize; 2]> {
    yard.canvas.stage("Digging hallways");
    let berths = yard.berths;
    let mut hallways = vec![0; berths.len()];
    let rank = |pair: [usize; 2], hallways: &[i64]| {
        let [a, b] = pair.map(|berth| berths[berth].area);
        let sizes = a.area().isqrt() + b.area().isqrt();
        i64::from(manhattan(a.middle(), b.middle())) - 2 * sizes as i64
            + BUSY * (hallways[pair[0]] + hallways[pair[1]])
    };
    let mut queue: BinaryHeap<_> =
        neighbours.iter().map(|&pair| Reverse((rank(pair, &hallways), pair))).collect();
    let (mut joined, mut passed_over) = (UnionFind::new(berths.len()), Vec::new());
    while let Some(Reverse((ranked, pair @ [a, b]))) = queue.pop() {
        if rank(pair, &hallways) > ranked {
            queue.push(Reverse((rank(pair, &hallways), pair)));
        } else if joined.union(a, b) || dice.chance(loops) {
            connect(yard, a, b);
            pair.into_iter().for_each(|berth| hallways[berth] += 1);
            yard.canvas.step();
        } else {
            passed_over.push(pair);
        }
    }
    for berth in 0..berths.len() {
        for (door, _) in
            yard.exits(berth).into_iter().filter(|&(_, outside)| yard.deck[outside] == Deck::Hallway)
        {
            yard.canvas[door] = Terrain::Door;
        }
    }
    passed_over
}

/// Digs between the two exits that are nearest each other.
fn connect(yard: &mut Yard, a: usize, b: usize) {
    let (exits_a, exits_b) = (yard.exits(a), yard.exits(b));
    let pairs = exits_a.iter().flat_map(|&from| exits_b.iter().map(move |&to| (from, to)));
    let nearest = pairs.min_by_key(|(from, to)| manhattan(from.1, to.1));
    let ((door, start), (far_door, end)) = nearest.expect("a berth has an exit");
    let cost = |tile: Tile, dir: Dir| {
        let hands = [right_of(dir), right_of(dir).opposite()];
        match yard.deck[tile] {
            Deck::Hallway => Some(ALONG_HALLWAY),
            Deck::Solid if hands.iter().any(|&hand| yard.deck[tile.step(hand)] == Deck::Hallway) => {
                Some(BESIDE_HALLWAY)
            }
            Deck::Solid => Some(THROUGH_SOLID),
            Deck::BesideModule => Some(BESIDE_MODULE),
            Deck::Barred | Deck::Furnished | Deck::Vent => None,
        }
    };
    let guess = |tile| {
        let tiles = manhattan(tile, end);
        (ALONG_HALLWAY + 1) * tiles + THROUGH_SOLID * tiles.saturating_sub(NEAR)
    };
    let way = route(door.dir_to(start).map(|dir| (start, dir)), cost, guess, |tile| tile == end);
    for tile in way.expect("there is a way round every module") {
        (yard.deck[tile], yard.canvas[tile]) = (Deck::Hallway, Terrain::Floor);
    }
    (yard.canvas[door], yard.canvas[far_door]) = (Terrain::Door, Terrain::Door);
}
