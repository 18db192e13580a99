//! The arrangements of the window, one for each kind of work. They share one world and one selection.

use egui::{Button, Key, Modifiers, Ui};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Workspace {
    Play,
    #[default]
    Debug,
    Design,
    Map,
}

impl Workspace {
    /// In the order of the top bar, each with its name, its key and what it is for.
    const ALL: &[(Self, &str, Key, &str)] = &[
        (Self::Play, "Play", Key::F1, "Play a game"),
        (Self::Debug, "Debug", Key::F2, "Watch every job, ask why, and rewind"),
        (Self::Design, "Design", Key::F3, "Plan a chain, and compare the plan with what happens"),
        (Self::Map, "Map", Key::F4, "Generate a map, and edit the whole scenario"),
    ];

    pub(super) fn key_help() -> impl Iterator<Item = (&'static str, &'static str)> {
        Self::ALL.iter().map(|&(_, name, key, _)| (key.name(), name))
    }

    pub(super) fn switch(&mut self, ui: &mut Ui) {
        for &(workspace, name, key, purpose) in Self::ALL {
            let button = ui.add(Button::selectable(*self == workspace, name));
            let button = button.accessible_name(format!("{name} workspace")).on_hover_ui(|ui| {
                ui.horizontal(|ui| {
                    ui.label(purpose);
                    super::widgets::keycap(ui, key.name());
                });
            });
            if button.clicked() || ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                *self = workspace;
            }
        }
    }
}
