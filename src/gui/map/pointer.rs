//! Turns what the pointer does on the canvas into pans, zooms, selections and gestures.

use egui::{CursorIcon, PointerButton, Response, Tooltip, Ui, Vec2};

use super::camera::{self, Camera};
use super::draw::colonists::Pawn;
use super::mode::Mode;
use super::scene::Scene;
use super::tools::{Gesture, Proposal, Tools, Verdict};
use super::{chrome, pick};
use crate::base::{Rect as Block, Tile};
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::world::Command;

/// Points of scrolling that zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 420.0;
/// How many times a second a drag past the canvas's edge pans by as far as it is past.
const EDGE_PAN_RATE: f32 = 10.0;

/// A press of the primary button, for as long as it lasts. It keeps its mode, because people let go of
/// the key and the button in either order.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Press {
    #[default]
    Up,
    Down {
        mode: Mode,
        from: Tile,
    },
    Abandoned,
}

/// What the pointer asks of the rest of the window.
#[derive(Default)]
pub struct Outcome {
    hover: Option<Thing>,
    select: Option<Option<Thing>>,
    commands: Vec<Command>,
}

impl Outcome {
    pub fn deliver(self, view: &mut View) {
        self.hover.into_iter().for_each(|thing| view.hover(thing));
        self.select.into_iter().for_each(|thing| view.select(thing));
        self.commands.into_iter().for_each(|command| view.send(command));
    }
}

impl Press {
    pub fn mode(self) -> Option<Mode> {
        if let Self::Down { mode, .. } = self { Some(mode) } else { None }
    }

    pub fn begin(&mut self, canvas: &Response, camera: Camera, map: Block, mode: Mode) {
        let origin = canvas
            .ctx
            .input(|input| input.pointer.press_origin().filter(|_| input.pointer.primary_pressed()));
        let place =
            origin.filter(|_| canvas.is_pointer_button_down_on()).map(|origin| camera.to_place(origin));
        // Beside the map there is nothing to draw on, so a drag from there pans.
        if let Some(place) = place.filter(|&place| camera::extent(map).contains(place)) {
            *self = Self::Down { mode, from: camera::nearest_tile(place, map) };
        }
    }

    fn is_drawing(self) -> bool {
        self.mode().is_some_and(|mode| !mode.pans())
    }

    pub fn abandon(&mut self) {
        if *self != Self::Up {
            *self = Self::Abandoned;
        }
    }

    pub fn end(&mut self, ui: &Ui) {
        if !ui.input(|input| input.pointer.primary_down()) {
            *self = Self::Up;
        }
    }

    /// Returns whether the user moved the camera.
    pub fn steer(self, canvas: &Response, camera: &mut Camera, map: Block) -> bool {
        let (before, ctx) = (*camera, &canvas.ctx);
        let is_drawing = canvas.dragged_by(PointerButton::Primary) && self.is_drawing();
        if canvas.dragged() && !is_drawing && self != Self::Abandoned {
            camera.pan(canvas.drag_delta());
            ctx.set_cursor_icon(CursorIcon::Grabbing);
        } else if let Some(point) = canvas.interact_pointer_pos().filter(|_| is_drawing) {
            let overshoot = canvas.rect.clamp(point) - point;
            if overshoot != Vec2::ZERO {
                camera.pan(overshoot * EDGE_PAN_RATE * ctx.input(|input| input.stable_dt).min(0.05));
                ctx.request_repaint();
            }
        }
        if let Some(point) = canvas.hover_pos() {
            let factor = ctx
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / SCROLL_PER_ZOOM).exp());
            if factor != 1.0 {
                camera.zoom(factor, point, map);
            }
        }
        *camera != before
    }
}

#[derive(Clone, Copy)]
pub struct Pointer<'a> {
    pub scene: &'a Scene<'a>,
    pub canvas: &'a Response,
    pub press: Press,
    pub mode: Mode,
    pub removing: bool,
}

impl Pointer<'_> {
    pub fn act(&self, ui: &Ui, pawns: &[Pawn], tools: &mut Tools) -> Outcome {
        let Self { scene, canvas, mode, .. } = *self;
        let is_drawing = self.press.is_drawing();
        if mode != Mode::Ruler || is_drawing {
            tools.ruler.laid = None;
        }
        tools.ruler.paint_laid(scene);

        let Some(gesture @ Gesture { from, to, pointer, .. }) = self.gesture(ui) else {
            let is_beside_map = canvas.clicked() && mode == Mode::Select && self.press != Press::Abandoned;
            return Outcome { select: is_beside_map.then_some(None), ..Outcome::default() };
        };
        if mode == Mode::Select {
            return self.select(pick::things_at(scene, pawns, pointer, to), to);
        }
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        let Some(proposal) = tools.propose(scene, mode, gesture) else { return Outcome::default() };
        self.explain(&proposal);
        let is_over = self.is_over();
        if is_over && mode == Mode::Ruler && from != to {
            tools.ruler.laid = Some((from, to));
        }
        match proposal.verdict {
            Verdict::Do(commands) if is_over => Outcome { commands, ..Outcome::default() },
            _ => Outcome::default(),
        }
    }

    /// `None` while the pointer pans, or is off the map. It also says where the pointer is.
    pub fn gesture(&self, ui: &Ui) -> Option<Gesture> {
        let (Self { scene, canvas, mode, .. }, is_drawing) = (*self, self.press.is_drawing());
        let point = if is_drawing { canvas.interact_pointer_pos() } else { canvas.hover_pos() };
        let point = point.filter(|_| self.press != Press::Abandoned)?;
        let (map, place) = (scene.world.terrain().bounds(), scene.pen.camera.to_place(point));
        if !is_drawing && (canvas.dragged() || canvas.drag_stopped() || !camera::extent(map).contains(place))
        {
            return None;
        }
        let to = camera::nearest_tile(place, map);
        if !scene.view.is_player {
            chrome::status_line(ui, canvas.rect, pick::whereabouts(scene, to));
        }
        let from = match self.press {
            Press::Down { from, .. } if is_drawing => from,
            _ => to,
        };
        let removing =
            mode.about().removes.is_some() && (self.removing || ui.input(|input| input.modifiers.shift));
        Some(Gesture { from, to, pointer: point, removing })
    }

    /// Whether the gesture ends in this frame.
    pub fn is_over(&self) -> bool {
        self.canvas.clicked() || self.canvas.drag_stopped_by(PointerButton::Primary)
    }

    pub fn explain(&self, proposal: &Proposal) {
        self.tooltip(|ui| chrome::caption(ui, self.scene.view, proposal));
    }

    fn select(&self, things: Vec<Thing>, tile: Tile) -> Outcome {
        // The pointer is nearly always in some open room, and to light that would only flicker.
        let is_ground = |thing: &Thing| matches!(*thing, Thing::Room(room) if self.scene.view.knows(room));
        let hover = things.first().copied().filter(|thing| !is_ground(thing));
        if let Some(thing) = hover {
            self.canvas.ctx.set_cursor_icon(CursorIcon::PointingHand);
            self.tooltip(|ui| pick::tooltip(ui, self.scene, thing, tile));
        }
        let select = self.canvas.clicked().then(|| pick::next_choice(&things, self.scene.view.selected()));
        Outcome { hover, select, commands: Vec::new() }
    }

    fn tooltip(&self, contents: impl FnOnce(&mut Ui)) {
        let canvas = self.canvas;
        let mut tooltip =
            Tooltip::always_open(canvas.ctx.clone(), canvas.layer_id, canvas.id, egui::PopupAnchor::Pointer);
        if let Some((toasts, point)) =
            crate::gui::toasts::place(&canvas.ctx).zip(canvas.ctx.pointer_hover_pos())
            && toasts.expand2(egui::vec2(400.0, 120.0)).contains(point)
        {
            // They are in the bottom right corner, so it opens the other way.
            let away = if point.y < toasts.bottom() {
                egui::RectAlign::TOP_END
            } else {
                egui::RectAlign::LEFT_START
            };
            tooltip.popup = tooltip.popup.align(away);
        }
        tooltip.gap(22.0).show(|ui| {
            // It would otherwise stay as narrow as the last thing that it told of.
            ui.set_max_width(ui.spacing().tooltip_width);
            contents(ui);
        });
    }
}
