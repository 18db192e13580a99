//! The set-up as it now stands loads back as the same set-up.

use undercroft::analysis::{Expectation, When};
use undercroft::defs::ItemKind;
use undercroft::scenario::{self, Origin, Scenario};

use super::{advanced, assert_says, every_scenario, load, measure};

fn text(scenario: &Scenario) -> String {
    scenario::to_text(scenario).unwrap()
}

/// Uses every field and command, and is laid out as an export is.
const EVERYTHING: &str = include_str!("everything.ron");

#[test]
fn a_tidy_file_comes_back_letter_for_letter() {
    assert_eq!(text(&load(EVERYTHING)), EVERYTHING.replace('\r', ""));
}

#[test]
fn an_exported_scenario_still_meets_its_expectations() {
    for (origin, scenario) in every_scenario() {
        let again = load(&text(&scenario));
        assert_eq!(text(&again), text(&scenario), "{origin}");
        assert_eq!(again.expect.len(), scenario.expect.len(), "{origin}");
        // Those that run for days would add nothing but time.
        let is_short = |it: &Expectation| !matches!(it.when, When::At(10_000..));
        if matches!(origin, Origin::File(_)) && scenario.expect.iter().all(is_short) {
            assert_eq!(again.test().to_string(), "", "{origin}");
        }
    }
}

#[test]
fn a_running_world_is_exported_with_all_its_items() {
    for (origin, mut scenario) in every_scenario() {
        for _ in 0..4 {
            scenario = advanced(scenario, 37);
            let (world, again) = (&scenario.world, load(&text(&scenario)).world);
            // What running cycles have drawn from a store goes back to it only as far as it has room.
            let most = |item: &ItemKind| item.cap.unwrap_or(u64::MAX);
            let stocks =
                world.defs().items.values().map(|it| format!("min(stock({}), {})", it.name, most(it)));
            for text in stocks.chain(["colonists", "unlockable"].map(String::from)) {
                assert_eq!(measure(&again, &text), measure(world, &text), "{origin}: {text}");
            }
            assert_eq!(again.terrain(), world.terrain());
            assert!(again.belts().tiles().map(|it| it.tile).eq(world.belts().tiles().map(|it| it.tile)));
        }
    }
}

#[test]
fn ids_move_with_their_owners_and_what_is_gone_is_left_out() {
    let scenario = load(
        r#"(
            stations: {"post": ()},
            map: Drawn(["...+."]),
            doors: [(at: (3, 0), allow: ["Ada", "C1", "C2"])],
            placed: [(kind: "post", at: (0, 0), name: "old"), (kind: "post", at: (1, 0))],
            colonists: [(at: (2, 0), name: "Ada"), (at: (2, 0))],
            script: [
                (1, Remove(at: (0, 0))),
                (1, Dismiss(colonist: "Ada")),
                (8, Place(kind: "post", at: (4, 0))),
                (9, Switch(station: "S1", on: false)),
                (9, Switch(station: "S3", on: false)),
            ],
            expect: [At(1, "cycles(old) == 0"), At(2, "cycles(S2) == done(C2)")],
        )"#,
    );
    let text = text(&advanced(scenario, 5));
    assert_says(&text, r#"allow: ["C1"]"#);
    assert_says(
        &text,
        "(3, Place(kind: \"post\", at: (4, 0))),\n        (4, Switch(station: \"S2\", on: false)),\n    ],",
    );
    assert_says(&text, r#"expect: [At(2, "cycles(S1) == done(C1)")]"#);
}

#[test]
fn a_belt_that_was_cut_inside_a_zone_is_not_linked_to_it() {
    let scenario = load(
        r#"(
            map: Open(9, 3),
            zones: [(from: (3, 0), to: (5, 2))],
            belts: [(path: [(0, 0), (8, 0)]), (path: [(0, 2), (8, 2)])],
            script: [(1, Remove(at: (6, 0))), (1, Remove(at: (2, 2)))],
        )"#,
    );
    let cut = advanced(scenario, 1);
    assert_says(text(&cut), "(path: [(0, 0), (5, 0)], unlinked: End)");
    assert_says(text(&cut), "(path: [(3, 2), (8, 2)], unlinked: Start)");
    let tiles = |it: &Scenario| Vec::from_iter(it.world.belts().tiles().map(|it| it.tile));
    assert_eq!(tiles(&load(&text(&cut))), tiles(&cut));
}
