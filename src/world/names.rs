//! Finding a row by the name that its author gave it, or by its id as written.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::{State, World};
use crate::base::{ColonistId, Id, Lookup, RoomId, StationId, Table, ZoneId};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Names {
    pub colonists: Bearers<ColonistId>,
    pub rooms: Bearers<RoomId>,
    pub zones: Bearers<ZoneId>,
}

/// The rows of one table that have each name.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bearers<I>(Lookup<String, BTreeSet<I>>);

impl Names {
    pub fn of(state: &State) -> Self {
        let mut names = Self::default();
        state.colonists.iter().for_each(|(id, colonist)| names.colonists.add(id, &colonist.name));
        state.rooms.iter().for_each(|(id, room)| names.rooms.add(id, &room.names));
        state.zones.iter().for_each(|(id, zone)| names.zones.add(id, &zone.name));
        names
    }
}

impl<I: Id + FromStr> Bearers<I> {
    pub fn add<'a>(&mut self, id: I, names: impl IntoIterator<Item = &'a String>) {
        names.into_iter().for_each(|name| _ = self.0.get_or_default(name.clone()).insert(id));
    }

    pub fn remove<'a>(&mut self, id: I, names: impl IntoIterator<Item = &'a String>) {
        for name in names {
            if self.0.get_mut(name).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
                self.0.remove(name);
            }
        }
    }

    pub fn first(&self, name: &str) -> Option<I> {
        self.0.get(name)?.first().copied()
    }
}

impl<I> Default for Bearers<I> {
    fn default() -> Self {
        Self(Lookup::default())
    }
}

fn with_id<I: Id + FromStr, T>(table: &Table<I, T>, written: &str) -> Option<I> {
    written.parse().ok().filter(|&id| table.contains(id))
}

impl World {
    /// The station with this name or id.
    pub fn station_named(&self, name: &str) -> Option<StationId> {
        self.index.station_names.get(name).copied().or_else(|| with_id(&self.state.stations, name))
    }

    /// The first colonist with this name, or the one with this id.
    pub fn colonist_named(&self, name: &str) -> Option<ColonistId> {
        self.index.names.colonists.first(name).or_else(|| with_id(&self.state.colonists, name))
    }

    /// The room with this name or id.
    pub fn room_named(&self, name: &str) -> Option<RoomId> {
        self.index.names.rooms.first(name).or_else(|| with_id(&self.state.rooms, name))
    }

    /// The zone with this name or id.
    pub fn zone_named(&self, name: &str) -> Option<ZoneId> {
        self.index.names.zones.first(name).or_else(|| with_id(&self.state.zones, name))
    }
}
