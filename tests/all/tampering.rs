//! A snapshot that doesn't add up is refused, and one that is accepted is safe to run.

use undercroft::world::{Snapshot, World};

use crate::chaos::{Chaos, seeds};

/// A world in full swing, with jobs of both kinds under way.
fn busy_snapshot() -> Snapshot {
    let mut world =
        undercroft::scenario::from_text(include_str!("../../scenarios/mill-town.ron")).unwrap().world;
    while world.now() < 300 || world.state().jobs.iter().all(|(_, job)| job.in_hand.is_none()) {
        world.step();
    }
    world.snapshot()
}

fn fault_after(tamper: impl FnOnce(&mut Snapshot)) -> String {
    let mut snapshot = busy_snapshot();
    tamper(&mut snapshot);
    World::restore(snapshot).err().expect("the fault is found").to_string()
}

#[test]
fn planted_faults_are_named() {
    assert!(World::restore(busy_snapshot()).is_ok());
    let lost_item =
        fault_after(|it| it.state.counters.items[it.defs.items.find("wheat").unwrap()].given += 1);
    assert!(lost_item.contains("wheat, and there should be"), "{lost_item}");

    let overlap = fault_after(|it| {
        let mut twin = it.state.stations.values().next().unwrap().clone();
        (twin.name, twin.cycle, twin.input, twin.output) = Default::default();
        it.state.stations.insert(twin);
    });
    assert!(overlap.contains("overlaps"), "{overlap}");

    let no_carrier = fault_after(|it| {
        let carrier = it.state.jobs.iter().next().unwrap().1.colonist;
        it.state.colonists.remove(carrier);
    });
    assert!(no_carrier.contains("doesn't exist"), "{no_carrier}");
    assert_eq!(fault_after(|it| _ = it.rooms.pop()), "the rooms are not those of the map");
}

#[test]
fn no_changed_number_makes_a_world_panic() {
    let (mut refused, mut accepted) = (0, 0);
    for seed in seeds(12) {
        let mut chaos = Chaos::new(seed);
        let mut world = chaos.world();
        (0..60).for_each(|_| world.step());
        let text = ron::to_string(&world.snapshot()).unwrap();
        let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        for _ in 0..60 {
            let (mut changed, at) = (text.clone(), digits[chaos.below(digits.len())]);
            changed.replace_range(
                at..=at,
                ["0", "1", "2", "3", "7", "40", "65535", "4000000000"][chaos.below(8)],
            );
            let Some(mut world) = ron::from_str(&changed).ok().and_then(|it| World::restore(it).ok()) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            (0..40).for_each(|_| world.step());
        }
    }
    assert!(refused > 100 && accepted > 100, "{refused} refused and {accepted} accepted");
}

#[test]
fn a_job_for_a_recipe_that_its_station_lacks_is_refused() {
    let text = r#"(items: {"ore": ()}, map: Open(9, 3), policy: (targets: {"ore": 5}),
        recipes: {"dig": (ticks: 5, outputs: {"ore": 1}), "idle": (ticks: 5)},
        stations: {"pit": (recipes: ["dig"], stand: (0, 1))},
        placed: [(kind: "pit", at: (0, 0))], colonists: [(at: (8, 2))])"#;
    let mut world = undercroft::scenario::from_text(text).unwrap().world;
    world.step();
    let saved = ron::to_string(&world.snapshot()).unwrap();
    let id = |name| ron::to_string(&world.defs().recipes.find(name).unwrap()).unwrap();
    let [dig, idle] = ["dig", "idle"].map(|name| format!("recipe:{},delivery", id(name)));
    let changed = saved.replace(&dig, &idle);
    assert_ne!(changed, saved);
    let fault = World::restore(ron::from_str(&changed).unwrap()).err().expect("the fault is found");
    assert_eq!(fault.to_string(), "J1 refers to something that doesn't exist");
}
