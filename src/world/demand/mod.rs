//! Which recipes stand by, for `targets` and `Pull`. `docs/policies.md` has the rules.
//!
//! All of it follows from the state, and none is saved. `books` sums what the stations lack, hold and
//! make, and `wanted` draws the conclusions.

mod books;
mod wanted;

use std::collections::{BTreeMap, BTreeSet};

use self::books::Books;
use super::{Blocker, Claim, Flow, Task, World};
use crate::base::StationId;
use crate::defs::{ItemKindId, RecipeId};

type Counts = BTreeMap<ItemKindId, u64>;
type Standby = BTreeMap<RecipeId, Blocker>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Demand {
    books: Books,
    /// What is on belts, or bound for them, and can get to nothing that has room for it.
    stranded: Counts,
    /// The kinds for which that was worked out.
    lacked: Vec<ItemKindId>,
    standby: Standby,
    /// The recipes that were stopped while stations were being reviewed, and have yet to tell theirs.
    stopped: BTreeSet<RecipeId>,
    is_stale: bool,
    have_belts_changed: bool,
}

#[doc(hidden)]
impl World {
    /// What the policy has against starting this recipe, if a station that could run it is placed.
    #[inline(always)]
    pub fn standby(&self, recipe: RecipeId) -> Option<Blocker> {
        self.index.demand.as_ref()?.standby.get(&recipe).copied()
    }

    /// How many of an item or tag count towards a target: the stock, and what is being made.
    pub fn towards_target(&self, asked: ItemKindId) -> u64 {
        self.index.demand.as_ref().map_or(0, |demand| demand.books.towards_target(self, asked))
    }

    /// The recipe of a station's cycle, or else the one for which its worker is on the way.
    pub fn recipe_under_way(&self, id: StationId) -> Option<RecipeId> {
        let jobs = &self.state.jobs;
        let taken = || match jobs[jobs.holder(Claim::Stand(id))?].task {
            Task::Production { recipe, .. } => Some(recipe),
            Task::Transport { .. } | Task::Build { .. } => None,
        };
        self.state.stations[id].cycle.as_ref().map(|cycle| cycle.recipe).or_else(taken)
    }

    pub(super) fn index_demand(&mut self) {
        let policy = &self.state.policy;
        self.index.demand = (policy.flow == Flow::Pull || !policy.targets.is_empty()).then(|| {
            let mut demand = Box::<Demand>::default();
            self.state.stations.iter().for_each(|(id, _)| _ = demand.books.recount(self, id));
            demand.lacked = demand.books.lacked(self);
            demand.stranded = demand.books.stranded(self, &demand.lacked);
            demand.standby = demand.judge(self);
            demand
        });
    }

    /// Notes a change that may concern the policy and that wakes no station.
    #[inline]
    pub(crate) fn stir_demand(&mut self) {
        if let Some(demand) = &mut self.index.demand {
            demand.have_belts_changed = true;
        }
    }

    /// Notes that items have come into the world or left it. No station's account need show that.
    #[inline]
    pub(crate) fn stock_has_changed(&mut self) {
        if let Some(demand) = &mut self.index.demand {
            demand.is_stale = true;
        }
    }

    /// Takes in a cycle that has just begun or ended, before the next station decides. This can only stop
    /// recipes: one that was let go now would start at whichever station happened to be awake.
    #[inline(always)]
    pub(crate) fn heed_cycle(&mut self, id: StationId) {
        if self.index.demand.is_some() {
            self.with_demand(|world, demand| {
                demand.books.recount(world, id);
                demand.stop(demand.judge(world));
                demand.is_stale = true;
                demand.have_belts_changed |= world.has_belt_in(id) || world.has_belt_out(id);
            });
        }
    }

    /// Brings the verdicts up to date with the stations that are awake, and wakes those that they concern.
    #[inline]
    pub(crate) fn weigh_demand(&mut self) {
        if self.index.demand.is_some() {
            self.with_demand(Self::weigh);
        }
    }

    /// Whether the reviews since [`Self::weigh_demand`] call for another.
    #[inline]
    pub(crate) fn is_demand_stale(&self) -> bool {
        self.index.demand.as_ref().is_some_and(|demand| demand.is_stale)
    }

    fn weigh(&mut self, demand: &mut Demand) {
        self.wakes.stations.for_each(|id| {
            demand.is_stale |= demand.books.recount(self, id);
            demand.have_belts_changed |= self.has_belt_in(id) || self.has_belt_out(id);
        });
        demand.is_stale |= demand.have_belts_changed;
        if !demand.is_stale {
            return;
        }
        let lacked = demand.books.lacked(self);
        if std::mem::take(&mut demand.have_belts_changed) || lacked != demand.lacked {
            (demand.stranded, demand.lacked) = (demand.books.stranded(self, &lacked), lacked);
        }
        let verdicts = demand.judge(self);
        // Some stations have seen a stop already. All must, before it is lifted, or a wake-up too many
        // would show in the record of their states.
        let changed = if demand.stopped.is_empty() {
            let before = std::mem::replace(&mut demand.standby, verdicts);
            demand.is_stale = false;
            let all = before.keys().chain(demand.standby.keys());
            all.copied().filter(|recipe| before.get(recipe) != demand.standby.get(recipe)).collect()
        } else {
            demand.stop(verdicts);
            std::mem::take(&mut demand.stopped)
        };
        for &id in changed.iter().filter_map(|recipe| demand.books.stations.get(recipe)).flatten() {
            self.wake_station(id);
        }
    }

    #[inline(never)]
    fn with_demand(&mut self, change: impl FnOnce(&mut Self, &mut Demand)) {
        if let Some(mut demand) = self.index.demand.take() {
            change(self, &mut demand);
            self.index.demand = Some(demand);
        }
    }
}

impl Demand {
    fn stop(&mut self, verdicts: Standby) {
        for (recipe, blocker) in verdicts {
            self.standby.entry(recipe).or_insert_with(|| {
                self.stopped.insert(recipe);
                blocker
            });
        }
    }
}
