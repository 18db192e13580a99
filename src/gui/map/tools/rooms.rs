//! Unlocking a room, and drawing a route from one to another.

use egui::Ui;

use super::{Gesture, Proposal, filter_setting};
use crate::base::RoomId;
use crate::gui::map::draw::rooms::{self, Arrow};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{ALLOWED, DOOMED, GOLD};
use crate::gui::view::View;
use crate::world::{Command, Filter, RouteSpec};

#[derive(Default)]
pub struct Rooms {
    items: Filter,
}

impl Rooms {
    pub fn propose(&self, scene: &Scene, gesture: Gesture) -> Option<Proposal> {
        let Scene { world, view, .. } = scene;
        let light = |room: RoomId, color: egui::Color32| {
            rooms::shade(scene, room, color.gamma_multiply(0.13), (2.0, color).into())
        };
        let [from, to] = [gesture.from, gesture.to].map(|tile| scene.surface(tile).room());
        if gesture.removing {
            let Some((route, arrow)) = rooms::arrows(scene).find(|(_, arrow)| arrow.touches(gesture.pointer))
            else {
                return Some(Proposal::inform("No route here to remove"));
            };
            arrow.paint(scene, DOOMED);
            return Some(Proposal::of(
                scene,
                Command::RemoveRoute { route },
                format!("Remove {}", view.title(route.into())),
            ));
        }
        let from = from?;
        if world.is_locked(from) {
            let proposal = Proposal::of(
                scene,
                Command::Unlock { at: gesture.from, crew: None },
                scene.priced("Unlock this room".into(), &world.state().rooms[from].terms.price.items),
            );
            light(from, proposal.color());
            return Some(if to == Some(from) {
                proposal
            } else {
                Proposal::refuse("A route starts in an open room")
            });
        }
        light(from, GOLD);
        let heart = scene.plot(from).heart;
        Some(match to.filter(|&to| to != from && !world.is_locked(to)) {
            Some(to) => {
                let route =
                    RouteSpec { from: from.to_string(), to: to.to_string(), items: self.items.clone() };
                let caption = format!(
                    "Send {} from {} to {}",
                    scene.describe(&self.items),
                    view.room_label(from),
                    view.room_label(to)
                );
                let proposal = Proposal::of(scene, Command::Route(route), caption);
                light(to, proposal.color());
                Arrow::between(scene, heart, scene.plot(to).heart)
                    .paint(scene, proposal.color().gamma_multiply(0.85));
                proposal
            }
            None => {
                if gesture.from != gesture.to {
                    Arrow::between(scene, heart, scene.pen.camera.to_place(gesture.pointer))
                        .paint(scene, ALLOWED.gamma_multiply(0.4));
                }
                Proposal::inform(format!(
                    "Drag from {} to another open room for a route",
                    view.room_label(from)
                ))
            }
        })
    }

    pub fn settings(&mut self, ui: &mut Ui, view: &View) {
        filter_setting(ui, view, "Route carries", &mut self.items);
    }
}
