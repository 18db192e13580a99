use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::{Cost, Dir, Lookup, Offset, RoomId, StationId, Terrain, Tile};
use crate::defs::ItemKindId;
use crate::nav::Access;
use crate::world::{Handling, Item, Topic, Within, World};

/// How far to look for tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Spread {
    /// Even a locked one.
    Room(RoomId),
    /// Wherever one colonist can walk.
    Walk(Access),
    /// Through the doors that are for everyone.
    Public,
}

impl World {
    /// Makes new items, which the caller must put somewhere.
    pub(crate) fn conjure(&mut self, kind: ItemKindId, count: u32) -> Vec<Item> {
        self.state.counters.items[kind].given += u64::from(count);
        self.index.items_given += u64::from(count);
        self.stock_has_changed();
        let items: Vec<_> = (0..count).map(|_| self.state.counters.mint(kind)).collect();
        self.log_items(&items, Handling::Given);
        items
    }

    #[inline(always)]
    pub(crate) fn put_input(&mut self, id: StationId, item: Item) {
        self.state.stations[id].input.push(item);
        self.wake_station(id);
    }

    /// Lays items on the free tiles nearest to `from`, one each, and piles up the rest on the nearest floor.
    pub(crate) fn scatter(&mut self, items: &[Item], from: Tile, spread: Spread) {
        let within = match spread {
            Spread::Room(room) => Some(Within::Room(room)),
            Spread::Walk(access) => Within::walk_of(&self.nav, access, from),
            Spread::Public => Within::walk_of(&self.nav, Access::ALL, from),
        };
        let shelves = [Topic::Bare, Topic::Vacant].into_iter().filter_map(|topic| self.ledger().shelf(topic));
        let free: u32 = shelves.map(|shelf| within.map_or(0, |within| within.count(&self.nav, shelf))).sum();
        let tiles: Vec<Tile> = (self.flood(from, spread).filter(|&tile| self.obstruction(tile).is_none()))
            .take(items.len().min(free as usize))
            .collect();

        let (laid, rest) = items.split_at(tiles.len());
        for (&tile, &item) in tiles.iter().zip(laid) {
            self.pile_up(&[item], tile);
        }
        if !rest.is_empty() {
            let floor = self.flood(from, spread).find(|&tile| self.terrain()[tile] == Terrain::Floor);
            self.pile_up(rest, floor.unwrap_or_else(|| self.nearest_footing(from)));
        }
    }

    /// A belt between two zones holds its item on a tile that may since have been walled in.
    fn nearest_footing(&self, tile: Tile) -> Tile {
        let is_passable = |&it: &Tile| self.terrain()[it].is_passable();
        let others = || self.terrain().bounds().tiles().filter(is_passable).min_by_key(|&it| tile.octile(it));
        Some(tile).filter(is_passable).or_else(others).unwrap_or(tile)
    }

    pub(crate) fn pile_up(&mut self, items: &[Item], tile: Tile) {
        self.log_items(items, Handling::Dropped(tile));
        self.change_tile(tile, |world| {
            items.iter().for_each(|&item| world.state.piles.get_or_default(tile).push(item));
        });
    }

    /// Tiles in order of the walk from `from`, starting with it; in reading order among equals.
    pub(crate) fn flood(&self, from: Tile, spread: Spread) -> impl Iterator<Item = Tile> {
        let is_open = move |tile: Tile| match spread {
            Spread::Room(room) => self.nav.room_at(tile) == Some(room),
            Spread::Walk(access) => self.nav.is_passable(access, tile),
            Spread::Public => {
                self.nav.is_passable(Access::ALL, tile) && !self.state.doors.contains_key(&tile)
            }
        };
        let mut frontier = BinaryHeap::from([Reverse((Cost::ZERO, from))]);
        let mut reached = Lookup::default();
        reached.insert(from, Cost::ZERO);
        std::iter::from_fn(move || {
            loop {
                let Reverse((cost, tile)) = frontier.pop()?;
                if reached.get(&tile) != Some(&cost) {
                    continue;
                }
                for dir in Dir::ALL {
                    let (next, cost, Offset { x, y }) = (tile.step(dir), cost + dir.cost(), dir.offset());
                    let beside = [Offset::new(x, 0), Offset::new(0, y)].map(|side| tile.shifted(side));
                    if reached.get(&next).is_none_or(|&known| cost < known)
                        && is_open(next)
                        && (!dir.is_diagonal() || beside.into_iter().all(is_open))
                    {
                        reached.insert(next, cost);
                        frontier.push(Reverse((cost, next)));
                    }
                }
                return Some(tile);
            }
        })
    }
}
