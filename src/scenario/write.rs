//! Writing a file without losing what a person put in it.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::format::File;
use super::source::Source;
use super::syntax::Node;
use super::{Error, save, sheet};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind<'a> {
    Save,
    Scenario,
    /// CSV, whose first column has this heading.
    Sheet(&'a str),
    /// Anything else that was worked out, and that starts with this word.
    Export(&'a str),
}

/// Writes a table or a drawing. It replaces only a file that starts the same way, as an earlier one would.
pub fn write_export(path: &Path, text: &str) -> Result<(), Error> {
    replace(path, Kind::Export(first_word(text)), text)
}

fn first_word(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').split([',', ':', ' ', '\n']).next().unwrap_or_default()
}

/// Writes the whole text or nothing, if [`check`] allows it.
pub fn replace(path: &Path, kind: Kind, text: &str) -> Result<(), Error> {
    check(path, kind)?;
    whole(path, text.as_bytes())
}

/// Writes all the bytes or none, over whatever is there.
pub fn whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    whole_with(path, |file| file.write_all(bytes))
}

/// As [`whole`], for all that `fill` writes.
pub fn whole_with(
    path: &Path,
    fill: impl FnOnce(&mut AtomicWriteFile) -> io::Result<()>,
) -> Result<(), Error> {
    let write = || {
        // Through a link, not over it.
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        fill(&mut file)?;
        file.commit()
    };
    write().map_err(|cause: io::Error| Error::new(format!("can't write `{}`: {cause}", path.display())))
}

/// A file may be replaced only by another of its kind, and only if it has no comments to lose.
pub fn check(path: &Path, kind: Kind) -> Result<(), Error> {
    let shown = path.display();
    if !path.exists() {
        let has_folder = Path::new(".").join(path).parent().is_some_and(Path::is_dir);
        return has_folder
            .then_some(())
            .ok_or_else(|| Error::new(format!("can't write `{shown}`: no such folder")));
    }
    if !path.is_file() {
        return Err(Error::new(format!("can't write `{shown}`: it is not a file")));
    }
    let Some(objection) = objection(path, kind).unwrap_or(Some(FOREIGN)) else {
        return Ok(());
    };
    let stem = path.file_stem().unwrap_or_default().display();
    let extension = path.extension().unwrap_or_default();
    let mut numbered =
        (2..).map(|number| path.with_file_name(format!("{stem}-{number}")).with_added_extension(extension));
    let free = numbered.find(|other| !other.exists()).unwrap_or_default();
    Err(Error::new(format!("`{shown}` {objection}; use another name, such as `{}`", free.display())))
}

const FOREIGN: &str = "is some other kind of file, which would be lost";

/// A save may be huge, so it is never read whole.
fn objection(path: &Path, new: Kind) -> io::Result<Option<&'static str>> {
    let mut old = BufReader::new(fs::File::open(path)?);
    Ok(match new {
        _ if !save::is_save(old.fill_buf()?) => {
            objection_of_text(&Source::read(path).map_err(io::Error::other)?, new)
        }
        Kind::Save => save::has_additions(old)?.then_some("has notes added, which would be lost"),
        Kind::Scenario => Some("is a save, which a scenario would replace"),
        Kind::Sheet(_) | Kind::Export(_) => Some(FOREIGN),
    })
}

fn objection_of_text(old: &Source, new: Kind) -> Option<&'static str> {
    let has_comments = || Node::parse(&old.text).is_none_or(|outline| outline.has_comments(&old.text));
    match new {
        _ if old.text.trim().is_empty() => None,
        Kind::Sheet(heading) => (sheet::first_heading(&old.text) != heading).then_some(FOREIGN),
        Kind::Export(word) => (first_word(&old.text) != word).then_some(FOREIGN),
        _ if old.parse::<File>().is_err() => Some(FOREIGN),
        Kind::Save => Some("is a scenario, which a save would replace"),
        Kind::Scenario => has_comments().then_some("has comments, which would be lost"),
    }
}
