//! `undercroft check`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::output::{note, say};
use super::{Status, Stop};
use crate::scenario::{self, Finding, Origin};

#[derive(clap::Args)]
pub struct Check {
    /// A scenario, a file of definitions, a recipe table, a save, or the name of a bundled scenario
    file: PathBuf,
    /// Print the faults as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let scenario = scenario::open(&Origin::resolve(&self.file)?)?;
        note(scenario.basis.notes());
        let findings = scenario::check(&scenario.world, &scenario.basis);
        if self.json {
            say(findings.iter().map(as_json).collect::<Value>())?;
        } else {
            findings.iter().try_for_each(|finding| say(format_args!("{}\n", finding.report)).map(drop))?;
            say(match findings.len() {
                0 => "No faults found.".to_owned(),
                1 => "1 fault found.".to_owned(),
                count => format!("{count} faults found."),
            })?;
        }
        Ok(if findings.is_empty() { Status::Fine } else { Status::Failed })
    }
}

fn as_json(Finding { fault, report }: &Finding) -> Value {
    json!({
        "code": fault.code.name(),
        "subject": fault.subject,
        "text": fault.text,
        "file": report.file(),
        "line": report.line(),
    })
}
