//! Changes to a scenario's values that leave its file alone: `--seed` and `--set`.
//!
//! They are made to the file as read, turned into a tree of plain values. That tree has every field,
//! written or not, and every included definition, so a path reaches all of them alike.

use std::fmt;
use std::str::FromStr;

use serde_json::{Value, json};

use super::Error;
use super::format::File;
use super::syntax::{Node, Shape};
use crate::analysis::Unknown;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    pub seed: Option<u64>,
    /// Applied in order.
    pub settings: Vec<Setting>,
}

/// One new value, written `recipes.cook.ticks=15`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Fields, keys, and the indices or names of list entries, joined by dots.
    pub path: String,
    /// As in a file, except that text needs no quotes.
    pub value: String,
}

impl Overrides {
    pub(super) fn apply(&self, file: File) -> Result<File, Error> {
        let file = self.settings.iter().try_fold(file, |file, setting| {
            setting.apply(&file).map_err(|cause| Error::new(format!("can't set `{setting}`: {cause}")))
        })?;
        Ok(File { seed: self.seed.or(file.seed), ..file })
    }

    /// The file that an error shows is not quite the one that was run, so it must say so.
    pub(crate) fn disclose(&self, error: Error) -> Error {
        let seed = self.seed.map(|seed| format!("seed={seed}"));
        let changes = self.settings.iter().map(Setting::to_string).chain(seed);
        changes.fold(error, |error, change| error.noting(format!("after setting `{change}`")))
    }
}

impl Setting {
    fn apply(&self, file: &File) -> Result<File, String> {
        let mut tree = serde_json::to_value(file).map_err(|error| error.to_string())?;
        let mut fresh_key = None;
        let place = descend(&mut tree, &self.path, &mut fresh_key)?;
        if ["include", "version"].contains(&self.path.split('.').next().unwrap_or_default()) {
            return Err("it is read before any value is set".to_owned());
        }
        *place = Node::parse(&self.value).map_or(json!(self.value), |node| to_value(&node, &self.value));
        let is_text = place.is_string();
        // A recipe has one time, in whichever unit was given last.
        if let ("recipes", Some((recipe, unit @ ("ticks" | "seconds")))) =
            self.path.split_once('.').map_or(("", None), |(section, rest)| (section, rest.rsplit_once('.')))
            && let Some(recipe) = tree["recipes"].get_mut(recipe)
        {
            recipe[if unit == "ticks" { "seconds" } else { "ticks" }] = Value::Null;
        }
        let read = |tree: &Value| <File as serde::Deserialize>::deserialize(tree);
        let error = match read(&tree) {
            Ok(file) => return Ok(file),
            Err(error) => error.to_string(),
        };
        // `name=2024` is text after all.
        if !is_text && let Ok(place) = descend(&mut tree, &self.path, &mut None) {
            *place = json!(self.value);
        }
        read(&tree).map_err(|_| match fresh_key {
            Some(unknown) if error.starts_with("unknown field") => unknown.to_string(),
            _ => plain(error),
        })
    }
}

/// Serde names the Rust type that it wanted.
pub(super) fn plain(error: String) -> String {
    match error.rsplit_once("expected ") {
        Some((_, "f64")) => "expected a number".to_owned(),
        Some((_, "u8" | "u16" | "u32" | "u64" | "usize")) => {
            "expected a whole number in range, from 0 up".to_owned()
        }
        Some((_, "i16" | "i32")) => "expected a whole number in range".to_owned(),
        _ => error,
    }
}

/// The value at a path. Its last step may be a new key, and then `fresh_key` is the error if that is wrong.
fn descend<'a>(
    tree: &'a mut Value,
    path: &str,
    fresh_key: &mut Option<Unknown>,
) -> Result<&'a mut Value, String> {
    if path.is_empty() {
        return Ok(tree);
    }
    // A name may have dots of its own.
    let after = |name: &str| {
        path.strip_prefix(name).and_then(|rest| rest.strip_prefix('.').or(rest.is_empty().then_some("")))
    };
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    match tree {
        Value::Object(fields) => {
            let matching = fields.keys().filter_map(|key| Some((key.clone(), after(key)?)));
            let (key, rest) = match matching.max_by_key(|(key, _)| key.len()) {
                Some(found) => found,
                None if let Some(variant) = variant_of(fields) => (variant, path),
                None => {
                    let unknown = Unknown::new("field or name", step, fields.keys().map(String::as_str));
                    if !rest.is_empty() {
                        return Err(unknown.to_string());
                    }
                    *fresh_key = Some(unknown);
                    (step.to_owned(), rest)
                }
            };
            descend(fields.entry(key).or_insert(Value::Null), rest, fresh_key)
        }
        Value::Array(entries) => {
            let names =
                || entries.iter().enumerate().filter_map(|(index, it)| Some((index, it["name"].as_str()?)));
            let named = names().find_map(|(index, name)| Some((index, after(name)?)));
            let (index, rest) = match (named, step.parse::<usize>()) {
                (Some(found), _) => found,
                (None, Ok(index)) if index < entries.len() => (index, rest),
                (None, Ok(index)) => {
                    return Err(format!(
                        "there is no entry {index} in a list of {}, counted from 0",
                        entries.len()
                    ));
                }
                (None, Err(_)) => return Err(Unknown::new("entry", step, names().map(|it| it.1)).to_string()),
            };
            descend(&mut entries[index], rest, fresh_key)
        }
        _ => Err(format!("there is no `{step}` in it; set the whole value")),
    }
}

/// The `Generated` of `map.Generated.size`, which a path may leave out.
fn variant_of(fields: &serde_json::Map<String, Value>) -> Option<String> {
    let is_variant = |key: &&String| super::format::is_variant(key);
    fields.keys().find(is_variant).filter(|_| fields.len() == 1).cloned()
}

/// The same value as serde's JSON would hold it.
fn to_value(node: &Node, source: &str) -> Value {
    let values = || node.children.iter().map(|child| to_value(child, source));
    let keys = node.children.iter().filter_map(|child| Some(child.key.as_ref()?.0.clone()));
    let is_list = node.children.first().is_some_and(|child| child.key.is_none());
    let contents =
        || if is_list { values().collect() } else { keys.clone().zip(values()).collect::<Value>() };
    match &node.shape {
        Shape::Text(text) => json!(text),
        Shape::Atom => match &source[node.span.clone()] {
            "None" => Value::Null,
            word => serde_json::from_str(&word.replace('_', "")).unwrap_or_else(|_| json!(word)),
        },
        Shape::Some => to_value(&node.children[0], source),
        Shape::List => values().collect(),
        Shape::Record(name) if is_list && node.children.len() == 1 => json!({ name: values().next() }),
        Shape::Record(name) if !name.is_empty() => json!({ name: contents() }),
        Shape::Map | Shape::Record(_) => contents(),
    }
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(path, value)| (path.trim(), value.trim())) {
            Some((path, value)) if !path.is_empty() => {
                Ok(Self { path: path.to_owned(), value: value.to_owned() })
            }
            _ => Err("write PATH=VALUE, as in recipes.cook.ticks=15"),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}
