//! How many colonists a plan takes, and how many it feeds.

use std::collections::{BTreeMap, BTreeSet};

use super::network::Network;
use super::process::Process;
use super::program::Failure;
use super::{Plan, Rate, figure};
use crate::base::Ratio;
use crate::defs::{Defs, ItemKindId, NeedId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Staffing {
    /// Colonists at a stand, on average, leaving out those who see to a need.
    pub working: f64,
    /// The share of a colonist's day that goes on its own needs.
    pub off_duty: f64,
    /// For how many colonists there is enough to meet each need.
    pub feeds: BTreeMap<NeedId, f64>,
}

impl Staffing {
    /// `colonists` are those whose needs the plan meets. With none, each need is met the quickest way.
    pub(super) fn of(defs: &Defs, plan: &Plan, for_needs: &[Process], colonists: f64) -> Self {
        let at_stands = |is_need: bool| {
            let lines = plan.lines.iter().filter(|line| {
                defs.stations[line.kind].stand.is_some()
                    && defs.recipes[line.recipe].satisfies.is_some() == is_need
            });
            lines.fold(0.0, |sum, line| sum + line.stations)
        };
        let quickest = |(need, often): (NeedId, f64)| {
            let ways = for_needs.iter().filter(|process| process.satisfies == Some(need));
            ways.map(|process| process.cycle.ticks * often).reduce(f64::min)
        };
        let off_duty = if colonists > 0.0 {
            at_stands(true) / colonists
        } else {
            needs(defs).into_iter().filter_map(quickest).sum()
        };
        Self { working: at_stands(false), off_duty, feeds: BTreeMap::new() }
    }

    /// How many colonists the work takes, if they never walk. Infinite if their needs fill the day.
    pub fn takes(&self) -> f64 {
        if self.working > 0.0 { self.working / (1.0 - self.off_duty).max(0.0) } else { 0.0 }
    }

    /// A sentence on how many it takes and one on how many it feeds, where there is something to say.
    pub(super) fn sentences(&self, defs: &Defs) -> Vec<String> {
        let (takes, working, off_duty) =
            (figure(self.takes()), figure(self.working), figure(100.0 * self.off_duty));
        let colonists = |count: &str| format!("{count} colonist{}", if count == "1" { "" } else { "s" });
        let takes = (self.working > 0.0).then(|| match self.off_duty {
            1.0.. => format!("No colonist has time to work, since needs take {off_duty}% of the day."),
            0.0 => format!("It takes {}, before any walking or hauling.", colonists(&takes)),
            _ => format!(
                "It takes {}, before any walking or hauling: {working} at work, with {off_duty}% of the day spent on needs.",
                colonists(&takes)
            ),
        });
        let fed = |(&need, &count)| format!("`{}` for {}", defs.needs[need].name, colonists(&figure(count)));
        let feeds: Vec<_> = self.feeds.iter().map(fed).collect();
        takes
            .into_iter()
            .chain((!feeds.is_empty()).then(|| format!("It can meet {}.", feeds.join(", and "))))
            .collect()
    }
}

/// The needs that ever arise, and how often a tick for each colonist.
pub fn needs(defs: &Defs) -> BTreeMap<NeedId, f64> {
    needs_at(defs, |need| &defs.needs[need].hours)
}

/// As [`needs`], at other hours than those defined.
pub fn needs_at<'a>(defs: &Defs, hours: impl Fn(NeedId) -> &'a [Ratio]) -> BTreeMap<NeedId, f64> {
    let times = defs.needs.iter().map(|(need, _)| (need, BTreeSet::from_iter(hours(need)).len() as f64));
    let day = defs.clock.ticks_per_day as f64;
    times.filter(|&(_, times)| times > 0.0).map(|(need, times)| (need, times / day)).collect()
}

/// For how many colonists the network can meet each need, if it does nothing else.
pub fn most_fed(network: &Network, often: &BTreeMap<NeedId, f64>) -> Result<BTreeMap<NeedId, f64>, Failure> {
    let is_met = |need| network.processes.iter().any(|process| process.satisfies == Some(need));
    let most = |(&need, often): (&NeedId, &f64)| {
        let column = network.served[need];
        Ok((need, network.program.most([column])?.values[column] / often))
    };
    often.iter().filter(|&(&need, _)| is_met(need)).map(most).collect()
}

/// For how many colonists the wanted items meet a need, given whatever else goes with them.
pub fn fed_by(
    defs: &Defs,
    for_needs: &[Process],
    wants: &[(ItemKindId, Rate)],
) -> Result<BTreeMap<NeedId, f64>, Failure> {
    let mut wanted = BTreeMap::<_, f64>::new();
    wants.iter().for_each(|&(item, rate)| *wanted.entry(item).or_default() += rate.a_tick(&defs.clock));
    let is_wanted = |&item: &ItemKindId| defs.members(item).chain([item]).any(|it| wanted.contains_key(&it));
    let eaters: Vec<_> =
        for_needs.iter().filter(|it| it.uses().any(|item| is_wanted(&item))).cloned().collect();
    let others: Vec<_> = eaters.iter().flat_map(Process::uses).filter(|item| !is_wanted(item)).collect();
    let mut network = Network::new(defs, eaters);
    others.into_iter().for_each(|item| _ = network.supply(item));
    for (item, rate) in wanted {
        let column = network.supply(item);
        network.program.add_limit([(column, 1.0)], rate);
    }
    most_fed(&network, &needs(defs))
}
