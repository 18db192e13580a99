//! `undercroft [FILE]`

use std::path::PathBuf;

use super::{Status, Stop};
use crate::scenario::{self, Origin};

pub fn window(file: Option<PathBuf>) -> Result<Status, Stop> {
    let origin = file.map(Origin::resolve).transpose()?;
    // Whoever named the file is at the terminal, so that is where to say what is wrong with it.
    origin.iter().try_for_each(|origin| scenario::load(origin).map(drop))?;
    let file = origin.as_ref().map_or_else(|| scenario::bundled()[0].name.to_owned(), Origin::to_string);
    let instead =
        |cause| Stop::Other(format!("{cause}\nTo run without a window: undercroft run {file} --ticks 600"));
    open(origin).map(|()| Status::Fine).map_err(instead)
}

fn open(_: Option<Origin>) -> Result<(), String> {
    Err("this build has no window, since its `gui` feature is off".to_owned())
}
