//! The colonists, and the grid of how each of them chooses work.

use egui_material_icons::{MaterialIcon, icons};

use super::cell::Cell;
use super::sheet::{Column, Sheet};
use crate::base::ColonistId;
use crate::gui::editors::Duty;
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::gui::{economy, facts, looks};

pub struct Colonists;

impl Sheet for Colonists {
    type Row = ColonistId;
    const NOUN: &'static str = "colonist";
    const ICON: MaterialIcon = icons::ICON_GROUP;
    const WHEN_EMPTY: &'static str = "This world has no colonists.";

    /// The dead come after the living.
    fn rows(view: &View) -> Vec<ColonistId> {
        view.world.state().colonists.ids().into_iter().chain(view.world.deaths().map(|(id, _)| id)).collect()
    }

    fn shows(view: &View, id: ColonistId) -> bool {
        view.shows(id.into()) || view.world.death_of(id).is_some()
    }

    fn columns(_: &View) -> Vec<Column<ColonistId>> {
        let of_the_living = [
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
            Column::numeric("Speed", 60.0, |view, id: ColonistId| {
                Cell::Text(economy::number(view.world.state().colonists[id].speed) + "×")
            }),
            Column::numeric("Done", 66.0, |view, id: ColonistId| {
                Cell::count(view.world.state().colonists[id].done)
            }),
        ];
        let if_alive = |Column { title, width, heading, cell }: Column<ColonistId>| {
            let cell = move |view: &View, id| {
                view.world.state().colonists.contains(id).then(|| cell(view, id)).into()
            };
            Column { title, width, heading, cell: Box::new(cell) }
        };
        let first = [Column::title("Colonist", 90.0), Column::new("Status", 270.0, facts::activity)];
        first.into_iter().chain(of_the_living.map(if_alive)).collect()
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
        view.world.state().colonists.ids()
    }

    fn columns(view: &View) -> Vec<Column<ColonistId>> {
        let duties = Duty::all(view)
            .map(|duty| Column::pictured(duty.look(view.world), 36.0, move |_, id| Cell::Duty(id, duty)));
        [Column::title("Colonist", 84.0)].into_iter().chain(duties).collect()
    }

    fn thing(view: &View, id: ColonistId) -> Option<Thing> {
        Colonists::thing(view, id)
    }
}
