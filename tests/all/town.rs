//! The benchmark worlds do their job, so that their figures are for work done.

#[path = "../../benches/ticks/halls.rs"]
mod halls;
#[path = "../../benches/ticks/worlds.rs"]
mod worlds;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::base::{Dir, Id, Terrain};
use undercroft::scenario;
use undercroft::world::{Command, DoorSpec, Task, World};

use self::halls::{Hall, hall};
use self::worlds::{Town, factory, town};
use crate::naive_scheduler::best_pairings;

fn run(world: &mut World, ticks: u64) {
    (0..ticks).for_each(|_| world.step());
    assert_eq!(world.check(), Ok(()));
}

#[test]
fn a_town_eats_and_sleeps() {
    for style in [Town::Plain, Town::Open, Town::Digging] {
        let mut world = scenario::from_text(&town(style, 100)).unwrap().world;
        let satisfied =
            |world: &World, need| world.state().counters.satisfied[world.defs().needs.find(need).unwrap()];
        run(&mut world, 600);
        let (meals, nights) = (satisfied(&world, "hunger"), satisfied(&world, "sleep"));
        run(&mut world, 1200);
        assert!(satisfied(&world, "hunger") - meals >= 440, "fewer than 2.2 meals a day");
        assert_eq!(satisfied(&world, "sleep") - nights, 200);
    }
}

#[test]
fn a_famine_leaves_most_idle_and_stores_fill() {
    let mut famine = scenario::from_text(&town(Town::Famine, 100)).unwrap().world;
    run(&mut famine, 1000);
    assert!(famine.idle_count() > 70);

    let mut stores = scenario::from_text(&town(Town::Stores, 100)).unwrap().world;
    run(&mut stores, 1000);
    assert!(
        stores
            .state()
            .zones
            .values()
            .flat_map(|zone| zone.area.tiles())
            .any(|at| stores.pile_at(at).is_some())
    );
}

#[test]
fn open_halls_haul_and_miss_no_work() {
    for (style, colonists) in
        [(Hall::Packed, 200), (Hall::Bands, 120), (Hall::Tidy, 30), (Hall::Lines, 120), (Hall::Full, 60)]
    {
        let mut world = scenario::from_text(&hall(style, colonists)).unwrap().world;
        for _ in 0..2 {
            run(&mut world, 130);
            assert_eq!(best_pairings(&world, |_| Default::default()), []);
        }
        assert!(world.state().counters.hauls > 30);
    }
}

#[test]
fn a_search_beyond_reach_looks_only_at_work_that_could_be_taken() {
    let text = r#"(
        items: {"rock": (), "ore": ()},
        recipes: {"crush": (ticks: 5, inputs: {"ore": 1})},
        stations: {"mill": (recipes: ["crush"])},
        map: Open(20, 3),
        placed: [(kind: "mill", at: (10, 1))],
        stock: [(item: "rock", at: (0, 0))],
        zones: [(from: (18, 0), to: (19, 2))],
        policy: (patience: 10),
        script: [(12, Give(item: "ore", at: (1, 1))), (14, SetPolicy(patience: 30))],
    )"#;
    let mut world = scenario::from_text(text).unwrap().world;
    // The zone is new; then overdue; then the mill has something to fetch; and then both are new again.
    for (ticks, shelves) in [(9, 0), (1, 1), (2, 2), (2, 0), (16, 2)] {
        run(&mut world, ticks);
        assert_eq!(world.ledger().far_work().count(), shelves, "at tick {}", world.now());
    }
}

/// These are larger than a block of the ledger or the reach of a colonist, as the random worlds never are.
#[test]
fn odd_towns_keep_their_invariants_and_miss_no_work() {
    for style in [Town::Maze, Town::Idle, Town::Littered, Town::Keys, Town::Recipes] {
        let mut world = scenario::from_text(&town(style, 120)).unwrap().world;
        for _ in 0..4 {
            run(&mut world, 130);
            assert_eq!(best_pairings(&world, |_| Default::default()), []);
        }
        assert!(world.state().counters.hauls > 50, "only {} hauls", world.state().counters.hauls);
    }
}

#[test]
fn with_keys_of_their_own_colonists_sleep_only_at_home() {
    let mut world = scenario::from_text(&town(Town::Keys, 60)).unwrap().world;
    let homes: Vec<_> = world.state().colonists.values().map(|it| world.nav().room_at(it.at)).collect();
    assert!(world.crews().len() > 30);
    run(&mut world, 700);
    let asleep = world.state().jobs.iter().filter_map(|(_, job)| match job.task {
        Task::Production { station, recipe, .. } if world.defs().recipes[recipe].name == "rest" => {
            Some((job.colonist, world.room_of_station(station)))
        }
        _ => None,
    });
    let at_home: Vec<_> = asleep.map(|(id, room)| homes[id.index()] == Some(room)).collect();
    assert!(at_home.len() > 40 && !at_home.contains(&false), "{at_home:?}");
}

/// Each of these is followed piecemeal, and the check compares the outcome with a world built from scratch.
#[test]
fn a_town_keeps_its_invariants_as_its_rooms_are_shut_off_and_its_keys_change_hands() {
    for style in [Town::Stores, Town::Keys] {
        let (mut world, rng) =
            (scenario::from_text(&town(style, 20)).unwrap().world, &mut Pcg32::seed_from_u64(1));
        let doors = world.terrain().iter().filter(|&(_, &it)| it == Terrain::Door).map(|(at, _)| at);
        let (doors, mut most_islands) = (Vec::from_iter(doors), 0);
        for _ in 0..200 {
            let at = *doors.choose(rng).unwrap();
            let inside = at.step(*Dir::STRAIGHT.choose(rng).unwrap());
            let names = (1..=20).map(|id| format!("C{id}")).sample(rng, 3);
            let command = match rng.random_range(0..10) {
                0..3 => Command::Door(DoorSpec { at, allow: Some(names) }),
                3..5 => Command::Door(DoorSpec { at, allow: None }),
                5..9 => Command::Wall { at: *[at, inside].choose(rng).unwrap() },
                _ => Command::Dig { at: inside },
            };
            world.apply(&command).ok();
            assert_eq!(world.check(), Ok(()), "after {command:?}");
            most_islands = most_islands.max(world.nav().island_count(Default::default()));
            (0..3).for_each(|_| world.step());
        }
        assert!(most_islands > 2 && world.state().counters.hauls > 20, "{most_islands} islands");
    }
}

#[test]
fn a_factory_ships_a_gear_a_cell_every_four_ticks_unless_it_has_no_docks() {
    for (docks, expected) in [(true, 500), (false, 0)] {
        let mut world = scenario::from_text(&factory(5, docks)).unwrap().world;
        let gears =
            |world: &World| world.state().counters.items[world.defs().items.find("gear").unwrap()].produced;
        run(&mut world, 600);
        let before = gears(&world);
        run(&mut world, 400);
        assert_eq!(gears(&world) - before, expected);
    }
}
