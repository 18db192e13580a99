//! `undercroft [FILE]`

use std::path::PathBuf;

use super::{Status, Stop};
use crate::scenario::{self, Origin};

pub fn window(file: Option<PathBuf>) -> Result<Status, Stop> {
    let origin = file.map(Origin::resolve).transpose()?;
    let file = origin.as_ref().map_or_else(|| scenario::bundled_names().take(1).collect(), Origin::to_string);
    match open(origin)? {
        Ok(()) => Ok(Status::Fine),
        Err(cause) => {
            Err(Stop::Other(format!("{cause}\nTo run without a window: undercroft run {file} --ticks 600")))
        }
    }
}

/// The outer error is the file's, and the inner one says why there is no window.
#[cfg(feature = "gui")]
fn open(origin: Option<Origin>) -> Result<Result<(), String>, scenario::Error> {
    match crate::gui::open(origin) {
        Err(crate::gui::Error::Scenario(error)) => Err(error),
        outcome => Ok(outcome.map_err(|error| error.to_string())),
    }
}

#[cfg(not(feature = "gui"))]
fn open(origin: Option<Origin>) -> Result<Result<(), String>, scenario::Error> {
    origin.as_ref().map(scenario::open).transpose()?;
    Ok(Err("this build has no window, since its `gui` feature is off".to_owned()))
}
