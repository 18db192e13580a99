//! A line of text, with a list of what it might be.

use egui::{
    Align, Button, FontId, Layout, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, Ui,
};

/// Nobody reads further than this: they type more.
const MOST_SHOWN: usize = 60;

/// A text, and a remark on it.
pub type Suggestion = (String, Option<String>);

#[derive(Default)]
pub struct Field {
    pub text: String,
    is_listing: bool,
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self { text: text.into(), is_listing: false }
    }
}

impl Field {
    /// Returns the suggestion that was taken.
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        hint: &str,
        all: &'a [Suggestion],
    ) -> Option<&'a Suggestion> {
        let field = text_field(ui, &mut self.text, name, hint);
        let is_whole = || all.iter().any(|(text, _)| *text == self.text);
        self.is_listing |= field.gained_focus() || field.clicked();
        if field.changed() {
            // Once one is typed out, the list would only cover the next field.
            self.is_listing = !is_whole();
        }
        if !self.is_listing {
            return None;
        }
        // What is already one of them narrows nothing, or another could be reached only by deleting it.
        let typed = if is_whole() { "" } else { &self.text };
        let typed = typed.to_lowercase();
        let fits =
            |(text, _): &&Suggestion| typed.split([' ', '.']).all(|word| text.to_lowercase().contains(word));
        let listed = Vec::from_iter(all.iter().filter(fits).take(MOST_SHOWN));
        let popup = Popup::from_response(&field).open(!listed.is_empty()).gap(2.0).width(330.0);
        let popup = popup
            .layout(Layout::top_down_justified(Align::Min))
            .close_behavior(PopupCloseBehavior::IgnoreClicks);
        // Without a least height it would stay as short as the shortest list that it has held.
        let area = ScrollArea::vertical().max_height(230.0).min_scrolled_height(230.0);
        let shown = popup.show(|ui| area.show(ui, |ui| list(ui, &listed)).inner);
        let is_pointed_at = shown.as_ref().is_some_and(|shown| shown.response.contains_pointer());
        let taken = shown.and_then(|shown| shown.inner).inspect(|(text, _)| self.text.clone_from(text));
        self.is_listing = taken.is_none() && (field.has_focus() || is_pointed_at);
        taken
    }
}

fn list<'a>(ui: &mut Ui, listed: &[&'a Suggestion]) -> Option<&'a Suggestion> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut taken = None;
    for &suggestion @ (text, remark) in listed {
        let remark = RichText::new(remark.as_deref().unwrap_or_default()).weak();
        let button =
            Button::new(RichText::new(text).font(font())).right_text(remark).frame_when_inactive(false);
        if ui.add(button.truncate()).accessible_name(text).clicked() {
            taken = Some(suggestion);
        }
    }
    taken
}

pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> Response {
    let edit = TextEdit::singleline(text).font(font()).hint_text(RichText::new(hint).font(font()));
    ui.add(edit.margin(egui::vec2(6.0, 4.0)).desired_width(f32::INFINITY)).accessible_name(name)
}

fn font() -> FontId {
    FontId::monospace(11.5)
}
