//! `undercroft rates`

use std::path::{Path, PathBuf};

use serde_json::{Map, json};

use super::output::{aligned, complain, json_number, note, say};
use super::{Status, Stop};
use crate::analysis::Unknown;
use crate::analysis::rates::{self, Colonists, Per, Plan, Rate, Request, figure};
use crate::base::{Catalog, Id};
use crate::defs::{Defs, ItemKindId, Named};
use crate::scenario::{self, Contents, Origin, Overrides};

#[derive(clap::Args)]
pub struct Rates {
    /// A scenario, a save, a file of definitions, a recipe table, or the name of a bundled scenario
    file: PathBuf,
    #[command(flatten)]
    target: Target,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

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

impl Rates {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let contents = read(&self.file)?;
        let (defs, world) = parts(&contents);
        let request = self.target.request(defs)?;
        let solved = match world.filter(|world| world.built_stations().next().is_some()) {
            _ if request.has_target() => rates::plan(defs, &request),
            Some(world) => rates::capacity(world, &request),
            None => {
                let advice = "say what to make, as in `--want ITEM=30/min`";
                return Err(Stop::Other(format!("this file places no stations; {advice}")));
            }
        };
        let plan = match solved {
            Ok(plan) => plan,
            Err(impossible) => return Ok(refuse(&impossible, defs)),
        };
        let report = Report { defs, plan: &plan, per: request.per(), is_placed: !request.has_target() };
        say(if self.json { report.json().to_string() } else { report.text() })?;
        Ok(Status::Fine)
    }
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

pub fn parts(contents: &Contents) -> (&Defs, Option<&crate::world::World>) {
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

struct Report<'a> {
    defs: &'a Defs,
    plan: &'a Plan,
    per: Per,
    /// What is left over is then what the stations are for.
    is_placed: bool,
}

impl Report<'_> {
    fn in_unit(&self, rates: impl Iterator<Item = (ItemKindId, f64)>) -> Vec<(&String, f64)> {
        let ticks = self.per.ticks(&self.defs.clock);
        rates.map(|(item, rate)| (&self.defs.items[item].name, rate * ticks)).collect()
    }

    fn json(&self) -> serde_json::Value {
        let Self { defs, plan, .. } = self;
        // The last digits are round-off, and would turn 17.6 into 17.599999999999998.
        let number = |value: f64| json_number(format!("{value:.9e}").parse().unwrap_or(value));
        let object = |entries: Vec<(&String, f64)>| {
            Map::from_iter(entries.into_iter().map(|(name, value)| (name.clone(), number(value))))
        };
        let stations = plan.stations().into_iter().map(|(recipe, count)| (&defs.recipes[recipe].name, count));
        let mut report = json!({
            "stations": object(stations.collect()),
            "supply": object(self.in_unit(plan.supply())),
            "surplus": object(self.in_unit(plan.surplus())),
        });
        if plan.staffing.working > 0.0 || !plan.staffing.feeds.is_empty() {
            let feeds = plan.staffing.feeds.iter().map(|(&need, &count)| (&defs.needs[need].name, count));
            report["colonists"] =
                json!({ "takes": number(plan.staffing.takes()), "feeds": object(feeds.collect()) });
        }
        if !plan.free_loops.is_empty() {
            let names = |it: &rates::FreeLoop| {
                json!({
                    "recipes": Vec::from_iter(it.recipes.iter().map(|&recipe| &defs.recipes[recipe].name)),
                    "makes": Vec::from_iter(it.gains.iter().map(|&item| &defs.items[item].name)),
                })
            };
            report["loops"] = plan.free_loops.iter().map(names).collect();
        }
        report
    }

    fn text(&self) -> String {
        let Self { defs, plan, per, .. } = self;
        let lines = plan.lines.iter().map(|line| {
            let place = format!("{} at {}", defs.recipes[line.recipe].name, defs.stations[line.kind].name);
            vec![place, figure(line.stations), figure(line.cycles * per.ticks(&defs.clock))]
        });
        let items = |heading: &str, rates: Vec<(&String, f64)>| {
            let rows = rates.into_iter().map(|(name, rate)| vec![name.clone(), figure(rate)]);
            table(vec![heading.into(), per.suffix().into()], rows)
        };
        let parts = [
            table(vec!["Recipe".into(), "Stations".into(), format!("Cycles{}", per.suffix())], lines),
            items("Supply", self.in_unit(plan.supply())),
            items(if self.is_placed { "Output" } else { "Surplus" }, self.in_unit(plan.surplus())),
            Some(plan.remarks(defs).join("\n")).filter(|remarks| !remarks.is_empty()),
        ];
        parts.into_iter().flatten().reduce(|a, b| format!("{a}\n\n{b}")).unwrap_or("Nothing runs.".into())
    }
}

/// `None` if it has no rows.
fn table(headings: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Option<String> {
    let rows: Vec<_> = std::iter::once(headings).chain(rows).collect();
    (rows.len() > 1).then(|| aligned(&rows))
}
