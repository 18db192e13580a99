//! The world as the window last received it, and the costly answers already worked out from it.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::census::Census;
use crate::base::{ItemId, JobId, StationId};
use crate::history::{Branch, History};
use crate::world::{Blocker, Claim, Item, Want, Whereabouts, World};

pub struct Frame {
    pub world: World,
    /// The branch that the world is on, and every branch.
    pub branch: Branch,
    pub branches: Vec<Branch>,
    /// Differs between any two frames, so that what is derived from one can be kept.
    pub serial: u64,
    pub(super) census: Census,
    reasons: RefCell<FxHashMap<(StationId, Want), Blocker>>,
}

impl Frame {
    /// Of a world with no past.
    pub fn new(world: World) -> Self {
        Self::of(&History::new(world))
    }

    /// It copies the world, so a large one is best taken away from the window's thread.
    pub(super) fn of(history: &History) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let world = history.world().clone();
        Self {
            census: Census::of(&world),
            world,
            branch: history.branch().clone(),
            branches: history.branches().to_vec(),
            serial: MADE.fetch_add(1, Ordering::Relaxed),
            reasons: RefCell::default(),
        }
    }

    pub(super) fn item(&self, id: ItemId) -> Option<(Item, Whereabouts)> {
        let items = &self.census.items;
        items.binary_search_by_key(&id, |(item, _)| item.id).ok().map(|index| items[index])
    }

    /// The job that carries this item, or has claimed it.
    pub(super) fn job_moving(&self, id: ItemId) -> Option<JobId> {
        match self.item(id)?.1 {
            Whereabouts::Carried(job) => Some(job),
            _ => self.world.state().jobs.holder(Claim::Item(id)),
        }
    }

    pub(super) fn why_waiting(&self, station: StationId, want: Want) -> Blocker {
        let mut reasons = self.reasons.borrow_mut();
        *reasons.entry((station, want)).or_insert_with(|| self.world.why_waiting(station, want))
    }
}
