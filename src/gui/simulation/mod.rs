//! The window's handle on a world that runs on a thread of its own. Nothing here waits for that thread.

mod crash;
mod engine;
mod errand;
mod pace;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

pub use crash::Crash;
pub use errand::{Errand, News};
pub use pace::Speed;

use self::engine::{Engine, Request, Update};
use self::pace::Pace;
use super::frame::Frame;
use crate::base::Tick;
use crate::history::{Actor, Branch, History, Progress};
use crate::world::{Command, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    Running(Speed),
    /// Flat out until it changes, or for a day.
    Seeking(Actor),
}

/// What the engine says of itself along with each frame.
#[derive(Clone, Copy)]
struct Status {
    mode: Mode,
    pace: Pace,
    mode_changes: u64,
    errands: u64,
    commands: u64,
    /// The number of the latest command that was carried out.
    last_edit: u64,
}

/// A seek or a reload that the engine has yet to finish.
pub struct Journey {
    pub progress: Arc<Progress>,
    began: Instant,
    /// `None` for a reload.
    destination: Option<Tick>,
    /// Its place among the errands sent.
    number: u64,
}

impl Journey {
    /// Long enough to be worth a progress bar, and to give way to another.
    pub fn is_long(&self) -> bool {
        self.began.elapsed() > Duration::from_millis(250)
    }
}

pub struct Simulation {
    frame: Box<Frame>,
    status: Status,
    requests: Sender<Request>,
    updates: Receiver<Update>,
    crashes: Receiver<Crash>,
    window: egui::Context,
    asked_mode: Mode,
    asked_mode_changes: u64,
    sent_commands: u64,
    sent_errands: u64,
    /// Oldest first.
    journeys: Vec<Journey>,
}

impl Simulation {
    /// Paused. It copies the world once, so a large one is best started away from the window's thread.
    pub fn start(world: World, window: &egui::Context) -> Self {
        Self::resume(History::new(world), 0, window)
    }

    /// On its way to the tick `end`, where it pauses.
    pub fn bound_for(end: Tick, world: World, window: &egui::Context) -> Self {
        let mut simulation = Self::resume(History::reaching(world, end), 0, window);
        simulation.seek(end);
        simulation
    }

    fn resume(history: History, last_edit: u64, window: &egui::Context) -> Self {
        let (mode, pace) = (Mode::Paused, Pace::new(Duration::ZERO, Instant::now()));
        let status = Status { mode, pace, mode_changes: 0, errands: 0, commands: last_edit, last_edit };
        let frame = Box::new(Frame::of(&history));
        let (requests, inbox) = mpsc::channel();
        let (outbox, updates) = mpsc::channel();
        let (report, crashes) = mpsc::channel();
        let engine = Engine::new(history, status, outbox, window.clone());
        std::thread::spawn(move || engine.run(&inbox, &report));
        let window = window.clone();
        Self {
            frame,
            status,
            requests,
            updates,
            crashes,
            window,
            asked_mode: mode,
            asked_mode_changes: 0,
            sent_commands: last_edit,
            sent_errands: 0,
            journeys: Vec::new(),
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Takes in the latest frame.
    pub fn poll(&mut self) -> Vec<News> {
        let mut all_news = Vec::new();
        loop {
            match self.updates.try_recv() {
                Ok(Update { frame, status, news }) => {
                    self.status = status;
                    self.journeys.retain(|journey| journey.number > status.errands);
                    all_news.extend(news);
                    let old = std::mem::replace(&mut self.frame, frame);
                    self.ask(Request::Recycle(old));
                }
                Err(TryRecvError::Empty) => return all_news,
                Err(TryRecvError::Disconnected) => {
                    all_news.extend(self.crashes.try_recv().map(News::Crashed));
                    let Frame { world, branch, branches, .. } = &*self.frame;
                    let history = History::resume(world.clone(), branches.clone(), branch.id);
                    *self = Self::resume(history, self.edit_mark(), &self.window);
                }
            }
        }
    }

    /// Going anywhere pauses the run.
    pub fn run(&mut self, errand: Errand) {
        let progress = Arc::new(Progress::default());
        self.sent_errands += 1;
        let destination = if let Errand::Go(_, tick) = errand { Some(tick) } else { None };
        if destination.is_some() && self.mode() != Mode::Paused {
            self.set_mode(Mode::Paused);
        }
        if destination.is_some() || matches!(errand, Errand::Reload(..)) {
            let is_superseded =
                |it: &&Journey| it.is_long() && it.destination.is_some() == destination.is_some();
            self.journeys.iter().filter(is_superseded).for_each(|journey| journey.progress.cancel());
            let (began, number) = (Instant::now(), self.sent_errands);
            self.journeys.push(Journey { progress: Arc::clone(&progress), began, destination, number });
        }
        self.ask(Request::Run(errand, progress));
    }

    pub fn seek(&mut self, tick: Tick) {
        self.run(Errand::Go(self.frame.branch.id, tick));
    }

    /// The tick that is shown, or will be once the seeks are done.
    pub fn destination(&self) -> Tick {
        self.journeys.iter().rev().find_map(|journey| journey.destination).unwrap_or(self.frame.world.now())
    }

    /// The one that the engine is on.
    pub fn journey(&self) -> Option<&Journey> {
        self.journeys.first()
    }

    pub fn cancel_journeys(&self) {
        self.journeys.iter().for_each(|journey| journey.progress.cancel());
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
        self.ask(Request::Apply(command, Arc::clone(self.frame.world.defs())));
    }

    /// Higher after each edit. A command counts as one until it is known to have been refused.
    pub fn edit_mark(&self) -> u64 {
        if self.status.commands < self.sent_commands { self.sent_commands } else { self.status.last_edit }
    }

    /// The world and its branch, with every command sent so far, for another thread to wait on.
    pub fn copy(&self) -> Receiver<(World, Branch)> {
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

/// A replay that nobody will see should not hold a core.
impl Drop for Simulation {
    fn drop(&mut self) {
        self.cancel_journeys();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Tile;
    use crate::world::{Gift, Recipient};

    #[test]
    fn a_command_that_waits_behind_a_reload_keeps_its_meaning() {
        let load =
            |items: &str| crate::scenario::from_text(&format!("(items: {{{items}}}, map: Open(3, 3))"));
        let (opened, edited) = (load(r#""ore": ()"#).unwrap(), load(r#""gem": (), "ore": ()"#).unwrap());
        let mut simulation = Simulation::start(opened.world.clone(), &egui::Context::default());
        let item = opened.world.defs().items.find("ore").unwrap();
        simulation.run(Errand::Reload(edited.into(), Arc::new(opened.into())));
        simulation.apply(Command::Give(Gift { item, count: 2, to: Recipient::At(Tile::new(1, 1)) }));
        simulation.flush();
        simulation.poll();
        let flows = simulation.frame().world.state().counters.items.values();
        assert_eq!(flows.map(|flow| flow.given).collect::<Vec<_>>(), [0, 2]);
    }

    #[test]
    fn the_world_and_its_edits_outlive_the_engine() {
        let world = crate::scenario::from_text("(map: Open(3, 3))").unwrap().world;
        let mut simulation = Simulation::start(world, &egui::Context::default());
        simulation.apply(Command::Wall { at: Tile::new(1, 1) });
        simulation.flush();
        assert!(simulation.poll().is_empty());

        simulation.run(Errand::Inspect(|_| panic!("planted")));
        simulation.step(1);
        // The first may end as the panic unwinds, and the second only once the engine is gone.
        (0..2).for_each(|_| simulation.flush());
        assert!(matches!(&simulation.poll()[..], [News::Crashed(crash)] if crash.message == "planted"));
        simulation.step(2);
        simulation.flush();
        simulation.poll();
        let world = &simulation.frame().world;
        assert_eq!(
            (world.now(), world.terrain().to_rows()[1].as_str(), simulation.edit_mark()),
            (2, ".#.", 1)
        );
        assert_eq!(simulation.frame().branch.commands().count(), 1);
    }
}
