//! The cost of a tick, for each colonist or belt tile, in worlds of several shapes and sizes.

mod worlds;

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use undercroft::scenario;
use undercroft::world::{Obstruction, World};

use self::worlds::{Town, factory, town};

/// The first day fills belts and buffers; the two after it are measured.
const WARM_UP: u64 = 600;
const MEASURED: u64 = 1200;

#[derive(Parser)]
struct Options {
    /// Only the worlds whose name and size, such as `town 100`, start with this
    #[arg(default_value = "")]
    only: String,
    /// Also count instructions, as the difference of two runs under valgrind's cachegrind
    #[arg(long)]
    count: bool,
    /// Print the first such world's scenario instead
    #[arg(long)]
    print: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

type Builder = fn(usize) -> String;

const WORLDS: [(&str, Builder, &[usize]); 12] = [
    ("town", |size| town(Town::Plain, size), &[100, 1000, 10_000]),
    ("open", |size| town(Town::Open, size), &[100, 1000]),
    ("maze", |size| town(Town::Maze, size), &[100, 1000]),
    ("famine", |size| town(Town::Famine, size), &[100, 1000]),
    ("idle", |size| town(Town::Idle, size), &[100, 1000]),
    ("stores", |size| town(Town::Stores, size), &[100, 1000]),
    ("littered", |size| town(Town::Littered, size), &[100, 1000]),
    ("keys", |size| town(Town::Keys, size), &[100, 1000]),
    ("recipes", |size| town(Town::Recipes, size), &[100, 1000]),
    ("digging", |size| town(Town::Digging, size), &[100, 1000]),
    ("factory", |size| factory(size, true), &[100, 1000]),
    ("jammed", |size| factory(size, false), &[100, 1000]),
];

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let all =
        WORLDS.iter().flat_map(|&(name, build, sizes)| sizes.iter().map(move |&size| (name, build, size)));
    let mut chosen = (all.map(|(name, build, size)| (format!("{name} {size}"), build, size)))
        .filter(|(title, ..)| title.starts_with(&options.only));
    if options.print {
        let (_, build, size) = chosen.next().ok_or("no world has that name and size")?;
        println!("{}", build(size));
        return Ok(());
    }

    println!("| World | Colonists or belt tiles | Load, ms | Tick, ns each | Instructions each |");
    println!("| --- | --- | --- | --- | --- |");
    for (title, build, size) in chosen {
        let text = build(size);
        let start = Instant::now();
        let mut world = scenario::from_text(&text)?.world;
        let load = start.elapsed().as_secs_f64() * 1e3;
        let units = units(&world);
        let each = |total: f64| total / units as f64 / MEASURED as f64;

        (0..WARM_UP).for_each(|_| world.step());
        let start = Instant::now();
        (0..MEASURED).for_each(|_| world.step());
        let time = each(start.elapsed().as_secs_f64() * 1e9);
        let counted =
            if options.count { format!("{:.2}", each(count_instructions(&text)?)) } else { "-".into() };
        println!("| {title} | {units} | {load:.0} | {time:.2} | {counted} |");
    }
    Ok(())
}

fn units(world: &World) -> usize {
    let belt_tiles =
        world.terrain().bounds().tiles().filter(|&at| world.fixture(at) == Some(Obstruction::Belt));
    world.colonist_count() as usize + belt_tiles.count()
}

fn count_instructions(text: &str) -> Result<f64, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("world.ron"), text)?;
    Ok(instructions_of_run(folder.path(), WARM_UP + MEASURED)? - instructions_of_run(folder.path(), WARM_UP)?)
}

fn instructions_of_run(folder: &Path, ticks: u64) -> Result<f64, Box<dyn Error>> {
    let run = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"])
        .args([env!("CARGO_BIN_EXE_undercroft"), "run", "world.ron", "--ticks", &ticks.to_string()])
        .current_dir(folder)
        .output()
        .map_err(|error| format!("valgrind: {error}"))?;
    if !run.status.success() {
        return Err(String::from_utf8_lossy(&run.stderr).into());
    }
    let counts = std::fs::read_to_string(folder.join("counts"))?;
    Ok(counts.lines().find_map(|line| line.strip_prefix("summary: ")).ok_or("no summary")?.trim().parse()?)
}
