//! Values that are read more strictly, or refused more helpfully, than serde's own.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use indexmap::IndexMap;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A map from names, in the order written. RON itself would let the last of two equal keys win.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Names<T>(pub IndexMap<String, T>);

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<T> Deref for Names<T> {
    type Target = IndexMap<String, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Names<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T> FromIterator<(String, T)> for Names<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Names<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(NamesVisitor(PhantomData))
    }
}

struct NamesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamesVisitor<T> {
    type Value = Names<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map from names")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Names<T>, A::Error> {
        let mut names = Names::default();
        while let Some(name) = access.next_key::<String>()? {
            if names.contains_key(&name) {
                return Err(de::Error::custom(format!("`{name}` is given twice")));
            }
            names.insert(name, access.next_value()?);
        }
        Ok(names)
    }
}
