//! What holds of every world: tried on each scenario, and on random worlds under random commands.

use undercroft::base::{ColonistId, Id};
use undercroft::scenario::{self, Contents, Origin, Overrides};
use undercroft::world::{
    Arrival, Cancellation, Command, Event, JobKind, Placement, Preferences, Site, Snapshot, State, Station,
    World,
};

use crate::chaos::{Chaos, FIRST_GAME, bell, seeds};
use crate::naive_scheduler::best_pairings;

/// Steps a world beside a twin that is rebuilt from its snapshot at every tick. `World::check` rebuilds
/// every index and counts every item.
fn assert_properties(
    mut world: World,
    ticks: u64,
    name: &str,
    mut meddle: impl FnMut(&World) -> Option<Command>,
) -> World {
    for _ in 0..ticks {
        let mut twin = World::restore(world.snapshot()).unwrap_or_else(|fault| panic!("{name}: {fault}"));
        let command = meddle(&world);
        for world in [&mut world, &mut twin] {
            if let Some(command) = &command {
                assert_eq!(world.vet(command), world.apply(command));
            }
            world.step();
        }
        let context = format!("{name}, tick {}, after {command:?}", world.now());
        assert_eq!(world.check(), Ok(()), "{context}");
        assert!(world.snapshot() == twin.snapshot(), "{context}: the twin went its own way");
        let own = |id: ColonistId| world.state().colonists[id].preferences.clone();
        assert_eq!(best_pairings(&world, own), [], "{context}: work was missed");
    }
    world
}

#[test]
fn every_scenario_and_case_keeps_every_property() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let files =
        ["scenarios", "tests/cases"].into_iter().flat_map(|folder| walkdir::WalkDir::new(root.join(folder)));
    let mut tried = 0;
    for path in files.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()) {
        if let Contents::Scenario(it) = scenario::read(&Origin::File(path), &Overrides::default()).unwrap() {
            assert_properties(it.world, 200, &it.name, |_| None);
            tried += 1;
        }
    }
    assert!(tried >= 50, "only {tried} files were found");
}

#[test]
fn random_worlds_keep_every_property_under_random_commands() {
    let (mut hauls, mut cancelled, mut stakes) = (0, 0, [0; 4]);
    for seed in seeds(30) {
        let mut chaos = Chaos::new(seed);
        let world = chaos.world();
        let meddle = |world: &World| chaos.one_in(3).then(|| chaos.command(world));
        let world = assert_properties(world, 250, &format!("seed {seed}"), meddle);
        hauls += world.state().counters.hauls;
        cancelled += world.state().counters.cancelled;
        let State { counters, perks, score, .. } = world.state();
        let spent = counters.items.values().map(|flow| flow.spent).sum();
        let found = [counters.died, spent, perks.len() as u64, score.ending.is_some().into()];
        stakes.iter_mut().zip(found).for_each(|(total, found)| *total += found);

        let text = ron::to_string(&world.snapshot()).unwrap();
        assert_eq!(World::restore(ron::from_str::<Snapshot>(&text).unwrap()).unwrap().hash(), world.hash());
    }
    assert!(hauls > 300 && cancelled > 30, "the worlds were too quiet to show much: {hauls}, {cancelled}");
    assert!(stakes.iter().all(|&total| total >= 3), "too few deaths, costs, perks or endings: {stakes:?}");
}

/// `UNDERCROFT_SEEDS=2667` makes it a million commands.
#[test]
fn a_command_at_every_tick_breaks_nothing() {
    let (mut given, mut refused) = (0, 0);
    // In the first a belt goes before tick 0, and in the others an item falls off one inside a wall.
    for seed in seeds(8).chain([1195, 1314, FIRST_GAME + 1158]) {
        // Other worlds than those of the test above.
        let mut chaos = Chaos::new(seed + FIRST_GAME / 2);
        let world = chaos.world();
        let world =
            assert_properties(world, 250, &format!("seed {seed}"), |world| Some(chaos.command(world)));
        (given, refused) = (given + world.now(), refused + world.state().counters.refused);
    }
    println!("{given} commands, of which {refused} were refused");
    assert!(refused < given * 3 / 4, "too few commands were carried out to show much");
}

#[test]
fn sparse_worlds_keep_every_property() {
    let mut cycles = 0;
    for seed in seeds(80) {
        let world = assert_properties(Chaos::new(seed).sparse_world(), 80, &format!("seed {seed}"), |_| None);
        cycles += world.state().stations.values().map(|station| station.record.cycles).sum::<u64>();
    }
    assert!(cycles > 500, "the worlds were too quiet to show much: {cycles}");
}

#[test]
fn a_refused_command_changes_nothing_but_the_count() {
    let mut chaos = Chaos::new(7);
    let mut world = chaos.world();
    for _ in 0..500 {
        let mut before = world.snapshot();
        if world.apply(&chaos.command(&world)).is_err() {
            before.state.counters.refused += 1;
            // A goal may be about that count.
            before.state.score = world.state().score.clone();
            assert!(world.snapshot() == before);
        }
        world.step();
    }
    assert!(world.state().counters.refused > 100);
}

/// A station with several recipes skips one for a need that nobody would come for, so a strike changes
/// what it offers. So it does where a share of a pooled item is set aside only for work that someone would do.
fn offers_by_staff(world: &World) -> bool {
    let defs = world.defs();
    let is_needed = |&recipe: &_| defs.recipes[recipe].satisfies.is_some_and(|need| world.needing(need) > 0);
    let recipes = world.state().stations.values().map(|station| station.recipes(defs));
    let shares =
        |it: &Station| it.caps.uses_pools && it.footprint.stand.is_some() && !it.turns.waits.is_empty();
    recipes.filter(|recipes| recipes.len() > 1).flatten().any(is_needed)
        || world.state().stations.values().any(shares)
}

/// A twin whose colonists refuse all work shows the offers that the real ones chose among.
#[test]
fn the_first_job_after_a_change_is_the_best_of_all_pairs() {
    let mut compared = 0;
    for seed in seeds(60) {
        let mut chaos = Chaos::new(seed);
        let mut world = chaos.world();
        let never_works_at = world.defs().stations.iter().map(|(kind, _)| kind).collect();
        let on_strike = Preferences { never_works_at, never_hauls: true, ..Preferences::default() };
        for _ in 0..150 {
            world.step();
            let command = chaos.command(&world);
            let mut twin = world.clone();
            for id in world.state().colonists.ids() {
                twin.apply(&Command::Prefer { colonist: id.to_string(), preferences: on_strike.clone() })
                    .unwrap();
            }
            let mut muted = command.clone();
            if let Command::Prefer { preferences, .. } | Command::Spawn(Arrival { preferences, .. }) =
                &mut muted
            {
                *preferences = on_strike.clone();
            }
            let (first_new, seen) = (world.state().jobs.next_id(), world.now());
            twin.apply(&muted).ok();
            world.apply(&command).ok();

            // The newcomers that a perk brings are not on strike.
            if twin.state().colonists.values().any(|colonist| colonist.preferences != on_strike) {
                continue;
            }
            let expected = best_pairings(&twin, |id| world.state().colonists[id].preferences.clone());
            // A job that was over within the tick has left nothing to compare.
            if let Some(job) = world.state().jobs.get(first_new).filter(|_| !offers_by_staff(&world)) {
                let site =
                    if job.kind() == JobKind::Production { job.source() } else { job.destination().unwrap() };
                let taken: (ColonistId, Site) = (job.colonist, site);
                // Within the zone that wins, an item may top up a stack that isn't on the nearest tile.
                let place = |site| match site {
                    Site::Floor(tile) => Err(world.zone_at(tile)),
                    Site::Station(station) => Ok(station),
                };
                assert!(
                    expected.iter().any(|&best| best.0 == taken.0 && place(best.1) == place(taken.1)),
                    "seed {seed}, tick {seen}: {taken:?} is not among {expected:?}, after {command:?}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 200, "only {compared} choices were compared");
}

#[test]
fn after_the_commands_stop_the_colony_gets_back_to_work() {
    let mut bells_rung = 0;
    for seed in seeds(60) {
        let mut chaos = Chaos::new(seed);
        let mut world = chaos.world();
        for _ in 0..200 {
            world.apply(&chaos.command(&world)).ok();
            world.step();
        }
        let first_new = world.state().jobs.next_id();
        let worker =
            world.state().colonists.iter().next().map(|(id, colonist)| (id, colonist.position(world.now())));
        let is_at_hand = |&tile: &_| {
            worker.is_some_and(|(id, at)| {
                let walk = world.nav().survey(world.access_of(id), at).distance(tile, world.reach());
                walk.is_some() && world.obstruction(tile).is_none()
            })
        };
        let (spot, station) =
            (world.terrain().bounds().tiles().find(is_at_hand), world.state().stations.next_id());
        let has_bell =
            spot.is_some_and(|at| world.apply(&Command::Place(Placement::new(bell(), at))).is_ok());

        let died = world.state().counters.died;
        world.keep_full_journal(true);
        for _ in 0..600 {
            world.step();
            let is_upset = |event: &Event| matches!(event, Event::Cancelled { reason, .. } if !matches!(reason, Cancellation::ColonistDied | Cancellation::Needless));
            assert!(
                !world.journal().latest().iter().any(is_upset),
                "seed {seed}: jobs go on being cancelled"
            );
        }
        assert!(
            world.state().jobs.iter().all(|(id, _)| id.index() >= first_new.index()),
            "seed {seed}: a job is stuck"
        );
        if has_bell && world.state().counters.died == died {
            let anyone_is_busy = !world.state().jobs.is_empty();
            let rung = world.state().stations[station].record.cycles > 0;
            // With a short reach, work nearer at hand may rightly keep everyone from the bell.
            assert!(
                rung || anyone_is_busy && world.state().policy.reach < 40,
                "seed {seed}: nobody rang the bell"
            );
            bells_rung += u32::from(rung);
        }
    }
    assert!(bells_rung > 30);
}

#[test]
fn a_script_may_remove_the_doorway_that_an_idle_colonist_has_just_left() {
    let text = r#"(map: Drawn([".+."]), colonists: [(at: (1, 0))], script: [(1, Remove(at: (1, 0)))])"#;
    let world = assert_properties(scenario::from_text(text).unwrap().world, 3, "doorway", |_| None);
    assert_eq!(world.state().counters.refused, 0);
}

/// The gong's worker falls idle, and is listed, while the bell's call is still on its way to the only ringer.
#[test]
fn a_call_reaches_the_last_of_the_idle_though_others_join_them() {
    let idlers = [1, 2, 3, 4].map(|x| format!(r#"(at: ({x}, 0), never: ["bell", "gong"]),"#)).concat();
    let text = format!(
        r#"(items: {{"a": (), "b": ()}},
        recipes: {{"ring": (ticks: 10), "mix": (ticks: 5, inputs: {{"a": 1, "b": 1}})}},
        stations: {{"bell": (recipes: ["ring"], stand: (0, 0)), "gong": (recipes: ["ring"], stand: (0, 0)),
            "mixer": (recipes: ["mix"], priority: 1)}},
        map: Open(40, 1), placed: [(kind: "gong", at: (30, 0), cycles: 1)], stock: [(item: "a", at: (6, 0))],
        colonists: [{idlers} (at: (30, 0), never: ["bell"]), (at: (38, 0), never: ["gong"])],
        script: [(10, Place(kind: "bell", at: (0, 0))), (10, Place(kind: "mixer", at: (8, 0)))])"#
    );
    let world = assert_properties(scenario::from_text(&text).unwrap().world, 10, "call", |_| None);
    assert_eq!(world.state().jobs.len(), 2);
}

#[test]
fn a_pressing_need_goes_far_once_another_has_taken_what_was_near() {
    let text = r#"(needs: {"sleep": (hours: [0])},
        recipes: {"ring": (ticks: 500), "nap": (ticks: 500, satisfies: "sleep")},
        stations: {"bell": (recipes: ["ring"], stand: (0, 0)), "cot": (recipes: ["nap"], stand: (0, 0)),
            "bed": (recipes: ["nap"], stand: (0, 0), priority: 5)},
        map: Open(40, 1), policy: (reach: 10, patience: 0),
        placed: [(kind: "cot", at: (0, 0)), (kind: "bell", at: (8, 0)), (kind: "bed", at: (39, 0))],
        colonists: [(at: (1, 0), never: ["bed"]), (at: (5, 0))])"#;
    let world = assert_properties(scenario::from_text(text).unwrap().world, 50, "need", |_| None);
    let at_work: Vec<_> = world.state().stations.values().map(|it| it.cycle.is_some()).collect();
    assert_eq!(at_work, [true, false, true]);
}
