//! A scenario as it is written, before any name is resolved. `docs/scenario-format.md` is its manual.
//!
//! Whatever may be left out is an `Option` or a collection, so that writing a file can leave it out again.

mod definitions;
mod entries;
mod game;
mod map;
mod number;
mod script;
mod spawn;
mod values;

use serde::{Deserialize, Serialize};

pub use self::definitions::*;
pub use self::entries::*;
pub use self::game::*;
pub use self::map::{Generated, Map, Module};
pub use self::number::{Number, NumberError};
pub use self::script::*;
pub use self::spawn::*;
pub use self::values::Names;
use crate::analysis::{Expectation, When};
use crate::base::Tick;
pub use crate::world::{Assign, Flow};

/// The newest version of the format.
pub const VERSION: u32 = 1;

/// Whether this word begins a map, a command, an effect or an expectation.
pub fn is_variant(word: &str) -> bool {
    ["Drawn", "Open", "File", "Generated", "At", "By", "Always", "Over"].contains(&word)
        || VERBS.contains(&word)
        || EFFECTS.contains(&word)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Scenario")]
pub struct File {
    pub version: Option<u32>,
    pub name: Option<String>,
    pub about: Option<String>,
    pub seed: Option<u64>,
    pub include: Vec<String>,
    pub clock: Clock,
    pub items: Names<Item>,
    pub needs: Names<Need>,
    pub recipes: Names<Recipe>,
    pub stations: Names<Station>,
    pub room_kinds: Names<Looks>,
    pub perks: Names<Perk>,
    pub map: Option<Map>,
    pub spawn: Spawn,
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
    pub placed: Vec<Placed>,
    pub belts: Vec<Belt>,
    pub zones: Vec<Zone>,
    pub routes: Vec<Route>,
    pub stock: Vec<Stock>,
    pub colonists: Vec<Colonist>,
    pub policy: Policy,
    pub goal: Goal,
    pub game: Game,
    pub script: Vec<(Tick, Order)>,
    pub expect: Vec<Expect>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub ticks_per_day: Option<Tick>,
    pub start_hour: Option<u8>,
    pub ticks_per_second: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Policy {
    pub flow: Option<Flow>,
    pub assign: Option<Assign>,
    pub reach: Option<u32>,
    #[serde(deserialize_with = "number::whole_ticks")]
    pub patience: Option<Tick>,
    pub targets: Names<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Expect {
    At(Tick, String),
    By(Tick, String),
    Always(Tick, String),
    Over(Tick, Tick, String),
}

impl Expect {
    pub fn new(when: When, text: String) -> Self {
        match when {
            When::At(tick) => Self::At(tick, text),
            When::By(tick) => Self::By(tick, text),
            When::Always(tick) => Self::Always(tick, text),
            When::Over(from, to) => Self::Over(from, to, text),
        }
    }

    pub fn parts(&self) -> (When, &str) {
        match self {
            Self::At(tick, text) => (When::At(*tick), text),
            Self::By(tick, text) => (When::By(*tick), text),
            Self::Always(tick, text) => (When::Always(*tick), text),
            Self::Over(from, to, text) => (When::Over(*from, *to), text),
        }
    }
}

impl From<&Expectation> for Expect {
    fn from(expectation: &Expectation) -> Self {
        Self::new(expectation.when, expectation.expr.text().to_owned())
    }
}
