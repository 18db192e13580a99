use serde_json::{Value, json};
use undercroft::scenario::{self, format};

use super::super::{Folder, assert_says};
use super::defs_of;

const RICH: &str = r#"(
    items: {
        "bread": (tags: ["food"]), "fish": (tags: ["food"]), "power": (pooled: true, cap: 100),
        "salt + pepper": (), "9mm": (), "500 ml": (), "=1+1": (), "gem": (), "bière": (),
    },
    needs: {"hunger": (hours: [7, 18])},
    recipes: {
        "eat": (ticks: 10, inputs: {"food": 1, "500 ml": 1.125}, satisfies: "hunger"),
        "=cmd": (label: "@home", seconds: "1/3", jitter: 1.5, outputs: {"=1+1": "2/3"}, chances: {"gem": 2.5}),
        "-spare": (ticks: 1000, inputs: {"salt + pepper": 1}, outputs: {"9mm": 1200, "bière": 1}),
        "spin": (ticks: 4, outputs: {"power": 5}),
    },
    stations: {
        "table": (recipes: ["eat"], stand: (-1, 0), priority: -3),
        "+mill": (recipes: ["spin", "=cmd", "spin"], size: (2, 3), stand: (0, 3), speed: 0.75, upkeep: {"power": 1}),
        "wheel": (recipes: ["spin"], output_cap: {"power": 10}),
    },
)"#;

/// The definitions of a RON file, in which the order of names doesn't count.
fn sections(text: &str) -> Value {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let format::File { items, needs, recipes, stations, .. } = options.from_str(text).unwrap();
    json!({ "items": items, "needs": needs, "recipes": recipes, "stations": stations })
}

#[test]
fn ron_to_csv_and_back_keeps_everything_and_writes_no_formula() {
    let folder = Folder::with(&[("a.ron", RICH)]);
    let ran = folder.run("convert a.ron b.csv");
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "Wrote 4 recipes to b.csv.\n", ""));
    assert_eq!(folder.run("convert b.csv c.ron").status, 0);
    assert_eq!(sections(&folder.read("c.ron")), sections(RICH));

    let table = folder.read("b.csv");
    for row in ::csv::Reader::from_reader(table.as_bytes()).records() {
        let is_safe = |cell: &str| !cell.starts_with(['=', '+', '-', '@']) || cell == "-3";
        assert!(row.unwrap().iter().all(is_safe), "{table}");
    }
}

#[test]
fn every_bundled_scenario_keeps_its_recipes() {
    let folder = Folder::with(&[]);
    for bundled in scenario::bundled() {
        let [own, table, back] = ["own.ron", "table.csv", "back.ron"].map(|name| folder.path(name));
        let origin = scenario::Origin::Bundled(bundled.name);
        scenario::convert(&origin, &own, true).unwrap();
        scenario::convert(&origin, &table, true).unwrap();
        scenario::convert(&scenario::Origin::File(table), &back, true).unwrap();
        let recipes = |name| sections(&folder.read(name))["recipes"].clone();
        assert_eq!(recipes("back.ron"), recipes("own.ron"), "{}", bundled.name);
    }
}

#[test]
fn a_data_set_becomes_ron_that_says_the_same() {
    let folder = Folder::with(&[("c.json", include_str!("circuits.json"))]);
    assert_eq!(folder.run("convert c.json c.ron").status, 0);
    assert_eq!(defs_of(&folder, "c.ron").unwrap(), defs_of(&folder, "c.json").unwrap());
}

#[test]
fn it_says_what_a_table_cannot_hold() {
    let more = RICH
        .replace(r#""gem": ()"#, r#""gem": (label: "Gem"), "dust": ()"#)
        .replace("priority: -3", r#"slots: {"bread": (1, 0)}"#)
        .replace("    needs:", "clock: (ticks_per_second: 60), needs:");
    let said = Folder::with(&[("a.ron", &more)]).run("convert a.ron b.csv").err;
    for loss in ["names: `dust`", "`label` of the items `gem`", "`slots` of the stations `table`", "`clock`"]
    {
        assert_says(&said, loss);
    }
}

#[test]
fn a_recipe_lasts_as_many_seconds_whatever_the_clock() {
    let ron = r#"(clock: (ticks_per_second: 60), recipes: {"wait": (ticks: 20)})"#;
    let folder = Folder::with(&[("a.ron", ron)]);
    assert_eq!(folder.run("convert a.ron b.csv").status, 0);
    let defs = defs_of(&folder, "b.csv").unwrap();
    assert_eq!(defs.recipes.values().next().unwrap().ticks.to_string(), "10/3");
}

#[test]
fn it_loses_no_file() {
    let folder =
        Folder::with(&[("a.ron", RICH), ("main.ron", r#"(include: ["a.ron"])"#), ("mine.csv", "my,own")]);
    for line in [
        "a.ron ./a.ron --force",
        "main.ron a.ron --force",
        "a.ron mine.csv",
        "a.ron b.json",
        "a.ron no/b.csv",
    ] {
        assert_eq!(folder.run(&format!("convert {line}")).status, 2, "{line}");
    }
    assert_eq!((folder.read("a.ron"), folder.read("mine.csv")), (RICH.into(), "my,own".into()));
    for line in ["convert a.ron mine.csv --force", "convert a.ron mine.csv"] {
        assert_eq!(folder.run(line).status, 0, "{line}");
    }
}

#[test]
fn perks_are_kept_in_ron_and_named_as_lost_in_a_table() {
    let folder = Folder::with(&[("a.ron", r#"(perks: {"zeal": (effects: [WalkSpeed(2)])})"#)]);
    folder.run("convert a.ron b.ron");
    assert_says(folder.read("b.ron"), r#"perks: {"zeal": (effects: [WalkSpeed(2)])}"#);
    assert_says(folder.run("convert a.ron b.csv").err, "perks that no recipe names: `zeal`");
}
