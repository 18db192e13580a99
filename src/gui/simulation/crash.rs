//! What is kept when the simulation panics: enough to make it panic again.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use crate::base::Tick;
use crate::defs::Defs;
use crate::history::{BranchId, History};
use crate::scenario::{self, Run, Scenario};
use crate::world::Command;

/// What the engine is in the middle of, where its history would not tell.
#[derive(Default)]
pub(super) enum Attempt {
    #[default]
    Step,
    /// A command is vetted before it is logged. With it, the length of the log before.
    Give(Command, usize),
    /// A replay works on a world of its own.
    Go(BranchId, Tick),
    Reload(Box<Scenario>),
}

#[derive(Clone)]
pub struct Crash {
    pub message: String,
    /// The panic came at this tick or before.
    end: Tick,
    commands: Vec<(Tick, Command, bool)>,
    /// What the commands' ids refer to.
    defs: Arc<Defs>,
    /// The edited scenario that the run was being replayed on.
    edited: Option<Box<Scenario>>,
}

impl Crash {
    /// It reads only the clock, the definitions and the log, since the panic may have left the rest broken.
    pub(super) fn of(panic: &(dyn Any + Send), history: &History, attempt: Attempt) -> Self {
        let message = panic.downcast_ref::<&str>().copied();
        let message = message.or(panic.downcast_ref::<String>().map(String::as_str)).unwrap_or("a panic");
        let (branch, end) = match attempt {
            // A step may fail before it has moved the clock.
            Attempt::Step => (history.branch(), history.now() + 1),
            Attempt::Go(id, tick) => {
                (history.branches().iter().find(|it| it.id == id).unwrap_or(history.branch()), tick)
            }
            Attempt::Give(..) | Attempt::Reload(_) => (history.branch(), history.now()),
        };
        let given = branch.commands().take_while(|it| it.tick <= end);
        let mut commands: Vec<_> = given.map(|it| (it.tick, it.command.clone(), it.was_refused)).collect();
        let mut edited = None;
        match attempt {
            Attempt::Give(command, before) if commands.len() <= before => {
                commands.push((end, command, false))
            }
            Attempt::Reload(scenario) => {
                commands.retain(|(.., was_refused)| !was_refused);
                edited = Some(scenario);
            }
            _ => {}
        }
        Self { message: message.into(), end, commands, defs: Arc::clone(history.world().defs()), edited }
    }

    /// Writes the run as a test that goes as far as the panic.
    pub fn export(&self, opened: &Scenario, path: &Path) -> Result<(), scenario::Error> {
        let opened = self.edited.as_deref().unwrap_or(opened);
        let mut commands = self.commands.clone();
        if self.defs != *opened.world.defs() {
            let translate = scenario::translate(&self.defs, opened.world.defs());
            commands.retain_mut(|(_, command, _)| {
                command.is_sound(&self.defs) && translate(command).map(|new| *command = new).is_ok()
            });
        }
        let about =
            format!("Undercroft {} stopped here on a fault: {}", env!("CARGO_PKG_VERSION"), self.message);
        Run { opened, commands, expect: Vec::new() }.export_fatal(self.end, about, path)
    }
}
