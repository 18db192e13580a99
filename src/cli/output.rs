//! Results go to standard output, and all else to standard error. Neither closing is a panic.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::analysis::Value;
use crate::base::Tick;
use crate::scenario::Sheet;

/// Prints a line, and tells whether anyone is still reading: `head` leaves early, and that is no error.
pub fn say(line: impl Display) -> io::Result<bool> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}

pub fn complain(line: &impl Display) {
    to_stderr(format_args!("{line}\n"));
}

/// What an import left out, and the like.
pub fn note(notes: &[String]) {
    notes.iter().for_each(|note| complain(&format_args!("note: {note}")));
}

fn to_stderr(text: impl Display) {
    // There is nowhere left to report that this failed.
    let _ = write!(io::stderr(), "{text}");
}

/// A number as JSON: whole if it is, and `null` if it is undefined or infinite.
pub fn json_number(value: f64) -> serde_json::Value {
    Value(value).json()
}

/// The flags that choose something other than a table.
#[derive(clap::Args, Clone, Copy)]
pub struct Layout {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

/// As [`say`], for CSV whose first row is its headings.
pub fn say_sheet(rows: Vec<Vec<String>>) -> io::Result<bool> {
    say(Sheet::from_iter(rows).into_text().trim_end_matches('\n'))
}

/// Rows of equal length as lines, with the first column to the left and the others to the right.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(widest).collect();
    // Not a format's own padding, whose width is limited.
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.chars().count());
        if column == 0 { format!("{text}{padding}") } else { format!("  {padding}{text}") }
    };
    Vec::from_iter(rows.iter().map(|row| String::from_iter(row.iter().enumerate().map(cell)))).join("\n")
}

/// The steps of a run. If it is a long one, a line counts them, on a terminal only.
pub fn counted(ticks: Tick) -> impl Iterator<Item = Tick> {
    let mut progress = Progress::new(ticks);
    (0..ticks).inspect(move |&done| progress.update(done))
}

struct Progress {
    total: Tick,
    next_due: Option<Instant>,
    width: usize,
}

impl Progress {
    const PERIOD: Duration = Duration::from_millis(250);

    fn new(total: Tick) -> Self {
        Self { total, next_due: io::stderr().is_terminal().then(|| Instant::now() + Self::PERIOD), width: 0 }
    }

    fn update(&mut self, done: Tick) {
        if self.next_due.is_some_and(|due| Instant::now() >= due) {
            let line = format!("{done} of {} ticks", self.total);
            to_stderr(format_args!("\r{line}"));
            (self.next_due, self.width) = (Some(Instant::now() + Self::PERIOD), line.len());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            to_stderr(format_args!("\r{:1$}\r", "", self.width));
        }
    }
}
