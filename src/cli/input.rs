//! The file that a command runs, and the changes to make to it first.

use std::path::PathBuf;

use super::output::note;
use crate::scenario::{self, Error, Origin, Overrides, Scenario, Setting};

#[derive(clap::Args)]
pub struct Input {
    /// A scenario, a save, or the name of a bundled scenario
    file: PathBuf,
    /// Use this seed in place of the scenario's
    #[arg(long, value_name = "N", display_order = 50)]
    seed: Option<u64>,
    /// Change one of the scenario's values, as in recipes.cook.ticks=15; may be repeated
    #[arg(long, value_name = "PATH=VALUE", display_order = 50)]
    set: Vec<Setting>,
}

impl Input {
    pub fn origin(&self) -> Result<Origin, Error> {
        Origin::resolve(&self.file)
    }

    pub fn load(&self) -> Result<Scenario, Error> {
        let overrides = Overrides { seed: self.seed, settings: self.set.clone() };
        scenario::load_with(&self.origin()?, &overrides).inspect(|scenario| note(scenario.basis.notes()))
    }
}
