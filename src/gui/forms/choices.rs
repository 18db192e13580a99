//! The names that a field may hold, and the list that one is picked from.

use std::collections::BTreeSet;

use egui::{Response, ScrollArea, TextEdit, Ui};

use crate::defs::{Looks, Named};
use crate::gui::editors::popover;
use crate::gui::looks::{self, Look};
use crate::gui::picker::{self, ROW, folded};

use crate::gui::widgets::{list_row, look_text};
use crate::scenario::Section;
use crate::scenario::format::{File, HAUL};

#[derive(Clone, Copy)]
pub enum Source {
    Defined(Section),
    /// Items, and their tags.
    Goods,
    /// Kinds of station, and hauling.
    Work,
    /// Colonists' names and groups.
    Keyholders,
    RoomNames,
    /// The names and the kinds of rooms.
    Rooms,
    StationNames,
    Icons,
    Fixed(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub struct Choices<'a> {
    pub file: &'a File,
    pub inherited: &'a File,
}

impl<'a> Choices<'a> {
    /// Included definitions come first, as they do in the world.
    pub fn names(self, source: Source) -> Vec<&'a str> {
        let Self { file, inherited } = self;
        let defined = |section: Section| {
            let own = section.names(file).into_iter().filter(move |name| !section.has(inherited, name));
            section.names(inherited).into_iter().chain(own).map(String::as_str)
        };
        fn sorted<'a>(names: impl Iterator<Item = &'a String>) -> impl Iterator<Item = &'a str> {
            names.map(String::as_str).collect::<BTreeSet<_>>().into_iter()
        }
        let drawn = file.spawn.rooms.iter().flat_map(|row| &row.name);
        let rooms = || sorted(file.rooms.iter().flat_map(|room| &room.name).chain(drawn));
        match source {
            Source::Defined(section) => defined(section).collect(),
            Source::Goods => {
                let tags = inherited.items.values().chain(file.items.values()).flat_map(|item| &item.tags);
                defined(Section::Items).chain(sorted(tags)).collect()
            }
            Source::Work => std::iter::once(HAUL).chain(defined(Section::Stations)).collect(),
            Source::Keyholders => {
                sorted(file.colonists.iter().flat_map(|it| it.groups.iter().chain(&it.name))).collect()
            }
            Source::RoomNames => rooms().collect(),
            Source::Rooms => rooms().chain(defined(Section::RoomKinds)).chain(["start"]).collect(),
            Source::StationNames => sorted(file.placed.iter().flat_map(|placed| &placed.name)).collect(),
            Source::Icons => looks::icon_names().collect(),
            Source::Fixed(words) => words.into(),
        }
    }

    /// Those that have every word of `text` in them, with one that is just that first.
    pub fn search(self, source: Source, text: &str) -> Vec<&'a str> {
        let (wanted, mut names) = (folded(text.trim()), self.names(source));
        if !wanted.is_empty() {
            names.retain(|name| wanted.split_whitespace().all(|word| folded(name).contains(word)));
            names.sort_by_cached_key(|name| folded(name) != wanted);
        }
        names
    }

    /// With its icon, if it has one.
    pub fn text(self, ui: &Ui, source: Source, name: &str) -> egui::WidgetText {
        let section = match source {
            Source::Defined(section) => section,
            Source::Goods | Source::Icons => Section::Items,
            Source::Work => Section::Stations,
            _ => return name.into(),
        };
        let choices = if matches!(source, Source::Icons) { None } else { Some(self) };
        look_text(ui, &Look { label: name.into(), ..look_of(choices, section, name) }).into()
    }
}

/// How a definition will be shown, before there is any world that has it.
fn look_of(choices: Option<Choices>, section: Section, name: &str) -> Look {
    struct Written<'a>(&'a str, Looks);
    impl Named for Written<'_> {
        fn name(&self) -> &str {
            self.0
        }

        fn looks(&self) -> &Looks {
            &self.1
        }
    }
    let written =
        choices.and_then(|it| section.looks(it.file, name).or_else(|| section.looks(it.inherited, name)));
    let written = written.unwrap_or_default();
    let color =
        written.color.and_then(|hex| egui::Color32::from_hex(&hex).ok()).map(|it| [it.r(), it.g(), it.b()]);
    looks::of(&Written(name, Looks { label: written.label, icon: written.icon, color }))
}

/// Opens a list under `button`. It answers `Some(None)` for `nothing`, which heads the list unless it is empty.
pub fn pick(button: &Response, choices: Choices, source: Source, nothing: &str) -> Option<Option<String>> {
    popover(button, |ui| {
        ui.set_width(button.rect.width().clamp(190.0, 300.0) - 14.0);
        let id = button.id.with("search");
        let mut search: String =
            ui.data_mut(|data| data.remove_temp(id)).filter(|_| !button.clicked()).unwrap_or_default();
        let field =
            ui.add(TextEdit::singleline(&mut search).hint_text("Search")).accessible_name("Search choices");
        let is_entered = picker::take_the_keys(ui, &field, button);
        let mut rows: Vec<_> = choices.search(source, &search).into_iter().map(Some).collect();
        let mut picked = rows.first().filter(|_| is_entered).map(|name| name.map(str::to_owned));
        if !nothing.is_empty() && search.trim().is_empty() {
            rows.insert(0, None);
        }
        let list = ScrollArea::vertical().max_height(240.0).min_scrolled_height(240.0);
        picker::rows(ui, list, ROW, &rows, |ui, row| {
            let text = row.map_or_else(|| nothing.into(), |name| choices.text(ui, source, name));
            if list_row(ui, false, (text, egui::Atom::grow()))
                .accessible_name(row.unwrap_or(nothing))
                .clicked()
            {
                picked = Some(row.map(str::to_owned));
            }
        });
        match picked {
            Some(_) => ui.close(),
            None => ui.data_mut(|data| _ = data.insert_temp(id, search)),
        }
        picked
    })?
}
