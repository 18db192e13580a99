//! The window's handle on a world that runs on a thread of its own. Nothing here waits for that thread.

mod engine;
mod pace;
mod watch;

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

pub use pace::Speed;
pub use watch::Watch;

use self::engine::{Engine, Request, Update};
use self::pace::Pace;
use super::frame::Frame;
use crate::base::Tick;
use crate::world::{Command, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    Running(Speed),
    /// Flat out until the watched thing changes, or for a day.
    Seeking(Watch),
}

/// What the engine says of itself along with each frame.
#[derive(Clone, Copy)]
struct Status {
    mode: Mode,
    pace: Pace,
    mode_changes: u64,
    fruitless_seeks: u64,
    commands: u64,
    /// The number of the latest command that was carried out.
    last_edit: u64,
}

/// Something about the run itself that the designer should be told.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Setback {
    #[error("A whole day passed, and the selection did not change.")]
    NoChange,
    #[error(
        "The simulation stopped on a fault in Undercroft. This is the last tick shown, and it can be saved."
    )]
    Crashed,
}

pub struct Simulation {
    frame: Box<Frame>,
    status: Status,
    requests: Sender<Request>,
    updates: Receiver<Update>,
    window: egui::Context,
    asked_mode: Mode,
    asked_mode_changes: u64,
    sent_commands: u64,
}

impl Simulation {
    /// Paused. It copies the world once, so a large one is best started away from the window's thread.
    pub fn start(world: World, window: &egui::Context) -> Self {
        Self::resume(world, 0, window)
    }

    fn resume(world: World, last_edit: u64, window: &egui::Context) -> Self {
        let (mode, pace) = (Mode::Paused, Pace::new(Duration::ZERO, Instant::now()));
        let status =
            Status { mode, pace, mode_changes: 0, fruitless_seeks: 0, commands: last_edit, last_edit };
        let frame = Box::new(Frame::new(world.clone()));
        let (requests, inbox) = mpsc::channel();
        let (outbox, updates) = mpsc::channel();
        let engine = Engine::new(world, status, outbox, window.clone());
        std::thread::spawn(move || engine.run(&inbox));
        let window = window.clone();
        Self {
            frame,
            status,
            requests,
            updates,
            window,
            asked_mode: mode,
            asked_mode_changes: 0,
            sent_commands: last_edit,
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Takes in the latest frame.
    pub fn poll(&mut self) -> Option<Setback> {
        let fruitless_seeks = self.status.fruitless_seeks;
        loop {
            match self.updates.try_recv() {
                Ok(Update { frame, status }) => {
                    self.status = status;
                    let old = std::mem::replace(&mut self.frame, frame);
                    self.ask(Request::Recycle(old));
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    *self = Self::resume(self.frame.world.clone(), self.edit_mark(), &self.window);
                    return Some(Setback::Crashed);
                }
            }
        }
        (self.status.fruitless_seeks > fruitless_seeks).then_some(Setback::NoChange)
    }

    /// What was last asked for, until the engine has caught up: a button never lags behind its click.
    pub fn mode(&self) -> Mode {
        if self.status.mode_changes < self.asked_mode_changes { self.asked_mode } else { self.status.mode }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.asked_mode = mode;
        self.asked_mode_changes += 1;
        self.ask(Request::SetMode(mode));
    }

    /// Pauses, and takes so many steps.
    pub fn step(&mut self, ticks: Tick) {
        self.set_mode(Mode::Paused);
        self.ask(Request::Step(ticks));
    }

    pub fn apply(&mut self, command: Command) {
        self.sent_commands += 1;
        self.ask(Request::Apply(command));
    }

    /// Higher after each edit. A command counts as one until it is known to have been refused.
    pub fn edit_mark(&self) -> u64 {
        if self.status.commands < self.sent_commands { self.sent_commands } else { self.status.last_edit }
    }

    /// The world with every command sent so far, for another thread to wait on.
    pub fn copy(&self) -> Receiver<World> {
        let (reply, copy) = mpsc::channel();
        self.ask(Request::Copy(reply));
        copy
    }

    pub fn fraction(&self) -> f32 {
        self.status.pace.fraction(Instant::now())
    }

    /// Ticks a second, as measured.
    pub fn rate(&self) -> Option<f32> {
        self.status.pace.rate().filter(|_| self.mode() != Mode::Paused)
    }

    /// The one call that blocks: after it, `poll` finds the outcome of everything asked so far.
    pub fn flush(&self) {
        let (reply, done) = mpsc::channel();
        self.ask(Request::Flush(reply));
        _ = done.recv();
    }

    /// If the engine is gone, `poll` reports it.
    fn ask(&self, request: Request) {
        _ = self.requests.send(request);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Tile;

    #[test]
    fn the_world_and_its_edits_outlive_the_engine() {
        let world = crate::scenario::from_text("(map: Open(3, 3))").unwrap().world;
        let mut simulation = Simulation::start(world, &egui::Context::default());
        simulation.apply(Command::Wall { at: Tile::new(1, 1) });
        simulation.flush();
        assert!(simulation.poll().is_none());

        simulation.updates = mpsc::channel().1;
        assert!(matches!(simulation.poll(), Some(Setback::Crashed)));
        simulation.step(2);
        simulation.flush();
        simulation.poll();
        let world = &simulation.frame().world;
        assert_eq!(
            (world.now(), world.terrain().to_rows()[1].as_str(), simulation.edit_mark()),
            (2, ".#.", 1)
        );
    }
}
