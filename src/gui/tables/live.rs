//! Draws any [`Sheet`]. Cells keep up with the world, but rows change places seldom, and never under the pointer.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Align, Layout, Rangef, RichText, ScrollArea, Sense, TextWrapMode, Ui};
use egui_extras::{TableBuilder, TableRow};
use egui_material_icons::icons;
use rustc_hash::FxHashMap;

use super::cell::Cell;
use super::listing::{Listing, Query, Sort};
use super::sheet::{Column, Heading, Sheet};
use super::{Page, filter_field};
use crate::defs::Defs;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets;

const ROW_HEIGHT: f32 = 23.0;
const PICTURED_HEADER_HEIGHT: f32 = 36.0;
const SECONDS_BETWEEN_LISTINGS: f64 = 0.5;
/// In each frame of a running world.
const TIME_FOR_CELLS: Duration = Duration::from_millis(1);
/// Of more columns than this, only those in view are made.
const FEW_COLUMNS: usize = 16;

pub struct LiveTable<S: Sheet> {
    columns: Rc<[Column<S::Row>]>,
    /// The definitions and the layout that the columns were made for.
    made_for: Option<(Arc<Defs>, u64)>,
    query: Query,
    rows: Vec<S::Row>,
    /// The query and frame that `rows` came from.
    listed: Option<(Query, u64)>,
    listed_at: f64,
    listing: Option<Listing<S>>,
    /// The rows in view as they last were, so that one that ends fades where it stands.
    on_screen: FxHashMap<S::Row, Drawn>,
    is_held: bool,
}

#[derive(Default)]
struct Drawn {
    /// The frame, and the columns, that the cells are of.
    of: Option<(u64, Range<usize>)>,
    cells: Vec<Cell>,
    /// Some cells take a search of the map, and can't be made again for every tick.
    good_until: Option<Instant>,
    is_gone: bool,
}

impl Drawn {
    fn refresh<R: Copy>(
        &mut self,
        view: &View,
        row: R,
        columns: &[Column<R>],
        shown: Range<usize>,
        spent: &mut Duration,
    ) {
        let now = Instant::now();
        let can_wait =
            view.running && (*spent > TIME_FOR_CELLS || self.good_until.is_some_and(|until| now < until));
        if !self
            .of
            .as_ref()
            .is_some_and(|(frame, had)| *had == shown && (*frame == view.frame.serial || can_wait))
        {
            self.cells = columns[shown.clone()].iter().map(|column| (column.cell)(view, row)).collect();
            (self.of, self.good_until) = (Some((view.frame.serial, shown)), Some(View::good_until(now)));
            *spent += now.elapsed();
        }
    }
}

impl<S: Sheet> Default for LiveTable<S> {
    fn default() -> Self {
        let (columns, query, on_screen) = Default::default();
        Self {
            columns,
            made_for: None,
            query,
            rows: Vec::new(),
            listed: None,
            listed_at: 0.0,
            listing: None,
            on_screen,
            is_held: false,
        }
    }
}

impl<S: Sheet> Page for LiveTable<S> {
    fn show(&mut self, ui: &mut Ui, view: &mut View) {
        self.keep_columns(view);
        let columns = Rc::clone(&self.columns);
        self.is_held = view.running
            && !self.rows.is_empty()
            && ui.rect_contains_pointer(ui.available_rect_before_wrap());
        self.keep_listed(ui, view, &columns);

        let least: f32 = columns.iter().map(|column| column.width).sum();
        let stretch = (ui.available_width() / least).clamp(1.0, 2.0);
        let area = ui.available_rect_before_wrap();
        ScrollArea::horizontal()
            .id_salt(S::NOUN)
            .auto_shrink(false)
            .show_viewport(ui, |ui, viewport| self.grid(ui, view, &columns, stretch, viewport.x_range()));

        if self.rows.is_empty() && self.listed.is_some() {
            let ui =
                &mut ui.new_child(egui::UiBuilder::new().max_rect(area.with_min_y(area.top() + ROW_HEIGHT)));
            match self.query.filter.trim() {
                "" => widgets::empty_state(ui, S::ICON, S::WHEN_EMPTY),
                filter => widgets::empty_state(
                    ui,
                    icons::ICON_SEARCH_OFF,
                    &format!("No {} matches “{filter}”.", S::NOUN),
                ),
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let summary = widgets::counted(self.rows.len() as u64, S::NOUN);
        filter_field(ui, &mut self.query.filter, &summary);
        if !self.query.filter.is_empty() {
            ui.weak(summary);
        } else if self.is_held {
            ui.weak("Held").on_hover_text("Rows keep their places while the pointer is on them.");
        }
    }

    fn filter(&mut self) -> Option<&mut String> {
        Some(&mut self.query.filter)
    }
}

impl<S: Sheet> LiveTable<S> {
    fn keep_columns(&mut self, view: &View) {
        let (defs, layout) = (view.world.defs(), view.world.layout_revision());
        if self
            .made_for
            .as_ref()
            .is_some_and(|(known, revision)| Arc::ptr_eq(known, defs) && *revision == layout)
        {
            return;
        }
        let before = std::mem::replace(&mut self.columns, S::columns(view).into());
        let known = self.made_for.replace((Arc::clone(defs), layout));
        if known.is_some_and(|(known, _)| !Arc::ptr_eq(&known, defs)) {
            // Their ids may be of definitions that are gone.
            (self.rows, self.on_screen, self.listed, self.listing) = Default::default();
        }
        if !before.iter().map(|it| &it.title).eq(self.columns.iter().map(|it| &it.title)) {
            let moved = |sort: Sort| {
                let column = self.columns.iter().position(|it| it.title == before[sort.column].title)?;
                Some(Sort { column, ..sort })
            };
            (self.query.sort, self.listing) = (self.query.sort.and_then(moved), None);
        }
    }

    fn keep_listed(&mut self, ui: &Ui, view: &View, columns: &[Column<S::Row>]) {
        if std::mem::replace(&mut self.query.reveal_all, view.reveal_all) && !view.reveal_all {
            self.rows.clear();
        }
        let now = ui.input(|input| input.time);
        let answers_query = self.listed.as_ref().is_some_and(|(query, _)| *query == self.query);
        if answers_query && self.is_held {
            self.listing = None;
            return;
        }
        let is_current = self.listed.as_ref().is_some_and(|&(_, serial)| serial == view.frame.serial);
        let mostly_gone =
            2 * self.on_screen.values().filter(|row| row.is_gone).count() > self.on_screen.len();
        let is_time = !view.running || mostly_gone || now - self.listed_at >= SECONDS_BETWEEN_LISTINGS;
        self.listing.take_if(|listing| listing.query != self.query);
        if self.listing.is_none() && (!answers_query || !is_current && is_time) {
            self.listing = Some(Listing::begin(view, columns, self.query.clone()));
        }
        if let Some(listing) = &mut self.listing {
            ui.request_repaint();
            if let Some(rows) = listing.advance(view, columns) {
                (self.rows, self.listed_at) = (rows, now);
                self.listed = self.listing.take().map(|listing| (listing.query, listing.serial));
            }
        }
    }

    fn grid(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        columns: &[Column<S::Row>],
        stretch: f32,
        across: Rangef,
    ) {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        let wash = palette(ui).wash(palette(ui).accent);
        ui.visuals_mut().selection.bg_fill = wash;
        let mut table = TableBuilder::new(ui).id_salt(S::NOUN).striped(true).sense(Sense::click());
        table = table
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .cell_layout(Layout::left_to_right(Align::Center));
        let widths: Vec<_> = columns.iter().map(|column| (column.width * stretch).floor()).collect();
        let shown = if columns.len() > FEW_COLUMNS { in_view(&widths, across) } else { 0..columns.len() };
        // Two empty columns stand in for all that are out of view.
        let [left, right] = [&widths[..shown.start], &widths[shown.end..]].map(|unseen| unseen.iter().sum());
        for width in [left].into_iter().chain(widths[shown.clone()].iter().copied()).chain([right]) {
            table = table.column(egui_extras::Column::exact(width).clip(true));
        }
        let (mut before, mut spent) = (std::mem::take(&mut self.on_screen), Duration::ZERO);
        let is_pictured = columns.iter().any(|column| matches!(column.heading, Heading::Under(..)));
        table
            .header(if is_pictured { PICTURED_HEADER_HEIGHT } else { ROW_HEIGHT }, |header| {
                self.header(header, columns, shown.clone())
            })
            .body(|body| {
                body.rows(ROW_HEIGHT, self.rows.len(), |line| {
                    let row = self.rows[line.index()];
                    let mut drawn = before.remove(&row).unwrap_or_default();
                    drawn.is_gone = !S::shows(view, row);
                    if !drawn.is_gone {
                        drawn.refresh(view, row, columns, shown.clone(), &mut spent);
                    }
                    Self::row(line, view, &columns[shown.clone()], row, &drawn);
                    self.on_screen.insert(row, drawn);
                });
            });
    }

    fn header(&mut self, mut header: TableRow, columns: &[Column<S::Row>], shown: Range<usize>) {
        header.col(|_| {});
        for (index, column) in shown.clone().zip(&columns[shown]) {
            let sort = self.query.sort.filter(|sort| sort.column == index);
            let (_, response) = header.col(|ui| {
                let palette = palette(ui);
                let (arrow, color) = match sort {
                    Some(Sort { descending: false, .. }) => (" ↑", palette.strong),
                    Some(Sort { descending: true, .. }) => (" ↓", palette.strong),
                    None => ("", palette.weak),
                };
                let title = RichText::new(format!("{}{arrow}", column.title)).font(bold(11.5)).color(color);
                match column.heading {
                    Heading::Under(icon, icon_color) => {
                        _ = ui.vertical_centered(|ui| {
                            ui.add_space(2.0);
                            ui.set_max_width(ui.available_width() - 4.0);
                            ui.label(RichText::new(icon).size(14.0).color(palette.legible(icon_color)));
                            ui.add(
                                egui::Label::new(title.font(egui::FontId::proportional(10.0)))
                                    .show_tooltip_when_elided(false),
                            );
                        })
                    }
                    _ => in_cell(ui, column, |ui| _ = ui.label(title)),
                }
            });
            let name = format!("Sort by {}", column.title);
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
            if response.on_hover_text(name).clicked() {
                self.query.sort = match sort {
                    None => Some(Sort { column: index, descending: false }),
                    Some(sort) => (!sort.descending).then_some(Sort { descending: true, ..sort }),
                };
            }
        }
        header.col(|_| {});
    }

    fn row(mut line: TableRow, view: &mut View, columns: &[Column<S::Row>], row: S::Row, drawn: &Drawn) {
        let thing = S::thing(view, row);
        line.set_selected(thing.is_some() && thing == view.selected());
        line.set_hovered(thing.is_some() && thing == view.hovered());
        line.col(|_| {});
        for (index, column) in columns.iter().enumerate() {
            line.col(|ui| {
                ui.multiply_opacity(if drawn.is_gone { 0.4 } else { 1.0 });
                in_cell(ui, column, |ui| drawn.cells.get(index).unwrap_or(&Cell::Empty).show(ui, view));
            });
        }
        if let Some(thing) = thing {
            widgets::stand_for(&line.response(), view, thing);
        }
    }
}

/// Of columns side by side.
fn in_view(widths: &[f32], across: Rangef) -> Range<usize> {
    let mut ends = widths.iter().scan(0.0, |end, width| {
        *end += width;
        Some(*end)
    });
    let first = ends.clone().take_while(|&end| end < across.min).count();
    first..ends.position(|end| end >= across.max).map_or(widths.len(), |last| last + 1)
}

fn in_cell<R>(ui: &mut Ui, column: &Column<R>, contents: impl FnOnce(&mut Ui)) {
    let (layout, margin) = match column.heading {
        Heading::Left => (Layout::left_to_right(Align::Center), 6.0),
        Heading::Right => (Layout::right_to_left(Align::Center), 12.0),
        Heading::Under(..) => (Layout::left_to_right(Align::Center), 2.0),
    };
    let area = ui.max_rect().shrink2(egui::vec2(margin, 0.0));
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(area).layout(layout));
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.visuals_mut().override_text_color = None;
    contents(ui);
}
