//! Definitions from one kind of file to another.

use std::path::Path;

use super::{definitions, lay_out};
use crate::scenario::format::File;
use crate::scenario::tables::{self, Layout};
use crate::scenario::write;
use crate::scenario::{Error, Origin, Scenario, open};

/// What [`convert`] wrote.
pub struct Converted {
    pub recipes: usize,
    pub stations: usize,
    /// What was left out, in reading and in writing.
    pub notes: Vec<String>,
}

/// Writes the definitions of any file as RON or CSV, whichever `out` ends in.
///
/// An `out` that holds something else is kept unless `replace` is set. The input and its parts always are.
pub fn convert(from: &Origin, out: &Path, replace: bool) -> Result<Converted, Error> {
    let shown = out.display();
    let ends_in = |extension: &str| out.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    if !ends_in("ron") && !ends_in("csv") {
        return Err(Error::new(format!("can't write `{shown}`: its name must end in `.ron` or `.csv`")));
    }
    let scenario = open(from)?;
    let mut inputs = scenario.basis.parts().iter().cloned().map(Origin::File).chain([from.clone()]);
    if inputs.any(|input| input.identity() == Origin::File(out.into()).identity()) {
        return Err(Error::new(format!("`{shown}` is being read, and would be lost; use another name")));
    }

    let (file, mut notes) = (definitions_of(&scenario), scenario.basis.notes().to_vec());
    if scenario.basis.has_map() {
        notes.push("only the definitions are converted, not the map and what is on it".to_owned());
    }
    let text = if Layout::of(out).is_some() {
        let (text, losses) = tables::to_csv(&file)?;
        notes.extend(losses);
        text
    } else {
        lay_out(&file)
    };
    let would_lose = || std::fs::read(out).map_or(true, |old| !old.is_empty() && old != text.as_bytes());
    if !out.is_file() {
        write::check(out, write::Kind::Scenario)?;
    } else if !replace && would_lose() {
        let message = format!("`{shown}` holds something else, which would be lost");
        return Err(Error::new(message).noting("use another name, or replace it with `--force`"));
    }
    write::whole(out, text.as_bytes())?;
    Ok(Converted { recipes: file.recipes.len(), stations: file.stations.len(), notes })
}

/// As they were written, if they were: `seconds` stay seconds.
fn definitions_of(scenario: &Scenario) -> File {
    let whole = scenario.basis.file.as_deref().cloned();
    let File { name, about, clock, items, needs, recipes, stations, room_kinds, perks, .. } =
        whole.unwrap_or_else(|| definitions::describe(scenario.world.defs()));
    File { name, about, clock, items, needs, recipes, stations, room_kinds, perks, ..File::default() }
}
