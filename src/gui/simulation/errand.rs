//! What the window can ask of a run's history, and what it is told in return.

use std::sync::{Arc, Mutex};

use super::Crash;
use crate::analysis::Expr;
use crate::base::Tick;
use crate::history::{BranchId, Breakpoint, Lapse, Series};
use crate::scenario::Scenario;
use crate::world::World;

pub enum Errand {
    Go(BranchId, Tick),
    Fork,
    Delete(BranchId),
    SetBreakpoints(Vec<Breakpoint>),
    SetWatches(Vec<Expr>),
    /// The past of a watch, worked out on another thread.
    Fill(BranchId, Series),
    /// To be called after every tick and command.
    Inspect(fn(&World)),
    /// An edited scenario, and where to put it once the run has been replayed on it.
    Reload(Box<Scenario>, Arc<Mutex<Scenario>>),
}

pub enum News {
    /// Why the run paused by itself.
    Stopped(String),
    /// The engine panicked, and another has taken up the last frame.
    Crashed(Crash),
    /// A command that never reached the chronicle, such as one refused in the past.
    Refused(&'static str, String),
    Branched(BranchId),
    Lapsed(Vec<Lapse>),
    Reloaded {
        title: String,
        about: String,
        tick: Tick,
    },
}
