//! The control for each kind of field.

use egui::{Button, Color32, RichText, Sides, Ui, vec2};
use egui_material_icons::icons;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Half, Input, Kind, Row, Source, footprint, pick};
use crate::gui::theme::palette;
use crate::gui::widgets::{add_button, remove_button};
use crate::scenario::format::Effect;
use crate::scenario::sketch;

const NARROW: f32 = 58.0;

/// A value as it is typed.
fn spelt(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

/// What is no plain number is offered as text, which is how a fraction is written.
fn number(text: &str) -> Value {
    if text.trim().is_empty() {
        Value::Null
    } else {
        serde_json::from_str(text).unwrap_or_else(|_| json!(text.trim()))
    }
}

impl<T: DeserializeOwned> Row<'_, T> {
    pub(super) fn control(&mut self, ui: &mut Ui, key: &str) {
        let (value, label) = (&self.tree[key], self.label.clone());
        let input = Input { name: &label, hint: self.field.hint, fault: self.fault, ..Input::default() };
        let text = |text: &str| if text.is_empty() { Value::Null } else { json!(text) };
        match self.field.kind {
            Kind::Hidden => {}
            Kind::Text => self.typed(ui, key, input, &spelt(value), text),
            Kind::Prose => self.typed(ui, key, Input { wraps: true, ..input }, &spelt(value), text),
            Kind::Expression => {
                self.typed(ui, key, Input { wraps: true, is_code: true, ..input }, &spelt(value), text)
            }
            Kind::Number => self.typed(ui, key, Input { width: Some(110.0), ..input }, &spelt(value), number),
            Kind::Words | Kind::Numbers | Kind::Paths => {
                let words: Vec<_> = value.as_array().into_iter().flatten().map(spelt).collect();
                let word = if matches!(self.field.kind, Kind::Numbers) { number } else { text };
                let input = Input { waits: matches!(self.field.kind, Kind::Paths), ..input };
                let list = |text: &str| {
                    text.split(',').map(str::trim).filter(|it| !it.is_empty()).map(word).collect()
                };
                self.typed(ui, key, input, &words.join(", "), list);
            }
            Kind::Effects => {
                let effects: Vec<Effect> = sketch::from_tree(value.clone()).unwrap_or_default();
                let shown = effects.iter().map(sketch::spell).collect::<Vec<_>>().join(", ");
                let read = |text: &str| sketch::read::<Vec<Effect>>(&format!("[{text}]")).map(|it| json!(it));
                let input = Input { wraps: true, is_code: true, ..input };
                if let Some(effects) = input.show(ui, &shown, &mut self.complaint, read) {
                    self.set(key, effects);
                }
            }
            Kind::Flag(usual) => {
                let mut flag = value.as_bool().unwrap_or(usual);
                if ui.checkbox(&mut flag, self.field.hint).accessible_name(&label).changed() {
                    self.set(key, json!((flag != usual).then_some(flag)));
                }
            }
            Kind::Pair(halves) => _ = ui.horizontal(|ui| self.pair(ui, key, halves)),
            Kind::Color => _ = ui.horizontal(|ui| self.color(ui, key, input)),
            Kind::One(source) => {
                let weak = || RichText::new(self.field.hint).weak().into();
                let choice = value.as_str().map_or_else(weak, |name| self.choices.text(ui, source, name));
                let button = Button::new(choice).right_text(icons::ICON_EXPAND_MORE.codepoint).truncate();
                let button =
                    ui.add(button.min_size(vec2(ui.available_width(), 22.0))).accessible_name(&label);
                if let Some(name) = pick(&button, self.choices, source, self.field.hint) {
                    self.set(key, json!(name));
                }
            }
            Kind::Many(source) => self.many(ui, key, source),
            Kind::Amounts(source) => {
                self.each_name(ui, key, source, json!(1), |row, ui, name, amount, with| {
                    let input =
                        Input { name: &format!("{label}: {name}"), width: Some(NARROW), ..Input::default() };
                    row.typed(ui, key, input, &spelt(amount), |text| with(number(text)));
                })
            }
            Kind::Stand => {
                if let Some(spot) = footprint::spot(ui, &label, self.tree, value, self.field.hint) {
                    self.set(key, spot);
                }
            }
            Kind::Slots => {
                self.each_name(ui, key, Source::Goods, json!([-1, 0]), |row, ui, name, slot, with| {
                    if let Some(spot) = footprint::spot(ui, &format!("Slot for {name}"), row.tree, slot, "") {
                        row.set(key, with(spot));
                    }
                })
            }
        }
    }

    fn typed(
        &mut self,
        ui: &mut Ui,
        key: &str,
        input: Input,
        shown: &str,
        value: impl FnOnce(&str) -> Value,
    ) {
        let mut complaint = self.complaint.take();
        let edited = input.show(ui, shown, &mut complaint, |text| self.with(key, value(text)));
        (self.edited, self.complaint) = (edited.or(self.edited.take()), complaint);
    }

    fn pair(&mut self, ui: &mut Ui, key: &str, halves: &[Half; 2]) {
        let (tree, usual) = (self.tree, halves.map(|(_, usual, _)| json!(usual)));
        for (place, &(name, _, word)) in halves.iter().enumerate() {
            let input =
                Input { name, hint: &spelt(&usual[place]), width: Some(NARROW - 14.0), ..Input::default() };
            self.typed(ui, key, input, &spelt(&tree[key][place]), |text| {
                let given = |half| if half == place { number(text) } else { tree[key][half].clone() };
                let pair =
                    [0, 1].map(|half| if given(half).is_null() { usual[half].clone() } else { given(half) });
                if text.is_empty() && pair == usual { Value::Null } else { json!(pair) }
            });
            ui.weak(word);
        }
    }

    fn color(&mut self, ui: &mut Ui, key: &str, input: Input) {
        let hex = spelt(&self.tree[key]);
        let color = Color32::from_hex(&hex).unwrap_or(palette(ui).control);
        let mut rgb = [color.r(), color.g(), color.b()];
        if ui.color_edit_button_srgb(&mut rgb).accessible_name("Pick a colour").changed() {
            self.set(key, json!(format!("#{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2])));
        }
        self.typed(ui, key, input, &hex, |text| json!((!text.is_empty()).then_some(text)));
    }

    fn many(&mut self, ui: &mut Ui, key: &str, source: Source) {
        let (value, hint) = (&self.tree[key], self.field.hint);
        let mut names = value.as_array().cloned().unwrap_or_default();
        if !hint.is_empty() && ui.checkbox(&mut value.is_null(), hint).changed() {
            self.set(key, if value.is_null() { json!([]) } else { Value::Null });
        }
        let count = names.len();
        let gone = (0..count).filter(|&place| self.line(ui, source, &spelt(&names[place]), |_, _| {})).last();
        if let Some(place) = gone {
            names.remove(place);
        }
        if !value.is_null() {
            names.extend(self.add(ui, source).map(Value::from));
        }
        if names.len() != count {
            self.set(key, json!(names));
        }
    }

    /// A map from names. `control` is given a way to make the whole map from a new value for its name.
    fn each_name(
        &mut self,
        ui: &mut Ui,
        key: &str,
        source: Source,
        usual: Value,
        control: impl Fn(&mut Self, &mut Ui, &str, &Value, &dyn Fn(Value) -> Value),
    ) {
        let entries = self.tree[key].as_object().cloned().unwrap_or_default();
        let with = |name: &str, value: Option<Value>| {
            let mut entries = entries.clone();
            match value {
                Some(value) => entries.insert(name.into(), value),
                None => entries.shift_remove(name),
            };
            Value::Object(entries)
        };
        for (name, value) in &entries {
            if self
                .line(ui, source, name, |row, ui| control(row, ui, name, value, &|it| with(name, Some(it))))
            {
                self.set(key, with(name, None));
            }
        }
        if let Some(name) = self.add(ui, source).filter(|name| !entries.contains_key(name)) {
            self.set(key, with(&name, Some(usual)));
        }
    }

    /// One name of several. Returns whether it is to be taken out.
    fn line(
        &mut self,
        ui: &mut Ui,
        source: Source,
        name: &str,
        control: impl FnOnce(&mut Self, &mut Ui),
    ) -> bool {
        if !super::is_in_view(ui, 22.0) {
            return false;
        }
        let text = self.choices.text(ui, source, name);
        let right = |ui: &mut Ui| {
            let is_removed = remove_button(ui, &format!("{name} from {}", self.label));
            control(self, ui);
            is_removed
        };
        Sides::new().height(22.0).shrink_left().truncate().show(ui, |ui| ui.label(text), right).1
    }

    fn add(&self, ui: &mut Ui, source: Source) -> Option<String> {
        pick(
            &add_button(ui, "Add").accessible_name(format!("Add to {}", self.label)),
            self.choices,
            source,
            "",
        )?
    }
}
