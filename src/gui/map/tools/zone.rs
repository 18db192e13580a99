//! Dragging out a zone, and removing one.

use egui::Ui;

use super::{Gesture, Proposal, Verdict, filter_setting, mark};
use crate::gui::editors::{ANY_PRIORITY, number};
use crate::gui::map::camera::extent;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{DOOMED, REFUSED};
use crate::gui::view::View;
use crate::gui::widgets::field;
use crate::world::{Command, Storage, ZoneSpec};

#[derive(Default)]
pub struct Zone(Storage);

impl Zone {
    pub fn propose(&self, scene: &Scene, gesture: Gesture) -> Proposal {
        if gesture.removing {
            let Some(id) = scene.world.zone_at(gesture.to) else {
                return Proposal::inform("No zone here to remove");
            };
            mark(scene, scene.world.state().zones[id].area, DOOMED);
            let verdict = Verdict::Do(vec![Command::RemoveZone { zone: id.to_string() }]);
            return Proposal { caption: format!("Remove {}", scene.view.title(id.into())), verdict };
        }
        if scene.has_secrets && !gesture.block().tiles().all(|tile| scene.view.sees(tile)) {
            mark(scene, gesture.block(), REFUSED);
            return Proposal::refuse("Part of it is unexplored");
        }
        let Gesture { from, to, .. } = gesture;
        let size = extent(gesture.block()).size();
        let caption = format!(
            "{} of {} by {} for {}",
            if scene.view.is_player { "Storage" } else { "Zone" },
            size.x,
            size.y,
            scene.describe(&self.0.accepts)
        );
        let proposal = Proposal::of(
            scene,
            Command::Zone(ZoneSpec { from, to, name: None, storage: self.0.clone() }),
            caption,
        );
        mark(scene, gesture.block(), proposal.color());
        proposal
    }

    pub fn settings(&mut self, ui: &mut Ui, view: &View) {
        let Storage { accepts, stack, priority } = &mut self.0;
        filter_setting(ui, view, "Accepts", accepts);
        if view.is_player {
            // A player's storage is as deep as any that the game came with.
            let stacks = view.world.state().zones.values().map(|zone| zone.storage.stack);
            return *stack = stacks.max().unwrap_or(*stack);
        }
        *stack = field(ui, "Items a tile", |ui| number(ui, "Items a tile", *stack, 1..=u32::MAX))
            .unwrap_or(*stack);
        *priority =
            field(ui, "Priority", |ui| number(ui, "Priority", *priority, ANY_PRIORITY)).unwrap_or(*priority);
    }
}
