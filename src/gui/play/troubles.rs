//! What a player should hear of, and why it is so.

use std::collections::BTreeMap;

use crate::analysis::why::{Chain, Fact, Reason, Root, Subject, why};
use crate::analysis::{Chronicle, EventKind, Problem, Query, Trouble, problems};
use crate::base::{ColonistId, Tick};
use crate::defs::{NeedId, Recipe, StationKindId};
use crate::gui::selection::Thing;
use crate::gui::why::{Told, thing_of};
use crate::gui::widgets::counted;
use crate::gui::{looks, plain};
use crate::world::{Blocker, Event, Unmet, World};

/// For how long something that happened is news, in seconds at 1×.
const NEWS_SECONDS: u64 = 15;

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gravity {
    Deadly,
    News,
    Stuck,
}

/// What makes an alert the same from one survey to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Need(NeedId),
    Stall(Root),
    Deaths(NeedId),
    /// The serial of an event.
    Event(u64),
}

/// Its texts are in a designer's words, ids and all.
#[derive(Clone)]
pub struct Alert {
    pub topic: Topic,
    pub gravity: Gravity,
    pub headline: String,
    pub why: String,
    pub place: Option<Thing>,
}

pub fn find(world: &World, chronicle: &Chronicle, buildable: &[StationKindId]) -> Vec<Alert> {
    let problems = problems(world, chronicle);
    let mut alerts = hardships(world, &problems, buildable);
    alerts.extend(news(world, chronicle));
    alerts.extend(problems.iter().filter_map(|problem| stall(world, problem, buildable)));
    alerts
}

/// A chain's root cause, and what could be built to mend it. It gives away nothing of a locked room.
pub fn explain(world: &World, chain: Chain, buildable: &[StationKindId]) -> (String, Option<String>) {
    let told = Told::of(world, chain, false);
    let sought = told.chain.links.iter().rev().find_map(|link| match (link.subject, link.fact) {
        (Subject::Goods(item), _) | (_, Fact::Held(Blocker::Missing { item, .. })) => Some(item),
        _ => None,
    });
    // What lies in a locked room might as well not exist.
    match sought.filter(|_| told.is_secret) {
        Some(item) => {
            let root = Root { reason: Reason::NoSource, subject: Subject::Goods(item) };
            (root.text(world), advice(world, root, buildable))
        }
        None => (told.headline, advice(world, told.chain.root, buildable)),
    }
}

fn advice(world: &World, root: Root, buildable: &[StationKindId]) -> Option<String> {
    let defs = world.defs();
    let serves = |recipe: &Recipe| match (root.reason, root.subject) {
        (Reason::NoSource, Subject::Goods(item)) => recipe.yields(item, defs),
        (Reason::NoSource, Subject::Need(need)) => recipe.satisfies == Some(need),
        _ => false,
    };
    let makes = |kind: StationKindId| defs.stations[kind].recipes.iter().any(|&it| serves(&defs.recipes[it]));
    if root.reason == Reason::NoRoom && !is_full_store(world, root) {
        return Some("Lay out storage for it.".into());
    }
    if let Some(site) = world.state().stations.values().find(|it| !it.is_built() && makes(it.kind)) {
        return Some(format!("{} will, once it is built.", looks::label(&defs.stations[site.kind])));
    }
    let makers = buildable.iter().filter(|&&kind| world.can_build(kind) && makes(kind));
    let makers: Vec<_> = makers.take(3).map(|&kind| looks::label(&defs.stations[kind])).collect();
    (!makers.is_empty()).then(|| format!("Build: {}.", makers.join(" or ")))
}

fn is_full_store(world: &World, root: Root) -> bool {
    root.reason == Reason::NoRoom
        && matches!(root.subject, Subject::Goods(item) if world.defs().items[item].pooled)
}

/// One for each need that has slowed someone, is half way to killing, or can't be met at all.
fn hardships(world: &World, problems: &[Problem], buildable: &[StationKindId]) -> Vec<Alert> {
    let (defs, now) = (world.defs(), world.now());
    let stuck = problems.iter().filter(|it| matches!(it.trouble, Trouble::Stuck(_)));
    let stuck: Vec<_> = stuck.filter_map(|problem| need_of(problem.chain.as_ref()?)).collect();
    let is_slowed = |unmet: &Unmet| unmet.slows_at(defs).is_some_and(|tick| tick <= now);
    let is_dying = |unmet: &Unmet| unmet.kills_at(defs).is_some_and(|tick| tick + unmet.since <= 2 * now);
    let mut sufferers = BTreeMap::<NeedId, Vec<(ColonistId, Unmet)>>::new();
    for (id, colonist) in world.state().colonists.iter() {
        for unmet in
            colonist.needs.iter().filter(|it| is_slowed(it) || is_dying(it) || stuck.contains(&it.need))
        {
            sufferers.entry(unmet.need).or_default().push((id, *unmet));
        }
    }
    let alert = |(need, all): (NeedId, Vec<(ColonistId, Unmet)>)| {
        let &(worst, unmet) = all.iter().min_by_key(|(_, unmet)| unmet.since)?;
        let name = looks::label(&defs.needs[need]);
        let who =
            if all.len() > 1 { format!("{worst} and {} more", all.len() - 1) } else { worst.to_string() };
        let is_deadly = is_dying(&unmet) || stuck.contains(&need);
        let (gravity, headline) = match unmet.kills_at(defs).filter(|_| is_deadly) {
            Some(tick) => {
                let left = plain::duration(world, tick.saturating_sub(now));
                (Gravity::Deadly, format!("{name}: {who} will die in {left}"))
            }
            None if is_slowed(&unmet) => (Gravity::Stuck, format!("{name}: {who} at half speed")),
            None => (Gravity::Stuck, format!("{name}: no relief for {who}")),
        };
        let chain = why(world, worst.into()).into_iter().find(|chain| need_of(chain) == Some(need));
        let why = match chain.map(|chain| explain(world, chain, buildable)) {
            Some((cause, advice)) => format!("{cause}. {}", advice.unwrap_or_default()),
            None => "Help is on the way.".into(),
        };
        Some(Alert { topic: Topic::Need(need), gravity, headline, why, place: Some(worst.into()) })
    };
    sufferers.into_iter().filter_map(alert).collect()
}

fn need_of(chain: &Chain) -> Option<NeedId> {
    chain.links.iter().find_map(|link| if let Fact::Needs(need) = link.fact { Some(need) } else { None })
}

/// A deposit that has run out is no alert until something depends on it, and a full store is plenty.
fn stall(world: &World, problem: &Problem, buildable: &[StationKindId]) -> Option<Alert> {
    let Trouble::Stuck(root) = problem.trouble else { return None };
    if is_full_store(world, root) || is_left_to_a_step(world, root, buildable) {
        return None;
    }
    let is_held_up = |subject: &&Subject| matches!(**subject, Subject::Station(id) if !world.state().stations[id].is_spent());
    let mut held_up = problem.affected.iter().filter(is_held_up);
    let first = *held_up.next().filter(|_| !matches!(problem.affected[0], Subject::Colonist(_)))?;
    let (headline, advice) = explain(world, problem.chain.clone()?, buildable);
    let others = Some(held_up.count()).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
    let why = format!(
        "It holds up {}{}. {}",
        first.title(world),
        others.unwrap_or_default(),
        advice.unwrap_or_default()
    );
    Some(Alert { topic: Topic::Stall(root), gravity: Gravity::Stuck, headline, why, place: thing_of(first) })
}

/// Whether it is the lack of something that the colony has never had, whose maker a step still to do names.
fn is_left_to_a_step(world: &World, root: Root, buildable: &[StationKindId]) -> bool {
    let Root { reason: Reason::NoSource, subject: Subject::Goods(item) } = root else { return false };
    let defs = world.defs();
    let is_new = defs.members(item).map(|it| world.flow_of(it)).all(|flow| flow.given + flow.produced == 0);
    let kinds = buildable.iter().map(|&kind| &defs.stations[kind]);
    let mut makers = kinds.filter(|kind| kind.recipes.iter().any(|&it| defs.recipes[it].yields(item, defs)));
    let steps = defs.goal.steps.iter().skip(world.state().score.steps.len());
    let told: String = steps.map(|step| step.title().to_lowercase() + "\n").collect();
    is_new && makers.any(|kind| told.contains(&looks::label(kind).to_lowercase()))
}

fn news(world: &World, chronicle: &Chronicle) -> Vec<Alert> {
    let (defs, now) = (world.defs(), world.now());
    let since: Tick = now.saturating_sub(NEWS_SECONDS * u64::from(defs.clock.ticks_per_second));
    let query = Query { kinds: [EventKind::Change, EventKind::Need].into_iter().collect(), subject: None };
    let (mut alerts, mut dead) = (Vec::new(), BTreeMap::<NeedId, Vec<ColonistId>>::new());
    for entry in chronicle.events(query, since..=now) {
        let (headline, why, place) = match entry.event {
            Event::Unlocked(room) => {
                (format!("{room} is open"), "Click to go and look.".into(), Some(room.into()))
            }
            Event::PerkGained(perk) => {
                let effects: Vec<_> = defs.perks[perk].effects.iter().map(|it| it.describe(defs)).collect();
                (format!("New perk: {}", looks::label(&defs.perks[perk])), effects.join(". ") + ".", None)
            }
            Event::Died { colonist, of } => {
                dead.entry(of).or_default().push(colonist);
                continue;
            }
            _ => continue,
        };
        alerts.push(Alert {
            topic: Topic::Event(entry.serial),
            gravity: Gravity::News,
            headline,
            why,
            place,
        });
    }
    alerts.extend(dead.into_iter().map(|(need, dead)| {
        let who = if let [one] = dead[..] { one.to_string() } else { counted(dead.len() as u64, "colonist") };
        Alert {
            topic: Topic::Deaths(need),
            gravity: Gravity::Deadly,
            headline: format!("{}: {who} died", looks::label(&defs.needs[need])),
            why: format!(
                "It went unmet for {}.",
                plain::days(world, defs.needs[need].fatal_after.unwrap_or(0))
            ),
            place: world.death_of(dead[0]).and_then(|it| world.nav().room_at(it.at)).map(Thing::Room),
        }
    }));
    alerts
}
