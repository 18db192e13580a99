//! The journal's notices, newest first.

use egui_material_icons::{MaterialIcon, icons};

use super::cell::Cell;
use super::sheet::{Column, Sheet};
use crate::gui::facts;
use crate::gui::notices::{Notice, NoticeId};
use crate::gui::selection::Thing;
use crate::gui::view::View;

pub struct Events;

impl Sheet for Events {
    type Row = NoticeId;
    const NOUN: &'static str = "event";
    const ICON: MaterialIcon = icons::ICON_HISTORY;
    const WHEN_EMPTY: &'static str =
        "Refused commands, cancelled jobs, new needs and opened rooms will be listed here.";

    fn rows(view: &View) -> Vec<NoticeId> {
        NoticeId::all_after(view.world, None).into_iter().rev().collect()
    }

    fn columns(_: &View) -> Vec<Column<NoticeId>> {
        vec![
            Column::numeric("Tick", 74.0, |_, id: NoticeId| Cell::count(id.tick)),
            Column::new("Time", 100.0, |view, id: NoticeId| Cell::Faint(facts::time(view, id.tick))),
            Column::new("Event", 90.0, |view, id| {
                Notice::of(view, id).map(|notice| Cell::Text(notice.kind.into())).into()
            }),
            Column::new("What happened", 520.0, |view, id| {
                Notice::of(view, id).map(|notice| Cell::Text(notice.text)).into()
            }),
        ]
    }

    fn thing(view: &View, id: NoticeId) -> Option<Thing> {
        Notice::of(view, id)?.subject
    }

    fn shows(view: &View, id: NoticeId) -> bool {
        id.event(view.world).is_some()
    }
}
