//! `undercroft check`

use serde_json::{Value, json};
use undercroft::analysis::check::{Code, check};
use undercroft::analysis::why::{Reason, Subject};
use undercroft::scenario::{self, Origin, Scenario};

use super::{Folder, assert_says, every_scenario, load};
use crate::chaos::{Chaos, FIRST_GAME, seeds};

/// Each as `code subject`.
fn faults(scenario: &Scenario) -> Vec<String> {
    let findings = scenario::check(&scenario.world, &scenario.basis).into_iter();
    findings.map(|it| format!("{} {}", it.fault.code.name(), it.fault.subject)).collect()
}

/// Makes each change to a sound text in turn, and compares the faults that follow.
#[track_caller]
fn plant(sound: &str, name: &str, cases: &[(&str, &str, &[&str])]) {
    let folder = Folder::with(&[]);
    for &(old, new, expected) in [("", "", &[][..])].iter().chain(cases) {
        assert!(sound.contains(old), "no `{old}`");
        folder.write(name, sound.replacen(old, new, 1));
        let scenario = scenario::open(&Origin::File(folder.path(name))).unwrap();
        assert_eq!(faults(&scenario), expected, "with `{new}` for `{old}`");
    }
}

const FAULTY: &[(&str, &[&str])] = &[
    ("by-product-backs-up", &["no_room slag"]),
    ("nobody-will-mill", &["no_worker m1"]),
    ("nothing-grows-wheat", &["no_source wheat"]),
    ("tools-need-iron-need-tools", &["deadlock s1"]),
    ("wheat-behind-a-shut-door", &["no_path S2"]),
    ("wrong-item-and-no-maker", &["no_source ore", "wrong_item slag"]),
    ("wrong-item-on-the-belt", &["wrong_item slag"]),
    ("broken-smelter", &["wrong_item gravel"]),
    // Nothing is built in it.
    ("empty", &["no_source hunger", "no_source sleep"]),
    // A game leaves these for the player to build.
    ("undercroft", &["no_source hunger"]),
    ("undercroft-easy", &["no_source hunger"]),
    ("undercroft-hard", &["no_source hunger"]),
    ("asteroid", &["no_source water", "no_source steel", "no_source tnt"]),
    ("adrift", &["no_source algae"]),
    // These hold a station up on purpose, to test something else.
    ("floor-fills-up", &["no_source iron"]),
    ("inputs-stay-put", &["no_source iron"]),
    ("hunger-slows-then-kills", &["no_source hunger"]),
    ("a-taker-and-no-hauler", &["no_worker m"]),
    ("belt-backs-up-from-a-starved-station", &["no_source coal"]),
    ("beyond-the-door", &["no_source wheat", "no_path o"]),
    ("downstream-of-a-deadlock", &["deadlock s"]),
    ("full-floor-and-no-flour", &["no_source flour"]),
    ("mill-shut-in", &["no_path m"]),
    ("one-need-leaves-the-other-free", &["no_path S1", "no_path S1"]),
    ("rooms-restrict-building", &["no_worker S1", "no_worker S2"]),
    ("sleeper-cut-off", &["no_path S1"]),
    ("nothing-will-want-it", &["no_source slate"]),
    ("two-inputs-two-causes", &["no_source wheat"]),
    ("under-everything", &["no_path crossed"]),
    ("an-opening-can-be-called-off", &["no_source craft"]),
    ("scarce-materials-finish-one-site", &["no_source log"]),
    ("a-larger-crew-is-quicker", &["no_source rest"]),
    ("a-perk-abolishes-one-need-and-adds-another", &["no_source thirst"]),
    ("the-dead-drop-what-they-carry", &["no_source air"]),
    // Its plates will fill the floor, long after its expectations.
    ("pull-feeds-the-hungry", &["no_room plate"]),
];

#[test]
fn only_the_scenarios_that_are_meant_to_be_faulty_have_faults() {
    let surprises = every_scenario().filter_map(|(origin, scenario)| {
        let name = origin.to_string();
        let listed = FAULTY
            .iter()
            .find(|(faulty, _)| std::path::Path::new(&name).file_stem().is_some_and(|it| it == *faulty));
        let found = faults(&scenario);
        (found != listed.map_or(&[][..], |it| it.1)).then(|| format!("{name}: {found:?}"))
    });
    assert_eq!(surprises.collect::<Vec<_>>(), [""; 0]);
}

const VILLAGE: &str = r#"(
    items: {"wheat": (), "bread": (tags: ["food"]), "fish": (tags: ["food"]), "ash": (), "coin": (pooled: true)},
    needs: {"hunger": (hours: [7])},
    recipes: {
        "grow": (ticks: 9, outputs: {"wheat": 1}),
        "bake": (ticks: 9, inputs: {"wheat": 2}, outputs: {"bread": 1}),
        "eat": (ticks: 9, inputs: {"food": 1}, satisfies: "hunger"),
        "mint": (ticks: 9, outputs: {"coin": 3}),
        "burn": (ticks: 9, inputs: {"ash": 1}),
    },
    stations: {
        "field": (recipes: ["grow"]),
        "oven": (recipes: ["bake"], stand: (0, 1), upkeep: {"coin": 1}),
        "table": (recipes: ["eat"], stand: (0, 1), priority: 1),
        "mint": (recipes: ["mint"], stand: (0, 1)),
    },
    map: Drawn(["...#........", "...+........", "...#........"]),
    placed: [
        (kind: "field", at: (1, 1), name: "field"),
        (kind: "oven", at: (5, 0), name: "oven"),
        (kind: "table", at: (7, 0), name: "table"),
        (kind: "mint", at: (9, 0), name: "mint"),
    ],
    colonists: [(at: (8, 2), name: "Ada")],
)"#;

#[test]
#[rustfmt::skip]
fn each_planted_fault_is_found_and_nothing_else() {
    let (field, ada, bread) = (r#"(kind: "field", at: (1, 1), name: "field"),"#, r#"name: "Ada")],"#, r#"{"bread": 1}"#);
    plant(VILLAGE, "v.ron", &[
        (field, "", &["no_source wheat"]),
        (r#"(kind: "oven", at: (5, 0), name: "oven"),"#, "", &["no_source food"]),
        (r#"(kind: "mint", at: (9, 0), name: "mint"),"#, "", &["no_source coin"]),
        (r#"(kind: "table", at: (7, 0), name: "table"),"#, "", &["no_source hunger"]),
        (ada, r#"never: ["oven"])],"#, &["no_worker oven"]),
        (ada, r#"never: ["haul"])],"#, &["no_worker oven", "no_worker table"]),
        (ada, r#"), (at: (8, 2), never: ["table"])],"#, &["no_worker table"]),
        (ada, r#")], doors: [(at: (3, 1), allow: [])],"#, &["no_path oven"]),
        (ada, r#"priorities: {"mint": 2})],"#, &["outranked hunger"]),
        (ada, r#"priorities: {"oven": 2})],"#, &[]),
        (bread, r#"{"bread": 1, "ash": 1}"#, &["no_room ash"]),
        (bread, r#"{"bread": 1}, chances: {"ash": 5}"#, &["no_room ash"]),
        (bread, r#"{"bread": 1, "fish": 1}"#, &[]),
        (r#"9, outputs: {"wheat": 1}"#, r#"9, inputs: {"food": 1}, outputs: {"wheat": 9}"#, &["deadlock field"]),
        (r#"9, outputs: {"coin": 3}"#, r#"9, inputs: {"coin": 1}, outputs: {"coin": 3}"#, &["deadlock mint"]),
        ("upkeep:", r#"input_cap: {"wheat": 1}, upkeep:"#, &["cap_too_small oven"]),
        ("upkeep:", "input_total: 1, upkeep:", &["cap_too_small oven"]),
        ("pooled: true", "pooled: true, cap: 2", &["cap_too_small coin"]),
        (r#"["bake"]"#, r#"["burn", "bake"]"#, &[]),
    ]);
}

#[test]
fn stock_zones_and_the_script_count() {
    let with = |old: &str, new: &str, more: &str| {
        faults(&load(&VILLAGE.replace(old, new).replace("    colonists:", &format!("{more}, colonists:"))))
    };
    let fieldless = |more| with(r#"(kind: "field", at: (1, 1), name: "field"),"#, "", more);
    assert_eq!(fieldless(r#"stock: [(item: "wheat", count: 2, at: (0, 0))]"#), [""; 0]);
    assert_eq!(fieldless(r#"stock: [(item: "wheat", count: 1, at: (0, 0))]"#), ["no_source wheat"]);
    assert_eq!(fieldless(r#"script: [(900, Give(item: "wheat", count: 2, into: "oven"))]"#), [""; 0]);
    assert_eq!(fieldless(r#"script: [(900, Place(kind: "field", at: (1, 1)))]"#), [""; 0]);
    assert_eq!(fieldless(r#"script: [(900, Switch(station: "mint", on: false))]"#), ["no_source wheat"]);

    let sooty = |more| with(r#"{"bread": 1}"#, r#"{"bread": 1, "ash": 1}"#, more);
    assert_eq!(sooty(r#"zones: [(from: (11, 0), to: (11, 2), accepts: ["ash"])]"#), [""; 0]);
    assert_eq!(sooty(r#"zones: [(from: (11, 0), to: (11, 2), accepts: ["food"])]"#), ["no_room ash"]);

    let bricks = VILLAGE.replace(r#"{"bread": 1}"#, r#"{"bread": 1, "ash": 1}"#);
    assert_eq!(faults(&load(&bricks.replace("upkeep:", r#"cost: {"ash": 4}, upkeep:"#))), [""; 0]);

    assert_eq!(with("", "", r#"script: [(900, Remove(at: (1, 1)))]"#), [""; 0], "it worked until then");
    let opened = r#"doors: [(at: (3, 1), allow: [])], script: [(900, Door(at: (3, 1)))]"#;
    assert_eq!(with("", "", opened), [""; 0]);
}

const LINE: &str = r#"(
    items: {"ore": (), "slag": (), "iron": ()},
    recipes: {"dig": (ticks: 5, outputs: {"ore": 1, "slag": 1}), "smelt": (ticks: 5, inputs: {"ore": 1}, outputs: {"iron": 1})},
    stations: {"drill": (recipes: ["dig"]), "furnace": (recipes: ["smelt"])},
    map: Open(12, 5),
    placed: [(kind: "drill", at: (0, 0)), (kind: "furnace", at: (9, 0), name: "furnace")],
    zones: [(from: (4, 0), to: (5, 0), accepts: ["ore"]), (from: (0, 4), to: (3, 4))],
    belts: [(path: [(0, 0), (4, 0)], filter: ["ore"]), (path: [(5, 0), (9, 0)]), (path: [(0, 0), (0, 4)], filter: ["slag"])],
)"#;

#[test]
#[rustfmt::skip]
fn items_are_followed_along_belts_and_through_stores() {
    plant(LINE, "line.ron", &[
        (r#", filter: ["ore"]"#, "", &["wrong_item slag"]),
        ("(path: [(5, 0), (9, 0)]), ", "", &["no_path furnace"]),
        ("(0, 0), (0, 4)", "(0, 0), (0, 3)", &["no_room slag"]),
    ]);
}

const TABLE: &str = "\
recipe,station,ticks,inputs,outputs
pump,well,5,,1 water
refine,still,5,1 crude + 1 water,1 heavy + 1 gas
crack,still,5,1 heavy,1 gas
";

#[test]
#[rustfmt::skip]
fn in_a_table_raw_materials_and_final_products_are_no_fault() {
    plant(TABLE, "t.csv", &[
        ("1 heavy,1 gas", "1 heavy,1 tar", &["no_room gas"]),
        ("crack,", "fill,tap,5,1 crude,1 keg\ndrain,tap,5,1 keg,1 crude\ncrack,", &[]),
        ("1 heavy,1 gas", "1 heavy,1 crude", &["deadlock refine"]),
    ]);
}

#[test]
fn each_fault_points_at_its_line_in_whichever_file() {
    let main = r#"(
        include: ["t.csv"],
        map: Open(9, 3),
        placed: [(kind: "well", at: (0, 0))],
        script: [
            (5, Place(kind: "still", at: (4, 0), name: "still", recipe: "refine")),
        ],
    )"#;
    let folder = Folder::with(&[("t.csv", TABLE), ("main.ron", main)]);
    let ran = folder.run("check main.ron --json");
    let found: Vec<Value> = serde_json::from_str(&ran.out).unwrap();
    let places: Vec<_> =
        found.iter().map(|it| json!([it["code"], it["subject"], it["file"], it["line"]])).collect();
    assert_eq!(
        places,
        [json!(["no_source", "crude", "t.csv", 3]), json!(["no_path", "still", "main.ron", 6])]
    );
    assert_eq!(ran.status, 1);
    assert_says(folder.run("check main.ron").out, "--> t.csv:3");

    let ran = folder.run("check t.csv --json");
    assert_eq!((ran.status, ran.out.trim()), (0, "[]"));
    assert_eq!(folder.run("check nothing.ron").status, 2);
}

#[test]
fn what_the_script_builds_or_opens_counts_if_it_can_be_paid_for() {
    let building = include_str!("../../cases/game/colonists-build.ron");
    plant(building, "b.ron", &[("count: 3", "count: 1", &["no_source log"])]);
    let opening = include_str!("../../cases/game/rooms-have-a-price.ron");
    plant(
        opening,
        "o.ron",
        &[
            (r#"placed: [(kind: "bench", at: (1, 0))],"#, "", &["no_source craft"]),
            ("(8, 0)))]", r#"(8, 0))), (400, Place(kind: "bench", at: (8, 0)))]"#, &[]),
        ],
    );
}

/// The future is the judge.
#[test]
fn on_random_worlds_a_station_that_is_said_to_be_unable_to_work_never_does() {
    let mut judged = 0;
    for seed in seeds(120) {
        let mut world = Chaos::new(seed).world();
        // Its script and its building sites are rehearsed, which must not panic.
        check(&world);
        // In a game, the dead drop what they hold and perks change the recipes.
        if seed >= FIRST_GAME {
            continue;
        }
        while !world.state().script.is_empty() {
            world.step();
        }
        let (found, before) = check(&world);
        (0..200).for_each(|_| world.step());
        let stops = [Reason::NoSource, Reason::NoWorker, Reason::NoPath, Reason::Deadlock].map(Code::Cause);
        for fault in found.iter().filter(|it| stops.contains(&it.code) && !it.text.contains("satisfies")) {
            for &thing in &fault.things {
                let Subject::Station(id) = thing else { unreachable!() };
                let [station, later] = [&before, &world].map(|world| &world.state().stations[id]);
                if station.recipes(world.defs()).len() == 1 {
                    let begun = station.record.cycles + u64::from(station.cycle.is_some());
                    assert!(later.record.cycles <= begun, "seed {seed}: {}", fault.text);
                    judged += 1;
                }
            }
        }
    }
    assert!(judged > 30, "only {judged} stations were judged");
}
