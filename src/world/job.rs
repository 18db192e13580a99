//! The job table: the only record of who carries what, and of every claim.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Item, JobKind, Phase};
use crate::base::{ColonistId, Column, Id, ItemId, JobId, Lookup, StationId, Tick, Tile};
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
        self.in_hand.is_none().then(|| self.source()).into_iter().chain(self.destination())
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
    pub fn claims(&self) -> impl Iterator<Item = Claim> {
        let room = self.destination().zip(self.cargo()).map(|(site, cargo)| match site {
            Site::Floor(tile) => Claim::Tile(tile),
            Site::Station(station) => Claim::Input(station, cargo),
        });
        let rooms = std::iter::repeat_n(room, 1 + self.more.len()).flatten();
        [Claim::Colonist(self.colonist)].into_iter().chain(self.claims_at_source()).chain(rooms)
    }

    fn claims_at_source(&self) -> impl Iterator<Item = Claim> {
        let first = match self.task {
            Task::Production { station, .. } | Task::Build { station } => Claim::Stand(station),
            Task::Transport { item, .. } => Claim::Item(item.id),
        };
        let all = [first].into_iter().chain(self.more.iter().copied().map(Claim::Item));
        all.filter(|_| self.in_hand.is_none())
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

#[derive(Clone, Debug, Default, PartialEq)]
struct Holders {
    /// Nearly every rule asks about these two, so they are found without hashing.
    colonists: Column<ColonistId, Option<JobId>>,
    stands: Column<StationId, JobList>,
    others: Lookup<Claim, JobList>,
}

type JobList = SmallVec<[JobId; 2]>;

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
        match claim {
            Claim::Colonist(id) => self.holders.colonists.get(id).map_or(&[], Option::as_slice),
            Claim::Stand(id) => self.holders.stands.get(id).map_or(&[], |ids| ids),
            _ if self.holders.others.is_empty() => &[],
            _ => self.holders.others.get(&claim).map_or(&[], |ids| ids),
        }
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

    pub(super) fn insert(&mut self, job: Job) -> JobId {
        let id = self.next_id();
        self.ever += 1;
        job.claims().for_each(|claim| self.holders.grant(claim, id));
        self.rows.insert(id, job);
        id
    }

    /// No claim depends on the phase.
    pub(super) fn set_phase(&mut self, id: JobId, phase: Phase, now: Tick) {
        let job = self.rows.get_mut(&id).expect("the job is under way");
        (job.phase, job.phase_began) = (phase, now);
    }

    /// Gives up the claims at the source, and claims room for the items that `join` the armful there.
    pub(super) fn fill_hands(&mut self, id: JobId, item: Item, join: Vec<ItemId>) {
        let job = self.rows.get_mut(&id).expect("the job is under way");
        job.claims_at_source().for_each(|claim| self.holders.release(claim, id));
        job.in_hand = Some(item);
        if !join.is_empty() {
            job.claims().for_each(|claim| self.holders.release(claim, id));
            job.more.extend(join);
            job.claims().for_each(|claim| self.holders.grant(claim, id));
        }
    }

    pub(super) fn remove(&mut self, id: JobId) -> Job {
        let job = self.rows.remove(&id).expect("the job is under way");
        job.claims().for_each(|claim| self.holders.release(claim, id));
        job
    }

    pub(super) fn reindex(&mut self) {
        self.holders = Holders::default();
        for (&id, job) in self.rows.sorted() {
            job.claims().for_each(|claim| self.holders.grant(claim, id));
        }
    }
}

impl Holders {
    #[inline]
    fn grant(&mut self, claim: Claim, id: JobId) {
        let holders = match claim {
            Claim::Colonist(colonist) => return *self.colonists.entry(colonist) = Some(id),
            Claim::Stand(station) => self.stands.entry(station),
            _ => self.others.get_or_default(claim),
        };
        if holders.last().is_none_or(|&last| last <= id) {
            holders.push(id);
        } else {
            holders.insert(holders.partition_point(|&other| other <= id), id);
        }
    }

    /// However many times the job holds it.
    #[inline]
    fn release(&mut self, claim: Claim, id: JobId) {
        match claim {
            Claim::Colonist(colonist) => *self.colonists.entry(colonist) = None,
            Claim::Stand(station) => self.stands.entry(station).retain(|&mut other| other != id),
            _ => {
                if let Some(mut holders) = self.others.remove(&claim).filter(|holders| holders[..] != [id]) {
                    let own = holders.partition_point(|&it| it < id)..holders.partition_point(|&it| it <= id);
                    holders.drain(own);
                    if !holders.is_empty() {
                        self.others.insert(claim, holders);
                    }
                }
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
