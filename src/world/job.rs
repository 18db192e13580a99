//! The job table: the only record of who carries what, and of every claim.

use serde::{Deserialize, Serialize};

use super::claims::Holders;
use super::{Claim, Item, JobKind, Phase};
use crate::base::{ColonistId, Id, ItemId, JobId, Lookup, StationId, Tick, Tile};
use crate::defs::{ItemKindId, RecipeId};

/// Work that a colonist has taken and not finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub colonist: ColonistId,
    pub task: Task,
    pub phase: Phase,
    pub in_hand: Option<Item>,
    /// The rest of a haul's armful: of the same kind as its item, and always in the same place.
    #[serde(default)]
    pub more: Vec<ItemId>,
    pub began: Tick,
    pub phase_began: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Task {
    Production {
        station: StationId,
        recipe: RecipeId,
        delivery: Option<Delivery>,
    },
    Transport {
        item: Item,
        from: Site,
        to: Site,
    },
    /// Work on a site or an opening, whose "stand" its whole crew holds.
    Build {
        station: StationId,
    },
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

impl Task {
    pub fn kind(&self) -> JobKind {
        match self {
            Self::Production { .. } | Self::Build { .. } => JobKind::Production,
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
            Task::Build { .. } => None,
        }
    }

    /// Where its item comes from, or where its work is done. That station may be gone by now.
    pub fn source(&self) -> Site {
        match self.task {
            Task::Production { station, .. } | Task::Build { station } => Site::Station(station),
            Task::Transport { from, .. } => from,
        }
    }

    pub fn destination(&self) -> Option<Site> {
        match self.task {
            Task::Production { delivery, .. } => delivery.map(|delivery| Site::Floor(delivery.to)),
            Task::Transport { to, .. } => Some(to),
            Task::Build { .. } => None,
        }
    }

    /// The ends that it still depends on: once the item is in hand, the source no longer matters.
    pub fn sites_ahead(&self) -> impl Iterator<Item = Site> + use<> {
        self.ends_ahead().into_iter().flatten()
    }

    #[inline]
    pub(super) fn ends_ahead(&self) -> [Option<Site>; 2] {
        [self.in_hand.is_none().then(|| self.source()), self.destination()]
    }

    /// The items that it carries, or is on its way to fetch.
    pub fn load(&self) -> impl Iterator<Item = Item> {
        let first = match self.task {
            Task::Production { .. } | Task::Build { .. } => self.in_hand,
            Task::Transport { item, .. } => Some(item),
        };
        first.into_iter().chain(self.more.iter().filter_map(move |&id| Some(Item { id, kind: first?.kind })))
    }

    /// All that is in the colonist's hands.
    pub fn held(&self) -> impl Iterator<Item = Item> {
        self.load().filter(|_| self.in_hand.is_some())
    }

    /// Claims follow from the row, so a job can never hold half a set.
    pub fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        self.for_claims(|claim| claims.push(claim));
        claims
    }

    #[inline(always)]
    fn for_claims(&self, mut each: impl FnMut(Claim)) {
        each(Claim::Colonist(self.colonist));
        self.for_claims_at_source(&mut each);
        let Some((destination, cargo)) = self.destination().zip(self.cargo()) else { return };
        for _ in 0..1 + self.more.len() {
            match destination {
                Site::Floor(tile) => each(Claim::Tile(tile)),
                Site::Station(id) => each(Claim::Input(id, cargo)),
            }
        }
    }

    #[inline(always)]
    fn for_claims_at_source(&self, mut each: impl FnMut(Claim)) {
        match self.task {
            _ if self.in_hand.is_some() => {}
            Task::Production { station, .. } | Task::Build { station } => each(Claim::Stand(station)),
            Task::Transport { item, .. } => {
                each(Claim::Item(item.id));
                self.more.iter().for_each(|&id| each(Claim::Item(id)));
            }
        }
    }
}

/// The jobs that are under way. A finished or cancelled one is removed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jobs {
    rows: Lookup<JobId, Job>,
    ever: u64,
    #[serde(skip)]
    holders: Holders,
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

    /// The jobs that hold this claim, oldest first. `Input` and `Tile` have one for each item that is
    /// coming, an opening's `Stand` one for each of its crew, and the others just one.
    #[inline(always)]
    pub fn holders(&self, claim: Claim) -> &[JobId] {
        self.holders.of(claim)
    }

    #[inline(always)]
    pub fn holder(&self, claim: Claim) -> Option<JobId> {
        self.holders(claim).first().copied()
    }

    #[inline]
    pub fn of(&self, colonist: ColonistId) -> Option<JobId> {
        self.holder(Claim::Colonist(colonist))
    }

    pub fn next_id(&self) -> JobId {
        JobId::from_index(self.ever as usize)
    }

    #[inline]
    pub(super) fn insert(&mut self, job: Job) -> JobId {
        let id = self.next_id();
        self.ever += 1;
        job.for_claims(
            #[inline(always)]
            |claim| self.holders.grant(claim, id),
        );
        self.rows.insert(id, job);
        id
    }

    /// No claim depends on the phase.
    #[inline]
    pub(super) fn set_phase(&mut self, id: JobId, next: impl FnOnce(&Job) -> Phase, now: Tick) -> &Job {
        let job = self.rows.get_mut(&id).expect("the job is under way");
        (job.phase, job.phase_began) = (next(job), now);
        job
    }

    /// Gives up the claims at the source, and claims room for the items that `join` the armful there.
    pub(super) fn fill_hands(&mut self, id: JobId, item: Item, join: Vec<ItemId>) -> &Job {
        let job = self.rows.get_mut(&id).expect("the job is under way");
        job.for_claims_at_source(
            #[inline(always)]
            |claim| self.holders.release(claim, id),
        );
        job.in_hand = Some(item);
        if !join.is_empty() {
            job.for_claims(|claim| self.holders.release(claim, id));
            job.more.extend(join);
            job.for_claims(|claim| self.holders.grant(claim, id));
        }
        job
    }

    #[inline]
    pub(super) fn remove(&mut self, id: JobId) -> Job {
        let job = self.rows.remove(&id).expect("the job is under way");
        job.for_claims(
            #[inline(always)]
            |claim| self.holders.release(claim, id),
        );
        job
    }

    pub(super) fn reindex(&mut self) {
        self.holders = Holders::default();
        for (&id, job) in self.rows.sorted() {
            job.for_claims(|claim| self.holders.grant(claim, id));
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
