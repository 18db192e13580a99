//! A draft's file: reading it, noticing that someone else has changed it, and writing it back.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::patch::Outlines;
use super::{Draft, Step, UNTITLED};
use crate::scenario::format::{File, Map};
use crate::scenario::include::Sources;
use crate::scenario::source::Source;
use crate::scenario::tables::Layout;
use crate::scenario::write::{self, Kind};
use crate::scenario::{Error, Origin, Scenario, bundled, map};

/// A file as it was read.
pub struct Original {
    /// With its byte order mark and its own line endings.
    pub text: String,
    pub file: File,
    encoding: &'static Encoding,
    outlines: OnceLock<Outlines>,
}

/// The hash of the bytes that the draft last read or wrote.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct OnDisk(u64);

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Nothing was written: ask, and then [`Draft::overwrite`], [`Draft::save_as`] or [`Draft::revert`].
    #[error("`{}` has been changed by something else since it was read", .0.display())]
    ChangedOnDisk(PathBuf),
    #[error(transparent)]
    Failed(#[from] Error),
}

/// All that must outlive a crash.
#[derive(Serialize, Deserialize)]
struct Stash {
    /// A path, or the name of a bundled scenario.
    origin: Result<PathBuf, String>,
    disk: Option<OnDisk>,
    text: String,
    encoding: String,
}

impl Original {
    pub fn read(name: impl ToString, bytes: &[u8]) -> Result<Self, Error> {
        let file = Source::decode(name.to_string(), bytes)?.parse()?;
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        Ok(Self { text, file, encoding, outlines: OnceLock::new() })
    }

    pub fn outlines(&self) -> &Outlines {
        self.outlines.get_or_init(|| Outlines::of(&self.text, &self.file))
    }
}

/// `encoding_rs` reads UTF-16, but by design does not write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

impl OnDisk {
    fn of(bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes))
    }
}

impl Draft {
    pub fn open(origin: &Origin) -> Result<Self, Error> {
        let (bytes, has_file) = match origin {
            Origin::File(path) => (Source::bytes(path)?, true),
            Origin::Bundled(name) => (bundled::find(name).map_err(Error::new)?.1.into(), false),
        };
        let disk = has_file.then(|| OnDisk::of(&bytes));
        Ok(Self::starting(origin.clone(), disk, Original::read(origin, &bytes)?))
    }

    /// The draft in which to edit a scenario that was opened from `origin`. A save has no text to keep, so
    /// it gives a new one of its set-up; a bare map or a recipe table gives a new one that names it.
    pub fn behind(opened: &Scenario, origin: Option<&Origin>) -> Result<Self, Error> {
        let Some(origin) = origin.filter(|_| !opened.basis.is_save()) else { return Self::of(opened) };
        let Origin::File(path) = origin else { return Self::open(origin) };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let file = if Layout::of(path).is_some() {
            File { include: vec![name], ..File::default() }
        } else if map::is_map(&origin.read()?.text) {
            File { map: Some(Map::File(name)), ..File::default() }
        } else {
            return Self::open(origin);
        };
        let file = File { name: Some(opened.name.clone()), ..file };
        Ok(Self { origin: Origin::File(path.with_file_name(UNTITLED)), ..Self::new(&file)? })
    }

    /// The file that [`Self::save`] writes. A new or bundled scenario has none.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) if self.disk.is_some() => Some(path),
            _ => None,
        }
    }

    /// The bytes that saving writes.
    pub fn bytes(&self) -> Vec<u8> {
        encode(self.text(), self.step().original.encoding)
    }

    /// A file that has been deleted has no changes to lose.
    pub fn is_changed_on_disk(&self) -> bool {
        self.path().filter(|path| path.exists()).is_some_and(|path| {
            Source::bytes(path).ok().is_none_or(|bytes| Some(OnDisk::of(&bytes)) != self.disk)
        })
    }

    /// Takes up what the file now says, as a step that can be undone.
    pub fn revert(&mut self) -> Result<(), Error> {
        let bytes = Source::bytes(self.own_path()?)?;
        self.push(Step::as_read(self.newest + 1, Original::read(&self.origin, &bytes)?));
        (self.disk, self.saved, self.is_open) = (Some(OnDisk::of(&bytes)), self.version(), false);
        Ok(())
    }

    /// Writes the whole file or nothing. Faults in the design are no bar: unfinished work can be saved.
    pub fn save(&mut self) -> Result<(), SaveError> {
        if self.is_changed_on_disk() {
            return Err(SaveError::ChangedOnDisk(self.own_path()?.into()));
        }
        Ok(self.overwrite()?)
    }

    /// As [`Self::save`], whatever the file now holds.
    pub fn overwrite(&mut self) -> Result<(), Error> {
        self.source()?.parse::<File>()?;
        let bytes = self.bytes();
        write::whole(self.own_path()?, &bytes)?;
        (self.disk, self.saved) = (Some(OnDisk::of(&bytes)), self.version());
        Ok(())
    }

    /// Another file is replaced only if it is a scenario with no comments to lose.
    ///
    /// In another folder, the paths of its includes and its map change to lead to the same files. The
    /// steps before that would lead astray, so they can no longer be undone.
    pub fn save_as(&mut self, path: &Path) -> Result<(), SaveError> {
        let origin = Origin::File(path.into());
        if self.path().is_some() && origin.identity() == self.origin.identity() {
            return self.save();
        }
        write::check(path, Kind::Scenario)?;
        let mut moved = self.clone();
        if let Some(file) = self.seen_from(path)? {
            moved.edit("Move", |old| *old = file);
            moved.steps.drain(..moved.current);
            moved.current = 0;
        }
        (moved.origin, moved.disk) = (origin, Some(OnDisk(0)));
        moved.overwrite()?;
        *self = moved;
        Ok(())
    }

    /// Notes that a clone was saved, on another thread. Edits made meanwhile stay unsaved.
    pub fn saved_as(&mut self, clone: Self) {
        if clone.newest > self.newest {
            *self = clone;
        } else {
            (self.origin, self.disk, self.saved) = (clone.origin, clone.disk, clone.saved);
        }
    }

    /// Writes a file from which [`Self::unstash`] makes the draft again, still unsaved.
    pub fn stash(&self, place: &Path) -> Result<(), Error> {
        let origin = match &self.origin {
            Origin::File(path) => Ok(std::path::absolute(path).unwrap_or_else(|_| path.clone())),
            Origin::Bundled(name) => Err((*name).into()),
        };
        // A path that is not Unicode can't be written, and then the work comes back without it.
        let disk = self.disk.filter(|_| origin.as_ref().is_ok_and(|path| path.to_str().is_some()));
        let origin = origin.map(|path| path.to_string_lossy().into_owned().into());
        let encoding = self.step().original.encoding.name().into();
        let stash = Stash { origin, disk, text: self.text().into(), encoding };
        write::whole(place, &serde_json::to_vec(&stash).map_err(Error::new)?)
    }

    pub fn unstash(place: &Path) -> Result<Self, Error> {
        let stash = std::fs::read(place).map_err(|cause| Error::new(cause).in_file(place.display()))?;
        let Stash { origin, disk, text, encoding } = serde_json::from_slice(&stash).map_err(Error::new)?;
        let origin =
            origin.map(Origin::File).or_else(|name| bundled::find(&name).map(|it| Origin::Bundled(it.0)));
        let origin = origin.map_err(Error::new)?;
        let bytes = encode(&text, Encoding::for_label(encoding.as_bytes()).unwrap_or(UTF_8));
        let original = Original::read(&origin, &bytes)?;
        Ok(Self { saved: u64::MAX, ..Self::starting(origin, disk, original) })
    }

    fn own_path(&self) -> Result<&Path, Error> {
        self.path().ok_or_else(|| Error::new("this scenario has no file yet; save it under a name"))
    }

    /// The file as it must be written at `path`, if that is not as it is.
    fn seen_from(&self, path: &Path) -> Result<Option<File>, Error> {
        let mut file = self.file().clone();
        let map_path =
            map_file(&mut file.map).and_then(|map| if let Map::File(path) = map { Some(path) } else { None });
        let mut paths: Vec<_> = file.include.iter_mut().chain(map_path).collect();
        match &self.origin {
            _ if paths.is_empty() => return Ok(None),
            Origin::File(home) => {
                let way = way_between(&folder_of(path), &folder_of(home));
                if way.as_os_str().is_empty() {
                    return Ok(None);
                }
                for path in &mut paths {
                    **path = way.join(&**path).to_string_lossy().replace('\\', "/");
                }
            }
            // No path leads into the program, so what it took from there is written out.
            Origin::Bundled(_) => {
                file = File { include: Vec::new(), ..Sources::gather(&self.origin, self.source()?)?.0 };
                if let Some(map) = map_file(&mut file.map)
                    && let Some(part) = map.file()
                {
                    let source = self.origin.join(part).map_err(Error::new)?.read()?;
                    *map = Map::Drawn(map::read(&source)?.to_rows());
                }
            }
        }
        Ok(Some(file))
    }
}

/// The map, or the sample of a generated one, that is read from a file.
fn map_file(map: &mut Option<Map>) -> Option<&mut Map> {
    let mut map = map.as_mut().filter(|map| map.file().is_some())?;
    while let Map::Generated(generated) = map {
        map = generated.sample.as_mut()?;
    }
    Some(map)
}

fn folder_of(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file).with_file_name("");
    folder.canonicalize().unwrap_or(folder)
}

/// Between drives there is no way but the whole path.
fn way_between(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    if shared == 0 { to.into() } else { up.chain(to.components().skip(shared)).collect() }
}
