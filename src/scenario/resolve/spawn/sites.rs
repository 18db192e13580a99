//! The floor of each room, and which of it is spoken for.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::analysis::Unknown;
use crate::base::{Dir, Rect, RoomId, Terrain, Tile};
use crate::defs::StationKind;
use crate::scenario::problem::{Checked, Problem};
use crate::world::{Command, Recipient, World};

/// What `room` says for the room where a colony begins, unless some room has that name or kind.
const START: &str = "start";

pub struct Sites<'a> {
    pub world: &'a World,
    /// Nearest the start first.
    pub rooms: &'a [RoomId],
    start: Option<Tile>,
    taken: HashSet<Tile>,
    floors: HashMap<RoomId, Rc<[Tile]>>,
}

/// How much space a thing leaves round itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// A tile between it and anything else.
    Roomy,
    Tight,
}

impl<'a> Sites<'a> {
    pub fn new(world: &'a World, rooms: &'a [RoomId], start: Option<Tile>) -> Self {
        Self { world, rooms, start, taken: HashSet::new(), floors: HashMap::new() }
    }

    /// Keeps clear the tiles that a command will use.
    pub fn reserve_for(&mut self, command: &Command) {
        let (world, bounds) = (self.world, self.world.terrain().bounds());
        let on_map = |a, b| Rect::spanning(bounds.nearest_to(a), bounds.nearest_to(b)).tiles();
        match command {
            Command::Place(it) => self.take(world.defs().stations[it.kind].footprint(it.at, it.turn).tiles()),
            Command::Zone(it) => self.take(on_map(it.from, it.to)),
            Command::Belt(it) => self.take(it.path.windows(2).flat_map(|leg| on_map(leg[0], leg[1]))),
            Command::Give(gift) if let Recipient::Onto(tile) = gift.to => self.take([tile]),
            _ => {}
        }
    }

    pub fn take(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        self.taken.extend(tiles);
    }

    /// The room with this name, or else those of this kind, which may be none. Open ones come first.
    pub fn named(&self, name: &str) -> Checked<Vec<RoomId>> {
        let (world, state) = (self.world, self.world.state());
        if let Some(room) = world.room_named(name) {
            return Ok(vec![room]);
        }
        let mut rooms: Vec<_> = match world.defs().room_kinds.find(name) {
            Some(kind) => {
                self.rooms.iter().copied().filter(|&room| state.rooms[room].kind == Some(kind)).collect()
            }
            None if name == START => {
                let first_open = || world.nav().rooms().into_iter().find(|&room| !world.is_locked(room));
                self.start
                    .and_then(|start| world.nav().room_at(start))
                    .or_else(first_open)
                    .into_iter()
                    .collect()
            }
            None => {
                let kinds = world.defs().room_kinds.values().map(|kind| kind.name.as_str());
                let known = kinds.chain(state.rooms.values().filter_map(|room| room.name())).chain([START]);
                return Err(Problem::new(Unknown::new("room or kind of room", name, known)));
            }
        };
        rooms.sort_by_key(|&room| world.is_locked(room));
        Ok(rooms)
    }

    /// A room's tiles, from its middle outwards. The middle of the first room is the start.
    pub fn floor(&mut self, room: RoomId) -> Rc<[Tile]> {
        let (nav, start) = (self.world.nav(), self.start);
        let floor = self.floors.entry(room).or_insert_with(|| {
            let mut tiles: Vec<_> =
                nav.regions_of(room).flat_map(|(sector, mask)| mask.tiles(sector)).collect();
            let mean = |part: fn(&Tile) -> u16| {
                (tiles.iter().map(|it| u64::from(part(it))).sum::<u64>() / tiles.len() as u64) as u16
            };
            let start = start.filter(|&start| nav.room_at(start) == Some(room));
            let middle = start.unwrap_or_else(|| Tile::new(mean(|it| it.x), mean(|it| it.y)));
            tiles.sort_unstable_by_key(|&tile| (tile.octile(middle), tile));
            tiles.into()
        });
        floor.clone()
    }

    pub fn is_free(&self, tile: Tile) -> bool {
        !self.taken.contains(&tile)
    }

    /// Takes these tiles if they are all free floor of the room, and none is in front of a door.
    pub fn claim(
        &mut self,
        mut tiles: impl Iterator<Item = Tile> + Clone,
        room: RoomId,
        spacing: Spacing,
    ) -> bool {
        let (terrain, all) = (self.world.terrain(), tiles.clone());
        let fits = tiles.all(|tile| {
            terrain.contains(tile)
                && self.world.nav().room_at(tile) == Some(room)
                && Dir::STRAIGHT.iter().all(|&dir| terrain.at(tile.step(dir)) != Terrain::Door)
                && Rect::around(tile, (spacing == Spacing::Roomy).into())
                    .tiles()
                    .all(|near| self.is_free(near))
        });
        self.take(all.take_while(|_| fits));
        fits
    }

    /// Whether a kind of station may be built in a room.
    pub fn allows(&self, kind: &StationKind, room: RoomId) -> bool {
        let room_kind = self.world.state().rooms[room].kind;
        kind.rooms.as_ref().is_none_or(|allowed| room_kind.is_some_and(|it| allowed.contains(&it)))
    }
}
