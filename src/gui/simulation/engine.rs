//! The thread that owns the history. It sends the window a copy whenever the window is ready for one.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use super::crash::{Attempt, Crash};
use super::pace::Pace;
use super::{Errand, Mode, News, Status};
use crate::analysis::Expr;
use crate::base::Tick;
use crate::defs::Defs;
use crate::gui::frame::Frame;
use crate::gui::widgets::grouped;
use crate::history::{Branch, Breakpoint, Cancelled, History, Progress, Tripwires};
use crate::scenario::translate;
use crate::world::{Command, World};

pub(super) enum Request {
    /// With the definitions that its ids refer to.
    Apply(Command, Arc<Defs>),
    SetMode(Mode),
    Step(Tick),
    Run(Errand, Arc<Progress>),
    Copy(Sender<(World, Branch)>),
    /// The window has moved on from this frame. Freeing it here spares the window that work too.
    Recycle(Box<Frame>),
    /// Answered once everything asked so far is done and published.
    Flush(Sender<()>),
}

pub(super) struct Update {
    pub frame: Box<Frame>,
    pub status: Status,
    pub news: Vec<News>,
}

pub(super) struct Engine {
    history: History,
    status: Status,
    breakpoints: Tripwires,
    /// What [`Mode::Seeking`] waits for, and the tick at which to give up.
    awaited: Option<(Tripwires, Tick)>,
    updates: Sender<Update>,
    window: egui::Context,
    news: Vec<News>,
    has_changed: bool,
    unseen_frames: u32,
    next_copy: Instant,
    attempt: Attempt,
    inspect: fn(&World),
}

impl Engine {
    /// Time for the world per unit of time spent copying it, so that a huge one still gets to run.
    const REST_PER_COPY: u32 = 2;

    pub fn new(history: History, status: Status, updates: Sender<Update>, window: egui::Context) -> Self {
        Self {
            history,
            status,
            breakpoints: Tripwires::default(),
            awaited: None,
            updates,
            window,
            news: Vec::new(),
            has_changed: false,
            unseen_frames: 0,
            next_copy: Instant::now(),
            attempt: Attempt::default(),
            inspect: |_| {},
        }
    }

    /// Returns when the window lets go of its end, or after a panic, which is reported first.
    pub fn run(mut self, requests: &Receiver<Request>, crashes: &Sender<Crash>) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.serve(requests))) {
            _ = crashes.send(Crash::of(&*panic, &self.history, self.attempt));
        }
        // In this order, so that the window wakes to find the engine gone.
        drop(self.updates);
        self.window.request_repaint();
    }

    /// With nothing due, it sleeps until asked.
    fn serve(&mut self, requests: &Receiver<Request>) {
        loop {
            let alarm = self.tick_due().into_iter().chain(self.copy_due()).min();
            let patience = alarm.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            match requests.recv_timeout(patience) {
                Ok(first) => self.handle_all([first].into_iter().chain(requests.try_iter()).collect()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            self.do_what_is_due();
        }
    }

    /// Scrubbing asks faster than the past can be replayed, so of several seeks in a row only the last is made.
    fn handle_all(&mut self, mut queue: VecDeque<Request>) {
        let is_seek = |request: &Request| matches!(request, Request::Run(Errand::Go(..), _));
        while let Some(request) = queue.pop_front() {
            let next = queue.iter().find(|next| !matches!(next, Request::Recycle(_)));
            if is_seek(&request) && next.is_some_and(is_seek) {
                self.status.errands += 1;
            } else {
                self.handle(request);
                self.attempt = Attempt::default();
            }
        }
    }

    fn tick_due(&self) -> Option<Instant> {
        (self.status.mode != Mode::Paused).then(|| self.status.pace.next_due())
    }

    fn copy_due(&self) -> Option<Instant> {
        (self.has_changed && self.unseen_frames == 0).then_some(self.next_copy)
    }

    fn do_what_is_due(&mut self) {
        let now = Instant::now();
        if self.tick_due().is_some_and(|due| due <= now) {
            self.status.pace.count_tick(now);
            self.tick();
        }
        if self.copy_due().is_some_and(|due| due <= now) {
            self.publish();
        }
    }

    fn handle(&mut self, request: Request) {
        if matches!(request, Request::Apply(..) | Request::SetMode(_) | Request::Run(..)) {
            // Somebody is waiting to see what comes of it.
            self.next_copy = Instant::now();
        }
        match request {
            Request::Apply(command, defs) => self.apply(command, &defs),
            Request::SetMode(mode) => self.set_mode(mode),
            Request::Step(ticks) => _ = (0..ticks).all(|_| self.tick()),
            Request::Run(errand, progress) => {
                // Whoever cancelled it knows.
                _ = self.run_errand(errand, &progress);
                self.status.errands += 1;
                self.has_changed = true;
            }
            Request::Copy(reply) => {
                _ = reply.send((self.history.world().clone(), self.history.branch().clone()))
            }
            Request::Recycle(frame) => {
                drop(frame);
                self.unseen_frames -= 1;
            }
            Request::Flush(reply) => {
                while self.awaited.is_some() {
                    self.tick();
                }
                if self.has_changed {
                    self.publish();
                }
                _ = reply.send(());
            }
        }
    }

    fn apply(&mut self, command: Command, defs: &Arc<Defs>) {
        self.status.commands += 1;
        // It may have waited behind a reload.
        let (verb, current) = (command.verb(), self.history.world().defs());
        let command =
            if Arc::ptr_eq(defs, current) { Ok(command) } else { translate(defs, current)(&command) };
        match command {
            Ok(command) => self.give(command),
            Err(reason) => self.news.push(News::Refused(verb, reason)),
        }
        self.look_for_trouble();
    }

    fn give(&mut self, command: Command) {
        let (verb, branch) = (command.verb(), self.history.branch());
        let (is_past, before) = (self.history.now() < branch.end, branch.id);
        let logged = branch.commands().take_while(|given| given.tick <= self.history.now()).count();
        self.attempt = Attempt::Give(command.clone(), logged);
        match self.history.apply(command) {
            Ok(()) => self.status.last_edit = self.status.commands,
            Err(refusal) if is_past => self.news.push(News::Refused(verb, refusal.to_string())),
            // The window hears of it through the chronicle.
            Err(_) => {}
        }
        let after = self.history.branch().id;
        self.news.extend((after != before).then_some(News::Branched(after)));
    }

    fn run_errand(&mut self, errand: Errand, progress: &Progress) -> Result<(), Cancelled> {
        let history = &mut self.history;
        match errand {
            Errand::Go(branch, tick) => {
                self.attempt = Attempt::Go(branch, tick);
                let outcome = history.switch(branch, tick, progress);
                self.breakpoints.rearm(history.world());
                outcome?;
            }
            Errand::Fork => self.news.push(News::Branched(history.fork())),
            Errand::Delete(branch) => history.delete(branch),
            Errand::SetBreakpoints(breakpoints) => {
                self.breakpoints = Tripwires::new(breakpoints, history.world())
            }
            Errand::SetWatches(watches) => {
                // They were compiled for the window's world, which a reload may have replaced since.
                let defs = history.world().defs();
                let recompiled = watches.iter().filter_map(|it| Expr::compile(it.text(), defs).ok());
                history.watch(&recompiled.collect::<Vec<_>>());
            }
            Errand::Fill(branch, past) => history.fill(branch, &past),
            Errand::Inspect(inspect) => self.inspect = inspect,
            Errand::Reload(edited, opened) => {
                self.attempt = Attempt::Reload(edited.clone());
                *history = history.reloaded(edited.world.clone(), progress)?;
                self.breakpoints.recompile(history.world());
                let (title, about) = (edited.name.clone(), edited.about.clone());
                self.news.push(News::Reloaded { title, about, tick: history.now() });
                *opened.lock().unwrap_or_else(PoisonError::into_inner) = *edited;
            }
        }
        Ok(())
    }

    fn set_mode(&mut self, mode: Mode) {
        let (world, clock) = (self.history.world(), self.history.world().defs().clock);
        let (tick_length, awaited) = match mode {
            Mode::Paused => (Duration::ZERO, None),
            Mode::Running(speed) => (speed.tick_length(clock.ticks_per_second), None),
            Mode::Seeking(actor) => {
                let change = Tripwires::new(vec![Breakpoint::Change(actor)], world);
                (Duration::ZERO, Some((change, world.now() + clock.ticks_per_day)))
            }
        };
        self.status.pace = Pace::new(tick_length, Instant::now());
        self.status.mode_changes += 1;
        (self.status.mode, self.awaited, self.has_changed) = (mode, awaited, true);
    }

    /// Returns whether the run may go on.
    fn tick(&mut self) -> bool {
        self.history.step();
        self.look_for_trouble()
    }

    fn look_for_trouble(&mut self) -> bool {
        let world = self.history.world();
        (self.inspect)(world);
        let hit = self.breakpoints.check(world);
        let mut reason = hit.map(|hit| format!("Stopped at tick {}: {hit}.", grouped(world.now())));
        let has_come = self.awaited.as_mut().is_some_and(|(change, _)| change.check(world).is_some());
        if !has_come && self.awaited.as_ref().is_some_and(|&(_, limit)| world.now() >= limit) {
            reason.get_or_insert("A whole day passed, and the selection did not change.".into());
        }
        let stops = has_come || reason.is_some();
        if stops {
            (self.status.mode, self.awaited) = (Mode::Paused, None);
            self.status.pace = Pace::new(Duration::ZERO, Instant::now());
        }
        self.news.extend(reason.map(News::Stopped));
        self.has_changed = true;
        !stops
    }

    fn publish(&mut self) {
        let began = Instant::now();
        let frame = Box::new(Frame::of(&self.history));
        self.next_copy = Instant::now() + began.elapsed() * Self::REST_PER_COPY;
        self.unseen_frames += 1;
        self.has_changed = false;
        let lapses = self.history.take_lapses();
        self.news.extend((!lapses.is_empty()).then_some(News::Lapsed(lapses)));
        _ = self.updates.send(Update { frame, status: self.status, news: std::mem::take(&mut self.news) });
        self.window.request_repaint();
    }
}
