//! The tables, their indices, and the only functions that change them.
//!
//! Each of those functions keeps the indices true and notes in `Wakes` whom the change concerns.
//! What should happen next is for `sim` to say.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod agenda;
mod audit;
mod batch;
mod belts;
mod blocker;
mod caps;
mod claims;
mod colonist;
mod command;
mod crews;
mod crowds;
mod demand;
mod edit;
mod event;
mod hardship;
mod index;
mod item;
mod job;
mod journal;
mod ledger;
mod listing;
mod names;
mod perks;
mod permissions;
mod phase;
mod policy;
mod pool;
mod postings;
mod purse;
mod query;
mod routine;
mod score;
mod snapshot;
mod soundness;
mod state;
mod station;
mod stops;
mod tags;
mod validate;
mod vigil;
mod whereabouts;
mod works;

use std::sync::Arc;

pub(crate) use agenda::{Alarm, Wakes};
pub use batch::{Batch, MAX_CYCLES_PER_TICK, Portion, Remainders};
pub(crate) use belts::check_ticks;
pub use belts::{
    Belt, BeltError, BeltItem, BeltTile, Belts, Hop, Link, MAX_BELT_TICKS, Meter, Ports, SavedBelts, Spot,
    Throughput, Traffic,
};
pub use blocker::{Blocker, StationState};
pub use caps::{Caps, Intake};
pub use claims::Claim;
pub use colonist::{Colonist, MAX_CARRY, Unmet, Walk};
pub use command::{
    Arrival, BeltSpec, Command, DoorSpec, Filter, Gift, Placement, Preferences, Recipient, RoomSpec,
    RouteSpec, Storage, ZoneSpec,
};
pub use crews::Crew;
pub(crate) use edit::{Spread, Workings};
pub use event::{Cancellation, Change, Event, Handling, Lot, Subject};
pub use hardship::Death;
pub use item::{Item, Store, Whereabouts};
pub use job::{Delivery, Job, Jobs, Site, Task};
pub use journal::Journal;
pub use ledger::{Age, Crowd, Grade, Key, Ledger, Offer, Outward, Seniority, Shelf, Topic, Window, Within};
pub use perks::Perked;
pub use phase::{JobKind, Phase, TRANSITIONS, Transition, Trigger};
pub use policy::{Assign, Flow, Policy, PolicyChange, Targets};
pub use pool::{Line, Pool, Share, Side, Turns, Wait};
pub use query::Obstruction;
pub use score::{Ending, Score};
pub use snapshot::Snapshot;
pub use state::{
    Counters, DismissedColonist, ItemFlow, MAX_COLONISTS, MAX_GIVEN, RemovedStation, Room, Route, State, Zone,
};
pub use station::{Ask, Cycle, Record, Station, Want};
pub use validate::Fault;
pub(crate) use validate::ensure;
pub use works::Works;

use crate::base::{Grid, Terrain, Tick};
use crate::defs::Defs;
use crate::nav::Nav;

/// A colony at one tick. Reading it never changes it; [`step`](Self::step) and [`apply`](Self::apply) do.
#[derive(Clone)]
pub struct World {
    defs: Arc<Defs>,
    state: State,
    belts: Belts,
    nav: Nav,
    index: index::Index,
    agenda: agenda::Agenda,
    wakes: Wakes,
    journal: Journal,
    vigil: vigil::Vigil,
}

impl World {
    /// The kinds of things, which never change.
    pub fn defs(&self) -> &Arc<Defs> {
        &self.defs
    }

    /// The tables.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The tick that it is at.
    pub fn now(&self) -> Tick {
        self.state.tick
    }

    /// The belts, and the items on them.
    pub fn belts(&self) -> &Belts {
        &self.belts
    }

    #[doc(hidden)]
    pub fn nav(&self) -> &Nav {
        &self.nav
    }

    /// The map as it now is.
    pub fn terrain(&self) -> &Grid<Terrain> {
        self.nav.terrain()
    }

    #[doc(hidden)]
    pub fn ledger(&self) -> &Ledger {
        &self.index.ledger
    }

    #[doc(hidden)]
    pub fn journal(&self) -> &Journal {
        &self.journal
    }
}
