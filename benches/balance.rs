//! How the tests' bot fares in the main game: `cargo bench --bench balance -- [PATH=A,B,C]…`.
//!
//! The arguments are as for `undercroft sweep --vary`, and each combination is played on 20 seeds.

#[path = "../tests/all/games/bot.rs"]
mod bot;

use rayon::prelude::*;
use undercroft::history::sweep::{Axis, Plan, Sweep};
use undercroft::scenario::{self, Origin};
use undercroft::world::Ending;

use self::bot::Ambition;

const SEEDS: usize = 20;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let axis = |argument: String| argument.split_once('=').map(|(path, values)| Axis::new(path, values));
    let axes = std::env::args().filter_map(axis).collect::<Result<_, _>>()?;
    let plan = Plan { axes, seeds: SEEDS, ticks: 1, measures: vec!["won".into()], ..Plan::default() };
    println!(
        "| Game | The bot builds | Wins of {SEEDS} | Minutes to win: least, median, most | Games with a death |"
    );
    println!("| --- | --- | --- | --- | --- |");
    for name in ["undercroft-easy", "undercroft", "undercroft-hard"] {
        let origin = Origin::Bundled(name);
        let sweep = Sweep::new(scenario::load(&origin)?, origin, plan.clone())?;
        for combination in 0..plan.combinations() {
            let settings: String = plan.settings(combination).iter().map(|it| format!(" {it}")).collect();
            for ambition in [Ambition::Machines, Ambition::Furniture] {
                println!(
                    "| `{name}{settings}` | {ambition:?} | {} |",
                    outcome(&sweep, combination, ambition)?
                );
            }
        }
    }
    Ok(())
}

/// The last three cells of a row.
fn outcome(sweep: &Sweep, combination: usize, ambition: Ambition) -> Result<String, scenario::Error> {
    let play = |seed| {
        let world = bot::play(sweep.scenario(combination * SEEDS + seed)?.world, ambition);
        let minutes = (world.ending() == Some(Ending::Won)).then_some(world.now() / 600);
        Ok((minutes, world.deaths().next().is_some()))
    };
    let games = (0..SEEDS).into_par_iter().map(play).collect::<Result<Vec<_>, scenario::Error>>()?;
    let mut minutes: Vec<_> = games.iter().filter_map(|game| game.0).collect();
    minutes.sort_unstable();
    let spread = match minutes[..] {
        [] => String::new(),
        [least, ..] => format!("{least}, {}, {}", minutes[minutes.len() / 2], minutes[minutes.len() - 1]),
    };
    Ok(format!("{} | {spread} | {}", minutes.len(), games.iter().filter(|game| game.1).count()))
}
