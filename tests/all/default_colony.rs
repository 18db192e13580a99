use undercroft::scenario::{self, Origin};
use undercroft::world::World;

fn produced_and_stock(world: &World, item: &str) -> (u64, u64) {
    let flow = world.state().counters.items[world.defs().items.find(item).unwrap()];
    (flow.produced, flow.stock())
}

#[test]
fn the_default_colony_is_fed_rested_and_busy_after_a_hundred_days() {
    let mut world = scenario::load(&Origin::Bundled(scenario::bundled()[0].name)).unwrap().world;
    let mut run_days = |days| {
        for _ in 0..days * world.defs().clock.ticks_per_day {
            world.step();
            world.check().unwrap();
        }
        world.clone()
    };
    let (before, after) = (run_days(95), run_days(5));

    for (id, need) in after.defs().needs.iter() {
        let arose = 5 * need.hours.len() as u64 * u64::from(after.colonist_count());
        let met = after.state().counters.satisfied[id] - before.state().counters.satisfied[id];
        // A late riser's breakfast may fall on either side of the count.
        assert!(met.abs_diff(arose) <= arose / 20, "{} was met {met} times of {arose}", need.name);
    }
    for item in after.defs().items.values().map(|item| &item.name) {
        let (produced, stock) = produced_and_stock(&after, item);
        assert!(produced > produced_and_stock(&before, item).0, "no more {item} is being made");
        assert!(stock < 30, "{stock} {item} have piled up");
    }
}
