use egui_material_icons::{MaterialIcon, icons};

use super::cell::Cell;
use super::sheet::{Column, Sheet};
use crate::base::BeltId;
use crate::gui::facts;
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::world::Belt;

pub struct Belts;

impl Sheet for Belts {
    type Row = BeltId;
    const NOUN: &'static str = "belt";
    const ICON: MaterialIcon = icons::ICON_CONVEYOR_BELT;
    const WHEN_EMPTY: &'static str = "There are no belts. Hold B and drag on the map to lay one.";

    fn rows(view: &View) -> Vec<BeltId> {
        view.world.belts().rows().ids()
    }

    fn columns(_: &View) -> Vec<Column<BeltId>> {
        let of = |cell: fn(&View, &Belt) -> Cell| {
            move |view: &View, id: BeltId| cell(view, &view.world.belts().rows()[id])
        };
        vec![
            Column::id("Belt", 50.0),
            Column::new(
                "From",
                130.0,
                of(|view, belt| facts::belt_end(view, belt.start(), belt.ports.start)),
            ),
            Column::new("To", 130.0, of(|view, belt| facts::belt_end(view, belt.end(), belt.ports.end))),
            Column::new("Carries", 140.0, of(|view, belt| Cell::Text(facts::filter(view, &belt.filter)))),
            Column::numeric("Tiles", 64.0, of(|_, belt| Cell::count(belt.tiles().count()))),
            Column::new(
                "Runs",
                70.0,
                of(
                    |_, belt| {
                        if belt.under { Cell::Text("under".into()) } else { Cell::Faint("on top".into()) }
                    },
                ),
            ),
            Column::numeric("Ticks a tile", 98.0, of(|_, belt| Cell::Exact(belt.ticks))),
            Column::numeric("Carried", 84.0, of(|_, belt| Cell::count(belt.meter.carried))),
            Column::new("Of capacity", 130.0, of(|view, belt| Cell::Share(facts::belt_load(view, belt)))),
        ]
    }

    fn thing(_: &View, id: BeltId) -> Option<Thing> {
        Some(id.into())
    }
}
