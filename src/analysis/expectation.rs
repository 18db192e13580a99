//! What a scenario says will happen, and the run that finds out.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::expr::{Reader, is_true};
use super::{Expr, Value};
use crate::base::Tick;
use crate::world::{Fault, World};

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub when: When,
    pub expr: Expr,
}

/// When an expression must be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    At(Tick),
    /// At some tick up to this one.
    By(Tick),
    /// At every tick up to this one.
    Always(Tick),
    /// At the second tick, with counters counting only what came after the first.
    Over(Tick, Tick),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Held,
    Failed,
    /// It turns on ticks that the trial didn't see: before a save was made, or after an invariant broke.
    Undecided,
}

/// What became of one expectation.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub expectation: Expectation,
    pub verdict: Verdict,
    /// The tick that settled it.
    pub tick: Tick,
    /// Each of its measures, as written, and its value at that tick.
    pub found: Vec<(String, Value)>,
}

/// A run of a world, with its invariants checked at every tick, until every expectation is settled.
#[derive(Clone, Debug)]
pub struct Trial {
    /// In the order of the expectations.
    pub outcomes: Vec<Outcome>,
    /// The tick at which it ended.
    pub tick: Tick,
    /// The broken invariant that ended it early.
    pub fault: Option<Fault>,
}

impl Trial {
    pub fn run(mut world: World, expectations: &[Expectation]) -> Self {
        let began = world.now();
        let mut watches: Vec<_> = expectations.iter().map(Watch::new).collect();
        let fault = loop {
            if let Err(fault) = world.check() {
                break Some(fault);
            }
            let reader = Reader::new(&world);
            let open = watches.iter_mut().filter(|watch| !watch.settled);
            open.for_each(|watch| watch.observe(&reader, began));
            if watches.iter().all(|watch| watch.settled) {
                break None;
            }
            world.step();
        };
        Self { outcomes: watches.into_iter().map(|watch| watch.outcome).collect(), tick: world.now(), fault }
    }

    pub fn passed(&self) -> bool {
        self.fault.is_none() && self.with(Verdict::Failed).next().is_none()
    }

    pub fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(move |outcome| outcome.verdict == verdict)
    }
}

struct Watch {
    outcome: Outcome,
    settled: bool,
    /// The readings at the start of an `Over`.
    baseline: Vec<f64>,
}

impl Watch {
    fn new(expectation: &Expectation) -> Self {
        let expectation = expectation.clone();
        let outcome = Outcome { expectation, verdict: Verdict::Undecided, tick: 0, found: Vec::new() };
        Self { outcome, settled: false, baseline: Vec::new() }
    }

    fn observe(&mut self, reader: &Reader, began: Tick) {
        let (Expectation { when, expr }, now) = (&self.outcome.expectation, reader.world.now());
        let (When::At(first) | When::By(first) | When::Always(first) | When::Over(first, _)) = *when;
        if first < began {
            self.settled = true;
            return;
        }
        if matches!(*when, When::Over(from, _) if from == now) {
            self.baseline = expr.readings_since(&[], reader);
        }
        if matches!(*when, When::At(last) | When::Over(_, last) if now < last) {
            return;
        }
        let readings = expr.readings_since(&self.baseline, reader);
        let verdict = match (*when, is_true(expr.combine(&readings))) {
            (When::By(last), false) | (When::Always(last), true) if now < last => return,
            // It may have been true before the save was made.
            (When::By(_), false) if began > 0 => Verdict::Undecided,
            (_, true) => Verdict::Held,
            (_, false) => Verdict::Failed,
        };
        self.outcome.found = expr.label(&readings);
        (self.outcome.verdict, self.outcome.tick, self.settled) = (verdict, now, true);
    }
}

/// As a scenario writes it.
impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.expr.text();
        match self.when {
            When::At(tick) => write!(f, "At({tick}, {text:?})"),
            When::By(tick) => write!(f, "By({tick}, {text:?})"),
            When::Always(tick) => write!(f, "Always({tick}, {text:?})"),
            When::Over(from, to) => write!(f, "Over({from}, {to}, {text:?})"),
        }
    }
}

/// Each failure and the values found; nothing if it passed.
impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Outcome { expectation, tick, found, .. } in self.with(Verdict::Failed) {
            writeln!(f, "{expectation}")?;
            match expectation.when {
                When::At(_) => writeln!(f, "  is false at tick {tick}")?,
                When::By(_) => writeln!(f, "  is still false at tick {tick}")?,
                When::Always(_) => writeln!(f, "  is first false at tick {tick}")?,
                When::Over(from, _) => writeln!(f, "  is false at tick {tick}, counting from tick {from}")?,
            }
            found.iter().try_for_each(|(measure, value)| writeln!(f, "    {measure} = {value}"))?;
        }
        self.fault
            .iter()
            .try_for_each(|fault| writeln!(f, "an invariant broke at tick {}: {fault}", self.tick))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Grid, Terrain};
    use crate::defs::{Defs, ItemKind};
    use crate::sim::Setup;
    use crate::world::Policy;

    #[test]
    fn a_broken_invariant_fails_a_trial_whatever_is_expected() {
        let mut defs = Defs::default();
        let item = defs.items.push(ItemKind::default());
        let ground = Grid::filled(1, 1, Terrain::Floor);
        let mut world = Setup::new(defs.into(), ground, Policy::default(), 1).start(Vec::new());
        let expect = [Expectation { when: When::At(3), expr: Expr::parse("1", &world).unwrap() }];
        assert!(Trial::run(world.clone(), &expect).passed());

        // An item that is counted, but is nowhere.
        world.conjure(item, 1);
        let trial = Trial::run(world, &expect);
        assert!(!trial.passed() && trial.to_string().starts_with("an invariant broke at tick 0"));
    }
}
