//! Files in and out: scenarios, maps and saves.

mod bundled;
mod draft;
mod error;
mod export;
mod findings;
pub mod format;
mod generated;
mod include;
mod map;
mod origin;
mod overrides;
mod problem;
mod resolve;
mod save;
mod sheet;
pub mod sketch;
mod source;
mod syntax;
mod tables;
mod variant;
mod write;

use std::path::Path;

pub use bundled::{Bundled, bundled, names as bundled_names};
pub use draft::{Draft, Fault, Inherited, Preview, SaveError, Section};
pub use error::Error;
pub use export::{Basis, Converted, Run, convert, export, to_text, translate};
pub use findings::{Finding, check};
pub(crate) use generated::kind_of_map;
pub use include::MAX_INCLUDE_DEPTH;
pub use origin::Origin;
pub use overrides::{Overrides, Setting};
pub use save::{check_save_path, save};
pub use sheet::Sheet;
pub use source::MAX_FILE;
pub use write::write_export;

use self::format::File;
use self::include::Sources;
use self::map::Ground;
use self::source::Source;
use crate::analysis::{Expectation, Trial};
use crate::defs::Defs;
use crate::world::{Command, World};

/// A world, and what its author says about it.
#[derive(Clone)]
pub struct Scenario {
    /// The file's `name`, or else what the file is called.
    pub name: String,
    /// The file's `about`.
    pub about: String,
    /// At tick 0, or at the tick of a save.
    pub world: World,
    #[doc(hidden)]
    pub expect: Vec<Expectation>,
    #[doc(hidden)]
    pub basis: Basis,
}

impl Scenario {
    /// Opens a scenario, a save, a bare map or a recipe table; or the bundled scenario of this name.
    /// A file with no map gets an empty one.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        open(&Origin::resolve(path)?)
    }

    /// Opens the text of a scenario or a save, as if it were a file in the current folder.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        from_text(text)
    }

    /// Writes the running state, whole or not at all. A file in the way is replaced only if it is a save.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        save(self, path.as_ref())
    }

    /// Writes the set-up as it now stands, as a scenario to edit. A file with comments is never replaced.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        export(self, path.as_ref())
    }

    /// Runs a copy of the world against the expectations, as `undercroft test` does.
    pub fn test(&self) -> Trial {
        Trial::run(self.world.clone(), &self.expect)
    }
}

impl Command {
    /// Reads a command as a script writes it, such as `Place(kind: "bed", at: (3, 4))`.
    ///
    /// What only a file may say is an error: a `room` in place of a tile, or a `Place` with `priority` or `on`.
    pub fn parse(text: &str, world: &World) -> Result<Self, Error> {
        let source = Source::new("command", text)?;
        resolve::single_command(&source.parse()?, world.defs()).map_err(|problem| source.report(problem))
    }
}

/// What a sound file holds.
pub enum Contents {
    Scenario(Box<Scenario>),
    /// All that a file with no map has.
    Definitions(Box<Defs>, Basis),
}

/// Opens a scenario, a save or a bare map, whichever the content shows it to be.
pub fn load(origin: &Origin) -> Result<Scenario, Error> {
    load_with(origin, &Overrides::default())
}

pub fn load_with(origin: &Origin, overrides: &Overrides) -> Result<Scenario, Error> {
    read(origin, overrides)?.into_scenario(origin)
}

/// As [`load`], but a file with no map, such as a recipe table, gets an empty one.
pub fn open(origin: &Origin) -> Result<Scenario, Error> {
    match read(origin, &Overrides::default())? {
        Contents::Scenario(scenario) => Ok(*scenario),
        Contents::Definitions(_, basis) => basis.on_empty_map(stem(origin)),
    }
}

/// Opens text as if it were a file in the current folder.
pub fn from_text(text: &str) -> Result<Scenario, Error> {
    let origin = Origin::File("scenario.ron".into());
    interpret(&origin, Source::new(&origin, text)?, &Overrides::default())?.into_scenario(&origin)
}

/// As [`load_with`], but a file with no map is no error.
pub fn read(origin: &Origin, overrides: &Overrides) -> Result<Contents, Error> {
    interpret(origin, origin.read()?, overrides)
}

fn interpret(origin: &Origin, source: Source, overrides: &Overrides) -> Result<Contents, Error> {
    let is_save = save::is_save(source.text.as_bytes());
    let mut scenario = if is_save || source.layout.is_none() && map::is_map(&source.text) {
        if *overrides != Overrides::default() {
            return Err(Error::new("only a scenario's seed and values can be set, not a save's or a map's")
                .in_file(origin));
        } else if is_save {
            save::load(source)?
        } else {
            resolve::scenario(File::default(), map::read(&source)?.into()).map_err(|it| source.report(it))?
        }
    } else {
        let (file, sources) = Sources::gather(origin, source)?;
        let file = overrides.apply(file)?;
        let report = |problem| overrides.disclose(sources.report(problem));
        let Some(map) = &file.map else {
            let defs = resolve::definitions(file.clone()).map_err(report)?;
            return Ok(Contents::Definitions(Box::new(defs), Basis::without_map(file, sources)));
        };
        let ground = Ground::of(map, &file, origin, report)?;
        let map_file = map.file().and_then(|path| origin.join(path).ok());
        let mut scenario = resolve::scenario(file, ground).map_err(report)?;
        scenario.basis.add_parts(map_file.into_iter());
        scenario.basis.add_sources(sources);
        scenario
    };
    if scenario.name.is_empty() {
        scenario.name = stem(origin);
    }
    Ok(Contents::Scenario(Box::new(scenario)))
}

fn stem(origin: &Origin) -> String {
    Path::new(&origin.to_string()).file_stem().unwrap_or_default().display().to_string()
}

impl Contents {
    fn into_scenario(self, origin: &Origin) -> Result<Scenario, Error> {
        match self {
            Self::Scenario(scenario) => Ok(*scenario),
            Self::Definitions(..) => Err(Error::new("this file has no `map`, so it holds only definitions")
                .in_file(origin)
                .noting(
                    "give it a map, such as `map: Open(20, 12)`, or `include` it in a scenario that has one",
                )),
        }
    }
}
