//! Commands and entries, as a file would write them.

use super::definitions::{name, names};
use super::unless;
use crate::base::Ratio;
use crate::defs::{Defs, Priority};
use crate::scenario::format::{self, HAUL, Names, Number, Order, Spot};
use crate::world::{
    Arrival, BeltSpec, Command, Filter, Gift, Placement, Preferences, Recipient, RouteSpec, Storage, Targets,
    ZoneSpec,
};

pub fn order(command: Command, defs: &Defs) -> Order {
    match command {
        Command::Place(it) => Order::Place(placed(it, defs)),
        Command::Belt(it) => Order::Belt(belt(it, defs)),
        Command::Zone(it) => Order::Zone(zone(it, defs)),
        Command::Route(it) => Order::Route(route(it, defs)),
        Command::Door(it) => Order::Door(format::Door { at: it.at, allow: it.allow }),
        Command::Give(it) => Order::Give(stock(it, defs)),
        Command::Spawn(it) => Order::Spawn(colonist(it, defs)),
        Command::Remove { at } => Order::Remove(Spot { at }),
        Command::Dig { at } => Order::Dig(Spot { at }),
        Command::Wall { at } => Order::Wall(Spot { at }),
        Command::Unlock { at, crew } => Order::Unlock(format::Unlock { at, crew }),
        Command::Switch { station, on } => Order::Switch(format::Switch { station, on }),
        Command::SetRecipe { station, recipe } => {
            Order::SetRecipe(format::SetRecipe { station, recipe: recipe.map(|id| name(&defs.recipes, id)) })
        }
        Command::SetPriority { station, priority } => {
            Order::SetPriority(format::SetPriority { station, priority })
        }
        Command::Dismiss { colonist } => Order::Dismiss(format::Dismiss { colonist }),
        Command::Prefer { colonist, preferences: it } => {
            let (priorities, never) = preferences(it, defs);
            Order::Prefer(format::Prefer { colonist, priorities, never })
        }
        Command::SetZone { zone, storage: it } => {
            let (accepts, stack, priority) = storage(&it, defs);
            Order::SetZone(format::SetZone { zone, accepts, stack, priority })
        }
        Command::SetBelt { belt, ticks, filter: items } => Order::SetBelt(format::SetBelt {
            belt: belt.to_string(),
            ticks: unless(ticks, Ratio::ONE).map(Number),
            filter: filter(&items, defs),
        }),
        Command::RemoveBelt { belt } => Order::RemoveBelt(format::RemoveBelt { belt: belt.to_string() }),
        Command::RemoveZone { zone } => Order::RemoveZone(format::RemoveZone { zone }),
        Command::RemoveRoute { route } => {
            Order::RemoveRoute(format::RemoveRoute { route: route.to_string() })
        }
        Command::SetPolicy(it) => Order::SetPolicy(format::SetPolicy {
            flow: it.flow,
            assign: it.assign,
            reach: it.reach,
            patience: it.patience,
            targets: it.targets.map(|it| targets(&it, defs)),
        }),
    }
}

pub fn placed(it: Placement, defs: &Defs) -> format::Placed {
    format::Placed {
        kind: name(&defs.stations, it.kind),
        at: Some(it.at),
        name: it.name,
        turn: unless((it.turn % 4).into(), 0),
        recipe: it.recipe.map(|id| name(&defs.recipes, id)),
        cycles: it.cycles,
        ..format::Placed::default()
    }
}

pub fn belt(it: BeltSpec, defs: &Defs) -> format::Belt {
    format::Belt {
        path: it.path,
        ticks: unless(it.ticks, Ratio::ONE).map(Number),
        filter: filter(&it.filter, defs),
        under: unless(it.under, false),
        unlinked: None,
    }
}

pub fn zone(it: ZoneSpec, defs: &Defs) -> format::Zone {
    let (accepts, stack, priority) = storage(&it.storage, defs);
    let (from, to) = (Some(it.from), Some(it.to));
    format::Zone { from, to, name: it.name, accepts, stack, priority, ..format::Zone::default() }
}

pub fn route(it: RouteSpec, defs: &Defs) -> format::Route {
    format::Route { from: it.from, to: it.to, items: filter(&it.items, defs) }
}

pub fn stock(it: Gift, defs: &Defs) -> format::Stock {
    let (at, onto, into) = match it.to {
        Recipient::At(tile) => (Some(tile), None, None),
        Recipient::Onto(tile) => (None, Some(tile), None),
        Recipient::Into(station) => (None, None, Some(station)),
        Recipient::Store => (None, None, None),
    };
    format::Stock { item: name(&defs.items, it.item), count: unless(it.count, 1), at, onto, into, room: None }
}

pub fn colonist(it: Arrival, defs: &Defs) -> format::Colonist {
    let (priorities, never) = preferences(it.preferences, defs);
    let count = unless(it.count.into(), 1);
    format::Colonist {
        room: None,
        at: Some(it.at),
        count,
        name: it.name,
        groups: it.groups,
        priorities,
        never,
        speed: unless(it.speed, Ratio::ONE).map(Number),
        carry: unless(it.carry, 1),
    }
}

pub fn targets(targets: &Targets, defs: &Defs) -> Names<u64> {
    targets.iter().map(|(&item, &count)| (name(&defs.items, item), count)).collect()
}

fn filter(filter: &Filter, defs: &Defs) -> Option<Vec<String>> {
    (*filter != Filter::All).then(|| names(&defs.items, filter.listed()))
}

fn storage(storage: &Storage, defs: &Defs) -> (Option<Vec<String>>, Option<u32>, Option<Priority>) {
    let usual = Storage::default();
    (
        filter(&storage.accepts, defs),
        unless(storage.stack, usual.stack),
        unless(storage.priority, usual.priority),
    )
}

fn preferences(it: Preferences, defs: &Defs) -> (Names<Priority>, Vec<String>) {
    let priorities = it.priorities.into_iter().map(|(kind, priority)| (name(&defs.stations, kind), priority));
    let mut never = names(&defs.stations, it.never_works_at);
    never.extend(it.never_hauls.then(|| HAUL.to_owned()));
    (priorities.collect(), never)
}
