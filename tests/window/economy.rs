//! Tags, pooled items, fractions and deposits, in the inspector and the tables.

use crate::harness::{Window, thing};

const WORKS: &str = r#"(
    items: {"power": (pooled: true, cap: 10), "coal": (tags: ["fuel"]), "log": (tags: ["fuel"]), "gem": ()},
    recipes: {"sift": (ticks: 2.5, jitter: 1, inputs: {"fuel": "1/3"}, chances: {"gem": 5})},
    stations: {"sieve": (recipes: ["sift"], speed: 0.75, upkeep: {"power": 4}, input_cap: {"fuel": 3})},
    map: Open(5, 5),
    placed: [(kind: "sieve", at: (2, 2), cycles: 80)],
    stock: [(item: "power", count: 3), (item: "coal", into: "S1"), (item: "log", into: "S1")],
)"#;

#[test]
fn a_station_shows_its_exact_numbers_and_what_it_waits_for() {
    let mut window = Window::open(WORKS);
    window.select(thing("S1"));
    for text in [
        "1/3 fuel → 5% gem, 2.5 ± 1 ticks",
        "0.75×",
        "4 power a cycle",
        "80 of 80 cycles left",
        "Needs 4 power from the store",
        "2/3",
        "3/10",
    ] {
        window.assert_says(text);
    }
}

#[test]
fn the_table_of_stock_has_tags_and_stores() {
    let mut window = Window::open(WORKS);
    window.open_tab("Stock");
    window.assert_says("In store");
    window.type_in("Filter", "any of");
    window.assert_says("any of coal, log");
}
