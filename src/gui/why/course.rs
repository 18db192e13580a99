//! The phases that a job has been through, which take a search of the chronicle.

use crate::analysis::{Chronicle, Entry, EventKind, Query};
use crate::base::{ColonistId, JobId, Tick};
use crate::world::{Cancellation, Event, JobKind, Phase, Subject};

pub struct Course {
    pub job: JobId,
    pub was_under_way: bool,
    pub owner: Option<(JobKind, ColonistId)>,
    pub visited: Vec<(Phase, Tick)>,
    pub cancellation: Option<(Tick, Cancellation)>,
}

impl Course {
    /// When it `began` is known only while it is under way.
    pub(super) fn of(chronicle: &Chronicle, job: JobId, began: Option<Tick>, now: Tick) -> Self {
        let kinds = [EventKind::Job, EventKind::Cancelled].into_iter().collect();
        let query = Query { kinds, subject: Some(Subject::Job(job)) };
        let (mut owner, mut visited, mut cancellation) = (None, Vec::new(), None);
        for Entry { tick, event, .. } in chronicle.events(query, began.unwrap_or(0)..=now) {
            match event {
                Event::Cancelled { reason, .. } => cancellation = Some((tick, reason)),
                Event::Phase { kind, colonist, phase, .. } => {
                    owner = Some((kind, colonist));
                    visited.insert(0, (phase, tick));
                }
                Event::Began { colonist, task, .. } => {
                    owner = Some((task.kind(), colonist));
                    visited.insert(0, (task.kind().first_phase(), tick));
                    break;
                }
                _ => {}
            }
        }
        Self { job, was_under_way: began.is_some(), owner, visited, cancellation }
    }
}
