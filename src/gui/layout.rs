//! Where each panel goes, and the one view of the world that they are all given.

use egui::{CentralPanel, Frame, Margin, MenuBar, Panel, Rect, Ui};

use super::actions::Actions;
use super::app::App;
use super::design::{self, Design};

use super::inspector::{self, Inspector};
use super::mapping::Mapping;
use super::play::Play;
use super::selection::Selection;
use super::simulation::Mode;
use super::tables::{Tab, Tables};
use super::theme::{Roominess, palette};
use super::toasts::Toasts;
use super::travel::{self, Timeline};
use super::view::View;
use super::why::{self, Detective};
use super::{Workspace, transport};
use crate::history::Actor;
use crate::world::Command;

/// All that starts afresh with each world.
#[derive(Default)]
pub struct Panels {
    pub selection: Selection,
    pub inspector: Inspector,
    pub tables: Tables,
    pub toasts: Toasts,
    pub commands: Vec<Command>,
    pub timeline: Timeline,
    pub detective: Detective,
    pub design: Design,
    pub mapping: Mapping,
    pub play: Play,
    pub watch: Option<Actor>,
    pub can_locate: bool,
}

impl App {
    pub(super) fn show_panels(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let plain = Frame::new().fill(palette(ui).panel);
        let controls = self.top_bar(ui, plain, actions);

        let Panels {
            selection,
            inspector,
            tables,
            toasts,
            commands,
            timeline,
            detective,
            design,
            mapping,
            play,
            watch,
            can_locate,
        } = &mut self.panels;
        let simulation = &self.document.simulation;
        let view = &mut View::new(simulation.frame(), selection, commands);
        (view.fraction, view.reveal_all, view.running) =
            (simulation.fraction(), self.reveal_all, simulation.mode() != Mode::Paused);
        view.simulation = Some(simulation);
        view.is_player = self.settings.workspace == Workspace::Play;
        view.reveal_all &= !view.is_player;
        inspector.repair_selection(view);
        transport::show(ui, controls, view, simulation, self.speed, self.settings.workspace, actions);

        let (workspace, room) = (self.settings.workspace, Roominess::of(ui));
        if workspace != Workspace::Play {
            detective.investigate(ui, view);
        }
        let is_at_the_run = matches!(workspace, Workspace::Debug | Workspace::Design);
        if is_at_the_run {
            let strip = Panel::bottom("timeline").exact_size(Timeline::HEIGHT).resizable(false);
            strip
                .frame(plain.inner_margin(Margin::symmetric(8, 2)))
                .show(ui, |ui| timeline.show(ui, view, simulation, actions));

            let has_map = workspace == Workspace::Design;
            let side = Panel::right(("inspector", has_map, room)).frame(plain);
            let side = side.default_size(room.between(320.0, if has_map { 640.0 } else { 400.0 }));
            let is_crowded = has_map && design.is_crowded(ui);
            let shows_inspector = if is_crowded { &mut false } else { &mut self.settings.shows_inspector };
            side.size_range(290.0..=room.between(560.0, 1100.0)).show_collapsible(
                ui,
                shows_inspector,
                |ui| {
                    if has_map {
                        design::small_map(ui, view, &mut self.map);
                    }
                    inspector::show(ui, view, &mut inspector.story, &self.document, detective, actions)
                },
            );
        }
        // Where notices go.
        let stage = match workspace {
            Workspace::Play => play.show(ui, view, &self.files, actions),
            Workspace::Debug => {
                let foot = Panel::bottom(("tables", room)).frame(plain.inner_margin(Margin::symmetric(6, 0)));
                let foot = foot.resizable(true).default_size(room.between(206.0, 420.0));
                let foot = foot.size_range(110.0..=(ui.available_height() - 120.0).max(110.0));
                foot.show_collapsible(ui, &mut self.settings.shows_tables, |ui| {
                    tables.show(ui, view, &mut self.settings.tab)
                });
                let map = CentralPanel::no_frame().show(ui, |ui| self.map.show(ui, view)).response.rect;
                if why::alarm(ui, view, map) {
                    (self.settings.tab, self.settings.shows_tables) = (Tab::Problems, true);
                }
                map
            }
            Workspace::Design => {
                design.show_frame(ui, view, &mut self.document.drafting, &mut self.settings.design_tab);
                design.show(ui, view, &self.document, &mut self.settings.design_tab)
            }
            Workspace::Map => mapping.show(ui, &mut self.document.drafting),
        };
        self.document.reloader.show(ui, stage);
        toasts.show(ui, view, stage);

        *watch = travel::selected_actor(view).filter(|_| is_at_the_run);
        *can_locate = workspace != Workspace::Map && view.selected().is_some_and(|thing| view.shows(thing));
        let errands = std::mem::take(&mut view.errands);
        if let Some(request) = view.request.take() {
            self.files.grant(request, &self.document);
        }
        errands.into_iter().for_each(|errand| self.document.simulation.run(errand));
    }

    /// Draws the menus, and returns the space that they leave for the time controls.
    fn top_bar(&mut self, ui: &mut Ui, plain: Frame, actions: &mut Actions) -> Rect {
        let bar = Panel::top("top bar")
            .exact_size(40.0)
            .frame(plain.inner_margin(Margin::symmetric(8, 7)))
            .show(ui, |ui| {
                ui.spacing_mut().interact_size.y = 26.0;
                let style = |style: &mut egui::Style| {
                    egui::containers::menu::menu_style(style);
                    style.spacing.button_padding = egui::vec2(8.0, 3.0);
                    style.spacing.item_spacing.x = 2.0;
                };
                let menus = MenuBar::new().style(style).ui(ui, |ui| {
                    self.menus(ui, actions);
                    ui.cursor().left()
                });
                ui.max_rect().with_min_x(menus.inner.max(ui.max_rect().center().x - 200.0))
            });
        bar.inner
    }
}
