//! Items, recipes, stations, needs, kinds of room and perks, each in a form. The colony follows every keystroke.

mod page;

use egui::{Button, CentralPanel, Frame, Margin, Panel, RichText, ScrollArea, TextEdit, Ui};
use egui_material_icons::icons;

use self::page::Page;
use crate::gui::drafting::Drafting;
use crate::gui::forms::{Choices, Source};

use crate::gui::selection::Thing;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, ROW, capitalised, counted};
use crate::scenario::format::{self, File};
use crate::scenario::{Fault, Section};

#[derive(Default)]
pub struct Definitions {
    /// Whether it stays open beside the other pages.
    pub is_pinned: bool,
    section: Section,
    /// The name that is open in each section.
    open: [String; Section::ALL.len()],
    search: String,
    listed: Vec<String>,
    listed_for: Option<Query>,
    wants_scroll: bool,
    has_added: bool,
    followed: Option<Thing>,
}

/// All that the list depends on.
#[derive(PartialEq)]
struct Query {
    /// Of the draft, and of its verdict.
    versions: [u64; 2],
    inherited: usize,
    section: Section,
    search: String,
}

impl Definitions {
    pub fn show(&mut self, ui: &mut Ui, view: &View, drafting: &mut Drafting) {
        let bar = Panel::top("definitions bar").exact_size(34.0).resizable(false);
        bar.frame(Frame::new().inner_margin(Margin::symmetric(6, 3))).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                ui.checkbox(&mut self.is_pinned, "Keep open")
                    .on_hover_text("Show these forms beside every page");
                drafting.bar(ui);
            });
        });
        let sections = Panel::top("kinds of definition").exact_size(32.0).resizable(false);
        sections.frame(Frame::new().inner_margin(Margin::symmetric(6, 4))).show(ui, |ui| {
            let (before, titles) =
                (self.section, Section::ALL.map(|it| format!("{}s", capitalised(it.noun()))));
            let choices = Section::ALL.map(|section| (section, titles[section as usize].as_str()));
            ui.horizontal(|ui| widgets::segments(ui, &mut self.section, choices));
            if self.section != before {
                self.search.clear();
            }
        });
        let Some(draft) = drafting.draft().cloned() else {
            drafting.excuse(ui);
            return;
        };
        let verdict = drafting.verdict.clone();
        let choices = Choices { file: draft.file(), inherited: &verdict.inherited.file };
        let is_new = std::mem::take(&mut self.has_added);
        self.follow(view);

        let query = Some(Query {
            versions: [draft.version(), verdict.version],
            inherited: self.section.count(choices.inherited),
            section: self.section,
            search: self.search.clone(),
        });
        if self.listed_for != query {
            let names = choices.search(Source::Defined(self.section), &self.search).into_iter();
            (self.listed, self.listed_for) = (names.map(str::to_owned).collect(), query);
        }
        let (section, open) = (self.section, &mut self.open[self.section as usize]);
        if !section.has(choices.file, open) && !section.has(choices.inherited, open) {
            *open = self.listed.first().cloned().unwrap_or_default();
        }

        let list = Panel::left("definitions list").default_size(180.0).size_range(150.0..=320.0);
        list.frame(Frame::new().inner_margin(6))
            .show(ui, |ui| self.list(ui, choices, &verdict.faults, drafting));
        // Below the form, so that a fault that comes while typing does not move the field.
        let foot = Panel::bottom("definitions faults").resizable(false).show_separator_line(false);
        foot.frame(Frame::NONE).show(ui, |ui| self.faults(ui, &verdict.faults));
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            let (section, name) = (self.section, self.open[self.section as usize].clone());
            let page = Page { section, name: &name, is_new, choices, verdict: &verdict, drafting };
            let next = match section {
                Section::Items => page.show::<format::Item>(ui),
                Section::Recipes => page.show::<format::Recipe>(ui),
                Section::Stations => page.show::<format::Station>(ui),
                Section::Needs => page.show::<format::Need>(ui),
                Section::RoomKinds => page.show::<format::Looks>(ui),
                Section::Perks => page.show::<format::Perk>(ui),
            };
            if let Some(name) = next {
                self.go_to(section, name);
            }
        });
    }

    fn go_to(&mut self, section: Section, name: String) {
        (self.section, self.open[section as usize], self.wants_scroll) = (section, name, true);
        self.search.clear();
    }

    /// Selecting a station anywhere opens its kind.
    fn follow(&mut self, view: &View) {
        if std::mem::replace(&mut self.followed, view.selected()) != view.selected()
            && let Some(Thing::Station(id)) = view.selected()
            && let Some(station) = view.world.state().stations.get(id)
        {
            self.go_to(Section::Stations, view.world.defs().stations[station.kind].name.clone());
        }
    }

    fn list(&mut self, ui: &mut Ui, choices: Choices, faults: &[Fault], drafting: &mut Drafting) {
        let section = self.section;
        let hint = format!("Search {}", counted(self.listed.len() as u64, section.noun()));
        let search = TextEdit::singleline(&mut self.search).hint_text(hint).desired_width(f32::INFINITY);
        ui.add(search).accessible_name("Search definitions");
        let new = format!("New {}", section.noun());
        let button = Button::new((icons::ICON_ADD.codepoint, new.as_str(), egui::Atom::grow()));
        if ui.add_sized([ui.available_width(), ROW], button).accessible_name(&new).clicked() {
            let name = page::free_name(section, choices, &new.to_lowercase());
            drafting.edit(&new, |file| add(file, section, name.clone()));
            self.has_added = true;
            return self.go_to(section, name);
        }

        ui.spacing_mut().item_spacing.y = 1.0;
        let (names, open) = (&self.listed, &mut self.open[section as usize]);
        let mut list = ScrollArea::vertical().id_salt(section).auto_shrink(false);
        if self.wants_scroll
            && let Some(place) = names.iter().position(|name| name == open)
        {
            list = list
                .vertical_scroll_offset((place as f32 * (ROW + 1.0) - ui.available_height() / 2.0).max(0.0));
            self.wants_scroll = false;
        }
        list.show_rows(ui, ROW, names.len(), |ui, shown| {
            for name in &names[shown] {
                let (palette, is_own) = (palette(ui), section.has(choices.file, name));
                let (mark, color, tip) = match section.has(choices.inherited, name) {
                    _ if faults.iter().any(|it| it.is_in(section.field(), name)) => {
                        (icons::ICON_ERROR.codepoint, palette.red, "It has a fault")
                    }
                    true if is_own => (icons::ICON_EDIT.codepoint, palette.amber, "Overridden in this file"),
                    true => (icons::ICON_LINK.codepoint, palette.weak, "From an included file"),
                    false => ("", palette.weak, ""),
                };
                let text = egui::AtomExt::atom_shrink(choices.text(ui, Source::Defined(section), name), true);
                let contents = (text, egui::Atom::grow(), RichText::new(mark).color(color));
                let row = widgets::list_row(ui, name == open, contents).accessible_name(name);
                if row.on_hover_text(format!("{name}\n{tip}").trim()).clicked() {
                    open.clone_from(name);
                }
            }
        });
    }

    /// Those that the open form does not show, such as what a deletion has left behind.
    fn faults(&mut self, ui: &mut Ui, faults: &[Fault]) {
        let is_elsewhere =
            |fault: &&Fault| !fault.is_in(self.section.field(), &self.open[self.section as usize]);
        let Some(fault) = faults.iter().find(is_elsewhere) else { return };
        let definition =
            Section::ALL.into_iter().find(|it| fault.path.first().is_some_and(|field| field == it.field()));
        Frame::new().inner_margin(8).show(ui, |ui| {
            widgets::callout(ui, palette(ui).red, |ui| {
                ui.label(fault.to_string());
                match definition.zip(fault.path.get(1)) {
                    Some((section, name)) if ui.button("Go there").clicked() => {
                        self.go_to(section, name.clone())
                    }
                    Some(_) => {}
                    None => _ = ui.weak("The Map workspace shows where."),
                }
            });
        });
    }
}

fn add(file: &mut File, section: Section, name: String) {
    let recipe = format::Recipe { ticks: Some(10.into()), ..Default::default() };
    match section {
        Section::Items => _ = file.items.insert(name, Default::default()),
        Section::Recipes => _ = file.recipes.insert(name, recipe),
        Section::Stations => _ = file.stations.insert(name, Default::default()),
        Section::Needs => {
            _ = file.needs.insert(name, format::Need { hours: vec![12.into()], ..Default::default() })
        }
        Section::RoomKinds => _ = file.room_kinds.insert(name, Default::default()),
        Section::Perks => _ = file.perks.insert(name, Default::default()),
    }
}
