//! The same world run on under each policy.

use rayon::prelude::*;

use super::{Cancelled, Progress};
use crate::analysis::actual::{Occupation, Recording, Report};
use crate::base::Tick;
use crate::world::{Assign, Command, Flow, PolicyChange, World};

/// Each flow with each way of giving out work.
pub const POLICIES: [(Flow, Assign); 4] = [
    (Flow::Push, Assign::Nearest),
    (Flow::Push, Assign::LeastWalk),
    (Flow::Pull, Assign::Nearest),
    (Flow::Pull, Assign::LeastWalk),
];

/// One measure, under each of the [`POLICIES`].
#[derive(Clone, Debug)]
pub struct Score {
    pub measure: String,
    pub values: [f64; POLICIES.len()],
}

/// The command that a comparison gave, and that brings about the same future.
pub fn adopt((flow, assign): (Flow, Assign)) -> Command {
    Command::SetPolicy(PolicyChange { flow: Some(flow), assign: Some(assign), ..PolicyChange::default() })
}

/// What the next ticks would bring. Measures that stay at nothing under every policy are left out.
pub fn compare_policies(world: &World, ticks: Tick, progress: &Progress) -> Result<Vec<Score>, Cancelled> {
    progress.expect(ticks * POLICIES.len() as Tick);
    let copies = Vec::from(POLICIES.map(|policy| (policy, world.clone())));
    let runs = copies.into_par_iter().map(|(policy, world)| run_under(policy, world, ticks, progress));
    let runs: Vec<_> = runs.collect::<Result<_, _>>()?;
    let score = |(index, (measure, _)): (usize, &(String, f64))| Score {
        measure: measure.clone(),
        values: std::array::from_fn(|policy| runs[policy][index].1),
    };
    let scores = runs[0].iter().enumerate().map(score);
    Ok(scores.filter(|score| score.values.iter().any(|&value| value > 0.0)).collect())
}

fn run_under(
    policy: (Flow, Assign),
    mut world: World,
    ticks: Tick,
    progress: &Progress,
) -> Result<Vec<(String, f64)>, Cancelled> {
    let before = counts(&world);
    world.apply(&adopt(policy)).expect("no policy is refused");
    let mut recording = Recording::begin(&mut world, 0, Some(ticks));
    progress.take(ticks, || {
        world.step();
        recording.observe(&world);
    })?;
    let report = Report::new(&recording.samples(&world), world.defs());

    let counted =
        counts(&world).into_iter().zip(before).map(|((name, total), (_, before))| (name, total - before));
    let stock = world.state().counters.items.values().map(|flow| flow.stock()).sum();
    let counted = [("Items in stock at the end".into(), stock)].into_iter().chain(counted);
    let shares =
        Occupation::ALL.map(|it| (format!("Colonists' time: {}, %", it.name()), 100.0 * report.share(it)));
    let leads = world
        .defs()
        .items
        .iter()
        .map(|(id, item)| (format!("Lead time of {}", item.name), report.lead_time(id)));
    Ok(counted.map(|(name, count)| (name, count as f64)).chain(shares).chain(leads).collect())
}

fn counts(world: &World) -> Vec<(String, u64)> {
    let (defs, counters) = (world.defs(), &world.state().counters);
    let made = defs.goods().map(|(id, item)| (format!("Made: {}", item.name), counters.items[id].produced));
    let met =
        defs.needs.iter().map(|(id, need)| (format!("Needs met: {}", need.name), counters.satisfied[id]));
    [("Hauls".into(), counters.hauls), ("Steps walked".into(), world.walked())]
        .into_iter()
        .chain(met)
        .chain(made)
        .collect()
}
