use undercroft::analysis::problems;
use undercroft::scenario;
use undercroft::world::World;

use super::{bundled, record, world};

/// Each problem's headline, and how many it affects.
fn listed(world: World, ticks: u64) -> Vec<(String, usize)> {
    let (world, chronicle) = record(world, ticks, |_, _| {});
    problems(&world, &chronicle)
        .iter()
        .map(|problem| (problem.text(&world), problem.affected.len()))
        .collect()
}

#[track_caller]
fn check(fields: &str, ticks: u64, expected: &str) {
    let listed = listed(world(fields), ticks);
    assert!(listed.iter().any(|(text, _)| text.contains(expected)), "{listed:?}");
}

#[test]
fn a_healthy_colony_has_none_at_any_tick() {
    // Two run out by design, of stock and of ore, and one has nothing built.
    let is_healthy =
        |name: &&str| !name.starts_with("broken-") && !["minimal", "mining-village", "empty"].contains(name);
    for name in scenario::bundled().iter().map(|it| it.name).filter(is_healthy) {
        let (mut world, mut chronicle) = record(bundled(name), 0, |_, _| {});
        // A game leaves its problems to the player.
        if world.defs().goal.aims().next().is_some() {
            continue;
        }
        while world.now() < 4300 {
            world.step();
            chronicle.record(&world);
            // The events of a whole day change too slowly to be worth reading at each tick.
            let events = if world.now() % 200 == 0 { &chronicle } else { &Default::default() };
            assert_eq!(problems(&world, events), [], "{name}, tick {}", world.now());
        }
    }
}

#[test]
fn forty_starved_stations_are_one_row_and_the_larger_fault_comes_first() {
    let pots: String = (0..40).map(|n| format!(r#"(kind: "pot", at: ({}, {})),"#, n % 10, n / 10)).collect();
    let listed = listed(world(&format!(r#"placed: [(kind: "kiln", at: (11, 5)), {pots}]"#)), 100);
    assert_eq!(listed, [("Nothing makes ore".into(), 40), ("Nothing takes coal away".into(), 1)]);
}

#[test]
fn each_broken_scenario_has_one_fault() {
    for (name, text, affected) in [
        ("broken-bakery", "No path for Mill", 7),
        ("broken-smelter", "A jam of gravel", 4),
        ("broken-smithy", "Deadlock at Seam", 4),
    ] {
        assert_eq!(listed(bundled(name), 1800), [(text.into(), affected)]);
    }
}

#[test]
fn a_station_that_is_switched_off_is_a_problem_only_for_others() {
    let off = r#"script: [(0, Switch(station: "S1", on: false))], colonists: [(at: (3, 3))], placed: [(kind: "drill", at: (0, 0))"#;
    assert_eq!(listed(world(&format!("{off}]")), 50), []);
    check(&format!(r#"{off}, (kind: "pot", at: (5, 0))]"#), 50, "S1 drill is switched off");
}

#[test]
fn waits_that_never_pass_are_caught() {
    let feast = r#"needs: {"hunger": (hours: [0])}, colonists: [(at: (0, 0), count: 2)], placed: [(kind: "throne", at: (2, 2))]"#;
    assert_eq!(listed(world(feast), 599), []);
    check(feast, 600, "hunger has gone unmet");
    let busy = feast.replace(", count: 2", "").replace("(2, 2))", r#"(2, 2)), (kind: "pit", at: (9, 2))"#);
    check(
        &busy.replace("needs:", "clock: (ticks_per_day: 100), needs:"),
        500,
        "A wait of days: Nobody comes to S2 pit",
    );
}

#[test]
fn an_item_hauled_in_circles_is_caught() {
    let flips = (1..8).map(|n| format!(r#"({}, SetZone(zone: "Z{}", priority: {n})),"#, 20 * n, 1 + n % 2));
    let zones = r#"zones: [(from: (0, 0), to: (0, 0)), (from: (5, 0), to: (5, 0))], stock: [(item: "ore", at: (0, 0))]"#;
    let fields = format!("{zones}, colonists: [(at: (3, 3))], script: [{}]", flips.collect::<String>());
    check(&fields, 200, "ore is hauled in circles");
}

#[test]
fn jobs_cancelled_again_and_again_are_caught() {
    let flips: String =
        (1..12).map(|n| format!(r#"({n}, Switch(station: "S1", on: {})),"#, n % 2 == 0)).collect();
    let fields =
        format!(r#"placed: [(kind: "pit", at: (11, 0))], colonists: [(at: (0, 5))], script: [{flips}]"#);
    check(&fields, 20, "Job after job is cancelled: its station was switched off");
}

#[test]
fn a_day_spent_walking_is_caught() {
    let far = r#"map: Open(30, 3), placed: [(kind: "drill", at: (0, 0)), (kind: "chute", at: (29, 0))], colonists: [(at: (0, 1))]"#;
    check(far, 700, "spent walking");
}
