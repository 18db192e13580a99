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
/// A table costs about as much as this many searches. One for somebody's own keys may never be wanted again, and
/// one that an edit has spoiled may soon be spoiled again, so these wait until they would have paid.
const SEARCHES_TO_A_TABLE: u32 = 12;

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
    /// The walk, or any length over `limit` if it is longer. `None` if both are out of range.
    #[inline(always)]
    fn distance(&self, pair: &HallPair, limit: Cost) -> Option<Cost> {
        let mut shortest = i16::MAX;
        for shortcuts in &self.shortcuts[..] {
            shortest = shortcuts.lengths(pair.tiles).into_iter().fold(shortest, i16::min);
        }
        Some(Cost(shortest as u32)).filter(|&distance| distance.min(limit) <= TABLE_RANGE)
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
    /// The places of those that were spoiled.
    vacant: Vec<u32>,
    /// For each that is put off, how many more times it will be.
    waits: Lookup<Key, u32>,
}

impl DoorTables {
    #[inline(always)]
    fn current(&self, key: Key, clock: &EditClock) -> Option<usize> {
        Some(*self.places.get(&key)? as usize).filter(|&place| self.tables[place].checked == clock.now())
    }

    /// Finds a table that has survived the edits since it was last checked, and drops one that has not.
    fn check(&mut self, key: Key, halls: [&Hall; 2], clock: &EditClock) -> Option<usize> {
        let place = *self.places.get(&key)?;
        let table = &mut self.tables[place as usize];
        if table.checked == clock.now() || table.still_holds(halls, clock) {
            table.checked = clock.now();
            return Some(place as usize);
        }
        self.places.remove(&key);
        self.vacant.push(place);
        self.waits.insert(key, SEARCHES_TO_A_TABLE);
        None
    }

    /// Counts a wish for a table that isn't there, and returns whether it is time to make it.
    fn is_due(&mut self, key @ (access, _): Key) -> bool {
        if self.waits.len() >= MOST_TABLES {
            self.waits.clear();
        }
        let first_wait = if access.is_personal() { SEARCHES_TO_A_TABLE } else { 0 };
        let Some(wait) = self.waits.get(&key).map_or(first_wait, |&wait| wait).checked_sub(1) else {
            return true;
        };
        self.waits.insert(key, wait);
        false
    }

    fn add(&mut self, key: Key, table: DoorTable) -> usize {
        if self.places.len() >= MOST_TABLES {
            *self = Self::default();
        }
        let place = self.vacant.pop().unwrap_or(self.tables.len() as u32);
        match self.tables.get_mut(place as usize) {
            Some(spoiled) => *spoiled = table,
            None => self.tables.push(table),
        }
        self.waits.remove(&key);
        self.places.insert(key, place);
        place as usize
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

    /// Only from a table that has been made or checked since the last edit, which shows that the halls are
    /// on one island.
    #[inline(always)]
    pub(super) fn known_distance(&self, access: Access, pair: &HallPair, limit: Cost) -> Option<Cost> {
        let all = &*self.door_tables.borrow();
        all.tables[all.current(pair.key(access), &self.clock)?].distance(pair, limit)
    }

    /// `None` if a search is needed, or is the cheaper way for now. The halls must be on one island.
    pub(super) fn table_distance(&self, access: Access, pair: &HallPair, limit: Cost) -> Option<Cost> {
        let (key, all) = (pair.key(access), &mut *self.door_tables.borrow_mut());
        let place = (all.check(key, pair.halls, &self.clock))
            .or_else(|| all.is_due(key).then(|| all.add(key, self.door_table(access, pair.halls))))?;
        all.tables[place].distance(pair, limit)
    }

    #[cold]
    fn renew_table(&self, all: &mut DoorTables, key: Key, halls: [&Hall; 2]) -> usize {
        all.check(key, halls, &self.clock).unwrap_or_else(|| all.add(key, self.door_table(key.0, halls)))
    }

    fn door_table(&self, access: Access, halls @ [start, end]: [&Hall; 2]) -> DoorTable {
        // Each open exit of a hall, its place, and whether it leads straight into the other.
        let exits = |hall: &Hall, other: &Hall| -> SmallVec<[_; 8]> {
            let open = (0..).zip(&hall.exits).filter(|(_, exit)| !self.ground.bars(access, exit.door));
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
