//! The entries of the lists that set a world up. All but a room's are also the fields of a command.

use serde::{Deserialize, Serialize};

use super::{Names, Number};
use crate::base::Tile;
use crate::defs::{Priority, Reveal};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub at: Tile,
    pub kind: Option<String>,
    pub name: Option<String>,
    pub locked: Option<bool>,
    #[serde(default)]
    pub cost: Names<Number>,
    pub open_ticks: Option<Number>,
    pub crew: Option<u32>,
    pub tires: Option<String>,
    pub perk: Option<String>,
    pub reveals: Option<Vec<Reveal>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    pub at: Tile,
    pub allow: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    pub kind: String,
    pub at: Option<Tile>,
    /// In place of a tile, here and below: the name or kind of the rooms to find a place in.
    pub room: Option<String>,
    pub count: Option<u64>,
    pub name: Option<String>,
    pub turn: Option<i32>,
    pub recipe: Option<String>,
    pub priority: Option<Priority>,
    pub on: Option<bool>,
    /// It has yet to be built, if it has a price.
    pub site: Option<bool>,
    pub cycles: Option<u64>,
    /// It lies in a locked room, and appears when that opens.
    pub hidden: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Belt {
    pub path: Vec<Tile>,
    pub ticks: Option<Number>,
    pub filter: Option<Vec<String>>,
    pub under: Option<bool>,
    /// These stay belt tiles though they lie in a zone, as when a belt across it has been cut.
    pub unlinked: Option<Ends>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ends {
    Start,
    End,
    Both,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub from: Option<Tile>,
    pub to: Option<Tile>,
    pub room: Option<String>,
    pub size: Option<(u16, u16)>,
    pub name: Option<String>,
    pub accepts: Option<Vec<String>>,
    pub stack: Option<u32>,
    pub priority: Option<Priority>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub from: String,
    pub to: String,
    pub items: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub item: String,
    pub count: Option<u64>,
    pub at: Option<Tile>,
    pub onto: Option<Tile>,
    pub into: Option<String>,
    pub room: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colonist {
    pub at: Option<Tile>,
    pub room: Option<String>,
    pub count: Option<u64>,
    pub name: Option<String>,
    #[serde(default)]
    pub groups: Vec<String>,
    #[serde(default)]
    pub priorities: Names<Priority>,
    #[serde(default)]
    pub never: Vec<String>,
    pub speed: Option<Number>,
    pub carry: Option<u32>,
}

/// The word in a colonist's `never` that is not a kind of station.
pub const HAUL: &str = "haul";
