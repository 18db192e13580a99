//! The job table: the only record of who carries what, and of every claim.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Item, JobKind, Phase};
use crate::base::{ColonistId, Id, ItemId, JobId, Lookup, StationId, Tick, Tile};
use crate::defs::{ItemKindId, RecipeId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub colonist: ColonistId,
    pub task: Task,
    pub phase: Phase,
    pub in_hand: Option<Item>,
    pub began: Tick,
    pub phase_began: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Task {
    Production { station: StationId, recipe: RecipeId, delivery: Option<Delivery> },
    Transport { item: Item, from: Site, to: Site },
}

/// The one product that a worker will carry off, and the tile claimed for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Delivery {
    pub product: ItemKindId,
    pub to: Tile,
}

/// One end of a job. Items are fetched from a station's output buffer, and brought to its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Site {
    Floor(Tile),
    Station(StationId),
}

/// Something that a job holds, so that no other job counts on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Claim {
    Colonist(ColonistId),
    Item(ItemId),
    Stand(StationId),
    /// Room for one item in an input buffer.
    Input(StationId, ItemKindId),
    /// Room for one item on a tile.
    Tile(Tile),
}

impl Task {
    pub fn kind(&self) -> JobKind {
        match self {
            Self::Production { .. } => JobKind::Production,
            Self::Transport { .. } => JobKind::Transport,
        }
    }
}

impl Job {
    pub fn kind(&self) -> JobKind {
        self.task.kind()
    }

    /// The kind of item that it carries, or will.
    pub fn cargo(&self) -> Option<ItemKindId> {
        match self.task {
            Task::Production { delivery, .. } => delivery.map(|delivery| delivery.product),
            Task::Transport { item, .. } => Some(item.kind),
        }
    }

    /// Where its item comes from, or where its work is done. That station may be gone by now.
    pub fn source(&self) -> Site {
        match self.task {
            Task::Production { station, .. } => Site::Station(station),
            Task::Transport { from, .. } => from,
        }
    }

    pub fn destination(&self) -> Option<Site> {
        match self.task {
            Task::Production { delivery, .. } => delivery.map(|delivery| Site::Floor(delivery.to)),
            Task::Transport { to, .. } => Some(to),
        }
    }

    /// The ends that it still depends on: once the item is in hand, the source no longer matters.
    pub fn sites_ahead(&self) -> impl Iterator<Item = Site> + use<> {
        self.in_hand.is_none().then(|| self.source()).into_iter().chain(self.destination())
    }

    /// Claims follow from the row, so a job can never hold half a set.
    pub fn claims(&self) -> [Option<Claim>; 3] {
        let at_source = match self.task {
            Task::Production { station, .. } => Claim::Stand(station),
            Task::Transport { item, .. } => Claim::Item(item.id),
        };
        let at_destination = self.destination().zip(self.cargo()).map(|(site, cargo)| match site {
            Site::Floor(tile) => Claim::Tile(tile),
            Site::Station(station) => Claim::Input(station, cargo),
        });
        [Some(Claim::Colonist(self.colonist)), self.in_hand.is_none().then_some(at_source), at_destination]
    }
}

/// The jobs that are under way. A finished or cancelled one is removed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jobs {
    rows: Lookup<JobId, Job>,
    ever: u64,
    #[serde(skip)]
    holders: Lookup<Claim, SmallVec<[JobId; 2]>>,
}

impl Jobs {
    pub fn get(&self, id: JobId) -> Option<&Job> {
        self.rows.get(&id)
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Oldest first. Sorts the table, so it is not for every tick.
    pub fn iter(&self) -> impl Iterator<Item = (JobId, &Job)> {
        self.rows.sorted().into_iter().map(|(&id, job)| (id, job))
    }

    /// The jobs that hold this claim, oldest first. Only `Input` and `Tile` can have several.
    #[inline]
    pub fn holders(&self, claim: Claim) -> &[JobId] {
        if self.holders.is_empty() { &[] } else { self.holders.get(&claim).map_or(&[], |ids| ids) }
    }

    #[inline]
    pub fn holder(&self, claim: Claim) -> Option<JobId> {
        self.holders(claim).first().copied()
    }

    pub fn of(&self, colonist: ColonistId) -> Option<JobId> {
        self.holder(Claim::Colonist(colonist))
    }

    pub fn next_id(&self) -> JobId {
        JobId::from_index(self.ever as usize)
    }

    pub(super) fn insert(&mut self, job: Job) -> JobId {
        let id = self.next_id();
        self.ever += 1;
        self.rows.insert(id, job);
        self.swap_claims(id, [None; 3], job.claims());
        id
    }

    pub(super) fn replace(&mut self, id: JobId, job: Job) {
        let old = self.rows.insert(id, job).expect("the job is under way");
        self.swap_claims(id, old.claims(), job.claims());
    }

    pub(super) fn remove(&mut self, id: JobId) -> Job {
        let job = self.rows.remove(&id).expect("the job is under way");
        self.swap_claims(id, job.claims(), [None; 3]);
        job
    }

    pub(super) fn reindex(&mut self) {
        self.holders.clear();
        for (id, claims) in self.iter().map(|(id, job)| (id, job.claims())).collect::<Vec<_>>() {
            self.swap_claims(id, [None; 3], claims);
        }
    }

    fn swap_claims(&mut self, id: JobId, old: [Option<Claim>; 3], new: [Option<Claim>; 3]) {
        for (old, new) in old.into_iter().zip(new).filter(|(old, new)| old != new) {
            if let Some(claim) = old
                && let Some(mut holders) = self.holders.remove(&claim)
                && holders.len() > 1
            {
                holders.retain(|holder| *holder != id);
                self.holders.insert(claim, holders);
            }
            if let Some(claim) = new {
                self.holders.get_or_default(claim).push(id);
            }
        }
    }
}

impl std::ops::Index<JobId> for Jobs {
    type Output = Job;

    #[track_caller]
    fn index(&self, id: JobId) -> &Job {
        self.get(id).expect("the job is under way")
    }
}
