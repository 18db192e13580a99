//! Items live in whatever holds them, so an item is in one place by construction.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::{ItemId, JobId, Queue, StationId, Tile};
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
///
/// An emptied stack stays, so that a busy buffer never allocates. Most stores only ever hold one kind, so
/// the first stack is inline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Store {
    first_kind: Option<ItemKindId>,
    first: Stack,
    others: Vec<(ItemKindId, Stack)>,
}

type Stack = Queue<ItemId>;

impl Store {
    #[inline(always)]
    pub fn count(&self, kind: ItemKindId) -> u32 {
        self.stack(kind).map_or(0, |ids| ids.len() as u32)
    }

    pub fn total(&self) -> u32 {
        self.stacks().map(|(_, ids)| ids.len() as u32).sum()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first.is_empty() && (self.others.is_empty() || self.others.iter().all(|(_, ids)| ids.is_empty()))
    }

    /// The kinds of which there is at least one.
    pub fn kinds(&self) -> impl Iterator<Item = ItemKindId> + Clone {
        self.stacks().filter(|(_, ids)| !ids.is_empty()).map(|(kind, _)| kind)
    }

    pub fn of_kind(&self, kind: ItemKindId) -> impl Iterator<Item = Item> {
        self.stack(kind).into_iter().flat_map(move |ids| items(kind, ids))
    }

    pub fn iter(&self) -> impl Iterator<Item = Item> {
        self.by_kind().flat_map(|(_, items)| items)
    }

    /// A kind that it once held may come with no items.
    pub(super) fn by_kind(&self) -> impl Iterator<Item = (ItemKindId, impl Iterator<Item = Item>)> {
        self.stacks().map(|(kind, ids)| (kind, items(kind, ids)))
    }

    #[inline(always)]
    pub(super) fn first_of_only_kind(&self) -> Option<Item> {
        Some(Item { id: self.first.front()?, kind: self.first_kind? }).filter(|_| self.others.is_empty())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: Item) {
        match self.stack_mut(item.kind) {
            Some(ids) => ids.push(item.id),
            None => self.begin_stack(item),
        }
    }

    #[inline(never)]
    fn begin_stack(&mut self, item: Item) {
        let mut ids = Stack::default();
        ids.push(item.id);
        self.add_stack(item.kind, ids);
    }

    fn add_stack(&mut self, kind: ItemKindId, ids: Stack) {
        match self.first_kind {
            None => (self.first_kind, self.first) = (Some(kind), ids),
            Some(_) => self.others.push((kind, ids)),
        }
    }

    #[inline(always)]
    pub(super) fn take_oldest(&mut self, kind: ItemKindId) -> Option<Item> {
        self.stack_mut(kind)?.pop().map(|id| Item { id, kind })
    }

    #[inline]
    pub(super) fn take(&mut self, item: Item) {
        let was_here = self.stack_mut(item.kind).is_some_and(|ids| ids.remove(item.id));
        assert!(was_here, "the item is here");
    }

    pub(super) fn has_one_stack_per_kind(&self) -> bool {
        let kinds = || self.stacks().map(|(kind, _)| kind);
        kinds().enumerate().all(|(n, kind)| kinds().take(n).all(|other| other != kind))
    }

    fn stacks(&self) -> impl Iterator<Item = (ItemKindId, &Stack)> + Clone {
        let first = self.first_kind.map(|kind| (kind, &self.first));
        first.into_iter().chain(self.others.iter().map(|(kind, ids)| (*kind, ids)))
    }

    #[inline(always)]
    fn stack(&self, kind: ItemKindId) -> Option<&Stack> {
        if self.first_kind == Some(kind) {
            return Some(&self.first);
        }
        self.others.iter().find(|stack| stack.0 == kind).map(|(_, ids)| ids)
    }

    #[inline(always)]
    fn stack_mut(&mut self, kind: ItemKindId) -> Option<&mut Stack> {
        if self.first_kind == Some(kind) {
            return Some(&mut self.first);
        }
        self.others.iter_mut().find(|stack| stack.0 == kind).map(|(_, ids)| ids)
    }
}

fn items(kind: ItemKindId, ids: &Stack) -> impl Iterator<Item = Item> {
    ids.iter().map(move |id| Item { id, kind })
}

impl Serialize for Store {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.stacks())
    }
}

impl<'de> Deserialize<'de> for Store {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut store = Self::default();
        Vec::deserialize(deserializer)?.into_iter().for_each(|(kind, ids)| store.add_stack(kind, ids));
        Ok(store)
    }
}
