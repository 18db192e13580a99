//! The colonists, and the grid of how each of them chooses work.

use egui_material_icons::{MaterialIcon, icons};

use super::cell::Cell;
use super::sheet::{Column, Sheet};
use crate::base::ColonistId;
use crate::gui::editors::Duty;
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::gui::{facts, looks};

pub struct Colonists;

impl Sheet for Colonists {
    type Row = ColonistId;
    const NOUN: &'static str = "colonist";
    const ICON: MaterialIcon = icons::ICON_GROUP;
    const WHEN_EMPTY: &'static str = "This world has no colonists.";

    fn rows(view: &View) -> Vec<ColonistId> {
        view.world.state().colonists.ids()
    }

    fn columns(_: &View) -> Vec<Column<ColonistId>> {
        vec![
            Column::title("Colonist", 90.0),
            Column::new("Status", 270.0, facts::activity),
            Column::new("Needs", 130.0, |view, id: ColonistId| {
                let needs = view.world.state().colonists[id].needs.iter();
                let looks = needs.map(|unmet| looks::of(&view.world.defs().needs[unmet.need]));
                Cell::Chips(looks.map(|look| (look.clone(), look.label)).collect())
            }),
            Column::new("Carrying", 120.0, |view, id| facts::carried(view, id).into()),
            Column::new("Job", 60.0, |view, id| {
                view.world.state().jobs.of(id).map(|job| Cell::Id(job.into())).into()
            }),
            Column::new("Room", 110.0, |view, id: ColonistId| {
                Cell::room_at(view, view.world.state().colonists[id].position(view.world.now()))
            }),
            Column::numeric("Done", 66.0, |view, id: ColonistId| {
                Cell::count(view.world.state().colonists[id].done)
            }),
        ]
    }

    fn thing(_: &View, id: ColonistId) -> Option<Thing> {
        Some(id.into())
    }
}

pub struct Priorities;

impl Sheet for Priorities {
    type Row = ColonistId;
    const NOUN: &'static str = Colonists::NOUN;
    const ICON: MaterialIcon = Colonists::ICON;
    const WHEN_EMPTY: &'static str = Colonists::WHEN_EMPTY;

    fn rows(view: &View) -> Vec<ColonistId> {
        Colonists::rows(view)
    }

    fn columns(view: &View) -> Vec<Column<ColonistId>> {
        let duties = Duty::all(view.world)
            .map(|duty| Column::pictured(duty.look(view.world), 36.0, move |_, id| Cell::Duty(id, duty)));
        [Column::title("Colonist", 84.0)].into_iter().chain(duties).collect()
    }

    fn thing(view: &View, id: ColonistId) -> Option<Thing> {
        Colonists::thing(view, id)
    }
}
