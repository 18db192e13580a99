//! Parts of a file on their own, as a field of a form shows and reads them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::scenario::export::layout::Layout;
use crate::scenario::overrides::plain;
use crate::scenario::source::Source;
use crate::scenario::syntax::Spelt;

/// On one line, with nothing that goes without saying.
pub fn spell(part: &impl Serialize) -> String {
    let Spelt { text, outline } = Spelt::of(part);
    Layout { source: &text }.line(&outline)
}

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    if text.trim().is_empty() {
        return Err("there is nothing here".into());
    }
    let read = Source::new("", text).and_then(|source| source.parse());
    read.map_err(|error| error.message().replace("the file ends", "it ends"))
}

/// From the plain values that `serde_json::to_value` gives.
pub fn from_tree<T: DeserializeOwned>(tree: serde_json::Value) -> Result<T, String> {
    serde_json::from_value(tree).map_err(|error| plain(error.to_string()))
}
