//! What each frame of the window costs its own thread, while a large world runs flat out.
//!
//! `cargo bench --bench frames -- [WORD…] [FILE…]` plays every scene in the town, and the usual ones in the other
//! worlds. Given words, it plays each scene whose world and name have them all, as in `famine table`.
//! Files take the place of the worlds.

mod scenes;
mod window;
#[allow(dead_code, reason = "it is shared with other benchmarks")]
#[path = "../ticks/worlds.rs"]
mod worlds;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use undercroft::world::Command;

use self::scenes::Scene;
use self::window::Window;
use self::worlds::Town;

const COLONISTS: usize = 10_000;
/// Enough for colonists to be on their way and belts to be loaded.
const WARM_UP_TICKS: u64 = 100;

type Source = fn() -> String;
const WORLDS: [(&str, Source); 10] = [
    ("town", || worlds::town(Town::Plain, COLONISTS)),
    ("open", || worlds::town(Town::Open, COLONISTS)),
    ("maze", || worlds::town(Town::Maze, COLONISTS)),
    ("famine", || worlds::town(Town::Famine, COLONISTS)),
    ("idle", || worlds::town(Town::Idle, COLONISTS)),
    ("littered", || worlds::town(Town::Littered, COLONISTS)),
    ("digging", || worlds::town(Town::Digging, COLONISTS)),
    ("recipes", || worlds::town(Town::Recipes, COLONISTS)),
    ("factory", || worlds::factory(1000, true)),
    ("wilds", || r#"(map: Generated(kind: "offgrid", size: (4096, 4096)))"#.into()),
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (files, words): (Vec<_>, Vec<_>) = arguments.partition(|argument| Path::new(argument).is_file());
    let folder = tempfile::tempdir()?;
    let scenes = scenes::all(folder.path().join("run.save"));
    let chosen = |world: &str, is_first: bool| -> Vec<&Scene> {
        let is_named = |scene: &Scene| {
            let name = format!("{world} {}", scene.name).to_lowercase();
            words.iter().all(|word| name.contains(&word.to_lowercase()))
        };
        scenes.iter().filter(|it| is_named(it) && (is_first || it.is_usual || !words.is_empty())).collect()
    };

    println!("{:<50} {:>7} {:>7} {:>7}", "milliseconds a frame", "median", "worst", "waited");
    for file in &files {
        tour(file, file.into(), &chosen(file, true), folder.path())?;
    }
    for (place, (name, source)) in WORLDS.into_iter().enumerate().filter(|_| files.is_empty()) {
        let (scenes, file) = (chosen(name, place == 0), folder.path().join(format!("{name}.ron")));
        if !scenes.is_empty() {
            // With a goal it is a game, which the Play workspace can show.
            std::fs::write(&file, source().replacen('(', r#"(goal: (win: "day >= 1000000"), "#, 1))?;
            tour(name, file, &scenes, folder.path())?;
        }
    }
    Ok(())
}

fn tour(name: &str, file: PathBuf, scenes: &[&Scene], folder: &Path) -> Result<(), Box<dyn Error>> {
    let window = &mut Window::open(&file, &folder.join(name.replace('/', "-")))?;
    window.app.step(WARM_UP_TICKS);
    window.app.settle();
    window.watch(3);
    println!("{name}");
    for scene in scenes {
        scenes::reset(window);
        window.costs.clear();
        (scene.play)(window);
        report(&scene.name, window);
    }

    scenes::reset(window);
    let Some((id, _)) = window.app.world().state().stations.iter().next() else { return Ok(()) };
    window.app.send(Command::Switch { station: id.to_string(), on: false });
    let lag = window.watch_until(|app| !app.world().state().stations[id].on);
    println!("  A command shows after {:.0} ms, at tick {}.", milliseconds(lag), window.app.world().now());
    Ok(())
}

fn report(scene: &str, window: &mut Window) {
    let costs = &mut window.costs;
    costs.sort_by_key(|cost| cost.cpu);
    let typical = Vec::from_iter(costs.iter().filter(|cost| cost.is_typical));
    if let Some(waited) = costs.iter().map(|cost| cost.waited).max() {
        let figures = [typical[typical.len() / 2].cpu, costs[costs.len() - 1].cpu, waited];
        let [median, worst, waited] = figures.map(milliseconds);
        println!("  {scene:<48} {median:>7.1} {worst:>7.1} {waited:>7.1}");
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
