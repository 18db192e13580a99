//! The map: a canvas that draws the world, and the tools that change it. `docs/map.md` is its manual.
//!
//! It holds no rules. A tool asks [`World::vet`](crate::world::World::vet) whether a command would be
//! refused, and [`View`] says what the player may see.

mod board;
pub(super) mod camera;
pub(super) mod chrome;
pub(super) mod draw;
mod easel;
pub(super) mod mode;
mod overlay;
pub(super) mod pen;
mod pick;
mod picture;
mod plan;
pub(super) mod pointer;
pub(super) mod raster;
pub(super) mod scene;
pub(super) mod scenery;
mod specks;
pub(super) mod tools;

use egui::{Align2, Frame, Key, Panel, Popup, Pos2, Rect, Role, Sense, Ui, WidgetInfo};
use egui_material_icons::icons;

pub(super) use self::board::Tool;
use self::camera::Camera;
use self::mode::{Mode, Modes};
use self::pen::Pen;
use self::picture::{Layers, Picture};
use self::plan::{Plan, Wardrobe};
use self::pointer::{Pointer, Press};
use self::scene::Scene;
use self::tools::Tools;
use super::selection::Thing;
use super::theme::palette;
use super::view::View;
use super::widgets::icon_button;
use crate::base::{Rect as Block, Tile};

const ZOOM_STEP: f32 = 1.5;
/// Showing a thing zooms in at least this far, in points to a tile.
const FOCUS_SCALE: f32 = 20.0;

#[derive(Default)]
pub struct MapView {
    layers: Layers,
    modes: Modes,
    /// How much of the left and the right lies under cards. The camera keeps what matters between them.
    margins: [f32; 2],
    is_backdrop: bool,
    /// `None` until a world is shown.
    stage: Option<Stage>,
}

/// Everything that belongs to one world.
struct Stage {
    camera: Camera,
    /// What to keep in frame as the window changes size, until the user moves the camera.
    framed: Option<Block>,
    looks: Wardrobe,
    plan: Plan,
    picture: Picture,
    tools: Tools,
    press: Press,
    /// The mode whose `Remove` box is ticked.
    removing: Option<Mode>,
}

/// The map's keys, and what they do.
pub fn key_help() -> Vec<(String, &'static str)> {
    let held =
        Mode::ALL[1..].iter().map(|mode| (format!("Hold {}", mode.about().key.name()), mode.about().name));
    let others = [
        ("Shift", "Remove with the tool"),
        ("T", "Turn furniture, or flip a corner"),
        ("Q, E", "Previous or next furniture"),
        ("Esc", "Put the tool away"),
    ];
    held.chain(others.into_iter().chain(CAMERA_KEYS).map(|(keys, purpose)| (keys.into(), purpose))).collect()
}

pub fn players_key_help() -> impl Iterator<Item = (&'static str, &'static str)> {
    let tools = [
        ("Shift", "Remove with the tool"),
        ("T", "Turn a building, or flip a belt's corner"),
        ("Esc, right click", "Put the tool away"),
    ];
    tools.into_iter().chain(CAMERA_KEYS)
}

const CAMERA_KEYS: [(&str, &str); 3] =
    [("Drag", "Pan"), ("Scroll, Z, X", "Zoom"), ("Home", "Fit what is explored")];

impl MapView {
    /// Forgets the world, so that the next one is framed afresh.
    pub fn reset(&mut self) {
        self.stage = None;
    }

    pub fn take_up_furniture(&mut self) {
        self.modes.chosen = Mode::Furniture;
    }

    /// Whether Escape has a tool to put away.
    pub fn has_tool(&self) -> bool {
        self.modes.current() != Mode::Select
    }

    /// Where the middle of a tile was last drawn.
    pub fn point_of(&self, tile: Tile) -> Option<Pos2> {
        Some(self.stage.as_ref()?.camera.to_screen(camera::middle(tile)))
    }

    pub fn view_menu(&mut self, ui: &mut Ui) {
        chrome::overlay_choices(ui, &mut self.layers.overlay);
        ui.separator();
        ui.checkbox(&mut self.layers.labels, "Names of rooms and zones");
        ui.checkbox(&mut self.layers.routes, "Route arrows");
        ui.checkbox(&mut self.layers.night, "Night tint");
    }

    /// The tool strip and the canvas, filling `ui`.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let strip = Panel::left("tools").resizable(false).exact_size(chrome::STRIP_WIDTH);
        strip
            .frame(Frame::new().fill(palette(ui).panel).inner_margin(4))
            .show(ui, |ui| chrome::tool_strip(ui, &mut self.modes));
        self.show_canvas(ui, view);
    }

    /// With no tool strip, and a tool only while its key is held, since its card would hide the map.
    pub fn show_small(&mut self, ui: &mut Ui, view: &mut View) {
        self.modes.chosen = Mode::Select;
        self.show_canvas(ui, view);
    }

    fn show_legend(&self, ui: &Ui, scene: &Scene, canvas: Rect) {
        if let Some(overlay) = self.layers.overlay {
            chrome::card(ui, overlay.name(), canvas, Align2::RIGHT_BOTTOM, 8, |ui| {
                chrome::legend(ui, overlay, overlay.legend(scene))
            });
        }
    }

    fn show_canvas(&mut self, ui: &mut Ui, view: &mut View) {
        let interrupted = self.modes.listen(ui.ctx());
        let (mut stage, canvas, painter) = self.set_stage(ui, view, self.modes.current(), interrupted);

        let mode = stage.press.mode().unwrap_or(self.modes.current());
        let mut removing = stage.removing == Some(mode);
        if mode != Mode::Select {
            let settings = |ui: &mut Ui| stage.tools.settings(ui, mode, view, &stage.looks);
            chrome::card(ui, mode.about().name, canvas.rect, Align2::LEFT_TOP, 8, |ui| {
                chrome::tool_card(ui, &mode.about(), &mut removing, settings)
            });
        }
        stage.removing = removing.then_some(mode);

        let pen = Pen::new(painter, stage.camera, view.world.terrain().bounds());
        let scene = Scene::new(ui, view, pen, &stage.looks, &stage.plan, &self.layers);
        let pawns = draw::colonists::in_view(&scene);
        stage.picture.paint(&scene, &pawns);
        let outcome = Pointer { scene: &scene, canvas: &canvas, press: stage.press, mode, removing }.act(
            ui,
            &pawns,
            &mut stage.tools,
        );
        self.show_legend(ui, &scene, canvas.rect);
        chrome::stores(ui, view, canvas.rect);
        outcome.deliver(view);
        stage.press.end(ui);
        self.stage = Some(stage);
    }

    /// Takes the space for the canvas, and lets the pointer and the corner's buttons move the camera.
    fn set_stage(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        mode: Mode,
        interrupted: bool,
    ) -> (Stage, egui::Response, egui::Painter) {
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map canvas"));
        painter.rect_filled(canvas.rect, 0.0, palette(ui).sunken);

        let (world, map) = (view.world, view.world.terrain().bounds());
        let mut stage = match self.stage.take() {
            Some(stage) if stage.looks.is_for(world) => stage,
            // The file was read again, and its designer wants to go on looking at the same spot.
            Some(Stage { camera, framed, press, .. }) => {
                Stage { camera, framed, press, ..Stage::new(view, canvas.rect) }
            }
            None => Stage::new(view, canvas.rect),
        };
        if stage.plan.revision != world.layout_revision() {
            stage.plan = Plan::new(world);
        }
        stage.press.begin(&canvas, stage.camera, map, mode);
        if interrupted {
            stage.press.abandon();
        }
        let clear = self.clear_of_cards(canvas.rect);
        if !self.is_backdrop {
            self.corner_buttons(ui, &mut stage, view, clear);
        }
        stage.aim(view, &canvas, clear);
        (stage, canvas, painter)
    }

    fn clear_of_cards(&self, canvas: Rect) -> Rect {
        canvas.with_min_x(canvas.left() + self.margins[0]).with_max_x(canvas.right() - self.margins[1])
    }

    fn corner_buttons(&mut self, ui: &Ui, stage: &mut Stage, view: &View, canvas: Rect) {
        let button = |ui: &mut Ui, icon, name, key: Key| {
            icon_button(ui, icon, name, true).on_hover_text(format!("{name} ({})", key.name())).clicked()
                || mode::pressed(ui, key)
        };
        chrome::card(ui, "corner", canvas, Align2::RIGHT_TOP, 2, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal(|ui| {
                if !view.is_player {
                    let overlays =
                        icon_button(ui, icons::ICON_LAYERS, "Overlays", true).on_hover_text("Overlays");
                    Popup::menu(&overlays).show(|ui| self.view_menu(ui));
                }
                for (icon, name, key, factor) in [
                    (icons::ICON_REMOVE, "Zoom out", Key::X, 1.0 / ZOOM_STEP),
                    (icons::ICON_ADD, "Zoom in", Key::Z, ZOOM_STEP),
                ] {
                    if button(ui, icon, name, key) {
                        stage.framed = None;
                        stage.camera.zoom(factor, canvas.center(), view.world.terrain().bounds());
                    }
                }
                if button(ui, icons::ICON_FIT_SCREEN, "Fit what is explored", Key::Home) {
                    stage.framed = Some(stage.plan.explored(view));
                }
            });
        });
    }
}

impl Stage {
    fn new(view: &View, screen: Rect) -> Self {
        let plan = Plan::new(view.world);
        let explored = plan.explored(view);
        Self {
            camera: Camera::framing(explored, screen),
            framed: Some(explored),
            looks: Wardrobe::new(view.world.defs()),
            plan,
            picture: Picture::default(),
            tools: Tools::default(),
            press: Press::Up,
            removing: None,
        }
    }

    fn aim(&mut self, view: &mut View, canvas: &egui::Response, clear: Rect) {
        let map = view.world.terrain().bounds();
        self.camera = Camera { screen: canvas.rect, ..self.camera }.through(clear);
        if self.press.steer(canvas, &mut self.camera, map) {
            self.framed = None;
        }
        if let Some(thing) = view.take_focus().filter(|&thing| view.shows(thing)) {
            let place = match thing {
                Thing::Room(room) => Some(self.plan.plot(view.world, room).heart),
                _ => view.locate(thing).map(camera::middle),
            };
            self.camera = Camera {
                centre: place.unwrap_or(self.camera.centre),
                scale: self.camera.scale.max(FOCUS_SCALE),
                ..self.camera
            };
            self.framed = None;
        }
        match self.framed {
            Some(block) => self.camera = Camera::framing(block, clear),
            None => self.camera.confine(map),
        }
        self.camera = self.camera.through(canvas.rect);
    }
}
