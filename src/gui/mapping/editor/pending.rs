//! The actions that wait for a second gesture: a direction, or a tile.

use egui::Ui;

use super::compass::Compass;
use super::marks::ghost;
use super::{Bench, Desk};
use crate::base::{Rect as Block, Tile};
use crate::gui::map::chrome;
use crate::gui::map::mode::Mode;
use crate::gui::map::pointer::Pointer;
use crate::gui::map::scenery::ALLOWED;
use crate::gui::map::tools::{Gesture, Proposal, mark};
use crate::scenario::format::Order;
use crate::scenario::sketch::{self, Piece};

/// An action that waits for the pointer.
pub enum Pending {
    Direction(Compass, Question),
    Paste(Box<Piece>),
    /// A command for the script.
    Tile(fn(Tile) -> Order),
}

/// What a direction is asked for.
#[derive(Clone, Copy)]
pub enum Question {
    /// The station that was clicked down here.
    Place(Tile),
    Turn,
    /// By so many tiles.
    Resize(i16),
}

impl Bench {
    /// Returns it if it must go on waiting.
    pub(super) fn go_on_with(
        &mut self,
        mut pending: Pending,
        ui: &Ui,
        pointer: &Pointer,
        desk: &mut Desk,
    ) -> Option<Pending> {
        let scene = pointer.scene;
        let is_done = match &mut pending {
            Pending::Direction(compass, question) => {
                let is_answered = compass.listen(ui, pointer);
                let (is_done, words) = self.answer(*question, compass, is_answered, pointer, desk);
                compass.paint(ui, pointer, words);
                is_done
            }
            Pending::Paste(piece) => pointer.gesture(ui).is_some_and(|Gesture { to, .. }| {
                let half = piece.block.max;
                let at = Tile::new(to.x.saturating_sub(half.x / 2), to.y.saturating_sub(half.y / 2));
                ghost(scene, piece, at);
                pointer.explain(&Proposal::inform("Click to paste. Esc cancels."));
                if pointer.is_over() {
                    self.selection = desk.sketch("Paste", |sketch| sketch.paste(piece, at));
                }
                pointer.is_over()
            }),
            Pending::Tile(order) => match pointer.gesture(ui) {
                Some(Gesture { to, .. }) => {
                    mark(scene, Block::around(to, 0), ALLOWED);
                    pointer.explain(&Proposal::inform(sketch::spell(&order(to))));
                    pointer.is_over()
                        && desk.sketch("Add a command", |sketch| sketch.script(order(to))).is_some()
                }
                None => {
                    chrome::status_line(
                        ui,
                        pointer.canvas.rect,
                        "Click the command's tile. Esc cancels.".into(),
                    );
                    false
                }
            },
        };
        (!is_done).then_some(pending)
    }

    /// Shows what the direction would do, and does it if it `is_given`. Returns whether it did, and the question.
    fn answer(
        &mut self,
        question: Question,
        compass: &Compass,
        is_given: bool,
        pointer: &Pointer,
        desk: &mut Desk,
    ) -> (bool, &'static str) {
        match (question, self.selection.clone()) {
            (Question::Place(at), _) => {
                *self.kit.shared.turn() = compass.turn();
                let gesture =
                    Gesture { from: at, to: at, pointer: pointer.scene.pen.centre(at), removing: false };
                (self.propose(pointer, Mode::Furniture, gesture, is_given, desk), "Which way does it face?")
            }
            (Question::Turn, Some(selection)) => {
                let (at, turn) = (selection.block.min, compass.turn());
                ghost(pointer.scene, &desk.copy(&selection).turned(turn), at);
                if is_given && turn != 0 {
                    self.selection = desk.sketch("Turn", |sketch| sketch.shift(&selection, at, turn));
                }
                (is_given, "Which way should it face?")
            }
            (Question::Turn, None) => (true, ""),
            (Question::Resize(by), _) => {
                if is_given {
                    self.selection = None;
                    desk.sketch("Resize the map", |sketch| sketch.resize(compass.towards, by));
                }
                (is_given, if by > 0 { "Which side grows?" } else { "Which side is cut off?" })
            }
        }
    }
}
