//! A scenario's `goal`.

use crate::analysis::Vocabulary;
use crate::defs::{Aim, Defs, Goal};
use crate::scenario::format;
use crate::scenario::problem::{Checked, Problem, Within};

pub fn goal(written: &format::Goal) -> Checked<Goal> {
    let ending = |field: &str, when: &Option<String>, text: &Option<String>| match when {
        None if text.is_some() => Err(Problem::new(format!("there is no `{field}` for this to describe"))
            .within(format!("{field}_text"))),
        when => Ok(when.clone().map(|when| Aim::new(when, text.clone()))),
    };
    Ok(Goal {
        win: ending("win", &written.win, &written.win_text)?,
        lose: ending("lose", &written.lose, &written.lose_text)?,
        steps: written.steps.iter().map(|step| Aim::new(step.when.clone(), step.text.clone())).collect(),
    })
}

/// With no vocabulary, the names of things in the world are taken on trust.
pub fn check_goal(defs: &Defs, vocabulary: Option<&Vocabulary>) -> Checked {
    let check = |aim: &Aim| {
        let expr = aim.expr(defs).map_err(Clone::clone)?;
        vocabulary.map_or(Ok(()), |vocabulary| expr.check_names(vocabulary))
    };
    let Goal { win, lose, steps } = &defs.goal;
    win.iter().try_for_each(check).within("win")?;
    lose.iter().try_for_each(check).within("lose")?;
    steps
        .iter()
        .enumerate()
        .try_for_each(|(index, it)| check(it).within("when").within(index))
        .within("steps")
}
