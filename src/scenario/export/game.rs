//! What makes a world a game, as a file would write it.

use super::renaming::Renaming;
use crate::defs::Aim;
use crate::scenario::format;
use crate::world::World;

/// Without the steps that are done, and whatever names something that is gone.
pub fn goal(world: &World, renaming: &Renaming) -> format::Goal {
    let goal = &world.defs().goal;
    let renamed = |aim: &Aim| Some((renaming.expression(aim.expr(world.defs()).ok()?)?, aim.text.clone()));
    let (win, win_text) = goal.win.as_ref().and_then(renamed).unzip();
    let (lose, lose_text) = goal.lose.as_ref().and_then(renamed).unzip();
    let steps = goal.steps.iter().skip(world.state().score.steps.len()).filter_map(renamed);
    format::Goal {
        win,
        win_text: win_text.flatten(),
        lose,
        lose_text: lose_text.flatten(),
        steps: steps.map(|(when, text)| format::Step { text, when }).collect(),
    }
}
