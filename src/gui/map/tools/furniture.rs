//! Placing, turning and removing stations.

use egui::{Button, Key, ScrollArea, TextEdit, Ui};

use super::{Gesture, Proposal, Verdict, mark, turn_button};
use crate::base::{Id, Offset, Rect as Block};
use crate::defs::StationKindId;
use crate::gui::map::camera::overlap;
use crate::gui::map::draw::furniture;
use crate::gui::map::mode::pressed;
use crate::gui::map::plan::Wardrobe;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{ALLOWED, REFUSED};
use crate::gui::theme::palette;
use crate::gui::widgets::icon_text;
use crate::world::{Command, Placement};

/// A longer palette gets a search field.
const FEW_KINDS: usize = 16;

#[derive(Default)]
pub struct Furniture {
    /// The index of the chosen kind.
    pub kind: usize,
    pub turn: u8,
    pub is_turned_elsewhere: bool,
    search: String,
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
        let kind = StationKindId::from_index(self.kind);
        if !world.defs().stations.contains(kind) {
            return Proposal::refuse("This scenario has no kinds of station");
        }
        // The pointer holds the body by its middle.
        let (def, look) = (&world.defs().stations[kind], &scene.looks.stations[kind]);
        let Block { min, max } = def.footprint(gesture.to, self.turn).body;
        let back = |first: u16, last: u16| -(((last - first) / 2).min(first) as i16);
        let at = gesture.to.shifted(Offset::new(back(min.x, max.x), back(min.y, max.y)));
        let footprint = def.footprint(at, self.turn);
        furniture::paint(scene, look, &footprint, None);

        let command = Command::Place(Placement { turn: self.turn, ..Placement::new(kind, at) });
        let proposal =
            Proposal::of(scene, command, scene.priced(format!("Place {}", look.label), &def.price.items));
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

    pub fn settings(&mut self, ui: &mut Ui, looks: &Wardrobe) {
        let (count, before) = (looks.stations.len().max(1), self.kind);
        self.kind =
            (self.kind + count + usize::from(pressed(ui, Key::E)) - usize::from(pressed(ui, Key::Q))) % count;

        if !self.is_turned_elsewhere && turn_button(ui, "Turn") {
            self.turn = (self.turn + 1) % 4;
        }
        if count > FEW_KINDS {
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search"))
                .accessible_name("Search furniture");
        }
        let (search, stepped) = (self.search.to_lowercase(), self.kind != before);
        ScrollArea::vertical().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (kind, look) in
                looks.stations.iter().filter(|(_, look)| look.label.to_lowercase().contains(&search))
            {
                let is_chosen = kind.index() == self.kind;
                let text = icon_text(&look.icon.to_string(), look.color, &look.label, palette(ui).text);
                let button = Button::selectable(is_chosen, (text, egui::Atom::grow())).truncate();
                let row = ui.add_sized([ui.available_width(), 22.0], button).accessible_name(&look.label);
                if is_chosen && stepped {
                    row.scroll_to_me(None);
                }
                if row.on_hover_text("Q and E step through the kinds").clicked() {
                    self.kind = kind.index();
                }
            }
        });
    }
}
