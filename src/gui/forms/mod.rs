//! Forms for the parts of a scenario file.
//!
//! A part is shown as a tree of plain values, and a change counts only if the tree still reads as that
//! part. So a form can hold nothing that a file could not, and says what is wrong in a file's words.

mod choices;
mod controls;
pub mod fields;
mod footprint;
mod input;

use egui::{RichText, Ui};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::choices::{Choices, Source, pick};
pub use self::input::Input;
use super::theme::palette;
use super::widgets::{self, capitalised, sentence};
use crate::scenario::{Fault, sketch};

#[derive(Clone, Copy)]
pub struct Field {
    pub key: &'static str,
    pub kind: Kind,
    /// What holds if it is left out.
    pub hint: &'static str,
    pub tip: &'static str,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// It is edited on the map.
    Hidden,
    Text,
    Prose,
    Expression,
    Number,
    /// With its default.
    Flag(bool),
    /// Typed with commas between them.
    Words,
    Numbers,
    /// Likewise, but half a path is not tried.
    Paths,
    /// Two numbers, which are given together or not at all.
    Pair(&'static [Half; 2]),
    Color,
    One(Source),
    /// With a hint, it may be left out, which differs from an empty list.
    Many(Source),
    /// A number for each name.
    Amounts(Source),
    /// A tile beside a station, or one for each item.
    Stand,
    Slots,
    /// A perk's, typed as in a file.
    Effects,
}

/// One number of a pair: its name, what it is unless it is given, and the word that follows it.
pub type Half = (&'static str, u64, &'static str);

pub struct Form<'a> {
    pub choices: Choices<'a>,
    pub faults: &'a [Fault],
}

/// One field of a form as it is being drawn.
struct Row<'a, T> {
    field: Field,
    label: String,
    tree: &'a Value,
    choices: Choices<'a>,
    fault: Option<&'a Fault>,
    /// Why what has been typed can't be taken.
    complaint: Option<String>,
    edited: Option<T>,
}

impl Form<'_> {
    /// Returns the part as edited, and the key of the field that was. `path` leads to it in the file.
    pub fn show<T: Serialize + DeserializeOwned>(
        &self,
        ui: &mut Ui,
        path: &[&str],
        part: &T,
        fields: &[Field],
    ) -> Option<(T, String)> {
        let tree = serde_json::json!(part);
        let faults: Vec<_> = self.faults.iter().filter(|fault| is_within(&fault.path, path)).collect();
        let key_of = |fault: &Fault| fault.path.get(path.len()).cloned().unwrap_or_default();
        let shown = fields
            .iter()
            .filter(|field| !matches!(field.kind, Kind::Hidden) && tree.get(field.key).is_some());
        for fault in
            faults.iter().filter(|it| !path.is_empty() && shown.clone().all(|field| field.key != key_of(it)))
        {
            complain(ui, &fault.message);
        }
        // Whatever else the format has is typed as a plain value.
        let keys = tree.as_object().into_iter().flat_map(|fields| fields.keys());
        let others = keys.filter(|&key| fields.iter().all(|field| field.key != key));
        let plain = Field { key: "", kind: Kind::Number, hint: "", tip: "" };
        let mut edited = None;
        for (key, field) in
            shown.map(|&field| (field.key, field)).chain(others.map(|key| (key.as_str(), plain)))
        {
            let (label, fault) = (label(key), faults.iter().find(|it| key_of(it) == key));
            let (choices, fault) = (self.choices, fault.copied());
            let mut row = Row { field, label, tree: &tree, choices, fault, complaint: None, edited: None };
            ui.push_id((path, key), |ui| row.show(ui, key));
            edited = edited.or(row.edited.map(|part| (part, key.into())));
        }
        edited
    }

    /// Only these fields of a part that is in no file yet. Returns it, edited or not.
    pub fn excerpt<T: Clone + Serialize + DeserializeOwned>(
        &self,
        ui: &mut Ui,
        part: &T,
        fields: &[Field],
        keys: &[&str],
    ) -> T {
        let hide = |&field: &Field| {
            if keys.contains(&field.key) { field } else { Field { kind: Kind::Hidden, ..field } }
        };
        let edited = self.show(ui, &["excerpt"], part, &fields.iter().map(hide).collect::<Vec<_>>());
        edited.map_or_else(|| part.clone(), |(part, _)| part)
    }
}

impl<T: DeserializeOwned> Row<'_, T> {
    fn show(&mut self, ui: &mut Ui, key: &str) {
        let top = ui.cursor().min;
        widgets::field(ui, &self.label.clone(), |ui| {
            ui.vertical(|ui| {
                self.control(ui, key);
                if let Some(message) = self.complaint.as_ref().or(self.fault.map(|fault| &fault.message)) {
                    complain(ui, message);
                }
            })
        });
        if !self.field.tip.is_empty() {
            let name = egui::Rect::from_min_size(top, egui::vec2(88.0, 22.0));
            ui.interact(name, ui.make_persistent_id("tip"), egui::Sense::hover())
                .on_hover_text(self.field.tip);
        }
    }

    /// The part with this value in this field.
    fn with(&self, key: &str, value: Value) -> Result<T, String> {
        let mut tree = self.tree.clone();
        tree[key] = value;
        sketch::from_tree(tree)
    }

    fn set(&mut self, key: &str, value: Value) {
        self.edited = self.with(key, value).ok();
    }
}

/// Whether `path` leads to `part` of a file, or on into it.
pub fn is_within(path: &[String], part: &[&str]) -> bool {
    path.len() >= part.len() && path.iter().zip(part).all(|(a, b)| a == b)
}

/// The key as the window spells it, and short enough for its column.
fn label(key: &str) -> String {
    capitalised(&key.replace("_per_", "/").replace('_', " ").replace("color", "colour"))
}

pub fn complain(ui: &mut Ui, message: &str) {
    let text = RichText::new(sentence(message)).small().color(palette(ui).red);
    ui.add(egui::Label::new(text).wrap());
}

/// If a row of this height would be out of sight, leaves room for it: a list may have thousands.
pub fn is_in_view(ui: &mut Ui, height: f32) -> bool {
    let size = egui::vec2(ui.available_width(), height);
    // With a margin, so that a row which is taller than it seems does not flicker at the edge.
    let is_in_view = ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size).expand(200.0));
    if !is_in_view {
        ui.allocate_space(size);
    }
    is_in_view
}
