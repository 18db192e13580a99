//! What time travel costs in a town and in one ten times its size, and whether history keeps to its memory.

mod questions;

use clap::Parser;
use questions::worlds::{self, Town};
use questions::{after, heading, row, seconds};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::history::{DEFAULT_BUDGET, History, Progress};

const SEEKS: usize = 5;
const STEPS_BACK: u64 = 48;

#[derive(Parser)]
struct Options {
    /// Of the smaller town
    #[arg(long, default_value_t = 1000)]
    colonists: usize,
    #[arg(long, default_value_t = 16)]
    days: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The name, value and unit of each figure.
type Figures = Vec<(&'static str, f64, &'static str)>;

fn main() {
    let Options { colonists, days, .. } = Options::parse();
    let sizes = [colonists, 10 * colonists];
    let [usual, large] = sizes.map(|colonists| travel(colonists, days));
    heading(&format!("{days} days of a town, colonists"), sizes);
    for ((name, usual, unit), (_, large, _)) in usual.into_iter().zip(large) {
        row(name, [usual, large], unit);
    }
}

fn travel(colonists: usize, days: u64) -> Figures {
    let mut plain = after(0, &worlds::town(Town::Plain, colonists));
    let (mut history, day) = (History::new(plain.clone()), plain.defs().clock.ticks_per_day);

    // They take turns a day at a time, so that a busy machine slows both alike.
    let (mut running, mut recording) = (0.0, 0.0);
    for _ in 0..2 {
        running += seconds(|| (0..day).for_each(|_| plain.step()));
        recording += seconds(|| (0..day).for_each(|_| history.step()));
    }
    assert_eq!(history.world().hash(), plain.hash());
    drop(plain);
    let mut most_held = 0;
    for _ in 2..days {
        (0..day).for_each(|_| history.step());
        most_held = most_held.max(history.bytes());
    }

    let (end, mut rng) = (history.now(), Pcg32::seed_from_u64(1));
    let mut median_seek = |from: u64| {
        let mut times = [(); SEEKS].map(|()| seek(&mut history, rng.random_range(from..end)));
        times.sort_by(f64::total_cmp);
        times[SEEKS / 2]
    };
    let (anywhere, lately) = (median_seek(0), median_seek(end - day));

    // The tick before a checkpoint is the furthest from one. The thread that scouts ahead is counted too.
    let start = end / 2 / history.spacing() * history.spacing() + history.spacing() - 1;
    seek(&mut history, start);
    let mut steps = 0.0;
    for back in 1..=STEPS_BACK {
        steps += seek(&mut history, start - back);
        most_held = most_held.max(history.bytes());
    }
    assert!(most_held <= DEFAULT_BUDGET, "history came to hold {most_held} bytes");
    vec![
        ("a day, unrecorded", 1e3 * running / 2.0, "ms"),
        ("recorded, against that", recording / running, "×"),
        ("a seek to any tick, median", 1e3 * anywhere, "ms"),
        ("a seek into the last day, median", 1e3 * lately, "ms"),
        ("a step back, mean", 1e3 * steps / STEPS_BACK as f64, "ms"),
        ("ticks between older checkpoints", history.spacing() as f64, ""),
        ("the most held, by its own count", most_held as f64 / 1e6, "MB"),
        ("the peak of the process so far", peak_bytes().unwrap_or(f64::NAN) / 1e6, "MB"),
    ]
}

fn seek(history: &mut History, tick: u64) -> f64 {
    seconds(|| history.seek(tick, &Progress::default()).expect("nothing cancels it"))
}

/// Only Linux tells.
fn peak_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024.0 * line.trim().strip_suffix(" kB")?.parse::<f64>().ok()?)
}
