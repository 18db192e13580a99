use undercroft::analysis::fixes;
use undercroft::analysis::why::{Subject, why};
use undercroft::world::World;

use super::{after, bundled, world};

/// Each fix offered for a station, and whether the station is still getting work done well after it.
fn tried(world: World, station: &str) -> Vec<(String, bool)> {
    let world = after(if world.state().script.is_empty() { 300 } else { 1800 }, world);
    let id = world.station_named(station).unwrap();
    let cycles = |world: &World| world.state().stations[id].record.cycles;
    let trials = fixes(&world, &why(&world, Subject::Station(id))[0]).into_iter().map(|fix| {
        let mut fixed = world.clone();
        fix.commands.iter().for_each(|command| fixed.apply(command).unwrap());
        let settled = after(400, fixed);
        (fix.text, cycles(&after(200, settled.clone())) > cycles(&settled))
    });
    trials.collect()
}

#[track_caller]
fn assert_mended(world: World, station: &str, by: &str) {
    let tried = tried(world, station);
    assert!(tried.iter().any(|(text, works)| text.contains(by) && *works), "{tried:?}");
}

#[test]
fn each_broken_scenario_is_offered_a_fix_that_lasts() {
    assert_mended(bundled("broken-bakery"), "Oven", "Open the door at (8, 5)");
    assert_mended(bundled("broken-smelter"), "Dock", "Filter gravel out of B1, and place a new spoil heap");
    assert_mended(bundled("broken-smithy"), "Market", "supply Seam first");
    assert!(tried(bundled("broken-smelter"), "Dock").contains(&("Filter gravel out of B1".into(), false)));
}

#[test]
fn each_root_cause_has_a_fix_that_works() {
    let (ada, pot, drill) =
        ("colonists: [(at: (1, 1))]", r#"(kind: "pot", at: (4, 0))"#, r#"(kind: "drill", at: (0, 0))"#);
    for (fields, by) in [
        (format!("{ada}, placed: [{pot}]"), "Place a new drill"),
        (format!("placed: [{pot}]"), "with a belt"),
        (format!("placed: [{pot}, {drill}]"), "Lay a belt"),
        (format!("{ada}, placed: [{drill}]"), "Add a zone for ore"),
        (format!("placed: [{drill}], belts: [(path: [(0, 0), (5, 0)])]"), "Place a new pot"),
        (
            format!(r#"{ada}, placed: [{pot}, {drill}], script: [(0, Switch(station: "S2", on: false))]"#),
            "Switch on S2",
        ),
        (format!(r#"colonists: [(at: (1, 1), never: ["haul"])], placed: [{pot}, {drill}]"#), "Let C1 haul"),
        (format!(r#"map: Drawn(["..#..", "..#.."]), {ada}, placed: [{pot}, {drill}]"#), "Make a door"),
        (r#"map: Open(30, 30), placed: [(kind: "pit", at: (0, 0))]"#.into(), "Add a colonist"),
        (
            format!(r#"{ada}, placed: [(kind: "caster", at: (0, 0)), (kind: "grinder", at: (9, 0))]"#),
            "Give 1 ore",
        ),
        (
            format!(
                r#"map: Open(30, 30), {ada}, placed: [(kind: "pit", at: (29, 28)), (kind: "pit", at: (1, 2))]"#
            ),
            "Raise the priority",
        ),
    ] {
        assert_mended(world(&fields), "S1", by);
    }
}
