//! The left of the top bar: the menus, and the name of the world, which drops down the bundled scenarios.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, RichText, ThemePreference, Ui};
use egui_material_icons::icons;

use super::actions::{Action, Actions};
use super::app::App;
use super::files::recent_files;
use super::simulation::Speed;
use super::theme::{bold, palette};
use super::{Workspace, widgets};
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
        if self.settings.workspace != Workspace::Play {
            ui.checkbox(&mut self.settings.shows_inspector, "Inspector");
            ui.checkbox(&mut self.settings.shows_tables, "Tables");
            ui.checkbox(&mut self.reveal_all, "Reveal all")
                .on_hover_text("Show the kinds, names and contents of locked rooms.");
            ui.separator();
            self.map.view_menu(ui);
            ui.separator();
        }
        let mut theme = ui.options(|options| options.theme_preference);
        ui.horizontal(|ui| {
            ui.weak("Theme");
            for (choice, name) in [
                (ThemePreference::System, "System"),
                (ThemePreference::Light, "Light"),
                (ThemePreference::Dark, "Dark"),
            ] {
                if ui.selectable_value(&mut theme, choice, name).changed() {
                    ui.set_theme(theme);
                }
            }
        });
    }

    fn scenario_menu(&mut self, ui: &mut Ui) {
        let palette = palette(ui);
        let title = RichText::new(&self.document.title).font(bold(12.5)).color(palette.strong);
        let edited = if self.document.has_unsaved_edits() { "edited" } else { "" };
        let title = egui::AtomExt::atom_max_width(title, 150.0);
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
        button.accessible_name("Scenarios").on_hover_text("Open a bundled scenario");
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
