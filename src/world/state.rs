//! Everything that the future depends on, besides the definitions and the terrain.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{
    Colonist, Command, Death, Filter, Item, Jobs, Placement, Policy, Pool, Record, Score, Station, Storage,
    Store,
};
use crate::base::{
    Catalog, ColonistId, Id, ItemId, Lookup, Ratio, Rect, RoomId, RouteId, StationId, Table, Tick, Tile,
    ZoneId,
};
use crate::defs::{Defs, ItemKindId, NeedId, PerkId, RecipeId, RoomKindId, StationKindId, Terms};

/// The most colonists that a world may have.
pub const MAX_COLONISTS: u32 = 200_000;

/// The most items that may be given to a world, as `stock` or by command.
pub const MAX_GIVEN: u64 = 5_000_000;

/// All that changes as a world runs, but for its terrain and belts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub tick: Tick,
    pub seed: u64,
    pub policy: Policy,
    pub rooms: Table<RoomId, Room>,
    /// The locked rooms, in the order in which they come on offer.
    pub locked: Vec<RoomId>,
    /// The doors that are not for everyone, and the names, ids and groups that they allow.
    pub doors: BTreeMap<Tile, Vec<String>>,
    pub zones: Table<ZoneId, Zone>,
    pub routes: Table<RouteId, Route>,
    pub stations: Table<StationId, Station>,
    pub colonists: Table<ColonistId, Colonist>,
    pub jobs: Jobs,
    /// The items on the floor, in zones or not. No pile is empty.
    pub piles: Lookup<Tile, Store>,
    pub counters: Counters,
    /// The commands still to come, in order.
    pub script: VecDeque<(Tick, Command)>,
    /// Those that wait until their tick has come to rest, as a person's do.
    #[serde(default)]
    pub then: VecDeque<(Tick, Command)>,
    /// One for each pooled item.
    #[serde(default)]
    pub pools: BTreeMap<ItemKindId, Pool>,
    /// The stations that lie in locked rooms, and come to exist when those open.
    #[serde(default)]
    pub hidden: Vec<Placement>,
    #[serde(default)]
    pub score: Score,
    /// Those that are held, in the order gained. One may come twice, and then counts twice.
    #[serde(default)]
    pub perks: Vec<PerkId>,
    /// The highest `speed` above 1 of any colonist so far, for which the buffers of stations with a stand
    /// are sized. It never falls, so no departure leaves one too full.
    #[serde(default)]
    pub top_speed: Option<Ratio>,
}

/// Connected floor, bounded by walls, water and doors.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    /// Its own name first, then those of rooms merged into it, which expressions may still use.
    pub names: Vec<String>,
    pub kind: Option<RoomKindId>,
    /// They matter only while it is locked.
    #[serde(default)]
    pub terms: Terms,
}

impl Room {
    pub fn name(&self) -> Option<&str> {
        self.names.first().map(String::as_str)
    }
}

/// Zones don't overlap. One stores only on the floor in its area that no station or belt is using.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub name: Option<String>,
    pub area: Rect,
    pub storage: Storage,
    pub since: Tick,
}

/// Sends what is made in one room to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub from: RoomId,
    pub to: RoomId,
    pub items: Filter,
}

/// Totals since tick 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counters {
    pub items: Catalog<ItemKindId, ItemFlow>,
    pub items_ever: u64,
    pub satisfied: Catalog<NeedId, u64>,
    pub hauls: u64,
    pub cancelled: u64,
    pub refused: u64,
    pub unlocked: u64,
    /// Steps of walks that are over; [`World::walked`](super::World::walked) adds those under way.
    pub steps: u64,
    /// Kept so that no counter falls when a station or colonist goes.
    pub removed: Vec<RemovedStation>,
    pub dismissed: Vec<DismissedColonist>,
    #[serde(default)]
    pub died: u64,
    /// Cycles finished, by recipe, up to the last that has any.
    #[serde(default)]
    pub cycles: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemFlow {
    pub given: u64,
    pub produced: u64,
    pub consumed: u64,
    /// On stations, rooms and belts.
    #[serde(default)]
    pub spent: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemovedStation {
    pub id: StationId,
    pub kind: StationKindId,
    pub name: Option<String>,
    /// Complete up to its removal.
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DismissedColonist {
    pub id: ColonistId,
    pub name: Option<String>,
    pub done: u64,
    /// `None` for one who was sent away.
    #[serde(default)]
    pub death: Option<Death>,
}

impl Counters {
    pub(super) fn new(defs: &Defs) -> Self {
        Self {
            items: defs.items.map(|_| ItemFlow::default()),
            satisfied: defs.needs.map(|_| 0),
            ..Self::default()
        }
    }

    #[inline(always)]
    pub(super) fn count_cycle(&mut self, recipe: RecipeId) {
        match self.cycles.get_mut(recipe.index()) {
            Some(cycles) => *cycles = cycles.wrapping_add(1),
            None => self.count_first_cycle(recipe),
        }
    }

    #[cold]
    fn count_first_cycle(&mut self, recipe: RecipeId) {
        self.cycles.resize(recipe.index(), 0);
        self.cycles.push(1);
    }

    pub(super) fn mint(&mut self, kind: ItemKindId) -> Item {
        self.items_ever += 1;
        Item { id: ItemId::from_index(self.items_ever as usize - 1), kind }
    }
}

impl ItemFlow {
    /// How many exist, wherever they are.
    pub fn stock(&self) -> u64 {
        self.given + self.produced - self.consumed - self.spent
    }
}
