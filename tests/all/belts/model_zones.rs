//! The model's zones, in which every question looks at every tile.

use std::collections::BTreeMap;

use undercroft::base::{Tile, ZoneId};
use undercroft::defs::ItemKindId;
use undercroft::world::{Item, Storage, World};

#[derive(Default)]
pub struct Zones {
    /// With the tiles on which each stores, in reading order.
    zones: BTreeMap<ZoneId, (Storage, Vec<Tile>)>,
    /// All that lies on the floor, in the order in which it came.
    pub piles: BTreeMap<Tile, Vec<Item>>,
}

impl Zones {
    pub fn of(world: &World) -> Self {
        let zones = world.state().zones.iter().map(|(id, zone)| {
            let tiles = zone.area.tiles().filter(|&tile| world.fixture(tile).is_none());
            (id, (zone.storage.clone(), tiles.collect()))
        });
        let piles = world.state().piles.sorted().into_iter();
        Self { zones: zones.collect(), piles: piles.map(|(&at, pile)| (at, pile.iter().collect())).collect() }
    }

    pub fn ids(&self) -> impl Iterator<Item = ZoneId> {
        self.zones.keys().copied()
    }

    /// In the order in which it would leave: each time, the oldest that is first of its kind on its tile.
    pub fn stock(&self, id: ZoneId) -> Vec<Item> {
        let (storage, tiles) = &self.zones[&id];
        let mut stacks: BTreeMap<_, Vec<Item>> = BTreeMap::new();
        for &tile in tiles {
            for &item in self.pile(tile).iter().filter(|item| storage.accepts.admits(item.kind)) {
                stacks.entry((tile, item.kind)).or_default().push(item);
            }
        }
        let next = || Some(stacks.values_mut().filter(|it| !it.is_empty()).min_by_key(|it| it[0])?.remove(0));
        std::iter::from_fn(next).collect()
    }

    pub fn takes(&self, id: ZoneId, item: Item, others: &[Item]) -> bool {
        let (storage, tiles) = &self.zones[&id];
        let all = [others, &[item]].concat();
        let tops_up = |n: usize| {
            let room: usize = tiles.iter().map(|&tile| self.room_in_stack(id, tile, all[n].kind)).sum();
            all[..n].iter().filter(|other| other.kind == all[n].kind).count() < room
        };
        let vacant = tiles.iter().filter(|&&tile| self.pile(tile).is_empty()).count();
        storage.accepts.admits(item.kind) && (0..all.len()).filter(|&n| !tops_up(n)).count() <= vacant
    }

    pub fn put(&mut self, id: ZoneId, item: Item) {
        let tiles = &self.zones[&id].1;
        let stack = tiles.iter().find(|&&tile| self.room_in_stack(id, tile, item.kind) > 0);
        let tile = stack.or(tiles.iter().find(|&&tile| self.pile(tile).is_empty())).unwrap();
        self.piles.entry(*tile).or_default().push(item);
    }

    pub fn take(&mut self, item: Item) {
        self.piles.values_mut().for_each(|pile| pile.retain(|&other| other != item));
        self.piles.retain(|_, pile| !pile.is_empty());
    }

    fn pile(&self, tile: Tile) -> &[Item] {
        self.piles.get(&tile).map_or(&[], |pile| pile)
    }

    fn room_in_stack(&self, id: ZoneId, tile: Tile, kind: ItemKindId) -> usize {
        let pile = self.pile(tile);
        let is_stack = !pile.is_empty() && pile.iter().all(|item| item.kind == kind);
        if is_stack { (self.zones[&id].0.stack as usize).saturating_sub(pile.len()) } else { 0 }
    }
}
