//! `undercroft rates`

use std::path::PathBuf;

use serde_json::{Map, json};

use super::output::{aligned, json_number, say};
use super::target::{Target, parts, read, refuse};
use super::{Status, Stop};
use crate::analysis::rates::{self, Per, Plan, figure};
use crate::defs::{Defs, ItemKindId};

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
