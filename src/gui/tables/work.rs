//! The jobs under way, and the work that nobody has taken.

use egui_material_icons::{MaterialIcon, icons};

use super::cell::Cell;
use super::sheet::{Column, Sheet};
use crate::base::{JobId, StationId};
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::gui::{facts, looks};
use crate::world::{Job, Task, Want};

pub struct Jobs;

impl Sheet for Jobs {
    type Row = JobId;
    const NOUN: &'static str = "job";
    const ICON: MaterialIcon = icons::ICON_ASSIGNMENT;
    const WHEN_EMPTY: &'static str =
        "Nobody has a job. The Waiting tab lists the work on offer, and why it waits.";

    fn rows(view: &View) -> Vec<JobId> {
        view.frame.census.jobs.iter().map(|&(id, _)| id).collect()
    }

    fn columns(_: &View) -> Vec<Column<JobId>> {
        let of = |cell: fn(&View, &Job) -> Cell| {
            move |view: &View, id: JobId| cell(view, &view.world.state().jobs[id])
        };
        vec![
            Column::id("Job", 62.0),
            Column::new("Kind", 74.0, of(|_, job| Cell::Text(job.kind().name().into()))),
            Column::new("Phase", 74.0, of(|_, job| Cell::Phase(job.phase))),
            Column::new("Colonist", 100.0, of(|_, job| Cell::Title(job.colonist.into()))),
            Column::new("Item", 130.0, of(subject)),
            Column::new("From", 125.0, of(|_, job| job.source().into())),
            Column::new("To", 125.0, of(|_, job| job.destination().map(Cell::from).into())),
            Column::numeric("Age", 60.0, of(|view, job| Cell::age(view, job.began))),
        ]
    }

    fn thing(_: &View, id: JobId) -> Option<Thing> {
        Some(id.into())
    }
}

/// What it carries, or will; or else the recipe that it works at.
fn subject(view: &View, job: &Job) -> Cell {
    let defs = view.world.defs();
    match (job.in_hand, job.task) {
        (Some(_), _) | (_, Task::Transport { .. }) => facts::load(view, job),
        (_, Task::Production { delivery: Some(delivery), .. }) => {
            Cell::Look(looks::of(&defs.items[delivery.product]))
        }
        (_, Task::Build { .. }) => Cell::Faint("building".into()),
        (_, Task::Production { recipe, .. }) => Cell::Faint(looks::label(&defs.recipes[recipe])),
    }
}

pub struct Waiting;

impl Sheet for Waiting {
    type Row = (StationId, Want);
    const NOUN: &'static str = "offer";
    const ICON: MaterialIcon = icons::ICON_DONE_ALL;
    const WHEN_EMPTY: &'static str = "No station is waiting for a worker or a delivery.";

    fn rows(view: &View) -> Vec<Self::Row> {
        let stations = view.world.state().stations.iter();
        stations.flat_map(|(id, station)| station.asks.iter().map(move |ask| (id, ask.want))).collect()
    }

    fn columns(_: &View) -> Vec<Column<Self::Row>> {
        vec![
            Column::new("Station", 140.0, |_, (id, _): Self::Row| Cell::Title(id.into())),
            Column::new("Wants", 110.0, |view, (_, want)| facts::want(view, want)),
            Column::numeric("Priority", 76.0, |view, (id, _): Self::Row| {
                Cell::count(view.world.state().stations[id].priority)
            }),
            Column::numeric("Waited", 76.0, |view, (id, want): Self::Row| {
                view.world.state().stations[id].ask(want).map(|ask| Cell::age(view, ask.since)).into()
            }),
            Column::new("Reason", 340.0, |view, (id, want)| {
                Cell::Text(view.frame.why_waiting(id, want).describe(view.world))
            }),
        ]
    }

    fn thing(_: &View, (id, _): Self::Row) -> Option<Thing> {
        Some(id.into())
    }

    fn shows(view: &View, (id, want): Self::Row) -> bool {
        view.shows(id.into()) && view.world.state().stations[id].ask(want).is_some()
    }
}
