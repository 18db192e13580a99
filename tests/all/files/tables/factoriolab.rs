use undercroft::base::Ratio;

use super::super::{Folder, advanced, assert_says, measure};
use super::{read, station_names};

const CIRCUITS: &str = include_str!("circuits.json");

#[test]
fn producers_keep_their_order_speeds_and_names() {
    let defs = read("c.json", CIRCUITS).unwrap();
    assert_eq!(station_names(&defs), ["smelter", "hand-press", "assembler"]);
    let assembler = &defs.stations[defs.stations.find("assembler").unwrap()];
    assert_eq!((assembler.speed, assembler.looks.label.as_deref()), (Ratio::new(3, 4), Some("Assembler")));

    let counts = |name| {
        let recipe = &defs.recipes[defs.recipes.find(name).unwrap()];
        (recipe.inputs.len(), recipe.outputs.len())
    };
    assert_eq!(counts("circuit"), (2, 1), "a catalyst is not counted again");
    assert_eq!(counts("iron-plate"), (0, 1), "a count of 0 is dropped, and no `out` means itself");
}

#[test]
fn a_newer_set_reads_like_an_older_one() {
    let newer = CIRCUITS.replace("factory", "machine").replace("0.75", "\"3/4\"").replace("0.8", "\"0.8\"");
    let newer = format!("\u{feff}{}", newer.replace("\"cable\": 2", "\"cable\": \"1 2/2\""));
    assert_eq!(read("new.json", newer).unwrap(), read("old.json", CIRCUITS).unwrap());
}

#[test]
fn what_is_left_out_is_said_once() {
    let folder = Folder::with(&[
        ("c.json", CIRCUITS),
        ("part.ron", r#"(include: ["c.json"])"#),
        ("main.ron", r#"(include: ["c.json", "part.ron"], map: Open(3, 3))"#),
    ]);
    assert_eq!(folder.run("run main.ron --ticks 1").err, "note: c.json: left out: modules, power\n");
}

#[test]
fn a_fault_is_shown_on_its_line() {
    let cases = [
        ("\"time\": 0.5,\n", "\"time\": \"soon\",\n", 17, "`soon` is not a number"),
        ("\"time\": 0.5,\n", "\"time\": 0,\n", 17, "takes no time"),
        ("\"time\": 0.5,\n", "\"time\": 0.5\n", 20, "expected `,` or `}`"),
        ("\"speed\": 2", "\"speed\": -2", 10, "above 0"),
        ("\"id\": \"booster\"", "\"id\": \"cable\"", 5, "`cable` is given twice"),
    ];
    for (old, new, line, message) in cases {
        let error = read("c.json", CIRCUITS.replace('\r', "").replace(old, new)).unwrap_err();
        assert_says(error.message(), message);
        assert_eq!(error.line(), Some(line), "{error}");
    }
    assert_says(read("c.json", "3").unwrap_err(), "expected a FactorioLab data set");
}

/// One assembler makes 2 × 0.75 / 0.5 = 3 cables a second, and so holds the line to one circuit a second.
#[test]
fn an_imported_circuit_line_runs_at_the_rate_that_its_numbers_imply() {
    let line = r#"(
        include: ["c.json"],
        recipes: {"ship": (ticks: 1, inputs: {"circuit": 1})},
        stations: {"dock": (recipes: ["ship"])},
        map: Open(16, 6),
        placed: [
            (kind: "smelter", at: (0, 0), recipe: "copper-plate"),
            (kind: "assembler", at: (5, 0), recipe: "cable"),
            (kind: "assembler", at: (10, 0), recipe: "circuit"),
            (kind: "smelter", at: (10, 5), recipe: "iron-plate"),
            (kind: "dock", at: (15, 0)),
        ],
        belts: [
            (path: [(0, 0), (5, 0)]), (path: [(5, 0), (10, 0)]), (path: [(10, 5), (10, 0)]), (path: [(10, 0), (15, 0)]),
        ],
    )"#;
    let warm =
        advanced(Folder::with(&[("c.json", CIRCUITS), ("line.ron", line)]).load("line.ron").unwrap(), 200);
    let before = measure(&warm.world, "produced(circuit)");
    assert_eq!(measure(&advanced(warm, 1200).world, "produced(circuit)") - before, 120.0);
}
