//! The stations, and the items that pass through them.

use egui_material_icons::{MaterialIcon, icons};

use super::cell::Cell;
use super::sheet::{Column, Sheet};
use crate::base::{ItemId, StationId};
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::gui::{economy, facts, looks};
use crate::world::{Side, Station};

pub struct Stations;

impl Sheet for Stations {
    type Row = StationId;
    const NOUN: &'static str = "station";
    const ICON: MaterialIcon = icons::ICON_FACTORY;
    const WHEN_EMPTY: &'static str = "Nothing is built. Hold F over the map to place furniture and machines.";

    fn rows(view: &View) -> Vec<StationId> {
        view.frame.census.stations.iter().map(|station| station.id).collect()
    }

    fn columns(_: &View) -> Vec<Column<StationId>> {
        let of = |cell: fn(&View, &Station) -> Cell| {
            move |view: &View, id: StationId| cell(view, &view.world.state().stations[id])
        };
        vec![
            Column::title("Station", 130.0),
            Column::new("Room", 110.0, of(|view, station| Cell::room_at(view, station.at))),
            Column::new("State", 96.0, of(|_, station| Cell::State(station.state()))),
            Column::new(
                "Progress",
                210.0,
                of(|view, station| match station.blocker {
                    Some(blocker) => Cell::Text(blocker.describe(view.world)),
                    None => facts::progress(view, station).map(Cell::Share).into(),
                }),
            ),
            Column::new(
                "Input",
                140.0,
                of(|view, station| buffer(view, station, Side::Take, facts::inputs(view, station))),
            ),
            Column::new(
                "Output",
                90.0,
                of(|view, station| buffer(view, station, Side::Give, facts::outputs(station))),
            ),
            Column::numeric("Cycles", 74.0, of(|_, station| Cell::count(station.record.cycles))),
            Column::numeric("Left", 60.0, of(|_, station| station.cycles_left().map(Cell::count).into())),
        ]
    }

    fn thing(_: &View, id: StationId) -> Option<Thing> {
        Some(id.into())
    }
}

/// After the buffer's levels, what a cycle takes from the stores or gives to them.
fn buffer(view: &View, station: &Station, side: Side, levels: impl Iterator<Item = facts::Level>) -> Cell {
    let pooled =
        economy::shares(station).filter(|it| it.side == side).map(|it| (it.item, economy::signed(it)));
    let chips = levels.map(|level| (level.item, level.to_string())).chain(pooled);
    Cell::Chips(chips.map(|(item, text)| (looks::of(&view.world.defs().items[item]), text)).collect())
}

pub struct Items;

impl Sheet for Items {
    type Row = ItemId;
    const NOUN: &'static str = "item";
    const ICON: MaterialIcon = icons::ICON_PACKAGE_2;
    const WHEN_EMPTY: &'static str = "There are no items in the world.";

    fn rows(view: &View) -> Vec<ItemId> {
        view.frame.census.items.iter().map(|(item, _)| item.id).collect()
    }

    fn columns(_: &View) -> Vec<Column<ItemId>> {
        vec![
            Column::id("Item", 70.0),
            Column::new("Kind", 130.0, |view, id| {
                view.frame
                    .item(id)
                    .map(|(item, _)| Cell::Look(looks::of(&view.world.defs().items[item.kind])))
                    .into()
            }),
            Column::new("Where", 240.0, |view, id| {
                view.frame.item(id).map(|(_, place)| Cell::Text(facts::whereabouts(view, place))).into()
            }),
            Column::new("Room", 130.0, |view, id: ItemId| {
                view.locate(id.into()).map(|tile| Cell::room_at(view, tile)).into()
            }),
            Column::new("Claimed by", 90.0, |view, id| {
                view.frame.job_moving(id).map(|job| Cell::Id(job.into())).into()
            }),
        ]
    }

    fn thing(_: &View, id: ItemId) -> Option<Thing> {
        Some(id.into())
    }
}
