//! What makes a world a game, as a file would write it.

use super::definitions::{amounts, looks, name, names};
use super::renaming::Renaming;
use super::unless;
use crate::base::{Ratio, Tick};
use crate::defs::{Aim, Defs, Doing, Effect, Locked, Perk, Terms};
use crate::scenario::format::{self, Number, Order};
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

/// The part of `game` that the definitions hold. Each room says for itself what it reveals.
pub fn rules(defs: &Defs) -> format::Game {
    format::Game { belt_cost: amounts(&defs.belt_cost, defs), ..format::Game::default() }
}

pub fn game(world: &World) -> format::Game {
    let perks = names(&world.defs().perks, world.state().perks.iter().copied());
    format::Game { perks, ..rules(world.defs()) }
}

pub fn ticks(ticks: Ratio) -> Option<Number> {
    unless(ticks, Ratio::ZERO).map(Number)
}

pub fn terms(terms: &Terms, defs: &Defs) -> format::Room {
    format::Room {
        cost: amounts(&terms.price.items, defs),
        open_ticks: ticks(terms.price.ticks),
        crew: terms.crew,
        tires: terms.tires.map(|need| name(&defs.needs, need)),
        perk: terms.perk.map(|perk| name(&defs.perks, perk)),
        reveals: unless(terms.reveals.clone(), Vec::new()),
        ..format::Room::default()
    }
}

/// The commands that begin again the openings that are under way.
pub fn openings(world: &World) -> impl Iterator<Item = (Tick, Order)> {
    let works = world.state().stations.values().filter_map(|station| station.works.as_ref());
    works.filter_map(|works| {
        let at = world.nav().first_tile(works.opens?);
        Some((0, Order::Unlock(format::Unlock { at, crew: unless(works.crew, 1) })))
    })
}

pub fn perk(perk: &Perk, defs: &Defs) -> format::Perk {
    format::Perk {
        about: unless(perk.about.clone(), String::new()),
        effects: perk.effects.iter().map(|it| effect(it, defs)).collect(),
        ..looks(&perk.looks).into()
    }
}

fn effect(effect: &Effect, defs: &Defs) -> format::Effect {
    use format::Effect as Written;
    match *effect {
        Effect::Abolish(need) => Written::Abolish(name(&defs.needs, need)),
        Effect::NeedAt(need, ref hours) => {
            Written::NeedAt(name(&defs.needs, need), hours.iter().copied().map(Number).collect())
        }
        Effect::Speed(Doing::Walking, by) => Written::WalkSpeed(Number(by)),
        Effect::Speed(Doing::Working, by) => Written::WorkSpeed(Number(by)),
        Effect::Speed(Doing::Station(kind), by) => {
            Written::StationSpeed(name(&defs.stations, kind), Number(by))
        }
        Effect::Unlock(Locked::Recipe(recipe)) => Written::UnlockRecipe(name(&defs.recipes, recipe)),
        Effect::Unlock(Locked::Station(kind)) => Written::UnlockStation(name(&defs.stations, kind)),
        Effect::Carry(more) => Written::Carry(more),
        Effect::Multiply(by) => Written::Multiply(Number(by)),
        Effect::Newcomers(count) => Written::Newcomers(count),
        Effect::Gift(item, count) => Written::Gift(name(&defs.items, item), count),
    }
}
