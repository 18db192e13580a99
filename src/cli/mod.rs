//! The command line. It holds no rules: each command is a few calls to the library.

mod check;
mod convert;
mod graph;
mod input;
mod map;
mod measure;
mod open;
mod output;
mod path;
mod rates;
mod run;
mod summary;
mod sweep;
mod target;
mod test;
mod why;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::complain;
use crate::analysis::Unknown;
use crate::scenario::{self, Origin};

/// A workbench for people who design colony and factory games.
/// With no command it opens the window, on FILE: a scenario, a save, or a bundled scenario's name.
#[derive(Parser)]
#[command(verbatim_doc_comment)]
#[command(name = "undercroft", version, after_help = after_help())]
#[command(override_usage = "undercroft [FILE]\n       undercroft <COMMAND>")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Takes some steps without a window, and prints a summary
    Run(run::Run),
    /// Checks the expectations of files and folders, with invariants on
    Test(test::Test),
    /// Finds faults of design without running
    Check(check::Check),
    /// Takes some steps, and explains one thing or every stall, down to its root cause
    Why(why::Why),
    /// Sets planned rates beside actual ones, and says where the difference went
    Report(measure::Report),
    /// Prints production, consumption, stock, utilisation and lead time over a run, as CSV
    Plot(measure::Plot),
    /// Runs every combination of some values, with several seeds, on all cores
    Sweep(sweep::Sweep),
    /// Puts the shards of a sweep together
    Merge(sweep::Merge),
    /// Writes the definitions of RON, a CSV table or FactorioLab JSON as RON or CSV
    Convert(convert::Convert),
    /// Works out the stations and supplies that a rate needs, or the most that the placed ones can make
    Rates(rates::Rates),
    /// Prints a generated map, as rows of # wall, . floor, + door and ~ water
    Map(map::Map),
    /// Prints the chain of items and recipes as SVG or DOT, with what flows along it
    Graph(graph::Graph),
    /// Answers each `x1 y1 x2 y2` line of standard input with the cost of that walk
    Path(path::Path),
    /// Prints a script that completes commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

/// How a command ended, from best to worst. The number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// An expectation, a check or an invariant.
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
        None => open::window(None),
        Some(Command::Other(words)) => match &words[..] {
            [file] => open::window(Some(file.into())),
            words => Err(not_a_command(&words[0])),
        },
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Test(test)) => test.execute(),
        Some(Command::Check(check)) => check.execute(),
        Some(Command::Why(why)) => why.execute(),
        Some(Command::Report(report)) => report.execute(),
        Some(Command::Plot(plot)) => plot.execute(),
        Some(Command::Sweep(sweep)) => sweep.execute(),
        Some(Command::Merge(merge)) => merge.execute(),
        Some(Command::Convert(convert)) => convert.execute(),
        Some(Command::Rates(rates)) => rates.execute(),
        Some(Command::Map(map)) => map.execute(),
        Some(Command::Graph(graph)) => graph.execute(),
        Some(Command::Path(path)) => path.execute(),
        Some(Command::Completions { shell }) => completions(shell),
    };
    ExitCode::from(outcome.inspect_err(complain).unwrap_or(Status::BadInput) as u8)
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Stop> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "undercroft", &mut script);
    output::say(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::Fine)
}

fn not_a_command(word: &OsString) -> Stop {
    let shown = word.to_string_lossy();
    Stop::Other(if Origin::resolve(word).is_ok() {
        format!("the window takes one file and no flags; did you mean `undercroft run {shown} …`?")
    } else {
        Unknown::new("command", &shown, Arguments::command().get_subcommands().map(clap::Command::get_name))
            .to_string()
    })
}

fn after_help() -> String {
    let names: Vec<_> = scenario::bundled_names().collect();
    format!(
        "Bundled scenarios: {}\n\nExit status: 0 fine, 1 an expectation, check or invariant failed, 2 bad input or usage",
        names.join(", ")
    )
}
