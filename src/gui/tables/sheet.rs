//! What one table is: its rows, and a function for each column.

use std::hash::Hash;

use egui_material_icons::MaterialIcon;

use super::cell::Cell;
use crate::gui::looks::Look;
use crate::gui::selection::Thing;
use crate::gui::view::View;

pub trait Sheet {
    /// Names the same row from frame to frame.
    type Row: Copy + Ord + Hash + std::fmt::Debug;

    /// What its rows are called, in the singular.
    const NOUN: &'static str;
    const ICON: MaterialIcon;
    const WHEN_EMPTY: &'static str;

    /// In their natural order. It may include rows that the player isn't shown.
    fn rows(view: &View) -> Vec<Self::Row>;

    /// They may depend on the definitions and the layout, and on nothing else.
    fn columns(view: &View) -> Vec<Column<Self::Row>>;

    /// What a click on the row selects.
    fn thing(view: &View, row: Self::Row) -> Option<Thing>;

    /// Columns are asked only about rows for which this holds.
    fn shows(view: &View, row: Self::Row) -> bool {
        Self::thing(view, row).is_some_and(|thing| view.shows(thing))
    }
}

/// Where a column's title goes. Its cells are aligned to match.
#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Left,
    Right,
    Under(char, egui::Color32),
}

type Getter<R> = Box<dyn Fn(&View, R) -> Cell>;

pub struct Column<R> {
    pub title: String,
    /// The least. Spare width is shared out in proportion.
    pub width: f32,
    pub heading: Heading,
    pub cell: Getter<R>,
}

impl<R> Column<R> {
    pub fn new(title: impl Into<String>, width: f32, cell: impl Fn(&View, R) -> Cell + 'static) -> Self {
        Self { title: title.into(), width, heading: Heading::Left, cell: Box::new(cell) }
    }

    pub fn numeric(title: &str, width: f32, cell: impl Fn(&View, R) -> Cell + 'static) -> Self {
        Self { heading: Heading::Right, ..Self::new(title, width, cell) }
    }

    /// One of many narrow columns, which its icon tells apart when its title doesn't fit.
    pub fn pictured(look: Look, width: f32, cell: impl Fn(&View, R) -> Cell + 'static) -> Self {
        Self { heading: Heading::Under(look.icon, look.color), ..Self::new(look.label, width, cell) }
    }
}

impl<R: Into<Thing>> Column<R> {
    pub fn id(title: &str, width: f32) -> Self {
        Self::new(title, width, |_, row| Cell::Id(row.into()))
    }

    pub fn title(title: &str, width: f32) -> Self {
        Self::new(title, width, |_, row| Cell::Title(row.into()))
    }
}
