//! Planned against actual, and plots: against a look at everything at every tick, and against worked examples.

use std::collections::BTreeMap;
use std::sync::Arc;

use undercroft::analysis::actual::{
    Account, Chart, LOSSES, Occupation, Quantity, Recording, Report, Totals, Trace,
};
use undercroft::analysis::flows;
use undercroft::base::Tick;
use undercroft::history::{History, POLICIES, Progress, Survey, adopt, compare_policies};
use undercroft::scenario;
use undercroft::world::{StationState, World};

use crate::chaos::{Chaos, seeds};

/// Ore takes 10 ticks to dig, 3 on the belt and 4 to smelt.
const LINE: &str = r#"(
    items: {"ore": (), "plate": ()},
    recipes: {
        "dig": (ticks: 10, outputs: {"ore": 1}),
        "smelt": (ticks: 4, inputs: {"ore": 1}, outputs: {"plate": 2}),
    },
    stations: {"mine": (recipes: ["dig"]), "furnace": (recipes: ["smelt"], output_cap: {"plate": 1000})},
    map: Open(9, 3),
    placed: [(kind: "mine", at: (1, 1), name: "Mine"), (kind: "furnace", at: (5, 1))],
    belts: [(path: [(1, 1), (5, 1)])],
    script: [(700, Then(Switch(station: "Mine", on: false)))],
)"#;

fn record(text: &str, from: Tick, to: Tick, interval: Option<Tick>) -> (World, Vec<Arc<Totals>>) {
    let mut world = scenario::from_text(text).unwrap().world;
    let mut recording = Recording::begin(&mut world, from, interval);
    while world.now() < to {
        world.step();
        recording.observe(&world);
    }
    let samples = recording.samples(&world);
    (world, samples)
}

#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() <= 1e-9 * wanted.abs().max(1.0), "{found} is not {wanted}");
}

#[test]
fn the_parts_add_up_to_the_whole_in_random_worlds() {
    let mut seen = [0; Occupation::ALL.len()];
    for seed in seeds(30) {
        let mut chaos = Chaos::new(seed);
        let (mut world, from) = (chaos.world(), chaos.below(60) as Tick);
        let mut recording = Recording::begin(&mut world, from, None);
        let (mut stations, mut colonists) =
            (BTreeMap::<_, ([f64; 6], [f64; 6])>::new(), [0; Occupation::ALL.len()]);
        let (mut lived, mut at_start) = (0, None);
        for _ in 0..200 {
            if chaos.one_in(3) {
                world.apply(&chaos.command(&world)).ok();
                recording.observe(&world);
            }
            if world.now() >= from {
                at_start.get_or_insert_with(|| world.state().counters.clone());
                lived += u64::from(world.colonist_count());
                for station in world.state().stations.values().filter(|station| station.is_built()) {
                    let (time, effort) = stations.entry(Trace::Stations(station.kind)).or_default();
                    time[station.state() as usize] += 1.0;
                    effort[station.state() as usize] += f64::from(station.speed(world.defs()));
                }
                for (id, _) in world.state().colonists.iter() {
                    colonists[Occupation::of(&world, id).unwrap() as usize] += 1;
                }
            }
            world.step();
            recording.observe(&world);
        }
        let report = Report::new(&recording.samples(&world), world.defs());
        assert_eq!((report.from, report.colonists, report.colonists.iter().sum()), (from, colonists, lived));
        seen = std::array::from_fn(|it| seen[it] + colonists[it]);

        let days = (report.to - from) as f64 / world.defs().clock.ticks_per_day as f64;
        assert!(report.stations.iter().map(|it| &it.subject).eq(stations.keys()), "seed {seed}");
        for (account, (time, effort)) in report.stations.iter().zip(stations.values()) {
            let whole: f64 = time.iter().sum();
            assert_near(account.utilisation, time[StationState::Working as usize] / whole);
            // With only one recipe, each loss follows from the time and the speed alone.
            if let Trace::Stations(kind) = account.subject
                && let [recipe] = world.defs().stations[kind].recipes[..]
            {
                let cycle = flows(world.defs(), None, recipe).ticks;
                assert_near(account.capacity * days, effort.iter().sum::<f64>() / cycle);
                for (state, lost) in LOSSES.into_iter().zip(account.lost) {
                    assert_near(lost * days, effort[state as usize] / cycle);
                }
            }
        }
        for (item, flow) in world.state().counters.items.iter() {
            let actual =
                report.items.iter().find(|it| it.subject == Trace::Item(item)).map_or(0.0, |it| it.actual);
            assert_near(
                actual * days,
                (flow.produced - at_start.as_ref().unwrap().items[item].produced) as f64,
            );
        }
        for account in report.stations.iter().chain(&report.items) {
            let lost: f64 = account.lost.iter().sum();
            assert_near(account.actual + lost + account.other(), account.capacity);
            assert!(account.lost.iter().all(|&it| it >= 0.0) && lost <= account.capacity * (1.0 + 1e-9));
        }
    }
    assert!(seen.iter().all(|&ticks| ticks > 0), "{seen:?}");
}

#[test]
fn a_slow_mine_starves_its_furnace() {
    let (world, samples) = record(LINE, 50, 650, None);
    let report = Report::against_plan(&samples, &world);
    let figures = |it: &Account| [it.actual, it.capacity, it.lost[0], it.other()].map(f64::round);
    assert_eq!(
        Vec::from_iter(report.stations.iter().map(figures)),
        [[60.0, 60.0, 0.0, 0.0], [60.0, 150.0, 90.0, 0.0]]
    );
    let planned = report.stations.iter().chain(&report.items).map(|it| it.planned.round());
    assert_eq!(Vec::from_iter(planned), [60.0, 60.0, 60.0, 120.0]);
    assert_eq!(figures(&report.items[1]), [120.0, 300.0, 180.0, 0.0]);
    assert_eq!([report.items[0].lead_time, report.items[1].lead_time], [10.0, 17.0]);
}

#[test]
fn a_tick_with_a_scripted_then_keeps_its_events() {
    let (world, samples) = record(LINE, 695, 700, None);
    assert_eq!(Report::new(&samples, world.defs()).items[0].lead_time, 10.0);
}

#[test]
fn a_lead_time_is_not_followed_round_a_loop() {
    let farm = r#"(
        items: {"seed": (), "wheat": ()},
        recipes: {
            "grow": (ticks: 20, inputs: {"seed": 1}, outputs: {"wheat": 1}),
            "thresh": (ticks: 5, inputs: {"wheat": 1}, outputs: {"seed": 1}),
        },
        stations: {"field": (recipes: ["grow"]), "mill": (recipes: ["thresh"])},
        map: Open(9, 5),
        placed: [(kind: "field", at: (1, 1), name: "Field"), (kind: "mill", at: (5, 1))],
        belts: [(path: [(1, 1), (5, 1)]), (path: [(5, 1), (5, 3), (1, 3), (1, 1)])],
        stock: [(item: "seed", into: "Field")],
    )"#;
    let (world, samples) = record(farm, 100, 900, None);
    let report = Report::new(&samples, world.defs());
    assert_eq!([report.items[0].lead_time, report.items[1].lead_time], [3.0 + 5.0, 7.0 + 20.0]);
}

#[test]
fn plots_follow_the_run() {
    let (world, samples) = record(LINE, 500, 900, Some(100));
    let charts = Quantity::ALL.map(|quantity| Chart::new(quantity, &samples, 0, world.defs()));
    let rows = Chart::rows(&charts, world.defs());
    let column = |name: &str| {
        let place = rows[0].iter().position(|heading| heading == name).unwrap();
        Vec::from_iter(rows[1..].iter().map(|row| row[place].as_str())).join(",")
    };
    assert_eq!(column("tick"), "500,600,700,800,900");
    assert_eq!(column("production(ore)"), ",60,60,6,0");
    assert_eq!(column("consumption(ore)"), ",60,60,12,0");
    assert_eq!(column("stock(plate)"), "98,118,138,142,142");
    assert_eq!(column("utilisation(furnace)"), ",40,40,8,0");
    assert_eq!(column("lead-time(plate)"), ",17,17,17,");
}

#[test]
fn a_long_recording_thins_its_samples_and_keeps_its_ends() {
    let ticks = Vec::from_iter(record(LINE, 7, 3000, None).1.iter().map(|sample| sample.tick));
    assert!((256..=513).contains(&ticks.len()) && ticks.is_sorted_by(|a, b| a < b));
    assert_eq!((ticks[0], ticks[ticks.len() - 1]), (7, 3000));
}

#[test]
fn a_survey_that_keeps_up_with_a_history_measures_what_a_recording_would() {
    for seed in seeds(8) {
        let mut chaos = Chaos::new(seed);
        let mut history = History::new(chaos.world());
        let mut recording = Recording::begin(&mut history.world().clone(), 20, None);
        let mut survey = Survey::new(history.branch(), 20);
        for _ in 0..150 {
            if chaos.one_in(4) {
                history.apply(chaos.command(history.world())).ok();
            } else {
                history.step();
            }
            recording.observe(history.world());
            if chaos.one_in(5) {
                survey.advance(history.branch(), history.now(), &Progress::default()).unwrap();
            }
        }
        survey.advance(history.branch(), history.now(), &Progress::default()).unwrap();
        let (world, defs) = (history.world(), history.world().defs());
        assert_eq!(survey.world().hash(), world.hash());
        let [replayed, live] =
            [survey.samples(), recording.samples(world)].map(|it| Report::new(&it, defs).json(defs));
        assert_eq!(replayed, live, "seed {seed}");
    }
}

#[test]
fn adopting_a_policy_brings_about_what_was_compared() {
    // Whoever is nearest takes the first desk, and leaves the other a long walk to the second.
    let office = r#"(
        recipes: {"think": (ticks: 999)},
        stations: {"desk": (recipes: ["think"], stand: (0, 1))},
        map: Open(12, 2),
        colonists: [(at: (0, 1)), (at: (6, 1))],
        script: [(60, Place(kind: "desk", at: (5, 0))), (60, Place(kind: "desk", at: (11, 0)))],
    )"#;
    let mut world = scenario::from_text(office).unwrap().world;
    (0..50).for_each(|_| world.step());
    let scores = compare_policies(&world, 300, &Progress::default()).unwrap();
    let walked = scores.iter().find(|score| score.measure == "Steps walked").unwrap().values;
    assert_eq!(walked, [12.0, 10.0, 12.0, 10.0]);
    for (policy, steps) in POLICIES.into_iter().zip(walked) {
        let mut adopter = world.clone();
        adopter.apply(&adopt(policy)).unwrap();
        (0..300).for_each(|_| adopter.step());
        assert_eq!((adopter.walked() - world.walked()) as f64, steps);
    }
}

#[test]
fn capacity_counts_speeds_fractions_pools_and_the_mix_of_recipes() {
    let works = r#"(
        items: {"power": (pooled: true), "wire": (), "gear": (), "gem": (), "ring": ()},
        recipes: {
            "spin": (ticks: 1, outputs: {"power": 3}),
            "draw": (ticks: 1, outputs: {"wire": 0.5}),
            "cut": (ticks: 4, outputs: {"gear": 1}),
            "set": (ticks: 90, inputs: {"gem": 1}, outputs: {"ring": 1}),
        },
        stations: {
            "turbine": (recipes: ["spin"]),
            "drawer": (recipes: ["draw"], speed: 4, output_cap: {"wire": 9999}),
            "lathe": (recipes: ["cut", "set"], upkeep: {"power": 1}, output_cap: {"gear": 9999}),
        },
        map: Open(9, 3),
        placed: [(kind: "turbine", at: (1, 1)), (kind: "drawer", at: (3, 1)), (kind: "lathe", at: (5, 1))],
    )"#;
    let (world, samples) = record(works, 20, 620, None);
    let report = Report::new(&samples, world.defs());
    let figures =
        report.items.iter().map(|it| (it.subject.name(world.defs()), it.actual, it.capacity.round()));
    assert_eq!(
        Vec::from_iter(figures),
        [("power", 1800.0, 1800.0), ("wire", 1200.0, 1200.0), ("gear", 150.0, 150.0)]
    );
    assert_eq!(report.items[2].lead_time, 4.0);
}

#[test]
fn what_is_the_same_every_day_is_plotted_flat_however_long_the_run() {
    const DAILY: &str = r#"(
        clock: (ticks_per_day: 29),
        items: {"coin": (pooled: true)},
        recipes: {"mint": (ticks: 29, outputs: {"coin": 1})},
        stations: {"press": (recipes: ["mint"])},
        map: Open(1, 1),
        placed: [(kind: "press", at: (0, 0))],
    )"#;
    for days in [50, 200, 400, 1100] {
        let (world, samples) = record(DAILY, 0, 29 * days, None);
        assert!((200..=513).contains(&samples.len()), "{} samples of {days} days", samples.len());
        let chart = Chart::new(Quantity::Production, &samples, 29, world.defs());
        chart.lines[0].1[20..].iter().for_each(|&rate| assert_near(rate, 1.0));
    }
}
