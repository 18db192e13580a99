//! The command line. It holds no rules: each command is a few calls to the library.

mod open;
mod output;
mod path;
mod run;
mod summary;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::output::complain;
use crate::scenario;

/// A workbench for people who design colony and factory games.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "undercroft", version, args_conflicts_with_subcommands = true, after_help = after_help())]
struct Arguments {
    /// A scenario, a save, or the name of a bundled scenario
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Takes some steps without a window, and prints a summary
    Run(run::Run),
    /// Checks the expectations of files and folders, with invariants on
    Test(test::Test),
    /// Answers each `x1 y1 x2 y2` line of standard input with the cost of that walk
    Path(path::Path),
}

/// How a command ended, from best to worst. The number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// An expectation or an invariant.
    Failed = 1,
    BadInput = 2,
}

/// What stops a command short. All of these count as bad input.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    File(#[from] scenario::Error),
    #[error("error: {0}")]
    Io(#[from] std::io::Error),
    #[error("error: {0}")]
    Other(String),
}

/// Reads the process's arguments and does what they say.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => open::window(arguments.file),
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Test(test)) => test.execute(),
        Some(Command::Path(path)) => path.execute(),
    };
    ExitCode::from(outcome.inspect_err(complain).unwrap_or(Status::BadInput) as u8)
}

fn after_help() -> String {
    let names: Vec<_> = scenario::bundled().iter().map(|it| it.name).collect();
    format!(
        "Bundled scenarios: {}\n\nExit status: 0 fine, 1 an expectation or invariant failed, 2 bad input or usage",
        names.join(", ")
    )
}
