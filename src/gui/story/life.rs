//! The inspector's account of all that has happened to the selection, which may be gone.

use egui::{Align, Layout, TextStyle, Ui, vec2};

use super::search::{Line, Search, Terms};
use super::{log, tick_link, words};
use crate::analysis::{EventKinds, Query};
use crate::gui::selection::Thing;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, grouped};

const AT_FIRST: usize = 8;
const AT_A_CLICK: usize = 25;

#[derive(Default)]
pub struct LifeStory {
    search: Search,
    of: Option<Thing>,
    length: usize,
    is_held: bool,
}

impl LifeStory {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, thing: Thing) {
        let Some(subject) = thing.subject().filter(|_| !view.hides(thing)) else { return };
        if self.of.replace(thing) != Some(thing) {
            self.length = AT_FIRST;
        }
        let query = Query { subject: Some(subject), kinds: EventKinds::default() };
        let terms = Terms { query, filter: String::new(), reveal_all: view.reveal_all };
        // One line more than is shown tells whether there are any earlier.
        self.search.update(ui, view, terms, self.length + 1, self.is_held);
        let lines = self.search.lines();

        widgets::section(ui, "Life story");
        // Measured, since a tick that stuck out of its column would widen the panel at every frame.
        let font = TextStyle::Body.resolve(ui.style());
        let width = |line: &Line| {
            ui.painter().layout_no_wrap(grouped(line.entry.tick), font.clone(), palette(ui).text).size().x
        };
        let tick_width = lines.iter().take(self.length).map(width).fold(0.0, f32::max).ceil();
        let list = ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            for line in lines.iter().take(self.length) {
                ui.horizontal_top(|ui| row(ui, view, line, tick_width));
            }
        });
        self.is_held = ui.rect_contains_pointer(list.response.rect);
        if lines.len() > self.length {
            if ui.button("Show earlier").clicked() {
                self.length += AT_A_CLICK;
            }
        } else if self.search.is_exhausted() {
            let if_whole = lines.is_empty().then(|| "Nothing has happened to it yet.".into());
            log::what_is_missing(view, query.kinds)
                .or(if_whole)
                .into_iter()
                .for_each(|note| _ = ui.weak(note));
        }
    }
}

fn row(ui: &mut Ui, view: &mut View, line: &Line, tick_width: f32) {
    let (palette, size) = (palette(ui), vec2(tick_width, 16.0));
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        tick_link(ui, view, line.entry.tick);
    });
    let badge = words::badge(palette, &line.entry.event);
    widgets::icon_label(ui, badge.icon.codepoint, badge.color, "", badge.color).on_hover_text(badge.label);
    ui.vertical(|ui| widgets::paragraph(ui, view, &line.text, palette.text));
}
