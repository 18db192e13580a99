//! Up to a thousand events, packed into about ten bytes each.

use serde::{Deserialize, Serialize};

use super::{Entry, EventKind, EventKinds, Query, Tally};
use crate::base::{Id, Tick};
use crate::world::{Event, Subject};

#[derive(Clone, Debug)]
pub(super) struct Page {
    /// For each event: the rise in serial, doubled, plus one if the tick rose; then that rise; then the event.
    packed: Vec<u8>,
    len: usize,
    pub first_tick: Tick,
    pub last_tick: Tick,
    last_serial: u64,
    kinds: EventKinds,
    sieves: [Sieve; 4],
    /// The totals of all earlier pages.
    pub opening: Tally,
}

impl Page {
    const CAPACITY: usize = 1024;

    pub fn new(opening: Tally) -> Self {
        Self {
            packed: Vec::new(),
            len: 0,
            first_tick: 0,
            last_tick: 0,
            last_serial: 0,
            kinds: EventKinds::NONE,
            sieves: [Sieve::EMPTY; 4],
            opening,
        }
    }

    pub fn is_full(&self) -> bool {
        self.len == Self::CAPACITY
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.packed.len()
    }

    pub fn push(&mut self, tick: Tick, serial: u64, event: &Event) {
        let has_ticked = tick != self.last_tick;
        self.pack(&((serial - self.last_serial) << 1 | u64::from(has_ticked)));
        if has_ticked {
            self.pack(&(tick - self.last_tick));
        }
        self.pack(event);
        if self.len == 0 {
            self.first_tick = tick;
        }
        (self.last_tick, self.last_serial, self.len) = (tick, serial, self.len + 1);
        self.kinds = self.kinds.with(EventKind::of(event), true);
        event.for_each_subject(|subject| {
            let (sieve, index) = place_of(subject);
            self.sieves[sieve].add(index);
        });
        if let Event::Items(lot, _) = event {
            let (sieve, _) = place_of(Subject::Item(lot.first.id));
            lot.indices().for_each(|index| self.sieves[sieve].add(index));
        }
        if self.is_full() {
            self.packed.shrink_to_fit();
        }
    }

    /// Oldest first.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let (mut rest, mut tick, mut serial) = (&self.packed[..], 0, 0);
        (0..self.len).map(move |_| {
            let head: u64 = unpack(&mut rest);
            serial += head >> 1;
            if head & 1 == 1 {
                tick += unpack::<Tick>(&mut rest);
            }
            Entry { tick, serial, event: unpack(&mut rest) }
        })
    }

    /// Never false for a page that has a match.
    pub fn may_match(&self, query: Query) -> bool {
        self.kinds.meets(query.kinds) && query.subject.is_none_or(|subject| self.may_concern(subject))
    }

    pub fn may_concern(&self, subject: Subject) -> bool {
        let (sieve, index) = place_of(subject);
        self.sieves[sieve].may_hold(index)
    }

    fn pack(&mut self, value: &impl Serialize) {
        self.packed =
            postcard::to_extend(value, std::mem::take(&mut self.packed)).expect("a vector has room");
    }
}

fn unpack<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> T {
    let (value, rest) = postcard::take_from_bytes(bytes).expect("a page reads what it wrote");
    *bytes = rest;
    value
}

/// The sieve for a subject, and its number there. The seldom mentioned share one with the jobs.
fn place_of(subject: Subject) -> (usize, usize) {
    match subject {
        Subject::Colonist(id) => (0, id.index()),
        Subject::Station(id) => (1, id.index()),
        Subject::Item(id) => (2, id.index()),
        Subject::Job(id) => (3, id.index()),
        Subject::Room(id) => (3, id.index()),
        Subject::Zone(id) => (3, id.index()),
        Subject::Belt(id) => (3, id.index()),
        Subject::Route(id) => (3, id.index()),
    }
}

/// A set of numbers that may claim too many. As ids rise, those of one page lie close together, and
/// it is exact while they are within 1,024 of each other.
#[derive(Clone, Copy, Debug)]
struct Sieve {
    least: usize,
    most: usize,
    remainders: [u64; 16],
}

impl Sieve {
    const EMPTY: Self = Self { least: usize::MAX, most: 0, remainders: [0; 16] };

    fn add(&mut self, number: usize) {
        (self.least, self.most) = (self.least.min(number), self.most.max(number));
        self.remainders[number / 64 % 16] |= 1 << (number % 64);
    }

    fn may_hold(&self, number: usize) -> bool {
        (self.least..=self.most).contains(&number)
            && self.remainders[number / 64 % 16] >> (number % 64) & 1 == 1
    }
}
