//! What "step to the next phase change" waits for.

use crate::base::{ColonistId, JobId, StationId};
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::world::{Claim, Phase, StationState, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    Job(JobId),
    Colonist(ColonistId),
    Station(StationId),
}

/// The watch is over when this differs from what it was.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Reading {
    job: Option<(JobId, Phase)>,
    station: Option<(StationState, u64)>,
}

impl Watch {
    /// `None` unless the selection has phases. An item has those of the job that moves it.
    pub fn of_selection(view: &View) -> Option<Self> {
        match view.selected().filter(|&thing| view.shows(thing))? {
            Thing::Job(job) => Some(Self::Job(job)),
            Thing::Colonist(colonist) => Some(Self::Colonist(colonist)),
            Thing::Station(station) => Some(Self::Station(station)),
            Thing::Item(item) => view.frame.job_moving(item).map(Self::Job),
            _ => None,
        }
    }

    pub(super) fn read(self, world: &World) -> Reading {
        let state = world.state();
        let (job, station) = match self {
            Self::Job(job) => (Some(job), None),
            Self::Colonist(colonist) => (state.jobs.of(colonist), None),
            Self::Station(id) => (state.jobs.holder(Claim::Stand(id)), state.stations.get(id)),
        };
        Reading {
            job: job.and_then(|id| Some((id, state.jobs.get(id)?.phase))),
            station: station.map(|station| (station.state(), station.record.cycles)),
        }
    }
}
