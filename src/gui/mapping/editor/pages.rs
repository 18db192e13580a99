//! What a scenario says of itself as a whole: its name, the size of its map, its clock, policy and routes.

use egui::{DragValue, Sides, Ui};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::compass::Compass;
use super::tool::freeze_button;
use super::{Bench, Desk, Pending, Question};
use crate::base::Dir;
use crate::gui::forms::{Field, Source, fields};
use crate::gui::widgets::{add_button, field, remove_button, section};
use crate::scenario::format::{File, Route};
use crate::scenario::sketch::can_paint;

/// Those of the file's own fields that are typed in one line each.
#[derive(Serialize, Deserialize)]
struct Heading {
    name: Option<String>,
    about: Option<String>,
    seed: Option<u64>,
    include: Vec<String>,
}

impl Desk<'_> {
    /// A form for a part of the file, which `put` puts back.
    pub(super) fn part<T: Serialize + DeserializeOwned>(
        &mut self,
        ui: &mut Ui,
        path: &[&str],
        (part, fields): (&T, &[Field]),
        put: impl FnOnce(&mut File, T),
    ) {
        if let Some((edited, key)) = self.form().show(ui, path, part, fields) {
            self.drafting.amend(&format!("Change {}", key.replace('_', " ")), |file| put(file, edited));
        }
    }
}

/// Heads one of several forms. Returns whether it is to be removed.
pub fn removable(ui: &mut Ui, name: &str) -> bool {
    Sides::new().height(22.0).show(ui, |ui| ui.strong(name), |ui| remove_button(ui, name)).1
}

impl Bench {
    pub(super) fn scenario_page(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let file = desk.file;
        let (name, about, include) = (file.name.clone(), file.about.clone(), file.include.clone());
        let heading = Heading { name, about, seed: file.seed, include };
        desk.part(ui, &[], (&heading, fields::HEADING), |file, it| {
            (file.name, file.about, file.seed, file.include) = (it.name, it.about, it.seed, it.include)
        });
        section(ui, "Map");
        if can_paint(file) {
            self.resizing(ui, desk)
        } else {
            freeze_button(ui, desk)
        }
        section(ui, "Clock");
        desk.part(ui, &["clock"], (&file.clock, fields::CLOCK), |file, clock| file.clock = clock);
        section(ui, "Policy");
        desk.part(ui, &["policy"], (&file.policy, fields::POLICY), |file, policy| file.policy = policy);
        section(ui, "Game");
        desk.part(ui, &["game"], (&file.game, fields::GAME), |file, game| file.game = game);

        section(ui, "Routes");
        for (index, route) in file.routes.iter().enumerate() {
            if removable(ui, &format!("Route {}", index + 1)) {
                desk.drafting.edit("Remove a route", |file| file.routes.remove(index));
                return;
            }
            desk.part(ui, &["routes", &index.to_string()], (route, fields::ROUTE), |file, it| {
                file.routes[index] = it
            });
        }
        let rooms = desk.choices().names(Source::RoomNames);
        let add = ui.add_enabled_ui(rooms.len() > 1, |ui| add_button(ui, "Add a route")).inner;
        let add = add.on_hover_text("Sends what is made in one room to another");
        if add.on_disabled_hover_text("Name two rooms first").clicked() {
            let route = Route { from: rooms[0].into(), to: rooms[1].into(), items: None };
            desk.drafting.edit("Add a route", |file| file.routes.push(route));
        }
    }

    fn resizing(&mut self, ui: &mut Ui, desk: &Desk) {
        let terrain = desk.world.terrain();
        field(ui, "Size", |ui| ui.label(format!("{} by {} tiles", terrain.width(), terrain.height())));
        field(ui, "Change by", |ui| {
            ui.add(DragValue::new(&mut self.kit.growth).range(1..=1000))
                .accessible_name("Tiles to add or cut");
            for (name, sign, tip) in
                [("Grow…", 1, "Adds floor on one side"), ("Cut…", -1, "Takes off one side, with all on it")]
            {
                if ui.button(name).on_hover_text(tip).clicked() {
                    let question = Question::Resize(sign * self.kit.growth);
                    self.pending =
                        Some(Pending::Direction(Compass::new(terrain.bounds(), Dir::East), question));
                }
            }
        });
    }
}
