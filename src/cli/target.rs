//! What `rates` and `graph` share: a file that may have no map, and the flags that say what to make.

use std::path::Path;

use super::output::{complain, note};
use super::{Status, Stop};
use crate::analysis::Unknown;
use crate::analysis::rates::{self, Colonists, Rate, Request};
use crate::base::{Catalog, Id};
use crate::defs::{Defs, Named};
use crate::scenario::{self, Contents, Origin, Overrides};
use crate::world::World;

/// The flags that make a [`Request`].
#[derive(clap::Args)]
pub struct Target {
    /// What to make, in /s, /min or /day. With none: the most that the placed stations can make
    #[arg(long, value_name = "ITEM=30/min", value_parser = wanted)]
    want: Vec<(String, Rate)>,
    /// Leave a recipe out
    #[arg(long, value_name = "RECIPE")]
    without: Vec<String>,
    /// Take an item from outside, even though a recipe makes it
    #[arg(long, value_name = "ITEM")]
    supply: Vec<String>,
    /// Run a recipe at this kind of station, and not the first that lists it
    #[arg(long = "use", value_name = "RECIPE=KIND")]
    kinds: Vec<String>,
    /// Also meet the needs of so many colonists, or of the `crew` that the plan itself takes
    #[arg(long, value_name = "N|crew")]
    colonists: Option<Colonists>,
    /// Leave by-products over, rather than add recipes that only use them up
    #[arg(long)]
    allow_surplus: bool,
}

/// Opens a file that may have no map.
pub(super) fn read(file: &Path) -> Result<Contents, Stop> {
    let contents = scenario::read(&Origin::resolve(file)?, &Overrides::default())?;
    note(match &contents {
        Contents::Scenario(scenario) => scenario.basis.notes(),
        Contents::Definitions(_, basis) => basis.notes(),
    });
    Ok(contents)
}

pub(super) fn parts(contents: &Contents) -> (&Defs, Option<&World>) {
    match contents {
        Contents::Scenario(scenario) => (scenario.world.defs(), Some(&scenario.world)),
        Contents::Definitions(defs, _) => (defs, None),
    }
}

pub(super) fn refuse(impossible: &rates::Impossible, defs: &Defs) -> Status {
    complain(&format_args!("error: impossible, because {}", impossible.text(defs)));
    if let Some(item) = impossible.missing() {
        complain(&format_args!("help: `--supply {}` takes it from outside", defs.items[item].name));
    }
    Status::Failed
}

pub(super) fn find<I: Id, T: Named>(
    what: &'static str,
    name: &str,
    among: &Catalog<I, T>,
) -> Result<I, Stop> {
    let unknown = || Stop::Other(Unknown::new(what, name, among.values().map(T::name)).to_string());
    among.find(name).or_else(|| among.find(name.trim())).ok_or_else(unknown)
}

fn wanted(text: &str) -> Result<(String, Rate), String> {
    let (item, rate) = text.rsplit_once('=').ok_or("expected ITEM=RATE, as in gear=30/min")?;
    Ok((item.into(), rate.parse()?))
}

impl Target {
    pub(super) fn request(&self, defs: &Defs) -> Result<Request, Stop> {
        let item = |name: &String| find("item", name, &defs.items);
        let recipe = |name: &str| find("recipe", name, &defs.recipes);
        let choice = |text: &String| {
            // A name may have a `=` of its own.
            let splits = || text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
            let split = splits().find(|(name, _)| recipe(name).is_ok()).or_else(|| splits().next());
            let (name, kind) =
                split.ok_or_else(|| Stop::Other(format!("`--use {text}` is not RECIPE=KIND")))?;
            let (recipe, chosen) = (recipe(name)?, find("station kind", kind, &defs.stations)?);
            if defs.stations[chosen].recipes.contains(&recipe) {
                return Ok((recipe, chosen));
            }
            let able = defs.stations.values().filter(|it| it.recipes.contains(&recipe));
            let able = rates::listed(able.map(|it| &it.name));
            let others = if able.is_empty() { "no kind does".into() } else { format!("it runs at {able}") };
            Err(Stop::Other(format!("`{kind}` doesn't have the recipe `{name}`; {others}")))
        };
        Ok(Request {
            wants: self
                .want
                .iter()
                .map(|(name, rate)| Ok((item(name)?, *rate)))
                .collect::<Result<_, Stop>>()?,
            without: self.without.iter().map(|name| recipe(name)).collect::<Result<_, _>>()?,
            supplied: self.supply.iter().map(item).collect::<Result<_, _>>()?,
            kinds: self.kinds.iter().map(choice).collect::<Result<_, _>>()?,
            colonists: self.colonists.unwrap_or_default(),
            allows_surplus: self.allow_surplus,
        })
    }
}
