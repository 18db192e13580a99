//! From `Generated(…)` as it is written to a generator, and from what that makes to a scenario's ground.

use super::format::{File, Generated, Map, Room};
use super::map::{self, Ground, Survey};
use super::problem::{Checked, Problem, Within};
use super::{Error, Origin, resolve};
use crate::analysis::Unknown;
use crate::base::{MAX_SIDE, RowsError};
use crate::mapgen::{self, Berth, Generator, KINDS, Kind, Module, Workings};

impl Generated {
    /// The seed of the map, in this scenario.
    pub fn seed_in(&self, file: &File) -> u64 {
        self.seed.or(file.seed).unwrap_or(resolve::DEFAULT_SEED)
    }

    pub(super) fn ground(
        &self,
        file: &File,
        origin: &Origin,
        report: &dyn Fn(Problem) -> Error,
    ) -> Result<Ground, Error> {
        let (generator, seed) = (self.resolve(file, origin, report)?, self.seed_in(file));
        let map = generator.generate(seed).map_err(|error| report(locate(error)))?;
        // A table deals no kinds but its own.
        let kinds: Vec<_> = file.room_kinds.keys().filter(|_| file.spawn.rooms.is_empty()).cloned().collect();
        let locked = generator.kind().locks_rooms.then_some(true);
        let room = |(at, kind)| Room { at, kind, locked, ..Room::default() };
        let rooms = map.deal(&kinds).into_iter().map(room).collect();
        let mut survey = Survey { rooms, start: Some(map.start), seed: Some(seed), ..Survey::default() };
        if let Workings::Ship { berths, hatches, .. } = map.workings {
            let with_rooms =
                |berth: Berth| Some((berth, berth.rooms(generator.modules.get(berth.module)?).collect()));
            (survey.berths, survey.hatches) = (berths.into_iter().filter_map(with_rooms).collect(), hatches);
        }
        Ok(Ground { terrain: map.terrain, survey, sample: generator.sample })
    }

    /// `file` has the kinds of furniture, and a sample's path starts from `origin`.
    pub(super) fn resolve(
        &self,
        file: &File,
        origin: &Origin,
        report: &dyn Fn(Problem) -> Error,
    ) -> Result<Generator, Error> {
        let mut generator = self.without_sample(file).map_err(report)?;
        if let Some(sample) = &self.sample {
            let report = |problem: Problem| report(problem.within("sample"));
            if matches!(&**sample, Map::Generated(inner) if inner.sample.is_some()) {
                return Err(report(Problem::new("a sample can't have a sample of its own")));
            }
            let file = File { seed: Some(self.seed_in(file)), ..File::default() };
            generator.sample = Some(Ground::of_any(sample, &file, origin, &report)?.terrain);
        }
        Ok(generator)
    }

    fn without_sample(&self, file: &File) -> Checked<Generator> {
        let kind = kind_of_map(&self.kind).within("kind")?;
        let mut generator = Generator::new(kind);
        if let Some((width, height)) = self.size {
            if width.max(height) > MAX_SIDE.into() {
                return Err(Problem::new(RowsError::TooLarge { width, height }).within("size"));
            }
            generator.size = (width as u16, height as u16);
        }
        let extras = [
            ("sample", "wfc", self.sample.is_some()),
            ("modules", "ship", !self.modules.is_empty()),
            ("vents_for", "ship", self.vents_for.is_some()),
        ];
        if let Some((field, owner, _)) =
            extras.into_iter().find(|&(_, owner, is_given)| is_given && owner != kind.name)
        {
            return Err(Problem::new(format!("only `{owner}` takes `{field}`")).within(field));
        }
        for (name, value) in &self.parameters {
            let parameter =
                kind.parameter(name).ok_or_else(|| Problem::new(kind.lacks(name))).within(name)?;
            generator.set(parameter, value.clone()).map_err(Problem::new).within(name)?;
        }
        generator.modules = self.modules(file).within("modules")?;
        Ok(generator)
    }

    fn modules(&self, file: &File) -> Checked<Vec<Module>> {
        let furnished = resolve::furnished_tiles(&self.modules, file);
        let modules = self.modules.iter().zip(furnished).enumerate().map(|(index, (written, furnished))| {
            let module = || {
                let plan = map::drawn(&written.rows).within("rows")?;
                let mut module = Module::new(&written.name, plan).map_err(Problem::new).within("rows")?;
                if let Some(turns) = &written.turns {
                    module.turns = turns.iter().map(|turn| turn.rem_euclid(4) as u8).collect();
                }
                module.zone = written.zone.unwrap_or_default();
                (module.count, module.extra) = (written.count.unwrap_or(1), written.extra.unwrap_or(0));
                module.furnished = furnished;
                Checked::Ok(module)
            };
            module().within(index)
        });
        modules.collect()
    }
}

pub fn kind_of_map(name: &str) -> Result<&'static Kind, Unknown> {
    Kind::named(name).ok_or_else(|| Unknown::new("kind of map", name, KINDS.iter().map(|kind| kind.name)))
}

/// Points at the field that is to blame.
fn locate(error: mapgen::Error) -> Problem {
    let problem = Problem::new(&error);
    match error {
        mapgen::Error::NoBerth { module, .. } => problem.within("name").within(module).within("modules"),
        mapgen::Error::SampleTooSmall { .. } => problem.within("sample"),
        _ => problem.within("size"),
    }
}
