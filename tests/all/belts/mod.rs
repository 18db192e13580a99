//! Belts: the rules by example, and random networks against a model that moves tile by tile.

mod examples;
mod model;
mod model_zones;
mod random;

use std::sync::Arc;

use undercroft::base::{Grid, Id, Offset, Ratio, Terrain, Tick, Tile};
use undercroft::defs::{Amount, Defs, ItemKind, ItemKindId, Recipe, StationKind, StationKindId};
use undercroft::sim::Setup;
use undercroft::world::{BeltSpec, Command, Filter, Placement, Policy, World};

const ORE: usize = 0;
const SLAG: usize = 1;

/// The kinds of station in [`defs`], each with one recipe.
#[derive(Clone, Copy, Debug)]
enum Kind {
    Drill,
    SlagHeap,
    /// Two by two, and yields two ore and a slag.
    Quarry,
    Pit,
    /// Two by two, and takes an ore every third tick.
    SlowPit,
    SlagPit,
    /// Two by two, with a cap on its inputs in all.
    Mixer,
    /// Turns ore into slag.
    Burner,
    /// The only one that needs a worker.
    Seam,
}

fn item(index: usize) -> ItemKindId {
    ItemKindId::from_index(index)
}

fn defs() -> Defs {
    let amounts = |counts: [u32; 2]| {
        let listed = counts.into_iter().enumerate().filter(|&(_, count)| count > 0);
        listed.map(|(index, count)| Amount { item: item(index), count: u64::from(count).into() }).collect()
    };
    let mut defs = Defs::default();
    for name in ["ore", "slag"] {
        defs.items.push(ItemKind { name: name.into(), ..ItemKind::default() });
    }
    let small = StationKind::default;
    let large = || StationKind { size: (2, 2), ..small() };
    let mixer =
        StationKind { input_cap: [(item(ORE), 3), (item(SLAG), 3)].into(), input_total: Some(4), ..large() };
    for (kind, ticks, inputs, outputs, station) in [
        (Kind::Drill, 1, [0, 0], [1, 0], small()),
        (Kind::SlagHeap, 3, [0, 0], [0, 1], small()),
        (Kind::Quarry, 2, [0, 0], [2, 1], large()),
        (Kind::Pit, 1, [1, 0], [0, 0], small()),
        (Kind::SlowPit, 3, [1, 0], [0, 0], large()),
        (Kind::SlagPit, 2, [0, 1], [0, 0], small()),
        (Kind::Mixer, 2, [2, 1], [2, 0], mixer),
        (Kind::Burner, 1, [1, 0], [0, 1], small()),
        (Kind::Seam, 4, [0, 0], [1, 0], StationKind { stand: Some(Offset::new(0, 1)), ..small() }),
    ] {
        let name = format!("{kind:?}");
        let (inputs, outputs) = (amounts(inputs), amounts(outputs));
        let recipe = defs.recipes.push(Recipe {
            name: name.clone(),
            ticks: ticks.into(),
            inputs,
            outputs,
            ..Recipe::default()
        });
        defs.stations.push(StationKind { name, recipes: vec![recipe], ..station });
    }
    defs
}

fn open(width: u16, height: u16) -> Setup {
    on(Grid::filled(width, height, Terrain::Floor))
}

fn on(terrain: Grid<Terrain>) -> Setup {
    Setup::new(Arc::new(defs()), terrain, Policy::default(), 1)
}

fn build(mut setup: Setup, commands: &[Command]) -> World {
    commands.iter().for_each(|command| setup.run(command).unwrap());
    setup.start(Vec::new())
}

fn place(kind: Kind, at: impl Into<Tile>) -> Command {
    let kind = StationKindId::from_index(kind as usize);
    Command::Place(Placement::new(kind, at.into()))
}

fn belt_with(path: &[(u16, u16)], ticks: Tick, filter: Filter) -> Command {
    Command::Belt(BeltSpec {
        path: path.iter().map(|&corner| corner.into()).collect(),
        ticks: ticks.into(),
        filter,
        under: false,
    })
}

fn belt(path: &[(u16, u16)]) -> Command {
    belt_with(path, 1, Filter::All)
}

fn under(path: &[(u16, u16)]) -> Command {
    let Command::Belt(spec) = belt(path) else { unreachable!() };
    Command::Belt(BeltSpec { under: true, ..spec })
}

fn only(index: usize) -> Filter {
    Filter::Only([item(index)].into())
}
