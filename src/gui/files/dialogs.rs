//! The questions that opening and saving ask, one at a time.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, Button, Layout, RichText, Sides, Ui};

use super::path_dialog::{Answer, Purpose};
use super::{Files, Next};
use crate::gui::document::Document;
use crate::gui::theme::palette;
use crate::gui::widgets;
use crate::scenario::Origin;

impl Files {
    pub fn is_asking(&self) -> bool {
        self.dialog.is_some()
            || self.conflict.is_some()
            || self.crash.is_some()
            || self.next.is_some()
            || self.leaving_for.is_some()
            || !self.abandoned.is_empty()
    }

    pub fn show_dialogs(&mut self, ui: &Ui, document: &mut Document) {
        if self.dialog.is_some() {
            self.ask_for_path(ui, document);
        } else if let Some(path) = self.conflict.clone() {
            self.ask_about_conflict(ui, path, document);
        } else if self.next.is_some() && self.would_lose_work(document) {
            self.ask_about_unsaved_work(ui, document);
        } else if let Some(message) = self.crash.as_ref().map(|crash| crash.message.clone()) {
            self.offer_crash(ui, &message, document);
        } else if !self.abandoned.is_empty() {
            self.offer_recovery(ui);
        }
    }

    /// A spinner while a file is read or written. Reading can be cancelled.
    pub fn show_progress(&mut self, ui: &mut Ui) {
        if self.loading.is_some() || self.is_writing() {
            ui.spinner().on_hover_text(if self.loading.is_some() { "Opening…" } else { "Saving…" });
        }
        if self.loading.is_some() && self.dialog.is_none() && ui.button("Cancel").clicked() {
            self.loading = None;
        }
    }

    fn ask_for_path(&mut self, ui: &Ui, document: &Document) {
        let is_busy = self.loading.is_some() || self.is_writing();
        let Some(dialog) = &mut self.dialog else { return };
        let modal = widgets::dialog(ui, "path", 680.0, |ui| dialog.show(ui, &self.recent, is_busy));
        match (modal.should_close().then_some(Answer::Cancel).or(modal.inner), dialog.purpose) {
            (Some(Answer::Path(path)), Purpose::Open) => self.open(Origin::File(path)),
            (Some(Answer::Path(path)), Purpose::Save(format)) => self.write(format, path, document),
            (Some(Answer::Mend(path)), _) => self.mend(path),
            (Some(Answer::Cancel), _) => (self.dialog, self.loading, self.next) = (None, None, None),
            (None, _) => {}
        }
    }

    fn ask_about_unsaved_work(&mut self, ui: &Ui, document: &Document) {
        let leaving = match &self.next {
            Some(Next::World(loaded)) if loaded.is_restart => "starting again".into(),
            Some(Next::World(loaded)) => format!("opening “{}”", loaded.document.title),
            _ => "quitting".into(),
        };
        let modal = widgets::dialog(ui, "unsaved", 420.0, |ui| {
            let help = format!("You have made changes to “{}” that no file holds.", document.title);
            widgets::dialog_title(ui, &format!("Save before {leaving}?"), &help);
            widgets::dialog_buttons(ui, |ui| {
                if widgets::primary_button(ui, "Save", !self.is_writing()).clicked() {
                    // With both to lose, the question comes again for the state.
                    if self.would_lose_draft(document) {
                        self.save_draft(document)
                    } else {
                        self.save(document)
                    }
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    self.gives_up_work |=
                        ui.button(RichText::new("Discard changes").color(palette(ui).red)).clicked();
                });
            });
        });
        if modal.should_close() {
            self.next = None;
        }
    }

    fn offer_recovery(&mut self, ui: &Ui) {
        let mut chosen = None;
        let modal = widgets::dialog(ui, "recovery", 460.0, |ui| {
            widgets::dialog_title(
                ui,
                "Recover unsaved work?",
                "Undercroft stopped before these changes were saved.",
            );
            self.abandoned.retain(|slot| {
                let name = |ui: &mut Ui| {
                    ui.colored_label(palette(ui).strong, &slot.title);
                    ui.weak(ago(slot.age));
                };
                let buttons =
                    |ui: &mut Ui| [widgets::primary_button(ui, "Recover", true), ui.button("Discard")];
                let (_, [recover, discard]) =
                    Sides::new().height(26.0).shrink_left().truncate().show(ui, name, buttons);
                if recover.clicked() {
                    chosen = Some(Arc::clone(slot));
                }
                if discard.clicked() {
                    slot.spend();
                }
                !discard.clicked()
            });
            widgets::dialog_buttons(ui, |ui| ui.button("Ask next time").clicked())
        });
        if modal.inner || modal.should_close() || chosen.is_some() {
            self.abandoned.clear();
        }
        if let Some(slot) = chosen {
            self.recover(slot);
        }
    }
}

pub fn ago(age: std::time::Duration) -> String {
    let (count, unit) = match age.as_secs() / 60 {
        0 => return "just now".into(),
        minutes @ 1..60 => (minutes, "minute"),
        minutes @ 60..1440 => (minutes / 60, "hour"),
        minutes => (minutes / 1440, "day"),
    };
    format!("{} ago", widgets::counted(count, unit))
}

/// A button for each, with its folder beside its name. Returns the one that was clicked.
pub fn recent_files(ui: &mut Ui, recent: &[PathBuf]) -> Option<PathBuf> {
    let mut chosen = None;
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for path in recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let folder = RichText::new(path.parent().unwrap_or(path).to_string_lossy()).weak();
            let button =
                Button::new((name.as_ref(), egui::AtomExt::atom_shrink(folder, true), egui::Atom::grow()));
            if ui.add(button.gap(10.0).truncate().frame_when_inactive(false)).accessible_name(name).clicked()
            {
                chosen = Some(path.clone());
            }
        }
    });
    chosen
}
