//! The left of the top bar: the menus, and the name of the world, which drops down the bundled scenarios.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, RichText, ThemePreference, Ui};
use egui_material_icons::icons;

use super::actions::{Action, Actions};
use super::app::App;
use super::files::recent_files;
use super::simulation::Speed;
use super::theme::{Roominess, bold, palette};
use super::{SMALLEST_WINDOW, Workspace, widgets};
use crate::scenario::{self, Origin};

impl App {
    pub(super) fn menus(&mut self, ui: &mut Ui, actions: &mut Actions) {
        ui.menu_button("File", |ui| {
            ui.set_min_width(270.0);
            actions.menu_items(ui, &[Action::NewGame, Action::New, Action::Open]);
            ui.add_enabled_ui(!self.files.recent.is_empty(), |ui| {
                let text = widgets::icon_text(
                    icons::ICON_HISTORY.codepoint,
                    palette(ui).weak,
                    " Open recent",
                    palette(ui).text,
                );
                let menu = ui.menu_button(text, |ui| {
                    ui.set_width(380.0);
                    if let Some(path) = recent_files(ui, &self.files.recent) {
                        self.files.open(Origin::File(path));
                    }
                });
                menu.response.accessible_name("Open recent");
            });
            actions.menu_items(ui, &[Action::Reload]);
            ui.separator();
            actions.menu_items(ui, &[Action::SaveDraft, Action::SaveDraftAs]);
            ui.separator();
            actions.menu_items(ui, &[Action::Save, Action::SaveAs, Action::Export, Action::ExportRun]);
            ui.separator();
            actions.menu_items(ui, &[Action::Quit]);
        });
        ui.menu_button("Run", |ui| {
            ui.set_min_width(290.0);
            actions.menu_items(ui, &[Action::Play, Action::Step, Action::StepToChange]);
            ui.separator();
            actions.menu_items(ui, &[Action::StepBack, Action::GoToBeginning, Action::GoToEnd]);
            ui.separator();
            actions.menu_items(ui, &Speed::ALL.map(Action::SetSpeed));
            ui.separator();
            actions.menu_items(ui, &[Action::Reset]);
        });
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("View").config(stays_open).ui(ui, |ui| self.view_menu(ui));
        ui.menu_button("Help", |ui| actions.menu_items(ui, &[Action::Help]));
        ui.add(egui::Separator::default().shrink(5.0));
        self.settings.workspace.switch(ui);
        ui.add(egui::Separator::default().shrink(5.0));
        self.scenario_menu(ui);
        self.files.show_progress(ui);
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        ui.set_min_width(220.0);
        let workspace = self.settings.workspace;
        if matches!(workspace, Workspace::Debug | Workspace::Design) {
            ui.checkbox(&mut self.settings.shows_inspector, "Inspector")
                .on_hover_text("The panel on the right");
            if workspace == Workspace::Debug {
                ui.checkbox(&mut self.settings.shows_tables, "Tables")
                    .on_hover_text("The panel below the map");
            }
            ui.checkbox(&mut self.reveal_all, "Reveal all")
                .on_hover_text("Show the kinds, names and contents of locked rooms");
            ui.separator();
        }
        let map = match workspace {
            Workspace::Play => None,
            Workspace::Debug | Workspace::Design => Some(&mut self.map),
            Workspace::Map => Some(&mut self.panels.mapping.editor.easel),
        };
        if let Some(map) = map {
            map.view_menu(ui);
            ui.separator();
        }
        ui.horizontal(choose_theme);
        ui.horizontal(choose_size);
    }

    fn scenario_menu(&mut self, ui: &mut Ui) {
        let palette = palette(ui);
        let title = RichText::new(&self.document.title).font(bold(12.5)).color(palette.strong);
        let edited = if self.document.has_unsaved_edits() { "edited" } else { "" };
        let title = egui::AtomExt::atom_max_width(title, Roominess::of(ui).between(130.0, 400.0));
        let button =
            Button::new((title, RichText::new(edited).small().weak(), icons::ICON_EXPAND_MORE.codepoint))
                .truncate();
        let (button, _) = MenuButton::from_button(button).ui(ui, |ui| {
            ui.set_width(460.0);
            ui.set_max_height(ui.content_rect().height() - 70.0);
            egui::ScrollArea::vertical().show(ui, |ui| {
                for bundled in scenario::bundled() {
                    let origin = Origin::Bundled(bundled.name);
                    let is_open = self.document.origin.as_ref() == Some(&origin);
                    if scenario_card(ui, &bundled.title, &bundled.about, is_open) {
                        self.files.open(origin);
                    }
                }
            });
        });
        button
            .accessible_name("Scenarios")
            .on_hover_text(format!("{}\nClick to open a bundled scenario", self.document.title));
    }
}

fn choose_theme(ui: &mut Ui) {
    let mut theme = ui.options(|options| options.theme_preference);
    ui.add_sized([44.0, 22.0], egui::Label::new(RichText::new("Theme").weak()));
    for choice in [ThemePreference::System, ThemePreference::Light, ThemePreference::Dark] {
        if ui.selectable_value(&mut theme, choice, format!("{choice:?}")).changed() {
            ui.set_theme(theme);
        }
    }
}

fn choose_size(ui: &mut Ui) {
    let zoom = ui.zoom_factor();
    let room = (ui.content_rect().size() * zoom / SMALLEST_WINDOW).min_elem().max(1.0);
    ui.add_sized([44.0, 22.0], egui::Label::new(RichText::new("Size").weak()));
    for choice in [1.0, 1.25, 1.5, 2.0] {
        let button = Button::selectable(choice == zoom, format!("{}%", 100.0 * choice));
        let button = ui.add_enabled(choice <= room, button).on_hover_text("Of all text and controls");
        if button.on_disabled_hover_text("The window is too small for it").clicked() {
            ui.set_zoom_factor(choice);
        }
    }
}

/// Returns whether it was clicked.
fn scenario_card(ui: &mut Ui, title: &str, about: &str, is_open: bool) -> bool {
    let palette = palette(ui);
    let about = about.split_whitespace().collect::<Vec<_>>().join(" ");
    let gist = about.split_inclusive(". ").next().unwrap_or_default();
    let mut text = egui::text::LayoutJob::default();
    text.append(
        title,
        0.0,
        egui::TextFormat::simple(bold(12.5), if is_open { palette.accent } else { palette.strong }),
    );
    text.append(
        &format!("\n{gist}"),
        0.0,
        egui::TextFormat::simple(egui::FontId::proportional(12.0), palette.weak),
    );
    ui.spacing_mut().button_padding = egui::vec2(8.0, 6.0);
    ui.add(Button::new(text).wrap()).accessible_name(title).clicked()
}
