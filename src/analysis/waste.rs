//! The busy but useless, which no blocker shows: found in the events of the last day.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::why::Subject;
use super::{Chronicle, Entry, EventKind, Problem, Query, Trouble};
use crate::base::Tick;
use crate::world::{Event, Item, Phase, Site, Task, World};

/// A ladder of zones may rightly move an item a few times, but never back to where it has been.
const HAULS_IN_A_CIRCLE: usize = 4;
/// One edit cancels many jobs in one tick, so it is ticks that are counted.
const TICKS_WITH_CANCELLATIONS: usize = 5;
const PERCENT_WALKING: u64 = 80;

pub fn find(world: &World, chronicle: &Chronicle) -> Vec<Problem> {
    let (now, day) = (world.now(), world.defs().clock.ticks_per_day);
    let entries = |kind: EventKind| {
        chronicle.events(Query { kinds: kind.into(), subject: None }, now.saturating_sub(day)..=now)
    };
    let mut problems = circling(entries(EventKind::Job));
    problems.extend(cancellations(entries(EventKind::Cancelled)));
    problems.extend(walking(world, chronicle));
    problems
}

fn circling(entries: impl Iterator<Item = Entry>) -> Vec<Problem> {
    let mut hauls = FxHashMap::<Item, (Tick, Vec<Site>)>::default();
    for Entry { tick, event, .. } in entries {
        if let Event::Began { task: Task::Transport { item, from, .. }, .. } = event {
            let (earliest, sites) = hauls.entry(item).or_default();
            *earliest = tick;
            sites.push(from);
        }
    }
    // A haul that is cancelled and begun again from the same place has gone nowhere.
    hauls.retain(|_, (_, sites)| {
        sites.dedup();
        sites.len() >= HAULS_IN_A_CIRCLE && BTreeSet::from_iter(&*sites).len() < sites.len()
    });
    let mut by_kind = BTreeMap::new();
    for (item, (since, _)) in BTreeMap::from_iter(hauls) {
        let trouble = Trouble::Circling(item.kind);
        let problem =
            by_kind.entry(item.kind).or_insert(Problem { trouble, affected: Vec::new(), since, chain: None });
        problem.affected.push(item.id.into());
        problem.since = problem.since.min(since);
    }
    by_kind.into_values().collect()
}

fn cancellations(entries: impl Iterator<Item = Entry>) -> impl Iterator<Item = Problem> {
    let mut by_reason = BTreeMap::new();
    for Entry { tick, event, .. } in entries {
        if let Event::Cancelled { colonist, reason, .. } = event {
            let (_, ticks, colonists) =
                by_reason.entry(reason.index()).or_insert((reason, BTreeSet::new(), BTreeSet::new()));
            ticks.insert(tick);
            colonists.insert(Subject::Colonist(colonist));
        }
    }
    by_reason.into_values().filter_map(|(reason, ticks, colonists)| {
        let since = *ticks.first().filter(|_| ticks.len() >= TICKS_WITH_CANCELLATIONS)?;
        Some(Problem {
            trouble: Trouble::Cancelled(reason),
            affected: Vec::from_iter(colonists),
            since,
            chain: None,
        })
    })
}

/// Of all colonists together, since a hauler among workers is meant to walk all day.
fn walking(world: &World, chronicle: &Chronicle) -> Option<Problem> {
    let (now, day) = (world.now(), world.defs().clock.ticks_per_day);
    let since = now.checked_sub(day).filter(|&since| since >= chronicle.began())?;
    let on_foot = |tick| {
        let ticks = chronicle.tally(tick).phases.ticks;
        ticks.iter().sum::<Tick>() - ticks[Phase::Work as usize]
    };
    let percent =
        (100 * (on_foot(now) - on_foot(since))).checked_div(day * u64::from(world.colonist_count()))?;
    (percent >= PERCENT_WALKING).then(|| Problem {
        trouble: Trouble::Walking { percent: percent.min(100) },
        affected: world.state().colonists.iter().map(|(id, _)| id.into()).collect(),
        since,
        chain: None,
    })
}
