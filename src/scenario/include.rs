//! Gathers the definitions of a file and of all that it includes.

use std::collections::{HashMap, HashSet};

use super::format::{File, Names, VERSION};
use super::problem::Problem;
use super::source::Source;
use super::tables::{self, Layout, Table};
use super::{Error, Origin};

/// How many files deep includes may go.
pub const MAX_INCLUDE_DEPTH: usize = 16;

/// The files that a scenario was read from.
pub struct Sources {
    own: Source,
    included: Included,
}

#[derive(Default)]
struct Included {
    sources: Vec<Source>,
    /// Only the definitions are filled in.
    merged: File,
    /// For each section and name, the source whose definition stands.
    owners: HashMap<(&'static str, String), usize>,
    /// A file that two others include is read once, so it can't undo what the first of them changed.
    finished: HashSet<Origin>,
    notes: Vec<String>,
}

impl Sources {
    /// The file, with the definitions of its includes added.
    pub fn gather(origin: &Origin, own: Source) -> Result<(File, Self), Error> {
        let mut included = Included::default();
        let mut file = included.read(origin, &own, &mut vec![origin.identity()])?;
        included.absorb(&mut file);
        included.yield_to_tags();
        let File { items, needs, recipes, stations, room_kinds, perks, .. } =
            std::mem::take(&mut included.merged);
        Ok((File { items, needs, recipes, stations, room_kinds, perks, ..file }, Self { own, included }))
    }

    pub fn included(&self) -> impl Iterator<Item = &Origin> {
        self.included.finished.iter()
    }

    /// What its recipe tables left out, or hold that may be a slip.
    pub fn notes(&self) -> &[String] {
        &self.included.notes
    }

    /// The section and name of each definition that is taken from an included file, and that file's name.
    pub fn homes(&self) -> impl Iterator<Item = ((&'static str, String), String)> {
        let Included { owners, sources, .. } = &self.included;
        owners
            .iter()
            .filter_map(|(definition, &owner)| Some((definition.clone(), sources.get(owner)?.name.clone())))
    }

    /// Points into whichever file is at fault.
    pub fn report(&self, problem: Problem) -> Error {
        let mut steps = problem.path.iter();
        let definition =
            steps.next().zip(steps.next()).map(|(section, name)| (section.as_str(), name.clone()));
        let owner = definition.and_then(|definition| self.included.owners.get(&definition).copied());
        owner.and_then(|index| self.included.sources.get(index)).unwrap_or(&self.own).report(problem)
    }
}

impl Included {
    /// Parses a file, and absorbs those that it includes. `chain` is the files that led to it, and itself.
    fn read(&mut self, origin: &Origin, source: &Source, chain: &mut Vec<Origin>) -> Result<File, Error> {
        let file = self.parse(source)?;
        for path in &file.include {
            let refuse =
                |message: String| source.report(Problem::new(message).within(path).within("include"));
            let part = origin.join(path).map_err(|unknown| refuse(unknown.to_string()))?;
            let identity = part.identity();
            if chain.contains(&identity) {
                return Err(refuse(format!("`{path}` includes itself, through this line")));
            } else if chain.len() > MAX_INCLUDE_DEPTH {
                return Err(refuse(format!(
                    "includes nest too deeply; the limit is {MAX_INCLUDE_DEPTH} deep"
                )));
            } else if self.finished.insert(identity.clone()) {
                let part_source = part.read()?;
                chain.push(identity);
                let mut part_file = self.read(&part, &part_source, chain)?;
                chain.pop();
                self.absorb(&mut part_file);
                self.sources.push(part_source);
            }
        }
        Ok(file)
    }

    fn parse(&mut self, source: &Source) -> Result<File, Error> {
        if let Some(layout) = source.layout {
            let Table { mut file, notes } = layout.read(source)?;
            let name = std::path::Path::new(&source.name).file_name().unwrap_or_default().display();
            self.notes.extend(notes.iter().map(|note| format!("{name}: {note}")));
            tables::build_on(&mut file, &self.merged);
            return Ok(file);
        }
        let file = parse(source)?;
        if source.text.is_ascii() || file.include.iter().all(|path| Layout::of(path).is_none()) {
            return Ok(file);
        }
        // Its names must match the table's, and its paths those on the disk.
        let composed = tables::composed(&file).map_err(|error| error.in_file(&source.name))?;
        Ok(File { include: file.include, map: file.map, ..composed })
    }

    /// A table declares all that its cells name as items, not knowing which are another file's tags.
    fn yield_to_tags(&mut self) {
        let tags: HashSet<_> = self.merged.items.values().flat_map(|item| item.tags.clone()).collect();
        let owner = |name: &String| self.sources.get(self.owners[&("items", name.clone())]);
        self.merged
            .items
            .retain(|name, _| !tags.contains(name) || owner(name).is_none_or(|it| it.layout.is_none()));
    }

    /// Takes the definitions of the source that comes next. They replace any of the same name.
    fn absorb(&mut self, file: &mut File) {
        fn take<T>(from: &mut Names<T>, into: &mut Names<T>) -> Vec<String> {
            let names = from.keys().cloned().collect();
            into.append(from);
            names
        }
        let sections = [
            ("items", take(&mut file.items, &mut self.merged.items)),
            ("needs", take(&mut file.needs, &mut self.merged.needs)),
            ("recipes", take(&mut file.recipes, &mut self.merged.recipes)),
            ("stations", take(&mut file.stations, &mut self.merged.stations)),
            ("room_kinds", take(&mut file.room_kinds, &mut self.merged.room_kinds)),
            ("perks", take(&mut file.perks, &mut self.merged.perks)),
        ];
        for (section, names) in sections {
            self.owners.extend(names.into_iter().map(|name| ((section, name), self.sources.len())));
        }
    }
}

/// A newer file is refused as newer, whatever else in it this version doesn't understand.
fn parse(source: &Source) -> Result<File, Error> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }
    let file = source.parse::<File>();
    let version = match &file {
        Ok(file) => file.version,
        Err(_) => source.parse::<Versioned>().ok().and_then(|file| file.version),
    };
    let message = match version {
        None | Some(1..=VERSION) => return file,
        Some(0) => "the format's versions start at 1".to_owned(),
        Some(newer) => format!("this file is in version {newer} of the format; it needs a newer Undercroft"),
    };
    Err(source.report(Problem::new(message).within("version")))
}
