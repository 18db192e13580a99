//! Everything that has happened, newest first.

use egui::{Align, Button, Layout, ScrollArea, Sense, TextWrapMode, Ui, UiBuilder, vec2};
use egui_material_icons::icons;

use super::search::{Line, Search, Terms};
use super::{tick_link, words};
use crate::analysis::{EventKind, EventKinds, Query};
use crate::gui::facts;
use crate::gui::tables::{Page, filter_field};
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, grouped};

const ROW_HEIGHT: f32 = 22.0;
/// How many lines are kept ready below the last in view.
const LOOK_AHEAD: usize = 60;

#[derive(Default)]
pub struct EventLog {
    kinds: EventKinds,
    follows_selection: bool,
    filter: String,
    search: Search,
    in_view: std::ops::Range<usize>,
    returns_to_top: bool,
}

impl Page for EventLog {
    fn show(&mut self, ui: &mut Ui, view: &mut View) {
        ui.add_space(3.0);
        ui.horizontal(|ui| self.kind_toggles(ui));
        ui.add_space(4.0);
        let subject = view.selected().and_then(|thing| thing.subject()).filter(|_| self.follows_selection);
        let query = Query { kinds: self.kinds, subject };
        let terms = Terms { query, filter: self.filter.clone(), reveal_all: view.reveal_all };
        let held = self.in_view.start > 0 || ui.rect_contains_pointer(ui.available_rect_before_wrap());
        let held = held && !self.search.lines().is_empty();
        self.search.update(ui, view, terms, self.in_view.end + LOOK_AHEAD, held);

        let lines = self.search.lines();
        if lines.is_empty() && self.search.is_exhausted() {
            let is_narrowed = query != Query::default() || !self.filter.trim().is_empty();
            let text = if is_narrowed { "No event matches." } else { "Nothing has happened yet." };
            self.in_view = 0..0;
            return widgets::empty_state(ui, icons::ICON_HISTORY, text);
        }
        let mut area = ScrollArea::vertical().id_salt("events").auto_shrink(false);
        if std::mem::take(&mut self.returns_to_top) {
            area = area.vertical_scroll_offset(0.0);
        }
        area.show_rows(ui, ROW_HEIGHT, lines.len() + 1, |ui, rows| {
            self.in_view = rows.clone();
            for index in rows {
                match lines.get(index) {
                    Some(line) => self.returns_to_top |= row(ui, view, line, index % 2 == 0),
                    None if self.search.is_exhausted() => {
                        _ = ui.weak(what_is_missing(view, self.kinds).unwrap_or_default())
                    }
                    None => _ = ui.weak("Looking further back…"),
                }
            }
        });
    }

    fn controls(&mut self, ui: &mut Ui) {
        filter_field(ui, &mut self.filter, "events");
        ui.checkbox(&mut self.follows_selection, "Of the selection");
    }
}

impl EventLog {
    fn kind_toggles(&mut self, ui: &mut Ui) {
        let palette = palette(ui);
        ui.spacing_mut().item_spacing.x = 4.0;
        let all = EventKinds::default();
        if ui.selectable_label(self.kinds == all, "All kinds").clicked() {
            self.kinds = all;
        }
        for kind in EventKind::ALL {
            let badge = words::kind_badge(palette, kind);
            let is_on = self.kinds != all && self.kinds.contains(kind);
            let ink = if is_on { palette.strong } else { palette.weak };
            let text = widgets::icon_text(badge.icon.codepoint, ink, badge.label, ink);
            let toggle = ui
                .add(Button::selectable(is_on, text))
                .accessible_name(format!("Show {} events", badge.label));
            if toggle.clicked() {
                let chosen = if self.kinds == all { kind.into() } else { self.kinds.with(kind, !is_on) };
                self.kinds = if chosen == EventKinds::NONE { all } else { chosen };
            }
        }
    }
}

/// Returns whether its tick was clicked.
fn row(ui: &mut Ui, view: &mut View, line: &Line, is_striped: bool) -> bool {
    let palette = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let thing = words::chief_subject(&line.entry.event);
    if thing.is_some() && thing == view.selected() {
        ui.painter().rect_filled(rect, 0, palette.wash(palette.accent));
    } else if response.contains_pointer() {
        ui.painter().rect_filled(rect, 0, palette.control);
    } else if is_striped {
        ui.painter().rect_filled(rect, 0, ui.visuals().faint_bg_color);
    }
    let mut cell = |left: f32, right: f32, layout| {
        let area = rect.with_min_x(rect.left() + left).with_max_x(rect.right().min(rect.left() + right));
        let mut cell = ui.new_child(UiBuilder::new().max_rect(area).layout(layout));
        cell.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        cell
    };
    let rightwards = Layout::left_to_right(Align::Center);
    let has_left =
        tick_link(&mut cell(0.0, 58.0, Layout::right_to_left(Align::Center)), view, line.entry.tick);
    cell(72.0, 172.0, rightwards).weak(facts::time(view, line.entry.tick));
    widgets::badge(&mut cell(172.0, 276.0, rightwards), words::badge(palette, &line.entry.event));
    widgets::prose(&mut cell(276.0, f32::INFINITY, rightwards), view, &line.text, palette.text);
    if let Some(thing) = thing {
        widgets::stand_for(&response, view, thing);
    }
    has_left
}

/// A note to follow the oldest line, unless the record is whole.
pub(super) fn what_is_missing(view: &View, kinds: EventKinds) -> Option<String> {
    match (view.chronicle().forgotten_until(kinds), view.chronicle().began()) {
        (Some(tick), _) => {
            Some(format!("Some events up to tick {} were dropped to save memory.", grouped(tick)))
        }
        (None, 0) => None,
        (None, tick) => Some(format!("The record begins at tick {}.", grouped(tick))),
    }
}
