//! Saving the scenario that is being edited into the designer's own file, and starting a new one.

use std::path::PathBuf;

use egui::{Align, Layout, RichText, Ui};

use super::path_dialog::{PathDialog, Purpose};
use super::{Files, Format, Loaded};
use crate::gui::document::Document;
use crate::gui::task::Task;
use crate::gui::theme::palette;
use crate::gui::toasts::{Toasts, Tone};
use crate::gui::widgets;
use crate::scenario::{Draft, Origin, SaveError};

impl Files {
    pub fn start_new(&mut self) {
        self.load_draft(|| Ok(Draft::blank()));
    }

    /// Opens a file that has faults in the editor, if it is at least well formed.
    pub(super) fn mend(&mut self, path: PathBuf) {
        self.source.clone_from(&path);
        self.load_draft(|| Draft::open(&Origin::File(path)).map_err(|error| error.to_string()));
    }

    fn load_draft(&mut self, draft: impl FnOnce() -> Result<Draft, String> + Send + 'static) {
        self.read(|window| Document::of_draft(draft()?, None, window).map(Loaded::new));
    }

    pub fn save_draft(&mut self, document: &Document) {
        match document.drafting.draft().and_then(Draft::path) {
            Some(path) => self.write_draft(path.into(), false, document),
            None => self.ask_where_to_save(Format::Draft, document),
        }
    }

    /// With `is_told`, the designer knows that the file has changed on disk.
    pub(super) fn write_draft(&mut self, path: PathBuf, is_told: bool, document: &Document) {
        let Some(mut draft) = document.drafting.draft().filter(|_| self.saving.is_none()).cloned() else {
            return;
        };
        self.draft_target.clone_from(&path);
        self.saving = Some(Task::spawn(&self.window, move || {
            let saved =
                if is_told { draft.overwrite().map_err(SaveError::from) } else { draft.save_as(&path) };
            Ok(saved.map(|()| draft))
        }));
    }

    pub(super) fn poll_draft(&mut self, document: &mut Document, toasts: &mut Toasts) {
        let Some(outcome) = Task::finish(&mut self.saving) else { return };
        let path = self.draft_target.clone();
        self.dialog = match outcome {
            Ok(Ok(draft)) => {
                toasts.say(Tone::Good, format!("Saved {}", path.display()));
                self.remember(&path);
                document.draft_was_saved(draft, &self.window);
                None
            }
            Ok(Err(SaveError::ChangedOnDisk(path))) => {
                self.conflict = Some(path);
                None
            }
            Ok(Err(error)) => {
                Some(PathDialog::reporting(Purpose::Save(Format::Draft), &path, error.to_string()))
            }
            Err(report) => Some(PathDialog::reporting(Purpose::Save(Format::Draft), &path, report)),
        };
    }

    pub(super) fn ask_about_conflict(&mut self, ui: &Ui, path: PathBuf, document: &mut Document) {
        let modal = widgets::dialog(ui, "conflict", 520.0, |ui| {
            let name = path.file_name().unwrap_or_default().display();
            let help =
                "Something else has written it since it was read here. Saving over it would lose that.";
            widgets::dialog_title(ui, &format!("“{name}” has changed on disk"), help);
            widgets::dialog_buttons(ui, |ui| {
                if widgets::primary_button(ui, "Save as…", true).clicked() {
                    self.ask_where_to_save(Format::Draft, document);
                    ui.close();
                }
                if ui.button("Cancel").clicked() {
                    self.next = None;
                    ui.close();
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if ui.button(RichText::new("Overwrite it").color(palette(ui).red)).clicked() {
                        self.write_draft(path.clone(), true, document);
                        ui.close();
                    }
                    if ui.button("Read it again").on_hover_text("Undo brings your edits back.").clicked() {
                        document.drafting.later(|draft| draft.revert().map_err(|error| error.to_string()));
                        ui.close();
                    }
                });
            });
        });
        self.conflict.take_if(|_| modal.should_close());
    }
}
