//! A run written as a test: the file that it began from, with the commands given since in its script.

use std::path::Path;

use super::{commands, lay_out, write_out};
use crate::analysis::{Expectation, Expr, Vocabulary, When};
use crate::base::{MAX_SIDE, Tick, Tile};
use crate::defs::Defs;
use crate::scenario::format::{Expect, File, Order};
use crate::scenario::write::{self, Kind};
use crate::scenario::{Error, Scenario, resolve, save};
use crate::world::Command;

/// The commands given to a scenario as it ran, and what is to be true of the outcome.
pub struct Run<'a> {
    pub opened: &'a Scenario,
    /// In order, each with whether it was refused.
    pub commands: Vec<(Tick, Command, bool)>,
    pub expect: Vec<Expectation>,
}

impl Run<'_> {
    /// Writes a file that repeats the run exactly: a scenario, or a save if the run began from one.
    pub fn export(&self, path: &Path) -> Result<(), Error> {
        match &self.opened.basis.file {
            Some(file) => write::replace(path, Kind::Scenario, &write_out(&self.describe(file), "this run")?),
            None => save(&self.as_save(), path),
        }
    }

    /// As [`Self::export`] for a run that panics by the tick `end`. Nothing is tried out, for that reason.
    pub fn export_fatal(mut self, end: Tick, about: String, path: &Path) -> Result<(), Error> {
        let start = self.opened.world.now();
        // A save has its own tick's commands carried out, and the fatal one must be left to its script.
        if self.opened.basis.is_save()
            && let Some((tick, ..)) = self.commands.last_mut().filter(|_| end == start)
        {
            *tick += 1;
        }
        let end = end.max(start + 1);
        let expr =
            Expr::compile(&format!("tick == {end}"), self.opened.world.defs()).expect("it is well formed");
        self.expect.push(Expectation { when: When::At(end), expr });
        match &self.opened.basis.file {
            Some(file) => {
                let file = File { about: Some(about), ..self.describe(file) };
                write::replace(path, Kind::Scenario, &lay_out(&file))
            }
            None => save(&Scenario { about, ..self.as_save() }, path),
        }
    }

    fn describe(&self, opened: &File) -> File {
        let defs = self.opened.world.defs();
        let mut file = File { expect: self.expect.iter().map(Expect::from).collect(), ..opened.clone() };
        let (mut vocabulary, resolve) = (Vocabulary::of(&self.opened.world), resolve::commands_for(defs));
        for (tick, command, was_refused) in &self.commands {
            let is_known = |mut order: Order| {
                resolve(&order).is_ok()
                    && order
                        .mentions()
                        .into_iter()
                        .all(|(_, role, name)| vocabulary.check(role, name).is_ok())
            };
            let is_writable = command.is_sound(defs) && is_known(commands::order(command.clone(), defs));
            let command = if *was_refused && !is_writable { &REFUSED } else { command };
            vocabulary.learn(command);
            file.script.push((*tick, Order::Then(commands::order(command.clone(), defs).into())));
        }
        file
    }

    fn as_save(&self) -> Scenario {
        let mut scenario = Scenario { expect: self.expect.clone(), ..self.opened.clone() };
        let world = &mut scenario.world;
        for (tick, command, _) in &self.commands {
            let command = if command.is_sound(world.defs()) { command } else { &REFUSED };
            if *tick == world.now() {
                world.apply(command).ok();
            } else {
                world.script_then([(*tick, command.clone())]);
            }
        }
        scenario
    }
}

/// A refusal counts, so this stands in for a refused command that no file may hold.
const REFUSED: Command = Command::Dig { at: Tile::new(MAX_SIDE, MAX_SIDE) };

/// Turns commands for one set of definitions into commands for another, by the names of the kinds.
pub fn translate<'a>(old: &'a Defs, new: &Defs) -> impl Fn(&Command) -> Result<Command, String> + use<'a> {
    let resolve = resolve::commands_for(new);
    move |command| resolve(&commands::order(command.clone(), old)).map_err(|problem| problem.message)
}
