//! The one way in which a direction is asked for: four arrows round the thing, chosen by pointer or key.

use egui::{Key, Ui, Vec2};

use crate::base::{Dir, Rect as Block};
use crate::gui::map::chrome;
use crate::gui::map::mode::pressed;
use crate::gui::map::pen::heading;
use crate::gui::map::pointer::Pointer;
use crate::gui::map::scenery::{INK, PAPER};

/// In the order of [`Dir::STRAIGHT`].
pub const ARROWS: [Key; 4] = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft];
const RADIUS: f32 = 13.0;

pub struct Compass {
    pub round: Block,
    /// The way that the thing faces now.
    pub from: Dir,
    /// The way that it would face if the answer came now.
    pub towards: Dir,
}

impl Compass {
    pub fn new(round: Block, from: Dir) -> Self {
        Self { round, from, towards: from }
    }

    /// The quarter turns clockwise that the answer means.
    pub fn turn(&self) -> u8 {
        (self.towards as u8 + 4 - self.from as u8) % 4
    }

    /// Follows the pointer. Returns whether the answer has been given.
    pub fn listen(&mut self, ui: &Ui, pointer: &Pointer) -> bool {
        let (pen, canvas) = (&pointer.scene.pen, pointer.canvas);
        let rect = pen.block(self.round).intersect(canvas.rect);
        let away = canvas.hover_pos().map_or(Vec2::ZERO, |point| point - rect.center());
        // The pointer may rest while the keys are used, and near the middle it means no side.
        let is_moved = canvas.clicked() || ui.input(|input| input.pointer.delta() != Vec2::ZERO);
        if is_moved && away.abs().max_elem() > pen.scale / 2.0 {
            self.towards = side_of(away / rect.size());
        }
        if pressed(ui, Key::T) {
            self.towards = Dir::STRAIGHT[(self.towards as usize + 1) % 4];
        }
        let keyed = Dir::STRAIGHT.into_iter().find(|&dir| pressed(ui, ARROWS[dir as usize]));
        self.towards = keyed.unwrap_or(self.towards);
        keyed.is_some() || canvas.clicked() || pressed(ui, Key::Enter)
    }

    pub fn paint(&self, ui: &Ui, pointer: &Pointer, question: &str) {
        let (scene, canvas) = (pointer.scene, pointer.canvas.rect);
        let rect = scene.pen.block(self.round).expand(scene.pen.scale.min(44.0) + RADIUS + 2.0);
        let rect = rect.intersect(canvas.shrink(RADIUS + 4.0));
        for dir in Dir::STRAIGHT {
            let centre = rect.center() + heading(dir) * rect.size() / 2.0;
            let fill = if dir == self.towards { scene.palette.accent } else { INK.gamma_multiply(0.7) };
            scene.pen.painter.circle(centre, RADIUS, fill, (1.0, PAPER));
            scene.pen.chevron(centre, heading(dir), 5.5, egui::Stroke::new(2.0, PAPER));
        }
        chrome::status_line(
            ui,
            canvas,
            format!("{question} Click on that side, or press an arrow key. Esc cancels."),
        );
    }
}

pub fn side_of(away: Vec2) -> Dir {
    let along = |dir: &Dir| heading(*dir).dot(away);
    // Of equals the last wins, and furniture with no front of its own faces south.
    let sides = [Dir::North, Dir::East, Dir::West, Dir::South].into_iter();
    sides
        .max_by(|a, b| along(a).partial_cmp(&along(b)).unwrap_or(std::cmp::Ordering::Equal))
        .unwrap_or(Dir::South)
}
