//! One ranked list of what is wrong with a colony. A healthy one has none.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::why::{Chain, Fact, Inquiry, Reason, Root, Stall, Subject};
use super::{Chronicle, waste};
use crate::base::Tick;
use crate::defs::{ItemKindId, NeedId, StationKindId};
use crate::nav::IslandId;
use crate::world::{Blocker, Cancellation, StationState, World};

/// A wait that should pass by itself is a problem once no station of its kind has got past it for so long.
const DAYS_OF_NEGLECT: Tick = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub trouble: Trouble,
    /// Colonists first. At least one.
    pub affected: Vec<Subject>,
    /// When the first of them was affected.
    pub since: Tick,
    /// From one of them to the root cause, if they are held up.
    pub chain: Option<Chain>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// It won't pass by itself.
    Stuck(Root),
    /// It could pass, and for days it hasn't.
    Neglected(Root),
    /// For a day or more, though nothing is broken.
    Unmet(NeedId),
    Circling(ItemKindId),
    Cancelled(Cancellation),
    Walking {
        percent: u64,
    },
}

/// What stalls must have in common to be one problem.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Root(Root),
    Kind(Reason, StationKindId),
    /// Everything on one island that colonists can't get to.
    Beyond(Option<IslandId>),
    Need(NeedId),
}

/// The worst first. Takes time in proportion to the world, and to the events of the last day.
pub fn problems(world: &World, chronicle: &Chronicle) -> Vec<Problem> {
    let mut problems = stalls(world);
    problems.extend(waste::find(world, chronicle));
    problems.sort_by_key(|problem| {
        let hurts_colonists = problem.chain.is_some() && matches!(problem.affected[0], Subject::Colonist(_));
        let is_stuck = matches!(problem.trouble, Trouble::Stuck(_));
        (Reverse((hurts_colonists, is_stuck, problem.affected.len())), problem.since)
    });
    problems
}

fn stalls(world: &World) -> Vec<Problem> {
    let state = world.state();
    let needy = state.colonists.iter().filter(|(_, it)| !it.needs.is_empty()).map(|(id, _)| id.into());
    let inquiry = Inquiry::new(world, needy.chain(state.stations.iter().map(|(id, _)| id.into())));
    let long_ago = world.now().checked_sub(DAYS_OF_NEGLECT * world.defs().clock.ticks_per_day);
    let getting_on = state.stations.values().filter(|station| {
        matches!(station.state(), StationState::Working | StationState::Standby)
            || long_ago.is_none_or(|tick| station.record.state_since > tick)
    });
    let getting_on: BTreeSet<_> = getting_on.map(|station| station.kind).collect();

    let mut groups = BTreeMap::<Group, Problem>::new();
    for stall in inquiry.stalls() {
        let Some((trouble, since)) = trouble_of(world, stall, &getting_on) else { continue };
        let first = || Problem { trouble, affected: Vec::new(), since, chain: Some(stall.chain()) };
        let problem = groups.entry(group_of(world, stall, trouble)).or_insert_with(first);
        problem.affected.push(stall.subject);
        problem.since = problem.since.min(since);
    }
    // The numbers of islands depend on past edits, so the order of the groups must not show.
    let mut problems: Vec<_> = groups.into_values().collect();
    problems.sort_by_key(|problem| problem.affected[0]);
    problems
}

fn trouble_of(world: &World, stall: Stall, getting_on: &BTreeSet<StationKindId>) -> Option<(Trouble, Tick)> {
    let (state, root) = (world.state(), stall.root());
    match stall.subject {
        Subject::Colonist(id) => {
            let oldest = state.colonists[id].needs.iter().min_by_key(|unmet| unmet.since)?;
            let is_long = world.now() - oldest.since >= world.defs().clock.ticks_per_day;
            let trouble = if stall.passes() { Trouble::Unmet(oldest.need) } else { Trouble::Stuck(root) };
            (is_long || !stall.passes()).then_some((trouble, oldest.since))
        }
        // Switching something off, or a policy, is a choice, and a problem only for what depends on it.
        Subject::Station(id)
            if state.stations[id].on && !state.stations[id].blocker.is_some_and(Blocker::is_policy) =>
        {
            let station = &state.stations[id];
            let trouble = if stall.passes() { Trouble::Neglected(root) } else { Trouble::Stuck(root) };
            (!stall.passes() || !getting_on.contains(&station.kind))
                .then_some((trouble, station.record.state_since))
        }
        _ => None,
    }
}

fn group_of(world: &World, stall: Stall, trouble: Trouble) -> Group {
    let root = stall.root();
    match (trouble, stall.last_link().map(|link| link.fact), root.subject) {
        (Trouble::Unmet(need), ..) => Group::Need(need),
        (_, Some(Fact::NoWay(gap)), _) => Group::Beyond(world.nav().island_at(gap.access, gap.to)),
        (.., Subject::Station(id)) if root.reason != Reason::Deadlock => {
            Group::Kind(root.reason, world.state().stations[id].kind)
        }
        _ => Group::Root(root),
    }
}

impl Problem {
    /// A headline, as in `Nothing makes wheat`.
    pub fn text(&self, world: &World) -> String {
        let defs = world.defs();
        match self.trouble {
            Trouble::Stuck(root) => root.text(world),
            Trouble::Neglected(root) => format!("A wait of days: {}", root.text(world)),
            Trouble::Unmet(need) => format!("The need {} has gone unmet for a day", defs.needs[need].name),
            Trouble::Circling(item) => format!("The same {} is hauled in circles", defs.items[item].name),
            Trouble::Cancelled(reason) => format!("Job after job is cancelled: {reason}"),
            Trouble::Walking { percent } => format!("{percent}% of the last day was spent walking"),
        }
    }
}
