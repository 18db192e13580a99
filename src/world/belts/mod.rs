//! Belts, and the items on them.
//!
//! Rows ([`Belt`]) are what a person laid. From them follow cells (`layout`), which say for each tile
//! where items come from and go, and from those a graph of lanes, stations and zones (`knit`, `graph`), in
//! which a tick costs only the items that pass a junction (`advance`, `uncontested`, `contest`). A save
//! holds just the rows, the item on each tile and whose turn it is, so nothing in it depends on how lanes
//! were cut.

mod advance;
mod audit;
mod belt;
mod check;
mod contest;
mod depots;
mod edit;
mod graph;
mod knit;
mod lane;
mod layout;
mod mover;
mod pace;
mod pool;
mod ring;
mod saved;
mod stations;
mod stranded;
mod traffic;
mod turn;
mod uncontested;
mod view;

use std::collections::{BTreeMap, BTreeSet};

pub use belt::{Belt, MAX_BELT_TICKS, Meter, Ports, Throughput};
pub use check::BeltError;
pub(crate) use check::check_ticks;
pub(super) use depots::Depots;
pub use layout::{Link, Spot};
pub use saved::SavedBelts;
pub(super) use stranded::Outlook;
pub use traffic::{Hop, Traffic};
pub use view::{BeltItem, BeltTile};

use self::graph::{Dock, Node, NodeId, Way};
use self::layout::Cell;
use self::pool::Pool;
use self::turn::Turn;
use crate::base::{BeltId, Lookup, StationId, Table, Tick, Tile, Wheel, ZoneId};
use crate::world::Item;

/// All the belts of a world.
#[derive(Clone, Debug, Default)]
pub struct Belts {
    rows: Table<BeltId, Belt>,
    /// The last tick in which they moved. A scripted command finds this one behind the world's.
    now: Tick,
    /// Steps taken by items, less each item's distance from the start of its lane. It may wrap.
    steps: u64,
    /// Boxed, since a hash table has up to twice the places that it fills, and copies them all to grow.
    cells: Lookup<Spot, Box<Cell>>,
    /// How many belts leave each station.
    outlets: Lookup<StationId, u32>,
    /// How many belts feed each station.
    inlets: Lookup<StationId, u32>,
    /// The belts that have a port on each tile.
    ports: Lookup<Tile, Vec<BeltId>>,

    nodes: Pool<Node>,
    ways: Pool<Way>,
    /// By the index of a station's id.
    docks: Vec<Dock>,
    zone_nodes: Lookup<ZoneId, NodeId>,
    alarms: Wheel<NodeId>,
    /// The alarms of lanes whose last item went to a station.
    deliveries: Wheel<NodeId>,
    /// Nodes to look at in the next move, besides those whose alarms ring.
    due: Vec<NodeId>,

    // What edits have left for the next tick to knit.
    loose: BTreeSet<Spot>,
    loose_turns: BTreeMap<(Spot, Spot), Turn>,
    rewired: Vec<NodeId>,

    // Empty between ticks, and kept so that a tick allocates nothing.
    due_deliveries: Vec<NodeId>,
    awake: Vec<NodeId>,
    bidders: Vec<NodeId>,
    stockists: Vec<NodeId>,
    unscreened: Vec<NodeId>,
    stuck: Vec<NodeId>,
    arrivals: Vec<(ZoneId, Item)>,
}
