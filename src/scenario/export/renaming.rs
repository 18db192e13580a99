//! What each thing will be called once the exported file is loaded.
//!
//! Loading numbers everything afresh, so an id that a door, the script or an expectation uses must move
//! with its owner, and one whose owner is gone must not pass to another.

use std::collections::HashMap;
use std::str::FromStr;

use super::commands;
use crate::analysis::{Expr, Role, Vocabulary};
use crate::base::{BeltId, ColonistId, Id, RoomId, RouteId, StationId, Table, ZoneId};
use crate::scenario::format::Order;
use crate::world::World;

pub struct Renaming<'a> {
    world: &'a World,
    vocabulary: Vocabulary,
    /// In reading order, which is how a fresh map numbers them.
    rooms_in_order: Vec<RoomId>,
    rooms: NewIds<RoomId>,
    stations: NewIds<StationId>,
    colonists: NewIds<ColonistId>,
    zones: NewIds<ZoneId>,
    routes: NewIds<RouteId>,
    belts: NewIds<BeltId>,
}

/// The place that each row of a table will have.
struct NewIds<I> {
    places: HashMap<I, usize>,
    next: I,
}

impl<I: Id + FromStr + ToString> NewIds<I> {
    fn in_order(ids: impl IntoIterator<Item = I>, next: I) -> Self {
        Self { places: ids.into_iter().zip(0..).collect(), next }
    }

    /// Closes the gaps.
    fn of<T>(table: &Table<I, T>) -> Self {
        Self::in_order(table.ids(), table.next_id())
    }

    fn standing(&self, id: I) -> String {
        I::from_index(self.places[&id]).to_string()
    }

    /// The id may be one that the script has yet to give out.
    fn written(&self, name: &str) -> Option<String> {
        let id: I = name.parse().ok()?;
        let to_come = || Some(self.places.len() + id.index().checked_sub(self.next.index())?);
        Some(I::from_index(self.places.get(&id).copied().or_else(to_come)?).to_string())
    }
}

impl<'a> Renaming<'a> {
    pub fn new(world: &'a World) -> Self {
        let (state, mut rooms) = (world.state(), world.nav().rooms());
        rooms.sort_by_cached_key(|&room| world.nav().first_tile(room));
        // Openings are begun by the script, so they come after all that is placed.
        let mut stations = state.stations.ids();
        stations.sort_by_key(|&id| state.stations[id].opens().is_some());
        let whole = Self {
            world,
            vocabulary: Vocabulary::standing(world),
            rooms: NewIds::in_order(rooms.iter().copied(), state.rooms.next_id()),
            rooms_in_order: rooms,
            stations: NewIds::in_order(stations, state.stations.next_id()),
            colonists: NewIds::of(&state.colonists),
            zones: NewIds::of(&state.zones),
            routes: NewIds::of(&state.routes),
            belts: NewIds::of(world.belts().rows()),
        };
        // A command that is left out creates nothing for a later one to name.
        let script = world.state().script.iter().chain(&world.state().then).map(|(_, command)| command);
        let kept = script.filter(|&it| whole.order(commands::order(it.clone(), world.defs())).is_some());
        Self { vocabulary: Vocabulary::standing_before(world, kept), ..whole }
    }

    pub fn rooms(&self) -> &[RoomId] {
        &self.rooms_in_order
    }

    /// `None` if it names something that is gone.
    pub fn name(&self, role: Role, name: &str) -> Option<String> {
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
        (self.stations.written(name))
            .or_else(|| self.colonists.written(name))
            .or_else(|| self.zones.written(name))
            .or_else(|| self.routes.written(name))
            .or_else(|| self.belts.written(name))
    }

    pub fn station(&self, id: StationId) -> String {
        self.world.state().stations[id].name.clone().unwrap_or_else(|| self.stations.standing(id))
    }

    /// A room keeps only its own name, not those of the rooms merged into it.
    pub fn room(&self, room: RoomId) -> String {
        self.world.state().rooms[room].name().map_or_else(|| self.rooms.standing(room), str::to_owned)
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
