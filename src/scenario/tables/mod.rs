//! Recipe tables: CSV from a spreadsheet, and FactorioLab's JSON. `docs/recipe-tables.md` is their manual.
//!
//! A table becomes the [`File`] that RON would have given, and is then resolved like any other. Its values
//! pass through serde's JSON tree, as those of `--set` do, so the format's own types judge them.

mod columns;
mod draft;
mod factoriolab;
mod grid;
mod numbers;
mod reading;
mod terms;
mod writing;

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

pub use self::writing::to_csv;
use super::Error;
use super::format::{File, Names};
use super::source::Source;
use super::syntax::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Csv,
    FactorioLab,
}

pub struct Table {
    /// Only the definitions are filled in.
    pub file: File,
    /// What its user should be told once, such as what was left out.
    pub notes: Vec<String>,
}

impl Layout {
    /// `None` for a file that is no table.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "csv" | "tsv" => Some(Self::Csv),
            "json" => Some(Self::FactorioLab),
            _ => None,
        }
    }

    pub fn read(self, source: &Source) -> Result<Table, Error> {
        let table = match self {
            Self::Csv => reading::read(source)?.finish(),
            Self::FactorioLab => factoriolab::read(source)?.finish(),
        };
        // The text's accents are composed already, but not those that it spells in escapes.
        let has_escapes = source.text.contains("\\u");
        Ok(if has_escapes { Table { file: composed(&table.file)?, ..table } } else { table })
    }

    /// Where each definition is written, in the shape of a RON file's outline.
    pub fn outline(self, source: &Source) -> Option<Node> {
        match self {
            Self::Csv => reading::read(source).ok().map(draft::Draft::outline),
            Self::FactorioLab => factoriolab::outline(source),
        }
    }
}

/// A table only names its items, needs and stations, so it adds to what earlier files say of them.
pub fn build_on(table: &mut File, earlier: &File) {
    fn add<T: Serialize + DeserializeOwned>(table: &mut Names<T>, earlier: &Names<T>) {
        table.retain(|name, new| {
            let Some(old) = earlier.get(name) else { return true };
            let (mut merged, said) = (tree(old), fields(new));
            let says_anything = !said.is_empty();
            for (field, value) in said {
                match (&mut merged[&field], value) {
                    (Value::Array(old), Value::Array(new)) if field == "recipes" || field == "tags" => {
                        let known: HashSet<_> = old.iter().cloned().collect();
                        old.extend(new.into_iter().filter(|name| !known.contains(name)));
                    }
                    (old, new) => *old = new,
                }
            }
            *new = serde_json::from_value(merged).expect("each field came from this type");
            says_anything
        });
    }
    add(&mut table.items, &earlier.items);
    add(&mut table.needs, &earlier.needs);
    add(&mut table.stations, &earlier.stations);
}

/// With each accent joined to its letter, as in a table.
pub fn composed(file: &File) -> Result<File, Error> {
    let text: String = tree(file).to_string().nfc().collect();
    serde_json::from_str::<Value>(&text).and_then(serde_json::from_value).map_err(Error::new)
}

/// A definition's fields by name.
type Fields = serde_json::Map<String, Value>;

fn tree(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("the format's maps have names for keys")
}

/// Those that say something.
fn fields(definition: &impl Serialize) -> Fields {
    let Value::Object(mut fields) = tree(definition) else { return Fields::new() };
    fields.retain(|_, value| match value {
        Value::Null => false,
        Value::Array(list) => !list.is_empty(),
        Value::Object(map) => !map.is_empty(),
        _ => true,
    });
    fields
}

/// The first few of some names, and a count of the rest.
fn listed(names: impl IntoIterator<Item: AsRef<str>>) -> String {
    const MOST: usize = 6;
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(MOST).map(|name| format!("`{}`", name.as_ref())).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
