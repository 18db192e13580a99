//! Faults of design, found without running. `docs/check.md` is the manual.
//!
//! [`why`](super::why) asks what a station waits for now. This asks whether it could ever work, so it follows
//! every item along every way that it could take, and reports only what no run could get round. Both give
//! the same [`Reason`]s, and follow belts with the same [`Traffic`](crate::world::Traffic).

mod caps;
mod loops;
mod needs;
mod outlets;
mod plant;
mod prospects;
mod script;
mod stock;
mod supply;
mod ways;

use self::plant::Plant;
use self::script::Rehearsal;
use self::stock::Stock;
use self::supply::Supply;
use self::ways::Ways;
use super::why::{Reason, Subject};
use crate::base::{BeltId, StationId};
use crate::defs::{Defs, ItemKindId, NeedId, RecipeId, StationKindId};
use crate::world::World;

/// Of the ticks at which a script takes something away, so many are looked at. Each is a whole survey.
const MOST_STAGES: usize = 16;

/// A fault of design, which shows without running.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub code: Code,
    /// The name of an item, a need, a station, a kind of station or a recipe.
    pub subject: String,
    /// A whole sentence, but for its capital and full stop.
    pub text: String,
    pub cites: Citation,
    /// The stations and belts that it concerns, oldest first.
    pub things: Vec<Subject>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Code {
    /// What a run would come to have as a root cause.
    Cause(Reason),
    Outranked,
    CapTooSmall,
}

/// What a designer would edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Citation {
    Station(StationId),
    Belt(BeltId),
    Need(NeedId),
    /// Of a pooled item.
    Cap(ItemKindId),
    /// In the `cost` of a room.
    Toll(ItemKindId),
    /// A field, and an entry in it.
    Recipe(RecipeId, &'static str, ItemKindId),
    Kind(StationKindId, &'static str, Option<ItemKindId>),
}

impl Code {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cause(reason) => reason.name(),
            Self::Outranked => "outranked",
            Self::CapTooSmall => "cap_too_small",
        }
    }
}

/// The faults of a world as it stands, with all that its script will add. What only comes of the script's
/// shutting or removing something is the scenario's story, and no fault.
///
/// The world that is returned has the script's stations and belts, to which faults may refer.
pub fn check(world: &World) -> (Vec<Fault>, World) {
    let last = Rehearsal::new(world).finish();
    let mut faults = of_stage(&last);
    if faults.is_empty() || last.upsets == 0 {
        return (faults, last.world);
    }
    let (mut stage, every) = (Rehearsal::new(world), last.upsets.div_ceil(MOST_STAGES));
    while !faults.is_empty() && stage.go_to_next_upset() {
        if !(stage.upsets - 1).is_multiple_of(every) {
            continue;
        }
        let earlier: rustc_hash::FxHashSet<_> =
            of_stage(&stage).into_iter().map(|fault| (fault.code, fault.subject)).collect();
        let exists = |thing: &Subject| match *thing {
            Subject::Station(id) => stage.world.state().stations.contains(id),
            _ => false,
        };
        faults.retain(|it| {
            earlier.contains(&(it.code, it.subject.clone()))
                || !it.things.is_empty() && !it.things.iter().any(exists)
        });
    }
    (faults, last.world)
}

/// The faults of definitions with no map, for which whatever no recipe makes is a raw material.
pub fn check_definitions(defs: &Defs) -> Vec<Fault> {
    let plant = Plant::of_definitions(defs);
    survey(&plant, &Stock::none(defs))
}

fn of_stage(stage: &Rehearsal) -> Vec<Fault> {
    let plant = Plant::of_world(&stage.world);
    let stock = Stock::of(&plant, stage);
    [stock.unpayable(&plant, stage), survey(&plant, &stock)].concat()
}

fn survey(plant: &Plant, stock: &Stock) -> Vec<Fault> {
    let ways = Ways::new(plant);
    let supply = Supply::new(&ways, stock);
    let wanted = supply.wanted_in_vain();
    let kinds = [
        supply.faults(&wanted),
        loops::faults(&supply, &wanted),
        outlets::faults(&supply),
        needs::faults(&supply),
        caps::faults(plant),
    ];
    kinds.concat()
}
