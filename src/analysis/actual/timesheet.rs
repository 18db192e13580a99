//! How long stations and colonists have spent on each thing, at a cost only for those that change.

use std::collections::BTreeMap;

use crate::base::{ColonistId, Id, Ratio, StationId, Tick};
use crate::defs::{RecipeId, StationKindId};
use crate::world::{Phase, StationState, Task, World};

/// What a colonist's time goes on. It is always exactly one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occupation {
    Working,
    /// With something in hand.
    Hauling,
    /// Empty-handed, to a station or an item.
    Walking,
    /// The whole of a job that meets its own need, the way there included.
    Needs,
    Idle,
}

impl Occupation {
    pub const ALL: [Self; 5] = [Self::Working, Self::Hauling, Self::Walking, Self::Needs, Self::Idle];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Working => "working",
            Self::Hauling => "hauling",
            Self::Walking => "walking",
            Self::Needs => "needs",
            Self::Idle => "idle",
        }
    }

    /// `None` if the colonist is gone.
    pub fn of(world: &World, colonist: ColonistId) -> Option<Self> {
        let state = world.state();
        state.colonists.get(colonist)?;
        let Some(job) = state.jobs.of(colonist).map(|id| &state.jobs[id]) else { return Some(Self::Idle) };
        Some(match job.task {
            Task::Production { recipe, .. } if world.defs().recipes[recipe].satisfies.is_some() => {
                Self::Needs
            }
            _ if job.phase == Phase::Work => Self::Working,
            _ if job.phase.carries() => Self::Hauling,
            _ => Self::Walking,
        })
    }
}

/// What a station's time goes on. Stations of one kind, pin and speed can do the same things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Duty {
    pub kind: StationKindId,
    pub pinned: Option<RecipeId>,
    /// With perks.
    pub speed: Ratio,
    pub state: StationState,
    /// While it is working.
    pub running: Option<RecipeId>,
}

impl Duty {
    /// `None` if the station is gone, or only a site.
    pub fn of(world: &World, id: StationId) -> Option<Self> {
        let station = world.state().stations.get(id).filter(|station| station.is_built())?;
        let running = station.cycle.as_ref().filter(|_| station.blocker.is_none()).map(|cycle| cycle.recipe);
        let speed = station.speed(world.defs());
        Some(Self { kind: station.kind, pinned: station.pinned, speed, state: station.state(), running })
    }
}

/// The ticks that some rows have spent, between them, on each activity `A`.
#[derive(Clone)]
pub(super) struct Timesheet<A> {
    /// By the index of the row's id.
    current: Vec<Option<A>>,
    gauges: BTreeMap<A, Gauge>,
}

/// A count of rows, and the area under it up to its last change.
#[derive(Clone, Copy, Default)]
struct Gauge {
    rows: u64,
    since: Tick,
    area: Tick,
}

impl Gauge {
    fn total(self, now: Tick) -> Tick {
        self.area + self.rows * (now - self.since)
    }
}

impl<A: Copy + Ord> Timesheet<A> {
    pub fn new() -> Self {
        Self { current: Vec::new(), gauges: BTreeMap::new() }
    }

    /// Says what a row does from now on.
    pub fn enter(&mut self, id: impl Id, activity: Option<A>, now: Tick) {
        self.current.resize(self.current.len().max(id.index() + 1), None);
        let before = std::mem::replace(&mut self.current[id.index()], activity);
        if before == activity {
            return;
        }
        for (activity, change) in [(before, -1), (activity, 1)] {
            if let Some(gauge) = activity.map(|it| self.gauges.entry(it).or_default()) {
                *gauge =
                    Gauge { rows: gauge.rows.strict_add_signed(change), since: now, area: gauge.total(now) };
            }
        }
    }

    pub fn totals(&self, now: Tick) -> BTreeMap<A, Tick> {
        self.gauges.iter().map(|(&activity, gauge)| (activity, gauge.total(now))).collect()
    }
}
