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
    /// Its length before it was compressed.
    pub size: usize,
}

impl Checkpoint {
    pub fn of(Replay { world, applied }: &Replay) -> Self {
        let snapshot = Snapshot { defs: Arc::default(), ..world.snapshot() };
        let plain = postcard::to_stdvec(&(snapshot, Vec::from_iter(world.journal().traffic().rows())));
        let plain = plain.expect("a snapshot is plain data");
        let (packed, size) = (lz4_flex::block::compress(&plain).into(), plain.len());
        Self { tick: world.now(), applied: *applied, defs: Arc::clone(world.defs()), packed, size }
    }

    pub fn restore(&self) -> Replay {
        let plain = lz4_flex::block::decompress(&self.packed, self.size).expect("it was packed here");
        let (snapshot, rows): (Snapshot, Vec<Vec<u32>>) =
            postcard::from_bytes(&plain).expect("it was packed here");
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
