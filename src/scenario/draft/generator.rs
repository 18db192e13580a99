//! Trying out generators on a draft, and taking what they make.

use super::Draft;
use crate::mapgen::Generator;
use crate::scenario::Error;
use crate::scenario::format::{File, Generated, Map};
use crate::scenario::include::Sources;

impl Draft {
    /// What would make this map, if it were the draft's.
    pub fn generator(&self, map: &Generated) -> Result<Generator, Error> {
        // Only furniture needs the definitions, and gathering them reads files.
        let file = match map.modules.is_empty() {
            true => File { seed: self.file().seed, ..File::default() },
            false => Sources::gather(&self.origin, self.source()?)?.0,
        };
        map.resolve(&file, &self.origin, &|problem| Error::new(problem.message))
    }

    /// Makes it the draft's map. If it `follows`, its seed becomes the scenario's, which `--seed` can change.
    pub fn take_generated(&mut self, mut map: Generated, follows: bool) {
        self.edit("Take the map", |file| {
            if follows {
                let seed = map.seed.take();
                file.seed = if seed == Some(map.seed_in(file)) { file.seed } else { seed };
            }
            file.map = Some(Map::Generated(map));
        });
    }

    /// Makes its rows the draft's map. A ship's furniture and hatches are written out too.
    pub fn take_drawn(&mut self, map: Generated) -> Result<(), String> {
        if !map.modules.is_empty() || map.vents_for.is_some() {
            self.take_generated(map, false);
            return self.freeze_map();
        }
        let generator = self.generator(&map).map_err(|error| error.message().to_owned())?;
        let made = generator.generate(map.seed_in(self.file())).map_err(|error| error.to_string())?;
        self.edit("Take the map", |file| file.map = Some(Map::Drawn(made.terrain.to_rows())));
        Ok(())
    }
}
