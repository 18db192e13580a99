//! The files behind a scenario.

use std::path::PathBuf;
use std::sync::Arc;

use super::map;
use crate::base::{Grid, Terrain};
use crate::scenario::format::{File, Map};
use crate::scenario::include::Sources;
use crate::scenario::map::Ground;
use crate::scenario::problem::Problem;
use crate::scenario::{Error, Origin, Scenario, resolve};

/// The width and height of the map that a file of definitions is opened on.
const EMPTY_MAP: (u16, u16) = (48, 30);

/// What a scenario was read from. Its world can't tell: by tick 0, items are already in hand.
#[derive(Clone, Default)]
pub struct Basis {
    /// With all that it took from other files. A save has none.
    pub(super) file: Option<Arc<File>>,
    parts: Vec<PathBuf>,
    sources: Option<Arc<Sources>>,
    is_mapless: bool,
}

impl Basis {
    pub(in crate::scenario) fn new(file: &File, ground: &Ground) -> Self {
        let mut file = File { include: Vec::new(), ..file.clone() };
        match &mut file.map {
            None | Some(Map::File(_)) => file.map = Some(map(&ground.terrain)),
            Some(Map::Generated(generated))
                if generated.sample.as_ref().is_some_and(|it| it.file().is_some()) =>
            {
                generated.sample = ground.sample.as_ref().map(|sample| map(sample).into());
            }
            Some(_) => {}
        }
        Self { file: Some(Arc::new(file)), ..Self::default() }
    }

    pub(in crate::scenario) fn without_map(file: File, sources: Sources) -> Self {
        let file = Some(Arc::new(File { include: Vec::new(), ..file }));
        let mut basis = Self { file, is_mapless: true, ..Self::default() };
        basis.add_sources(sources);
        basis
    }

    /// `name` serves if the file gives none.
    pub(in crate::scenario) fn on_empty_map(self, name: String) -> Result<Scenario, Error> {
        let mut file = self.file.as_deref().cloned().unwrap_or_default();
        file.name.get_or_insert(name);
        let ground = Ground::from(Grid::filled(EMPTY_MAP.0, EMPTY_MAP.1, Terrain::Floor));
        let scenario = resolve::scenario(file, ground).map_err(|problem| self.report(problem))?;
        let file = scenario.basis.file.clone();
        Ok(Scenario { basis: Self { file, ..self }, ..scenario })
    }

    pub(in crate::scenario) fn add_sources(&mut self, sources: Sources) {
        self.add_parts(sources.included().cloned());
        self.sources = Some(Arc::new(sources));
    }

    /// Points into whichever file is at fault, if there is one.
    pub(in crate::scenario) fn report(&self, problem: Problem) -> Error {
        match &self.sources {
            Some(sources) => sources.report(problem),
            None => Error::new(problem.message),
        }
    }

    /// Whether the map is the file's own, and not the empty one that [`open`](crate::scenario::open) lends.
    pub fn has_map(&self) -> bool {
        !self.is_mapless
    }

    /// What its recipe tables left out, or hold that may be a slip.
    pub fn notes(&self) -> &[String] {
        self.sources.as_ref().map_or(&[], |sources| sources.notes())
    }

    pub(in crate::scenario) fn add_parts(&mut self, parts: impl Iterator<Item = Origin>) {
        self.parts.extend(parts.filter_map(|part| match part {
            Origin::File(path) => Some(path),
            Origin::Bundled(_) => None,
        }));
    }

    pub fn is_save(&self) -> bool {
        self.file.is_none()
    }

    pub(in crate::scenario) fn file(&self) -> Option<&File> {
        self.file.as_deref()
    }

    /// Whether its map comes from a generator.
    pub fn is_generated(&self) -> bool {
        self.file().is_some_and(|file| matches!(file.map, Some(Map::Generated { .. })))
    }

    /// The files that it includes, and its map's.
    pub fn parts(&self) -> &[PathBuf] {
        &self.parts
    }
}
