//! One quantity over time, for each item or kind of station.

use std::iter::once;
use std::str::FromStr;
use std::sync::Arc;

use super::recording::{Stretch, Totals};
use crate::analysis::{Unknown, Value};
use crate::base::Tick;
use crate::defs::{Defs, ItemKindId, Named, StationKindId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quantity {
    #[default]
    Production,
    Consumption,
    Stock,
    Utilisation,
    LeadTime,
}

impl Quantity {
    pub const ALL: [Self; 5] =
        [Self::Production, Self::Consumption, Self::Stock, Self::Utilisation, Self::LeadTime];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Production => "production",
            Self::Consumption => "consumption",
            Self::Stock => "stock",
            Self::Utilisation => "utilisation",
            Self::LeadTime => "lead-time",
        }
    }

    pub const fn unit(self) -> &'static str {
        match self {
            Self::Production | Self::Consumption => "a day",
            Self::Stock => "in stock",
            Self::Utilisation => "% working",
            Self::LeadTime => "ticks",
        }
    }

    fn value(self, trace: Trace, stretch: Stretch, defs: &Defs) -> f64 {
        let daily = |count: u64| count as f64 * defs.clock.ticks_per_day as f64 / stretch.ticks() as f64;
        match (self, trace) {
            (Self::Production, Trace::Item(item)) => daily(stretch.produced(item)),
            (Self::Consumption, Trace::Item(item)) => daily(stretch.consumed(item)),
            (Self::LeadTime, Trace::Item(item)) => stretch.lead_time(item),
            (_, Trace::Item(item)) => stretch.stock(item) as f64,
            (_, Trace::Stations(kind)) => 100.0 * stretch.toil(kind).utilisation(),
        }
    }
}

impl FromStr for Quantity {
    type Err = Unknown;

    fn from_str(name: &str) -> Result<Self, Unknown> {
        let found = Self::ALL.into_iter().find(|it| it.name() == name);
        found.ok_or_else(|| Unknown::new("quantity", name, Self::ALL.map(Self::name)))
    }
}

/// What one line of a chart is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trace {
    Item(ItemKindId),
    Stations(StationKindId),
}

impl Trace {
    pub fn name(self, defs: &Defs) -> &str {
        match self {
            Self::Item(item) => defs.items[item].name(),
            Self::Stations(kind) => defs.stations[kind].name(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Chart {
    pub quantity: Quantity,
    pub ticks: Vec<Tick>,
    /// A value for each of `ticks`, which is undefined where there was nothing to measure.
    pub lines: Vec<(Trace, Vec<f64>)>,
}

impl Chart {
    /// Each point is of the time since the latest sample that is at least `smoothing` ticks before it, or
    /// else since the first. Stock is as it stands at the point.
    pub fn new(quantity: Quantity, samples: &[Arc<Totals>], smoothing: Tick, defs: &Defs) -> Self {
        let stretches = Vec::from_iter(samples.iter().map(|later| {
            let before = samples.partition_point(|it| it.tick.saturating_add(smoothing.max(1)) <= later.tick);
            Stretch { earlier: &samples[before.saturating_sub(1)], later }
        }));
        let traces: Vec<_> = match (samples.last(), quantity) {
            (Some(last), Quantity::Utilisation) => last.kinds.keys().copied().map(Trace::Stations).collect(),
            (Some(last), _) => last.items.keys().copied().map(Trace::Item).collect(),
            (None, _) => Vec::new(),
        };
        // One item in the first few ticks would be a rate that dwarfs the rest.
        let shortest = smoothing.min(stretches.last().map_or(0, |it| it.later.tick - samples[0].tick)) / 4;
        let value = |trace, stretch: Stretch| match quantity == Quantity::Stock || stretch.ticks() >= shortest
        {
            true => quantity.value(trace, stretch, defs),
            false => f64::NAN,
        };
        let line = |trace| (trace, stretches.iter().map(|&stretch| value(trace, stretch)).collect());
        let ticks = samples.iter().map(|sample| sample.tick).collect();
        Self { quantity, ticks, lines: traces.into_iter().map(line).collect() }
    }

    /// Each line of some charts, under a heading such as `stock(bread)`.
    pub fn columns<'a>(charts: &'a [Self], defs: &Defs) -> Vec<(String, &'a [f64])> {
        let lines =
            charts.iter().flat_map(|chart| chart.lines.iter().map(|line| (chart.quantity.name(), line)));
        lines
            .map(|(quantity, (trace, values))| (format!("{quantity}({})", trace.name(defs)), &values[..]))
            .collect()
    }

    /// Headings, and then a row for each tick, of charts that were made from the same samples.
    pub fn rows(charts: &[Self], defs: &Defs) -> Vec<Vec<String>> {
        let (headings, columns): (Vec<_>, Vec<_>) = Self::columns(charts, defs).into_iter().unzip();
        let row = |(index, tick): (usize, &Tick)| {
            once(tick.to_string()).chain(columns.iter().map(|values| Value(values[index]).cell())).collect()
        };
        let rows = charts.iter().take(1).flat_map(|chart| &chart.ticks).enumerate().map(row);
        once(once("tick".into()).chain(headings).collect()).chain(rows).collect()
    }
}
