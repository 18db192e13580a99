//! A scenario with other values, made without reading its files again.

use serde_json::Value;

use super::map::Ground;
use super::problem::Problem;
use super::resolve::{self, DEFAULT_SEED};
use super::{Basis, Error, Origin, Overrides, Scenario};

impl Basis {
    /// What loading its file with these overrides would give, and with a seed that is `later_seed` higher.
    pub fn variant(
        &self,
        origin: &Origin,
        overrides: &Overrides,
        later_seed: u64,
    ) -> Result<Scenario, Error> {
        let Some(file) = self.file() else {
            return Err(
                Error::new("only a scenario's seed and values can be varied, not a save's").in_file(origin)
            );
        };
        let mut file = overrides.apply(file.clone())?;
        let mut changes = overrides.clone();
        if later_seed > 0 {
            file.seed = Some(file.seed.unwrap_or(DEFAULT_SEED).wrapping_add(later_seed));
            changes.seed = file.seed;
        }
        let report = |Problem { message, path, .. }| {
            let place = format!("at `{}`", Vec::from(path).join("."));
            changes.disclose(Error::new(message).in_file(origin).noting(place))
        };
        let map = file.map.as_ref().ok_or_else(|| report(Problem::new("there is no map").within("map")))?;
        let ground = Ground::of(map, &file, origin, report)?;
        resolve::scenario(file, ground).map_err(report)
    }

    /// The paths of its single values, as `--set` takes them, each with the value that the file gives it.
    pub fn paths(&self) -> Vec<(String, Option<String>)> {
        let mut paths = Vec::new();
        gather(String::new(), &self.tree(), &mut paths);
        paths
    }

    fn tree(&self) -> Value {
        serde_json::to_value(self.file()).unwrap_or_default()
    }
}

#[doc(hidden)]
impl Scenario {
    /// Of all that it and its variants depend on, and the same on every machine.
    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(self.basis.tree().to_string().as_bytes(), self.world.hash())
    }
}

/// Fields that have no bearing on a run, and lists too long or too plain to be worth offering.
const NOT_OFFERED: [&str; 12] = [
    "version", "name", "about", "include", "label", "icon", "color", "expect", "script", "Drawn", "rows",
    "path",
];

fn gather(path: String, tree: &Value, paths: &mut Vec<(String, Option<String>)>) {
    let within = |step: &str| if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
    match tree {
        Value::Object(fields) => {
            let offered = fields.iter().filter(|(key, _)| !NOT_OFFERED.contains(&key.as_str()));
            offered.for_each(|(key, value)| gather(within(key), value, paths));
        }
        Value::Array(entries) if entries.iter().any(Value::is_object) => {
            for (index, entry) in entries.iter().enumerate() {
                gather(within(entry["name"].as_str().unwrap_or(&index.to_string())), entry, paths);
            }
        }
        _ if path.is_empty() => {}
        Value::Null => paths.push((path, None)),
        Value::String(text) => paths.push((path, Some(text.clone()))),
        value => paths.push((path, Some(value.to_string()))),
    }
}
