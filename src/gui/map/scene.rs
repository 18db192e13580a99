//! One frame of the map: all that drawing, picking and the tools read.

use egui::Color32;

use super::pen::Pen;
use super::picture::Layers;
use super::plan::{Plan, Plot, Wardrobe};
use super::scenery::Scenery;
use crate::base::{ColonistId, RoomId, Terrain, Tile};
use crate::defs::Amount;
use crate::gui::facts;
use crate::gui::selection::Thing;
use crate::gui::theme::{Palette, palette};
use crate::gui::view::View;
use crate::world::{Filter, World};

pub struct Scene<'a> {
    pub view: &'a View<'a>,
    pub world: &'a World,
    pub pen: Pen,
    pub looks: &'a Wardrobe,
    pub plan: &'a Plan,
    pub layers: &'a Layers,
    pub palette: &'static Palette,
    pub scenery: &'static Scenery,
    pub has_secrets: bool,
}

/// A tile as the player knows it. The land is drawn from these alone, so it can't give a secret away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Unseen,
    /// The floor of a locked room that is on offer.
    Offered(RoomId),
    Wall,
    Water,
    Door,
    Floor(RoomId),
    Grass(RoomId),
}

impl Surface {
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Unseen | Self::Offered(_) | Self::Wall)
    }

    pub fn room(self) -> Option<RoomId> {
        match self {
            Self::Offered(room) | Self::Floor(room) | Self::Grass(room) => Some(room),
            Self::Unseen | Self::Wall | Self::Water | Self::Door => None,
        }
    }
}

impl<'a> Scene<'a> {
    pub fn new(
        ui: &egui::Ui,
        view: &'a View,
        pen: Pen,
        looks: &'a Wardrobe,
        plan: &'a Plan,
        layers: &'a Layers,
    ) -> Self {
        let palette = palette(ui);
        Self {
            view,
            world: view.world,
            pen,
            looks,
            plan,
            layers,
            palette,
            scenery: Scenery::of(palette.dark),
            has_secrets: view.has_secrets(),
        }
    }

    /// Whether it is in view, and no secret.
    pub fn shows(&self, tile: Tile) -> bool {
        self.pen.visible.contains(tile) && (!self.has_secrets || self.view.sees(tile))
    }

    pub fn surface(&self, tile: Tile) -> Surface {
        match self.world.nav().room_at(tile) {
            Some(room) if self.has_secrets && !self.view.knows(room) => {
                if self.world.rooms_on_offer().contains(&room) {
                    Surface::Offered(room)
                } else {
                    Surface::Unseen
                }
            }
            Some(room) if self.plan.is_outdoors(room) => Surface::Grass(room),
            Some(room) => Surface::Floor(room),
            None if !self.view.sees(tile) => Surface::Unseen,
            None => match self.world.terrain().at(tile) {
                Terrain::Water => Surface::Water,
                Terrain::Door => Surface::Door,
                Terrain::Wall | Terrain::Floor => Surface::Wall,
            },
        }
    }

    pub fn plot(&self, room: RoomId) -> Plot {
        self.plan.plot(self.world, room)
    }

    pub fn room_color(&self, room: RoomId) -> Option<Color32> {
        self.view.room_kind(room).map(|kind| self.looks.rooms[kind].color)
    }

    /// The selected colonist, or the one whose job is selected.
    pub fn colonist(&self) -> Option<ColonistId> {
        match self.view.selected().filter(|&thing| self.view.shows(thing))? {
            Thing::Colonist(id) => Some(id),
            Thing::Job(id) => Some(self.world.state().jobs[id].colonist),
            _ => None,
        }
    }

    /// The time in ticks, for what goes round and round. It wraps while a float still has digits to spare.
    pub fn beat(&self) -> f32 {
        (self.world.now() % 55_440) as f32 + self.view.fraction
    }

    pub fn priced(&self, deed: String, cost: &[Amount]) -> String {
        if cost.is_empty() { deed } else { format!("{deed} for {}", self.world.defs().describe_cost(cost)) }
    }

    pub fn describe(&self, filter: &Filter) -> String {
        facts::filter(self.view, filter).to_lowercase()
    }
}
