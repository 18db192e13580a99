//! The spawn tables, as lists in which one row at a time unfolds into its form.

use egui::{Atom, AtomExt, RichText, Sides, Ui};
use egui_material_icons::icons;

use super::Desk;
use crate::gui::forms::{fields, is_within};
use crate::gui::theme::palette;
use crate::gui::widgets::{ROW, add_button, capitalised, list_row, remove_button, section};
use crate::scenario::format::{File, Find, RoomRow, Scatter};

#[derive(Default)]
pub struct SpawnPage {
    /// A path in the file. The rows that it leads through are unfolded.
    unfolded: Vec<String>,
}

/// The line that stands for a row.
struct Heading {
    name: String,
    title: String,
    note: String,
}

impl SpawnPage {
    pub fn unfold(&mut self, path: &[impl ToString]) {
        self.unfolded = path.iter().map(ToString::to_string).collect();
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let spawn = &desk.file.spawn;
        ui.weak("Each seed draws anew from these tables, so that one scenario fits any map.");
        section(ui, "What rooms become");
        for (index, row) in spawn.rooms.iter().enumerate() {
            let path = ["spawn", "rooms", &index.to_string()];
            let remove = |file: &mut File| _ = file.spawn.rooms.remove(index);
            self.row(ui, desk, &path, room_heading(row, index), remove, |_, ui, desk| {
                desk.part(ui, &path, (row, fields::SPAWN_ROOM), |file, it| file.spawn.rooms[index] = it)
            });
        }
        if add_button(ui, "Add a room").on_hover_text("Something that rooms of the map may become").clicked()
        {
            self.unfold(&["spawn", "rooms", &spawn.rooms.len().to_string()]);
            desk.drafting.edit("Add a room", |file| file.spawn.rooms.push(RoomRow::default()));
        }

        section(ui, "What is scattered in them");
        for (index, scatter) in spawn.scatter.iter().enumerate() {
            let path = ["spawn", "scatter", &index.to_string()];
            let remove = |file: &mut File| _ = file.spawn.scatter.remove(index);
            self.row(ui, desk, &path, scatter_heading(scatter, index), remove, |page, ui, desk| {
                desk.part(ui, &path, (scatter, fields::SCATTER), |file, it| file.spawn.scatter[index] = it);
                page.finds(ui, desk, index);
            });
        }
        if add_button(ui, "Add a table").on_hover_text("Stations and items that are found in rooms").clicked()
        {
            self.unfold(&["spawn", "scatter", &spawn.scatter.len().to_string(), "table", "0"]);
            let scatter = Scatter { table: vec![Find::default()], ..Scatter::default() };
            desk.drafting.edit("Add a table", |file| file.spawn.scatter.push(scatter));
        }
    }

    fn finds(&mut self, ui: &mut Ui, desk: &mut Desk, table: usize) {
        let (finds, number) = (&desk.file.spawn.scatter[table].table, table.to_string());
        for (index, find) in finds.iter().enumerate() {
            let path = ["spawn", "scatter", &number, "table", &index.to_string()];
            let remove = |file: &mut File| _ = file.spawn.scatter[table].table.remove(index);
            self.row(ui, desk, &path, find_heading(find, index), remove, |_, ui, desk| {
                desk.part(ui, &path, (find, fields::FIND), |file, it| {
                    file.spawn.scatter[table].table[index] = it
                })
            });
        }
        if add_button(ui, "Add a find").on_hover_text("One thing that a roll may come to").clicked() {
            self.unfold(&["spawn", "scatter", &number, "table", &finds.len().to_string()]);
            desk.drafting.edit("Add a find", |file| file.spawn.scatter[table].table.push(Find::default()));
        }
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        path: &[&str],
        Heading { name, title, note }: Heading,
        remove: impl FnOnce(&mut File),
        form: impl FnOnce(&mut Self, &mut Ui, &mut Desk),
    ) {
        let (palette, is_unfolded) = (palette(ui), is_within(&self.unfolded, path));
        let is_faulty = desk.verdict.faults.iter().any(|fault| is_within(&fault.path, path));
        let arrow = if is_unfolded { icons::ICON_EXPAND_MORE } else { icons::ICON_CHEVRON_RIGHT };
        let title = RichText::new(title).color(if is_faulty { palette.red } else { palette.strong });
        let contents = (arrow.codepoint, title, Atom::grow(), RichText::new(note).weak().atom_shrink(true));
        let line = |ui: &mut Ui| list_row(ui, is_unfolded, contents).accessible_name(capitalised(&name));
        let (line, is_removed) =
            Sides::new().height(ROW).spacing(2.0).shrink_left().show(ui, line, |ui| remove_button(ui, &name));
        if is_removed {
            desk.drafting.edit(&format!("Remove {name}"), remove);
        }
        if is_removed || line.clicked() {
            self.unfold(if is_removed || is_unfolded { &path[..path.len() - 1] } else { path });
        } else if is_unfolded {
            ui.spacing_mut().indent = 8.0;
            ui.indent(path, |ui| form(self, ui, desk));
        }
    }
}

fn room_heading(row: &RoomRow, index: usize) -> Heading {
    let how = match (row.pick, row.least, row.most) {
        (Some(pick), ..) => format!("{pick:?}"),
        (None, Some(least), Some(most)) if least == most => format!("exactly {least}"),
        (None, Some(least @ 1..), _) => format!("at least {least}"),
        _ => odds(row.weight),
    };
    Heading {
        name: format!("room {}", index + 1),
        title: capitalised(row.name.as_deref().or(row.kind.as_deref()).unwrap_or("No kind")),
        note: row.perk.as_ref().map_or(how.clone(), |perk| format!("{perk}, {how}")),
    }
}

fn scatter_heading(scatter: &Scatter, index: usize) -> Heading {
    Heading {
        name: format!("table {}", index + 1),
        title: format!("In {}", scatter.room.as_deref().unwrap_or("every room")),
        note: scatter.table.iter().map(found).collect::<Vec<_>>().join(", "),
    }
}

fn find_heading(find: &Find, index: usize) -> Heading {
    Heading { name: format!("find {}", index + 1), title: capitalised(found(find)), note: odds(find.weight) }
}

fn found(find: &Find) -> &str {
    find.station.as_deref().or(find.item.as_deref()).unwrap_or("nothing")
}

fn odds(weight: Option<u32>) -> String {
    format!("weight {}", weight.unwrap_or(1))
}
