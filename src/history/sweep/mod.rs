//! One scenario run with every combination of some values, and with several seeds. `docs/sweeps.md` is its manual.
//!
//! A run depends on nothing but its number, and statistics are taken in that order once all are in. So the
//! results are the same on any number of threads or machines.

mod axis;
mod plan;
mod results;
mod shard;

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

pub use axis::Axis;
pub use plan::{MAX_RUNS, Plan};
pub use results::{Estimate, Reading, Results};
pub use shard::{Part, Shard, merge};

use super::{Cancelled, Progress};
use crate::analysis::Expr;
use crate::base::Tick;
use crate::scenario::{self, Basis, Origin, Scenario};
use crate::world::World;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Plan(String),
    #[error("{0}")]
    Merge(String),
    #[error(transparent)]
    Scenario(#[from] scenario::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// It holds the scenario as it was read, so editing the file meanwhile changes nothing.
pub struct Sweep {
    /// Threads can't share a world, so runs are made from its `basis`.
    base: Mutex<Scenario>,
    basis: Basis,
    /// What a varied `map: File(…)` is relative to.
    origin: Origin,
    plan: Plan,
}

impl Sweep {
    pub fn new(base: Scenario, origin: Origin, plan: Plan) -> Result<Self, Error> {
        plan.check()?;
        Ok(Self { basis: base.basis.clone(), base: Mutex::new(base), origin, plan })
    }

    pub fn base(&self) -> MutexGuard<'_, Scenario> {
        self.base.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Where the run with this number starts.
    pub fn scenario(&self, run: usize) -> Result<Scenario, scenario::Error> {
        let (combination, later_seed) = (run / self.plan.seeds, (run % self.plan.seeds) as u64);
        if self.plan.axes.is_empty() && later_seed == 0 {
            return Ok(self.base().clone());
        }
        self.basis.variant(&self.origin, &self.plan.overrides(combination), later_seed)
    }

    /// Uses every thread of rayon's current pool.
    pub fn run(&self, progress: &Progress) -> Result<Results, Error> {
        Ok(Results::new(self.plan.clone(), self.read(Shard::WHOLE, progress)?))
    }

    /// Does only one shard's runs, for [`merge`] to put with the others.
    pub fn run_shard(&self, shard: Shard, progress: &Progress) -> Result<Part, Error> {
        let fingerprint = self.base().fingerprint();
        Ok(Part::new(fingerprint, self.plan.clone(), shard, self.read(shard, progress)?))
    }

    fn read(&self, shard: Shard, progress: &Progress) -> Result<Vec<Reading>, Error> {
        let runs: Vec<_> = shard.runs(&self.plan).collect();
        self.rehearse(&runs, progress)?;
        progress.expect(runs.len() as Tick * self.plan.length());
        // Runs differ much in cost, so a thread takes one at a time.
        runs.into_par_iter().with_max_len(1).map(|run| self.measure(run, progress)).collect()
    }

    /// Sets up whatever may fail before anything is run: each value by itself, which finds most faults
    /// soonest, and then each combination. A seed can fail only by the map that it generates.
    fn rehearse(&self, runs: &[usize], progress: &Progress) -> Result<(), Error> {
        let Plan { axes, seeds, .. } = &self.plan;
        let values =
            axes.iter().enumerate().flat_map(|(axis, it)| (0..it.values.len()).map(move |at| (axis, at)));
        let alone = values.map(|(axis, place)| self.plan.moved(0, axis, place) * seeds);
        let is_varied_by_seed = self.basis.is_generated() || axes.iter().any(|it| it.path == "map");
        let distinct = runs.iter().map(|&run| if is_varied_by_seed { run } else { run - run % seeds });
        let trials: indexmap::IndexSet<_> = [0, seeds - 1].into_iter().chain(alone).chain(distinct).collect();
        let fault = |run| progress.check().map_err(Error::from).and_then(|()| self.set_up(run)).err();
        Vec::from_iter(trials)
            .into_par_iter()
            .by_exponential_blocks()
            .find_map_first(fault)
            .map_or(Ok(()), Err)
    }

    fn set_up(&self, run: usize) -> Result<(World, Vec<Expr>), Error> {
        let world = self.scenario(run)?.world;
        let parse = |text: &String| {
            Expr::parse(text, &world).map_err(|error| {
                let overrides = self.plan.overrides(run / self.plan.seeds);
                let report = scenario::Error::in_expression("measure", text, &error);
                if Expr::parse(text, &self.base().world).is_ok() {
                    overrides.disclose(report)
                } else {
                    report
                }
            })
        };
        let measures = self.plan.measures.iter().map(parse).collect::<Result<_, _>>()?;
        Ok((world, measures))
    }

    fn measure(&self, run: usize, progress: &Progress) -> Result<Reading, Error> {
        let (mut world, measures) = self.set_up(run)?;
        progress.take(self.plan.warm_up, || world.step())?;
        // With no warm-up, counters are since tick 0, as they are for a plain run.
        let baseline = |expr: &Expr| if self.plan.warm_up > 0 { expr.readings(&world) } else { Vec::new() };
        let baselines: Vec<_> = measures.iter().map(baseline).collect();
        progress.take(self.plan.ticks, || world.step())?;
        let values = measures.iter().zip(&baselines).map(|(expr, earlier)| expr.value_since(earlier, &world));
        Ok(Reading { seed: world.state().seed, hash: world.hash(), values: values.collect() })
    }
}
