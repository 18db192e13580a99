//! Passages: a walk between two halls is a choice of two doors, and a table of the rest.

use smallvec::SmallVec;

use super::clock::EditClock;
use super::hall::{Exit, Hall};
use super::shortcuts::{LANES, Shortcut, Shortcuts};
use super::{Access, Nav};
use crate::base::{Cost, Lookup, Rect, Tile};

/// Tables are worth making only for walks that are likely to be asked about again. They know every one
/// of up to this length.
pub const TABLE_RANGE: Cost = Cost::tiles(64);
/// Between tiles further apart than this, the walk is seldom within that range.
const LIKELY_IN_RANGE: Cost = Cost::tiles(54);
/// Some 140 MB of them, and as many as their index holds before it doubles. A town of 100,000 asks for a few more.
const MOST_TABLES: usize = 7 << 17;

/// A way to leave one hall for the last time and then enter another.
#[derive(Clone, Copy)]
struct Passage {
    /// The places of its doors among the exits of the two halls.
    exits: [u8; 2],
    /// The shortest walk between the tiles inside both doors, or any length that is out of range.
    between: u16,
}

impl Passage {
    #[inline]
    fn exits(self, [first, second]: [&Hall; 2]) -> [Exit; 2] {
        [first.exits[usize::from(self.exits[0])], second.exits[usize::from(self.exits[1])]]
    }

    fn shortcut(self, place: u8, halls: [&Hall; 2]) -> Shortcut {
        Shortcut { steps: self.exits(halls).map(|exit| exit.step), between: self.between(), place }
    }

    fn between(self) -> Cost {
        Cost(self.between.into())
    }
}

/// The length of a whole walk, and the place in its table of the passage that it takes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub length: Cost,
    place: u8,
}

pub struct DoorTable {
    shortcuts: SmallVec<[Shortcuts; 1]>,
    /// Shortest first.
    passages: SmallVec<[Passage; 16]>,
    checked: u64,
}

impl DoorTable {
    /// Exact if it is within [`TABLE_RANGE`].
    #[inline(always)]
    pub fn distance(&self, pair: &HallPair) -> Cost {
        let mut shortest = i16::MAX;
        for shortcuts in &self.shortcuts[..] {
            shortest = shortcuts.lengths(pair.tiles).into_iter().fold(shortest, i16::min);
        }
        Cost(shortest as u32)
    }

    /// The best choice that ranks `after` an earlier one, unless it is over `limit`; with its way out and way in.
    #[inline(always)]
    pub fn choose(&self, pair: &HallPair, after: Option<Choice>, limit: Cost) -> Option<(Choice, [Exit; 2])> {
        let choice = match after {
            None => self.best(pair),
            Some(after) => self.next_best(pair, after, limit),
        };
        let choice = choice.filter(|it| it.length <= limit)?;
        let [first, second] = self.passages[usize::from(choice.place)].exits(pair.halls);
        Some((choice, if pair.is_reversed { [second, first] } else { [first, second] }))
    }

    #[inline(always)]
    fn best(&self, pair: &HallPair) -> Option<Choice> {
        let mut best = u32::MAX;
        for shortcuts in &self.shortcuts[..] {
            for (length, place) in shortcuts.lengths(pair.tiles).into_iter().zip(shortcuts.places) {
                best = best.min((length as u32) << 8 | u32::from(place));
            }
        }
        (best < u32::MAX).then_some(Choice { length: Cost(best >> 8), place: best as u8 })
    }

    #[inline(never)]
    fn next_best(&self, pair: &HallPair, after: Choice, limit: Cost) -> Option<Choice> {
        let within = (0..).zip(&self.passages).take_while(|(_, passage)| passage.between() <= limit);
        let choices = within
            .map(|(place, &it)| Choice { length: it.shortcut(place, pair.halls).length(pair.tiles), place });
        choices.filter(|&choice| choice > after).min()
    }

    /// Whether no edit since it was last checked has touched a hall, or a tile that a passage could cross.
    fn still_holds(&self, halls: [&Hall; 2], clock: &EditClock) -> bool {
        // A walk that strays further than half its length from both its ends can't get back.
        let longest = self.passages.last().map_or(0, |passage| passage.between().ticks());
        let area = halls[0].bounds.union(halls[1].bounds).grown(longest as u16 / 2 + 1);
        let edits: SmallVec<[_; 8]> = clock.edits_since(self.checked, area).collect();
        let touches = |hall: &&Hall| {
            edits.iter().any(|it| hall.bounds.grown(1).contains(it.nearest_to(hall.bounds.min)))
        };
        let may_cross = |passage: &Passage| {
            let [out, into] = passage.exits(halls).map(|exit| exit.step);
            let way = |edit: &Rect| out.octile(edit.nearest_to(out)) + into.octile(edit.nearest_to(into));
            edits.iter().any(|edit| way(edit) <= passage.between())
        };
        edits.is_empty() || !(halls.iter().any(touches) || self.passages.iter().any(may_cross))
    }
}

/// An access, and the first tiles of two halls.
type Key = (Access, u64);

#[derive(Default)]
pub struct DoorTables {
    places: Lookup<Key, u32>,
    tables: Vec<DoorTable>,
}

impl DoorTables {
    #[inline(always)]
    fn current(&self, key: Key, clock: &EditClock) -> Option<usize> {
        Some(*self.places.get(&key)? as usize).filter(|&place| self.tables[place].checked == clock.now())
    }
}

/// Two tiles in different halls. A table serves both directions, so they are in reading order of their halls.
pub struct HallPair<'a> {
    tiles: [Tile; 2],
    halls: [&'a Hall; 2],
    is_reversed: bool,
}

impl<'a> HallPair<'a> {
    /// `direct` is the straight line between the tiles.
    #[inline(always)]
    pub fn new([from, to]: [Tile; 2], [start, end]: [Option<&'a Hall>; 2], direct: Cost) -> Option<Self> {
        let (start, end) = (start?, end?);
        let is_reversed = start.bounds.min > end.bounds.min;
        let (tiles, halls) =
            if is_reversed { ([to, from], [end, start]) } else { ([from, to], [start, end]) };
        (!std::ptr::eq(start, end) && direct <= LIKELY_IN_RANGE).then_some(Self { tiles, halls, is_reversed })
    }

    #[inline(always)]
    fn key(&self, access: Access) -> Key {
        let [first, second] = self.halls.map(|hall| u64::from(hall.bounds.min.reading_order()));
        (access, first << 32 | second)
    }
}

impl Nav {
    /// The halls must be on one island.
    #[inline(always)]
    pub(super) fn with_table<T>(
        &self,
        access: Access,
        pair: &HallPair,
        read: impl FnOnce(&DoorTable) -> T,
    ) -> T {
        let (key, all) = (pair.key(access), &mut *self.door_tables.borrow_mut());
        let place = all.current(key, &self.clock).unwrap_or_else(|| self.renew_table(all, key, pair.halls));
        read(&all.tables[place])
    }

    /// Only if it has been made or checked since the last edit, which shows that the halls are on one island.
    #[inline(always)]
    pub(super) fn with_current_table<T>(
        &self,
        access: Access,
        pair: &HallPair,
        read: impl FnOnce(&DoorTable) -> T,
    ) -> Option<T> {
        let all = &*self.door_tables.borrow();
        all.current(pair.key(access), &self.clock).map(|place| read(&all.tables[place]))
    }

    #[cold]
    fn renew_table(&self, all: &mut DoorTables, key: Key, halls: [&Hall; 2]) -> usize {
        if let Some(&place) = all.places.get(&key) {
            let table = &mut all.tables[place as usize];
            if !table.still_holds(halls, &self.clock) {
                *table = self.door_table(key.0, halls);
            }
            table.checked = self.clock.now();
            return place as usize;
        }
        if all.tables.len() >= MOST_TABLES {
            *all = DoorTables::default();
        }
        all.places.insert(key, all.tables.len() as u32);
        all.tables.push(self.door_table(key.0, halls));
        all.tables.len() - 1
    }

    fn door_table(&self, access: Access, halls @ [start, end]: [&Hall; 2]) -> DoorTable {
        // Each open exit of a hall, its place, and whether it leads straight into the other.
        let exits = |hall: &Hall, other: &Hall| -> SmallVec<[_; 8]> {
            let open = (0..).zip(&hall.exits).filter(|(_, exit)| !self.ground.keys().bars(access, exit.door));
            let adjoins = |exit: Exit| {
                other.bounds.grown(1).contains(exit.door)
                    && self.beyond(access, exit).is_some_and(|tile| other.bounds.contains(tile))
            };
            open.map(|(place, &exit)| (place, exit.door, adjoins(exit))).collect()
        };
        let (mut passages, entrances) = (SmallVec::<[_; 16]>::new(), exits(end, start));
        for (first, out, opens_into_end) in exits(start, end) {
            self.with_beacon(access, out, |distance| {
                for &(second, into, opens_into_start) in &entrances {
                    if out == into || !(opens_into_end || opens_into_start) {
                        let between = distance(into).unwrap_or(TABLE_RANGE) + Cost::tiles(2);
                        passages.push(Passage { exits: [first, second], between: between.0 as u16 });
                    }
                }
            });
        }
        passages.sort_by_key(|passage| passage.between);
        let mut shortcuts = SmallVec::<[Shortcut; 8]>::new();
        for (place, &passage) in (0..).zip(&passages).take_while(|(_, it)| it.between() <= TABLE_RANGE) {
            let new = passage.shortcut(place, halls);
            if !shortcuts.iter().any(|other| other.length(new.steps) <= new.between) {
                shortcuts.push(new);
            }
        }
        let shortcuts = shortcuts.chunks(LANES).map(Shortcuts::new).collect();
        DoorTable { shortcuts, passages, checked: self.clock.now() }
    }
}
