//! `undercroft graph`

use std::path::PathBuf;
use std::sync::Arc;

use super::output::{counted, say};
use super::target::{Target, find, parts, read, refuse};
use super::{Status, Stop};
use crate::analysis::chain::{Drawing, Layout, Outline, Reading, Traffic};
use crate::analysis::rates::Per;
use crate::base::Tick;
use crate::defs::MAX_TICK;
use crate::world::World;

#[derive(clap::Args)]
pub struct Graph {
    /// A scenario, a save, a file of definitions, a recipe table, or the name of a bundled scenario
    file: PathBuf,
    /// Show only the part that feeds this item
    #[arg(long)]
    item: Option<String>,
    /// Take so many steps, and show what flowed in them and not what could
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(Tick).range(..=MAX_TICK), conflicts_with = "Target")]
    ticks: Option<Tick>,
    #[arg(long, value_enum, default_value_t = Format::Svg)]
    format: Format,
    #[command(flatten, next_help_heading = "To show a plan, as for `rates`")]
    target: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Svg,
    Dot,
}

impl Graph {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let contents = read(&self.file)?;
        let (defs, world) = parts(&contents);
        let item = self.item.map(|name| find("item", &name, &defs.items)).transpose()?;
        let request = self.target.request(defs)?;
        let traffic = match (self.ticks.filter(|&ticks| ticks > 0), world) {
            (Some(ticks), Some(world)) => Ok(measure(world.clone(), ticks)),
            (Some(_), None) => return Err(Stop::Other("this file has no `map`, so it can't be run".into())),
            (None, world) => Traffic::solved(defs, world, &request, request.per()),
        };
        let traffic = match traffic {
            Ok(traffic) => traffic,
            Err(impossible) => return Ok(refuse(&impossible, defs)),
        };
        let wanted = request.wants.first().map(|&(item, _)| item);
        let outline = Outline::of(defs, item, &traffic).or_else(|| Outline::of(defs, wanted, &traffic));
        let outline = outline.ok_or_else(|| {
            Stop::Other(match defs.recipes.len() {
                0 => "this file has no recipes".into(),
                count => format!("{count} recipes are too many to show at once; choose an `--item`"),
            })
        })?;
        let drawing = Drawing::new(defs, Arc::new(Layout::new(defs, outline)), traffic);
        let text = match self.format {
            Format::Svg => drawing.svg(defs),
            Format::Dot => drawing.dot(defs),
        };
        say(text.trim_end())?;
        Ok(Status::Fine)
    }
}

fn measure(mut world: World, ticks: Tick) -> Traffic {
    let start = Reading::of(&world);
    counted(ticks).for_each(|_| world.step());
    Traffic::measured(&start, &world, Per::Day)
}
