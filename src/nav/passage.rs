//! Passages: a walk between two halls is a choice of two doors, and a table of the rest.

use std::sync::Arc;

use super::clock::EditClock;
use super::hall::{Exit, Hall};
use super::{Access, Nav};
use crate::base::{Cost, Lookup, Rect, Tile};

/// Tables are worth making only for walks that are likely to be asked about again.
const TABLE_RANGE: Cost = Cost::tiles(48);
const MOST_TABLES: usize = 1 << 18;

/// A way to leave one hall for the last time and then enter another.
#[derive(Clone, Copy)]
pub struct Passage {
    pub out: Exit,
    pub into: Exit,
    /// The shortest walk from `out.step` to `into.step` by way of both doors.
    between: Cost,
}

struct DoorTable {
    /// Shortest first.
    passages: Arc<[Passage]>,
    /// Those of the halls when it was made.
    bounds: [Rect; 2],
    checked: u64,
}

impl DoorTable {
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

/// By the first tiles of their halls.
#[derive(Default)]
pub struct DoorTables(Lookup<(Access, Tile, Tile), DoorTable>);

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
        (start.bounds.min != end.bounds.min && from.octile(to) <= TABLE_RANGE)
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
    /// Lends the passages between two halls, shortest first.
    #[inline]
    pub(super) fn with_passages<T>(
        &self,
        access: Access,
        pair: HallPair,
        read: impl FnOnce(&Arc<[Passage]>) -> T,
    ) -> T {
        let key = (access, pair.ends[0].1.bounds.min, pair.ends[1].1.bounds.min);
        let DoorTables(tables) = &mut *self.door_tables.borrow_mut();
        if let Some(table) = tables.get_mut(&key)
            && (table.checked == self.clock.now() || table.still_holds(&self.clock))
        {
            table.checked = self.clock.now();
            return read(&table.passages);
        }
        if tables.len() >= MOST_TABLES {
            tables.clear();
        }
        let table = self.door_table(access, pair.ends.map(|(_, hall)| hall));
        let answer = read(&table.passages);
        tables.insert(key, table);
        answer
    }

    #[cold]
    fn door_table(&self, access: Access, [start, end]: [&Hall; 2]) -> DoorTable {
        let opens_into =
            |exit, hall: &Hall| self.beyond(access, exit).is_some_and(|tile| hall.bounds.contains(tile));
        let mut passages = Vec::new();
        for &out in start.exits.iter().filter(|exit| self.is_passable(access, exit.door)) {
            for &into in end.exits.iter().filter(|exit| self.is_passable(access, exit.door)) {
                if out.door == into.door || !(opens_into(out, end) || opens_into(into, start)) {
                    let between = self.flood_distance(access, out.door, into.door, Cost::MAX);
                    passages.extend(between.map(|between| Passage {
                        out,
                        into,
                        between: between + Cost::tiles(2),
                    }));
                }
            }
        }
        passages.sort_by_key(|passage| passage.between);
        DoorTable { passages: passages.into(), bounds: [start.bounds, end.bounds], checked: self.clock.now() }
    }
}
