//! What every page that edits the draft has: undo, redo, saving, and whether the draft is sound.

use egui::{Align, Layout, RichText, Ui};
use egui_material_icons::icons;

use super::Drafting;
use crate::gui::actions::{Action, Actions};
use crate::gui::files::report_box;
use crate::gui::theme::palette;
use crate::gui::widgets::{self, counted, icon_label};
use crate::scenario::Draft;

impl Drafting {
    /// The actions on the draft that can't be taken now. Away from it, Ctrl+S is left to save the state.
    pub fn disabled(&self) -> impl Iterator<Item = Action> + use<> {
        let shown = self.draft().filter(|_| self.is_shown());
        let can_save = shown.is_some() || self.is_edited();
        let conditions = [
            (Action::Undo, shown.and_then(Draft::undoable).is_some()),
            (Action::Redo, shown.and_then(Draft::redoable).is_some()),
            (Action::Try, shown.is_some()),
            (Action::SaveDraft, can_save),
            (Action::SaveDraftAs, can_save),
        ];
        conditions.into_iter().filter(|(_, holds)| !holds).map(|(action, _)| action)
    }

    /// Fills the rest of a row, from the right. Showing it is what asks for the draft.
    pub fn bar(&mut self, ui: &mut Ui) {
        self.is_shown[0] = true;
        if self.source.is_some() {
            ui.request_repaint();
        }
        let (actions, palette) =
            (Actions { disabled: self.disabled().collect(), asked: Vec::new() }, palette(ui));
        let Some(draft) = &mut self.draft else { return };
        if !ui.text_edit_focused() && !ui.input(|input| input.pointer.any_down()) {
            draft.seal();
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let save = widgets::primary_button(ui, "Save", draft.is_edited() || draft.path().is_none());
            let save = save.accessible_name("Save scenario").on_hover_ui(|ui| Action::SaveDraft.explain(ui));
            self.asked.extend(save.clicked().then_some(Action::SaveDraft));
            for (action, step) in [(Action::Redo, draft.redoable()), (Action::Undo, draft.undoable())] {
                let button = widgets::icon_button(
                    ui,
                    action.spec().icon,
                    action.spec().name,
                    actions.is_enabled(action),
                );
                let explain = |ui: &mut Ui| {
                    action.explain(ui);
                    if let Some(step) = step {
                        ui.weak(step);
                    }
                };
                self.asked.extend(button.on_hover_ui(explain).clicked().then_some(action));
            }
            let name = draft.path().and_then(|path| path.file_name());
            let name = name.map_or("No file yet".into(), |name| name.to_string_lossy());
            ui.add(egui::Label::new(RichText::new(name).weak()).truncate());
            ui.add_space(8.0);
            if self.verdict.is_changed_on_disk && draft.is_edited() {
                icon_label(
                    ui,
                    icons::ICON_WARNING.codepoint,
                    palette.amber,
                    "Changed on disk",
                    palette.amber,
                )
                .on_hover_text("Something else has written the file. Saving will ask what to do.");
            }
            if let count @ 1.. = self.verdict.faults.len() {
                icon_label(
                    ui,
                    icons::ICON_ERROR.codepoint,
                    palette.red,
                    &counted(count as u64, "fault"),
                    palette.red,
                )
                .on_hover_text("Until they are mended, the colony runs the last version that had none.");
            }
        });
    }

    /// Fills a page with why there is no draft to show yet, if that is so.
    pub fn excuse(&self, ui: &mut Ui) -> bool {
        match (&self.draft, &self.failure) {
            (Some(_), _) => return false,
            (None, Some(report)) => {
                _ = egui::Frame::new().inner_margin(24).show(ui, |ui| report_box(ui, report))
            }
            (None, None) => widgets::empty_state(ui, icons::ICON_DESCRIPTION, "Reading the scenario…"),
        }
        true
    }
}
