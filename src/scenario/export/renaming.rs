//! What each thing will be called once the exported file is loaded.
//!
//! Loading numbers everything afresh, so an id that a door, the script or an expectation uses must move
//! with its owner, and one whose owner is gone must not pass to another.

use std::str::FromStr;

use super::commands;
use crate::analysis::{Expr, Role, Vocabulary};
use crate::base::{Id, RoomId, StationId, Table};
use crate::scenario::format::Order;
use crate::world::World;

pub struct Renaming<'a> {
    world: &'a World,
    vocabulary: Vocabulary,
    /// In reading order, which is how a fresh map numbers them.
    rooms: Vec<RoomId>,
}

impl<'a> Renaming<'a> {
    pub fn new(world: &'a World) -> Self {
        let mut rooms = world.nav().rooms();
        rooms.sort_by_cached_key(|&room| world.nav().first_tile(room));
        let whole = Self { world, vocabulary: Vocabulary::standing(world), rooms };
        // A command that is left out creates nothing for a later one to name.
        let script = world.state().script.iter().chain(&world.state().then).map(|(_, command)| command);
        let kept = script.filter(|&it| whole.order(commands::order(it.clone(), world.defs())).is_some());
        Self { vocabulary: Vocabulary::standing_before(world, kept), ..whole }
    }

    pub fn rooms(&self) -> &[RoomId] {
        &self.rooms
    }

    /// `None` if it names something that is gone.
    pub fn name(&self, role: Role, name: &str) -> Option<String> {
        let state = self.world.state();
        let room = || self.world.room_named(name).filter(|_| matches!(role, Role::Room | Role::Place));
        let is_room_alone =
            !self.vocabulary.has_name(Role::Zone, name) && !self.vocabulary.has_name(Role::Station, name);
        if let Some(room) = room().filter(|_| role == Role::Room || is_room_alone) {
            return Some(self.room(room));
        }
        self.vocabulary.check(role, name).ok()?;
        if self.vocabulary.has_name(role, name) {
            return Some(name.to_owned());
        }
        self.station(name)
            .or_else(|| renumber(&state.stations, name))
            .or_else(|| renumber(&state.colonists, name))
            .or_else(|| renumber(&state.zones, name))
            .or_else(|| renumber(&state.routes, name))
            .or_else(|| renumber(self.world.belts().rows(), name))
    }

    /// Openings are begun by the script, so they come after all that is placed.
    fn station(&self, name: &str) -> Option<String> {
        let (id, stations): (StationId, _) = (name.parse().ok()?, &self.world.state().stations);
        let place = (stations.get(id)?.opens().is_some(), id);
        let before = stations.iter().filter(|&(other, it)| (it.opens().is_some(), other) < place).count();
        Some(StationId::from_index(before).to_string())
    }

    /// A room keeps only its own name, not those of the rooms merged into it.
    pub fn room(&self, room: RoomId) -> String {
        let id =
            || RoomId::from_index(self.rooms.iter().take_while(|&&other| other != room).count()).to_string();
        self.world.state().rooms[room].name().map_or_else(id, str::to_owned)
    }

    pub fn keyholders(&self, allow: &[String]) -> Vec<String> {
        allow.iter().filter_map(|name| self.name(Role::Keyholder, name)).collect()
    }

    pub fn order(&self, mut order: Order) -> Option<Order> {
        if let Order::Door(door) = &mut order {
            door.allow = door.allow.as_deref().map(|allow| self.keyholders(allow));
        } else {
            for (_, role, name) in order.mentions() {
                *name = self.name(role, name)?;
            }
        }
        Some(order)
    }

    pub fn expression(&self, expr: &Expr) -> Option<String> {
        let mut text = expr.text().to_owned();
        for mention in expr.mentions().iter().rev() {
            let name = self.name(mention.role, &text[mention.span.clone()])?;
            text.replace_range(mention.span.clone(), &name);
        }
        Some(text)
    }
}

/// Closes the gaps below an id, which may be one that the script has yet to give out.
fn renumber<I: Id + FromStr + ToString, T>(table: &Table<I, T>, name: &str) -> Option<String> {
    let (id, next): (I, I) = (name.parse().ok()?, table.next_id());
    let below = table.iter().take_while(|&(other, _)| other < id).count();
    (id >= next || table.contains(id))
        .then(|| I::from_index(below + id.index().saturating_sub(next.index())).to_string())
}
