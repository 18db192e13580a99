//! What the benchmarks of questions share: each times its work at a usual size and at ten times that.

#![allow(dead_code, reason = "each benchmark needs only some of this")]

#[path = "../growth/mod.rs"]
mod growth;
#[path = "../ticks/worlds.rs"]
pub mod worlds;

use std::hint::black_box;

use cpu_time::ProcessTime;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::scenario;
use undercroft::world::World;

/// The seconds of CPU time that it takes, so that other work on the machine counts for little.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = ProcessTime::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

pub fn heading(title: &str, [usual, large]: [usize; 2]) {
    println!("\n{title:<44}{usual:>12}{large:>12}{:>8}", "ratio");
}

pub fn row(name: &str, [usual, large]: [f64; 2], unit: &str) {
    println!("  {name:<42}{usual:>9.2} {unit:<2}{large:>9.2} {unit:<2}{:>8.1}", large / usual);
}

/// A row of the time that some work takes on each of two things.
pub fn compare<S, T>(name: &str, subjects: &[S; 2], work: impl Fn(&S) -> T) {
    row(name, subjects.each_ref().map(|subject| growth::least(|| work(subject))), "ms");
}

pub fn after(ticks: u64, text: &str) -> World {
    let mut world = scenario::from_text(text).unwrap_or_else(|error| panic!("{error}")).world;
    (0..ticks).for_each(|_| world.step());
    world
}

/// Which recipes feed which.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chain {
    /// Each takes the product of the one before, by belt.
    Deep,
    /// All take the product of the first.
    Wide,
    /// Each takes the products of two others, and the last is the only final one.
    Tree,
    /// Pairs that share nothing.
    Pairs,
    /// Each takes the products of two earlier ones, at random.
    Web,
}

/// So many recipes, each with an item and a machine of its own, and an expectation.
pub fn chain(shape: Chain, recipes: usize) -> String {
    const ACROSS: usize = 50;
    let mut rng = Pcg32::seed_from_u64(1);
    let at = |n: usize| (4 * [n % ACROSS, ACROSS - 1 - n % ACROSS][n / ACROSS % 2], 2 * (n / ACROSS));
    let [mut items, mut defined, mut kinds, mut placed, mut belts, mut expect] = [const { String::new() }; 6];
    for n in 0..recipes {
        let mut sources = match shape {
            Chain::Tree => {
                Vec::from_iter([0, 1].iter().filter_map(|it| (2 * n + it).checked_sub(recipes + 1)))
            }
            _ if n == 0 => Vec::new(),
            Chain::Deep => vec![n - 1],
            Chain::Wide => vec![0],
            Chain::Pairs => Vec::from_iter((n % 2 == 1).then_some(n - 1)),
            Chain::Web => vec![rng.random_range(0..n), rng.random_range(0..n)],
        };
        sources.dedup();
        let inputs: String = sources.iter().map(|source| format!("\"i{source}\": 1, ")).collect();
        let (ticks, count) = (rng.random_range(2..10), if shape == Chain::Web { 2 } else { 1 });
        items += &format!("\"i{n}\": (),\n");
        defined +=
            &format!("\"r{n}\": (ticks: {ticks}, inputs: {{{inputs}}}, outputs: {{\"i{n}\": {count}}}),\n");
        kinds += &format!("\"k{n}\": (recipes: [\"r{n}\"]),\n");
        placed += &format!("(kind: \"k{n}\", at: {:?}),\n", at(n));
        belts.extend((shape == Chain::Deep && n > 0).then(|| format!("(path: {:?}),\n", [at(n - 1), at(n)])));
        expect += &format!("Always(10, \"stations(k{n}) == 1 and produced(i{n}) < 100\"),\n");
    }
    let (width, height) = (4 * ACROSS, at(recipes).1 + 2);
    let colonists = if shape == Chain::Deep { "" } else { "(at: (1, 1), count: 10)" };
    format!(
        "(items: {{{items}}},\nrecipes: {{{defined}}},\nstations: {{{kinds}}},\nmap: Open({width}, {height}),\n\
         placed: [{placed}],\nbelts: [{belts}],\ncolonists: [{colonists}],\nexpect: [{expect}])"
    )
}
