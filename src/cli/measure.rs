//! `undercroft report` and `undercroft plot`

use std::iter::once;
use std::sync::Arc;

use super::input::Input;
use super::output::{Layout, aligned, counted, json_number, say, say_sheet};
use super::{Status, Stop};
use crate::analysis::actual::{self, Account, Chart, Occupation, Quantity, Recording, Totals};
use crate::base::Tick;
use crate::defs::{Defs, MAX_TICK};
use crate::scenario::Scenario;

const USUAL_ROWS: Tick = 100;
const MOST_ROWS: Tick = 100_000;

/// A stretch of a run.
#[derive(clap::Args)]
struct Span {
    #[command(flatten)]
    input: Input,
    /// How many steps to measure
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(Tick).range(1..=MAX_TICK))]
    ticks: Tick,
    /// Take this many steps first, unmeasured
    #[arg(long, alias = "warm-up", value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(Tick).range(..=MAX_TICK))]
    warmup: Tick,
}

#[derive(clap::Args)]
pub struct Report {
    #[command(flatten)]
    span: Span,
    #[command(flatten)]
    layout: Layout,
}

#[derive(clap::Args)]
pub struct Plot {
    #[command(flatten)]
    span: Span,
    /// Any of production, consumption, stock, utilisation and lead-time [default: all]
    #[arg(long, value_name = "QUANTITY", value_delimiter = ',')]
    of: Vec<Quantity>,
    /// The ticks between rows [default: a hundredth of --ticks]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(Tick).range(1..))]
    every: Option<Tick>,
    /// Average each row over this many ticks before it [default: since the row before]
    #[arg(long, value_name = "N")]
    smooth: Option<Tick>,
    #[command(flatten)]
    layout: Layout,
}

impl Span {
    fn record(&self, interval: Tick) -> Result<(Scenario, Vec<Arc<Totals>>), Stop> {
        let mut scenario = self.input.load()?;
        let world = &mut scenario.world;
        let mut recording = Recording::begin(world, world.now() + self.warmup, Some(interval));
        for _ in counted(self.warmup + self.ticks) {
            world.step();
            recording.observe(world);
        }
        let samples = recording.samples(world);
        Ok((scenario, samples))
    }
}

impl Report {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let (Scenario { name, world, .. }, samples) = self.span.record(self.span.ticks)?;
        let (report, defs) = (actual::Report::against_plan(&samples, &world), world.defs());
        match self.layout {
            Layout { json: true, .. } => say(report.json(defs)),
            Layout { csv: true, .. } => say_sheet(report.rows(defs)),
            _ => {
                let title =
                    format!("{name}: ticks {} to {}, in cycles and items a day", report.from, report.to);
                let tables = [
                    accounts("station", &report.stations, defs),
                    accounts("item", &report.items, defs),
                    colonists(&report),
                ];
                say(Vec::from_iter(once(title).chain(tables.into_iter().flatten())).join("\n\n"))
            }
        }?;
        Ok(Status::Fine)
    }
}

fn accounts(subject: &str, accounts: &[Account], defs: &Defs) -> Option<String> {
    let names = accounts.first()?.figures().into_iter().map(|(name, _)| name);
    let decimals = Account::decimals(accounts);
    let cell = |(name, value): (&str, f64)| match name {
        _ if value.is_nan() || value == 0.0 => "-".to_owned(),
        "utilisation" => percent(value),
        "lead_time" => format!("{value:.0}"),
        _ => Account::shown(value, decimals),
    };
    let row =
        |it: &Account| once(it.subject.name(defs).into()).chain(it.figures().into_iter().map(cell)).collect();
    let headings = once(subject).chain(names).map(String::from).collect();
    Some(aligned(&Vec::from_iter(once(headings).chain(accounts.iter().map(row)))))
}

fn colonists(report: &actual::Report) -> Option<String> {
    let headings = once("colonists").chain(Occupation::ALL.map(Occupation::name)).map(String::from);
    let shares = once("time".into()).chain(Occupation::ALL.map(|it| percent(report.share(it))));
    report.colonists.iter().any(|&ticks| ticks > 0).then(|| aligned(&[headings.collect(), shares.collect()]))
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Plot {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let every = self.every.unwrap_or(self.span.ticks.div_ceil(USUAL_ROWS));
        if self.span.ticks / every > MOST_ROWS {
            return Err(Stop::Other(format!(
                "that is too many rows; the limit is {MOST_ROWS}, so raise --every"
            )));
        }
        let (scenario, samples) = self.span.record(every)?;
        let (defs, quantities) =
            (scenario.world.defs(), if self.of.is_empty() { &Quantity::ALL } else { &self.of[..] });
        let charts = Vec::from_iter(
            quantities.iter().map(|&it| Chart::new(it, &samples, self.smooth.unwrap_or(0), defs)),
        );
        if self.layout.json {
            let column =
                |(name, values): (String, &[f64])| (name, values.iter().copied().map(json_number).collect());
            let ticks = ("tick".to_owned(), serde_json::Value::from(&charts[0].ticks[..]));
            say(serde_json::Value::from_iter(
                once(ticks).chain(Chart::columns(&charts, defs).into_iter().map(column)),
            ))?;
        } else {
            say_sheet(Chart::rows(&charts, defs))?;
        }
        Ok(Status::Fine)
    }
}
