//! How two worlds with the same definitions and map size differ, in words, causes before effects.

use std::collections::{BTreeMap, BTreeSet};

use super::BranchId;
use crate::world::{Filter, Station, World};

/// The most of one sort that are spelt out.
const MOST_OF_A_SORT: usize = 6;

/// For each subject, what can be said of it. One that is absent from a world doesn't exist there.
type Facts = BTreeMap<String, String>;

type Sort = (&'static str, fn(&World) -> Facts);

/// What may be in one world and not in the other.
const THINGS: [Sort; 4] = [
    ("locks", doors),
    ("stations", switches),
    ("belts, zones and routes", logistics),
    ("colonists", preferences),
];

/// What is told only of the things that both worlds have.
const DETAILS: [Sort; 5] = [
    ("priorities", priorities),
    ("recipes", pins),
    ("stations' states", states),
    ("stocks", stocks),
    ("colonists' jobs", jobs),
];

pub(super) fn differences(worlds: [&World; 2], names: [BranchId; 2]) -> Vec<String> {
    let [first, second] = names;
    let contrast = |subject: &str, ours: Option<&str>, theirs: Option<&str>| match (ours, theirs) {
        _ if ours == theirs => None,
        (Some(ours), Some(theirs)) => Some(format!("{subject}: {ours} in {first}, {theirs} in {second}")),
        _ => Some(format!("{subject} is only in {}", if ours.is_some() { first } else { second })),
    };
    let tiles =
        worlds[0].terrain().iter().zip(worlds[1].terrain().iter()).filter(|(ours, theirs)| ours != theirs);
    let tiles = tiles.filter_map(|((tile, ours), (_, theirs))| {
        contrast(&format!("Tile {tile}"), Some(ours.name()), Some(theirs.name()))
    });
    let mut lines = abridge(tiles.collect(), "tiles");
    for ((sort, read), is_detail) in
        THINGS.map(|it| (it, false)).into_iter().chain(DETAILS.map(|it| (it, true)))
    {
        let [ours, theirs] = worlds.map(read);
        let subjects: BTreeSet<_> = ours.keys().chain(theirs.keys()).collect();
        let is_news =
            |subject: &&String| !is_detail || ours.contains_key(*subject) && theirs.contains_key(*subject);
        let line =
            |it: &String| contrast(it, ours.get(it).map(String::as_str), theirs.get(it).map(String::as_str));
        lines.extend(abridge(subjects.into_iter().filter(is_news).filter_map(line).collect(), sort));
    }
    if lines.is_empty() && worlds[0].hash() != worlds[1].hash() {
        lines.push("Only details differ, such as counters, timings or where items lie".into());
    }
    lines
}

fn abridge(mut lines: Vec<String>, sort: &str) -> Vec<String> {
    if lines.len() > MOST_OF_A_SORT + 1 {
        let rest = lines.drain(MOST_OF_A_SORT..).len();
        lines.push(format!("{rest} more {sort} differ"));
    }
    lines
}

fn doors(world: &World) -> Facts {
    let state = world.state();
    let doors = state.doors.iter().map(|(door, allow)| match allow.join(", ") {
        nobody if nobody.is_empty() => (format!("The lock on the door at {door}"), "lets nobody by".into()),
        allowed => (format!("The lock on the door at {door}"), format!("lets {allowed} by")),
    });
    doors.chain(state.locked.iter().map(|room| (format!("The lock on {room}"), String::new()))).collect()
}

fn of_stations(world: &World, say: impl Fn(&Station) -> String) -> Facts {
    let stations = world.state().stations.iter();
    stations
        .map(|(id, it)| (format!("{id} {} at {}", world.defs().stations[it.kind].name, it.at), say(it)))
        .collect()
}

fn switches(world: &World) -> Facts {
    of_stations(world, |station| if station.on { "switched on" } else { "switched off" }.into())
}

fn priorities(world: &World) -> Facts {
    of_stations(world, |station| format!("priority {}", station.priority))
}

fn pins(world: &World) -> Facts {
    let pinned = |recipe| format!("pinned to {}", world.defs().recipes[recipe].name);
    of_stations(world, |station| station.pinned.map_or("not pinned".into(), pinned))
}

fn states(world: &World) -> Facts {
    of_stations(world, |station| station.state().name().into())
}

fn logistics(world: &World) -> Facts {
    let state = world.state();
    let items = |filter: &Filter| match filter {
        Filter::All => "anything".into(),
        Filter::Only(items) if items.is_empty() => "nothing".into(),
        _ => filter.listed().map(|item| &*world.defs().items[item].name).collect::<Vec<_>>().join(" and "),
    };
    let belts = world.belts().rows().iter().map(|(id, it)| {
        let subject = format!("{id} from {} to {}", it.start(), it.end());
        (subject, format!("carries {} at {} ticks a tile", items(&it.filter), it.ticks))
    });
    let zones = state.zones.iter().map(|(id, it)| {
        let (accepts, stack, priority) = (items(&it.storage.accepts), it.storage.stack, it.storage.priority);
        (format!("{id} at {}", it.area.min), format!("stacks {stack} of {accepts} at priority {priority}"))
    });
    let routes = state.routes.iter();
    let routes = routes.map(|(id, it)| (format!("{id} from {} to {}", it.from, it.to), items(&it.items)));
    belts.chain(zones).chain(routes).collect()
}

fn preferences(world: &World) -> Facts {
    let name = |kind| &world.defs().stations[kind].name;
    let colonists = world.state().colonists.iter().map(|(id, colonist)| {
        let it = &colonist.preferences;
        let ranks = it.priorities.iter().map(|(&kind, priority)| format!("{} at {priority}", name(kind)));
        let shuns = it.never_works_at.iter().map(|&kind| format!("never {}", name(kind)));
        let all: Vec<_> = ranks.chain(shuns).chain(it.never_hauls.then(|| "never hauls".into())).collect();
        (id.to_string(), if all.is_empty() { "does any work".into() } else { all.join(" and ") })
    });
    colonists.collect()
}

fn stocks(world: &World) -> Facts {
    let kinds = world.defs().goods();
    kinds.map(|(id, it)| (format!("Stock of {}", it.name), world.flow_of(id).stock().to_string())).collect()
}

fn jobs(world: &World) -> Facts {
    let jobs = &world.state().jobs;
    let doing = |id| {
        jobs.of(id)
            .map_or("idle".into(), |job| format!("{} ({})", jobs[job].kind().name(), jobs[job].phase.name()))
    };
    world.state().colonists.iter().map(|(id, _)| (id.to_string(), doing(id))).collect()
}
