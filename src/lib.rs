//! Undercroft simulates colonies and factories, and explains what they do.
//!
//! Depend on it with `default-features = false`, which leaves out the window.
//!
//! ```
//! use undercroft::why::{Reason, why};
//! use undercroft::{Command, Expr, Scenario};
//!
//! // A file, or as here one of the bundled scenarios: a bench that makes axes.
//! let mut world = Scenario::open("minimal")?.world;
//! let axes = Expr::parse("produced(axe)", &world)?;
//! while world.now() < 400 {
//!     world.step();
//! }
//! assert_eq!(axes.value(&world), 3.0);
//!
//! // Why no more? Nothing makes its inputs.
//! let bench = world.station_named("S1").unwrap();
//! assert_eq!(why(&world, bench.into())[0].root.reason, Reason::NoSource);
//!
//! for item in ["iron", "wood"] {
//!     world.apply(&Command::parse(&format!(r#"Give(item: "{item}", into: "S1")"#), &world)?)?;
//! }
//! (0..100).for_each(|_| world.step());
//! assert_eq!(axes.value(&world), 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Load, save, test or check a design | [`Scenario`] |
//! | Run it, and give it commands | [`World::step`], [`World::apply`], [`Command`] |
//! | Read a measure | [`Expr`] |
//! | Read every station, colonist, job and item | [`tables`] |
//! | Ask why something is held up | [`why`] |
//! | Work out the stations that a rate takes | [`rates`] |
//! | Generate a map | [`maps`] |
//!
//! The same file and the same commands give the same run on every machine. The format of scenarios, commands
//! and expressions is in the package's `docs/scenario-format.md`.
//!
//! What these pages show is kept from one version to the next. The layers behind it are public for the
//! program's own window, tests and benchmarks, and may change.

// The layers, in the order of `docs/architecture.md`: each imports only from those before it.
#[doc(hidden)]
pub mod base;

#[doc(hidden)]
pub mod defs;

#[doc(hidden)]
pub mod nav;

#[doc(hidden)]
pub mod world;

#[doc(hidden)]
pub mod sim;

#[doc(hidden)]
pub mod mapgen;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod scenario;

#[doc(hidden)]
pub mod history;

#[doc(hidden)]
pub mod cli;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod gui;

#[doc(inline)]
pub use crate::{
    analysis::check::Fault as DesignFault,
    analysis::{Expr, ExprError, Trial},
    base::{Ratio, Tick, Tile},
    scenario::{Error, Finding, Scenario},
    sim::Refusal,
    world::{Command, Fault, Snapshot, World},
};

/// The fields of a [`Command`], for building one without [text](Command::parse).
pub mod commands {
    #[doc(inline)]
    pub use crate::world::{
        Arrival, Assign, BeltSpec, DoorSpec, Filter, Flow, Gift, Placement, PolicyChange, Preferences,
        Recipient, RouteSpec, Storage, ZoneSpec,
    };
}

/// What [`World::state`] and [`World::defs`] hold: tables of rows, each with an id of its own type.
pub mod tables {
    #[doc(inline)]
    pub use crate::{
        base::{BeltId, Catalog, ColonistId, ItemId, JobId, RoomId, RouteId, StationId, Table, ZoneId},
        defs::{
            Clock, Defs, ItemKind, ItemKindId, Need, NeedId, Recipe, RecipeId, StationKind, StationKindId,
        },
        world::{
            Belt, Belts, Colonist, Counters, Ending, Item, Job, Jobs, Phase, Room, Route, State, Station,
            StationState, Store, Whereabouts, Zone,
        },
    };
}

/// Why something is not happening, as chains that end in root causes.
pub mod why {
    #[doc(inline)]
    pub use crate::analysis::why::{Chain, Inquiry, Link, Reason, Root, Stall, Subject, why};
}

/// The stations and supplies that a rate takes, or the most that the placed ones can make.
pub mod rates {
    #[doc(inline)]
    pub use crate::analysis::rates::{
        Balance, Colonists, Impossible, Line, Per, Plan, Rate, Request, capacity, plan,
    };
}

/// Generated maps. A kind, its parameters and a seed give the same map in every version.
pub mod maps {
    #[doc(inline)]
    pub use crate::{
        base::{Grid, Terrain},
        mapgen::{Error, Generated, Generator, KINDS, Kind, Parameter, Value},
    };
}

/// Runs the manual's Rust examples as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
