//! The panel of live tables, one tab each.

mod belts;
mod cell;
mod events;
mod goods;
mod listing;
mod live;
mod people;
mod places;
mod sheet;
mod work;

use egui::{Button, Id, RichText, ScrollArea, Sides, Stroke, TextEdit, Ui, vec2};
use egui_material_icons::icons;
use serde::{Deserialize, Serialize};

pub use cell::Cell;

use self::live::{AnyTable, LiveTable};
use super::theme::palette;
use super::view::View;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Jobs,
    Waiting,
    Colonists,
    Priorities,
    Stations,
    Items,
    Rooms,
    Zones,
    Routes,
    Belts,
    Events,
}

pub struct Tables {
    tables: Vec<(Tab, Box<dyn AnyTable>)>,
}

impl Default for Tables {
    fn default() -> Self {
        fn table<S: sheet::Sheet + 'static>(tab: Tab) -> (Tab, Box<dyn AnyTable>) {
            (tab, Box::new(LiveTable::<S>::default()))
        }
        let tables = vec![
            table::<work::Jobs>(Tab::Jobs),
            table::<work::Waiting>(Tab::Waiting),
            table::<people::Colonists>(Tab::Colonists),
            table::<people::Priorities>(Tab::Priorities),
            table::<goods::Stations>(Tab::Stations),
            table::<goods::Items>(Tab::Items),
            table::<places::Rooms>(Tab::Rooms),
            table::<places::Zones>(Tab::Zones),
            table::<places::Routes>(Tab::Routes),
            table::<belts::Belts>(Tab::Belts),
            table::<events::Events>(Tab::Events),
        ];
        Self { tables }
    }
}

impl Tables {
    pub fn filter_id() -> Id {
        Id::unique("table filter")
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, current: &mut Tab) {
        let tabs: Vec<_> = self.tables.iter().map(|&(tab, _)| tab).collect();
        let Some((_, table)) = self.tables.iter_mut().find(|(tab, _)| tab == current) else { return };
        let shown = *current;
        ui.spacing_mut().item_spacing.y = 0.0;
        let tab_strip = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ScrollArea::horizontal()
                .show(ui, |ui| tabs.into_iter().for_each(|tab| tab_button(ui, tab, current)));
        };
        Sides::new().height(32.0).shrink_left().show(ui, tab_strip, |ui| filter_field(ui, table.as_mut()));
        let rule = ui.visuals().widgets.noninteractive.bg_stroke;
        ui.painter().hline(ui.clip_rect().x_range(), ui.cursor().top(), rule);
        ui.add_space(2.0);
        table.show(ui, view);
        if shown != *current {
            ui.request_repaint();
        }
    }
}

fn tab_button(ui: &mut Ui, tab: Tab, current: &mut Tab) {
    let palette = palette(ui);
    let text =
        RichText::new(format!("{tab:?}")).color(if tab == *current { palette.strong } else { palette.weak });
    let response = ui.add(Button::new(text).frame_when_inactive(false).min_size(vec2(0.0, 26.0)));
    if tab == *current {
        let underline = response.rect.shrink2(vec2(6.0, 0.0));
        ui.painter().hline(underline.x_range(), underline.bottom() + 2.0, Stroke::new(2.0, palette.accent));
    }
    if response.clicked() {
        *current = tab;
    }
}

fn filter_field(ui: &mut Ui, table: &mut dyn AnyTable) {
    let summary = table.summary();
    let is_filtered = !table.filter().is_empty();
    let search = RichText::new(icons::ICON_SEARCH.codepoint).weak();
    let field =
        TextEdit::singleline(table.filter()).id(Tables::filter_id()).hint_text(format!("Filter {summary}"));
    let response = ui.add(field.prefix(search).margin(vec2(6.0, 3.0)).desired_width(170.0));
    response.accessible_name("Filter").on_hover_ui(|ui| super::actions::Action::Filter.explain(ui));
    if is_filtered {
        ui.weak(summary);
    } else if table.is_held() {
        ui.weak("Held").on_hover_text("Rows keep their places while the pointer is on them.");
    }
}
