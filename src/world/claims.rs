//! Claims, and which jobs hold each.

use smallvec::SmallVec;

use crate::base::{ColonistId, Column, ItemId, JobId, Lookup, StationId, Tile};
use crate::defs::ItemKindId;

/// Something that a job holds, so that no other job counts on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Claim {
    Colonist(ColonistId),
    Item(ItemId),
    Stand(StationId),
    /// Room for one item in an input buffer. An armful holds this, or the next, once for each item.
    Input(StationId, ItemKindId),
    /// Room for one item on a tile.
    Tile(Tile),
}

/// Oldest first.
type JobList = SmallVec<[JobId; 2]>;

/// No list in a lookup is empty, so that two of these are equal if they have the same claims.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Holders {
    colonists: Column<ColonistId, Option<JobId>>,
    stands: Column<StationId, JobList>,
    items: Lookup<ItemId, JobList>,
    inputs: Lookup<(StationId, ItemKindId), JobList>,
    tiles: Lookup<Tile, JobList>,
}

impl Holders {
    #[inline(always)]
    pub fn of(&self, claim: Claim) -> &[JobId] {
        let list = match claim {
            Claim::Colonist(id) => return self.colonists.get(id).map_or(&[], Option::as_slice),
            Claim::Stand(id) => self.stands.get(id),
            Claim::Item(id) => self.items.get(&id),
            Claim::Input(id, item) => self.inputs.get(&(id, item)),
            Claim::Tile(tile) => self.tiles.get(&tile),
        };
        list.map_or(&[], |ids| ids)
    }

    #[inline(always)]
    pub fn grant(&mut self, claim: Claim, id: JobId) {
        let holders = match claim {
            Claim::Colonist(colonist) => return *self.colonists.entry(colonist) = Some(id),
            Claim::Stand(station) => self.stands.entry(station),
            Claim::Item(item) => self.items.get_or_default(item),
            Claim::Input(station, item) => self.inputs.get_or_default((station, item)),
            Claim::Tile(tile) => self.tiles.get_or_default(tile),
        };
        if holders.last().is_none_or(|&last| last <= id) {
            holders.push(id);
        } else {
            holders.insert(holders.partition_point(|&other| other <= id), id);
        }
    }

    /// However many times the job holds it.
    #[inline(always)]
    pub fn release(&mut self, claim: Claim, id: JobId) {
        match claim {
            Claim::Colonist(colonist) => *self.colonists.entry(colonist) = None,
            Claim::Stand(station) => self.stands.entry(station).retain(|&mut other| other != id),
            Claim::Item(item) => release(&mut self.items, item, id),
            Claim::Input(station, item) => release(&mut self.inputs, (station, item), id),
            Claim::Tile(tile) => release(&mut self.tiles, tile, id),
        }
    }
}

fn release<K: std::hash::Hash + Ord>(lists: &mut Lookup<K, JobList>, key: K, id: JobId) {
    if let Some(mut holders) = lists.remove(&key).filter(|holders| holders[..] != [id]) {
        let own = holders.partition_point(|&it| it < id)..holders.partition_point(|&it| it <= id);
        holders.drain(own);
        if !holders.is_empty() {
            lists.insert(key, holders);
        }
    }
}
