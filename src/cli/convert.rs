//! `undercroft convert`

use std::path::PathBuf;

use super::output::{note, say};
use super::{Status, Stop};
use crate::scenario::{self, Converted, Origin};

#[derive(clap::Args)]
pub struct Convert {
    /// RON, a CSV table, FactorioLab JSON, a save, or the name of a bundled scenario
    #[arg(value_name = "IN")]
    from: PathBuf,
    /// The file to write, ending in .ron or .csv
    out: PathBuf,
    /// Replace OUT if it holds something else
    #[arg(long)]
    force: bool,
    /// Print the counts and notes as JSON
    #[arg(long)]
    json: bool,
}

impl Convert {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let Converted { recipes, stations, notes } =
            scenario::convert(&Origin::resolve(&self.from)?, &self.out, self.force)?;
        note(&notes);
        if self.json {
            say(serde_json::json!({ "recipes": recipes, "stations": stations, "notes": notes }))?;
        } else {
            let plural = if recipes == 1 { "" } else { "s" };
            say(format!("Wrote {recipes} recipe{plural} to {}.", self.out.display()))?;
        }
        Ok(Status::Fine)
    }
}
