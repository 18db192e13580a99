//! A kind of map with a value for each of its parameters: all that a seed needs to become a map.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::kinds::{Build, KINDS, Layout};
use super::tools::canvas::{Canvas, Stopped};
use super::{Error, Film, Generated, Module, Parameter, Value};
use crate::base::{Grid, Terrain};

/// One of the [`KINDS`] of map.
#[derive(Debug)]
pub struct Kind {
    pub name: &'static str,
    pub about: &'static str,
    /// Its width and height, unless they are given.
    pub size: (u16, u16),
    pub parameters: &'static [Parameter],
    /// Whether its rooms begin locked, unless the scenario says otherwise.
    pub locks_rooms: bool,
    least: fn(&Generator) -> (u16, u16),
    build: fn(&Generator, &mut Canvas, u64) -> Result<Layout, Error>,
}

impl Kind {
    pub(super) const fn of<B: Build>(name: &'static str, size: (u16, u16)) -> Self {
        Self {
            name,
            about: B::ABOUT,
            size,
            parameters: B::TABLE,
            locks_rooms: B::LOCKS_ROOMS,
            least: |generator| B::from_numbers(&generator.numbers).least(generator),
            build: |generator, canvas, seed| {
                B::from_numbers(&generator.numbers).build(generator, canvas, seed)
            },
        }
    }

    /// The one of [`KINDS`] with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.name == name)
    }

    pub fn parameter(&self, name: &str) -> Option<&'static Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    /// What to tell someone who named a parameter that it doesn't have.
    #[doc(hidden)]
    pub fn lacks(&self, name: &str) -> String {
        let names: Vec<_> = self.parameters.iter().map(|parameter| parameter.name).collect();
        format!("`{}` has no `{name}`; its parameters are `{}`", self.name, names.join("`, `"))
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A kind of map, with its parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    kind: &'static Kind,
    numbers: Vec<u16>,
    /// Width and height in tiles.
    pub size: (u16, u16),
    /// What `wfc` cuts its chunks from, in place of the map that its `from` names.
    pub sample: Option<Grid<Terrain>>,
    /// What `ship` is made of, in place of its own.
    pub modules: Vec<Module>,
}

impl Generator {
    /// With the kind's usual size and values.
    pub fn new(kind: &'static Kind) -> Self {
        let numbers = kind.parameters.iter().map(|parameter| parameter.usual).collect();
        Self { kind, numbers, size: kind.size, sample: None, modules: Vec::new() }
    }

    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    /// Each parameter, and the number that it is set to.
    pub fn settings(&self) -> impl Iterator<Item = (&'static Parameter, u16)> {
        self.kind.parameters.iter().zip(self.numbers.iter().copied())
    }

    /// Gives a parameter a value, if that is within its range.
    ///
    /// # Panics
    /// If the parameter is not one of this kind's.
    pub fn set(&mut self, parameter: &'static Parameter, value: Value) -> Result<(), Error> {
        let row = self.kind.parameters.iter().position(|own| own == parameter);
        self.numbers[row.expect("the parameter is this kind's")] =
            parameter.number(&value).ok_or(Error::OutOfRange { parameter, value })?;
        Ok(())
    }

    /// The same seed gives the same map, in every version and on every machine.
    pub fn generate(&self, seed: u64) -> Result<Generated, Error> {
        self.run(seed, false, Arc::default()).map(|(map, _)| map)
    }

    /// The same map, and the steps that led to it.
    #[doc(hidden)]
    pub fn record(&self, seed: u64) -> Result<(Generated, Film), Error> {
        self.run(seed, true, Arc::default())
    }

    /// Either of those, or `None` if another thread sets `stop` meanwhile. Unless it `is_filmed`, the film is empty.
    #[doc(hidden)]
    pub fn make_until(
        &self,
        stop: Arc<AtomicBool>,
        seed: u64,
        is_filmed: bool,
    ) -> Option<Result<(Generated, Film), Error>> {
        match catch_unwind(AssertUnwindSafe(|| self.run(seed, is_filmed, stop))) {
            Ok(made) => Some(made),
            Err(payload) if payload.is::<Stopped>() => None,
            Err(payload) => resume_unwind(payload),
        }
    }

    fn run(&self, seed: u64, is_filmed: bool, stop: Arc<AtomicBool>) -> Result<(Generated, Film), Error> {
        let (size, least) = (self.size, (self.kind.least)(self));
        if size.0 < least.0 || size.1 < least.1 {
            return Err(Error::TooSmall { kind: self.kind.name, size, least });
        }
        let mut canvas =
            Canvas::new(Grid::of(Terrain::Wall, size.0.into(), size.1.into())?, is_filmed).stopped_by(stop);
        let layout = (self.kind.build)(self, &mut canvas, seed)?;
        let (terrain, film) = canvas.finish();
        Ok((Generated::new(terrain, layout, seed), film.unwrap_or_default()))
    }
}
