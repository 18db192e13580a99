//! Chains, problems and fixes.

mod chains;
mod choice;
mod fixes;
mod keys;
mod problems;
mod random;

use undercroft::analysis::Chronicle;
use undercroft::scenario::{self, Origin};
use undercroft::world::World;

const DEFINITIONS: &str = r#"
    items: {"ore": (), "coal": (), "iron": (), "slag": ()},
    recipes: {
        "dig": (ticks: 5, outputs: {"ore": 1}),
        "char": (ticks: 40, outputs: {"coal": 1}),
        "melt": (ticks: 20, inputs: {"ore": 1}),
        "gulp": (ticks: 1, inputs: {"ore": 1}),
        "smelt": (ticks: 5, inputs: {"ore": 1, "coal": 1}),
        "cast": (ticks: 5, inputs: {"ore": 1}, outputs: {"iron": 1}),
        "grind": (ticks: 5, inputs: {"iron": 1}, outputs: {"ore": 1}),
        "eat": (ticks: 5, inputs: {"ore": 1}, satisfies: "hunger"),
        "feast": (ticks: 2000, satisfies: "hunger"),
    },
    stations: {
        "drill": (recipes: ["dig"]),
        "pit": (recipes: ["dig"], stand: (0, 1)),
        "kiln": (recipes: ["char"]),
        "pot": (recipes: ["melt"]),
        "chute": (recipes: ["gulp"]),
        "furnace": (recipes: ["smelt"]),
        "hopper": (recipes: ["smelt"], input_cap: {"ore": 2}, input_total: 2),
        "caster": (recipes: ["cast"]),
        "grinder": (recipes: ["grind"]),
        "table": (recipes: ["eat"], stand: (0, 1)),
        "throne": (recipes: ["feast"], stand: (0, 1)),
    },
"#;

/// A scenario with the definitions above and these fields. Hunger arises only if they say when.
fn world(fields: &str) -> World {
    let needs = if fields.contains("needs:") { "" } else { r#"needs: {"hunger": ()},"# };
    let map = if fields.contains("map:") { "" } else { "map: Open(12, 6)," };
    scenario::from_text(&format!("({DEFINITIONS}{needs}{map}{fields})"))
        .unwrap_or_else(|it| panic!("{it}"))
        .world
}

fn bundled(name: &'static str) -> World {
    scenario::load(&Origin::Bundled(name)).unwrap().world
}

fn after(ticks: u64, mut world: World) -> World {
    (0..ticks).for_each(|_| world.step());
    world
}

/// Records a run, and shows each tick of it to `look`.
fn record(mut world: World, ticks: u64, mut look: impl FnMut(&World, &Chronicle)) -> (World, Chronicle) {
    let mut chronicle = Chronicle::begin(&mut world);
    for _ in 0..ticks {
        world.step();
        chronicle.record(&world);
        look(&world, &chronicle);
    }
    (world, chronicle)
}
