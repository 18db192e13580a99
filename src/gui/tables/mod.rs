//! The panel below the map: the live tables and the debugger's pages, one tab each.

mod belts;
mod cell;
mod goods;
mod listing;
mod live;
mod people;
mod places;
mod sheet;
mod stock;
mod tabs;
mod work;

use egui::{Id, Response, RichText, Sides, TextEdit, Ui, vec2};
use egui_material_icons::icons;

pub use cell::Cell;
pub use tabs::{Page, Tab};

use self::live::LiveTable;
use self::tabs::TabBar;
use super::story;
use super::travel;
use super::view::View;

pub struct Tables {
    bar: TabBar,
    pages: Vec<(Tab, Box<dyn Page>)>,
}

impl Default for Tables {
    fn default() -> Self {
        fn table<S: sheet::Sheet + 'static>(tab: Tab) -> (Tab, Box<dyn Page>) {
            (tab, Box::new(LiveTable::<S>::default()))
        }
        let pages = vec![
            table::<work::Jobs>(Tab::Jobs),
            table::<work::Waiting>(Tab::Waiting),
            table::<people::Colonists>(Tab::Colonists),
            table::<people::Priorities>(Tab::Priorities),
            table::<goods::Stations>(Tab::Stations),
            table::<goods::Items>(Tab::Items),
            table::<stock::Stock>(Tab::Stock),
            table::<places::Rooms>(Tab::Rooms),
            table::<places::Zones>(Tab::Zones),
            table::<places::Routes>(Tab::Routes),
            table::<belts::Belts>(Tab::Belts),
            (Tab::Problems, Box::new(super::why::Problems)),
            (Tab::States, Box::new(story::States::default())),
            (Tab::Gantt, Box::new(story::Gantt::default())),
            (Tab::Events, Box::new(story::EventLog::default())),
            (Tab::Branches, Box::new(travel::Branches::default())),
            (Tab::Breakpoints, Box::new(travel::Breakpoints::default())),
            (Tab::Watches, Box::new(travel::Watches::default())),
        ];
        Self { bar: TabBar::default(), pages }
    }
}

impl Tables {
    pub fn filter_id() -> Id {
        Id::unique("table filter")
    }

    pub fn wait(&mut self) {
        self.pages.iter_mut().for_each(|(_, page)| page.wait());
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, current: &mut Tab) {
        let tabs: Vec<_> = self.pages.iter().map(|&(tab, _)| tab).collect();
        let Some((_, page)) = self.pages.iter_mut().find(|(tab, _)| tab == current) else { return };
        let shown = *current;
        // Or the panel would shrink to fit a page with little on it, and stay so.
        ui.take_available_space();
        ui.spacing_mut().item_spacing.y = 0.0;
        let bar = Sides::new().height(32.0).shrink_left();
        bar.show(ui, |ui| self.bar.show(ui, &tabs, current), |ui| page.controls(ui));
        let rule = ui.visuals().widgets.noninteractive.bg_stroke;
        ui.painter().hline(ui.clip_rect().x_range(), ui.cursor().top(), rule);
        ui.add_space(2.0);
        page.show(ui, view);
        if let Some((tab, words)) = page.take_referral() {
            *current = tab;
            let pages = self.pages.iter_mut().filter(|(other, _)| *other == tab);
            pages.filter_map(|(_, page)| page.filter()).for_each(|filter| filter.clone_from(&words));
        }
        if shown != *current {
            ui.request_repaint();
        }
    }
}

/// The field that `/` goes to.
pub fn filter_field(ui: &mut Ui, filter: &mut String, hint: &str) -> Response {
    let search = RichText::new(icons::ICON_SEARCH.codepoint).weak();
    let field = TextEdit::singleline(filter).id(Tables::filter_id()).hint_text(format!("Filter {hint}"));
    let response = ui.add(field.prefix(search).margin(vec2(6.0, 3.0)).desired_width(150.0));
    response.accessible_name("Filter").on_hover_ui(|ui| super::actions::Action::Filter.explain(ui))
}
