//! A world as plain data, to be saved, hashed and brought back.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use xxhash_rust::xxh3::Xxh3Default;

use super::{Counters, Fault, Policy, Room, SavedBelts, State, Wakes, World, validate};
use crate::base::{Grid, RoomId, Terrain, Tile};
use crate::defs::Defs;
use crate::nav::Nav;

/// All that a world's future depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub defs: Arc<Defs>,
    pub terrain: Grid<Terrain>,
    /// The first tile of each room, which ties the rooms' ids to the terrain.
    pub rooms: Vec<(RoomId, Tile)>,
    pub state: State,
    #[serde(default)]
    pub belts: SavedBelts,
}

/// As its [`Snapshot`] is written, without the copy.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Snapshot<'a> {
            defs: &'a Defs,
            terrain: &'a Grid<Terrain>,
            rooms: Vec<(RoomId, Tile)>,
            state: &'a State,
            belts: SavedBelts,
        }
        let (defs, terrain, state) = (&*self.defs, self.terrain(), &self.state);
        Snapshot { defs, terrain, rooms: self.first_tiles(), state, belts: self.belts.save() }
            .serialize(serializer)
    }
}

impl World {
    /// A map with nothing on it, and every room open.
    pub(crate) fn empty(defs: Arc<Defs>, terrain: Grid<Terrain>, policy: Policy, seed: u64) -> Self {
        let nav = Nav::new(terrain);
        let mut state = State { seed, policy, counters: Counters::new(&defs), ..State::default() };
        state
            .pools
            .extend(defs.goods().filter(|(_, it)| it.pooled).map(|(item, _)| (item, Default::default())));
        let last_room = nav.terrain().bounds().tiles().filter_map(|tile| nav.room_at(tile)).max();
        while Some(state.rooms.next_id()) <= last_room {
            state.rooms.insert(Room::default());
        }
        let mut world = Self::assemble(defs, state, nav);
        world.index_demand();
        world
    }

    fn first_tiles(&self) -> Vec<(RoomId, Tile)> {
        self.state.rooms.iter().map(|(id, _)| (id, self.nav.first_tile(id))).collect()
    }

    /// A copy of all that its future depends on, to keep in any format that serde writes.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            defs: Arc::clone(&self.defs),
            terrain: self.terrain().clone(),
            rooms: self.first_tiles(),
            state: self.state.clone(),
            belts: self.belts.save(),
        }
    }

    /// Brings a world back, to continue exactly as it would have, or says what is wrong with the data.
    pub fn restore(snapshot: Snapshot) -> Result<Self, Fault> {
        let mut world = Self::rebuild(snapshot)?;
        world.audit_tables()?;
        // What a station offers follows from the rules, which this layer can't check. Asking it
        // again changes nothing if the data is right, and puts it right if not.
        world.state.stations.iter().for_each(|(id, _)| world.wakes.stations.insert(id));
        Ok(world)
    }

    /// As [`Self::restore`], for a snapshot that never left this program, with its journal's traffic.
    pub(crate) fn recall(snapshot: Snapshot, traffic: Grid<u32>) -> Self {
        let mut world = Self::rebuild(snapshot).expect("a world's own snapshot is sound");
        world.journal.set_traffic(traffic);
        world
    }

    /// Takes the place of another world, so that nothing drawn from that one's layout passes for this one's.
    pub(crate) fn succeed(&mut self, other: &Self) {
        self.index.layout_revision = other.index.layout_revision + 1;
    }

    /// Takes over what another world has learned of the ways across its map, which only saves time.
    pub(crate) fn inherit(&mut self, other: &Self) {
        self.nav.inherit(&other.nav);
    }

    pub(super) fn rebuild(Snapshot { defs, terrain, rooms, state, belts }: Snapshot) -> Result<Self, Fault> {
        validate::state(&defs, &terrain, &state)?;
        let listed = rooms.iter().map(|&(id, _)| id).eq(state.rooms.iter().map(|(id, _)| id));
        let nav = listed.then(|| Nav::restore(terrain, &rooms, state.rooms.next_id())).flatten();
        let mut nav = nav.ok_or_else(|| Fault::new("the rooms are not those of the map"))?;
        nav.set_locked(&state.locked, true);
        let mut world = Self::assemble(defs, state, nav);
        world.restore_belts(belts)?;
        world.index_demand();
        world.wakes = Wakes::default();
        Ok(world)
    }

    /// Of the whole state, and the same on every machine.
    pub fn hash(&self) -> u64 {
        postcard::serialize_with_flavor(self, Hashing(Xxh3Default::new())).expect("a snapshot is plain data")
    }
}

/// Hashes bytes as they are made, since those of a large world would take tens of megabytes.
struct Hashing(Xxh3Default);

impl postcard::ser_flavors::Flavor for Hashing {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.update(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0.digest())
    }
}
