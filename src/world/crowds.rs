//! The colonists without a job, by tile and by need.

use std::collections::BTreeSet;
use std::ops::Bound;

use smallvec::SmallVec;

use super::{Crowd, Topic, World};
use crate::base::{ColonistId, Column, Lookup, Tile};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Crowds {
    /// Who is behind each of the ledger's entries for colonists.
    members: Lookup<(Crowd, Tile), BTreeSet<ColonistId>>,
    /// Who is in any of them.
    listed: Column<ColonistId, bool>,
}

#[doc(hidden)]
impl World {
    /// Files a colonist as idle, and wakes it, or takes it out of every crowd.
    #[inline]
    pub(super) fn list_colonist(&mut self, id: ColonistId, idle: bool) {
        if idle {
            self.wakes.colonists.push(id);
        }
        if idle || self.index.crowds.listed.at(id) {
            self.file_colonist(id, idle);
        }
    }

    /// For one whose job has ended. Until this is called, no search or call finds it.
    #[inline]
    pub(crate) fn list_if_idle(&mut self, id: ColonistId) {
        let is_listed = self.index.crowds.listed.at(id);
        if self.state.jobs.of(id).is_none() && !is_listed && self.state.colonists.contains(id) {
            self.file_colonist(id, true);
        }
    }

    fn file_colonist(&mut self, id: ColonistId, idle: bool) {
        *self.index.crowds.listed.entry(id) = idle;
        let colonist = &self.state.colonists[id];
        let tile = colonist.at;
        let mut crowds = SmallVec::<[Crowd; 5]>::from_slice(&[Crowd::Idle]);
        for unmet in &colonist.needs {
            crowds.push(Crowd::Needing(unmet.need));
            crowds.extend(self.is_overdue(unmet.since).then_some(Crowd::Pressed(unmet.need)));
        }
        for crowd in crowds {
            let members = self.index.crowds.members.get_or_default((crowd, tile));
            let has_changed = if idle { members.insert(id) } else { members.remove(&id) };
            let count = members.len();
            if count == 0 {
                self.index.crowds.members.remove(&(crowd, tile));
            }
            if has_changed && count == usize::from(idle) {
                self.file(Topic::Colonists(crowd), tile, idle);
            }
        }
    }

    /// The members of a crowd who stand on one tile, in order.
    pub fn crowd_at(&self, crowd: Crowd, tile: Tile) -> impl Iterator<Item = ColonistId> {
        self.crowd_after(crowd, tile, None)
    }

    /// Those of them with a higher id than `after`.
    pub(crate) fn crowd_after(
        &self,
        crowd: Crowd,
        tile: Tile,
        after: Option<ColonistId>,
    ) -> impl Iterator<Item = ColonistId> {
        let later = (after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded);
        self.index
            .crowds
            .members
            .get(&(crowd, tile))
            .into_iter()
            .flat_map(move |all| all.range(later))
            .copied()
    }

    /// The idle colonist on the same tile with the next lower id.
    #[inline]
    pub(crate) fn idle_before(&self, id: ColonistId) -> Option<ColonistId> {
        let tile = self.index.crowds.listed.at(id).then(|| self.state.colonists[id].at)?;
        self.index.crowds.members.get(&(Crowd::Idle, tile))?.range(..id).next_back().copied()
    }

    /// Tile by tile.
    pub fn idle_colonists(&self) -> impl Iterator<Item = ColonistId> {
        let tiles = self.ledger().shelf(Topic::Colonists(Crowd::Idle)).into_iter().flat_map(|it| it.tiles());
        tiles.flat_map(|tile| self.crowd_at(Crowd::Idle, tile))
    }

    pub fn idle_count(&self) -> u32 {
        self.index.colonists - self.state.jobs.len() as u32
    }
}
