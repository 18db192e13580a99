//! Running totals, sampled along a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::lineage::{Leads, Lineage};
use super::timesheet::{Duty, Occupation, Timesheet};
use crate::base::Tick;
use crate::defs::{ItemKindId, StationKindId};
use crate::world::{Event, ItemFlow, StationState, Subject, World};

/// Unless its interval is fixed, a recording with more samples than this drops every other one.
const MOST_SAMPLES: usize = 512;
/// With thousands of kinds it keeps fewer, so as to hold no more than this many figures, or about 60 MB.
const MOST_FIGURES: usize = 600_000;
const FEWEST_SAMPLES: usize = 32;

/// Everything counted up to one tick. Only the difference between two of one recording means anything.
#[derive(Clone, Debug)]
pub struct Totals {
    pub tick: Tick,
    pub(super) duties: BTreeMap<Duty, Tick>,
    pub(super) occupations: BTreeMap<Occupation, Tick>,
    pub(super) kinds: BTreeMap<StationKindId, Toil>,
    /// Those of which there has been any, since a large data set has thousands that are never made.
    pub(super) items: BTreeMap<ItemKindId, (ItemFlow, Leads)>,
}

/// What the stations of one kind have done between them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Toil {
    pub cycles: u64,
    pub time: [Tick; StationState::ALL.len()],
}

impl Toil {
    /// The share of their time that they worked, from 0 to 1.
    pub fn utilisation(self) -> f64 {
        self.time[StationState::Working as usize] as f64 / self.time.iter().sum::<Tick>() as f64
    }
}

#[derive(Clone)]
pub struct Recording {
    stations: Timesheet<Duty>,
    colonists: Timesheet<Occupation>,
    lineage: Lineage,
    samples: Vec<Arc<Totals>>,
    from: Tick,
    pace: Pace,
}

/// When samples are taken.
#[derive(Clone, Copy)]
enum Pace {
    Fixed(Tick),
    /// At the same times of each day, or whole days apart. Otherwise one average would have more night in it
    /// than the next, and a steady colony would be plotted as a zigzag.
    Daily {
        interval: Tick,
        day: Tick,
    },
}

impl Pace {
    fn is_due(self, age: Tick) -> bool {
        match self {
            Self::Daily { interval, day } if interval < day => (age % day).is_multiple_of(interval),
            Self::Daily { interval, .. } | Self::Fixed(interval) => age.is_multiple_of(interval),
        }
    }

    /// One that keeps about every other sample.
    fn slower(self) -> Option<Self> {
        let Self::Daily { interval, day } = self else { return None };
        Some(Self::Daily { interval: if interval < day { day.min(2 * interval) } else { 2 * interval }, day })
    }
}

impl Recording {
    /// Follows a world from now on, and samples it from the tick `from`: at a fixed interval, or else as
    /// often as a plot has room for. Switches on the world's full journal.
    pub fn begin(world: &mut World, from: Tick, interval: Option<Tick>) -> Self {
        world.keep_full_journal(true);
        let mut recording = Self {
            stations: Timesheet::new(),
            colonists: Timesheet::new(),
            lineage: Lineage::new(world.now()),
            samples: Vec::new(),
            from: from.max(world.now()),
            pace: match interval {
                Some(interval) => Pace::Fixed(interval.max(1)),
                None => Pace::Daily { interval: 1, day: world.defs().clock.ticks_per_day },
            },
        };
        recording.look_at_all(world);
        recording.observe(world);
        recording
    }

    /// Call this once after each step and each command.
    pub fn observe(&mut self, world: &World) {
        for event in world.journal().latest() {
            event.for_each_subject(|subject| self.look_at(subject, world));
            if matches!(event, Event::PerkGained(_)) {
                self.look_at_all(world);
            }
        }
        self.lineage.observe(world);
        if world.now().checked_sub(self.from).is_some_and(|age| self.pace.is_due(age)) {
            self.samples.pop_if(|last| last.tick == world.now());
            let totals = self.totals(world);
            let figures = totals.duties.len() + totals.kinds.len() + totals.items.len();
            let most = (MOST_FIGURES / figures.max(1)).clamp(FEWEST_SAMPLES, MOST_SAMPLES);
            self.samples.push(Arc::new(totals));
            if let Some(pace) = self.pace.slower().filter(|_| self.samples.len() > most) {
                self.pace = pace;
                self.samples.retain(|sample| pace.is_due(sample.tick - self.from));
            }
        }
    }

    /// Oldest first, and ending with the world as it is, which must be the one last observed.
    pub fn samples(&self, world: &World) -> Vec<Arc<Totals>> {
        let earlier = self.samples.iter().filter(|sample| sample.tick < world.now()).cloned();
        earlier.chain([Arc::new(self.totals(world))]).collect()
    }

    fn look_at_all(&mut self, world: &World) {
        let stations = world.state().stations.iter().map(|(id, _)| Subject::Station(id));
        let colonists = world.state().colonists.iter().map(|(id, _)| Subject::Colonist(id));
        stations.chain(colonists).for_each(|subject| self.look_at(subject, world));
    }

    fn look_at(&mut self, subject: Subject, world: &World) {
        match subject {
            Subject::Station(id) => self.stations.enter(id, Duty::of(world, id), world.now()),
            Subject::Colonist(id) => self.colonists.enter(id, Occupation::of(world, id), world.now()),
            _ => {}
        }
    }

    fn totals(&self, world: &World) -> Totals {
        let (state, duties) = (world.state(), self.stations.totals(world.now()));
        let mut kinds = BTreeMap::<_, Toil>::new();
        for (duty, ticks) in &duties {
            kinds.entry(duty.kind).or_default().time[duty.state as usize] += ticks;
        }
        let removed = state.counters.removed.iter().map(|it| (it.kind, it.record.cycles));
        let cycles = state.stations.values().map(|it| (it.kind, it.record.cycles)).chain(removed);
        for (kind, cycles) in cycles.filter(|&(_, cycles)| cycles > 0) {
            kinds.entry(kind).or_default().cycles += cycles;
        }
        let seen = state.counters.items.iter().filter(|(_, flow)| flow.given + flow.produced > 0);
        let leads = |item| self.lineage.leads.get(&item).copied().unwrap_or_default();
        Totals {
            tick: world.now(),
            duties,
            occupations: self.colonists.totals(world.now()),
            kinds,
            items: seen.map(|(item, &flow)| (item, (flow, leads(item)))).collect(),
        }
    }
}

/// The time between two samples of one recording.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub earlier: &'a Totals,
    pub later: &'a Totals,
}

impl Stretch<'_> {
    pub fn ticks(self) -> Tick {
        self.later.tick - self.earlier.tick
    }

    /// Those that any time was spent on, in order.
    pub fn duties(self) -> impl Iterator<Item = (Duty, Tick)> {
        let since =
            move |(duty, total): (&Duty, &Tick)| (*duty, total - self.earlier.duties.get(duty).unwrap_or(&0));
        self.later.duties.iter().map(since).filter(|&(_, ticks)| ticks > 0)
    }

    pub fn time_on(self, occupation: Occupation) -> Tick {
        let [before, after] = self.ends(|totals| totals.occupations.get(&occupation));
        after - before
    }

    pub fn toil(self, kind: StationKindId) -> Toil {
        let [before, after] = self.ends(|totals| totals.kinds.get(&kind));
        Toil {
            cycles: after.cycles - before.cycles,
            time: std::array::from_fn(|it| after.time[it] - before.time[it]),
        }
    }

    pub fn produced(self, item: ItemKindId) -> u64 {
        let [(before, _), (after, _)] = self.ends(|totals| totals.items.get(&item));
        after.produced - before.produced
    }

    pub fn consumed(self, item: ItemKindId) -> u64 {
        let [(before, _), (after, _)] = self.ends(|totals| totals.items.get(&item));
        after.consumed - before.consumed
    }

    /// At its end.
    pub fn stock(self, item: ItemKindId) -> u64 {
        self.later.items.get(&item).map_or(0, |(flow, _)| flow.stock())
    }

    /// The mean of those made, and undefined if there were none.
    pub fn lead_time(self, item: ItemKindId) -> f64 {
        let [(_, before), (_, after)] = self.ends(|totals| totals.items.get(&item));
        (after.ticks - before.ticks) as f64 / (after.count - before.count) as f64
    }

    fn ends<T: Copy + Default>(self, read: impl Fn(&Totals) -> Option<&T>) -> [T; 2] {
        [self.earlier, self.later].map(|totals| read(totals).copied().unwrap_or_default())
    }
}
