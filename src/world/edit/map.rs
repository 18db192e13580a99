use std::collections::BTreeSet;

use crate::base::{ColonistId, Cost, Dir, RoomId, Terrain, Tile};
use crate::nav::RoomChange;
use crate::world::{Crowd, Event, Placement, Room, RoomSpec, World};

/// How many locked rooms are on offer at once.
const OFFERED: usize = 3;

impl World {
    /// Nothing may be on the tile. Returns those who may be cut off from where their jobs lead.
    pub(crate) fn set_terrain(&mut self, tile: Tile, terrain: Terrain) -> BTreeSet<ColonistId> {
        // A script runs before the walks of its tick end, so one who has just stepped off is still filed here.
        let gone: Vec<_> = self.crowd_at(Crowd::Idle, tile).collect();
        gone.into_iter().for_each(|id| self.halt(id));
        let mut cut_off = self.set_door(tile, None);
        // The ledger counts by room, so the tile leaves it while it is still in its old one.
        for topic in self.floor_topics(tile) {
            self.file(topic, tile, false);
        }
        let change = self.nav.set_terrain(tile, terrain);
        if let Some(rooms) = &change.rooms {
            self.index.ledger.follow(&self.nav, rooms);
            self.follow_rooms(rooms);
        }
        cut_off.extend(self.follow_islands(&change, Vec::new()));
        self.refile_tile(tile, &[]);
        self.choose_rooms_on_offer();
        self.index.layout_revision += 1;
        cut_off
    }

    /// The parts of a room keep its kind, and the largest its name. A merged room is what the largest
    /// part was, with anything that that one lacked taken from the others.
    fn follow_rooms(&mut self, change: &RoomChange) {
        match change {
            RoomChange::Created(_) => {
                self.state.rooms.insert(Room::default());
            }
            RoomChange::Vanished(room) => {
                self.take_room(*room);
                self.redirect_routes(*room, None);
            }
            RoomChange::Split { kept, new } => {
                for _ in new {
                    self.state.rooms.insert(Room { kind: self.state.rooms[*kept].kind, ..Room::default() });
                }
                self.wakes.rooms.extend(new.iter().chain([kept]));
            }
            RoomChange::Merged { kept, gone } => {
                for &room in gone {
                    let Room { names, kind, .. } = self.take_room(room);
                    self.index.names.rooms.add(*kept, &names);
                    let merged = &mut self.state.rooms[*kept];
                    merged.names.extend(names);
                    merged.kind = merged.kind.or(kind);
                    self.redirect_routes(room, Some(*kept));
                }
                self.wakes.rooms.push(*kept);
            }
        }
    }

    fn take_room(&mut self, id: RoomId) -> Room {
        let room = self.state.rooms.remove(id).expect("nav knew the room");
        self.index.names.rooms.remove(id, &room.names);
        room
    }

    fn redirect_routes(&mut self, gone: RoomId, heir: Option<RoomId>) {
        let Some(ids) = self.index.routes.remove(&gone) else { return };
        for id in ids {
            let route = &mut self.state.routes[id];
            self.wakes.rooms.push(route.from);
            let (end, other) =
                if route.from == gone { (&mut route.from, route.to) } else { (&mut route.to, route.from) };
            match heir.filter(|&heir| heir != other) {
                Some(heir) => *end = heir,
                None => drop(self.state.routes.remove(id)),
            }
        }
        self.index_routes();
    }

    pub(crate) fn describe_room(&mut self, room: RoomId, spec: RoomSpec) {
        self.index.names.rooms.remove(room, &self.state.rooms[room].names);
        self.index.names.rooms.add(room, &spec.name);
        self.state.rooms[room] =
            Room { names: spec.name.into_iter().collect(), kind: spec.kind, terms: spec.terms };
    }

    /// Only while setting up, when nobody and nothing is in them.
    pub(crate) fn lock_rooms(&mut self, rooms: Vec<RoomId>) {
        self.nav.set_locked(&rooms, true);
        self.recount_islands();
        self.state.locked.extend(rooms);
        self.locks_changed();
    }

    pub(crate) fn unlock(&mut self, room: RoomId) {
        let change = self.nav.set_locked(&[room], false);
        self.state.locked.retain(|&locked| locked != room);
        self.state.counters.unlocked += 1;
        self.follow_islands(&change, Vec::new());
        self.nav.doors_of(room).into_iter().for_each(|door| self.tile_opened(door));
        self.locks_changed();
        self.log(|_| Event::Unlocked(room));
        self.reveal_stations(room);
    }

    pub(crate) fn hide(&mut self, placement: Placement) {
        self.state.hidden.push(placement);
    }

    /// One whose name has been taken in the meantime goes without.
    fn reveal_stations(&mut self, room: RoomId) {
        let found = self.state.hidden.extract_if(.., |it| self.nav.room_at(it.at) == Some(room));
        for mut placement in found.collect::<Vec<_>>() {
            placement.name.take_if(|name| self.station_named(name).is_some());
            let footprint = self.defs.stations[placement.kind].footprint(placement.at, placement.turn);
            if footprint.tiles().all(|tile| self.fixture(tile).is_none()) {
                self.place(&placement);
            }
        }
    }

    /// Any walk that is now short enough to be within reach passes through or beside this tile.
    pub(crate) fn tile_opened(&mut self, at: Tile) {
        self.wake_idle_near(at, self.reach() + Cost::DIAGONAL);
    }

    fn locks_changed(&mut self) {
        self.reopen_depots();
        self.choose_rooms_on_offer();
        self.index.layout_revision += 1;
    }

    pub(in crate::world) fn choose_rooms_on_offer(&mut self) {
        let candidates = self
            .state
            .locked
            .iter()
            .copied()
            .filter(|&room| self.leads_to_open_room(self.nav.doors_of(room)));
        self.index.on_offer = candidates.take(OFFERED).collect();
    }

    /// Whether any of these doors does. A doorway through a thick wall is several doors in a row.
    pub(crate) fn leads_to_open_room(&self, doors: Vec<Tile>) -> bool {
        let mut unvisited = doors;
        let mut seen: BTreeSet<Tile> = unvisited.iter().copied().collect();
        while let Some(door) = unvisited.pop() {
            for next in Dir::STRAIGHT.map(|dir| door.step(dir)) {
                if self.nav.room_at(next).is_some_and(|other| !self.is_locked(other)) {
                    return true;
                }
                if self.terrain().at(next) == Terrain::Door && seen.insert(next) {
                    unvisited.push(next);
                }
            }
        }
        false
    }
}
