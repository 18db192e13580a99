//! The names of the things in a world, so that a misspelt one is an error rather than a silent zero.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::Unknown;
use crate::base::{BeltId, ColonistId, Id, RoomId, RouteId, StationId, ZoneId};
use crate::world::{Command, World};

/// What a name must stand for, where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Station,
    /// A station, or a kind of station.
    Stations,
    Colonist,
    /// A colonist or a group.
    Keyholder,
    Room,
    Zone,
    Route,
    Belt,
    /// Stations, a zone or a room.
    Place,
}

/// Every name and id that a world has, or that its script will give it.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    stations: Register,
    kinds: BTreeSet<String>,
    colonists: Register,
    groups: BTreeSet<String>,
    rooms: Register,
    zones: Register,
    routes: Register,
    belts: Register,
}

#[derive(Clone, Debug, Default)]
struct Register {
    names: BTreeSet<String>,
    /// How many ids are, or will be, given out.
    ids: usize,
}

impl Register {
    fn new<'a>(next: impl Id, names: impl Iterator<Item = &'a String>) -> Self {
        Self { names: names.cloned().collect(), ids: next.index() }
    }

    fn add(&mut self, name: Option<&String>, count: u32) {
        self.names.extend(name.cloned());
        self.ids += count as usize;
    }

    fn has_id<I: Id + FromStr>(&self, name: &str) -> bool {
        name.parse().is_ok_and(|id: I| id.index() < self.ids)
    }
}

impl Vocabulary {
    /// With the stations and colonists that are gone, whose counters can still be read.
    pub fn of(world: &World) -> Self {
        let counters = &world.state().counters;
        let mut vocabulary = Self::standing(world);
        vocabulary.stations.names.extend(counters.removed.iter().filter_map(|gone| gone.name.clone()));
        vocabulary.colonists.names.extend(counters.dismissed.iter().filter_map(|gone| gone.name.clone()));
        vocabulary
    }

    /// Without the names of those that are gone.
    pub fn standing(world: &World) -> Self {
        let script = world.state().script.iter().chain(&world.state().then);
        Self::standing_before(world, script.map(|(_, command)| command))
    }

    /// As [`Self::standing`], with these commands in place of its script.
    pub fn standing_before<'c>(world: &World, commands: impl Iterator<Item = &'c Command>) -> Self {
        let state = world.state();
        let (stations, colonists, zones) = (&state.stations, &state.colonists, &state.zones);
        let mut vocabulary = Self {
            stations: Register::new(stations.next_id(), stations.values().flat_map(|it| &it.name)),
            kinds: world.defs().stations.values().map(|kind| kind.name.clone()).collect(),
            colonists: Register::new(colonists.next_id(), colonists.values().flat_map(|it| &it.name)),
            groups: colonists.values().flat_map(|colonist| colonist.groups.iter().cloned()).collect(),
            rooms: Register::new(state.rooms.next_id(), state.rooms.values().flat_map(|room| &room.names)),
            zones: Register::new(zones.next_id(), zones.values().flat_map(|it| &it.name)),
            routes: Register::new(state.routes.next_id(), [].iter()),
            belts: Register::new(world.belts().rows().next_id(), [].iter()),
        };
        state.hidden.iter().for_each(|placement| vocabulary.stations.add(placement.name.as_ref(), 1));
        commands.for_each(|command| vocabulary.learn(command));
        vocabulary
    }

    /// Adds what a command that has yet to run will create.
    pub fn learn(&mut self, command: &Command) {
        match command {
            Command::Place(placement) => self.stations.add(placement.name.as_ref(), 1),
            Command::Unlock { .. } => self.stations.add(None, 1),
            Command::Zone(zone) => self.zones.add(zone.name.as_ref(), 1),
            Command::Route(_) => self.routes.add(None, 1),
            Command::Belt(_) => self.belts.add(None, 1),
            // Taking a tile out of a belt leaves two, and taking a door away may leave a new room.
            Command::Remove { .. } => {
                [&mut self.belts, &mut self.rooms].into_iter().for_each(|it| it.add(None, 1))
            }
            // One tile can part a room in four, and digging can make a new one.
            Command::Wall { .. } | Command::Door(_) => self.rooms.add(None, 3),
            Command::Dig { .. } => self.rooms.add(None, 1),
            Command::Spawn(arrival) => {
                self.colonists.add(arrival.name.as_ref(), arrival.count);
                self.groups.extend(arrival.groups.iter().cloned());
            }
            _ => {}
        }
    }

    pub fn check(&self, role: Role, name: &str) -> Result<(), Unknown> {
        if self.has_name(role, name) || self.has_id(role, name) {
            return Ok(());
        }
        let (what, sets) = self.names_for(role);
        let unknown = Unknown::new(what, name, sets.into_iter().flatten().map(String::as_str));
        // Groups aren't declared, so a door may well allow one that nobody is in.
        if role == Role::Keyholder && !unknown.is_slip() { Ok(()) } else { Err(unknown) }
    }

    /// Whether something was given this name, as opposed to having it for an id.
    pub fn has_name(&self, role: Role, name: &str) -> bool {
        self.names_for(role).1.iter().any(|names| names.contains(name))
    }

    fn has_id(&self, role: Role, name: &str) -> bool {
        match role {
            Role::Station | Role::Stations => self.stations.has_id::<StationId>(name),
            Role::Colonist | Role::Keyholder => self.colonists.has_id::<ColonistId>(name),
            Role::Room => self.rooms.has_id::<RoomId>(name),
            Role::Zone => self.zones.has_id::<ZoneId>(name),
            Role::Route => self.routes.has_id::<RouteId>(name),
            Role::Belt => self.belts.has_id::<BeltId>(name),
            Role::Place => {
                [Role::Station, Role::Zone, Role::Room].iter().any(|&role| self.has_id(role, name))
            }
        }
    }

    fn names_for(&self, role: Role) -> (&'static str, Vec<&BTreeSet<String>>) {
        let Self { stations, kinds, colonists, groups, rooms, zones, .. } = self;
        match role {
            Role::Station => ("station", vec![&stations.names]),
            Role::Stations => ("station or station kind", vec![&stations.names, kinds]),
            Role::Colonist => ("colonist", vec![&colonists.names]),
            Role::Keyholder => ("colonist or group", vec![&colonists.names, groups]),
            Role::Room => ("room", vec![&rooms.names]),
            Role::Zone => ("zone", vec![&zones.names]),
            Role::Route => ("route", vec![]),
            Role::Belt => ("belt", vec![]),
            Role::Place => {
                ("station, zone or room", vec![&stations.names, &zones.names, &rooms.names, kinds])
            }
        }
    }
}
