//! From a file as written to a world at tick 0.

mod commands;
mod definitions;
mod entry;
mod game;
mod goal;
mod goods;
mod names;
mod policy;
mod rooms;
mod spawn;

use std::borrow::Cow;
use std::sync::Arc;

use self::commands::{COLONISTS, ITEMS, adjustments};
use self::entry::{Entry, entries};
pub use self::goal::check_goal;
pub use self::names::new_name;
use self::names::{Scope, tags_of};
pub use self::spawn::ship::furnished_tiles;
use super::format::{Belt, Ends, Expect, File, Order};
use super::map::Ground;
use super::problem::{Checked, Problem, Within, in_range};
use super::{Basis, Scenario, export};
use crate::analysis::{Expectation, Expr, Vocabulary, When};
use crate::base::{Terrain, Tick};
use crate::defs::{Defs, MAX_TICK};
use crate::sim::Setup;
use crate::world::{Command, Ports};

pub const DEFAULT_SEED: u64 = 1;

/// What a file with no map says.
pub fn definitions(mut file: File) -> Checked<Defs> {
    let lists = [
        ("spawn", file.spawn.is_empty()),
        ("rooms", file.rooms.is_empty()),
        ("expect", file.expect.is_empty()),
    ];
    let list = lists.into_iter().find(|&(_, empty)| !empty).map(|(list, _)| list);
    let entries = entries(&mut file);
    if let Some(list) = list.or(entries.first().map(Entry::list)) {
        return Err(Problem::new(format!("`{list}` needs a `map`, and this file has none")).within(list));
    }
    let scope = Scope::new(&file);
    scope.policy(&file.policy)?;
    let defs = defs(&file, &scope)?;
    check_goal(&defs, None).within("goal")?;
    Ok(defs)
}

fn defs(file: &File, scope: &Scope) -> Checked<Defs> {
    let mut defs = scope.defs(&file.clock)?;
    scope.needs.optional(file.game.tires.as_deref()).within("tires").within("game")?;
    defs.goal = goal::goal(&file.goal).within("goal")?;
    Ok(defs)
}

pub fn scenario(file: File, ground: Ground) -> Checked<Scenario> {
    forgiving(file, ground, None)
}

/// With a list for them, entries that the world refuses are put there and left out.
pub fn forgiving(
    mut file: File,
    ground: Ground,
    mut refused: Option<&mut Vec<Problem>>,
) -> Checked<Scenario> {
    COLONISTS.admit_all(file.colonists.iter().map(|it| it.count)).within("colonists")?;
    let is_pooled = |name| file.items.get(name).is_some_and(|item| item.pooled == Some(true));
    ITEMS
        .admit_all(file.stock.iter().map(|it| if is_pooled(&it.item) { Some(0) } else { it.count }))
        .within("stock")?;
    game::provide_for_openings(&mut file);
    let basis = Basis::new(&file, &ground);
    let entries = entries(&mut file);
    let scope = Scope::new(&file);
    let defs = Arc::new(defs(&file, &scope)?);
    let mut setup = Setup::new(
        defs.clone(),
        ground.terrain,
        scope.policy(&file.policy)?,
        file.seed.unwrap_or(DEFAULT_SEED),
    );
    let perks: Vec<_> = scope.perks.ids(&file.game.perks).within("perks").within("game")?;
    perks.into_iter().for_each(|perk| setup.hold(perk));
    let rooms = scope.lay_out_rooms(&file, &ground.survey, &mut setup)?;
    let mut entries = spawn::site(entries, &file, &scope, &ground.survey, &rooms, setup.world())?;
    let commands = entries.iter().map(|entry| entry.locate(scope.command(&entry.order)));
    let commands = commands.collect::<Checked<Vec<_>>>()?;

    let mut vocabulary = Vocabulary::of(setup.world());
    commands.iter().for_each(|command| vocabulary.learn(command));
    entries.iter_mut().try_for_each(|entry| entry.check_names(&vocabulary))?;
    check_goal(&defs, Some(&vocabulary)).within("goal")?;
    let expect = expectations(&file.expect, &defs, Some(&vocabulary)).within("expect")?;

    let (mut script, mut then, mut finishing) = (Vec::new(), Vec::new(), Vec::new());
    for (entry, command) in entries.into_iter().zip(commands) {
        let outcome = entry.locate(match entry.tick {
            None => set_up(&entry.order, command, &mut setup, &mut finishing),
            Some(tick) if entry.waits => schedule(tick, &entry.order, command, &mut then),
            Some(tick) => schedule(tick, &entry.order, command, &mut script),
        });
        match &mut refused {
            Some(refused) => refused.extend(outcome.err()),
            None => outcome?,
        }
    }
    finishing.iter().try_for_each(|command| setup.run(command)).map_err(Problem::new)?;
    setup.then(then);
    let (name, about) = (file.name.unwrap_or_default(), file.about.unwrap_or_default());
    Ok(Scenario { name, about, world: setup.start(script), expect, basis })
}

/// Resolves commands as written, for any world with these definitions.
pub fn commands_for(defs: &Defs) -> impl Fn(&Order) -> Checked<Command> + use<> {
    let file = export::definitions::describe(defs);
    let tags = tags_of(&file);
    move |order| Scope::with_tags(&file, Cow::Borrowed(&tags)).command(order)
}

/// An order that comes to exactly one command, which is given now.
pub fn single_command(order: &Order, defs: &Defs) -> Checked<Command> {
    let says_more = match order {
        Order::Place(it) => it.hidden == Some(true) || adjustments(it, String::new).next().is_some(),
        Order::Belt(it) => it.unlinked.is_some(),
        Order::Then(order) => return single_command(order, defs),
        _ => false,
    };
    if says_more || spawn::room_of(order).is_some() {
        return Err(Problem::new(
            "only a file can give a `room`, `priority`, `on`, `hidden` or `unlinked` here",
        ));
    }
    commands_for(defs)(order)
}

/// `finishing` gets what must wait for the other entries: a station that is off would take no `stock`.
fn set_up(order: &Order, command: Command, setup: &mut Setup, finishing: &mut Vec<Command>) -> Checked {
    let world = setup.world();
    match order {
        // Unlike the command, which makes a door, an entry describes one that is on the map.
        Order::Door(door) if world.terrain().at(door.at) != Terrain::Door => {
            return Err(Problem::new(format!("the map has no door, `+`, at {}", door.at)).within("at"));
        }
        Order::Place(placed)
            if placed.hidden == Some(true)
                && let Command::Place(placement) = &command
                && world.nav().room_at(placement.at).is_some_and(|room| world.is_locked(room)) =>
        {
            if adjustments(placed, String::new).next().is_some() {
                return Err(Problem::new("a station in a locked room can't have a `priority` or be off"));
            }
            return setup.hide(placement).map_err(Problem::new);
        }
        Order::Place(placed) => {
            let id = world.state().stations.next_id();
            let is_site = placed.site == Some(true);
            if is_site { setup.order(&command) } else { setup.run(&command) }.map_err(Problem::new)?;
            finishing.extend(adjustments(placed, || placed.name.clone().unwrap_or_else(|| id.to_string())));
            return Ok(());
        }
        Order::Belt(Belt { unlinked: Some(ends), .. }) if let Command::Belt(spec) = &command => {
            let loose = Ports { start: *ends != Ends::End, end: *ends != Ends::Start };
            return setup.lay_loose(spec, loose).map_err(Problem::new);
        }
        _ => {}
    }
    setup.run(&command).map_err(Problem::new)
}

fn schedule(tick: Tick, order: &Order, command: Command, script: &mut Vec<(Tick, Command)>) -> Checked {
    script.push((in_range("a tick", tick, 0..=MAX_TICK)?, command));
    if let Order::Belt(Belt { unlinked: Some(_), .. }) = order {
        return Err(Problem::new("only an entry of `belts` can be `unlinked`").within("unlinked"));
    } else if let Order::Place(placed) = order {
        if placed.hidden == Some(true) {
            return Err(Problem::new("only an entry of `placed` can be `hidden`").within("hidden"));
        }
        for adjustment in adjustments(placed, || placed.name.clone().unwrap_or_default()) {
            if placed.name.is_none() {
                return Err(Problem::new("in a script, a station with `priority` or `on` needs a `name`"));
            }
            script.push((tick, adjustment));
        }
    }
    Ok(())
}

/// With no vocabulary, the names of things in the world are taken on trust.
pub fn expectations(
    written: &[Expect],
    defs: &Defs,
    vocabulary: Option<&Vocabulary>,
) -> Checked<Vec<Expectation>> {
    let resolve = |written: &Expect| {
        let (when, text) = written.parts();
        let (When::At(last) | When::By(last) | When::Always(last) | When::Over(_, last)) = when;
        in_range("a tick", last, 0..=MAX_TICK)?;
        if matches!(when, When::Over(from, to) if from > to) {
            return Err(Problem::new("this span of ticks ends before it begins"));
        }
        let expr = Expr::compile(text, defs).within(text)?;
        vocabulary.map_or(Ok(()), |vocabulary| expr.check_names(vocabulary)).within(text)?;
        Ok(Expectation { when, expr })
    };
    written.iter().enumerate().map(|(index, it)| resolve(it).within(index)).collect()
}
