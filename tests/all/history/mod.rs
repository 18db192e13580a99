//! Time travel, on one small mine and on random worlds under random commands.

mod files;
mod questions;
mod rewinding;

use undercroft::base::{Tick, Tile};
use undercroft::history::{History, Progress};
use undercroft::scenario;
use undercroft::world::{Command, Placement, World};

const MINE: &str = r#"(
    items: {"ore": (), "bar": ()},
    recipes: {
        "dig": (ticks: 5, outputs: {"ore": 1}),
        "smelt": (ticks: 7, inputs: {"ore": 1}, outputs: {"bar": 1}),
    },
    stations: {"mine": (recipes: ["dig"]), "furnace": (recipes: ["smelt"], stand: (0, 1))},
    map: Open(14, 12),
    placed: [(kind: "mine", at: (1, 1))],
    stock: [(item: "ore", at: (3, 3))],
    colonists: [(at: (3, 3))],
)"#;

fn mine() -> History {
    History::new(scenario::from_text(MINE).unwrap().world)
}

fn place(world: &World, kind: &str, x: u16, y: u16) -> Command {
    let kind = world.defs().stations.find(kind).unwrap();
    Command::Place(Placement::new(kind, Tile::new(x, y)))
}

fn switch_off(station: &str) -> Command {
    Command::Switch { station: station.into(), on: false }
}

fn run(history: &mut History, ticks: Tick) {
    (0..ticks).for_each(|_| history.step());
}

/// Returns the number of ticks that it had to replay.
fn seek(history: &mut History, tick: Tick) -> Tick {
    let progress = Progress::default();
    history.seek(tick, &progress).unwrap();
    progress.ticks()
}
