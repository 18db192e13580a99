//! How the cost of a sweep grows with its runs and its world, and that of a test with its expectations.
//! The comparison of two threads with one needs two idle cores.

mod questions;

use std::error::Error;
use std::time::Instant;

use questions::worlds::{self, Town};
use questions::{Chain, compare, heading};
use undercroft::analysis::Trial;
use undercroft::history::Progress;
use undercroft::history::sweep::{Plan, Sweep};
use undercroft::scenario::{self, Origin};

fn main() -> Result<(), Box<dyn Error>> {
    let (town, chain) = (|size| worlds::town(Town::Plain, size), |size| questions::chain(Chain::Deep, size));
    let run = |sweep: &Sweep| sweep.run(&Progress::default()).expect("the plan is sound");
    let of_town = |colonists, values| sweep(&town(colonists), "grow", values, "produced(meal)");
    heading("A town of 100, runs", [8, 80]);
    compare("a sweep", &[of_town(100, 4)?, of_town(100, 40)?], run);
    heading("Eight runs of a town, colonists", [100, 1000]);
    compare("a sweep", &[of_town(100, 4)?, of_town(1000, 4)?], run);
    heading("Deep chain, recipes", [500, 5000]);
    let of_chain = |recipes| sweep(&chain(recipes), "r0", 4, "produced(i9)");
    compare("a sweep of eight runs", &[of_chain(500)?, of_chain(5000)?], run);
    let tests = [scenario::from_text(&chain(500))?, scenario::from_text(&chain(5000))?];
    compare("ten ticks of an `Always` for each", &tests, |it| Trial::run(it.world.clone(), &it.expect));

    // In turns, so that a busy moment of the machine doesn't fall on one side only.
    let (sweep, mut best) = (of_town(100, 40)?, [f64::MAX; 2]);
    for _ in 0..3 {
        let mut outputs = Vec::new();
        for (threads, best) in (1..).zip(&mut best) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            let began = Instant::now();
            outputs.push(pool.install(|| run(&sweep)).json());
            *best = best.min(began.elapsed().as_secs_f64());
        }
        assert_eq!(outputs[0], outputs[1]);
    }
    let [one, two] = best;
    println!("\nOne thread {one:.2} s, two threads {two:.2} s: {:.2} times as fast", one / two);
    Ok(())
}

/// A day with each of so many times for one recipe, on two seeds.
fn sweep(text: &str, recipe: &str, values: usize, measure: &str) -> Result<Sweep, Box<dyn Error>> {
    let axes = vec![format!("recipes.{recipe}.ticks=21..{}", 20 + values).parse()?];
    let plan = Plan { axes, seeds: 2, warm_up: 0, ticks: 600, measures: vec![measure.into()] };
    Ok(Sweep::new(scenario::from_text(text)?, Origin::File("swept.ron".into()), plan)?)
}
