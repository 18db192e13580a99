//! Turns the names of definitions into ids.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use indexmap::IndexMap;

use crate::analysis::Unknown;
use crate::base::Id;
use crate::defs::{ItemKindId, NeedId, PerkId, RecipeId, RoomKindId, StationKindId};
use crate::scenario::format::{self, File, Names};
use crate::scenario::problem::{Checked, Problem, Within};

/// The names that a file defines. A definition's id is its place in its section.
pub struct Scope<'a> {
    pub items: Section<'a, ItemKindId, format::Item>,
    pub tags: Cow<'a, Tags>,
    pub needs: Section<'a, NeedId, format::Need>,
    pub recipes: Section<'a, RecipeId, format::Recipe>,
    pub stations: Section<'a, StationKindId, format::Station>,
    pub room_kinds: Section<'a, RoomKindId, format::Looks>,
    pub perks: Section<'a, PerkId, format::Perk>,
    pub game: &'a format::Game,
}

pub struct Section<'a, I, T> {
    what: &'static str,
    pub entries: &'a Names<T>,
    id: PhantomData<I>,
}

/// Each tag and its members. Their ids follow those of the items.
type Tags = IndexMap<String, Vec<ItemKindId>>;

pub fn tags_of(file: &File) -> Tags {
    let mut tags = Tags::new();
    for (index, item) in file.items.values().enumerate() {
        item.tags.iter().for_each(|tag| tags.entry(tag.clone()).or_default().push(Id::from_index(index)));
    }
    tags
}

impl<'a> Scope<'a> {
    pub fn new(file: &'a File) -> Self {
        Self::with_tags(file, Cow::Owned(tags_of(file)))
    }

    /// Takes no time, however large the file.
    pub fn with_tags(file: &'a File, tags: Cow<'a, Tags>) -> Self {
        Self {
            items: Section::new("item", &file.items),
            tags,
            needs: Section::new("need", &file.needs),
            recipes: Section::new("recipe", &file.recipes),
            stations: Section::new("station kind", &file.stations),
            room_kinds: Section::new("room kind", &file.room_kinds),
            perks: Section::new("perk", &file.perks),
            game: &file.game,
        }
    }
}

impl<'a, I: Id, T> Section<'a, I, T> {
    fn new(what: &'static str, entries: &'a Names<T>) -> Self {
        Self { what, entries, id: PhantomData }
    }

    pub fn id(&self, name: &str) -> Result<I, Unknown> {
        let index = self.entries.get_index_of(name);
        index
            .map(I::from_index)
            .ok_or_else(|| Unknown::new(self.what, name, self.entries.keys().map(String::as_str)))
    }

    pub fn optional(&self, name: Option<&str>) -> Result<Option<I>, Unknown> {
        name.map(|name| self.id(name)).transpose()
    }

    pub fn ids<C: FromIterator<I>>(&self, names: &[String]) -> Checked<C> {
        names.iter().map(|name| self.id(name).within(name)).collect()
    }

    pub fn keys<V: Copy>(&self, map: &Names<V>) -> Checked<BTreeMap<I, V>> {
        map.iter().map(|(name, &value)| Ok((self.id(name).within(name)?, value))).collect()
    }
}

/// A name that is being given to something. An expression must be able to say it.
pub fn new_name(name: &str) -> Checked<String> {
    if name.is_empty() {
        Err(Problem::new("a name can't be empty"))
    } else if name.contains([',', '(', ')']) {
        Err(Problem::new(format!("the name `{name}` can't have commas or parentheses in it")))
    } else {
        Ok(name.to_owned())
    }
}

pub fn name_field(name: Option<&str>) -> Checked<Option<String>> {
    name.map(new_name).transpose().within("name")
}
