//! Making a door, and saying who may pass it.

use egui::Ui;

use super::{Gesture, Proposal, mark};
use crate::base::{Rect as Block, Terrain};
use crate::gui::editors;
use crate::gui::map::scene::Scene;
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::world::{Command, DoorSpec};

#[derive(Default)]
pub struct Door {
    allow: Option<Vec<String>>,
}

impl Door {
    pub fn propose(&self, scene: &Scene, gesture: Gesture) -> Proposal {
        let (at, block) = (gesture.to, Block::around(gesture.to, 0));
        let exists = scene.world.terrain().at(at) == Terrain::Door;
        if gesture.removing {
            let door = scene.view.title(Thing::Door(at));
            return if exists {
                Proposal::removal(scene, at, block, door)
            } else {
                Proposal::inform("No door here to remove")
            };
        }
        let allow = self.allow.clone();
        let who = who_may_pass(allow.as_ref());
        let caption = if exists { format!("Let {who} pass") } else { format!("Make a door for {who}") };
        let proposal = Proposal::of(scene, Command::Door(DoorSpec { at, allow }), caption);
        mark(scene, block, proposal.color());
        proposal
    }

    pub fn settings(&mut self, ui: &mut Ui, view: &View) {
        if let Some(edited) = editors::permissions(ui, view, self.allow.as_ref()) {
            self.allow = edited;
        }
    }
}

pub fn who_may_pass(allow: Option<&Vec<String>>) -> String {
    match allow {
        None => "everyone".into(),
        Some(names) if names.is_empty() => "nobody".into(),
        Some(names) => format!("only {}", names.join(", ")),
    }
}
