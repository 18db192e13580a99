//! `undercroft test`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use walkdir::WalkDir;

use super::output::{complain, json_number, say};
use super::{Status, Stop};
use crate::analysis::{Outcome, Trial, Verdict};
use crate::scenario::{self, Contents, Origin, Overrides};

#[derive(clap::Args)]
pub struct Test {
    /// Scenarios, saves, names of bundled scenarios, or folders to search for .ron files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the outcome of every expectation as JSON
    #[arg(long)]
    json: bool,
}

/// What came of one file.
enum Finding {
    Tried(Trial),
    Definitions,
    Unreadable(scenario::Error),
}

impl Test {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let origins = self.paths.iter().map(|path| origins(path)).collect::<Result<Vec<_>, _>>()?.concat();
        let (mut statuses, mut reports) = (Vec::new(), Vec::new());
        for origin in &origins {
            let finding = Finding::of(origin);
            if let Finding::Unreadable(error) = &finding {
                complain(error);
            }
            if self.json {
                reports.push(finding.json(origin));
            } else {
                say(finding.text(origin))?;
            }
            statuses.push(finding.status());
        }
        let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
        let [passed, failed, unread] = [Status::Fine, Status::Failed, Status::BadInput].map(count);
        match (self.json, unread) {
            (true, _) => say(Value::Array(reports)),
            (false, 0) => say(format_args!("\n{passed} passed, {failed} failed")),
            (false, _) => say(format_args!("\n{passed} passed, {failed} failed, {unread} could not be read")),
        }?;
        Ok(statuses.into_iter().max().unwrap_or(Status::Fine))
    }
}

fn origins(path: &Path) -> Result<Vec<Origin>, Stop> {
    if !path.is_dir() {
        return Ok(vec![Origin::resolve(path)?]);
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut origins = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let path = entry.map_err(|error| Stop::Other(error.to_string()))?.into_path();
        if path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")) {
            origins.push(Origin::File(path));
        }
    }
    // Passing would hide a wrong path from someone's CI.
    if origins.is_empty() {
        return Err(Stop::Other(format!("there is no .ron file in `{}`", path.display())));
    }
    Ok(origins)
}

impl Finding {
    fn of(origin: &Origin) -> Self {
        match scenario::read(origin, &Overrides::default()) {
            Ok(Contents::Scenario(scenario)) => Self::Tried(Trial::run(scenario.world, &scenario.expect)),
            Ok(Contents::Definitions(..)) => Self::Definitions,
            Err(error) => Self::Unreadable(error),
        }
    }

    fn status(&self) -> Status {
        match self {
            Self::Tried(trial) if !trial.passed() => Status::Failed,
            Self::Tried(_) | Self::Definitions => Status::Fine,
            Self::Unreadable(_) => Status::BadInput,
        }
    }

    fn text(&self, origin: &Origin) -> String {
        match self {
            Self::Unreadable(_) => format!("ERROR {origin}"),
            Self::Definitions => format!("ok    {origin} (only definitions)"),
            Self::Tried(trial) if trial.outcomes.is_empty() && trial.passed() => {
                format!("ok    {origin} (no expectations)")
            }
            Self::Tried(trial) if trial.passed() => {
                let (held, all) = (trial.with(Verdict::Held).count(), trial.outcomes.len());
                let rest = if held < all { "; the rest turn on ticks before the save" } else { "" };
                format!("ok    {origin} ({held} of {all} held by tick {}{rest})", trial.tick)
            }
            Self::Tried(trial) => {
                let failures = trial.to_string();
                failures.lines().fold(format!("FAIL  {origin}"), |text, line| text + "\n      " + line)
            }
        }
    }

    fn json(&self, origin: &Origin) -> Value {
        let (outcomes, error) = match self {
            Self::Tried(trial) => (trial.outcomes.as_slice(), trial.fault.as_ref().map(ToString::to_string)),
            Self::Definitions => ([].as_slice(), None),
            Self::Unreadable(error) => ([].as_slice(), Some(error.message().to_owned())),
        };
        let outcome = |Outcome { expectation, verdict, tick, found }: &Outcome| {
            let found: Value = found.iter().map(|(measure, value)| (measure, json_number(value.0))).collect();
            let held = (*verdict != Verdict::Undecided).then_some(*verdict == Verdict::Held);
            json!({ "expect": expectation.to_string(), "held": held, "tick": tick, "found": found })
        };
        let expectations: Value = outcomes.iter().map(outcome).collect();
        let passed = self.status() == Status::Fine;
        json!({ "file": origin.to_string(), "passed": passed, "error": error, "expectations": expectations })
    }
}
