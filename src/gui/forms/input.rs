//! A text field whose every keystroke counts, and which keeps what can't be taken for mending.

use egui::{Key, TextEdit, Ui, vec2};

use crate::analysis::ExprError;
use crate::gui::theme::palette;
use crate::gui::travel::formula;
use crate::gui::widgets;
use crate::scenario::Fault;

#[derive(Clone, Copy, Default)]
pub struct Input<'a> {
    pub name: &'a str,
    pub hint: &'a str,
    /// All that there is, if `None`.
    pub width: Option<f32>,
    pub wraps: bool,
    pub is_code: bool,
    /// It answers only on Enter, or on being left.
    pub waits: bool,
    /// In this frame it takes the keys, with all its text selected.
    pub takes_focus: bool,
    /// Its part is underlined.
    pub fault: Option<&'a Fault>,
}

#[derive(Clone, Default)]
struct Typing {
    text: String,
    /// The value that it is an edit of, once that is known. If an undo changes that, it is dropped.
    of: Option<String>,
    complaint: Option<String>,
}

impl Input<'_> {
    /// Returns what `read` made of a change. `complaint` gets why the text as it stands can't be taken.
    pub fn show<R>(
        self,
        ui: &mut Ui,
        value: &str,
        complaint: &mut Option<String>,
        read: impl FnOnce(&str) -> Result<R, String>,
    ) -> Option<R> {
        let id = ui.make_persistent_id(self.name);
        let kept = ui.data_mut(|data| data.remove_temp::<Typing>(id));
        let kept = kept.filter(|typing| typing.of.as_ref().is_none_or(|of| of == value));
        let mut typing = kept.unwrap_or_else(|| Typing { text: value.into(), ..Typing::default() });
        typing.of = Some(value.into());

        let span = self.fault.and_then(|fault| fault.part.clone());
        let fault = span.map(|span| ExprError { message: String::new(), span });
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let mut job = formula::underlined(ui, text.as_str(), fault.as_ref());
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let mut edit = match self.wraps {
            true => TextEdit::multiline(&mut typing.text).desired_rows(1).return_key(None),
            false => TextEdit::singleline(&mut typing.text),
        };
        if self.is_code {
            edit = edit.layouter(&mut layouter);
        }
        let edit = edit.id(id).hint_text(self.hint).margin(vec2(6.0, 3.0));
        // A hint takes this colour whatever its own, and a default must not pass for a value.
        let faint = palette(ui).weak.lerp_to_gamma(palette(ui).sunken, 0.28);
        let weak = ui.visuals_mut().weak_text_color.replace(faint);
        let field =
            ui.add(edit.desired_width(self.width.unwrap_or(f32::INFINITY))).accessible_name(self.name);
        ui.visuals_mut().weak_text_color = weak;
        if self.takes_focus {
            widgets::offer_to_retype(&field, &typing.text);
        }

        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            return None;
        }
        let is_due = if self.waits { field.lost_focus() && typing.text != value } else { field.changed() };
        let outcome = is_due.then(|| read(&typing.text));
        if let Some(outcome) = &outcome {
            typing.complaint = outcome.as_ref().err().cloned();
            typing.of.take_if(|_| outcome.is_ok());
        }
        *complaint = typing.complaint.clone().or(complaint.take());
        if field.has_focus() || typing.complaint.is_some() {
            ui.data_mut(|data| _ = data.insert_temp(id, typing));
        }
        outcome?.ok()
    }
}
