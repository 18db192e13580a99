//! The window as a whole: it holds the world that is open, and runs each frame.

use std::path::PathBuf;

use egui::{Context, Ui, ViewportCommand};

use super::actions::Action;
use super::document::Document;
use super::files::{Files, Next};
use super::layout::Panels;
use super::map::MapView;
use super::selection::Thing;
use super::settings::Settings;
use super::simulation::{Errand, Mode, Speed};
use super::{Workspace, help, looks, play, task, theme, widgets};
use crate::base::Tick;
use crate::scenario::{Origin, Scenario};
use crate::world::{Command, World};

pub struct App {
    pub(super) document: Document,
    pub(super) files: Files,
    pub(super) settings: Settings,
    pub(super) map: MapView,
    pub(super) reveal_all: bool,
    pub(super) panels: Panels,
    pub(super) speed: Speed,
    pub(super) shows_help: bool,
    /// Read at the end of a frame, because by the start of the next Esc has already left the field.
    is_typing_or_in_menu: bool,
    is_closing: bool,
    window_title: String,
}

impl App {
    /// A bundled scenario starts running, and a game or a file paused. Unsaved work is kept in the folder `autosaves`.
    pub fn new(
        setup: &eframe::CreationContext,
        scenario: Scenario,
        origin: Origin,
        autosaves: PathBuf,
    ) -> Self {
        let ctx = &setup.egui_ctx;
        theme::install(ctx);
        looks::install(ctx);
        let settings: Settings =
            setup.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY)).unwrap_or_default();
        let mut files = Files::new(ctx, settings.recent.clone(), autosaves);
        if let Origin::File(path) = &origin {
            files.remember(path);
        }
        let mut app = Self {
            document: Document::new(scenario, Some(origin), ctx),
            files,
            settings,
            map: MapView::default(),
            reveal_all: false,
            panels: Panels::default(),
            speed: Speed::default(),
            shows_help: false,
            is_typing_or_in_menu: false,
            is_closing: false,
            window_title: String::new(),
        };
        app.begin();
        app
    }

    /// The world as it is shown.
    pub fn world(&self) -> &World {
        &self.document.simulation.frame().world
    }

    pub fn selected(&self) -> Option<Thing> {
        self.panels.selection.current()
    }

    pub fn hovered(&self) -> Option<Thing> {
        self.panels.selection.hovered()
    }

    pub fn select(&mut self, thing: Option<Thing>) {
        self.panels.selection.select(thing);
    }

    pub fn send(&mut self, command: Command) {
        self.document.simulation.apply(command);
    }

    /// Has the simulation's thread call this after every tick and command. It is for tests and scripts,
    /// and a failed assertion in it is met as any panic of the simulation is.
    pub fn inspect(&mut self, inspect: fn(&World)) {
        self.document.simulation.run(Errand::Inspect(inspect));
    }

    /// Pauses, and takes so many steps.
    pub fn step(&mut self, ticks: Tick) {
        self.document.simulation.step(ticks);
    }

    /// Pauses, and goes to a tick of the current branch.
    pub fn seek(&mut self, tick: Tick) {
        self.document.simulation.seek(tick);
    }

    pub fn set_workspace(&mut self, workspace: Workspace) {
        self.settings.workspace = workspace;
    }

    /// The canvas of the workspace that is shown.
    pub fn map(&self) -> &MapView {
        match self.settings.workspace {
            Workspace::Play => &self.panels.play.map,
            Workspace::Map => &self.panels.mapping.editor.easel,
            _ => &self.map,
        }
    }

    /// Opens on the start screen if there is a game in progress.
    pub fn offer_to_continue(&mut self) {
        if !self.files.games_in_progress().is_empty() {
            self.settings.workspace = Workspace::Play;
            self.panels.play.open_start_screen(&self.files);
        }
    }

    /// Blocks until the other threads have done all that was asked of them, so that the next frame
    /// shows the outcome. It is for tests and scripts: the window itself never waits.
    pub fn settle(&mut self) {
        self.document.simulation.flush();
        self.files.wait();
        self.document.drafting.wait();
        self.panels.mapping.wait();
        self.panels.detective.wait();
        self.panels.tables.wait();
        self.panels.timeline.wait();
        self.panels.design.wait();
        self.panels.play.wait();
    }

    fn begin(&mut self) {
        let (is_game, is_bundled) =
            (play::is_game(self.world()), matches!(self.document.origin, Some(Origin::Bundled(_))));
        if is_game && (is_bundled || self.document.is_dealt) {
            // It waits for its player to read the first step.
            return self.settings.workspace = Workspace::Play;
        }
        if !is_game && self.settings.workspace == Workspace::Play {
            self.settings.workspace = Workspace::Debug;
        }
        if !self.document.has_map {
            self.settings.workspace = Workspace::Debug;
            self.map.take_up_furniture();
        }
        if is_bundled {
            self.document.simulation.set_mode(Mode::Running(self.speed));
        }
    }

    fn go_on_to(&mut self, next: Next, ctx: &Context) {
        let Next::World(loaded) = next else {
            self.is_closing = true;
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        };
        let mut old = std::mem::replace(&mut self.document, loaded.document);
        let mut panels = std::mem::take(&mut self.panels);
        if loaded.is_restart || self.document.swept.is_some() {
            std::mem::swap(&mut self.panels.design.sweeps, &mut panels.design.sweeps);
        }
        if loaded.keeps_draft {
            std::mem::swap(&mut self.document.drafting, &mut old.drafting);
        } else if self.document.drafting.draft().is_some_and(|draft| !draft.is_edited()) {
            // It is new, or was opened to be mended.
            self.settings.workspace = Workspace::Map;
        }
        if !loaded.is_restart
            || old.simulation.frame().world.terrain().bounds() != self.world().terrain().bounds()
        {
            self.map.reset();
        }
        if !loaded.is_restart {
            self.speed = Speed::default();
            self.begin();
        }
        task::discard((old, panels.detective, panels.design));
    }

    fn take_dropped_file(&mut self, ui: &Ui) {
        if let Some(path) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.files.open(Origin::File(path));
        }
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            widgets::dialog(ui, "drop", 300.0, |ui| {
                widgets::dialog_title(ui, "Drop to open", "A scenario or a save.")
            });
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        // Replaying a long run after every stroke of the editor would be work that nobody sees.
        self.document.poll(&mut self.panels.toasts, self.settings.workspace != Workspace::Map);
        if ctx.input(|input| input.viewport().close_requested()) && !self.is_closing {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.files.quit();
        }
        if !self.is_closing
            && let Some(next) = self.files.poll(&mut self.document, &mut self.panels.toasts)
        {
            self.go_on_to(next, ctx);
        }
        let title = format!(
            "{}{} – Undercroft",
            self.document.title,
            if self.document.has_unsaved_edits() { " (edited)" } else { "" }
        );
        if title != self.window_title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let mut actions = self.actions();
        if !self.files.is_asking() && !self.shows_help {
            actions.read_keys(ui, self.is_typing_or_in_menu);
            // Escape puts the tool away first.
            let has_tool = if self.settings.workspace == Workspace::Play {
                self.panels.play.has_tool()
            } else {
                self.map.has_tool()
            };
            actions.asked.retain(|&action| action != Action::Deselect || !has_tool);
        }
        let selected = self.selected();
        self.show_panels(ui, &mut actions);
        self.files.show_dialogs(ui, &mut self.document);
        actions.asked.append(&mut self.document.drafting.asked);
        self.shows_help = self.shows_help && help::show(ui, self.settings.workspace == Workspace::Play);
        self.take_dropped_file(ui);
        self.is_typing_or_in_menu = ui.text_edit_focused() || ui.any_popup_open();

        self.document.is_kept |=
            self.settings.workspace == Workspace::Play && !self.panels.commands.is_empty();
        self.panels.commands.drain(..).for_each(|command| self.document.simulation.apply(command));
        actions.asked.into_iter().for_each(|action| self.perform(action, ui));
        let is_gliding = self.document.simulation.mode() != Mode::Paused;
        if self.panels.selection.end_frame() || is_gliding || selected != self.selected() {
            ui.request_repaint();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.recent.clone_from(&self.files.recent);
        eframe::set_value(storage, eframe::APP_KEY, &self.settings);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.files.finish_writing();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.extreme_bg_color.to_normalized_gamma_f32()
    }
}
