//! All that takes a pass over the world, worked out on another thread. It holds only what a player may know.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::troubles::{self, Alert};
use crate::analysis::Chronicle;
use crate::base::{RoomId, Tile};
use crate::defs::{Defs, ItemKindId, OPENING, RoomKindId, StationKindId};
use crate::world::{Whereabouts, World};

#[derive(Default)]
pub struct Survey {
    defs: Arc<Defs>,
    /// Of each item that the colony has or has had: what no locked room hides and no station has taken in.
    pub stocks: BTreeMap<ItemKindId, u64>,
    pub open_kinds: BTreeSet<RoomKindId>,
    /// What belongs in the palette.
    pub buildable: Vec<StationKindId>,
    /// Those on offer or being opened.
    pub prospects: Vec<RoomId>,
    /// How much of the way to the room that wins the game has been opened, from 0 to 1.
    pub way: Option<f32>,
    pub alerts: Vec<Alert>,
}

fn is_hidden(world: &World, tile: Tile) -> bool {
    world.nav().room_at(tile).is_some_and(|room| world.is_locked(room))
}

impl Survey {
    pub fn of(world: &World, chronicle: &Chronicle) -> Self {
        let (state, buildable) = (world.state(), buildable(world.defs()));
        let open = state.rooms.iter().filter(|&(id, _)| !world.is_locked(id));
        let openings = state.stations.values().filter_map(|station| station.opens());
        let dropped = openings.filter(|room| !world.rooms_on_offer().contains(room));
        Self {
            defs: Arc::clone(world.defs()),
            stocks: stocks(world),
            open_kinds: open.filter_map(|(_, room)| room.kind).collect(),
            prospects: world.rooms_on_offer().iter().copied().chain(dropped).collect(),
            way: way(world),
            alerts: troubles::find(world, chronicle, &buildable),
            buildable,
        }
    }

    /// A reload gives every definition a new id.
    pub fn is_for(&self, world: &World) -> bool {
        Arc::ptr_eq(&self.defs, world.defs())
    }

    /// Of an item, or of all with a tag.
    pub fn stock_of(&self, defs: &Defs, asked: ItemKindId) -> u64 {
        defs.members(asked).filter_map(|item| self.stocks.get(&item)).sum()
    }
}

/// Where anything has a price, what has none is part of the land, like a tree or a seam of ore.
pub fn buildable(defs: &Defs) -> Vec<StationKindId> {
    let has_prices = defs.stations.values().any(|kind| !kind.price.is_free());
    let kinds = defs.stations.iter().filter(|(_, it)| it.name != OPENING && it.price.is_free() != has_prices);
    kinds.map(|(id, _)| id).collect()
}

fn stocks(world: &World) -> BTreeMap<ItemKindId, u64> {
    let mut stocks = BTreeMap::new();
    for (item, kind) in world.defs().goods() {
        let (flow, level) = (world.flow_of(item), if kind.pooled { world.pool(item).level } else { 0 });
        if level > 0 || flow.produced > 0 || flow.consumed > 0 || flow.spent > 0 {
            stocks.insert(item, level);
        }
    }
    for (item, place) in world.items().filter(|&(_, place)| !is_hidden(world, world.tile_of(place))) {
        let is_taken = matches!(place, Whereabouts::Input(_) | Whereabouts::Cycle(_));
        *stocks.entry(item.kind).or_default() += u64::from(!is_taken);
    }
    stocks
}

/// As the crow flies, from the open room whose nearest door is farthest from it to the nearest door of all.
fn way(world: &World) -> Option<f32> {
    let win = world.defs().goal.win.as_ref()?.expr(world.defs()).ok()?;
    let mut names = win.mentions().iter().map(|it| win.text()[it.span.clone()].trim_matches(['"', '\'']));
    let goal = names.find_map(|name| world.room_named(name).filter(|&room| world.is_locked(room)))?;
    let open = world.state().rooms.iter().filter(|&(id, _)| !world.is_locked(id));
    let goal = world.nav().first_tile(goal);
    let distances =
        open.filter_map(|(id, _)| world.nav().doors_of(id).into_iter().map(|door| door.octile(goal).0).min());
    Some(1.0 - distances.clone().min()? as f32 / distances.max()?.max(1) as f32)
}
