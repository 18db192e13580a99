//! Sweeps, against single runs, and against themselves on other threads and in shards.

use serde_json::{Value, json};
use undercroft::history::Progress;
use undercroft::history::sweep::{Error, Estimate, Plan, Sweep};
use undercroft::scenario::{self, Origin, Overrides};

use super::{Folder, assert_says, every_scenario, load};

const MINE: &str = r#"(
    items: {"ore": (), "plate": ()},
    recipes: {"dig": (ticks: 10, outputs: {"ore": 1})},
    stations: {"mine": (recipes: ["dig"], output_cap: {"ore": 1000})},
    map: Open(9, 9),
    placed: [(kind: "mine", at: (1, 1), name: "Pit")],
)"#;

/// The logs lie round the bends of the river, so the walk depends on the map.
const RIVERSIDE: &str = r#"(
    items: {"log": ()},
    map: Generated(kind: "offgrid", size: (40, 24)),
    stock: [(item: "log", count: 40, at: (0, 23))],
    zones: [(from: (0, 0), to: (0, 0), stack: 50)],
    colonists: [(at: (0, 0))],
)"#;

const CAMP: &str = "sweep camp.ron --ticks 200 --seeds 3 --vary colonists.0.count=1,2 --measure walked \
                    --measure walked/7 --measure 0/0";

fn mine() -> Folder {
    Folder::with(&[("mine.ron", MINE), ("camp.ron", RIVERSIDE)])
}

#[track_caller]
fn json(folder: &Folder, line: &str) -> Value {
    let ran = folder.run(&format!("{line} --json"));
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    serde_json::from_str(&ran.out).unwrap()
}

#[track_caller]
fn refusal(folder: &Folder, line: &str) -> String {
    let ran = folder.run(line);
    assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{line}");
    ran.err
}

#[test]
fn every_combination_is_run_in_order() {
    let line = "sweep mine.ron --ticks 100 --vary recipes.dig.ticks=5..10:5 --vary 'placed.Pit.at=(1, 1),(2, 2)' \
                --seeds 2 --measure produced(ore)";
    let entry = |ticks, at, ore| {
        json!({
            "set": {"recipes.dig.ticks": ticks, "placed.Pit.at": at},
            "measures": {"produced(ore)": {"mean": ore, "low": ore, "high": ore}},
        })
    };
    let all =
        [entry(5, "(1, 1)", 20), entry(5, "(2, 2)", 20), entry(10, "(1, 1)", 10), entry(10, "(2, 2)", 10)];
    assert_eq!(json(&mine(), line), json!(all));
}

#[test]
fn a_warm_up_is_left_out_of_counters_but_not_of_readings() {
    let found =
        json(&mine(), "sweep mine.ron --warmup 50 --ticks 100 --measure produced(ore) --measure stock(ore)");
    let mean = |measure: &str| found[0]["measures"][measure]["mean"].as_u64();
    assert_eq!([mean("produced(ore)"), mean("stock(ore)")], [Some(10), Some(15)]);
}

#[test]
fn intervals_are_students() {
    // The published values of t for 1, 4 and 29 degrees of freedom.
    for (count, t) in [(2, 12.7062), (5, 2.7764), (30, 2.0452)] {
        let samples = Vec::from_iter((1..=count).map(f64::from));
        let (count, found) = (f64::from(count), Estimate::of(&samples));
        assert_eq!(found.mean, (count + 1.0) / 2.0);
        assert!((found.margin() / ((count + 1.0) / 12.0).sqrt() - t).abs() < 1e-4, "{found:?}");
    }
    assert_eq!(Estimate::of(&[0.1; 3]), Estimate { mean: 0.1, low: 0.1, high: 0.1 });
}

#[test]
fn a_generated_map_follows_the_seed_as_in_a_single_run() {
    let folder = mine();
    let walked = [7, 8, 9].map(|seed| {
        let line =
            format!("run camp.ron --ticks 200 --seed {seed} --set colonists.0.count=2 --measure walked");
        json(&folder, &line)["measures"]["walked"].as_f64().unwrap()
    });
    let Estimate { mean, low, high } = Estimate::of(&walked);
    let found = &json(&folder, &format!("{CAMP} --seed 7"))[1]["measures"];
    assert!(low < high);
    for (end, value) in [("mean", mean), ("low", low), ("high", high)] {
        assert!((found["walked"][end].as_f64().unwrap() - value).abs() < 1e-9);
        assert_eq!(found["0/0"][end], Value::Null);
    }
}

#[test]
fn a_variant_is_what_loading_the_file_again_would_give() {
    for (origin, scenario) in every_scenario().step_by(5) {
        let settings = vec!["policy.reach=7".parse().unwrap()];
        let seed = Some(scenario.world.state().seed + 2);
        let loaded = scenario::load_with(&origin, &Overrides { seed, settings: settings.clone() });
        let variant = scenario.basis.variant(&origin, &Overrides { seed: None, settings }, 2);
        assert_eq!(variant.ok().map(|it| it.world.hash()), loaded.ok().map(|it| it.world.hash()), "{origin}");
    }
}

#[test]
fn threads_and_shards_change_no_byte() {
    let folder = mine();
    let shards = [1, 2, 3, 4].map(|shard| folder.run(&format!("{CAMP} --shard {shard}/4")).out);
    // As PowerShell would redirect it.
    let wide = format!("\u{feff}{}", shards[0].replace('\n', "\r\n"));
    folder.write("1.json", Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.write("3.json", &shards[2]);
    for (layout, threads) in [("", 1), ("--json", 2), ("--csv", 5)] {
        let whole = folder.run(&format!("{CAMP} {layout} --threads {threads}"));
        let merged =
            folder.run_on(&format!("merge 3.json - 1.json {layout}"), &(shards[3].clone() + &shards[1]));
        assert_eq!((whole.status, merged.status, merged.err.as_str()), (0, 0, ""));
        assert_eq!(merged.out, whole.out);
    }
}

#[test]
fn shards_that_are_not_one_whole_sweep_are_refused() {
    let folder = mine();
    let shard =
        |flags: &str| folder.run(&format!("sweep mine.ron --ticks 9 --seeds 2 --measure tick {flags}")).out;
    let [first, second, third] = [1, 2, 3].map(|number| shard(&format!("--shard {number}/3")));
    folder.write("a", &first);
    folder.write("c", &third);
    folder.write("b", &second);
    assert_eq!(folder.run("merge a b c").status, 0, "a shard may have no runs");
    assert_says(refusal(&folder, "merge a c"), "shard 2/3 is missing");
    assert_says(refusal(&folder, "merge a"), "shards 2/3, 3/3 are missing");
    assert_says(refusal(&folder, "merge a d"), "can't read `d`");
    for (second, cause) in [
        (first, "shard 1/3 is given twice, in `a` and `b`"),
        (String::new(), "`b` is empty"),
        (second[..second.len() - 9].to_owned(), "`b` is cut off"),
        (second.replace("[\"9\"]", "[]"), "`b` is damaged"),
        (shard("--json"), "not the output of `sweep --shard`"),
        (shard("--shard 2/4"), "differ in the number of shards"),
        (shard("--shard 2/3 --warmup 1"), "differ in `--ticks` or `--warmup`"),
        (shard("--shard 2/3 --set recipes.dig.ticks=3"), "differ in the scenario"),
    ] {
        folder.write("b", second);
        assert_says(refusal(&folder, "merge a b c"), cause);
    }
}

#[test]
fn faults_are_found_before_anything_is_run() {
    let folder = mine();
    for (flags, cause) in [
        ("--vary recipes.dig.ticks=5,6,0", "after setting `recipes.dig.ticks=0`"),
        ("--vary recipes.dig.ticks=5,fast", "recipes.dig.ticks=fast"),
        ("--vary recipes.dgi.ticks=5", "did you mean `dig`?"),
        ("--vary 'map=Open(9, 9),Open(4, 4)' --vary 'placed.0.at=(1, 1),(6, 6)'", "`map=Open(4, 4)`"),
        ("--vary placed.0.name=Pit,Hole --measure cycles(Pit)", "after setting `placed.0.name=Hole`"),
        ("--measure produced(oer)", "did you mean `ore`?"),
        ("--vary seed=1 --vary seed=2", "varied twice"),
        ("--vary seed", "write PATH=A,B,C"),
        ("--seeds 0", "at least one seed"),
        ("--vary seed=1..1000 --seeds 101", "the limit is 100000"),
        ("--seeds 18446744073709551615 --vary seed=1,2", "the limit is 100000"),
        ("--warmup 18446744073709551615", "too long"),
        ("--shard 0/2", "K from 1 to N"),
        ("--shard 3/2", "K from 1 to N"),
    ] {
        // So long that the test would never end if one run were begun.
        assert_says(
            refusal(&folder, &format!("sweep mine.ron --ticks 99999999999 --measure tick {flags}")),
            cause,
        );
    }
}

#[test]
fn a_save_can_be_measured_but_not_varied() {
    let folder = mine();
    folder.run("run mine.ron --ticks 30 --save mine.save");
    assert_eq!(json(&folder, "sweep mine.save --ticks 5 --measure tick")[0]["measures"]["tick"]["mean"], 35);
    assert_says(refusal(&folder, "sweep mine.save --ticks 5 --measure tick --seeds 2"), "not a save's");
}

#[test]
fn a_value_stays_text_in_csv() {
    let ran = mine().run("sweep mine.ron --ticks 5 --vary name=@home --measure -tick --csv");
    assert_eq!(ran.out, "name,'-tick mean,'-tick low,'-tick high\n'@home,-5,-5,-5\n");
}

#[test]
fn a_sweep_under_way_can_be_cancelled() {
    let plan = Plan { seeds: 4, ticks: 99_999_999_999, measures: vec!["tick".into()], ..Plan::default() };
    let sweep = Sweep::new(load(MINE), Origin::File("mine.ron".into()), plan).unwrap();
    let progress = Progress::default();
    std::thread::scope(|scope| {
        let running = scope.spawn(|| sweep.run(&progress));
        while progress.ticks() == 0 {
            std::thread::yield_now();
        }
        progress.cancel();
        assert!(matches!(running.join().unwrap(), Err(Error::Cancelled(_))));
    });
}

#[test]
fn a_report_and_a_plot_measure_what_a_sweep_does() {
    let (folder, span) = (mine(), "mine.ron --warmup 5 --ticks 300 --set recipes.dig.ticks=20");
    let made =
        &json(&folder, &format!("sweep {span} --measure 2*produced(ore)"))[0]["measures"]["2*produced(ore)"];
    let report = json(&folder, &format!("report {span}"));
    assert_eq!(
        [&report["from"], &report["to"], &report["items"]["ore"]["actual"]],
        [&json!(5), &json!(305), &made["mean"]]
    );
    let plot = json(&folder, &format!("plot {span} --every 200 --of production"));
    assert_eq!(plot, json!({"tick": [5, 205, 305], "production(ore)": [null, 30, 30]}));
    assert_says(refusal(&folder, "plot mine.ron --ticks 9 --of stok"), "did you mean `stock`?");
    assert_says(refusal(&folder, "plot mine.ron --ticks 999999 --every 1"), "too many rows");
}
