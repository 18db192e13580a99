//! Events as bytes.

use serde::{Deserialize, Serialize};

use crate::base::{Id, StationId};
use crate::world::{Event, Handling, Item, Lot};

/// Most of a factory's events are one of these, of a single item. Each is packed as one word, which is far
/// quicker than field by field.
const BRIEF: [fn(StationId) -> Handling; 4] =
    [Handling::Made, Handling::Consumed, Handling::OntoBelt, Handling::OffBelt];

/// Where the item's kind, the station and the item's id begin in such a word. The handling is below them.
const KIND: u32 = 2;
const STATION: u32 = 16;
const ITEM: u32 = 36;
/// The id is kept as its distance from one near it.
const REACH: usize = 1 << (u64::BITS - ITEM - 1);

/// One of those events, as its indices.
#[derive(Clone, Copy)]
pub struct Brief {
    way: usize,
    kind: usize,
    pub station: usize,
    pub item: usize,
}

impl Brief {
    #[inline(always)]
    pub fn of(event: &Event) -> Option<Self> {
        let Event::Items(Lot { first, count: 1 }, handling) = *event else { return None };
        let (way, station) = match handling {
            Handling::Made(station) => (0, station),
            Handling::Consumed(station) => (1, station),
            Handling::OntoBelt(station) => (2, station),
            Handling::OffBelt(station) => (3, station),
            _ => return None,
        };
        Some(Self { way, kind: first.kind.index(), station: station.index(), item: first.id.index() })
    }

    /// `None` if its numbers don't fit. `near` is the index of any item's id.
    #[inline(always)]
    pub fn word(self, near: usize) -> Option<u64> {
        let item = (self.item + REACH).wrapping_sub(near);
        let [way, kind, station, item] = [self.way, self.kind, self.station, item].map(|it| it as u64);
        let excess = kind >> (STATION - KIND) | station >> (ITEM - STATION) | item >> (u64::BITS - ITEM);
        (excess == 0).then_some(way | kind << KIND | station << STATION | item << ITEM)
    }
}

pub fn from_word(word: u64, near: usize) -> Event {
    let bits = |from: u32, to: u32| (word >> from & ((1 << (to - from)) - 1)) as usize;
    let id = Id::from_index(bits(ITEM, u64::BITS) + near - REACH);
    let first = Item { id, kind: Id::from_index(bits(KIND, STATION)) };
    Event::Items(Lot { first, count: 1 }, BRIEF[bits(0, KIND)](Id::from_index(bits(STATION, ITEM))))
}

/// As [`pack`] would, and quicker for the small.
#[inline]
pub fn pack_number(bytes: &mut Vec<u8>, number: u64) {
    if number < 0x80 { bytes.push(number as u8) } else { pack(bytes, &number) }
}

pub fn pack(bytes: &mut Vec<u8>, value: &impl Serialize) {
    postcard::to_io(value, bytes).expect("a vector has room");
}

pub fn unpack<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> T {
    let (value, rest) = postcard::take_from_bytes(bytes).expect("a page reads what it wrote");
    *bytes = rest;
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_gives_its_event_back_and_what_would_not_fit_gets_none() {
        let near = 5 * REACH;
        for (kind, station, item, fits) in [
            (0, 0, near - REACH, true),
            ((1 << 14) - 1, (1 << 20) - 1, near + REACH - 1, true),
            (1 << 14, 0, near, false),
            (0, 1 << 20, near, false),
            (0, 0, near + REACH, false),
            (0, 0, near - REACH - 1, false),
        ] {
            let first = Item { id: Id::from_index(item), kind: Id::from_index(kind) };
            for event in BRIEF.map(|it| Event::Items(Lot { first, count: 1 }, it(Id::from_index(station)))) {
                assert_eq!(
                    Brief::of(&event).unwrap().word(near).map(|word| from_word(word, near)),
                    fits.then_some(event)
                );
            }
        }
    }
}
