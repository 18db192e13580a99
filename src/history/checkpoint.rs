//! A world packed small, from which a replay can start.

use std::sync::Arc;

use super::replay::Replay;
use crate::base::{Grid, Tick};
use crate::defs::Defs;
use crate::world::{Snapshot, World};

#[derive(Debug)]
pub(super) struct Checkpoint {
    pub tick: Tick,
    /// How many of the branch's commands it holds. More may have been given in the same tick.
    applied: usize,
    /// They never change, so all checkpoints share them.
    defs: Arc<Defs>,
    packed: Box<[u8]>,
}

impl Checkpoint {
    pub fn of(Replay { world, applied }: &Replay) -> Self {
        let snapshot = Snapshot { defs: Arc::default(), ..world.snapshot() };
        let packed = postcard::to_stdvec(&(snapshot, Vec::from_iter(world.journal().traffic().rows())));
        let packed = packed.expect("a snapshot is plain data").into();
        Self { tick: world.now(), applied: *applied, defs: Arc::clone(world.defs()), packed }
    }

    pub fn restore(&self) -> Replay {
        let (snapshot, rows): (Snapshot, Vec<Vec<u32>>) =
            postcard::from_bytes(&self.packed).expect("it was packed here");
        let mut traffic = Grid::filled(snapshot.terrain.width(), snapshot.terrain.height(), 0);
        traffic
            .bounds()
            .tiles()
            .zip(rows.into_iter().flatten())
            .for_each(|(tile, steps)| traffic[tile] = steps);
        let snapshot = Snapshot { defs: Arc::clone(&self.defs), ..snapshot };
        Replay { world: World::recall(snapshot, traffic), applied: self.applied }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.packed.len()
    }
}
