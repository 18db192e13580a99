//! Reasons to stop a run, each of which fires when something changes and not for as long as it lasts.

use std::fmt;

use crate::analysis::Expr;
use crate::base::{ColonistId, JobId, StationId};
use crate::world::{Claim, Fault, Phase, StationState, World};

#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    /// The expression becomes true.
    When(Expr),
    /// Its job, that job's phase or its state changes, or it finishes a cycle.
    Change(Actor),
    /// An invariant breaks. Checking takes a pass over the whole world at every tick.
    Fault,
}

/// Something that has phases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Job(JobId),
    Colonist(ColonistId),
    Station(StationId),
}

/// Breakpoints, each with what it last saw.
#[derive(Default)]
pub struct Tripwires(Vec<(Breakpoint, Reading)>);

#[derive(Debug, PartialEq)]
enum Reading {
    Holds(bool),
    Doing(Doing),
    Check(Result<(), Fault>),
}

#[derive(Debug, PartialEq)]
struct Doing {
    job: Option<(JobId, Phase)>,
    /// With the cycles that it has finished.
    station: Option<(StationState, u64)>,
}

impl Tripwires {
    /// Expressions are read again for this world's definitions. One that they leave without meaning is dropped.
    pub fn new(breakpoints: Vec<Breakpoint>, world: &World) -> Self {
        Self(breakpoints.into_iter().filter_map(|breakpoint| breakpoint.armed(world)).collect())
    }

    /// For a world with other definitions.
    pub fn recompile(&mut self, world: &World) {
        *self = Self::new(self.0.drain(..).map(|(breakpoint, _)| breakpoint).collect(), world);
    }

    /// After a jump in time, which is no change that anyone waited for.
    pub fn rearm(&mut self, world: &World) {
        self.check(world);
    }

    /// Call it after each step and command. Of several that fire at once, it tells of the first.
    pub fn check(&mut self, world: &World) -> Option<String> {
        let mut first = None;
        for (breakpoint, seen) in &mut self.0 {
            let before = std::mem::replace(seen, breakpoint.read(world));
            if before != *seen && first.is_none() {
                first = breakpoint.tell(&before, seen);
            }
        }
        first
    }
}

impl Breakpoint {
    fn armed(mut self, world: &World) -> Option<(Self, Reading)> {
        if let Self::When(expr) = &mut self {
            *expr = Expr::compile(expr.text(), world.defs()).ok()?;
        }
        // A world that is broken already should stop at its next tick.
        let reading = if self == Self::Fault { Reading::Check(Ok(())) } else { self.read(world) };
        Some((self, reading))
    }

    fn read(&self, world: &World) -> Reading {
        match self {
            Self::When(expr) => Reading::Holds(expr.holds(world)),
            Self::Change(actor) => Reading::Doing(actor.doing(world)),
            Self::Fault => Reading::Check(world.check()),
        }
    }

    fn tell(&self, before: &Reading, now: &Reading) -> Option<String> {
        match (self, before, now) {
            (Self::When(expr), _, Reading::Holds(true)) => Some(format!("{} became true", expr.text())),
            (Self::Change(actor), Reading::Doing(before), Reading::Doing(now)) => {
                Some(actor.tell(before, now))
            }
            (_, _, Reading::Check(Err(fault))) => Some(format!("An invariant broke: {fault}")),
            _ => None,
        }
    }
}

impl Actor {
    fn doing(self, world: &World) -> Doing {
        let state = world.state();
        let (job, station) = match self {
            Self::Job(job) => (Some(job), None),
            Self::Colonist(colonist) => (state.jobs.of(colonist), None),
            Self::Station(id) => (state.jobs.holder(Claim::Stand(id)), state.stations.get(id)),
        };
        Doing {
            job: job.and_then(|id| Some((id, state.jobs.get(id)?.phase))),
            station: station.map(|station| (station.state(), station.record.cycles)),
        }
    }

    fn tell(self, before: &Doing, now: &Doing) -> String {
        let went = |who: &dyn fmt::Display, from, to| format!("{who} went from {from} to {to}");
        match (before.station, now.station, before.job, now.job) {
            (Some(_), None, ..) => format!("{self} was removed"),
            (None, Some(_), ..) => format!("{self} was placed"),
            (Some((from, _)), Some((to, _)), ..) if from != to => went(&self, from.name(), to.name()),
            (was, is, ..) if was != is => format!("{self} finished a cycle"),
            (.., Some((old, from)), Some((new, to))) if old == new => went(&new, from.name(), to.name()),
            (.., Some((job, _))) if self == Self::Job(job) => format!("{job} began"),
            (.., Some((job, _))) => format!("{job} began, for {self}"),
            (.., Some((job, _)), None) => format!("{job} ended"),
            (.., None, None) => format!("{self} changed"),
        }
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Job(id) => id.fmt(f),
            Self::Colonist(id) => id.fmt(f),
            Self::Station(id) => id.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_invariant_fires() {
        let text = r#"(items: {"ore": ()}, recipes: {"dig": (ticks: 2, outputs: {"ore": 1})},
            stations: {"mine": (recipes: ["dig"], stand: (0, 0))}, map: Open(9, 1),
            placed: [(kind: "mine", at: (0, 0))], colonists: [(at: (0, 0))])"#;
        let mut world = crate::scenario::from_text(text).unwrap().world;
        let mut tripwires = Tripwires::new(vec![Breakpoint::Fault], &world);
        world.step();
        assert_eq!(tripwires.check(&world), None);
        // The clock moves on and no alarm rings.
        (0..5).for_each(|_| world.advance_clock());
        assert!(tripwires.check(&world).unwrap().starts_with("An invariant broke: "));
    }
}
