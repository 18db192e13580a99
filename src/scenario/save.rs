//! A running world in a file: one line that says what it is, and then all that its future depends on.

use std::io::{self, BufRead, BufWriter, Seek, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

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

/// It is written from a world, and read as a snapshot.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Body<W> {
    name: String,
    about: String,
    expect: Vec<Expect>,
    world: W,
}

/// Writes the running state. Loading it continues exactly as this world would.
///
/// The file is replaced whole or not at all, and only if it is a save already.
pub fn save(scenario: &Scenario, path: &Path) -> Result<(), Error> {
    let body = Body {
        name: scenario.name.clone(),
        about: scenario.about.clone(),
        expect: scenario.expect.iter().map(Expect::from).collect(),
        world: &scenario.world,
    };
    check_save_path(path)?;
    // The text of a large world is never all in memory, so its checksum is filled in afterwards.
    write::whole_with(path, |file| {
        let header = |sum| format!("{MARK}version: {VERSION}, checksum: \"{}\")\n", checksum(sum));
        file.write_all(header(0).as_bytes())?;
        let mut text = BufWriter::with_capacity(1 << 16, Summed { file, sum: Xxh3Default::new() });
        ron::Options::default().to_io_writer(&mut text, &body).map_err(io::Error::other)?;
        let Summed { file, sum } = text.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.write_all(b"\n")?;
        file.rewind()?;
        file.write_all(header(sum.digest()).as_bytes())
    })
}

/// Keeps the checksum of what is written through it.
struct Summed<W> {
    file: W,
    sum: Xxh3Default,
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&written| self.sum.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Fails if [`save`] would refuse this path, so that a long run can find out before it starts.
pub fn check_save_path(path: &Path) -> Result<(), Error> {
    write::check(path, Kind::Save)
}

pub(super) fn is_save(start: &[u8]) -> bool {
    start.starts_with(MARK.as_bytes())
}

/// Whether somebody has written on a save, which is otherwise two lines.
pub(super) fn has_additions(mut save: impl BufRead) -> io::Result<bool> {
    let (mut header, mut rest) = (String::new(), String::new());
    save.read_line(&mut header)?;
    save.skip_until(b'\n')?;
    save.read_to_string(&mut rest)?;
    Ok(header.contains('/') || !rest.trim().is_empty())
}

pub(super) fn load(Source { name: file, text, .. }: Source) -> Result<Scenario, Error> {
    let refuse = |message: String| Error::new(message).in_file(&file);
    let damaged = |cause: &dyn std::fmt::Display| refuse(format!("this save is damaged: {cause}"));
    let (header, body) = text.split_once('\n').unwrap_or((&text, ""));
    let header: Header =
        ron::from_str(header).map_err(|_| damaged(&"its first line is cut short or changed"))?;
    if header.version > VERSION {
        let version = header.version;
        return Err(refuse(format!(
            "this save is in version {version} of the format; it needs a newer Undercroft"
        )));
    }
    if header.version == 0 || header.checksum != checksum(xxh3_64(body.trim().as_bytes())) {
        return Err(damaged(&"it has been cut short or changed since it was written"));
    }
    let Body::<Snapshot> { name, about, expect, world } =
        ron::from_str(body).map_err(|error| damaged(&error.code))?;
    drop(text);
    let world = World::restore(world).map_err(|fault| damaged(&fault))?;
    resolve::check_goal(world.defs(), None).map_err(|problem| damaged(&problem.message))?;
    // An expectation may name a zone that has since been removed, or a station that was refused.
    let expect =
        resolve::expectations(&expect, world.defs(), None).map_err(|problem| damaged(&problem.message))?;
    Ok(Scenario { name, about, world, expect, basis: Basis::default() })
}

fn checksum(sum: u64) -> String {
    format!("{sum:016x}")
}
