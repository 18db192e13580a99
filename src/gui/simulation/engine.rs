//! The thread that owns the world. It sends the window a copy whenever the window is ready for one.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::pace::Pace;
use super::watch::Reading;
use super::{Mode, Status, Watch};
use crate::base::Tick;
use crate::gui::frame::{Frame, Interests};
use crate::world::{Command, World};

pub(super) enum Request {
    Apply(Command),
    SetMode(Mode),
    Step(Tick),
    Copy(Sender<World>),
    /// The window has moved on from this frame. Freeing it here spares the window that work too.
    Recycle(Box<Frame>),
    /// Answered once everything asked so far is done and published.
    Flush(Sender<()>),
}

pub(super) struct Update {
    pub frame: Box<Frame>,
    pub status: Status,
}

pub(super) struct Engine {
    world: World,
    status: Status,
    /// What the watched thing was like when the seek began, and the tick at which to give up.
    seek: Option<(Reading, Tick)>,
    updates: Sender<Update>,
    window: egui::Context,
    has_news: bool,
    unseen_frames: u32,
    next_copy: Instant,
    interests: Interests,
}

impl Engine {
    /// Time for the world per unit of time spent copying it, so that a huge one still gets to run.
    const REST_PER_COPY: u32 = 2;

    pub fn new(world: World, status: Status, updates: Sender<Update>, window: egui::Context) -> Self {
        let next_copy = Instant::now();
        Self {
            world,
            status,
            seek: None,
            updates,
            window,
            has_news: false,
            unseen_frames: 0,
            next_copy,
            interests: Interests::default(),
        }
    }

    /// Returns when the window lets go of its end. With nothing due, it sleeps until asked.
    pub fn run(mut self, requests: &Receiver<Request>) {
        loop {
            let alarm = self.tick_due().into_iter().chain(self.copy_due()).min();
            let patience = alarm.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            match requests.recv_timeout(patience) {
                Ok(request) => self.handle(request),
                Err(RecvTimeoutError::Timeout) => self.do_what_is_due(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn tick_due(&self) -> Option<Instant> {
        (self.status.mode != Mode::Paused).then(|| self.status.pace.next_due())
    }

    fn copy_due(&self) -> Option<Instant> {
        (self.has_news && self.unseen_frames == 0).then_some(self.next_copy)
    }

    fn do_what_is_due(&mut self) {
        let now = Instant::now();
        if self.tick_due().is_some_and(|due| due <= now) {
            self.tick(now);
        }
        if self.copy_due().is_some_and(|due| due <= now) {
            self.publish();
        }
    }

    fn handle(&mut self, request: Request) {
        match request {
            Request::Apply(command) => {
                self.status.commands += 1;
                // A refusal reaches the window through the journal.
                if self.world.apply(&command).is_ok() {
                    self.status.last_edit = self.status.commands;
                }
                self.has_news = true;
            }
            Request::SetMode(mode) => self.set_mode(mode),
            Request::Step(ticks) => {
                (0..ticks).for_each(|_| self.world.step());
                self.has_news = true;
            }
            Request::Copy(reply) => _ = reply.send(self.world.clone()),
            Request::Recycle(frame) => {
                self.unseen_frames -= 1;
                self.interests = frame.interests();
            }
            Request::Flush(reply) => {
                while self.seek.is_some() {
                    self.tick(Instant::now());
                }
                if self.has_news {
                    self.publish();
                }
                _ = reply.send(());
            }
        }
    }

    fn set_mode(&mut self, mode: Mode) {
        let clock = self.world.defs().clock;
        let (tick_length, seek) = match mode {
            Mode::Paused => (Duration::ZERO, None),
            Mode::Running(speed) => (speed.tick_length(clock.ticks_per_second), None),
            Mode::Seeking(watch) => {
                (Duration::ZERO, Some((watch.read(&self.world), self.world.now() + clock.ticks_per_day)))
            }
        };
        self.status.pace = Pace::new(tick_length, Instant::now());
        self.status.mode_changes += 1;
        (self.status.mode, self.seek, self.has_news) = (mode, seek, true);
    }

    fn tick(&mut self, now: Instant) {
        self.world.step();
        self.status.pace.count_tick(now);
        self.has_news = true;
        if let Mode::Seeking(watch) = self.status.mode {
            self.check(watch);
        }
    }

    fn check(&mut self, watch: Watch) {
        let Some((before, limit)) = &self.seek else { return };
        let changed = watch.read(&self.world) != *before;
        if changed || self.world.now() >= *limit {
            self.status.fruitless_seeks += u64::from(!changed);
            (self.status.mode, self.seek) = (Mode::Paused, None);
        }
    }

    fn publish(&mut self) {
        let began = Instant::now();
        let frame = Box::new(Frame::anticipating(self.world.clone(), self.interests));
        self.next_copy = Instant::now() + began.elapsed() * Self::REST_PER_COPY;
        self.unseen_frames += 1;
        self.has_news = false;
        _ = self.updates.send(Update { frame, status: self.status });
        self.window.request_repaint();
    }
}

/// Wakes the window even in a panic, so that it finds out.
impl Drop for Engine {
    fn drop(&mut self) {
        self.window.request_repaint();
    }
}
