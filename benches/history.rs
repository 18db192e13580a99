//! What time travel costs in a town of 1,000 colonists over 100 days, as ratios within one run.

#[expect(dead_code, reason = "only the plain town is needed")]
#[path = "ticks/worlds.rs"]
mod worlds;

use std::error::Error;
use std::time::{Duration, Instant};

use clap::Parser;
use cpu_time::ThreadTime;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::history::{History, Progress};
use undercroft::scenario;

const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 1000)]
    colonists: usize,
    #[arg(long, default_value_t = 100)]
    days: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options { colonists, days, .. } = Options::parse();
    let mut plain = scenario::from_text(&worlds::town(worlds::Town::Plain, colonists))?.world;
    let mut history = History::new(plain.clone());
    let day = plain.defs().clock.ticks_per_day;

    // They take turns a day at a time, so that a busy machine slows both alike.
    let (mut running, mut recording) = (Vec::new(), Vec::new());
    for _ in 0..days {
        running.push(seconds(|| (0..day).for_each(|_| plain.step())));
        recording.push(seconds(|| (0..day).for_each(|_| history.step())));
    }
    assert_eq!(history.world().hash(), plain.hash());
    let ratios = recording.iter().zip(&running).map(|(recorded, plain)| recorded / plain).collect();
    let (a_day, end, spacing) = (median(running), history.now(), history.spacing());
    println!("{colonists} colonists, {days} days; a day takes {:.1} ms unrecorded", a_day * 1e3);
    println!("Recording adds {:.1}% (median day)", (median(ratios) - 1.0) * 100.0);

    // The tick before a checkpoint is the furthest from one. Each is timed twice, to shed interruptions.
    let mut rng = Pcg32::seed_from_u64(1);
    let mut cost = |tick: u64| {
        let attempts = [(); 2].map(|()| {
            seek(&mut history, end);
            seconds(|| seek(&mut history, tick))
        });
        attempts.into_iter().fold(f64::MAX, f64::min)
    };
    let random: Vec<_> = (0..40).map(|_| cost(rng.random_range(0..end))).collect();
    let furthest = (0..40).map(|_| cost(rng.random_range(1..end / spacing) * spacing - 1));
    let worst = furthest.chain(random.clone()).fold(0.0, f64::max);
    println!(
        "A seek costs {:.2} of a day (median), and {:.2} at worst",
        median(random) / a_day,
        worst / a_day
    );

    // One step is asked for at every frame. These go by the clock, since they may wait for another thread.
    let mut steps = vec![f64::MAX; day as usize];
    for _ in 0..3 {
        seek(&mut history, end);
        for (back, least) in (1..).zip(&mut steps) {
            let start = Instant::now();
            seek(&mut history, end - back);
            *least = least.min(start.elapsed().as_secs_f64() / FRAME.as_secs_f64());
            std::thread::sleep(FRAME.saturating_sub(start.elapsed()));
        }
    }
    let (first, worst) = (steps.remove(0), steps.iter().copied().fold(0.0, f64::max));
    let mean = steps.iter().sum::<f64>() / steps.len() as f64;
    println!(
        "The first step back costs {first:.2} frames; the rest {mean:.2} (mean), and {worst:.2} at worst"
    );

    let events = history.branch().chronicle.bytes();
    println!(
        "History holds {} MB, {} of it events; checkpoints are {spacing} ticks apart",
        history.bytes() / 1_000_000,
        events / 1_000_000
    );
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .for_each(|peak| println!("The process peaked at {}", peak.trim()));
    Ok(())
}

fn seek(history: &mut History, tick: u64) {
    history.seek(tick, &Progress::default()).expect("nothing cancels it");
}

/// Of this thread's own time on a core, so that other work on the machine counts for little.
fn seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
