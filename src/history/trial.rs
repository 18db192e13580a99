//! What some commands would do, found by running the world with them and without.

use std::fmt;

use super::measures::{outputs, side_by_side};
use super::{Cancelled, Pair, Progress};
use crate::base::Tick;
use crate::sim::Refusal;
use crate::world::{Command, World};

pub struct Outcome {
    /// Each item made and need met during the trial: without the commands, and with them.
    pub output: Vec<Pair>,
    pub refusals: Vec<Refusal>,
    /// Where the run with the commands ended.
    pub world: World,
}

/// Runs two copies of the world for so many ticks, one of them after the commands.
pub fn try_out(
    world: &World,
    commands: &[Command],
    ticks: Tick,
    progress: &Progress,
) -> Result<Outcome, Cancelled> {
    let (mut without, mut with) = (world.clone(), world.clone());
    let refusals = commands.iter().filter_map(|command| with.apply(command).err()).collect();
    progress.expect(ticks);
    for _ in 0..ticks {
        progress.count(1)?;
        without.step();
        with.step();
    }
    let measures = outputs(world.defs());
    let mut output = side_by_side(&measures, [&without, &with]);
    for (pair, measure) in output.iter_mut().zip(&measures) {
        pair.values = pair.values.map(|total| total - measure.value(world));
    }
    Ok(Outcome { output, refusals, world: with })
}

impl Outcome {
    /// The outputs that the commands changed, the greatest gain first.
    pub fn changes(&self) -> Vec<&Pair> {
        let mut changes: Vec<_> = self.output.iter().filter(|pair| pair.gain() != 0.0).collect();
        changes.sort_by(|a, b| b.gain().total_cmp(&a.gain()));
        changes
    }

    /// Over all items and needs.
    pub fn gain(&self) -> f64 {
        self.output.iter().map(Pair::gain).sum()
    }
}

/// Such as `produced(meal) 0 → 12`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |Pair { measure, values: [without, with] }: &Pair| format!("{measure} {without} → {with}");
        let changes: Vec<_> = self.changes().into_iter().map(text).collect();
        f.pad(&if changes.is_empty() { "no change in output".into() } else { changes.join(", ") })
    }
}
