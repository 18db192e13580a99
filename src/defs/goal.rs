use serde::{Deserialize, Serialize};

use crate::base::Memo;

/// What wins and loses a game, and the lesser goals that lead a player there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub win: Option<Aim>,
    pub lose: Option<Aim>,
    /// Each counts only once those before it are done.
    pub steps: Vec<Aim>,
}

/// Something that may come true.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    /// An expression, which only `analysis` can read.
    pub when: String,
    /// For the player.
    pub text: Option<String>,
    #[serde(skip)]
    pub compiled: Memo,
}

impl Goal {
    pub fn aims(&self) -> impl Iterator<Item = &Aim> {
        self.win.iter().chain(&self.lose).chain(&self.steps)
    }
}

impl Aim {
    pub fn new(when: String, text: Option<String>) -> Self {
        Self { when, text, compiled: Memo::default() }
    }

    /// Its text, or else its expression.
    pub fn title(&self) -> &str {
        self.text.as_deref().unwrap_or(&self.when)
    }
}
