//! The offer of a scenario that reproduces a panic of the simulation.

use egui::Ui;

use super::{Files, Format, report_box};
use crate::gui::document::Document;
use crate::gui::widgets;

impl Files {
    pub(super) fn offer_crash(&mut self, ui: &Ui, message: &str, document: &Document) {
        let modal = widgets::dialog(ui, "crash", 460.0, |ui| {
            let help = "This is a fault in Undercroft, and not in your design. The world is paused at the \
                        last tick shown, and can still be saved.";
            widgets::dialog_title(ui, "The simulation stopped", help);
            report_box(ui, message);
            widgets::dialog_buttons(ui, |ui| {
                let export = widgets::primary_button(ui, "Export the run…", true);
                if export.on_hover_text("Write a scenario that repeats the fault").clicked() {
                    self.ask_where_to_save(Format::Crash, document);
                }
                ui.button("Close").on_hover_text("Go back to the world").clicked()
            })
        });
        if modal.inner || modal.should_close() {
            self.crash = None;
        }
    }
}
