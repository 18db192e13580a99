//! Placing, turning and removing stations.

use egui::Ui;

use super::palette::{Choice, Palette};
use super::{Gesture, Proposal, Verdict, mark, turn_button};
use crate::base::{Offset, Rect as Block};
use crate::gui::looks;
use crate::gui::map::camera::overlap;
use crate::gui::map::draw::furniture;
use crate::gui::map::plan::Wardrobe;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{ALLOWED, REFUSED};
use crate::gui::view::View;
use crate::world::{Command, Placement};

#[derive(Default)]
pub struct Furniture {
    pub palette: Palette,
    pub turn: u8,
    pub is_turned_elsewhere: bool,
}

impl Furniture {
    pub fn propose(&self, scene: &Scene, gesture: Gesture) -> Proposal {
        let world = scene.world;
        if gesture.removing {
            let Some(id) = world.station_at(gesture.to) else {
                return Proposal::inform("No station here to remove");
            };
            let body = world.state().stations[id].footprint.body;
            return Proposal::removal(scene, gesture.to, body, scene.view.title(id.into()));
        }
        let Some(Choice { kind, recipe }) = self.palette.chosen(world.defs()) else {
            return Proposal::refuse("This scenario has no kinds of station");
        };
        // The pointer holds the body by its middle.
        let (def, look) = (&world.defs().stations[kind], &scene.looks.stations[kind]);
        let Block { min, max } = def.footprint(gesture.to, self.turn).body;
        let back = |first: u16, last: u16| -(((last - first) / 2).min(first) as i16);
        let at = gesture.to.shifted(Offset::new(back(min.x, max.x), back(min.y, max.y)));
        let footprint = def.footprint(at, self.turn);
        furniture::paint(scene, look, &footprint, None);

        let command = Command::Place(Placement { turn: self.turn, recipe, ..Placement::new(kind, at) });
        let task =
            recipe.map(|it| format!(" for {}", looks::label(&world.defs().recipes[it]))).unwrap_or_default();
        let proposal = Proposal::of(
            scene,
            command,
            scene.priced(format!("Place {}{task}", look.label), &def.price.items),
        );
        let is_bad = |tile| !scene.view.sees(tile) || world.obstruction(tile).is_some();
        let body = overlap(footprint.body, scene.pen.visible).into_iter().flat_map(Block::tiles);
        let tiles = body.chain(footprint.stand).chain(footprint.slots.iter().map(|&(_, tile)| tile));
        // When no tile is to blame, as in the wrong kind of room, all of them are.
        let blames_all = matches!(proposal.verdict, Verdict::Refuse) && !tiles.clone().any(is_bad);
        for tile in tiles {
            mark(scene, Block::around(tile, 0), if blames_all || is_bad(tile) { REFUSED } else { ALLOWED });
        }
        proposal
    }

    pub fn settings(&mut self, ui: &mut Ui, view: &View, looks: &Wardrobe) {
        self.turning(ui);
        self.palette.show(ui, view, looks);
    }

    pub fn turning(&mut self, ui: &mut Ui) {
        if !self.is_turned_elsewhere && turn_button(ui, "Turn") {
            self.turn = (self.turn + 1) % 4;
        }
    }
}
