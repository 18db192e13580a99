//! What makes a scenario a game, as it is written. `docs/game.md` is its manual.

use serde::{Deserialize, Serialize};

use super::{Names, Number};
use crate::defs::Reveal;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    pub win: Option<String>,
    pub win_text: Option<String>,
    pub lose: Option<String>,
    pub lose_text: Option<String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub text: Option<String>,
    pub when: String,
}

/// The rules of a game that belong to no one definition.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    /// For each room that doesn't say; as is `tires`.
    pub reveals: Vec<Reveal>,
    pub tires: Option<String>,
    pub belt_cost: Names<Number>,
    /// Those that are held from the start.
    pub perks: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Effect {
    Abolish(String),
    NeedAt(String, Vec<Number>),
    WalkSpeed(Number),
    WorkSpeed(Number),
    StationSpeed(String, Number),
    UnlockRecipe(String),
    UnlockStation(String),
    Carry(u32),
    Multiply(Number),
    Newcomers(u32),
    Gift(String, u32),
}

/// The words that begin an [`Effect`].
pub const EFFECTS: [&str; 11] = [
    "Abolish",
    "NeedAt",
    "WalkSpeed",
    "WorkSpeed",
    "StationSpeed",
    "UnlockRecipe",
    "UnlockStation",
    "Carry",
    "Multiply",
    "Newcomers",
    "Gift",
];
