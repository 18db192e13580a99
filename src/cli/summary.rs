//! A world in a few small tables, for a person to read.

use std::fmt;

use super::output::aligned;
use crate::analysis::Value;
use crate::base::Tick;
use crate::scenario::Scenario;
use crate::world::{StationState, World};

pub struct Summary<'a> {
    pub scenario: &'a Scenario,
    pub hash: &'a str,
    pub measures: &'a [(&'a str, f64)],
}

type Row = Vec<String>;

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let world = &self.scenario.world;
        let (now, clock, state) = (world.now(), world.defs().clock, world.state());
        let (day, hour, minute) = (clock.day(now), clock.hour(now), clock.minute_of_day(now) % 60);
        write!(
            f,
            "{}: tick {now}, day {day} at {hour:02}:{minute:02}, hash {}",
            self.scenario.name, self.hash
        )?;

        let counters = &state.counters;
        let (colonists, jobs) = (u64::from(world.colonist_count()), state.jobs.len() as u64);
        let labour =
            row("all", [colonists, colonists - jobs, counters.hauls, counters.cancelled, world.walked()]);
        let has_labour = state.colonists.next_id() > crate::base::Id::from_index(0);
        table(
            f,
            ["colonists", "count", "idle", "hauls", "cancelled", "walked"],
            has_labour.then_some(labour),
        )?;
        table(f, ["need", "satisfied", "needing"], needs(world))?;
        table(f, ["item", "produced", "consumed", "stock"], items(world))?;
        let states = StationState::ALL.map(StationState::name);
        table(f, ["station", "count", "cycles"].into_iter().chain(states), stations(world))?;
        table(f, ["measure", "value"], self.measures.iter().map(|&(text, value)| row(text, [Value(value)])))
    }
}

fn needs(world: &World) -> impl Iterator<Item = Row> {
    let satisfied = &world.state().counters.satisfied;
    world.defs().needs.iter().map(|(id, need)| row(&need.name, [satisfied[id], world.needing(id).into()]))
}

/// Those of which there has been at least one.
fn items(world: &World) -> impl Iterator<Item = Row> {
    let flows = world.defs().items.values().zip(world.state().counters.items.values());
    let seen = flows.filter(|(_, flow)| flow.given + flow.produced > 0);
    seen.map(|(item, flow)| row(&item.name, [flow.produced, flow.consumed, flow.stock()]))
}

/// Each kind that is placed, and how those stations have spent their time.
fn stations(world: &World) -> Vec<Row> {
    let kinds = &world.defs().stations;
    let mut totals = kinds.map(|_| (0_u64, 0, [0; StationState::ALL.len()]));
    for (_, station) in world.built_stations() {
        let (count, cycles, times) = &mut totals[station.kind];
        *count += 1;
        *cycles += station.record.cycles;
        StationState::ALL
            .into_iter()
            .zip(times)
            .for_each(|(state, it)| *it += station.time_in(state, world.now()));
    }
    let placed = kinds.values().zip(totals.values()).filter(|(_, (count, ..))| *count > 0);
    let rows = placed.map(|(kind, (count, cycles, times))| {
        let whole = times.iter().sum::<Tick>() as f64;
        let share =
            |time| if time == 0 { "-".to_owned() } else { format!("{:.0}%", 100.0 * time as f64 / whole) };
        row(&kind.name, [count.to_string(), cycles.to_string()].into_iter().chain(times.map(share)))
    });
    rows.collect()
}

fn row(name: &str, cells: impl IntoIterator<Item: ToString>) -> Row {
    [name.to_owned()].into_iter().chain(cells.into_iter().map(|cell| cell.to_string())).collect()
}

/// A blank line and then the rows, with names to the left and numbers to the right; nothing if there are none.
fn table(
    f: &mut fmt::Formatter<'_>,
    headings: impl IntoIterator<Item = &'static str>,
    rows: impl IntoIterator<Item = Row>,
) -> fmt::Result {
    let rows: Vec<Row> =
        [headings.into_iter().map(str::to_owned).collect()].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    write!(f, "\n\n{}", aligned(&rows))
}
