//! Rooms, zones, and the routes between rooms.

use egui_material_icons::{MaterialIcon, icons};

use super::cell::Cell;
use super::sheet::{Column, Sheet};
use crate::base::{RoomId, RouteId, ZoneId};
use crate::gui::facts;
use crate::gui::looks;
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::world::Zone;

pub struct Rooms;

impl Sheet for Rooms {
    type Row = RoomId;
    const NOUN: &'static str = "room";
    const ICON: MaterialIcon = icons::ICON_MEETING_ROOM;
    const WHEN_EMPTY: &'static str = "The map has no open floor.";

    fn rows(view: &View) -> Vec<RoomId> {
        if view.has_secrets() {
            view.frame.census.known_rooms.clone()
        } else {
            view.world.state().rooms.ids()
        }
    }

    fn columns(view: &View) -> Vec<Column<RoomId>> {
        let secret = |cell: fn(&View, RoomId) -> Cell| {
            move |view: &View, id| view.knows(id).then(|| cell(view, id)).into()
        };
        let mut columns = vec![
            Column::title("Room", 140.0),
            Column::new("Kind", 120.0, |view, id| {
                view.room_kind(id)
                    .map(|kind| Cell::Look(looks::of(&view.world.defs().room_kinds[kind])))
                    .into()
            }),
            Column::new("Status", 70.0, |view, id| Cell::Text(facts::room_status(view, id).into())),
            Column::numeric("Tiles", 70.0, |view, id| Cell::count(view.world.nav().room_size(id))),
            Column::numeric(
                "Stations",
                82.0,
                secret(|view, id| Cell::count(view.frame.census.room(id).stations.len())),
            ),
            Column::new(
                "Items on the floor",
                260.0,
                secret(|view, id| facts::tally(view, &view.frame.census.room(id).items)),
            ),
        ];
        if !view.world.defs().perks.is_empty() {
            columns.insert(
                3,
                Column::new("Perk", 130.0, |view, id| {
                    let perk = view.prospect(id).and_then(|it| it.perk);
                    perk.map(|perk| Cell::Look(looks::of(&view.world.defs().perks[perk]))).into()
                }),
            );
        }
        if view.world.defs().opening_kind().is_some() {
            columns.insert(
                3,
                Column::new("Price", 110.0, |view, id| {
                    view.prospect(id).map(|it| facts::cost(view, &it.price.items)).into()
                }),
            );
        }
        columns
    }

    fn thing(_: &View, id: RoomId) -> Option<Thing> {
        Some(id.into())
    }
}

pub struct Zones;

impl Sheet for Zones {
    type Row = ZoneId;
    const NOUN: &'static str = "zone";
    const ICON: MaterialIcon = icons::ICON_SELECT;
    const WHEN_EMPTY: &'static str = "There are no stockpiles. Hold S and drag on the map to make one.";

    fn rows(view: &View) -> Vec<ZoneId> {
        view.world.state().zones.ids()
    }

    fn columns(_: &View) -> Vec<Column<ZoneId>> {
        let of = |cell: fn(&View, &Zone) -> Cell| {
            move |view: &View, id: ZoneId| cell(view, &view.world.state().zones[id])
        };
        vec![
            Column::title("Zone", 120.0),
            Column::new("Room", 120.0, of(|view, zone| Cell::room_at(view, zone.area.min))),
            Column::new(
                "Accepts",
                150.0,
                of(|view, zone| Cell::Text(facts::filter(view, &zone.storage.accepts))),
            ),
            Column::numeric("Stack", 66.0, of(|_, zone| Cell::count(zone.storage.stack))),
            Column::numeric("Priority", 76.0, of(|_, zone| Cell::count(zone.storage.priority))),
            Column::new(
                "Full",
                110.0,
                of(|view, zone| Cell::Share(facts::ZoneContents::of(view, zone).share())),
            ),
            Column::new(
                "Holds",
                180.0,
                of(|view, zone| facts::tally(view, &facts::ZoneContents::of(view, zone).items)),
            ),
        ]
    }

    fn thing(_: &View, id: ZoneId) -> Option<Thing> {
        Some(id.into())
    }
}

pub struct Routes;

impl Sheet for Routes {
    type Row = RouteId;
    const NOUN: &'static str = "route";
    const ICON: MaterialIcon = icons::ICON_ROUTE;
    const WHEN_EMPTY: &'static str = "There are no routes. One sends what is made in a room to another room.";

    fn rows(view: &View) -> Vec<RouteId> {
        view.world.state().routes.ids()
    }

    fn columns(_: &View) -> Vec<Column<RouteId>> {
        vec![
            Column::id("Route", 60.0),
            Column::new("From", 150.0, |view, id: RouteId| {
                Cell::Title(view.world.state().routes[id].from.into())
            }),
            Column::new("To", 150.0, |view, id: RouteId| {
                Cell::Title(view.world.state().routes[id].to.into())
            }),
            Column::new("Items", 300.0, |view, id: RouteId| {
                Cell::Text(facts::filter(view, &view.world.state().routes[id].items))
            }),
        ]
    }

    fn thing(_: &View, id: RouteId) -> Option<Thing> {
        Some(id.into())
    }
}
