//! The parts that pages of figures share: a bar of controls, and a table that draws only the rows in view.

use egui::{Align, Color32, Frame, Label, Layout, Margin, Response, RichText, ScrollArea, Sense, Sides, Ui};
use egui_extras::{Column, TableBuilder, TableRow};

use crate::analysis::rates;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::scenario::Sheet;

pub const ROW_HEIGHT: f32 = 23.0;
/// It floats over a table, so the last column stops short of it.
const SCROLL_BAR: f32 = 6.0;

pub fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(Margin::symmetric(12, 8)).show(ui, contents);
}

/// A row of controls, and some more at its right end.
pub fn toolbar(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    Sides::new().height(24.0).shrink_left().show(ui, left, right);
}

/// Returns whether it was clicked.
pub fn export_button(ui: &mut Ui, format: &str, is_enabled: bool) -> bool {
    let button = ui.add_enabled(is_enabled, egui::Button::new(format!("Export {format}")));
    button.on_hover_text(format!("Write these figures to a {format} file")).clicked()
}

pub fn export_rows(view: &mut View, ending: &'static str, rows: Vec<Vec<String>>) {
    view.export(ending, Sheet::from_iter(rows).into_file_text());
}

/// To three figures, and a dash if there is none.
pub fn figure(value: f64) -> String {
    if value.is_finite() { rates::figure(value) } else { "–".into() }
}

pub struct Heading {
    pub title: String,
    pub help: String,
    /// The least. Spare width is shared out in proportion.
    pub width: f32,
    pub align: Align,
    pub color: Option<Color32>,
}

impl Heading {
    pub fn text(title: &str, width: f32) -> Self {
        Self { title: title.into(), help: title.into(), width, align: Align::Min, color: None }
    }

    pub fn number(title: &str, width: f32, help: &str) -> Self {
        Self { align: Align::Max, help: help.into(), ..Self::text(title, width) }
    }
}

pub fn table(
    ui: &mut Ui,
    id: &str,
    headings: &[Heading],
    rows: usize,
    sense: Sense,
    row: impl FnMut(TableRow),
) {
    let gaps = ui.spacing().item_spacing.x * headings.len() as f32 + SCROLL_BAR;
    let stretch = (ui.available_width() - gaps) / headings.iter().map(|it| it.width).sum::<f32>();
    ScrollArea::horizontal().id_salt(id).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut table = TableBuilder::new(ui)
            .id_salt(id)
            .striped(true)
            .sense(sense)
            .min_scrolled_height(0.0)
            .auto_shrink([false, true]);
        for heading in headings {
            table = table.column(Column::exact((heading.width * stretch.clamp(1.0, 1.6)).floor()).clip(true));
        }
        let titles = |mut header: TableRow| {
            for Heading { title, help, align, color, .. } in headings {
                header.col(|ui| {
                    let text = RichText::new(title).font(bold(11.5)).color(color.unwrap_or(palette(ui).weak));
                    aligned(ui, *align, text).on_hover_text(help);
                });
            }
        };
        let table = table.cell_layout(Layout::left_to_right(Align::Center)).header(ROW_HEIGHT, titles);
        table.body(|body| body.rows(ROW_HEIGHT, rows, row));
    });
}

pub fn number_cell(row: &mut TableRow, text: impl Into<RichText>) {
    row.col(|ui| _ = aligned(ui, Align::Max, text.into()));
}

fn aligned(ui: &mut Ui, align: Align, text: RichText) -> Response {
    let layout = if align == Align::Max { Layout::right_to_left } else { Layout::left_to_right };
    let label = Label::new(text).truncate().show_tooltip_when_elided(false);
    ui.with_layout(layout(Align::Center), |ui| ui.add(label)).inner
}
