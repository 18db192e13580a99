//! Passages: a walk between two halls is a choice of two doors, and a table of the rest.

use std::sync::Arc;

use smallvec::SmallVec;

use super::clock::EditClock;
use super::hall::{Exit, Hall};
use super::{Access, Nav};
use crate::base::{Cost, Lookup, Rect, Tile};

/// Tables are worth making only for walks that are likely to be asked about again. They know every one
/// of up to this length.
pub const TABLE_RANGE: Cost = Cost::tiles(64);
/// Between tiles further apart than this, the walk is seldom within that range.
const LIKELY_IN_RANGE: Cost = Cost::tiles(54);
const MOST_TABLES: usize = 1 << 18;

/// A way to leave one hall for the last time and then enter another.
#[derive(Clone, Copy)]
pub struct Passage {
    pub out: Exit,
    pub into: Exit,
    /// The shortest walk from `out.step` to `into.step` by way of both doors, or any length that is out of range.
    between: Cost,
}

pub struct DoorTable {
    /// Shortest first.
    pub passages: Arc<[Passage]>,
    /// The ends and lengths of those that are the shortest for some two tiles. Only clutter needs the rest.
    shortcuts: SmallVec<[(Tile, Tile, Cost); 3]>,
    /// Those of the halls when it was made.
    bounds: [Rect; 2],
    checked: u64,
}

impl DoorTable {
    /// Exact if it is within [`TABLE_RANGE`].
    #[inline]
    pub fn distance(&self, HallPair { ends: [(from, _), (to, _)], .. }: HallPair) -> Cost {
        let mut shortest = u32::MAX;
        for &(out, into, between) in &self.shortcuts[..] {
            shortest = shortest.min(out.octile(from).0 + between.0 + into.octile(to).0);
        }
        Cost(shortest)
    }

    /// Whether no edit since it was last checked has touched a hall, or a tile that a passage could cross.
    #[cold]
    fn still_holds(&self, clock: &EditClock) -> bool {
        // A walk that strays further than half its length from both its ends can't get back.
        let longest = self.passages.last().map_or(0, |passage| passage.between.ticks());
        let both = self.bounds[0].union(self.bounds[1]);
        let area = both.grown(u16::try_from(longest / 2 + 1).unwrap_or(u16::MAX));
        !clock.edits_since(self.checked, area).any(|edit| {
            let reach = |tile: Tile| tile.octile(edit.nearest_to(tile));
            self.bounds.iter().any(|&hall| hall.grown(1).contains(edit.nearest_to(hall.min)))
                || self
                    .passages
                    .iter()
                    .any(|passage| reach(passage.out.step) + reach(passage.into.step) <= passage.between)
        })
    }
}

/// With the first tiles of the two halls.
type Key = (Access, Tile, Tile);

#[derive(Default)]
pub struct DoorTables(Lookup<Key, DoorTable>);

/// Two tiles in different halls of one island.
#[derive(Clone, Copy)]
pub struct HallPair<'a> {
    /// A table serves both directions, so the ends are kept in reading order of their halls.
    ends: [(Tile, &'a Hall); 2],
    is_reversed: bool,
}

impl<'a> HallPair<'a> {
    #[inline]
    pub fn new(from: Tile, start: Option<&'a Hall>, to: Tile, end: Option<&'a Hall>) -> Option<Self> {
        let (start, end) = (start?, end?);
        let is_reversed = start.bounds.min > end.bounds.min;
        let ends = if is_reversed { [(to, end), (from, start)] } else { [(from, start), (to, end)] };
        (start.bounds.min != end.bounds.min && from.octile(to) <= LIKELY_IN_RANGE)
            .then_some(Self { ends, is_reversed })
    }

    /// The length and index of the shortest passage that ranks `after` an earlier answer, unless it is over `limit`.
    #[inline(always)]
    pub fn shortest(
        self,
        passages: &[Passage],
        after: Option<(Cost, usize)>,
        mut limit: Cost,
    ) -> Option<(Cost, usize)> {
        let [(from, _), (to, _)] = self.ends;
        let mut shortest = None;
        for (index, passage) in passages.iter().enumerate() {
            if passage.between > limit {
                break;
            }
            let length =
                Cost(passage.out.step.octile(from).0 + passage.between.0 + passage.into.step.octile(to).0);
            if length <= limit && after < Some((length, index)) {
                (shortest, limit) = (Some((length, index)), Cost(length.0 - 1));
            }
        }
        shortest
    }

    /// A passage of the table, turned to lead the way that was asked.
    pub fn orient(self, passage: Passage) -> Passage {
        if self.is_reversed { Passage { out: passage.into, into: passage.out, ..passage } } else { passage }
    }
}

impl Nav {
    #[inline]
    pub(super) fn with_table<T>(
        &self,
        access: Access,
        pair: HallPair,
        read: impl FnOnce(&DoorTable) -> T,
    ) -> T {
        let halls = pair.ends.map(|(_, hall)| hall);
        let key = (access, halls[0].bounds.min, halls[1].bounds.min);
        let tables = &mut *self.door_tables.borrow_mut();
        match tables.0.get(&key) {
            Some(table) if table.checked == self.clock.now() => read(table),
            _ => read(self.renew_table(tables, key, halls)),
        }
    }

    #[cold]
    fn renew_table<'t>(
        &self,
        DoorTables(tables): &'t mut DoorTables,
        key: Key,
        halls: [&Hall; 2],
    ) -> &'t DoorTable {
        if !tables.get(&key).is_some_and(|table| table.still_holds(&self.clock)) {
            if tables.len() >= MOST_TABLES {
                tables.clear();
            }
            tables.insert(key, self.door_table(key.0, halls));
        }
        let table = tables.get_mut(&key).expect("it is there by now");
        table.checked = self.clock.now();
        table
    }

    fn door_table(&self, access: Access, [start, end]: [&Hall; 2]) -> DoorTable {
        // Each open exit of a hall, and whether it leads straight into the other.
        let exits = |hall: &Hall, other: &Hall| -> SmallVec<[_; 8]> {
            let open = hall.exits.iter().filter(|exit| self.is_passable(access, exit.door));
            let adjoins = |exit: Exit| {
                other.bounds.grown(1).contains(exit.door)
                    && self.beyond(access, exit).is_some_and(|tile| other.bounds.contains(tile))
            };
            open.map(|&exit| (exit, adjoins(exit))).collect()
        };
        let (mut passages, entrances) = (SmallVec::<[_; 16]>::new(), exits(end, start));
        for (out, opens_into_end) in exits(start, end) {
            self.with_beacon(access, out.door, |distance| {
                for &(into, opens_into_start) in &entrances {
                    if out.door == into.door || !(opens_into_end || opens_into_start) {
                        let between = distance(into.door).unwrap_or(TABLE_RANGE) + Cost::tiles(2);
                        passages.push(Passage { out, into, between });
                    }
                }
            });
        }
        passages.sort_by_key(|passage| passage.between);
        let mut shortcuts = SmallVec::<[(Tile, Tile, Cost); 3]>::new();
        for &Passage { out, into, between } in passages.iter().take_while(|it| it.between <= TABLE_RANGE) {
            let is_as_short = |&(from, to, length): &(Tile, Tile, Cost)| {
                out.step.octile(from) + length + to.octile(into.step) <= between
            };
            if !shortcuts.iter().any(is_as_short) {
                shortcuts.push((out.step, into.step, between));
            }
        }
        DoorTable {
            passages: passages[..].into(),
            shortcuts,
            bounds: [start.bounds, end.bounds],
            checked: self.clock.now(),
        }
    }
}
