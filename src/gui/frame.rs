//! The world as the window last received it, and the costly answers already worked out from it.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use crate::base::{ItemId, JobId, StationId};
use crate::world::{Blocker, Claim, Item, Want, Whereabouts, World};

pub struct Frame {
    pub world: World,
    /// Differs between any two frames, so that what is derived from one can be kept.
    pub serial: u64,
    items: OnceCell<Vec<(Item, Whereabouts)>>,
    items_were_read: Cell<bool>,
    reasons: RefCell<FxHashMap<(StationId, Want), Blocker>>,
}

impl Frame {
    pub fn new(world: World) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        Self {
            world,
            serial,
            items: OnceCell::new(),
            items_were_read: Cell::new(false),
            reasons: RefCell::default(),
        }
    }

    /// Every item, by rising id.
    pub fn items(&self) -> &[(Item, Whereabouts)] {
        self.items_were_read.set(true);
        self.list_items()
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
        *self
            .reasons
            .borrow_mut()
            .entry((station, want))
            .or_insert_with(|| self.world.why_waiting(station, want))
    }

    /// Whether the window looked for items here, and so is likely to in the next frame.
    pub(super) fn items_were_read(&self) -> bool {
        self.items_were_read.get()
    }

    /// The simulation's thread calls this ahead of time, to spare the window the wait.
    pub(super) fn list_items(&self) -> &[(Item, Whereabouts)] {
        self.items.get_or_init(|| {
            let mut items: Vec<_> = self.world.items().collect();
            items.sort_unstable_by_key(|(item, _)| item.id);
            items
        })
    }
}
