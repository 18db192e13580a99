//! What one command costs in a running world, and whether a larger world makes it dearer.

#[allow(dead_code, reason = "it has worlds for other benchmarks too")]
#[path = "ticks/worlds.rs"]
mod worlds;

use std::error::Error;

use cpu_time::ProcessTime;
use undercroft::{Command, World, scenario};

use self::worlds::{Town, factory, town};

const ROUNDS: usize = 31;

/// Together they leave the first bedroom as it was. `#` stands for the number of the round, and `$` for
/// that of the district where each has definitions of its own.
const IN_A_TOWN: &[&str] = &[
    r#"Place(kind: "stove$", at: (3, 11), name: "new#")"#,
    r#"Switch(station: "new#", on: false)"#,
    r#"SetPriority(station: "new#", priority: 3)"#,
    r#"SetRecipe(station: "new#", recipe: "cook$")"#,
    "Remove(at: (3, 11))",
    r#"Zone(from: (3, 15), to: (5, 15), name: "store#", accepts: ["meal$"])"#,
    r#"SetZone(zone: "store#", accepts: ["meal$"], stack: 2)"#,
    r#"RemoveZone(zone: "store#")"#,
    "Wall(at: (9, 11))",
    "Dig(at: (9, 11))",
    // These shut a corner off, and open it again.
    "Wall(at: (1, 14))",
    "Wall(at: (2, 15))",
    "Dig(at: (2, 15))",
    "Dig(at: (1, 14))",
    r#"Give(item: "wheat$", count: 1, at: (20, 3))"#,
    r#"Spawn(at: (5, 12), name: "guest#")"#,
    r#"Prefer(colonist: "guest#", priorities: {"stove$": 30}, never: ["field$"])"#,
    r#"Dismiss(colonist: "guest#")"#,
    "SetPolicy(patience: 6#)",
];

const IN_A_FACTORY: [&str; 3] =
    ["Belt(path: [(2, 3), (20, 3)])", "SetBelt(belt: \"B1\", ticks: 1#)", "Remove(at: (2, 3))"];

fn main() -> Result<(), Box<dyn Error>> {
    for (name, style, district) in
        [("town", Town::Plain, ""), ("keys", Town::Keys, ""), ("recipes", Town::Recipes, "0")]
    {
        let texts = Vec::from_iter(IN_A_TOWN.iter().map(|text| text.replace('$', district)));
        compare(name, 1000, |size| town(style, size), &texts)?;
    }
    compare("factory", 100, |size| factory(size, true), &IN_A_FACTORY.map(String::from))
}

fn compare(
    name: &str,
    size: usize,
    build: impl Fn(usize) -> String,
    texts: &[String],
) -> Result<(), Box<dyn Error>> {
    let [small, large] =
        [size, 10 * size].map(|size| medians(scenario::from_text(&build(size))?.world, texts));
    println!("{:<20}{size:>10}{:>10}", format!("µs, {name}"), 10 * size);
    for (text, (small, large)) in texts.iter().zip(small?.into_iter().zip(large?)) {
        println!("{:<20}{small:>10.0}{large:>10.0}", text.split('(').next().unwrap_or(text));
    }
    Ok(())
}

fn medians(mut world: World, texts: &[String]) -> Result<Vec<f64>, Box<dyn Error>> {
    (0..200).for_each(|_| world.step());
    let mut times = vec![Vec::new(); texts.len()];
    for round in 0..ROUNDS {
        for (text, times) in texts.iter().zip(&mut times) {
            let command = Command::parse(&text.replace('#', &round.to_string()), &world)?;
            let start = ProcessTime::now();
            world.apply(&command).map_err(|refusal| format!("{text}: {refusal}"))?;
            times.push(start.elapsed());
        }
        world.step();
    }
    times.iter_mut().for_each(|times| times.sort_unstable());
    Ok(times.iter().map(|times| times[ROUNDS / 2].as_secs_f64() * 1e6).collect())
}
