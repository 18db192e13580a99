//! The window's side of time travel: the timeline, branches, breakpoints and watches.

mod branches;
mod breakpoints;
pub mod formula;
mod marks;
mod replaying;
mod scale;
mod timeline;
mod watches;

pub use branches::Branches;
pub use breakpoints::Breakpoints;
pub use replaying::{Replaying, progress_bar};
pub use timeline::Timeline;
pub use watches::Watches;

use super::frame::Frame;
use super::selection::Thing;
use super::view::View;
use crate::base::Tick;
use crate::history::Actor;
use crate::world::StationState;

/// `None` unless the selection has phases. An item has those of the job that moves it.
pub fn selected_actor(view: &View) -> Option<Actor> {
    match view.selected().filter(|&thing| view.shows(thing))? {
        Thing::Job(job) => Some(Actor::Job(job)),
        Thing::Colonist(colonist) => Some(Actor::Colonist(colonist)),
        Thing::Station(station) => Some(Actor::Station(station)),
        Thing::Item(item) => view.frame.job_moving(item).map(Actor::Job),
        _ => None,
    }
}

/// Whether it is a stalled station, a job, or a colonist with a job or an unmet need.
pub fn has_beginning(frame: &Frame, actor: Actor) -> bool {
    latest_change(frame, actor).is_some()
}

/// A stall may have gone through several states, which takes a search of the chronicle to find out.
pub fn beginning(frame: &Frame, actor: Actor) -> Option<Tick> {
    let latest = latest_change(frame, actor)?;
    let Actor::Station(station) = actor else { return Some(latest) };
    Some(frame.branch.chronicle.stall_began(station, frame.world.now()).unwrap_or(latest))
}

fn latest_change(frame: &Frame, actor: Actor) -> Option<Tick> {
    let state = frame.world.state();
    match actor {
        Actor::Job(job) => Some(state.jobs.get(job)?.began),
        Actor::Colonist(id) => match state.jobs.of(id) {
            Some(job) => Some(state.jobs[job].began),
            None => state.colonists.get(id)?.needs.iter().map(|unmet| unmet.since).min(),
        },
        Actor::Station(id) => {
            let station = state.stations.get(id)?;
            let is_stalled = !matches!(station.state(), StationState::Working | StationState::Standby);
            is_stalled.then_some(station.record.state_since)
        }
    }
}
