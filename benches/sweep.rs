//! How much faster a sweep is on two threads than on one. It needs two idle cores.

#[allow(dead_code, reason = "only one of the tick benchmark's worlds is needed")]
#[path = "ticks/worlds.rs"]
mod worlds;

use std::error::Error;
use std::time::Instant;

use undercroft::history::Progress;
use undercroft::history::sweep::{Plan, Sweep};
use undercroft::scenario::{self, Origin};

const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let town = scenario::from_text(&worlds::town(worlds::Town::Plain, 100))?;
    let axes = vec!["recipes.grow.ticks=20..50:10".parse()?, "recipes.cook.ticks=10..30:10".parse()?];
    let plan = Plan { axes, seeds: 4, warm_up: 600, ticks: 3000, measures: vec!["produced(meal)".into()] };
    println!("{} runs of {} ticks, with 100 colonists", plan.runs(), plan.length());
    let sweep = Sweep::new(town, Origin::File("town.ron".into()), plan)?;

    // In turns, so that a busy moment of the machine doesn't fall on one side only.
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        let mut outputs = Vec::new();
        for (threads, best) in (1..).zip(&mut best) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            let began = Instant::now();
            outputs.push(pool.install(|| sweep.run(&Progress::default()))?.json());
            *best = best.min(began.elapsed().as_secs_f64());
        }
        assert_eq!(outputs[0], outputs[1]);
    }
    let [one, two] = best;
    println!("one thread {one:.2} s, two threads {two:.2} s: {:.2} times as fast", one / two);
    Ok(())
}
