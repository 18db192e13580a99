//! Everything that a person or a script can do to a world. `sim` carries commands out.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::PolicyChange;
use crate::base::{BeltId, Ratio, RouteId, Tile};
use crate::defs::{Defs, ItemKindId, Priority, RecipeId, RoomKindId, StationKindId, Terms};

/// Stations, colonists, rooms and zones are looked up when the command runs, by name or by id
/// (`"S9"`), since a script may name one that doesn't exist yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Command {
    Place(Placement),
    Belt(BeltSpec),
    Zone(ZoneSpec),
    Route(RouteSpec),
    /// Sets who may use a door, and first makes one if the tile is wall or floor.
    Door(DoorSpec),
    Give(Gift),
    Spawn(Arrival),
    /// Removes the station on the tile, or else the belt tile, the zone or the door.
    Remove {
        at: Tile,
    },
    Dig {
        at: Tile,
    },
    Wall {
        at: Tile,
    },
    /// Opens a room that is free, and begins to open one that has a price. `Remove` calls that off.
    Unlock {
        at: Tile,
        /// How many to send, if it takes work; `None` for one.
        #[serde(default)]
        crew: Option<u32>,
    },
    /// `station` may also be a kind, for all of that kind; so too in the next two.
    Switch {
        station: String,
        on: bool,
    },
    /// `None` unpins it.
    SetRecipe {
        station: String,
        recipe: Option<RecipeId>,
    },
    /// `None` goes back to its kind's.
    SetPriority {
        station: String,
        priority: Option<Priority>,
    },
    Dismiss {
        colonist: String,
    },
    Prefer {
        colonist: String,
        preferences: Preferences,
    },
    SetBelt {
        belt: BeltId,
        ticks: Ratio,
        filter: Filter,
    },
    RemoveBelt {
        belt: BeltId,
    },
    SetZone {
        zone: String,
        storage: Storage,
    },
    RemoveZone {
        zone: String,
    },
    RemoveRoute {
        route: RouteId,
    },
    SetPolicy(PolicyChange),
}

/// A station to be placed, by the top left tile of its body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub kind: StationKindId,
    pub at: Tile,
    pub name: Option<String>,
    pub turn: u8,
    pub recipe: Option<RecipeId>,
    /// A deposit stands by for good after this many.
    #[serde(default)]
    pub cycles: Option<u64>,
}

impl Placement {
    pub fn new(kind: StationKindId, at: Tile) -> Self {
        Self { kind, at, name: None, turn: 0, recipe: None, cycles: None }
    }
}

/// A belt to be laid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeltSpec {
    /// Ends and corners.
    pub path: Vec<Tile>,
    pub ticks: Ratio,
    pub filter: Filter,
    /// Only the two ends are belt tiles.
    #[serde(default)]
    pub under: bool,
}

/// A zone to be marked out, by two opposite corners.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneSpec {
    pub from: Tile,
    pub to: Tile,
    pub name: Option<String>,
    pub storage: Storage,
}

/// What a zone keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Storage {
    pub accepts: Filter,
    /// Items to a tile.
    pub stack: u32,
    pub priority: Priority,
}

/// Sends what is made in one room to another, each given by name or id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RouteSpec {
    pub from: String,
    pub to: String,
    pub items: Filter,
}

/// A door, and who may use it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorSpec {
    pub at: Tile,
    /// Colonists' names, ids or groups; `None` for everyone.
    pub allow: Option<Vec<String>>,
}

/// Items that come from nowhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gift {
    pub item: ItemKindId,
    pub count: u64,
    pub to: Recipient,
}

/// Where the items of a [`Gift`] go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Recipient {
    /// The nearest free tiles of that room. What doesn't fit piles up on the tile itself.
    At(Tile),
    /// All in one pile on that tile, whatever is there.
    Onto(Tile),
    /// A station's input buffer.
    Into(String),
    /// The store of a pooled item, which gets it whatever the recipient.
    Store,
}

/// Colonists who are alike, and where they appear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub at: Tile,
    pub count: u32,
    pub name: Option<String>,
    /// Of their work, and not of their walking.
    #[serde(default = "Ratio::one")]
    pub speed: Ratio,
    pub groups: Vec<String>,
    pub preferences: Preferences,
    #[serde(default = "super::colonist::usual_carry")]
    pub carry: u32,
}

impl Arrival {
    /// So many nameless colonists, with nothing special about them.
    pub fn new(at: Tile, count: u32) -> Self {
        Self {
            at,
            count,
            name: None,
            speed: Ratio::ONE,
            carry: 1,
            groups: Vec::new(),
            preferences: Preferences::default(),
        }
    }
}

/// How one colonist chooses work.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preferences {
    /// Replaces the priority of working at and of supplying stations of these kinds.
    pub priorities: BTreeMap<StationKindId, Priority>,
    pub never_works_at: BTreeSet<StationKindId>,
    pub never_hauls: bool,
}

/// An entry of a scenario's `rooms`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomSpec {
    pub at: Tile,
    pub kind: Option<RoomKindId>,
    pub name: Option<String>,
    pub locked: bool,
    pub terms: Terms,
}

/// Which kinds of item may pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Filter {
    #[default]
    All,
    Only(BTreeSet<ItemKindId>),
}

/// Out of line, so that testing a filter which admits all takes a single comparison.
#[inline(never)]
fn has(items: &BTreeSet<ItemKindId>, item: ItemKindId) -> bool {
    items.contains(&item)
}

impl Filter {
    #[inline(always)]
    pub fn admits(&self, item: ItemKindId) -> bool {
        match self {
            Self::All => true,
            Self::Only(items) => has(items, item),
        }
    }

    /// The items that it names, which for `All` are none.
    pub fn listed(&self) -> impl Iterator<Item = ItemKindId> {
        let items = match self {
            Self::All => None,
            Self::Only(items) => Some(items),
        };
        items.into_iter().flatten().copied()
    }
}

impl Default for Storage {
    fn default() -> Self {
        Self { accepts: Filter::All, stack: 1, priority: 0 }
    }
}

impl Command {
    /// The word that a script uses for it.
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Place(_) => "Place",
            Self::Belt(_) => "Belt",
            Self::Zone(_) => "Zone",
            Self::Route(_) => "Route",
            Self::Door(_) => "Door",
            Self::Give(_) => "Give",
            Self::Spawn(_) => "Spawn",
            Self::Remove { .. } => "Remove",
            Self::Dig { .. } => "Dig",
            Self::Wall { .. } => "Wall",
            Self::Unlock { .. } => "Unlock",
            Self::Switch { .. } => "Switch",
            Self::SetRecipe { .. } => "SetRecipe",
            Self::SetPriority { .. } => "SetPriority",
            Self::Dismiss { .. } => "Dismiss",
            Self::Prefer { .. } => "Prefer",
            Self::SetBelt { .. } => "SetBelt",
            Self::RemoveBelt { .. } => "RemoveBelt",
            Self::SetZone { .. } => "SetZone",
            Self::RemoveZone { .. } => "RemoveZone",
            Self::RemoveRoute { .. } => "RemoveRoute",
            Self::SetPolicy(_) => "SetPolicy",
        }
    }

    /// In a few words, such as `Place stove at (3, 4)`.
    pub fn describe(&self, defs: &Defs) -> String {
        let verb = self.verb();
        match self {
            command if !command.is_sound(defs) => verb.into(),
            Self::Place(it) => format!("Place {} at {}", defs.stations[it.kind].name, it.at),
            Self::Belt(it) if let Some(start) = it.path.first() => format!("Lay a belt from {start}"),
            Self::Belt(_) => "Lay a belt".into(),
            Self::Zone(it) => format!("Zone {} to {}", it.from, it.to),
            Self::Route(it) => format!("Route {} to {}", it.from, it.to),
            Self::Door(it) => format!("Set the door at {}", it.at),
            Self::Give(it) => format!("Give {} {}", it.count, defs.items[it.item].name),
            Self::Spawn(it) => format!("Spawn {} at {}", it.count, it.at),
            Self::Unlock { at, crew: Some(crew) } => format!("Unlock at {at} with a crew of {crew}"),
            Self::Remove { at } | Self::Dig { at } | Self::Wall { at } | Self::Unlock { at, .. } => {
                format!("{verb} at {at}")
            }
            Self::Switch { station, on } => format!("Switch {station} {}", if *on { "on" } else { "off" }),
            Self::SetRecipe { station, .. } => format!("Set the recipe of {station}"),
            Self::SetPriority { station, .. } => format!("Set the priority of {station}"),
            Self::Dismiss { colonist } => format!("Dismiss {colonist}"),
            Self::Prefer { colonist, .. } => format!("Set the preferences of {colonist}"),
            Self::SetBelt { belt, .. } => format!("Change {belt}"),
            Self::SetZone { zone, .. } => format!("Change {zone}"),
            Self::RemoveBelt { belt } => format!("Remove {belt}"),
            Self::RemoveZone { zone } => format!("Remove {zone}"),
            Self::RemoveRoute { route } => format!("Remove {route}"),
            Self::SetPolicy(change) => change.describe(),
        }
    }
}
