//! What makes a scenario a game, as it is written. `docs/game.md` is its manual.

use serde::{Deserialize, Serialize};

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
