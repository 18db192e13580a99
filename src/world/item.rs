//! Items live in whatever holds them, so an item is in one place by construction.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::base::{ItemId, JobId, StationId, Tile};
use crate::defs::ItemKindId;

/// One thing that can be carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub id: ItemId,
    pub kind: ItemKindId,
}

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Whereabouts {
    Floor(Tile),
    Belt(Tile),
    /// In the hands of this job's colonist.
    Carried(JobId),
    Input(StationId),
    /// Taken by a cycle that has not finished.
    Cycle(StationId),
    Output(StationId),
}

/// A pile on the floor, or a station's buffer: items by kind, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Store {
    // An emptied stack stays, so that a busy buffer never allocates.
    stacks: SmallVec<[(ItemKindId, VecDeque<ItemId>); 1]>,
}

impl Store {
    #[inline]
    pub fn count(&self, kind: ItemKindId) -> u32 {
        self.stack(kind).map_or(0, |ids| ids.len() as u32)
    }

    pub fn total(&self) -> u32 {
        self.stacks.iter().map(|(_, ids)| ids.len() as u32).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        match &self.stacks[..] {
            [(_, ids)] => ids.is_empty(),
            stacks => stacks.iter().all(|(_, ids)| ids.is_empty()),
        }
    }

    /// The kinds of which there is at least one.
    pub fn kinds(&self) -> impl Iterator<Item = ItemKindId> + Clone {
        self.stacks.iter().filter(|(_, ids)| !ids.is_empty()).map(|&(kind, _)| kind)
    }

    pub fn of_kind(&self, kind: ItemKindId) -> impl Iterator<Item = Item> {
        self.stack(kind).into_iter().flatten().map(move |&id| Item { id, kind })
    }

    pub fn iter(&self) -> impl Iterator<Item = Item> {
        self.stacks.iter().flat_map(|&(kind, ref ids)| ids.iter().map(move |&id| Item { id, kind }))
    }

    /// Of the first item that is free in each stack of a wanted kind, the one with the lowest id.
    pub(super) fn oldest(
        &self,
        is_wanted: impl Fn(ItemKindId) -> bool,
        is_free: impl Fn(Item) -> bool,
    ) -> Option<Item> {
        let mut oldest: Option<Item> = None;
        for &(kind, ref ids) in self.stacks.iter().filter(|stack| is_wanted(stack.0)) {
            let mut in_order = (0..ids.len()).map(|place| Item { id: ids[place], kind });
            if let Some(item) = in_order.find(|&item| is_free(item))
                && oldest.is_none_or(|other| item.id < other.id)
            {
                oldest = Some(item);
            }
        }
        oldest
    }

    #[inline(always)]
    pub(super) fn take_first_of_only_kind(&mut self, suits: impl Fn(Item) -> bool) -> Option<Item> {
        let [(kind, ref mut ids)] = self.stacks[..] else { return None };
        let item = ids.front().map(|&id| Item { id, kind }).filter(|&item| suits(item))?;
        ids.pop_front();
        Some(item)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: Item) {
        match self.stack_mut(item.kind) {
            Some(ids) => ids.push_back(item.id),
            None => self.begin_stack(item),
        }
    }

    #[cold]
    fn begin_stack(&mut self, item: Item) {
        self.stacks.push((item.kind, VecDeque::from([item.id])));
    }

    #[inline]
    pub(super) fn take_oldest(&mut self, kind: ItemKindId) -> Option<Item> {
        self.stack_mut(kind)?.pop_front().map(|id| Item { id, kind })
    }

    #[inline]
    pub(super) fn take(&mut self, item: Item) {
        let ids = self.stack_mut(item.kind).expect("the item is here");
        if ids.pop_front_if(|id| *id == item.id).is_none() {
            ids.remove(ids.iter().position(|&id| id == item.id).expect("the item is here"));
        }
    }

    pub(super) fn has_one_stack_per_kind(&self) -> bool {
        self.stacks
            .iter()
            .enumerate()
            .all(|(n, stack)| self.stacks[..n].iter().all(|other| other.0 != stack.0))
    }

    /// Most stores hold one kind, and are spared the loop.
    #[inline(always)]
    fn stack(&self, kind: ItemKindId) -> Option<&VecDeque<ItemId>> {
        match &self.stacks[..] {
            [(first, ids), ..] if *first == kind => Some(ids),
            stacks => stacks.iter().find(|stack| stack.0 == kind).map(|(_, ids)| ids),
        }
    }

    #[inline(always)]
    fn stack_mut(&mut self, kind: ItemKindId) -> Option<&mut VecDeque<ItemId>> {
        let stacks = &mut self.stacks[..];
        if stacks.first()?.0 == kind {
            return Some(&mut stacks[0].1);
        }
        stacks.iter_mut().find(|stack| stack.0 == kind).map(|(_, ids)| ids)
    }
}
