//! The cost of a tick, for each colonist or belt tile, in worlds of several shapes and sizes.

mod halls;
mod worlds;

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use clap::Parser;
use cpu_time::ProcessTime;
use undercroft::scenario;
use undercroft::world::{Obstruction, World};

use self::halls::{Hall, hall};
use self::worlds::{Town, factory, town};

/// The first day fills belts and buffers; the two after it are measured.
const WARM_UP: u64 = 600;
const MEASURED: u64 = 1200;

#[derive(Parser)]
struct Options {
    /// Only the worlds with this name, or name and size, such as `town 100`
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

const TOWNS: &[usize] = &[100, 1000, 10_000];
const HALLS: &[usize] = &[1000, 10_000];
const WORLDS: [(&str, Builder, &[usize]); 17] = [
    ("town", |size| town(Town::Plain, size), &[100, 1000, 10_000, 100_000]),
    ("open", |size| town(Town::Open, size), TOWNS),
    ("maze", |size| town(Town::Maze, size), TOWNS),
    ("famine", |size| town(Town::Famine, size), TOWNS),
    ("idle", |size| town(Town::Idle, size), TOWNS),
    ("stores", |size| town(Town::Stores, size), TOWNS),
    ("littered", |size| town(Town::Littered, size), TOWNS),
    ("keys", |size| town(Town::Keys, size), TOWNS),
    ("recipes", |size| town(Town::Recipes, size), TOWNS),
    ("digging", |size| town(Town::Digging, size), TOWNS),
    ("packed", |size| hall(Hall::Packed, size), HALLS),
    ("bands", |size| hall(Hall::Bands, size), HALLS),
    ("tidy", |size| hall(Hall::Tidy, size), HALLS),
    ("lines", |size| hall(Hall::Lines, size), HALLS),
    ("full", |size| hall(Hall::Full, size), HALLS),
    ("factory", |size| factory(size, true), &[100, 1000]),
    ("jammed", |size| factory(size, false), &[100, 1000]),
];

/// Valgrind runs some twenty times as slowly, so a world that takes longer than this is not counted.
const LONGEST_COUNTED: Duration = Duration::from_secs(6);

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let all =
        WORLDS.iter().flat_map(|&(name, build, sizes)| sizes.iter().map(move |&size| (name, build, size)));
    let mut chosen =
        (all.map(|(name, build, size)| (format!("{name} {size}"), build, size))).filter(|(title, ..)| {
            options.only.is_empty() || format!("{title} ").starts_with(&format!("{} ", options.only))
        });
    if options.print {
        let (_, build, size) = chosen.next().ok_or("no world has that name and size")?;
        println!("{}", build(size));
        return Ok(());
    }

    println!("| World | Colonists or belt tiles | Load, ms | Tick, ns each | Instructions each |");
    println!("| --- | --- | --- | --- | --- |");
    for (title, build, size) in chosen {
        let text = build(size);
        let start = ProcessTime::now();
        let mut world = scenario::from_text(&text)?.world;
        let load = start.elapsed().as_secs_f64() * 1e3;
        let units = units(&world);
        let each = |total: f64| total / units as f64 / MEASURED as f64;

        (0..WARM_UP).for_each(|_| world.step());
        let start = ProcessTime::now();
        (0..MEASURED).for_each(|_| world.step());
        let (elapsed, mut counted) = (start.elapsed(), "-".to_owned());
        let time = each(elapsed.as_secs_f64() * 1e9);
        if options.count && elapsed < LONGEST_COUNTED {
            counted = format!("{:.2}", each(count_instructions(&text)?));
        }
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
