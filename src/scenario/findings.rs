//! The faults that `check` finds, each with the line that a designer would edit.

use super::format::{File, Order};
use super::problem::Problem;
use super::{Basis, Error};
use crate::analysis::check::{self, Citation, Fault};
use crate::defs::{Defs, ItemKindId};
use crate::world::World;

pub struct Finding {
    pub fault: Fault,
    /// The same, with its file and line if it has any: a save has none.
    pub report: Error,
}

/// Checks a world that came from `basis`, as it now stands. While a file of definitions has nothing placed
/// on its empty map, it is the definitions that are checked.
pub fn check(world: &World, basis: &Basis) -> Vec<Finding> {
    let is_bare = !basis.has_map() && world.state().stations.values().next().is_none();
    let (faults, scripted) = match is_bare {
        true => (check::check_definitions(world.defs()), world.clone()),
        false => check::check(world),
    };
    let locate = |fault: Fault| {
        let path = basis.file().map(|file| path_to(fault.cites, file, &scripted)).unwrap_or_default();
        let problem = Problem { path: path.into(), ..Problem::new(&fault.text) };
        Finding { report: basis.report(problem).coded(fault.code.name()), fault }
    };
    faults.into_iter().map(locate).collect()
}

fn path_to(citation: Citation, file: &File, world: &World) -> Vec<String> {
    let defs: &Defs = world.defs();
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
            let placing = |at| {
                entry(
                    file,
                    "placed",
                    &file.placed,
                    |order| if let Order::Place(it) = order { Some(it) } else { None },
                    |it| it.kind == *kind && it.at == at,
                )
            };
            placing(Some(station.at))
                .or_else(|| placing(None))
                .unwrap_or_else(|| path(&["stations", kind], None))
        }
        Citation::Belt(id) => {
            let belt = &world.belts().rows()[id];
            let is_it = |it: &super::format::Belt| {
                it.path.first() == belt.path.first() && it.path.last() == belt.path.last()
            };
            entry(
                file,
                "belts",
                &file.belts,
                |order| if let Order::Belt(it) = order { Some(it) } else { None },
                is_it,
            )
            .unwrap_or_default()
        }
    }
}

/// The path to an entry of a list, or else to the same as a command of the script.
fn entry<T>(
    file: &File,
    title: &str,
    list: &[T],
    as_entry: fn(&Order) -> Option<&T>,
    is_it: impl Fn(&T) -> bool,
) -> Option<Vec<String>> {
    let is_scripted = |(_, order): &(_, Order)| {
        as_entry(if let Order::Then(order) = order { order } else { order }).is_some_and(&is_it)
    };
    let listed = list.iter().position(&is_it).map(|index| (title, index));
    let (title, index) = listed.or_else(|| Some(("script", file.script.iter().position(is_scripted)?)))?;
    Some(vec![title.to_owned(), index.to_string()])
}
