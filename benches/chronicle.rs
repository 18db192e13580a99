//! What recording and measuring a run cost in time and memory, and how long the window's queries take.

mod questions;

use questions::worlds::{self, Town};
use questions::{Chain, after, compare, heading, row, seconds};
use undercroft::analysis::actual::{Recording, Report};
use undercroft::analysis::{Chronicle, EventKind, Query, problems};
use undercroft::base::{Id, Tick};
use undercroft::world::{Subject, World};

const DAY: Tick = 600;
const DAYS: u32 = 2;

/// A world that was run three times over, and the seconds that each way took.
struct Run {
    world: World,
    chronicle: Chronicle,
    plain: f64,
    recorded: f64,
    measured: f64,
}

fn main() {
    follow("Town, colonists", 1000, |size| worlds::town(Town::Plain, size));
    follow("Factory, cells", 100, |size| worlds::factory(size, true));
    follow("Deep chain, recipes", 500, |size| questions::chain(Chain::Deep, size));
}

fn follow(title: &str, size: usize, text: impl Fn(usize) -> String) {
    let sizes = [size, 10 * size];
    let runs = sizes.map(|size| run(after(0, &text(size))));
    let each = |figure: fn(&Run) -> f64| runs.each_ref().map(figure);
    heading(title, sizes);
    row("recorded, against a plain run", each(|run| run.recorded / run.plain), "×");
    row("measured, against a plain run", each(|run| run.measured / run.plain), "×");
    row("events a day", each(|run| run.chronicle.next_serial() as f64 / f64::from(DAYS) / 1e6), "M");
    row("memory after two days", each(|run| run.chronicle.bytes() as f64 / 1e6), "MB");

    let rows: Vec<_> = (0..20).map(|n| Subject::Station(Id::from_index(n))).collect();
    let (now, cancelled) = (runs[0].world.now(), Query { kinds: EventKind::Cancelled.into(), subject: None });
    compare("the totals, halfway", &runs, |run| run.chronicle.tally(now / 2));
    compare("a station's last 30 events", &runs, |run| run.chronicle.story(rows[0], now).take(30).count());
    compare("every cancellation", &runs, |run| run.chronicle.events(cancelled, 0..=now).count());
    compare("half a day of 20 Gantt rows", &runs, |it| {
        it.chronicle.spans(&it.world, &rows, now - DAY / 2..now)
    });
    compare("the problems", &runs, |run| problems(&run.world, &run.chronicle));
}

/// Day about, so that a busy machine slows all alike.
fn run(mut world: World) -> Run {
    let (mut unwatched, mut surveyed) = (world.clone(), world.clone());
    let (chronicle, mut recording) =
        (Chronicle::begin(&mut world), Recording::begin(&mut surveyed, 0, Some(DAY)));
    let mut run = Run { world, chronicle, plain: 0.0, recorded: 0.0, measured: 0.0 };
    for _ in 0..DAYS {
        run.plain += day(&mut unwatched, |_| {});
        run.recorded += day(&mut run.world, |world| run.chronicle.record(world));
        run.measured += day(&mut surveyed, |world| recording.observe(world));
    }
    run.measured += seconds(|| Report::new(&recording.samples(&surveyed), surveyed.defs()));
    run
}

fn day(world: &mut World, mut look: impl FnMut(&World)) -> f64 {
    seconds(|| {
        for _ in 0..DAY {
            world.step();
            look(world);
        }
    })
}
