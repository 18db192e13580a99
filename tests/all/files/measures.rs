//! The corners of the measures that the acceptance cases leave alone.

use super::{advanced, load, measure};

const YARD: &str = r#"(
    clock: (ticks_per_day: 48, start_hour: 20),
    items: {"iron-plate": (), "gold ore": ()},
    recipes: {
        "pan": (ticks: 10, outputs: {"gold ore": 1}),
        "hum": (ticks: 10),
        "melt": (ticks: 100, inputs: {"iron-plate": 1}),
    },
    stations: {
        "sluice": (recipes: ["pan"], output_cap: {"gold ore": 9}),
        "wheel": (recipes: ["hum"], stand: (0, 0)),
        "kiln": (recipes: ["melt"], input_cap: {"iron-plate": 3}),
    },
    map: Drawn([
        ".....#..",
        ".....+..",
    ]),
    rooms: [(at: (0, 0), name: "yard"), (at: (7, 0), name: "shed")],
    placed: [
        (kind: "sluice", at: (0, 0), name: "old"),
        (kind: "sluice", at: (1, 0)),
        (kind: "wheel", at: (2, 0)),
        (kind: "wheel", at: (3, 0), name: "wheel"),
        (kind: "kiln", at: (4, 0)),
    ],
    zones: [(from: (7, 0), to: (7, 1), name: "rack", accepts: [])],
    stock: [(item: "iron-plate", count: 3, into: "S5"), (item: "iron-plate", count: 2, onto: (7, 1))],
    colonists: [(at: (2, 0), name: "Hand", never: ["haul"]), (at: (3, 0), name: "Hand", never: ["haul"])],
    script: [(25, Remove(at: (0, 0))), (25, Dismiss(colonist: "C1")), (90, Place(kind: "kiln", at: (6, 0), name: "new"))],
)"#;

#[test]
fn measures_read_what_the_manual_says() {
    let world = advanced(load(YARD), 35).world;
    for (text, value) in [
        ("day * 100 + hour", 113),
        ("produced(gold ore)", 5),
        (r#"stock( "iron-plate" )-1"#, 4),
        // What is gone still counts, but no longer stands.
        ("cycles(old)", 2),
        ("cycles(S1)", 2),
        ("cycles(sluice)", 5),
        ("time(sluice, working)", 60),
        ("stations(sluice) + stations(old)", 1),
        ("done(C1)", 2),
        ("done(Hand) - done(C2)", 2),
        ("colonists", 1),
        // A station's own name comes before a kind's.
        ("stations(wheel)", 1),
        ("cycles(new) + stock(iron-plate, new)", 0),
        // One plate is in the unfinished cycle.
        ("stock(iron-plate, kiln)", 3),
        ("stock(iron-plate, yard)", 3),
        ("stock(iron-plate, rack) + stock(iron-plate, shed)", 4),
        ("stock(gold ore, S2)", 3),
    ] {
        assert_eq!(measure(&world, text), f64::from(value), "{text}");
    }
}
