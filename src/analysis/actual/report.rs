//! Planned against actual, and where the difference went.

use std::collections::BTreeMap;
use std::iter::once;
use std::sync::Arc;

use serde_json::json;

use super::recording::{Stretch, Totals};
use super::timesheet::Duty;
use super::{Occupation, Trace};
use crate::analysis::{Value, flows, rates};
use crate::base::Tick;
use crate::defs::{Defs, ItemKindId, RecipeId};
use crate::world::{StationState, World};

/// The states in which a station makes nothing.
pub const LOSSES: [StationState; 5] = {
    use StationState::{Blocked, Standby, Starved, Unreachable, Unstaffed};
    [Starved, Blocked, Unstaffed, Unreachable, Standby]
};

/// The cycles of a kind of station, or the items made of a kind. All rates are a day.
#[derive(Clone, Debug)]
pub struct Account {
    pub subject: Trace,
    /// Undefined if there is no plan.
    pub planned: f64,
    pub actual: f64,
    /// If the stations never stopped.
    pub capacity: f64,
    /// The part of the capacity that went on each of the [`LOSSES`].
    pub lost: [f64; LOSSES.len()],
    /// From 0 to 1, and undefined for an item.
    pub utilisation: f64,
    /// In ticks, and undefined for stations, or if none was made.
    pub lead_time: f64,
}

impl Account {
    fn new(subject: Trace) -> Self {
        let (actual, capacity, lost) = Default::default();
        Self {
            subject,
            planned: f64::NAN,
            actual,
            capacity,
            lost,
            utilisation: f64::NAN,
            lead_time: f64::NAN,
        }
    }

    /// What working time should have made and didn't: luck, the workers' pace, and cycles cut by the span's ends.
    pub fn other(&self) -> f64 {
        let other = self.capacity - self.actual - self.lost.iter().sum::<f64>();
        // What is left of sums that cancel is rounding.
        if other.abs() <= 1e-9 * self.capacity { 0.0 } else { other }
    }

    /// Each under its name, in the order of a table.
    pub fn figures(&self) -> Vec<(&'static str, f64)> {
        let rates = [("planned", self.planned), ("actual", self.actual), ("capacity", self.capacity)];
        let last = match self.subject {
            Trace::Stations(_) => ("utilisation", self.utilisation),
            Trace::Item(_) => ("lead_time", self.lead_time),
        };
        let losses = LOSSES.map(StationState::name).into_iter().zip(self.lost);
        rates.into_iter().chain(losses).chain([("other", self.other()), last]).collect()
    }

    /// As many as give the median capacity three figures, so that the points of a table line up.
    pub fn decimals(accounts: &[Self]) -> usize {
        let mut capacities = Vec::from_iter(accounts.iter().map(|account| account.capacity));
        capacities.sort_by(f64::total_cmp);
        let median = capacities.get(capacities.len() / 2).copied().unwrap_or(1.0);
        (2.0 - median.log10().floor()).clamp(0.0, 4.0) as usize
    }

    /// A rate with so many decimals, and no sign on a zero.
    pub fn shown(rate: f64, decimals: usize) -> String {
        let scale = 10_f64.powi(decimals as i32);
        format!("{:.decimals$}", (rate * scale).round() / scale + 0.0)
    }

    fn add(&mut self, state: StationState, rate: f64) {
        self.capacity += rate;
        LOSSES.iter().zip(&mut self.lost).filter(|(it, _)| **it == state).for_each(|(_, lost)| *lost += rate);
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub from: Tick,
    pub to: Tick,
    /// The kinds that stood at some time in the span.
    pub stations: Vec<Account>,
    /// The items that those can make.
    pub items: Vec<Account>,
    /// The ticks that all colonists together spent on each [`Occupation`].
    pub colonists: [Tick; Occupation::ALL.len()],
}

impl Report {
    /// From the first of some samples to the last. There must be at least one.
    pub fn new(samples: &[Arc<Totals>], defs: &Defs) -> Self {
        let span = Stretch { earlier: &samples[0], later: &samples[samples.len() - 1] };
        let daily = |count: f64| count * defs.clock.ticks_per_day as f64 / span.ticks() as f64;
        let (duties, mut accounts) = (Vec::from_iter(span.duties()), BTreeMap::new());
        for alike in
            duties.chunk_by(|(a, _), (b, _)| (a.kind, a.pinned, a.speed) == (b.kind, b.pinned, b.speed))
        {
            for (subject, rate) in pace(alike, defs) {
                let account = accounts.entry(subject).or_insert_with(|| Account::new(subject));
                alike.iter().for_each(|&(duty, ticks)| account.add(duty.state, daily(rate * ticks as f64)));
            }
        }
        // A recipe that a station ran only within a tick is in no duty.
        for &item in span.later.items.keys().filter(|&&item| span.produced(item) > 0) {
            accounts.entry(Trace::Item(item)).or_insert_with(|| Account::new(Trace::Item(item)));
        }
        let complete = |account: Account| match account.subject {
            Trace::Item(item) => Account {
                actual: daily(span.produced(item) as f64),
                lead_time: span.lead_time(item),
                ..account
            },
            Trace::Stations(kind) => {
                let toil = span.toil(kind);
                Account { actual: daily(toil.cycles as f64), utilisation: toil.utilisation(), ..account }
            }
        };
        let (items, stations) =
            accounts.into_values().map(complete).partition(|it| matches!(it.subject, Trace::Item(_)));
        let colonists = Occupation::ALL.map(|occupation| span.time_on(occupation));
        Self { from: span.earlier.tick, to: span.later.tick, stations, items, colonists }
    }

    /// As [`Self::new`], with the plan for the stations and colonists of the world at the span's end.
    pub fn against_plan(samples: &[Arc<Totals>], world: &World) -> Self {
        let mut report = Self::new(samples, world.defs());
        let Ok(plan) = rates::capacity(world, &rates::Request::default()) else { return report };
        let mut cycles = BTreeMap::<_, f64>::new();
        plan.lines.iter().for_each(|line| *cycles.entry(line.kind).or_default() += line.cycles);
        for account in report.stations.iter_mut().chain(&mut report.items) {
            let rate = match account.subject {
                Trace::Stations(kind) => cycles.get(&kind).copied().unwrap_or(0.0),
                Trace::Item(item) => plan.items.get(&item).map_or(0.0, |balance| balance.made),
            };
            account.planned = rate * world.defs().clock.ticks_per_day as f64;
        }
        report
    }

    /// Of all colonists' time, from 0 to 1.
    pub fn share(&self, occupation: Occupation) -> f64 {
        self.colonists[occupation as usize] as f64 / self.colonists.iter().sum::<Tick>() as f64
    }

    pub fn lead_time(&self, item: ItemKindId) -> f64 {
        let place = self.items.binary_search_by_key(&Trace::Item(item), |account| account.subject);
        place.map_or(f64::NAN, |place| self.items[place].lead_time)
    }

    pub fn json(&self, defs: &Defs) -> serde_json::Value {
        let figures =
            |it: &Account| it.figures().into_iter().map(|(name, value)| (name, Value(value).json()));
        let table = |accounts: &[Account]| -> serde_json::Value {
            accounts
                .iter()
                .map(|it| (it.subject.name(defs), serde_json::Value::from_iter(figures(it))))
                .collect()
        };
        let colonists: serde_json::Value =
            Occupation::ALL.map(Occupation::name).into_iter().zip(self.colonists).collect();
        let (stations, items) = (table(&self.stations), table(&self.items));
        json!({ "from": self.from, "to": self.to, "stations": stations, "items": items, "colonists": colonists })
    }

    /// Headings, and then a row for each figure, as a pivot table wants them.
    pub fn rows(&self, defs: &Defs) -> Vec<Vec<String>> {
        let mut rows = vec![["table", "name", "figure", "value"].map(String::from).to_vec()];
        for (table, accounts) in [("stations", &self.stations), ("items", &self.items)] {
            for account in accounts {
                let row = |(figure, value)| {
                    [table, account.subject.name(defs), figure, &Value(value).cell()]
                        .map(String::from)
                        .to_vec()
                };
                rows.extend(account.figures().into_iter().map(row));
            }
        }
        let row = |it: Occupation| {
            ["colonists", "all", it.name(), &self.colonists[it as usize].to_string()]
                .map(String::from)
                .to_vec()
        };
        rows.into_iter().chain(Occupation::ALL.map(row)).collect()
    }
}

/// The cycles and items that one of these stations would make in a tick of work. It divides that between its
/// recipes as they did, or else takes them in turn. An entry may repeat.
fn pace(alike: &[(Duty, Tick)], defs: &Defs) -> Vec<(Trace, f64)> {
    let Duty { kind, pinned, speed, .. } = alike[0].0;
    let perks = f64::from(speed) / f64::from(defs.stations[kind].speed);
    let mut mix =
        Vec::from_iter(alike.iter().filter_map(|&(duty, ticks)| Some((duty.running?, ticks as f64))));
    if mix.is_empty() {
        let recipes: &[RecipeId] = pinned.as_ref().map_or(&defs.stations[kind].recipes, std::slice::from_ref);
        mix.extend(recipes.iter().map(|&recipe| (recipe, flows(defs, Some(kind), recipe).ticks)));
    }
    let whole: f64 = mix.iter().map(|(_, ticks)| ticks).sum();
    let rates = mix.into_iter().flat_map(|(recipe, ticks)| {
        let cycle = flows(defs, Some(kind), recipe);
        let cycles = perks * ticks / whole / cycle.ticks;
        let items = cycle.outputs.into_iter().map(move |(item, count)| (Trace::Item(item), count * cycles));
        items.chain([(Trace::Stations(kind), cycles)])
    });
    once((Trace::Stations(kind), 0.0)).chain(rates).collect()
}
