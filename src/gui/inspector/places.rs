//! Rooms, and what is marked out in and between them: zones, routes and doors.

use std::collections::BTreeSet;

use egui::Ui;

use super::{fact, game, links, removal, stock};
use crate::base::{Dir, RoomId, RouteId, Tile, ZoneId};
use crate::gui::facts::{self, ZoneContents};
use crate::gui::selection::Thing;
use crate::gui::tables::Cell;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, counted, grouped};
use crate::gui::{editors, looks};
use crate::world::{Command, DoorSpec, Link, Storage};

pub fn room(ui: &mut Ui, view: &mut View, id: RoomId) {
    let (world, state) = (view.world, view.world.state());
    fact(ui, view, "Status", Cell::Text(facts::room_status(view, id).into()));
    fact(
        ui,
        view,
        "Kind",
        view.room_kind(id).map(|kind| Cell::Look(looks::of(&world.defs().room_kinds[kind]))).into(),
    );
    fact(ui, view, "Size", Cell::Text(counted(world.nav().room_size(id).into(), "tile")));
    let doors: Vec<_> =
        world.nav().doors_of(id).into_iter().filter(|&door| view.sees(door)).map(Thing::Door).collect();
    links(ui, view, "Doors", &doors);
    game::terms(ui, view, id);
    if !view.knows(id) {
        return;
    }

    let routes = state.routes.iter().filter(|(_, route)| route.from == id || route.to == id);
    for (index, (route, row)) in routes.enumerate() {
        if index == 0 {
            widgets::section(ui, "Routes");
        }
        let (way, other) = if row.from == id { ("to", row.to) } else { ("from", row.from) };
        let text = format!("{route} {way} {}: {}", view.title(other.into()), facts::filter(view, &row.items));
        widgets::paragraph(ui, view, &text, palette(ui).text);
    }

    let contents = view.frame.census.room(id);
    stock(ui, view, "On the floor", &contents.items);
    if !(contents.stations.is_empty() && contents.zones.is_empty() && contents.colonists.is_empty()) {
        widgets::section(ui, "In this room");
    }
    links(ui, view, "Stations", &contents.stations);
    links(ui, view, "Zones", &contents.zones);
    links(ui, view, "Colonists", &contents.colonists);
}

pub fn zone(ui: &mut Ui, view: &mut View, id: ZoneId) {
    let zone = &view.world.state().zones[id];
    let old = &zone.storage;
    let accepts = widgets::field(ui, "Accepts", |ui| editors::filter(ui, view, "Choose items", &old.accepts));
    let stack = widgets::field(ui, "Stack", |ui| editors::number(ui, "Stack size", old.stack, 1..=u32::MAX));
    let priority = widgets::field(ui, "Priority", |ui| {
        editors::number(ui, "Zone priority", old.priority, editors::ANY_PRIORITY)
    });
    let storage = Storage {
        accepts: accepts.unwrap_or_else(|| old.accepts.clone()),
        stack: stack.unwrap_or(old.stack),
        priority: priority.unwrap_or(old.priority),
    };
    if storage != *old {
        view.send(Command::SetZone { zone: id.to_string(), storage });
    }

    let contents = ZoneContents::of(view, zone);
    fact(ui, view, "Room", Cell::room_at(view, zone.area.min));
    fact(ui, view, "Area", Cell::Text(format!("{} to {}", zone.area.min, zone.area.max)));
    fact(
        ui,
        view,
        "Holds",
        Cell::Text(format!("{} of {}", grouped(contents.held()), grouped(contents.capacity))),
    );
    fact(ui, view, "Full", Cell::Share(contents.share()));
    let world = view.world;
    for (end, label) in [(1, "Fed by"), (0, "Drained by")] {
        let rows = world.belts().rows().iter();
        let linked = rows.filter(|(_, belt)| zone.area.contains([belt.start(), belt.end()][end]));
        let belts = linked.filter(|(_, belt)| world.belt_ends(belt)[end] == Link::Zone(id));
        links(ui, view, label, &Vec::from_iter(belts.map(|(id, _)| id)));
    }
    stock(ui, view, "Contents", &contents.items);
    removal(ui, view, "Remove zone", Command::RemoveZone { zone: id.to_string() });
}

pub fn route(ui: &mut Ui, view: &mut View, id: RouteId) {
    let route = &view.world.state().routes[id];
    fact(ui, view, "From", Cell::Title(route.from.into()));
    fact(ui, view, "To", Cell::Title(route.to.into()));
    fact(ui, view, "Items", Cell::Text(facts::filter(view, &route.items)));
    ui.weak("Workers in the first room deliver what they make to the second, while it has room.");
    removal(ui, view, "Remove route", Command::RemoveRoute { route: id });
}

pub fn door(ui: &mut Ui, view: &mut View, at: Tile) {
    let state = view.world.state();
    let rooms: BTreeSet<_> =
        Dir::STRAIGHT.into_iter().filter_map(|dir| view.world.nav().room_at(at.step(dir))).collect();
    links(ui, view, "Between", &Vec::from_iter(rooms));

    widgets::section(ui, "Who may pass");
    if let Some(allow) = editors::permissions(ui, view, state.doors.get(&at)) {
        view.send(Command::Door(DoorSpec { at, allow }));
    }
}
