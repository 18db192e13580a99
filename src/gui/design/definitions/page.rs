//! The form of one definition, with its name and where it is written.

use egui::{Frame, Margin, ScrollArea, Sides, Ui};
use egui_material_icons::icons;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::gui::drafting::{Drafting, Verdict};
use crate::gui::forms::{Choices, Field, Form, Input, complain, fields};
use crate::gui::theme::palette;
use crate::gui::widgets::{self, icon_button};
use crate::scenario::Section;
use crate::scenario::format::{self, File, Names};

pub trait Definition: Clone + Serialize + DeserializeOwned {
    const FIELDS: &[Field];

    fn all(file: &File) -> &Names<Self>;
    fn all_mut(file: &mut File) -> &mut Names<Self>;
}

macro_rules! definitions {
    ($($definition:ident in $section:ident with $fields:ident,)*) => {$(
        impl Definition for format::$definition {
            const FIELDS: &[Field] = fields::$fields;

            fn all(file: &File) -> &Names<Self> {
                &file.$section
            }

            fn all_mut(file: &mut File) -> &mut Names<Self> {
                &mut file.$section
            }
        }
    )*};
}

definitions! {
    Item in items with ITEM,
    Recipe in recipes with RECIPE,
    Station in stations with STATION,
    Need in needs with NEED,
    Looks in room_kinds with ROOM_KIND,
    Perk in perks with PERK,
}

pub struct Page<'a> {
    pub section: Section,
    pub name: &'a str,
    /// It has just been added, and has yet to be named.
    pub is_new: bool,
    pub choices: Choices<'a>,
    pub verdict: &'a Verdict,
    pub drafting: &'a mut Drafting,
}

impl Page<'_> {
    /// Returns the name to open next, after a rename or a copy.
    pub fn show<T: Definition>(mut self, ui: &mut Ui) -> Option<String> {
        let Self { section, name, choices, verdict, .. } = self;
        let Some(definition) = T::all(choices.file).get(name).or_else(|| T::all(choices.inherited).get(name))
        else {
            widgets::empty_state(ui, icons::ICON_EDIT, &format!("There is no {} to show.", section.noun()));
            return None;
        };
        let contents = |ui: &mut Ui| {
            let next = ui.push_id((section, name), |ui| self.heading(ui, definition)).inner;
            self.home::<T>(ui);
            ui.add_space(4.0);
            let form = Form { choices, faults: &verdict.faults };
            if let Some((edited, key)) = form.show(ui, &[section.field(), name], definition, T::FIELDS) {
                self.drafting.amend(&format!("Change {key} of {name}"), |file| {
                    T::all_mut(file).insert(name.into(), edited);
                    // A recipe has one time, in whichever unit was given last.
                    match (file.recipes.get_mut(name).filter(|_| section == Section::Recipes), key.as_str()) {
                        (Some(recipe), "ticks") => {
                            recipe.seconds = recipe.seconds.filter(|_| recipe.ticks.is_none())
                        }
                        (Some(recipe), "seconds") => {
                            recipe.ticks = recipe.ticks.filter(|_| recipe.seconds.is_none())
                        }
                        _ => {}
                    }
                });
            }
            next
        };
        let padded =
            |ui: &mut Ui| Frame::new().inner_margin(Margin::symmetric(12, 8)).show(ui, contents).inner;
        ScrollArea::vertical().auto_shrink(false).show(ui, padded).inner
    }

    fn heading<T: Definition>(&mut self, ui: &mut Ui, definition: &T) -> Option<String> {
        let Self { section, name, choices, verdict, .. } = *self;
        let (noun, is_ours, mut complaint) = (section.noun(), !section.has(choices.inherited, name), None);
        let rename = |ui: &mut Ui| {
            let input = Input { name: "Name", waits: true, takes_focus: self.is_new, ..Input::default() };
            let field = ui.add_enabled_ui(is_ours, |ui| {
                input.show(ui, name, &mut complaint, |new| {
                    let draft = self.drafting.draft_mut().ok_or("")?;
                    draft
                        .rename(section, name, new.trim(), &verdict.inherited)
                        .map(|()| new.trim().to_owned())
                })
            });
            field.response.on_hover_text("Enter renames it, and all that mentions it");
            field.inner
        };
        let buttons = |ui: &mut Ui| {
            let delete = icon_button(ui, icons::ICON_DELETE, &format!("Delete {noun}"), is_ours);
            let delete = delete.on_hover_text("Delete").on_disabled_hover_text("An included file defines it");
            let copy = icon_button(ui, icons::ICON_CONTENT_COPY, &format!("Duplicate {noun}"), true);
            (delete.clicked(), copy.on_hover_text("Duplicate").clicked())
        };
        let (mut next, (deletes, copies)) = Sides::new().height(24.0).shrink_left().show(ui, rename, buttons);
        if let Some(complaint) = complaint {
            complain(ui, &complaint);
        }
        if deletes {
            self.drafting.edit(&format!("Delete {name}"), |file| T::all_mut(file).shift_remove(name));
        } else if copies {
            let copy = next.insert(free_name(section, choices, name)).clone();
            self.drafting.edit(&format!("Duplicate {name}"), |file| {
                let all = T::all_mut(file);
                let place = all.get_index_of(name).map_or(all.len(), |place| place + 1);
                all.shift_insert(place, copy, definition.clone())
            });
        }
        next
    }

    /// Says so if an included file defines it.
    fn home<T: Definition>(&mut self, ui: &mut Ui) {
        let Some(home) = self.verdict.inherited.home(self.section, self.name) else { return };
        let home = std::path::Path::new(home).file_name().unwrap_or_default().display();
        if !self.section.has(self.choices.file, self.name) {
            let text =
                format!("From {home}. A change overrides it in this file, and leaves that one as it is.");
            widgets::callout(ui, palette(ui).blue, |ui| ui.label(text));
            return;
        }
        widgets::callout(ui, palette(ui).amber, |ui| {
            ui.label(format!("This file overrides the one in {home}."));
            if ui.button("Use the included one").clicked() {
                self.drafting.edit("Drop the override", |file| T::all_mut(file).shift_remove(self.name));
            }
        });
    }
}

/// `wanted`, with a number after it if it is taken.
pub fn free_name(section: Section, choices: Choices, wanted: &str) -> String {
    let mut names =
        std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} {number}")));
    names
        .find(|name| !section.has(choices.file, name) && !section.has(choices.inherited, name))
        .unwrap_or_default()
}
