use std::fmt;
use std::path::{Path, PathBuf};

use super::source::Source;
use super::{Error, bundled};
use crate::analysis::Unknown;

/// Where a scenario or a save comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    File(PathBuf),
    /// The `name` of one of the [`bundled`](super::bundled()) scenarios.
    Bundled(&'static str),
}

impl Origin {
    /// The file at this path if there is one, or else the bundled scenario of this name.
    pub fn resolve(given: impl AsRef<Path>) -> Result<Self, Error> {
        let path = given.as_ref();
        let names = bundled::names();
        match names.clone().find(|name| Path::new(name) == path) {
            Some(name) if !path.is_file() => Ok(Self::Bundled(name)),
            _ if path.exists() => Ok(Self::File(path.to_owned())),
            _ => {
                let beside = files_beside(path);
                let mut known: Vec<&str> = names.collect();
                known.extend(beside.iter().map(String::as_str));
                Err(Error::new(Unknown::new("file or bundled scenario", &path.to_string_lossy(), known)))
            }
        }
    }

    pub(super) fn read(&self) -> Result<Source, Error> {
        match self {
            Self::File(path) => Source::read(path),
            Self::Bundled(name) => Source::new(self, bundled::find(name).map_err(Error::new)?.1),
        }
    }

    /// The file that this one names, in `include` or as its map.
    pub(super) fn join(&self, relative: &str) -> Result<Self, Unknown> {
        match self {
            Self::Bundled(_) => Ok(Self::Bundled(bundled::find(relative)?.0)),
            Self::File(path) => {
                // A scenario written on Windows must open anywhere.
                let path = path.with_file_name("").join(relative.replace('\\', "/"));
                if path.is_file() {
                    return Ok(Self::File(path));
                }
                let beside = files_beside(&path);
                Err(Unknown::new("file", &path.to_string_lossy(), beside.iter().map(String::as_str)))
            }
        }
    }

    /// The same for every way of spelling a file's path.
    pub(super) fn identity(&self) -> Self {
        match self {
            Self::File(path) if let Ok(real) = path.canonicalize() => Self::File(real),
            _ => self.clone(),
        }
    }
}

/// The files that a misspelt path might have meant: those whose names are within two edits of its own.
fn files_beside(path: &Path) -> Vec<String> {
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    let is_near = |name: &str| strsim::osa_distance(name, &wanted) <= 2 || name == format!("{wanted}.ron");
    let entries = Path::new(".").join(path).with_file_name("").read_dir().into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|name| is_near(name));
    let mut paths: Vec<_> = names.map(|name| path.with_file_name(name).display().to_string()).collect();
    paths.sort();
    paths
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Bundled(name) => name.fmt(f),
        }
    }
}
