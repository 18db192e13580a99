//! `undercroft rates`, with answers worked out on paper.

use serde_json::{Value, json};

use super::{Folder, Ran, assert_says};

fn run(text: &str, flags: &str) -> Ran {
    Folder::with(&[("it.ron", text)]).run(&format!("rates it.ron {flags}"))
}

#[track_caller]
fn solve(text: &str, flags: &str) -> Value {
    let ran = run(text, &format!("{flags} --json"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

#[track_caller]
fn refusal(text: &str, flags: &str) -> String {
    let ran = run(text, &format!("{flags} --json"));
    assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{}", ran.err);
    ran.err
}

const OIL: &str = include_str!("../../cases/rates/oil.ron");
const LOOP: &str = include_str!("../../cases/rates/loop-with-surplus.ron");

const SMELTING: &str = r#"(
    items: {"ore": (), "plate": (), "slag": (), "gem": (), "mould": (), "power": (pooled: true),
            "coal": (tags: ["fuel"]), "wood": (tags: ["fuel"])},
    recipes: {
        "smelt": (seconds: 3, inputs: {"ore": 2, "mould": 1}, outputs: {"plate": 1, "slag": 0.5, "mould": 1},
                  chances: {"gem": 10}),
        "dump": (seconds: 1, inputs: {"slag": 1}),
        "chop": (seconds: 4, outputs: {"wood": 1}),
        "spin": (seconds: 1, outputs: {"power": 100}),
    },
    stations: {
        "hearth": (recipes: ["smelt"], upkeep: {"fuel": 0.25}),
        "arc": (recipes: ["smelt"], speed: 2, upkeep: {"power": 50}),
        "yard": (recipes: ["dump", "chop", "spin"]),
    },
)"#;

/// A colonist eats for 30 ticks and sleeps for 120 of the day's 600. A loaf takes 100 ticks of work.
const VILLAGE: &str = r#"(
    items: {"bread": (), "axe": ()},
    needs: {"hunger": (hours: [6, 18]), "sleep": (hours: [22])},
    recipes: {
        "bake": (ticks: 100, outputs: {"bread": 1}),
        "forge": (ticks: 50, outputs: {"axe": 1}),
        "eat": (ticks: 15, inputs: {"bread": 1}, satisfies: "hunger"),
        "rest": (ticks: 120, satisfies: "sleep"),
    },
    stations: {
        "oven": (recipes: ["bake"], stand: (0, 1)), "anvil": (recipes: ["forge"], stand: (0, 1)),
        "table": (recipes: ["eat"], stand: (0, 1)), "bed": (recipes: ["rest"], stand: (0, 1)),
    },
    map: Open(12, 4),
    placed: [(kind: "oven", at: (0, 0)), (kind: "anvil", at: (2, 0)), (kind: "table", at: (4, 0)),
             (kind: "bed", at: (6, 0))],
    colonists: [(at: (0, 3), count: 2)],
)"#;

#[test]
fn by_products_are_cracked_to_leave_no_surplus() {
    let stations = json!({ "refine": 20, "crack_heavy": 5, "crack_light": 17 });
    let answer = |supply| json!({ "stations": stations, "supply": supply, "surplus": {} });
    assert_eq!(solve(OIL, "--want gas=390/s"), answer(json!({ "crude": 400, "water": 530 })));
    assert_eq!(solve(OIL, "--want gas=23400/min"), answer(json!({ "crude": 24000, "water": 31800 })));
    let in_two = solve(OIL, "--want gas=11700/day --want gas=195/s");
    assert_eq!(in_two, answer(json!({ "crude": 24000, "water": 31800 })));
}

#[test]
fn a_loop_that_gains_is_used_and_named() {
    let answer = solve(LOOP, "--want c=1/s --without short");
    assert_eq!(answer["stations"], json!({ "grow": 1, "split": 1 }));
    assert_eq!(answer["surplus"], json!({ "b": 1 }));
    assert_eq!(answer["loops"], json!([{ "recipes": ["grow", "split"], "makes": ["b", "c"] }]));
    let answer = solve(LOOP, "--want c=1/s");
    assert_eq!(answer["stations"], json!({ "grow": 0.5, "split": 0.5, "short": 0.5 }));
    assert_eq!((&answer["supply"], &answer["surplus"]), (&json!({}), &json!({})));
    assert_says(
        run(LOOP, "--want c=1/s").out,
        "The loop of `grow` and `split` makes `b` and `c` from nothing.",
    );
}

#[test]
fn catalysts_chances_tags_and_upkeep_count_on_balance() {
    let expected = json!({
        "stations": { "smelt": 6, "dump": 1, "chop": 2 }, "supply": { "ore": 4 }, "surplus": { "gem": 0.2 },
    });
    assert_eq!(solve(SMELTING, "--want plate=2/s"), expected);
    assert_eq!(solve(SMELTING, "--want plate=2/s --without chop")["supply"]["ore"], 4);
    assert_eq!(solve(SMELTING, "--want fuel=1/2/s")["stations"], json!({ "chop": 2 }));
    assert_eq!(
        solve(SMELTING, "--want plate=2/s --allow-surplus")["surplus"],
        json!({ "slag": 1, "gem": 0.2 })
    );
}

#[test]
fn the_kind_and_the_supplies_can_be_chosen() {
    let fast = solve(SMELTING, "--want plate=2/s --use smelt=arc");
    assert_eq!(fast["stations"], json!({ "smelt": 3, "dump": 1, "spin": 1 }));
    let bought = solve(SMELTING, "--want plate=2/s --use smelt=arc --supply power");
    assert_eq!(bought["stations"], json!({ "smelt": 3, "dump": 1 }));
    assert_eq!(bought["supply"], json!({ "ore": 4, "power": 100 }));
}

#[test]
fn less_supply_comes_before_fewer_stations() {
    let text = r#"(
        items: {"ore": (), "bar": ()},
        recipes: {
            "quick": (seconds: 1, inputs: {"ore": 3}, outputs: {"bar": 1}),
            "slower": (seconds: 20, inputs: {"ore": 2}, outputs: {"bar": 1}),
            "slow": (seconds: 9, inputs: {"ore": 2}, outputs: {"bar": 1}),
        },
        stations: {"pot": (recipes: ["quick", "slower", "slow"])},
    )"#;
    assert_eq!(solve(text, "--want bar=1/s")["stations"], json!({ "slow": 9 }));
}

#[test]
fn an_impossible_target_names_what_is_missing() {
    let text = r#"(
        items: {"water": (), "cask": (), "ale": (), "yeast": (), "wort": (), "hops": (), "tea": ()},
        recipes: {
            "mash": (ticks: 10, inputs: {"yeast": 1, "water": 1}, outputs: {"wort": 1}),
            "brew": (ticks: 10, inputs: {"wort": 1}, outputs: {"ale": 1, "yeast": 1}),
            "fill": (ticks: 10, inputs: {"water": 5}, outputs: {"cask": 1}),
            "pour": (ticks: 10, inputs: {"cask": 1}, outputs: {"water": 5}),
            "pick": (ticks: 10, outputs: {"hops": 1}),
            "steep": (ticks: 10, inputs: {"hops": 1}, outputs: {"tea": 1}),
        },
        stations: {"vat": (recipes: ["mash", "brew", "fill", "pour", "steep"])},
    )"#;
    assert_says(refusal(text, "--want ale=1/s"), "`water` is missing: only the loop of `pour` and `fill`");
    assert_eq!(solve(text, "--want ale=1/s --supply water")["stations"], json!({ "mash": 1, "brew": 1 }));
    assert_says(refusal(text, "--want tea=1/s"), "`hops` is missing: `pick` makes it, but no kind");
    assert_says(refusal(text, "--want tea=1/s --without steep"), "`tea` is missing: no allowed recipe");
    assert_says(refusal(SMELTING, "--want power=1e12/s --want plate=1e-9/day"), "too far apart");
}

#[test]
fn colonists_are_counted_with_their_needs() {
    // 9 loaves are 900 ticks of work, at 450 a colonist, and 2 a day feed one.
    let colonists = &solve(VILLAGE, "--want bread=9/day")["colonists"];
    assert_eq!(colonists, &json!({ "takes": 2, "feeds": { "hunger": 4.5 } }));
    // After baking its own bread a colonist has 250 ticks left, which is 5 axes.
    let crew = solve(VILLAGE, "--want axe=30/day --colonists crew");
    assert_eq!(crew["stations"], json!({ "bake": 2, "forge": 2.5, "eat": 0.3, "rest": 1.2 }));
    assert_eq!(crew["colonists"]["takes"], 6);
    assert_eq!(solve(VILLAGE, "--colonists 3")["stations"], json!({ "bake": 1, "eat": 0.15, "rest": 0.6 }));
    let slow = VILLAGE.replace("ticks: 100", "ticks: 300");
    assert_says(refusal(&slow, "--want axe=1/day --colonists crew"), "the whole day or more");
    assert_says(refusal(VILLAGE, "--colonists 3 --without rest"), "satisfies `sleep`");
}

#[test]
fn placed_stations_meet_needs_first_and_share_the_time_left() {
    // Of 1,200 ticks, needs and the bread for them take 700. The oven has 200 to spare, and the anvil 300.
    let answer = solve(VILLAGE, "");
    assert_eq!(answer["surplus"], json!({ "bread": 2, "axe": 6 }));
    assert_eq!(answer["colonists"], json!({ "takes": 2, "feeds": { "hunger": 3, "sleep": 5 } }));
    assert_says(run(VILLAGE, "").out, "The pace is set by the colonists' time, and by `oven`.");
}

#[test]
fn bad_flags_are_status_2() {
    for (flags, cause) in [
        ("", "--want"),
        ("--want plate", "ITEM=RATE"),
        ("--want plate=3", "/s, /min or /day"),
        ("--want plate=-3/s", "a rate is from"),
        ("--want plate=nan/s", "a rate is from"),
        ("--want plat=3/s", "did you mean `plate`?"),
        ("--want plate=3/s --without dunp", "did you mean `dump`?"),
        ("--want plate=3/s --use smelt=yard", "it runs at `hearth` and `arc`"),
    ] {
        let ran = run(SMELTING, flags);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{flags}");
        assert_says(ran.err, cause);
    }
}

#[test]
fn a_by_product_is_not_recycled_if_that_leaves_more_over() {
    let washing = r#"(
        items: {"ore": (), "water": (), "metal": (), "mud": (), "silt": ()},
        recipes: {
            "pump": (seconds: 1, outputs: {"water": 1}),
            "wash": (seconds: 1, inputs: {"ore": 1, "water": 2}, outputs: {"metal": 1, "mud": 1}),
            "settle": (seconds: 1, inputs: {"mud": 1}, outputs: {"water": 1, "silt": 10}),
        },
        stations: {"vat": (recipes: ["pump", "wash", "settle"])},
    )"#;
    let plan = json!({"stations": {"pump": 2, "wash": 1}, "supply": {"ore": 1}, "surplus": {"mud": 1}});
    assert_eq!(solve(washing, "--want metal=1/s"), plan);
}

#[test]
fn a_catalyst_is_no_loop_that_makes_something_from_nothing() {
    let text = r#"(
        items: {"a": (), "b": (), "cat": (), "gem": ()},
        recipes: {"mix": (seconds: 1, inputs: {"a": 2, "cat": 1}, outputs: {"b": 1, "cat": 1, "gem": 1})},
        stations: {"vat": (recipes: ["mix"])},
    )"#;
    let plan = json!({"stations": {"mix": 1}, "supply": {"a": 2}, "surplus": {"gem": 1}});
    assert_eq!(solve(text, "--want b=1/s"), plan);
}

#[test]
fn a_closed_loop_turns_as_fast_as_its_stations_can() {
    let plan = solve(include_str!("../../cases/machines/littles-law.ron"), "");
    assert_eq!(plan["stations"], json!({"head": 1, "tail": 1, "rim": 1, "deburr": 1}));
}
