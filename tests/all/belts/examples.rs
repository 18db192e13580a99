use undercroft::base::{BeltId, StationId};
use undercroft::world::{
    Arrival, DoorSpec, Gift, PolicyChange, Recipient, Storage, Throughput, Want, ZoneSpec,
};

use super::Kind::*;
use super::*;

fn run(world: &mut World, ticks: Tick) {
    for _ in 0..ticks {
        world.step();
        world.check().unwrap();
    }
}

/// Each station's cycles in 60 ticks, once things have settled.
fn rates(world: &mut World) -> Vec<u64> {
    let cycles = |world: &World| Vec::from_iter(world.state().stations.values().map(|it| it.record.cycles));
    run(world, 60);
    let before = cycles(world);
    run(world, 60);
    cycles(world).iter().zip(before).map(|(after, before)| after - before).collect()
}

fn moves_in_a_tick(world: &mut World) -> u64 {
    let before = world.moved();
    run(world, 1);
    world.moved() - before
}

fn remove(x: u16, y: u16) -> Command {
    Command::Remove { at: Tile::new(x, y) }
}

fn line() -> World {
    build(open(9, 3), &[place(Drill, (0, 0)), place(Pit, (8, 0)), belt(&[(0, 0), (8, 0)])])
}

#[test]
fn belts_share_a_buffer_that_is_the_bottleneck() {
    let drills = [(0, 3), (3, 0), (7, 4), (4, 7)].map(|at| place(Drill, at));
    let belts =
        [[(0, 3), (3, 3)], [(3, 0), (3, 3)], [(7, 4), (4, 4)], [(4, 7), (4, 4)]].map(|path| belt(&path));
    let mut world = build(open(8, 8), &[&drills[..], &[place(SlowPit, (3, 3))], &belts].concat());
    assert_eq!(rates(&mut world), [5, 5, 5, 5, 20]);
}

#[test]
fn a_machine_whose_belt_runs_dry_asks_by_hand_after_the_patience_that_it_last_knew() {
    for patience in [3, 60] {
        let mut world = line();
        run(&mut world, 20);
        let change = PolicyChange { patience: Some(patience), ..PolicyChange::default() };
        world.apply(&Command::SetPolicy(change)).unwrap();
        run(&mut world, 5);
        world.apply(&remove(7, 0)).unwrap();
        let asks = |world: &World| {
            world.state().stations[StationId::from_index(1)].ask(Want::Input(item(ORE))).is_some()
        };
        run(&mut world, patience);
        assert!(!asks(&world));
        run(&mut world, 1);
        assert!(asks(&world));
    }
}

#[test]
fn three_belts_share_products_that_come_two_at_a_time() {
    let pits = [(0, 3), (3, 0), (7, 4)].map(|at| place(Pit, at));
    let belts =
        [[(3, 3), (0, 3)], [(3, 3), (3, 0)], [(4, 4), (7, 4)]].map(|path| belt_with(&path, 1, only(ORE)));
    let rest = [place(SlagPit, (4, 7)), place(Quarry, (3, 3)), belt_with(&[(4, 4), (4, 7)], 1, only(SLAG))];
    let mut world = build(open(8, 8), &[&pits[..], &rest, &belts].concat());
    assert_eq!(rates(&mut world), [20, 20, 20, 30, 30]);
}

#[test]
fn a_filter_keeps_a_side_belt_from_jamming_its_belt() {
    let stations = [place(Drill, (0, 0)), place(Pit, (8, 0)), place(SlagHeap, (4, 2))];
    let belts = [belt_with(&[(0, 0), (8, 0)], 1, only(ORE)), belt(&[(4, 2), (4, 0)])];
    assert_eq!(rates(&mut build(open(9, 3), &[&stations[..], &belts].concat())), [60, 60, 0]);
}

#[test]
fn setting_a_filter_clears_the_jam_of_a_wrong_item() {
    let mut world = build(open(9, 3), &[place(Quarry, (0, 0)), place(Pit, (8, 0)), belt(&[(0, 0), (8, 0)])]);
    assert_eq!(rates(&mut world), [0, 0]);
    world
        .apply(&Command::SetBelt { belt: BeltId::from_index(0), ticks: 1.into(), filter: only(ORE) })
        .unwrap();
    run(&mut world, 20);
    assert_eq!((world.belts().items().count(), world.state().piles.len()), (0, 2));
}

#[test]
fn a_shared_tile_is_as_slow_as_its_slowest_belt() {
    let mut world = line();
    world.apply(&belt_with(&[(4, 2), (4, 0)], 4, Filter::All)).unwrap();
    assert_eq!(rates(&mut world), [15, 15]);
}

#[test]
fn stations_that_touch_hand_over_at_the_pace_of_their_belt() {
    let commands = [place(Drill, (0, 0)), place(Pit, (1, 0)), belt_with(&[(0, 0), (1, 0)], 3, Filter::All)];
    let mut world = build(open(4, 4), &commands);
    assert_eq!(rates(&mut world), [20, 20]);
    world.apply(&remove(1, 0)).unwrap();
    assert_eq!((world.belts().rows().iter().count(), world.check()), (0, Ok(())));
}

#[test]
fn a_full_loop_with_two_feeds_turns_at_the_pace_of_its_slowest_tile() {
    let ring = belt(&[(2, 0), (5, 0), (5, 2), (2, 2), (2, 0)]);
    let commands =
        [place(Drill, (0, 0)), place(Drill, (7, 2)), ring, belt(&[(0, 0), (2, 0)]), belt(&[(7, 2), (5, 2)])];
    let mut world = build(open(8, 3), &commands);
    run(&mut world, 30);
    assert_eq!([(); 3].map(|()| moves_in_a_tick(&mut world)), [10, 10, 10]);
    world
        .apply(&Command::SetBelt { belt: BeltId::from_index(1), ticks: 3.into(), filter: Filter::All })
        .unwrap();
    run(&mut world, 1);
    assert_eq!([(); 6].map(|()| moves_in_a_tick(&mut world)), [0, 0, 10, 0, 0, 10]);
}

#[test]
fn a_gap_stops_a_belt_until_it_is_mended_or_built_on() {
    let mut world = line();
    run(&mut world, 20);
    world.apply(&remove(4, 0)).unwrap();
    assert_eq!((world.state().piles.len(), world.obstruction(Tile::new(4, 0))), (1, None));
    assert_eq!(rates(&mut world), [0, 0]);

    let mut mended = world.clone();
    mended.apply(&belt(&[(3, 0), (5, 0)])).unwrap();
    assert_eq!(rates(&mut mended), [60, 60]);
    world.apply(&place(Pit, (4, 0))).unwrap();
    assert_eq!(rates(&mut world), [60, 0, 60]);
}

#[test]
fn a_station_that_is_put_back_is_linked_again() {
    let mut world = line();
    world.apply(&remove(8, 0)).unwrap();
    assert_eq!(rates(&mut world), [0]);
    world.apply(&place(Pit, (8, 0))).unwrap();
    assert_eq!(rates(&mut world), [60, 60]);
}

#[test]
fn a_worker_carries_products_only_while_no_belt_does() {
    let worker = Arrival {
        speed: 1.into(),
        at: Tile::new(0, 1),
        count: 1,
        name: None,
        groups: vec![],
        preferences: Default::default(),
        carry: 1,
    };
    let commands = [place(Seam, (0, 0)), place(Pit, (8, 0)), belt(&[(0, 0), (8, 0)]), Command::Spawn(worker)];
    let mut world = build(open(9, 3), &commands);
    world.apply(&Command::SetPriority { station: "Seam".into(), priority: Some(1) }).unwrap();
    assert_eq!((rates(&mut world), world.walked()), (vec![15, 15], 0));
    world.apply(&remove(1, 0)).unwrap();
    run(&mut world, 20);
    assert!(!world.has_belt_out(StationId::from_index(0)) && world.walked() > 0);
}

#[test]
fn throughput_follows_what_a_belt_has_carried_lately() {
    let mut world = line();
    let per_cent = |world: &mut World| {
        (0..500).for_each(|_| world.step());
        let Throughput { items, ticks } = world.belts().rows()[BeltId::from_index(0)].throughput(world.now());
        items * 100 / ticks
    };
    assert_eq!(per_cent(&mut world), 100);
    world.apply(&belt_with(&[(4, 2), (4, 0)], 2, Filter::All)).unwrap();
    assert!((49..=50).contains(&per_cent(&mut world)));
    world.apply(&remove(8, 0)).unwrap();
    assert_eq!(per_cent(&mut world), 0);
}

#[test]
fn what_cant_be_built_is_refused_with_its_tile() {
    let rows = ["....#....", "....+....", "....#..~.", "........."];
    let zone = |x, y| {
        let at = Tile::new(x, y);
        Command::Zone(ZoneSpec { from: at, to: at, name: None, storage: Storage::default() })
    };
    let stone = Command::Give(Gift { item: item(SLAG), count: 1, to: Recipient::At(Tile::new(8, 0)) });
    let commands = [place(Quarry, (0, 0)), belt(&[(0, 1), (6, 1)]), zone(0, 3), stone];
    let world = build(on(Grid::from_rows(&rows, Terrain::from_glyph).unwrap()), &commands);
    for (command, message) in [
        (belt(&[(2, 0)]), "a belt's path needs two ends"),
        (
            belt(&[(2, 0), (3, 2)]),
            "the path is not straight from (2, 0) to (3, 2); add a corner, such as (3, 0)",
        ),
        (belt(&[(2, 0), (6, 0)]), "a belt can't cross (4, 0), which is a wall"),
        (belt(&[(6, 2), (8, 2)]), "a belt can't cross (7, 2), which is water"),
        (belt(&[(6, 0), (8, 0)]), "a belt can't cross (8, 0), which has an item on it"),
        (belt(&[(6, 3), (60, 3)]), "a belt can't cross (60, 3), which is off the map"),
        (belt(&[(1, 2), (1, 0), (3, 0)]), "a belt can't cross (1, 1), which is part of S1"),
        (belt(&[(0, 0), (1, 0)]), "the path from (0, 0) never leaves S1"),
        (belt(&[(7, 1), (5, 1)]), "the path runs head on into B1 at (5, 1)"),
        (belt(&[(2, 3), (6, 3), (4, 3)]), "the path runs along itself at (6, 3)"),
        (
            belt_with(&[(2, 3), (6, 3)], 0, Filter::All),
            "a belt's `ticks` is 0; it must be from 1 to 1,000,000",
        ),
        (
            under(&[(2, 3), (2, 3)]),
            "a belt that runs under must come up elsewhere than at (2, 3), where it goes down",
        ),
        (under(&[(2, 0), (4, 0)]), "a belt can't cross (4, 0), which is a wall"),
        (place(Pit, (6, 1)), "(6, 1) has a belt on it"),
        (Command::Wall { at: Tile::new(4, 1) }, "(4, 1) has a belt on it"),
        (Command::Door(DoorSpec { at: Tile::new(5, 1), allow: None }), "(5, 1) has a belt on it"),
    ] {
        assert_eq!(world.vet(&command).unwrap_err().to_string(), message);
    }
}

/// Any one number in the saved belts is changed: the save is refused, or the world runs on soundly.
#[test]
fn a_damaged_save_never_panics() {
    let mut world = line();
    for command in
        [place(Drill, (4, 2)), place(Pit, (5, 2)), belt(&[(4, 2), (4, 0)]), belt(&[(4, 2), (5, 2)])]
    {
        world.apply(&command).unwrap();
    }
    run(&mut world, 12);
    let text = ron::to_string(&world.snapshot().belts).unwrap();
    let mut refused = 0;
    for (at, _) in text.match_indices(|glyph: char| glyph.is_ascii_digit()) {
        for number in ["0", "1", "5", "999", "9223372036854775807"] {
            let Ok(belts) = ron::from_str(&format!("{}{number}{}", &text[..at], &text[at + 1..])) else {
                continue;
            };
            match World::restore(undercroft::world::Snapshot { belts, ..world.snapshot() }) {
                Ok(mut world) => run(&mut world, 3),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 100);
}
