//! `undercroft map`

use std::path::PathBuf;

use serde_json::json;

use super::output::say;
use super::{Status, Stop};
use crate::mapgen::{Generator, KINDS, Kind, Value};
use crate::scenario::{self, Origin, Setting};

#[derive(clap::Args)]
#[command(after_help = parameters())]
pub struct Map {
    /// The generator
    kind: String,
    /// Width and height in tiles [default: the generator's own]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u16, u16)>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Sets a parameter, as in fill=45; repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Setting>,
    /// For `wfc`: a map or a scenario to cut the chunks from
    #[arg(long, value_name = "FILE")]
    sample: Option<PathBuf>,
    /// Prints {"rows", "start", "rooms"}
    #[arg(long)]
    json: bool,
}

impl Map {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let stop = |error: &dyn ToString| Stop::Other(error.to_string());
        let kind = scenario::kind_of_map(&self.kind).map_err(|error| stop(&error))?;
        let mut generator = Generator::new(kind);
        generator.size = self.size.unwrap_or(kind.size);
        for Setting { path: name, value } in &self.set {
            let parameter = kind.parameter(name).ok_or_else(|| stop(&kind.lacks(name)))?;
            let Ok(value) = value.parse::<Value>();
            generator.set(parameter, value).map_err(|error| stop(&error))?;
        }
        if let Some(sample) = &self.sample {
            if kind.name != "wfc" {
                return Err(stop(&"only `wfc` takes `--sample`"));
            }
            generator.sample = Some(scenario::load(&Origin::resolve(sample)?)?.world.terrain().clone());
        }
        let map = generator.generate(self.seed).map_err(|error| stop(&error))?;
        let rows = map.terrain.to_rows();
        if self.json {
            say(json!({ "rows": rows, "start": map.start, "rooms": map.rooms }))?;
        } else {
            say(rows.join("\n"))?;
        }
        Ok(Status::Fine)
    }
}

fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let sides =
        text.split_once(['x', 'X', '×']).map(|(w, h)| (w.trim().parse::<u64>(), h.trim().parse::<u64>()));
    let Some((Ok(width), Ok(height))) = sides else { return Err("write WIDTHxHEIGHT, as in 80x50") };
    width.try_into().ok().zip(height.try_into().ok()).ok_or("the limit is 4,096 tiles a side")
}

fn parameters() -> String {
    let kind = |kind: &Kind| {
        let rows = kind.parameters.iter().map(|it| {
            format!("\n    {}={} ({})\n        {}", it.name, it.value(it.usual), it.values(), it.about)
        });
        format!(
            "\n\n  {} ({}x{}): {}{}",
            kind.name,
            kind.size.0,
            kind.size.1,
            kind.about,
            rows.collect::<String>()
        )
    };
    format!("Generators, and their parameters:{}", KINDS.iter().map(kind).collect::<String>())
}
