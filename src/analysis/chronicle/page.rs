//! Up to a thousand events, packed into about ten bytes each.

use super::packing::{Brief, from_word, pack, pack_number, unpack};
use super::{Entry, EventKind, EventKinds, Query, Tally};
use crate::base::{Id, Tick};
use crate::world::{Event, Subject};

const HAS_TICKED: u64 = 1;
const IS_WORD: u64 = 2;

/// The places of the sieves.
const COLONISTS: usize = 0;
const STATIONS: usize = 1;
const ITEMS: usize = 2;
const OTHERS: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Page {
    /// For each event: the rise in serial, above two flags; the rise in tick, if there was one; and the event.
    packed: Vec<u8>,
    /// The index of an item, from which those of the events that are packed as words are counted.
    near: usize,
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
            near: 0,
            len: 0,
            first_tick: 0,
            last_tick: 0,
            last_serial: 0,
            kinds: EventKinds::NONE,
            sieves: [Sieve::LASTING, Sieve::LASTING, Sieve::PASSING, Sieve::PASSING].map(Sieve::new),
            opening,
        }
    }

    pub fn is_full(&self) -> bool {
        self.len == Self::CAPACITY
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.packed.len()
            + self.sieves.iter().map(|it| size_of_val(&it.remainders[..])).sum::<usize>()
    }

    pub fn shrink(&mut self) {
        self.packed.shrink_to_fit();
        self.sieves.iter_mut().for_each(|sieve| sieve.remainders.shrink_to_fit());
    }

    /// The quick way for most events of a factory. It needs an earlier event of its kind and tick on the
    /// page, and returns whether it could be taken.
    #[inline(always)]
    pub fn push_brief(&mut self, tick: Tick, serial: u64, brief: Brief) -> bool {
        let head = (serial - self.last_serial) << 2 | IS_WORD;
        let follows = self.len > 0 && tick == self.last_tick && head < 0x80;
        let Some(word) = brief.word(self.near).filter(|_| follows) else { return false };
        let mut bytes = [head as u8; 9];
        bytes[1..].copy_from_slice(&word.to_le_bytes());
        self.packed.extend_from_slice(&bytes);
        (self.last_serial, self.len) = (serial, self.len + 1);
        self.sieves[STATIONS].add(brief.station);
        self.sieves[ITEMS].add(brief.item);
        true
    }

    pub fn push(&mut self, tick: Tick, serial: u64, event: &Event) {
        if self.len == 0 {
            self.first_tick = tick;
            self.near = if let Event::Items(lot, _) = event { lot.first.id.index() } else { 0 };
        }
        let has_ticked = tick != self.last_tick;
        pack_number(
            &mut self.packed,
            (serial - self.last_serial) << 2 | if has_ticked { HAS_TICKED } else { 0 },
        );
        if has_ticked {
            pack_number(&mut self.packed, tick - self.last_tick);
        }
        pack(&mut self.packed, event);
        (self.last_tick, self.last_serial, self.len) = (tick, serial, self.len + 1);
        self.kinds = self.kinds.with(EventKind::of(event), true);
        event.for_each_subject(|subject| {
            let (sieve, index) = place_of(subject);
            self.sieves[sieve].add(index);
        });
        if let Event::Items(lot, _) = event {
            lot.indices().for_each(|index| self.sieves[ITEMS].add(index));
        }
    }

    /// Oldest first.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let (mut rest, mut tick, mut serial) = (&self.packed[..], 0, 0);
        (0..self.len).map(move |_| {
            let head: u64 = unpack(&mut rest);
            serial += head >> 2;
            if head & HAS_TICKED != 0 {
                tick += unpack::<Tick>(&mut rest);
            }
            let event = match head & IS_WORD {
                0 => unpack(&mut rest),
                _ => from_word(u64::from_le_bytes(unpack(&mut rest)), self.near),
            };
            Entry { tick, serial, event }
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
}

/// The sieve for a subject, and its number there. The seldom mentioned share one with the jobs.
fn place_of(subject: Subject) -> (usize, usize) {
    match subject {
        Subject::Colonist(id) => (COLONISTS, id.index()),
        Subject::Station(id) => (STATIONS, id.index()),
        Subject::Item(id) => (ITEMS, id.index()),
        Subject::Job(id) => (OTHERS, id.index()),
        Subject::Room(id) => (OTHERS, id.index()),
        Subject::Zone(id) => (OTHERS, id.index()),
        Subject::Belt(id) => (OTHERS, id.index()),
        Subject::Route(id) => (OTHERS, id.index()),
    }
}

/// A set of numbers that may claim too many. It is exact while they are within its span of each other.
#[derive(Clone, Debug)]
struct Sieve {
    least: usize,
    most: usize,
    /// A power of two.
    span: usize,
    /// A bit for each, by what is left of it after whole spans.
    remainders: Vec<u64>,
}

impl Sieve {
    /// The span for items and jobs. As ids rise, those of one page lie close together.
    const PASSING: usize = 1 << 10;
    /// For colonists and stations, any of which may be on any page.
    const LASTING: usize = 1 << 13;

    fn new(span: usize) -> Self {
        Self { least: usize::MAX, most: 0, span, remainders: Vec::new() }
    }

    #[inline(always)]
    fn add(&mut self, number: usize) {
        (self.least, self.most) = (self.least.min(number), self.most.max(number));
        let (word, bit) = self.place_of(number);
        match self.remainders.get_mut(word) {
            Some(word) => *word |= bit,
            None => self.widen(word, bit),
        }
    }

    #[cold]
    fn widen(&mut self, word: usize, bit: u64) {
        self.remainders.resize(word, 0);
        self.remainders.push(bit);
    }

    fn may_hold(&self, number: usize) -> bool {
        let (word, bit) = self.place_of(number);
        (self.least..=self.most).contains(&number)
            && self.remainders.get(word).is_some_and(|it| it & bit != 0)
    }

    fn place_of(&self, number: usize) -> (usize, u64) {
        ((number & (self.span - 1)) / 64, 1 << (number % 64))
    }
}
