//! Which of a scenario's goals have come true, and when.

use serde::{Deserialize, Serialize};

use super::{Event, World};
use crate::base::Tick;
use crate::defs::{Aim, Goal};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    /// Whichever came first. The other never follows.
    pub ending: Option<(Ending, Tick)>,
    /// When each of the goal's steps was done, as far as they have been.
    pub steps: Vec<Tick>,
}

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Won,
    Lost,
}

impl Ending {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }

    pub fn aim(self, goal: &Goal) -> Option<&Aim> {
        match self {
            Self::Won => goal.win.as_ref(),
            Self::Lost => goal.lose.as_ref(),
        }
    }
}

impl World {
    /// Whether the game has been won or lost. The first goal to come true stays true.
    pub fn ending(&self) -> Option<Ending> {
        self.state.score.ending.map(|(ending, _)| ending)
    }

    /// The first of the goal's steps that isn't done.
    #[doc(hidden)]
    pub fn next_step(&self) -> Option<&Aim> {
        self.defs.goal.steps.get(self.state.score.steps.len())
    }

    pub(crate) fn end_game(&mut self, ending: Ending) {
        self.state.score.ending = Some((ending, self.now()));
        self.log(|_| Event::Ended(ending));
    }

    pub(crate) fn finish_step(&mut self) {
        self.log(|world| Event::StepDone(world.state.score.steps.len()));
        self.state.score.steps.push(self.state.tick);
    }
}
