//! Reloading an edited scenario, and exporting a run.

use std::path::Path;

use undercroft::base::Terrain;
use undercroft::history::{BranchId, History, Progress};
use undercroft::scenario::{self, Origin, Scenario};
use undercroft::world::World;

use super::{MINE, mine, place, run, seek, switch_off};
use crate::chaos::{Chaos, seeds};

fn reload(history: &History, text: &str) -> History {
    history.reloaded(scenario::from_text(text).unwrap().world, &Progress::default()).unwrap()
}

/// A furnace is placed at tick 10 and switched off at 60, and the mine at 80.
fn played() -> History {
    let mut history = mine();
    run(&mut history, 10);
    history.apply(place(history.world(), "furnace", 6, 6)).unwrap();
    for (wait, station) in [(50, "S2"), (20, "S1")] {
        run(&mut history, wait);
        history.apply(switch_off(station)).unwrap();
    }
    run(&mut history, 20);
    history
}

#[test]
fn reloading_the_same_file_keeps_every_branch_and_its_future() {
    let mut history = played();
    let main = history.world().hash();
    seek(&mut history, 30);
    history.apply(switch_off("S1")).unwrap();
    run(&mut history, 200);
    let end = history.world().hash();
    seek(&mut history, 20);

    let mut again = reload(&history, MINE);
    assert_eq!((again.branch().id, again.world().hash()), (history.branch().id, history.world().hash()));
    assert_eq!(again.branch().own_commands().count(), 1);
    seek(&mut again, 230);
    assert_eq!(again.world().hash(), end);
    again.switch(BranchId::default(), 100, &Progress::default()).unwrap();
    assert_eq!((again.world().hash(), again.take_lapses()), (main, vec![]));
}

#[test]
fn commands_follow_their_kinds_and_subjects_when_ids_shift() {
    let edited = MINE
        .replace(r#"stations: {"#, r#"stations: {"pit": (recipes: ["dig"]), "#)
        .replace("placed: [", r#"placed: [(kind: "pit", at: (9, 1)), "#);
    let mut again = reload(&played(), &edited);
    let (world, stations) = (again.world(), &again.world().state().stations);
    let stations: Vec<_> =
        stations.values().map(|it| (&*world.defs().stations[it.kind].name, it.on)).collect();
    assert_eq!(stations, [("pit", true), ("mine", false), ("furnace", false)]);
    assert_eq!((again.now(), again.take_lapses()), (100, vec![]));
}

#[test]
fn commands_that_no_longer_apply_are_named_and_dropped() {
    let lapses = |edited: String| {
        let mut again = reload(&played(), &edited);
        assert_eq!((again.branch().commands().count(), again.world().state().counters.refused), (1, 0));
        again.take_lapses().iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    let renamed = lapses(MINE.replace("furnace", "kiln"));
    assert!(
        renamed[0].starts_with("Place furnace at (6, 6), at tick 10: ") && renamed[0].contains("`furnace`")
    );
    assert_eq!(renamed[1], "Switch S2 off, at tick 60: what was S2 is no longer there");
    let shrunk = lapses(MINE.replace("Open(14, 12)", "Open(5, 5)"));
    assert!(shrunk.len() == 2 && shrunk[0].contains("off the map"), "{shrunk:?}");
}

/// The exported file passes its own test, and comes to the same hash.
fn assert_exports(history: &History, opened: &Scenario, path: &Path) {
    history.branch().export(opened, history.world(), path).unwrap_or_else(|error| panic!("{error}"));
    let mut exported = scenario::load(&Origin::File(path.into())).unwrap();
    let trial = exported.test();
    assert!(trial.passed() && trial.outcomes.len() > 5 && trial.tick == history.now(), "{trial}");
    (exported.world.now()..history.now()).for_each(|_| exported.world.step());
    assert_eq!(exported.world.hash(), history.world().hash());
}

/// Walls can part a station from its stand or slot, or fill a zone, and random caps can be at odds. No
/// scenario may say any of these.
fn needs_a_save(world: &World) -> bool {
    let room = |tile| world.nav().room_at(tile);
    let (stations, zones) = (&world.state().stations, &world.state().zones);
    stations.values().any(|it| it.footprint.tiles().any(|tile| room(tile) != room(it.at)))
        || zones.values().any(|it| it.area.tiles().all(|tile| world.terrain()[tile] != Terrain::Floor))
        || world.defs().stations.values().any(|kind| kind.cap_below_its_tag(world.defs()).is_some())
}

#[test]
fn a_random_set_up_is_exported() {
    let mine = scenario::from_text(MINE).unwrap();
    for seed in seeds(6) {
        let world = Chaos::new(seed).world();
        if !needs_a_save(&world) {
            let text = scenario::to_text(&Scenario { world, ..mine.clone() });
            text.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        }
    }
}

#[test]
fn a_random_run_is_exported_exactly_from_a_scenario_or_a_save() {
    let folder = tempfile::tempdir().unwrap();
    for seed in seeds(6) {
        let mut chaos = Chaos::new(seed);
        let mut opened = Scenario { world: chaos.world(), ..scenario::from_text(MINE).unwrap() };
        let path = folder.path().join(format!("{seed}.start"));
        if seed % 2 == 0 && !needs_a_save(&opened.world) {
            scenario::export(&opened, &path).unwrap();
        } else {
            (0..15).for_each(|_| opened.world.step());
            scenario::save(&opened, &path).unwrap();
        }
        let opened = scenario::load(&Origin::File(path.clone())).unwrap();
        let mut history = History::new(opened.world.clone());
        for _ in 0..30 {
            history.apply(chaos.command(history.world())).ok();
            run(&mut history, chaos.below(3) as u64);
        }
        history.apply(switch_off("nothing of this name")).unwrap_err();
        assert_exports(&history, &opened, &path.with_extension("run"));
    }
}

#[test]
fn an_export_stands_alone_and_stops_at_the_tick_shown() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let parts = [file("kinds.ron", MINE), file("land.txt", "........\n".repeat(8).as_str())];
    let main = r#"(include: ["kinds.ron"], map: File("land.txt"), placed: [(kind: "mine", at: (1, 1))],
        colonists: [(at: (2, 2))], script: [(4, Then(Wall(at: (0, 7))))], expect: [At(9, "produced(ore) == 99")])"#;
    let opened = scenario::load(&Origin::File(file("main.ron", main))).unwrap();
    assert_eq!(opened.basis.parts().len(), parts.len());
    parts.iter().for_each(|part| std::fs::remove_file(part).unwrap());

    let mut history = History::new(opened.world.clone());
    for command in [place(history.world(), "furnace", 5, 5), switch_off("S2")] {
        run(&mut history, 40);
        history.apply(command).unwrap();
    }
    seek(&mut history, 79);
    let path = folder.path().join("run.ron");
    assert_exports(&history, &opened, &path);
    let text = std::fs::read_to_string(path).unwrap();
    assert!(
        text.contains(r#"(40, Then(Place(kind: "furnace", at: (5, 5)))),"#) && !text.contains("Switch"),
        "{text}"
    );
}
