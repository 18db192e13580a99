//! What colonists and stations were doing, as the bars of a Gantt chart.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Chronicle, Entry, Strand};
use crate::base::{JobId, Tick};
use crate::world::{Event, Phase, StationState, Subject, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Job { job: JobId, phase: Phase, was_cancelled: bool },
    State(StationState),
}

/// A whole phase or state, even where it sticks out of the range that was asked for. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub ticks: Range<Tick>,
    pub activity: Activity,
}

impl Chronicle {
    /// For each of some colonists and stations, its spans that overlap `ticks`, in order, as of the
    /// world's tick. A colonist is idle between them. One pass serves all, so ask for all at once.
    pub fn spans(
        &self,
        world: &World,
        subjects: &[Subject],
        ticks: Range<Tick>,
    ) -> BTreeMap<Subject, Vec<Span>> {
        let mut rows: BTreeMap<_, Vec<Span>> =
            subjects.iter().map(|&subject| (subject, Vec::new())).collect();
        let mut add = |subject, span: Span| {
            if span.ticks.start.max(ticks.start) < span.ticks.end.min(ticks.end) {
                rows.entry(subject).or_default().push(span);
            }
        };
        // A span is on record at its end, so each row is read until one ends beyond the range.
        let mut unfinished = subjects.to_vec();
        for strand in [Strand::Work, Strand::States] {
            let is_here =
                |subject: &Subject| matches!(subject, Subject::Station(_)) == (strand == Strand::States);
            for page in self.streams[strand as usize].pages(ticks.start..=world.now()) {
                if !unfinished.iter().any(|subject| is_here(subject) && page.may_concern(*subject)) {
                    continue;
                }
                for (subject, span) in
                    page.entries().take_while(|entry| entry.tick <= world.now()).filter_map(ended)
                {
                    let Some(place) = unfinished.iter().position(|&other| other == subject) else { continue };
                    if span.ticks.end >= ticks.end {
                        unfinished.swap_remove(place);
                    }
                    add(subject, span);
                }
            }
        }
        for subject in unfinished {
            under_way(world, subject).into_iter().for_each(|span| add(subject, span));
        }
        rows
    }
}

fn ended(Entry { tick, event, .. }: Entry) -> Option<(Subject, Span)> {
    let was_cancelled = matches!(event, Event::Cancelled { .. });
    let (subject, lasted, activity) = match event {
        Event::Phase { job, colonist, from, lasted, .. }
        | Event::Cancelled { job, colonist, from, lasted, .. } => {
            (Subject::Colonist(colonist), lasted, Activity::Job { job, phase: from, was_cancelled })
        }
        Event::State { station, from, lasted, .. } | Event::Demolished { station, from, lasted } => {
            (Subject::Station(station), lasted, Activity::State(from))
        }
        _ => return None,
    };
    Some((subject, Span { ticks: tick - lasted..tick, activity }))
}

fn under_way(world: &World, subject: Subject) -> Option<Span> {
    let state = world.state();
    let (since, activity) = match subject {
        Subject::Colonist(id) => state.jobs.of(id).map(|job| {
            let row = &state.jobs[job];
            (row.phase_began, Activity::Job { job, phase: row.phase, was_cancelled: false })
        })?,
        Subject::Station(id) => {
            state.stations.get(id).map(|row| (row.record.state_since, Activity::State(row.state())))?
        }
        _ => return None,
    };
    Some(Span { ticks: since..world.now(), activity })
}
