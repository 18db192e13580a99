//! The maps of a file that hold definitions, as one thing to choose among.

use crate::scenario::format::{File, Looks};

/// A kind of definition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Section {
    Items,
    #[default]
    Recipes,
    Stations,
    Needs,
    RoomKinds,
    Perks,
}

impl Section {
    pub const ALL: [Self; 6] =
        [Self::Items, Self::Recipes, Self::Stations, Self::Needs, Self::RoomKinds, Self::Perks];

    /// The field of the file that holds them.
    pub const fn field(self) -> &'static str {
        ["items", "recipes", "stations", "needs", "room_kinds", "perks"][self as usize]
    }

    pub const fn noun(self) -> &'static str {
        ["item", "recipe", "station", "need", "room kind", "perk"][self as usize]
    }

    pub fn names(self, file: &File) -> Vec<&String> {
        match self {
            Self::Items => file.items.keys().collect(),
            Self::Recipes => file.recipes.keys().collect(),
            Self::Stations => file.stations.keys().collect(),
            Self::Needs => file.needs.keys().collect(),
            Self::RoomKinds => file.room_kinds.keys().collect(),
            Self::Perks => file.perks.keys().collect(),
        }
    }

    pub fn count(self, file: &File) -> usize {
        [
            file.items.len(),
            file.recipes.len(),
            file.stations.len(),
            file.needs.len(),
            file.room_kinds.len(),
            file.perks.len(),
        ][self as usize]
    }

    pub fn has(self, file: &File, name: &str) -> bool {
        self.looks(file, name).is_some()
    }

    /// `None` if the file does not define it.
    pub fn looks(self, file: &File, name: &str) -> Option<Looks> {
        match self {
            Self::Items => file.items.get(name).map(|it| it.looks()),
            Self::Recipes => file.recipes.get(name).map(|it| it.looks()),
            Self::Stations => file.stations.get(name).map(|it| it.looks()),
            Self::Needs => file.needs.get(name).map(|it| it.looks()),
            Self::RoomKinds => file.room_kinds.get(name).cloned(),
            Self::Perks => file.perks.get(name).map(|it| it.looks()),
        }
    }
}
