//! The set-up of a world as it now stands, written as a scenario.

mod basis;
pub(super) mod commands;
mod convert;
pub(super) mod definitions;
mod entries;
mod game;
pub(super) mod layout;
mod renaming;
mod run;

use std::path::Path;

pub use self::basis::Basis;
pub use self::convert::{Converted, convert};
pub(super) use self::layout::lay_out;
use self::renaming::Renaming;
pub use self::run::{Run, translate};
use super::format::{self, Expect, File, Map, Order};
use super::resolve::DEFAULT_SEED;
use super::write::{self, Kind};
use super::{Error, Scenario};
use crate::base::{Grid, Terrain, Tick};
use crate::world::{Command, Policy};

/// Writes [`to_text`] to a file, which is replaced only if it is a scenario with no comments to lose.
pub fn export(scenario: &Scenario, path: &Path) -> Result<(), Error> {
    write::replace(path, Kind::Scenario, &to_text(scenario)?)
}

/// A scenario whose tick 0 has all that stands in the world now, and the rest of its script.
///
/// Jobs, needs and counters start afresh. Commands and expectations about what is gone are left out.
pub fn to_text(scenario: &Scenario) -> Result<String, Error> {
    write_out(&describe(scenario), "this set-up")
}

fn write_out(file: &File, what: &str) -> Result<String, Error> {
    let text = lay_out(file);
    // Play can reach what no file may say, such as a stove in a room that has stopped being a kitchen.
    match super::from_text(&text) {
        Ok(_) => Ok(text),
        Err(error) => Err(Error::new(format!("{what} can't be written as a scenario: {}", error.message()))
            .noting("a save can hold it")),
    }
}

pub(super) fn describe(Scenario { name, about, world, expect, .. }: &Scenario) -> File {
    let (state, defs, usual) = (world.state(), world.defs(), Policy::default());
    let renaming = Renaming::new(world);
    let ahead = |(tick, command): &(Tick, Command)| {
        Some((tick - world.now(), renaming.order(commands::order(command.clone(), defs))?))
    };
    let then = state.then.iter().filter_map(ahead).map(|(tick, order)| (tick, Order::Then(order.into())));
    let script = state.script.iter().filter_map(ahead).chain(then);
    let expect = expect.iter().filter_map(|it| Some(Expect::new(it.when, renaming.expression(&it.expr)?)));
    File {
        name: unless(name.clone(), String::new()),
        about: unless(about.clone(), String::new()),
        seed: unless(state.seed, DEFAULT_SEED),
        map: Some(map(world.terrain())),
        rooms: entries::rooms(world, &renaming),
        doors: entries::doors(world, &renaming),
        placed: entries::placed(world),
        belts: entries::belts(world),
        zones: entries::zones(world),
        routes: entries::routes(world, &renaming),
        stock: entries::stock(world, &renaming),
        colonists: entries::colonists(world),
        policy: format::Policy {
            reach: unless(state.policy.reach, usual.reach),
            patience: unless(state.policy.patience, usual.patience),
            flow: unless(state.policy.flow, usual.flow),
            assign: unless(state.policy.assign, usual.assign),
            targets: commands::targets(&state.policy.targets, defs),
        },
        goal: game::goal(world, &renaming),
        game: game::game(world),
        script: game::openings(world).chain(script).collect(),
        expect: expect.collect(),
        ..definitions::describe(defs)
    }
}

fn map(terrain: &Grid<Terrain>) -> Map {
    if terrain.iter().all(|(_, &tile)| tile == Terrain::Floor) {
        Map::Open(terrain.width().into(), terrain.height().into())
    } else {
        Map::Drawn(terrain.to_rows())
    }
}

/// A default goes without saying.
fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}
