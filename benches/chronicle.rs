//! What recording costs in time and memory, and how long the window's queries take on the result.

#[allow(dead_code, reason = "only two of the tick benchmark's worlds are needed")]
#[path = "ticks/worlds.rs"]
mod worlds;

use std::hint::black_box;
use std::time::{Duration, Instant};

use clap::Parser;
use undercroft::analysis::{Chronicle, EventKind, Query};
use undercroft::base::{Id, Tick};
use undercroft::scenario;
use undercroft::world::{Subject, World};

const DAY: Tick = 600;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 100)]
    days: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
    /// `town` or `factory`
    #[arg(default_value = "")]
    only: String,
}

fn main() -> Result<(), scenario::Error> {
    let options = Options::parse();
    let worlds = [("town", worlds::town(worlds::Town::Plain, 1000)), ("factory", worlds::factory(100, true))];
    for (name, text) in worlds.into_iter().filter(|(name, _)| name.starts_with(&options.only)) {
        let mut world = scenario::from_text(&text)?.world;
        let mut twin = world.clone();
        let mut chronicle = Chronicle::begin(&mut world);
        let (mut plain, mut recorded) = (Duration::ZERO, Duration::ZERO);
        // Day about, so that a busy machine slows both alike.
        for _ in 0..options.days {
            plain += time(|| plain_day(&mut twin));
            recorded += time(|| recorded_day(&mut world, &mut chronicle));
        }
        let (events, megabytes) = (chronicle.next_serial(), chronicle.bytes() as f64 / 1e6);
        println!(
            "{name}: {events} events in {megabytes:.1} MB, at {:.2}× the time",
            recorded.div_duration_f64(plain)
        );
        queries(&world, &chronicle);
    }
    Ok(())
}

/// Not inlined, so that callgrind can count this against [`recorded_day`].
#[inline(never)]
fn plain_day(world: &mut World) {
    (0..DAY).for_each(|_| world.step());
}

#[inline(never)]
fn recorded_day(world: &mut World, chronicle: &mut Chronicle) {
    for _ in 0..DAY {
        world.step();
        chronicle.record(world);
    }
}

fn queries(world: &World, chronicle: &Chronicle) {
    let now = world.now();
    let rows: Vec<_> = (0..20).map(|n| Subject::Station(Id::from_index(n))).collect();
    let cancellations = Query { kinds: EventKind::Cancelled.into(), subject: None };
    let queries: [(&str, &dyn Fn() -> usize); 6] = [
        ("a copy", &|| black_box(chronicle.clone()).bytes()),
        ("the totals, halfway", &|| chronicle.tally(now / 2).begun[0] as usize),
        ("a station's last 30 events", &|| chronicle.story(rows[0], now).take(30).count()),
        ("an early item's whole story", &|| chronicle.story(Subject::Item(Id::from_index(99)), now).count()),
        ("every cancellation", &|| chronicle.events(cancellations, 0..=now).count()),
        ("half a day of 20 Gantt rows", &|| chronicle.spans(world, &rows, now - DAY / 2..now).len()),
    ];
    for (name, query) in queries {
        let best = (0..5).map(|_| time(|| _ = black_box(query()))).min().unwrap_or_default();
        println!("  {name}: {best:.1?}");
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
