//! The column beside the canvas: the selection's form, and every fault.

use egui::{Frame, Margin, Panel, RichText, ScrollArea, Ui};
use egui_material_icons::icons;

use super::selecting::Deed;
use super::{Bench, Desk, script};
use crate::base::Tile;
use crate::gui::forms::{fields, is_in_view};
use crate::gui::theme::{bold, palette};
use crate::gui::widgets::{self, capitalised, counted, icon_button, unquoted};
use crate::scenario::sketch::{Entry, List, can_paint, spell};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Selection,
    Scenario,
    Spawn,
    Script,
    Goal,
}

impl Page {
    const ALL: [(Self, &str); 5] = [
        (Self::Selection, "What is selected on the map"),
        (Self::Scenario, "Its name, map, clock, policy and routes"),
        (Self::Spawn, "What the rooms of a map become, and what is scattered in them"),
        (Self::Script, "Commands that are given as it runs"),
        (Self::Goal, "Winning and losing, and what tests expect"),
    ];
}

impl Bench {
    pub(super) fn side(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let tabs = Panel::top("editor pages").exact_size(34.0).resizable(false);
        tabs.frame(Frame::new().inner_margin(Margin::symmetric(6, 3))).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal(|ui| {
                for (page, tip) in Page::ALL {
                    widgets::tab(ui, &mut self.page, page).on_hover_text(tip);
                }
            });
        });
        // It is always there, so that a fault that comes while typing takes no field's place or focus.
        let foot = Panel::bottom("editor faults")
            .resizable(false)
            .show_separator_line(!desk.verdict.faults.is_empty());
        foot.frame(Frame::new().inner_margin(Margin::symmetric(8, 4))).show(ui, |ui| self.faults(ui, desk));
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(12, 8)).show(ui, |ui| match self.page {
                Page::Selection => self.selection_page(ui, desk),
                Page::Scenario => self.scenario_page(ui, desk),
                Page::Spawn => self.spawn.show(ui, desk),
                Page::Script => self.script_page(ui, desk),
                Page::Goal => script::goal_page(ui, desk),
            })
        });
    }

    fn faults(&mut self, ui: &mut Ui, desk: &Desk) {
        let faults = &desk.verdict.faults;
        ui.spacing_mut().item_spacing.y = 0.0;
        let list =
            ScrollArea::vertical().max_height(110.0).min_scrolled_height(110.0).auto_shrink([false, true]);
        list.show_rows(ui, 22.0, faults.len(), |ui, shown| {
            for fault in &faults[shown] {
                // Until the next verdict, its entries may not be the draft's.
                let entry = Entry::at_fault(fault).filter(|_| desk.drafting.is_current());
                let named = |entry: Entry| {
                    capitalised(&format!("{}: {}", entry.title(desk.file), unquoted(&fault.message)))
                };
                let (text, palette) = (entry.map_or_else(|| fault.to_string(), named), palette(ui));
                let row = widgets::icon_text(icons::ICON_ERROR.codepoint, palette.red, &text, palette.text);
                let row = widgets::list_row(ui, false, (row, egui::Atom::grow()));
                if !row.accessible_name(&text).on_hover_text(&text).clicked() {
                    continue;
                }
                self.selection = entry.map(|entry| desk.select(entry));
                self.page = match fault.path.first().map(String::as_str) {
                    _ if entry.is_some() => Page::Selection,
                    Some("spawn") => {
                        self.spawn.unfold(&fault.path);
                        Page::Spawn
                    }
                    Some("script") => Page::Script,
                    Some("goal" | "expect") => Page::Goal,
                    _ => Page::Scenario,
                };
            }
        });
    }

    fn selection_page(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let title = match self.selection.as_ref().map(|selection| &selection.entries[..]) {
            None => "Nothing is selected".into(),
            Some([]) => "Ground".into(),
            Some([only]) => capitalised(only.list.noun()),
            Some(several) => counted(several.len() as u64, "thing"),
        };
        let name = |ui: &mut Ui| ui.label(RichText::new(title).font(bold(13.0)).color(palette(ui).strong));
        let (_, deed) = egui::Sides::new().height(24.0).show(ui, name, |ui| self.deed_buttons(ui));
        if let Some(deed) = deed {
            self.perform(deed, ui, desk);
        }

        let Some(selection) = &mut self.selection else { return self.unplaced(ui, desk) };
        if (selection.has_ground || selection.entries.len() > 1) && can_paint(desk.file) {
            ui.checkbox(&mut selection.has_ground, "With the ground").on_hover_text(
                "The walls, doors and water in the box are moved, turned, copied and deleted too",
            );
        }
        let [entry @ Entry { list, index }] = selection.entries[..] else { return };
        let middle = Tile::new(desk.world.terrain().width() / 2, desk.world.terrain().height() / 2);
        macro_rules! form {
            ($list:ident, $fields:ident) => {
                if let Some((edited, key)) = desk.form().show(
                    ui,
                    &[list.field(), &index.to_string()],
                    &desk.file.$list[index],
                    fields::$fields,
                ) {
                    desk.drafting.amend(&format!("Change {key} of a {}", list.noun()), |file| {
                        file.$list[index] = edited;
                        entry.settle(file, &key, middle);
                    });
                }
            };
        }
        match list {
            List::Rooms => form!(rooms, ROOM_ENTRY),
            List::Doors => form!(doors, DOOR),
            List::Zones => form!(zones, ZONE),
            List::Belts => form!(belts, BELT),
            List::Placed => form!(placed, PLACED),
            List::Stock => form!(stock, STOCK),
            List::Colonists => form!(colonists, COLONIST),
        }
        ui.add_space(8.0);
        let later = |ui: &mut Ui| {
            ui.button("Move to the script").on_hover_text("It then appears as the scenario runs")
        };
        if list != List::Rooms && later(ui).clicked() {
            desk.sketch("Move to the script", |sketch| sketch.postpone(entry));
            (self.selection, self.page) = (None, Page::Script);
        }
    }

    /// From the right.
    fn deed_buttons(&self, ui: &mut Ui) -> Option<Deed> {
        ui.spacing_mut().item_spacing.x = 0.0;
        let command = ui.format_modifiers(egui::Modifiers::COMMAND);
        let buttons = [
            (Deed::Delete, icons::ICON_DELETE, "Delete", "Delete".into()),
            (Deed::Paste, icons::ICON_CONTENT_PASTE, "Paste", format!("{command}+V")),
            (Deed::Cut, icons::ICON_CONTENT_CUT, "Cut", format!("{command}+X")),
            (Deed::Copy, icons::ICON_CONTENT_COPY, "Copy", format!("{command}+C")),
            (Deed::Turn, icons::ICON_ROTATE_RIGHT, "Turn", "T".into()),
        ];
        let clicked = buttons.into_iter().filter(|(deed, icon, name, keys)| {
            let is_possible =
                if *deed == Deed::Paste { self.copied.is_some() } else { self.selection.is_some() };
            icon_button(ui, *icon, name, is_possible).on_hover_text(format!("{name} ({keys})")).clicked()
        });
        clicked.last().map(|(deed, ..)| deed)
    }

    /// Entries that go by a room or a name have no tile to be clicked on.
    fn unplaced(&mut self, ui: &mut Ui, desk: &Desk) {
        ui.weak("Click something on the map, or drag a box round several things.");
        if !self.unplaced.is_empty() {
            widgets::section(ui, "Placed by room or by name");
        }
        for &entry in &self.unplaced {
            if is_in_view(ui, 22.0) {
                let (title, noun) =
                    (capitalised(entry.title(desk.file)), RichText::new(entry.list.noun()).weak());
                let row = widgets::list_row(ui, false, (title, egui::Atom::grow(), noun));
                let written = |ui: &mut Ui| {
                    _ = ui.label(entry.order(desk.file).map(|it| spell(&it)).unwrap_or_default())
                };
                if row.on_hover_ui(written).clicked() {
                    self.selection = Some(desk.select(entry));
                }
            }
        }
    }
}
