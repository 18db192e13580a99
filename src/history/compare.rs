//! Two branches, side by side.

use super::differences::differences;
use super::measures::{outcomes, side_by_side};
use super::replay::Replay;
use super::{Branch, BranchId, Cancelled, Pair, Progress, Series};
use crate::base::Tick;

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub branches: [BranchId; 2],
    pub tick: Tick,
    /// `None` if they are the same all the way to `tick`.
    pub first: Option<Divergence>,
    /// What differs at `tick`, in words.
    pub differences: Vec<String>,
    /// At `tick`: the watches, and then each standard measure that is not zero in both.
    pub measures: Vec<Pair>,
}

/// The first tick at which two branches differ, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    pub tick: Tick,
    pub differences: Vec<String>,
}

/// Two branches of one history as of `tick`. One that ends sooner is run on, so that both have had as long.
pub fn compare(branches: [&Branch; 2], tick: Tick, progress: &Progress) -> Result<Comparison, Cancelled> {
    let [a, b] = branches;
    let ids = [a.id, b.id];
    let words = |x: &Replay, y: &Replay| differences([&x.world, &y.world], ids);

    // Only a command can part them, so they need be compared only at the ticks of those that they don't share.
    let shared = a.commands().zip(b.commands()).take_while(|(ours, theirs)| ours == theirs).count();
    let unshared = a.commands().skip(shared).chain(b.commands().skip(shared));
    let mut suspects: Vec<_> = unshared.map(|given| given.tick).filter(|&at| at <= tick).collect();
    suspects.sort_unstable();
    suspects.dedup();
    let (mut ours, mut theirs, mut first) = (None, None, None);
    for at in suspects {
        let (x, y) = (a.reach(ours, at, progress)?, b.reach(theirs, at, progress)?);
        if x.world.hash() != y.world.hash() {
            first = Some(Divergence { tick: at, differences: words(&x, &y) });
        }
        (ours, theirs) = (Some(x), Some(y));
        if first.is_some() {
            break;
        }
    }

    let (x, y) = (a.reach(ours, tick, progress)?, b.reach(theirs, tick, progress)?);
    let worlds = [&x.world, &y.world];
    let mut measures = side_by_side(a.series.iter().map(Series::expr), worlds);
    let mut standard = side_by_side(&outcomes(x.world.defs()), worlds);
    standard.retain(|pair| pair.values != [0.0; 2] && !measures.contains(pair));
    measures.extend(standard);
    Ok(Comparison { branches: ids, tick, first, differences: words(&x, &y), measures })
}
