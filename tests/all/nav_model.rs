//! The rules of walking at their plainest, for `Nav` to be checked against.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{bfs_reach, dijkstra_all};
use undercroft::base::{Cost, Dir, Grid, Id, RoomId, Terrain, Tile};
use undercroft::nav::{Access, Keys, Nav, RoomChange};

#[derive(Clone)]
pub struct Model {
    pub terrain: Grid<Terrain>,
    pub cluttered: Grid<bool>,
    pub room_at: Grid<Option<RoomId>>,
    /// Each room's tiles, in reading order.
    pub rooms: BTreeMap<RoomId, Vec<Tile>>,
    pub locked: BTreeSet<RoomId>,
    pub keys: Keys,
    next_room: usize,
}

impl Model {
    pub fn new(terrain: Grid<Terrain>) -> Self {
        let mut model = Self {
            cluttered: Grid::filled(terrain.width(), terrain.height(), false),
            room_at: Grid::filled(terrain.width(), terrain.height(), None),
            terrain,
            rooms: BTreeMap::new(),
            locked: BTreeSet::new(),
            keys: Keys::default(),
            next_room: 0,
        };
        for tiles in model.floors() {
            model.add_room(tiles);
        }
        model
    }

    /// A `Nav` of the same map that has no history.
    pub fn rebuild(&self) -> Nav {
        let anchors: Vec<_> = self.rooms.iter().map(|(&id, tiles)| (id, tiles[tiles.len() / 2])).collect();
        let mut nav =
            Nav::restore(self.terrain.clone(), &anchors, RoomId::from_index(self.next_room)).unwrap();
        nav.set_keys(self.keys.clone());
        nav.set_locked(&Vec::from_iter(self.locked.iter().copied()), true);
        self.cluttered.iter().for_each(|(tile, &cluttered)| nav.set_cluttered(tile, cluttered));
        nav
    }

    pub fn accesses(&self) -> impl Iterator<Item = Access> + use<> {
        (0..=self.keys.rings.len() as u32).map(Access)
    }

    pub fn is_passable(&self, access: Access, tile: Tile) -> bool {
        match self.terrain.at(tile) {
            Terrain::Floor => !self.locked.contains(&self.room_at[tile].unwrap()),
            Terrain::Door => !self.keys.gates.contains(&tile) || self.keys.ring(access).contains(&tile),
            Terrain::Wall | Terrain::Water => false,
        }
    }

    pub fn can_step(&self, access: Access, from: Tile, dir: Dir) -> bool {
        let to = from.step(dir);
        [from, to, Tile::new(from.x, to.y), Tile::new(to.x, from.y)]
            .iter()
            .all(|&t| self.is_passable(access, t))
    }

    pub fn step_cost(&self, from: Tile, dir: Dir, weighted: bool) -> u32 {
        dir.cost().0 * if weighted && self.cluttered[from.step(dir)] { 4 } else { 1 }
    }

    /// The least cost of a walk to every tile that can be reached.
    pub fn costs(&self, access: Access, from: Tile, weighted: bool) -> BTreeMap<Tile, Cost> {
        let steps = |&tile: &Tile| {
            let legal = Dir::ALL.into_iter().filter(move |&dir| self.can_step(access, tile, dir));
            legal.map(move |dir| (tile.step(dir), self.step_cost(tile, dir, weighted)))
        };
        let others = dijkstra_all(&from, steps).into_iter().map(|(tile, (_, cost))| (tile, Cost(cost)));
        others.chain(self.is_passable(access, from).then_some((from, Cost::ZERO))).collect()
    }

    /// The connected sets of the tiles that `belong`, in reading order within and between them.
    pub fn components(&self, belongs: impl Fn(Tile) -> bool) -> Vec<Vec<Tile>> {
        let mut seen = Grid::filled(self.terrain.width(), self.terrain.height(), false);
        let mut components = Vec::new();
        for start in self.terrain.bounds().tiles().filter(|&tile| belongs(tile)) {
            if !seen[start] {
                let next = |&tile: &Tile| {
                    Dir::STRAIGHT.map(|dir| tile.step(dir)).into_iter().filter(|&t| belongs(t))
                };
                let mut tiles: Vec<_> = bfs_reach(start, next).collect();
                tiles.sort();
                tiles.iter().for_each(|&tile| seen[tile] = true);
                components.push(tiles);
            }
        }
        components
    }

    /// The rooms on and one straight step from `tile`.
    pub fn rooms_touching(&self, tile: Tile) -> BTreeSet<RoomId> {
        let tiles = Dir::STRAIGHT.map(|dir| tile.step(dir)).into_iter().chain([tile]);
        tiles.filter_map(|tile| *self.room_at.get(tile)?).collect()
    }

    pub fn set_terrain(&mut self, tile: Tile, terrain: Terrain) -> Option<RoomChange> {
        let was = std::mem::replace(&mut self.terrain[tile], terrain);
        if was != Terrain::Floor && terrain == Terrain::Floor {
            let mut gone = Vec::from_iter(self.rooms_touching(tile));
            let Some(&kept) = gone.iter().rev().max_by_key(|id| self.rooms[id].len()) else {
                return Some(RoomChange::Created(self.add_room(vec![tile])));
            };
            let tiles = gone.iter().flat_map(|id| self.rooms.remove(id).unwrap()).chain([tile]).collect();
            self.put_room(kept, tiles);
            gone.retain(|&id| id != kept);
            (!gone.is_empty()).then_some(RoomChange::Merged { kept, gone })
        } else if was == Terrain::Floor && terrain != Terrain::Floor {
            let kept = self.room_at[tile].take().unwrap();
            self.rooms.remove(&kept);
            let mut pieces = self.components(|tile| self.room_at.get(tile) == Some(&Some(kept)));
            let Some(largest) = (0..pieces.len()).rev().max_by_key(|&piece| pieces[piece].len()) else {
                return Some(RoomChange::Vanished(kept));
            };
            self.put_room(kept, pieces.remove(largest));
            let new: Vec<_> = pieces.into_iter().map(|tiles| self.add_room(tiles)).collect();
            if self.locked.contains(&kept) {
                self.locked.extend(&new);
            }
            (!new.is_empty()).then_some(RoomChange::Split { kept, new })
        } else {
            None
        }
    }

    fn floors(&self) -> Vec<Vec<Tile>> {
        self.components(|tile| self.terrain.at(tile) == Terrain::Floor)
    }

    fn add_room(&mut self, tiles: Vec<Tile>) -> RoomId {
        let id = RoomId::from_index(self.next_room);
        self.next_room += 1;
        self.put_room(id, tiles);
        id
    }

    fn put_room(&mut self, id: RoomId, mut tiles: Vec<Tile>) {
        tiles.sort();
        tiles.iter().for_each(|&tile| self.room_at[tile] = Some(id));
        self.rooms.insert(id, tiles);
    }
}
