//! "Who does what" by brute force: every colonist against every piece of work, with plain floods and
//! none of the ledgers, calls or alarms.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pathfinding::prelude::dijkstra_all;
use undercroft::base::{ColonistId, Cost, Dir, RoomId, StationId, Terrain, Tile};
use undercroft::defs::{ItemKindId, NeedId, Priority};
use undercroft::world::{Assign, Claim, Preferences, Site, Storage, Task, Want, Whereabouts, World};

/// Less is better: being far, priority, urgency, and the length of the walk.
type Rank = (bool, Reverse<Priority>, (u8, u64), u32);

/// A colonist and the place that it would work at or haul to.
pub type Pairing = (ColonistId, Site);

struct Work {
    site: Site,
    goal: Tile,
    /// The item, and the priority of the zone that wants it.
    cargo: Option<(ItemKindId, Option<Priority>)>,
    priority: Priority,
    need: Option<NeedId>,
    urgency: (u8, u64),
    overdue: bool,
}

const ORDINARY: (u8, u64) = (1, u64::MAX);
const BEYOND_REACH: (u8, u64) = (2, 0);

/// The pairings that tie for first place, if the idle colonists had these preferences.
pub fn best_pairings(world: &World, preferences: impl Fn(ColonistId) -> Preferences) -> Vec<Pairing> {
    let idle = world.state().colonists.ids().into_iter().filter(|&id| world.state().jobs.of(id).is_none());
    let all: Vec<_> = idle.flat_map(|id| options(world, id, &preferences(id))).collect();
    let best = all.iter().map(|&(rank, (colonist, _))| (rank, colonist)).min();
    // `LeastWalk` may begin with any pair that only the length of the walk keeps from being first.
    let is_first = |rank: Rank, colonist| match (world.state().policy.assign, best) {
        (Assign::LeastWalk, Some((best, _))) => (rank.0, rank.1, rank.2) == (best.0, best.1, best.2),
        _ => Some((rank, colonist)) == best,
    };
    all.into_iter().filter(|&(rank, (colonist, _))| is_first(rank, colonist)).map(|(_, pair)| pair).collect()
}

fn options(world: &World, id: ColonistId, preferences: &Preferences) -> Vec<(Rank, Pairing)> {
    let colonist = &world.state().colonists[id];
    let work = work_for(world, id, preferences);
    if work.is_empty() {
        return Vec::new();
    }
    let from_here = flood(world, id, colonist.at);
    let mut from_items = BTreeMap::new();
    let mut walks = Vec::new();
    for work in &work {
        let Some(&direct) = from_here.get(&work.goal) else { continue };
        let (to_item, rest) = match work.cargo {
            None => (0, direct),
            Some((kind, below)) => {
                let reachable =
                    free_items(world, kind, below).filter_map(|tile| Some((*from_here.get(&tile)?, tile)));
                let Some((to_item, tile)) = reachable.min() else { continue };
                (to_item, from_items.entry(tile).or_insert_with(|| flood(world, id, tile))[&work.goal])
            }
        };
        walks.push((work, to_item.max(direct) <= world.reach().0, to_item + rest));
    }
    let is_pressed_by = |need| {
        colonist.needs.iter().any(|unmet| Some(unmet.need) == need && world.is_overdue(unmet.since))
            && !walks.iter().any(|&(work, near, _)| near && work.need == need)
    };
    let ranked = walks.iter().filter_map(|&(work, near, distance)| {
        let (far, urgency) = match (near, is_pressed_by(work.need), work.overdue) {
            (true, ..) => (false, work.urgency),
            (false, true, _) => (false, BEYOND_REACH),
            (false, false, true) => (true, ORDINARY),
            (false, false, false) => return None,
        };
        Some(((far, Reverse(work.priority), urgency, distance), (id, work.site)))
    });
    ranked.collect()
}

fn work_for(world: &World, id: ColonistId, preferences: &Preferences) -> Vec<Work> {
    let (state, mut all) = (world.state(), Vec::new());
    for (station_id, station) in state.stations.iter() {
        if let Some(works) = &station.works {
            let sent =
                state.jobs.iter().filter(|(_, job)| job.task == Task::Build { station: station_id }).count();
            let has_a_place = station.on && works.is_supplied && sent < works.crew as usize;
            assert_eq!(station.ask(Want::Worker).is_some(), has_a_place, "{station_id} and its crew");
        }
        for ask in &station.asks {
            let able = match ask.want {
                Want::Input(_) => !preferences.never_hauls,
                Want::Worker => {
                    !preferences.never_works_at.contains(&station.kind)
                        && ask.need.is_none_or(|need| state.colonists[id].has_need(need))
                        && (!station.is_built() || can_store(world, id, station_id))
                }
            };
            let is_waiting = ask.want != Want::Worker && world.is_overdue(ask.unserved_since);
            all.extend(able.then(|| Work {
                site: Site::Station(station_id),
                goal: station.tile_for(ask.want),
                cargo: ask.want.item().map(|item| (item, None)),
                priority: preferences.priorities.get(&station.kind).copied().unwrap_or(station.priority),
                need: ask.need,
                urgency: (
                    u8::from(!ask.completes_cycle),
                    if is_waiting { ask.unserved_since } else { u64::MAX },
                ),
                overdue: world.is_overdue(ask.since),
            }));
        }
    }
    for zone in state.zones.values().filter(|_| !preferences.never_hauls) {
        for (tile, (kind, _)) in
            zone.area.tiles().flat_map(|tile| world.defs().goods().map(move |k| (tile, k)))
        {
            all.extend(has_room(world, tile, kind).then(|| Work {
                site: Site::Floor(tile),
                goal: tile,
                cargo: Some((kind, Some(zone.storage.priority))),
                priority: zone.storage.priority,
                need: None,
                urgency: ORDINARY,
                overdue: world.is_overdue(zone.since),
            }));
        }
    }
    all
}

/// Only a route can make this differ between colonists.
fn can_store(world: &World, colonist: ColonistId, id: StationId) -> bool {
    let (state, home, station) = (world.state(), world.room_of_station(id), &world.state().stations[id]);
    let Some(product) = world.next_cycle(id).unwrap().carried else { return true };
    let takes =
        |room: RoomId, tile: Tile| world.nav().room_at(tile) == Some(room) && has_room(world, tile, product);
    flood(world, colonist, station.tile_for(Want::Worker)).keys().any(|&tile| {
        takes(home, tile)
            || state.routes.values().any(|r| r.from == home && r.items.admits(product) && takes(r.to, tile))
    })
}

fn storage_at(world: &World, tile: Tile) -> Option<&Storage> {
    let zone = world.state().zones.values().find(|zone| zone.area.contains(tile));
    zone.filter(|_| world.fixture(tile).is_none()).map(|zone| &zone.storage)
}

fn has_room(world: &World, tile: Tile, kind: ItemKindId) -> bool {
    let lying = world.pile_at(tile).into_iter().flat_map(|pile| pile.iter()).map(|item| item.kind);
    let coming = world.state().jobs.iter().filter(|(_, job)| job.destination() == Some(Site::Floor(tile)));
    let kinds: Vec<_> =
        lying.chain(coming.flat_map(|(_, job)| vec![job.cargo().unwrap(); 1 + job.more.len()])).collect();
    match storage_at(world, tile) {
        Some(zone) => {
            zone.accepts.admits(kind) && kinds.iter().all(|&k| k == kind) && kinds.len() < zone.stack as usize
        }
        None => world.fixture(tile).is_none() && kinds.is_empty(),
    }
}

fn free_items(world: &World, kind: ItemKindId, below: Option<Priority>) -> impl Iterator<Item = Tile> {
    let unclaimed = world.items().filter(move |(item, _)| {
        world.defs().covers(kind, item.kind) && world.state().jobs.holder(Claim::Item(item.id)).is_none()
    });
    unclaimed.filter_map(move |(_, whereabouts)| match whereabouts {
        Whereabouts::Output(_) => Some(world.tile_of(whereabouts)),
        Whereabouts::Floor(tile) => {
            let kept_at =
                storage_at(world, tile).filter(|zone| zone.accepts.admits(kind)).map(|zone| zone.priority);
            kept_at.zip(below).is_none_or(|(kept_at, wanted_at)| kept_at < wanted_at).then_some(tile)
        }
        _ => None,
    })
}

/// The distance to every tile that this colonist can walk to.
fn flood(world: &World, id: ColonistId, from: Tile) -> BTreeMap<Tile, u32> {
    let (state, colonist) = (world.state(), &world.state().colonists[id]);
    let is_theirs = |name: &String| {
        *name == id.to_string() || colonist.groups.contains(name) || colonist.name.as_ref() == Some(name)
    };
    let is_open = |tile: Tile| match world.terrain().at(tile) {
        Terrain::Floor => !state.locked.contains(&world.nav().room_at(tile).unwrap()),
        Terrain::Door => state.doors.get(&tile).is_none_or(|allow| allow.iter().any(is_theirs)),
        Terrain::Wall | Terrain::Water => false,
    };
    if !is_open(from) {
        return BTreeMap::new();
    }
    let steps = |&at: &Tile| {
        let legal = move |&(to, _): &(Tile, Cost)| {
            [to, Tile::new(at.x, to.y), Tile::new(to.x, at.y)].map(is_open) == [true; 3]
        };
        Dir::ALL
            .into_iter()
            .map(move |dir| (at.step(dir), dir.cost()))
            .filter(legal)
            .map(|(to, cost)| (to, cost.0))
    };
    dijkstra_all(&from, steps)
        .into_iter()
        .map(|(tile, (_, distance))| (tile, distance))
        .chain([(from, 0)])
        .collect()
}
