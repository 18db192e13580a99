//! The record of one run's events, from which come life stories, Gantt charts and the traffic of the
//! state machines.
//!
//! Events are packed into pages, which never change once full and are shared between copies. A page knows
//! whom and what it may be about, so a query unpacks only pages that have something for it.

mod kind;
mod packing;
mod page;
mod spans;
mod stream;
mod tally;

use std::ops::RangeInclusive;

pub use kind::{EventKind, EventKinds};
pub use spans::{Activity, Span};
pub use tally::{Flows, Tally};

use crate::base::{JobId, StationId, Tick};
use crate::world::{Event, StationState, Subject, World};
use kind::Strand;
use stream::Stream;

/// One event, and when it happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub tick: Tick,
    /// Rises with each event of the run.
    pub serial: u64,
    pub event: Event,
}

/// Which events are wanted. The default is all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Query {
    pub kinds: EventKinds,
    pub subject: Option<Subject>,
}

/// Cheap to clone. Every query is as of a tick, and ignores what came later.
#[derive(Clone, Debug, Default)]
pub struct Chronicle {
    streams: [Stream; Strand::ALL.len()],
    began: Tick,
    recorded: u64,
}

impl Chronicle {
    /// A record from now on, which opens with any refusals so far. Switches on the world's full journal.
    pub fn begin(world: &mut World) -> Self {
        world.keep_full_journal(true);
        let mut chronicle = Self { began: world.now(), ..Self::default() };
        world.journal().refusals().iter().for_each(|(tick, refusal)| chronicle.push(*tick, refusal));
        chronicle
    }

    /// Call this once after each step and each command, of a world that keeps a full journal.
    pub fn record(&mut self, world: &World) {
        debug_assert!(world.journal().is_full(), "call `keep_full_journal` on a world that is recorded");
        world.journal().latest().iter().for_each(|event| self.push(world.now(), event));
    }

    #[inline(always)]
    fn push(&mut self, tick: Tick, event: &Event) {
        let strand = EventKind::of(event).strand();
        self.streams[strand as usize].push(tick, self.recorded, event, strand.budget());
        self.recorded += 1;
    }

    /// The record as it was at the end of `tick`, to be continued by another future.
    #[must_use]
    pub fn until(&self, tick: Tick) -> Self {
        Self { streams: self.streams.each_ref().map(|stream| stream.until(tick)), ..*self }
    }

    /// Frees the pages that end before `tick`. Totals still count what they held.
    pub fn forget_before(&mut self, tick: Tick) {
        self.streams.iter_mut().for_each(|stream| stream.forget_before(tick));
    }

    /// The last tick of the first page that could be forgotten.
    pub(crate) fn first_page_ends(&self) -> Option<Tick> {
        self.streams.iter().filter_map(Stream::first_page_ends).min()
    }

    /// The memory that it holds, shared or not.
    pub fn bytes(&self) -> usize {
        self.streams.iter().map(Stream::bytes).sum()
    }

    /// The tick at which recording began, and from which [`Self::tally`] counts.
    pub fn began(&self) -> Tick {
        self.began
    }

    /// The serial of the next event. It changes whenever anything is recorded.
    pub fn next_serial(&self) -> u64 {
        self.recorded
    }

    /// The tick up to which some events of these kinds have been forgotten, if any have.
    pub fn forgotten_until(&self, kinds: EventKinds) -> Option<Tick> {
        self.streams_of(kinds).filter_map(Stream::forgotten_until).max()
    }

    /// Newest first. Pages are unpacked as they are reached, so take only as many as are needed.
    pub fn events(&self, query: Query, ticks: RangeInclusive<Tick>) -> impl Iterator<Item = Entry> {
        let mut streams: Vec<_> = self
            .streams_of(query.kinds)
            .map(|stream| stream.search(query, ticks.clone()).peekable())
            .collect();
        std::iter::from_fn(move || {
            let heads = streams.iter_mut().filter_map(|stream| Some((stream.peek()?.serial, stream)));
            heads.max_by_key(|&(serial, _)| serial)?.1.next()
        })
    }

    /// All that has happened to a subject, which may be gone. Newest first.
    pub fn story(&self, subject: Subject, now: Tick) -> impl Iterator<Item = Entry> {
        self.events(Query { subject: Some(subject), ..Query::default() }, 0..=now)
    }

    /// The totals from when recording began.
    pub fn tally(&self, now: Tick) -> Tally {
        let of = |strand: Strand| self.streams[strand as usize].tally(now);
        Tally { states: of(Strand::States).states, ..of(Strand::Work) }
    }

    pub fn job_began(&self, job: JobId) -> Option<Tick> {
        let query = Query { kinds: EventKind::Job.into(), subject: Some(Subject::Job(job)) };
        let mut entries = self.events(query, 0..=Tick::MAX);
        entries.find(|entry| matches!(entry.event, Event::Began { .. })).map(|entry| entry.tick)
    }

    /// The tick since which a station has been neither working nor on standby, as far as the record goes.
    /// `None` if it is one of those, or has no change of state on record: its own `state_since` then tells.
    pub fn stall_began(&self, station: StationId, now: Tick) -> Option<Tick> {
        let is_stall = |state| !matches!(state, StationState::Working | StationState::Standby);
        let query = Query { kinds: EventKind::State.into(), subject: Some(Subject::Station(station)) };
        let mut began = None;
        for Entry { tick, event, .. } in self.events(query, 0..=now) {
            let Event::State { from, lasted, blocker, .. } = event else { break };
            if !blocker.is_some_and(|blocker| is_stall(blocker.state())) {
                break;
            }
            began = Some(if is_stall(from) { tick - lasted } else { tick });
        }
        began
    }

    fn streams_of(&self, kinds: EventKinds) -> impl Iterator<Item = &Stream> {
        let is_wanted = move |&strand: &Strand| kinds.iter().any(|kind| kind.strand() == strand);
        Strand::ALL.into_iter().filter(is_wanted).map(|strand| &self.streams[strand as usize])
    }
}
