//! The benchmark worlds do their job, so that their figures are for work done.

#[path = "../../benches/ticks/worlds.rs"]
mod worlds;

use undercroft::base::Id;
use undercroft::scenario;
use undercroft::world::{Task, World};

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
