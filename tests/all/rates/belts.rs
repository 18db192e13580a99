//! On a chain of machines joined by ample belts, nothing is lost that the solver doesn't know of.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::analysis::rates::{self, Limit, Per, Rate, Request};
use undercroft::scenario;
use undercroft::world::World;

const WARM_UP: u64 = 1_000;
const MEASURED: u64 = 3_000;

/// Columns of machines, whose products merge onto one belt and split among the next column. Some also
/// take an additive from a pump each, and the last only consumes.
fn chain(random: &mut Pcg32) -> (String, usize) {
    let last = random.random_range(1..=4);
    let [mut items, mut recipes, mut kinds, mut placed, mut belts] = <[String; 5]>::default();
    for stage in 0..=last {
        let (x, machines) = (1 + 6 * stage, random.random_range(1..=3));
        let has_additive = stage > 0 && random.random_bool(0.4);
        let mut count = |has: bool, item: String| {
            let count = ["1", "2", "3", "0.5", "1.25"][random.random_range(0..5)];
            if has { format!("{item:?}: {count},") } else { String::new() }
        };
        let inputs =
            count(stage > 0, format!("item{stage}")) + &count(has_additive, format!("additive{stage}"));
        let outputs = count(stage < last, format!("item{}", stage + 1));
        let (ticks, pump_ticks) = (random.random_range(20..=40), random.random_range(4..=20));
        let speed = ["1", "0.75", "1.5"][random.random_range(0..3)];
        _ = write!(items, r#""item{stage}": (), "additive{stage}": (),"#);
        _ = write!(
            recipes,
            r#""make{stage}": (ticks: {ticks}, inputs: {{{inputs}}}, outputs: {{{outputs}}}),"#
        );
        _ = write!(recipes, r#""pump{stage}": (ticks: {pump_ticks}, outputs: {{"additive{stage}": 1}}),"#);
        _ = write!(kinds, r#""machine{stage}": (recipes: ["make{stage}"], speed: {speed}),"#);
        _ = write!(kinds, r#""pump{stage}": (recipes: ["pump{stage}"]),"#);
        for y in (0..machines).map(|row| 2 + 4 * row) {
            _ = write!(placed, r#"(kind: "machine{stage}", at: ({x}, {y})),"#);
            if stage < last {
                _ = write!(belts, "(path: [({x}, {y}), ({0}, {y}), ({0}, 0), ({1}, 0)]),", x + 2, x + 4);
            }
            if stage > 0 {
                _ = write!(belts, "(path: [({0}, 0), ({0}, {y}), ({x}, {y})]),", x - 2);
            }
            if has_additive {
                _ = write!(placed, r#"(kind: "pump{stage}", at: ({x}, {})),"#, y + 2);
                _ = write!(belts, "(path: [({x}, {}), ({x}, {y})]),", y + 2);
            }
        }
    }
    let defs = format!("items: {{{items}}}, recipes: {{{recipes}}}, stations: {{{kinds}}}");
    (format!("({defs}, map: Open(28, 14), placed: [{placed}], belts: [{belts}])"), last)
}

fn cycles(world: &World, kind: &str) -> f64 {
    let kind = world.defs().stations.find(kind);
    world.state().stations.values().filter(|it| Some(it.kind) == kind).map(|it| it.record.cycles as f64).sum()
}

#[test]
fn simulated_rates_match_the_solvers() {
    for seed in 0..25 {
        let (text, last) = chain(&mut Pcg32::seed_from_u64(seed));
        let mut world = scenario::from_text(&text).unwrap().world;
        let (defs, sink) = (world.defs().clone(), format!("machine{last}"));
        let most = rates::capacity(&world, &Request::default()).unwrap();
        let planned = most.of_kind(defs.stations.find(&sink).unwrap()).1 * MEASURED as f64;

        (0..WARM_UP).for_each(|_| world.step());
        let before = cycles(&world, &sink);
        (0..MEASURED).for_each(|_| world.step());
        let simulated = cycles(&world, &sink) - before;
        // Each of three machines may be a cycle either side of the span, and their suppliers likewise.
        assert!((simulated - planned).abs() <= 4.0 + planned / 100.0, "{simulated}, not {planned}: {text}");

        // Asked for that very rate, the solver comes back to the same stations.
        let item = defs.items.find(&format!("item{last}")).unwrap();
        let rate = Rate { count: most.items[&item].used * Per::Day.ticks(&defs.clock), per: Per::Day };
        let asked = rates::plan(&defs, &Request { wants: vec![(item, rate)], ..Request::default() }).unwrap();
        assert!(!asked.lines.is_empty());
        for line in asked.lines {
            assert!((line.stations - most.of_kind(line.kind).0).abs() < 1e-6, "{line:?}: {text}");
        }
    }
}

#[test]
fn the_works_are_not_run_to_feed_a_dump() {
    // Any `rough` cycle would give the dump something to do, and cost the stall a bar.
    let text = r#"(
        items: {"bar": (), "slag": ()},
        recipes: {
            "fine": (ticks: 10, outputs: {"bar": 2}),
            "rough": (ticks: 10, outputs: {"bar": 1, "slag": 5}),
            "sell": (ticks: 1, inputs: {"bar": 1}),
            "tip": (ticks: 1, inputs: {"slag": 1}),
        },
        stations: {"furnace": (recipes: ["fine", "rough"]), "stall": (recipes: ["sell"]), "dump": (recipes: ["tip"])},
        map: Open(3, 1),
        placed: [(kind: "furnace", at: (0, 0)), (kind: "stall", at: (1, 0)), (kind: "dump", at: (2, 0))],
    )"#;
    let world = scenario::from_text(text).unwrap().world;
    let most = rates::capacity(&world, &Request::default()).unwrap();
    let sold = most.of_kind(world.defs().stations.find("stall").unwrap()).1;
    assert!((sold - 0.2).abs() < 1e-6, "{sold} a tick");
}

/// The loom can work only a quarter of its time, and to hold the hides to that share would starve it.
#[test]
fn a_joint_product_has_more_than_its_share_for_the_sake_of_the_other() {
    let text = r#"(
        items: {"wool": (), "hide": (), "cloth": ()},
        recipes: {
            "cull": (ticks: 8, outputs: {"wool": 1, "hide": 1}),
            "weave": (ticks: 2, inputs: {"wool": 1}, outputs: {"cloth": 1}),
        },
        stations: {"fold": (recipes: ["cull"]), "loom": (recipes: ["weave"])},
        map: Open(2, 1),
        placed: [(kind: "fold", at: (0, 0)), (kind: "loom", at: (1, 0))],
    )"#;
    let world = scenario::from_text(text).unwrap().world;
    let most = rates::capacity(&world, &Request::default()).unwrap();
    for item in ["cloth", "hide"] {
        let made = most.items[&world.defs().items.find(item).unwrap()].made;
        assert!((made - 0.125).abs() < 1e-9, "{made} {item} a tick");
    }
}

/// Each line is a mine and a sink, and some are alike. An ample store of power joins them all, or doesn't.
#[test]
fn every_line_gets_the_most_that_its_own_stations_allow() {
    for upkeep in ["", r#""power": 1"#] {
        let mut text = String::from("(items: {\"power\": (pooled: true),");
        let each = |entry: &dyn Fn(usize) -> String| (0..30).map(entry).collect::<String>();
        text += &each(&|n| format!(r#""i{n}": (),"#));
        text += r#"}, recipes: {"burn": (ticks: 1, outputs: {"power": 99}),"#;
        text += &each(&|n| format!(r#""dig{n}": (ticks: {}, outputs: {{"i{n}": 1}}),"#, 1 + n % 6));
        text += &each(&|n| format!(r#""use{n}": (ticks: 3, inputs: {{"i{n}": 1}}),"#));
        text += r#"}, stations: {"engine": (recipes: ["burn"]),"#;
        text += &each(&|n| format!(r#""mine{n}": (recipes: ["dig{n}"], upkeep: {{{upkeep}}}),"#));
        text += &each(&|n| format!(r#""sink{n}": (recipes: ["use{n}"]),"#));
        text += r#"}, map: Open(30, 3), placed: [(kind: "engine", at: (0, 2)),"#;
        text += &each(&|n| format!(r#"(kind: "mine{n}", at: ({n}, 0)), (kind: "sink{n}", at: ({n}, 1)),"#));
        let world = scenario::from_text(&(text + "])")).unwrap().world;

        let most = rates::capacity(&world, &Request::default()).unwrap();
        let kind = |name: String| world.defs().stations.find(&name).unwrap();
        for n in 0..30 {
            let ticks = f64::from((1 + n % 6).max(3));
            assert!((most.of_kind(kind(format!("sink{n}"))).1 * ticks - 1.0).abs() < 1e-9, "line {n}");
        }
        let slowest = Vec::from_iter((5..30).step_by(6).map(|n| Limit::Stations(kind(format!("mine{n}")))));
        assert!(slowest.iter().all(|limit| most.limits[..5].contains(limit)), "{:?}", most.limits);
    }
}

#[test]
fn kinds_that_run_out_together_are_all_named() {
    for (case, kinds) in [("three-to-two", &["drawer", "etcher"][..]), ("one-to-one", &["drawer"])] {
        let path = format!("{}/tests/cases/machines/circuits-{case}.ron", env!("CARGO_MANIFEST_DIR"));
        let world = scenario::from_text(&std::fs::read_to_string(path).unwrap()).unwrap().world;
        let limits = kinds.iter().map(|kind| Limit::Stations(world.defs().stations.find(kind).unwrap()));
        assert_eq!(rates::capacity(&world, &Request::default()).unwrap().limits, Vec::from_iter(limits));
    }
}
