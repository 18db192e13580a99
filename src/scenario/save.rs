//! A running world in a file: one line that says what it is, and then all that its future depends on.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::format::Expect;
use super::source::Source;
use super::write::{self, Kind};
use super::{Basis, Error, Scenario, resolve};
use crate::world::{Snapshot, World};

/// The newest version of the layout of a save.
const VERSION: u32 = 1;

/// What every save starts with.
const MARK: &str = "UndercroftSave(";

/// Every later version must be able to write this line, so that this one can tell that it is newer.
#[derive(Deserialize)]
#[serde(rename = "UndercroftSave")]
struct Header {
    version: u32,
    #[serde(default)]
    checksum: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    name: String,
    about: String,
    expect: Vec<Expect>,
    world: Snapshot,
}

/// Writes the running state. Loading it continues exactly as this world would.
///
/// The file is replaced whole or not at all, and only if it is a save already.
pub fn save(scenario: &Scenario, path: &Path) -> Result<(), Error> {
    let body = Body {
        name: scenario.name.clone(),
        about: scenario.about.clone(),
        expect: scenario.expect.iter().map(Expect::from).collect(),
        world: scenario.world.snapshot(),
    };
    let body = ron::to_string(&body).map_err(Error::new)?;
    let checksum = checksum(&body);
    write::replace(
        path,
        Kind::Save,
        &format!("{MARK}version: {VERSION}, checksum: \"{checksum}\")\n{body}\n"),
    )
}

/// Fails if [`save`] would refuse this path, so that a long run can find out before it starts.
pub fn check_save_path(path: &Path) -> Result<(), Error> {
    write::check(path, Kind::Save)
}

pub(super) fn is_save(start: &[u8]) -> bool {
    start.starts_with(MARK.as_bytes())
}

/// Whether somebody has written on a save, which is otherwise two lines.
pub(super) fn has_additions(text: &str) -> bool {
    text.trim_end().lines().nth(2).is_some() || text.lines().next().is_some_and(|header| header.contains('/'))
}

pub(super) fn load(source: &Source) -> Result<Scenario, Error> {
    let refuse = |message: String| Error::new(message).in_file(&source.name);
    let damaged = |cause: &dyn std::fmt::Display| refuse(format!("this save is damaged: {cause}"));
    let (header, body) = source.text.split_once('\n').unwrap_or((&source.text, ""));
    let header: Header =
        ron::from_str(header).map_err(|_| damaged(&"its first line is cut short or changed"))?;
    if header.version > VERSION {
        let version = header.version;
        return Err(refuse(format!(
            "this save is in version {version} of the format; it needs a newer Undercroft"
        )));
    }
    if header.version == 0 || header.checksum != checksum(body) {
        return Err(damaged(&"it has been cut short or changed since it was written"));
    }
    let Body { name, about, expect, world } = ron::from_str(body).map_err(|error| damaged(&error.code))?;
    let world = World::restore(world).map_err(|fault| damaged(&fault))?;
    resolve::check_goal(world.defs(), None).map_err(|problem| damaged(&problem.message))?;
    // An expectation may name a zone that has since been removed, or a station that was refused.
    let expect =
        resolve::expectations(&expect, world.defs(), None).map_err(|problem| damaged(&problem.message))?;
    Ok(Scenario { name, about, world, expect, basis: Basis::default() })
}

fn checksum(body: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(body.trim().as_bytes()))
}
