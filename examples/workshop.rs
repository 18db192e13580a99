//! Runs a workshop until it stalls, asks why, mends it, and saves the game.
//!
//! `cargo run --no-default-features --example workshop`

use std::error::Error;
use std::io::Write;

use undercroft::why::Inquiry;
use undercroft::{Command, Expr, Scenario};

const WORKSHOP: &str = r#"(
    items: {"log": (), "plank": ()},
    recipes: {
        "fell": (ticks: 20, outputs: {"log": 1}),
        "saw": (ticks: 10, inputs: {"log": 1}, outputs: {"plank": 1}),
    },
    stations: {"grove": (recipes: ["fell"]), "sawmill": (recipes: ["saw"], stand: (0, 1))},
    map: Open(12, 8),
    placed: [(kind: "sawmill", at: (8, 3), name: "Mill")],
    stock: [(item: "log", count: 2, at: (1, 1))],
    colonists: [(at: (5, 5), name: "Ada")],
)"#;

pub fn run(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let mut scenario = Scenario::from_text(WORKSHOP)?;
    let world = &mut scenario.world;
    let planks = Expr::parse("produced(plank)", world)?;

    (0..200).for_each(|_| world.step());
    writeln!(out, "tick {}: {} planks", world.now(), planks.value(world))?;
    for stall in Inquiry::of_every_station(world).stalls() {
        writeln!(out, "{} has stalled: {}", stall.subject.name(world), stall.chain().headline(world))?;
    }

    world.apply(&Command::parse(r#"Place(kind: "grove", at: (6, 3))"#, world)?)?;
    (0..200).for_each(|_| world.step());
    writeln!(out, "tick {}: {} planks", world.now(), planks.value(world))?;
    for (id, station) in world.state().stations.iter() {
        let kind = &world.defs().stations[station.kind].name;
        writeln!(out, "{id}, the {kind} at {}, is {}", station.at, station.state().name())?;
    }

    // A save goes on exactly as the world that it was taken from.
    let path = std::env::temp_dir().join(format!("workshop-{}.save", std::process::id()));
    scenario.save(&path)?;
    assert_eq!(Scenario::open(&path)?.world.hash(), scenario.world.hash());
    Ok(std::fs::remove_file(path)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    run(&mut std::io::stdout())
}
