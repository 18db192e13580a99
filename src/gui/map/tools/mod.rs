//! The tools. Each previews a gesture and proposes commands; the world says whether it would refuse them.

mod belt;
mod belt_way;
mod door;
mod earthworks;
mod furniture;
mod kept;
mod palette;
mod rooms;
mod ruler;
mod zone;

use egui::{Button, Color32, Key, Pos2, Ui};
use egui_material_icons::icons;

pub use self::door::who_may_pass;

use super::mode::{Mode, pressed};
use super::plan::Wardrobe;
use super::scene::Scene;
use super::scenery::{ALLOWED, DOOMED, REFUSED};
use crate::base::{Rect as Block, Tile};
use crate::defs::{Defs, StationKind, StationKindId};
use crate::gui::editors;
use crate::gui::view::View;
use crate::gui::widgets::{capitalised, field, unquoted};
use crate::world::{Command, Filter};

/// The settings of every tool.
#[derive(Default)]
pub struct Tools {
    furniture: furniture::Furniture,
    zone: zone::Zone,
    belt: belt::Belt,
    door: door::Door,
    rooms: rooms::Rooms,
    pub ruler: ruler::Ruler,
}

/// Where the pointer is, and where its drag began.
#[derive(Clone, Copy)]
pub struct Gesture {
    pub from: Tile,
    pub to: Tile,
    pub pointer: Pos2,
    pub removing: bool,
}

/// What would come of ending the gesture now.
pub struct Proposal {
    pub caption: String,
    pub verdict: Verdict,
}

pub enum Verdict {
    Do(Vec<Command>),
    Refuse,
    Inform,
}

/// A refusal, in words that the player may hear.
struct Objection {
    reason: String,
    tile: Option<Tile>,
}

const UNEXPLORED: &str = "Unexplored";

impl Tools {
    /// Draws the preview too.
    pub fn propose(&self, scene: &Scene, mode: Mode, gesture: Gesture) -> Option<Proposal> {
        Some(match mode {
            Mode::Select => return None,
            Mode::Rooms => return self.rooms.propose(scene, gesture),
            _ if !scene.view.sees(gesture.from) || !scene.view.sees(gesture.to) && mode != Mode::Dig => {
                mark(scene, gesture.block(), REFUSED);
                Proposal::refuse(UNEXPLORED)
            }
            Mode::Furniture => self.furniture.propose(scene, gesture),
            Mode::Zones => self.zone.propose(scene, gesture),
            Mode::Belts => self.belt.propose(scene, gesture),
            Mode::Dig => earthworks::dig(scene, gesture),
            Mode::Wall => earthworks::wall(scene, gesture),
            Mode::Door => self.door.propose(scene, gesture),
            Mode::Ruler => return self.ruler.propose(scene, gesture),
        })
    }

    /// The kind of station that would be placed.
    pub fn station<'a>(&self, defs: &'a Defs) -> Option<&'a StationKind> {
        Some(&defs.stations[self.furniture.palette.chosen(defs)?.kind])
    }

    /// For a palette that is not ours. It shows only the button that turns the station.
    pub fn hold_station(&mut self, ui: &mut Ui, defs: &Defs, kind: StationKindId) {
        self.furniture.palette.choose(defs, kind);
        self.furniture.turning(ui);
    }

    /// Its quarter turns.
    pub fn turn(&mut self) -> &mut u8 {
        &mut self.furniture.turn
    }

    /// For one who asks which way a station faces in a way of their own.
    pub fn leave_turning_out(&mut self) {
        self.furniture.is_turned_elsewhere = true;
    }

    pub fn settings(&mut self, ui: &mut Ui, mode: Mode, view: &View, looks: &Wardrobe) {
        match mode {
            Mode::Rooms => self.rooms.settings(ui, view),
            Mode::Furniture => self.furniture.settings(ui, view, looks),
            Mode::Zones => self.zone.settings(ui, view),
            Mode::Belts => self.belt.settings(ui, view),
            Mode::Door => self.door.settings(ui, view),
            Mode::Select | Mode::Dig | Mode::Wall | Mode::Ruler => {}
        }
    }
}

impl Gesture {
    fn block(self) -> Block {
        Block::spanning(self.from, self.to)
    }
}

impl Proposal {
    pub fn refuse(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), verdict: Verdict::Refuse }
    }

    pub fn allow(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), verdict: Verdict::Do(Vec::new()) }
    }

    pub fn inform(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), verdict: Verdict::Inform }
    }

    /// Marks the tile at fault, if there is one.
    fn of(scene: &Scene, command: Command, caption: impl Into<String>) -> Self {
        match vet(scene, &command) {
            Ok(()) => Self { caption: caption.into(), verdict: Verdict::Do(vec![command]) },
            Err(Objection { reason, tile }) => {
                tile.into_iter().for_each(|tile| mark(scene, Block::around(tile, 0), REFUSED));
                Self::refuse(reason)
            }
        }
    }

    /// `Remove` on a tile, shown by marking `block`.
    fn removal(scene: &Scene, at: Tile, block: Block, what: String) -> Self {
        mark(scene, block, DOOMED);
        Self::of(scene, Command::Remove { at }, format!("Remove {what}"))
    }

    fn color(&self) -> Color32 {
        if matches!(self.verdict, Verdict::Refuse) { REFUSED } else { ALLOWED }
    }
}

fn vet(scene: &Scene, command: &Command) -> Result<(), Objection> {
    scene.world.vet(command).map_err(|refusal| match refusal.tile() {
        Some(tile) if scene.world.terrain().contains(tile) && !scene.view.sees(tile) => {
            // Which of the unseen tiles is at fault would tell what they are.
            Objection { reason: UNEXPLORED.into(), tile: None }
        }
        tile => Objection { reason: capitalised(&unquoted(&refusal.to_string())), tile },
    })
}

pub fn mark(scene: &Scene, block: Block, color: Color32) {
    let (pen, rounding) = (&scene.pen, 0.08 * scene.pen.scale);
    pen.painter.rect(
        pen.block(block).shrink(0.5),
        rounding,
        color.gamma_multiply(0.3),
        (1.5, color),
        egui::StrokeKind::Inside,
    );
}

fn filter_setting(ui: &mut Ui, view: &View, name: &str, filter: &mut Filter) {
    if let Some(edited) = field(ui, name, |ui| editors::filter(ui, view, name, filter)) {
        *filter = edited;
    }
}

/// Returns whether it, or its key, was pressed.
fn turn_button(ui: &mut Ui, name: &str) -> bool {
    let button = Button::new((icons::ICON_ROTATE_RIGHT.codepoint, name)).shortcut_text("T");
    ui.add_sized([ui.available_width(), 22.0], button).accessible_name(name).clicked() || pressed(ui, Key::T)
}
