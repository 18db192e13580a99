//! The faults that `check` finds, each with the line that a designer would edit.

use std::collections::HashMap;

use super::format::{Belt, File, Order, Placed};
use super::problem::Problem;
use super::{Basis, Error, Scenario};
use crate::analysis::check::{self, Citation, Fault};
use crate::base::Tile;
use crate::defs::{Defs, ItemKindId};
use crate::world::World;

/// A fault of design, and where it is written.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What is wrong, and with what.
    pub fault: Fault,
    /// The same, with its file and line if it has any: a save has none.
    pub report: Error,
}

impl Scenario {
    /// Finds faults of design without running, as `undercroft check` does.
    pub fn check(&self) -> Vec<Finding> {
        check(&self.world, &self.basis)
    }
}

/// Checks a world that came from `basis`, as it now stands. While a file of definitions has nothing placed
/// on its empty map, it is the definitions that are checked.
pub fn check(world: &World, basis: &Basis) -> Vec<Finding> {
    let is_bare = !basis.has_map() && world.state().stations.values().next().is_none();
    let (faults, scripted) = match is_bare {
        true => (check::check_definitions(world.defs()), world.clone()),
        false => check::check(world),
    };
    let written = basis.file().filter(|_| !faults.is_empty()).map(Written::in_file);
    let locate = |fault: Fault| {
        let path = written.as_ref().map(|it| path_to(fault.cites, it, &scripted)).unwrap_or_default();
        let problem = Problem { path: path.into(), ..Problem::new(&fault.text) };
        Finding { report: basis.report(problem).coded(fault.code.name()), fault }
    };
    faults.into_iter().map(locate).collect()
}

/// A list of the file, and a place in it.
type Place = (&'static str, usize);

/// The first entry, or else the first command of the script, that makes each station and belt.
struct Written<'a> {
    file: &'a File,
    stations: HashMap<(&'a str, Option<Tile>), Place>,
    belts: HashMap<[Option<&'a Tile>; 2], Place>,
}

impl<'a> Written<'a> {
    fn in_file(file: &'a File) -> Self {
        let (mut stations, mut belts) = (HashMap::new(), HashMap::new());
        let mut station = |it: &'a Placed, place| _ = stations.entry((&*it.kind, it.at)).or_insert(place);
        let mut belt = |it: &'a Belt, place| _ = belts.entry(ends(&it.path)).or_insert(place);
        file.placed.iter().enumerate().for_each(|(index, it)| station(it, ("placed", index)));
        file.belts.iter().enumerate().for_each(|(index, it)| belt(it, ("belts", index)));
        for (index, (_, order)) in file.script.iter().enumerate() {
            match if let Order::Then(order) = order { order } else { order } {
                Order::Place(it) => station(it, ("script", index)),
                Order::Belt(it) => belt(it, ("script", index)),
                _ => {}
            }
        }
        Self { file, stations, belts }
    }
}

fn ends(path: &[Tile]) -> [Option<&Tile>; 2] {
    [path.first(), path.last()]
}

fn path_to(citation: Citation, Written { file, stations, belts }: &Written, world: &World) -> Vec<String> {
    let defs: &Defs = world.defs();
    let entry = |&(list, index): &Place| vec![list.to_owned(), index.to_string()];
    let path = |steps: &[&str], item: Option<ItemKindId>| {
        steps.iter().copied().chain(item.map(|item| &*defs.items[item].name)).map(str::to_owned).collect()
    };
    match citation {
        Citation::Need(need) => path(&["needs", &defs.needs[need].name], None),
        Citation::Cap(item) => path(&["items", &defs.items[item].name, "cap"], None),
        Citation::Recipe(recipe, field, item) => {
            path(&["recipes", &defs.recipes[recipe].name, field], Some(item))
        }
        Citation::Kind(kind, field, item) => path(&["stations", &defs.stations[kind].name, field], item),
        Citation::Toll(item) => {
            let room = file.rooms.iter().position(|room| room.cost.contains_key(&defs.items[item].name));
            room.map_or_else(
                || path(&["spawn"], None),
                |room| path(&["rooms", &room.to_string(), "cost"], Some(item)),
            )
        }
        Citation::Station(id) => {
            let station = &world.state().stations[id];
            let kind = &defs.stations[station.kind].name;
            // One that was placed by room has no tile written, and one placed in the window no entry.
            let placing = |at| stations.get(&(kind.as_str(), at)).map(entry);
            placing(Some(station.at))
                .or_else(|| placing(None))
                .unwrap_or_else(|| path(&["stations", kind], None))
        }
        Citation::Belt(id) => belts.get(&ends(&world.belts().rows()[id].path)).map(entry).unwrap_or_default(),
    }
}
