//! The world as the window last received it, and the costly answers already worked out from it.

use std::cell::{OnceCell, RefCell};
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
    items: OnceCell<Vec<(Item, Whereabouts)>>,
    census: OnceCell<Census>,
    reasons: RefCell<FxHashMap<(StationId, Want), Blocker>>,
    was_read: RefCell<Interests>,
}

/// Which of the lists that take a pass over the world were read from a frame.
#[derive(Clone, Copy, Default)]
pub struct Interests {
    items: bool,
    census: bool,
}

impl Frame {
    /// Of a world with no past.
    pub fn new(world: World) -> Self {
        Self::anticipating(&History::new(world), Interests::default())
    }

    /// Works out at once the lists that are `likely` to be read, to spare the window's thread the wait.
    pub fn anticipating(history: &History, likely: Interests) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        let (items, census, reasons, was_read) = Default::default();
        let (world, branch, branches) =
            (history.world().clone(), history.branch().clone(), history.branches().to_vec());
        let frame = Self { world, branch, branches, serial, items, census, reasons, was_read };
        if likely.items {
            frame.items();
        }
        if likely.census {
            frame.census();
        }
        frame.was_read.take();
        frame
    }

    pub fn interests(&self) -> Interests {
        *self.was_read.borrow()
    }

    /// Every item, by rising id.
    pub fn items(&self) -> &[(Item, Whereabouts)] {
        self.was_read.borrow_mut().items = true;
        self.items.get_or_init(|| {
            let mut items: Vec<_> = self.world.items().collect();
            items.sort_unstable_by_key(|(item, _)| item.id);
            items
        })
    }

    pub fn census(&self) -> &Census {
        self.was_read.borrow_mut().census = true;
        self.census.get_or_init(|| Census::of(&self.world))
    }

    pub fn item(&self, id: ItemId) -> Option<(Item, Whereabouts)> {
        let items = self.items();
        items.binary_search_by_key(&id, |(item, _)| item.id).ok().map(|index| items[index])
    }

    /// The job that carries this item, or has claimed it.
    pub fn job_moving(&self, id: ItemId) -> Option<JobId> {
        match self.item(id)?.1 {
            Whereabouts::Carried(job) => Some(job),
            _ => self.world.state().jobs.holder(Claim::Item(id)),
        }
    }

    pub fn why_waiting(&self, station: StationId, want: Want) -> Blocker {
        let mut reasons = self.reasons.borrow_mut();
        *reasons.entry((station, want)).or_insert_with(|| self.world.why_waiting(station, want))
    }
}
