//! Needs that nothing satisfies, that some colonists can't see to, or that lose to work.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::plant::{Plant, RunId};
use super::supply::Supply;
use super::{Citation, Code, Fault};
use crate::analysis::why::{Reason, Subject};
use crate::base::StationId;
use crate::defs::NeedId;
use crate::world::{Crew, Preferences, Station, Want, World};

pub fn faults(supply: &Supply) -> Vec<Fault> {
    let plant = supply.plant;
    let mut faults = Vec::new();
    for (need, def) in plant.defs.needs.iter().filter(|&(need, def)| plant.arises(need, def)) {
        let mut servers: Vec<_> =
            (0..plant.runs.len()).filter(|&it| plant.runs[it].recipe.satisfies == Some(need)).collect();
        if servers.is_empty() && !plant.promises_relief(need) {
            let what = if plant.world.is_some() { "nothing placed" } else { "no recipe" };
            faults.push(Fault {
                code: Code::Cause(Reason::NoSource),
                subject: def.name.clone(),
                text: format!("{what} satisfies the need {}", def.name),
                cites: Citation::Need(need),
                things: Vec::new(),
            });
        }
        // Why the others can't start is told elsewhere.
        servers.retain(|&run| supply.outcome.starts[run]);
        if let Some(world) = plant.world.filter(|_| !servers.is_empty()) {
            faults.extend(shut_out(plant, world, need, &servers));
            faults.extend(outranked(supply, world, need, &servers));
        }
    }
    faults
}

fn shut_out(plant: &Plant, world: &World, need: NeedId, servers: &[RunId]) -> Option<Fault> {
    let stations = || servers.iter().filter_map(|&run| plant.station_of(run));
    let mut kinds_in = FxHashMap::<_, BTreeSet<_>>::default();
    for (_, station) in stations() {
        for area in world.nav().areas_at(station.tile_for(Want::Worker)).into_iter().flatten() {
            kinds_in.entry(area).or_default().insert(station.kind);
        }
    }
    let would_use = |crew: &Crew, kind| crew.preferences.allows(kind, Want::Worker);
    let crew = world.crews().iter().find(|crew| {
        let areas = world.nav().areas_of(&crew.island).iter();
        !areas.filter_map(|area| kinds_in.get(area)).flatten().any(|&kind| would_use(crew, kind))
    })?;
    let refusal =
        |station: &Station| if would_use(crew, station.kind) { Reason::NoPath } else { Reason::NoWorker };
    let (reason, id) = stations().map(|(id, station)| (refusal(station), id)).min()?;
    let how = if reason == Reason::NoPath { "can't get to" } else { "are set never to use" };
    let text = format!(
        "satisfies {}, but some colonists {how} it or any other that does",
        plant.defs.needs[need].name
    );
    Some(Fault::of_station(world, reason, id, &text))
}

/// Work that supplies the need is rightly put first, if it stops when it runs out of inputs.
fn outranked(supply: &Supply, world: &World, need: NeedId, servers: &[RunId]) -> Option<Fault> {
    let plant = supply.plant;
    let asked = |run: RunId| plant.runs[run].inputs.iter().map(|&(asked, _)| asked);
    let (mut open, mut upstream) = (Vec::from_iter(servers.iter().copied().flat_map(asked)), BTreeSet::new());
    while let Some(item) = open.pop() {
        if upstream.insert(item) {
            open.extend(plant.makers[item].iter().copied().flat_map(asked));
        }
    }
    let suppliers: BTreeSet<_> = upstream.into_iter().flat_map(|item| &plant.makers[item]).collect();
    let is_rival = |&run: &RunId| {
        supply.outcome.starts[run]
            && plant.runs[run].recipe.satisfies.is_none()
            && plant.station_of(run).is_some_and(|(_, it)| it.on && it.footprint.stand.is_some())
            && (plant.runs[run].inputs.is_empty() || !suppliers.contains(&run))
    };
    // To a colonist's preferences, all stations of one kind and priority are alike.
    let sorts = |runs: &[RunId]| {
        let (mut seen, stations) = (BTreeSet::new(), runs.iter().filter_map(|&run| plant.station_of(run)));
        Vec::from_iter(stations.filter(|(_, it)| seen.insert((it.kind, it.priority))))
    };
    let (servers, rivals) = (sorts(servers), sorts(&Vec::from_iter((0..plant.runs.len()).filter(is_rival))));

    let keenest = |tastes: &Preferences, stations: &[(StationId, &Station)]| {
        let allowed = stations.iter().filter(|(_, station)| tastes.allows(station.kind, Want::Worker));
        let ranked =
            allowed.map(|&(id, it)| (*tastes.priorities.get(&it.kind).unwrap_or(&it.priority), id, it.kind));
        ranked.min_by_key(|&(priority, ..)| std::cmp::Reverse(priority))
    };
    let mut seen = BTreeSet::new();
    let tastes = world.state().colonists.values().map(|colonist| &colonist.preferences);
    tastes.filter(|&it| seen.insert((&it.priorities, &it.never_works_at))).find_map(|tastes| {
        let ((low, server, kind), (high, rival, _)) = (keenest(tastes, &servers)?, keenest(tastes, &rivals)?);
        let (name, things) = (&plant.defs.needs[need].name, [server, rival].map(Subject::Station));
        let [server, rival] = things.map(|it| it.title(world));
        (high > low).then(|| Fault {
            code: Code::Outranked,
            subject: name.clone(),
            text: format!("{name} goes unmet while {rival} has work, since its priority is {high} and that of {server} only {low}"),
            cites: Citation::Kind(kind, "priority", None),
            things: things.into(),
        })
    })
}
