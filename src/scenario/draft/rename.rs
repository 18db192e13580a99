//! Renaming a definition, and every mention of it.
//!
//! The file is searched as a tree of plain values, by the names of its fields, so a field that is called
//! as others of its kind are is followed wherever it stands.

use serde_json::{Map, Value};

use super::{Draft, Inherited, Section};
use crate::scenario::resolve::new_name;
use crate::world::StationState;

impl Section {
    /// Whether the text, list or keys in `field` are such names. `owner` is the field that it lies in.
    #[rustfmt::skip]
    fn is_named_by(self, owner: &str, field: &str) -> bool {
        let is_of_room = owner == "rooms" || owner == "modules";
        let fields: &[&str] = match self {
            Self::Items => &[
                "item", "items", "inputs", "outputs", "chances", "slots", "input_cap", "output_cap", "cost",
                "belt_cost", "Gift", "rise", "upkeep", "filter", "accepts", "targets",
            ],
            Self::Recipes => &["recipe", "recipes", "UnlockRecipe"],
            Self::Needs => &["satisfies", "needs", "tires", "Abolish", "NeedAt"],
            Self::Stations if field == "kind" => return !is_of_room && owner != "Generated",
            Self::Stations => {
                &["station", "stations", "into", "priorities", "never", "StationSpeed", "UnlockStation"]
            }
            Self::RoomKinds if field == "kind" => return is_of_room,
            Self::RoomKinds => &["room", "rooms", "room_kinds"],
            Self::Perks => &["perk", "perks"],
        };
        fields.contains(&field)
    }

    /// Whether this argument of this measure is such a name.
    fn is_argument(self, measure: &str, place: usize) -> bool {
        match (self, measure, place) {
            (Self::Items, "produced" | "consumed" | "spent" | "stock", 0) | (Self::Items, "cause", 2) => true,
            (Self::RoomKinds, "open", 0) | (Self::Perks, "perk", 0) => true,
            (Self::Needs, "satisfied" | "needing", 0) => true,
            (Self::Stations, "cycles" | "time" | "stations" | "sites" | "cause", 0)
            | (Self::Stations, "stock", 1) => true,
            (Self::Stations, _, 0) => StationState::ALL.iter().any(|state| state.name() == measure),
            _ => false,
        }
    }
}

impl Draft {
    /// Included definitions that mention it are overridden in this file, so that they can follow.
    pub fn rename(
        &mut self,
        section: Section,
        old: &str,
        new: &str,
        inherited: &Inherited,
    ) -> Result<(), String> {
        let noun = section.noun();
        new_name(new).map_err(|problem| problem.message)?;
        if let Some(home) = inherited.home(section, old) {
            return Err(format!("`{old}` comes from `{home}`, and can only be renamed there"));
        } else if section.has(self.file(), new) || section.has(&inherited.file, new) {
            return Err(format!("another {noun} is called `{new}`"));
        }
        let renaming = Renaming { section, old, new };
        let (mut tree, theirs) = (serde_json::json!(self.file()), serde_json::json!(inherited.file));
        renaming.follow_fields(&mut tree, "");
        for field in Section::ALL.map(Section::field) {
            for (name, before) in theirs[field].as_object().into_iter().flatten() {
                let mut after = before.clone();
                renaming.follow_fields(&mut after, field);
                if after != *before && tree[field].get(name).is_none() {
                    tree[field][name] = after;
                }
            }
        }
        let renamed = serde_json::from_value(tree).map_err(|error| error.to_string())?;
        self.edit(&format!("Rename {noun}"), |file| *file = renamed);
        Ok(())
    }
}

struct Renaming<'a> {
    section: Section,
    old: &'a str,
    new: &'a str,
}

impl Renaming<'_> {
    /// `value` is, or is in, the field called `field`, and that is in `owner`.
    fn follow(&self, value: &mut Value, owner: &str, field: &str) {
        let is_definitions = owner.is_empty() && Section::ALL.iter().any(|it| it.field() == field);
        let is_mention = self.section.is_named_by(owner, field);
        match value {
            Value::String(text) if owner == "expect" || ["win", "lose", "when"].contains(&field) => {
                *text = self.in_expression(text)
            }
            Value::String(text) if is_mention && text == self.old => *text = self.new.into(),
            Value::Array(entries) => {
                entries.iter_mut().for_each(|entry| self.follow_entry(entry, owner, field))
            }
            Value::Object(entries) if is_definitions || is_mention => {
                self.rename_key(entries, is_mention);
                // A definition's own name is no field, whatever it is.
                entries.values_mut().filter(|_| is_definitions).for_each(|it| self.follow_fields(it, field));
            }
            _ => self.follow_fields(value, field),
        }
    }

    /// The records of a list have fields, where a map of the same name has keys.
    fn follow_entry(&self, entry: &mut Value, owner: &str, field: &str) {
        if entry.is_object() { self.follow_fields(entry, field) } else { self.follow(entry, owner, field) }
    }

    fn follow_fields(&self, record: &mut Value, owner: &str) {
        for (field, value) in record.as_object_mut().into_iter().flatten() {
            self.follow(value, owner, field);
        }
    }

    fn rename_key(&self, entries: &mut Map<String, Value>, is_mention: bool) {
        if is_mention && entries.contains_key(self.old) {
            let renamed = |(key, value)| (if key == self.old { self.new.into() } else { key }, value);
            *entries = std::mem::take(entries).into_iter().map(renamed).collect();
        }
    }

    /// A name has no commas or parentheses, so a measure's arguments are what lies between those.
    fn in_expression(&self, text: &str) -> String {
        let (mut measure, mut place) = ("", 0);
        let piece = |piece| {
            let words = str::trim_end_matches(piece, [',', '(', ')']).trim();
            let is_meant =
                words == self.old && !piece.ends_with('(') && self.section.is_argument(measure, place);
            (measure, place) = match piece.chars().next_back() {
                Some('(') => (words.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default(), 0),
                Some(',') => (measure, place + 1),
                _ => ("", 0),
            };
            if is_meant { piece.replacen(self.old, self.new, 1) } else { piece.into() }
        };
        text.split_inclusive([',', '(', ')']).map(piece).collect()
    }
}
