//! Opening and saving, without the window ever waiting, and without losing work.
//!
//! A world is loaded in full before anything is asked or replaced, so a bad file changes nothing.

mod crashes;
mod dialogs;
mod drafts;
mod games;
mod path_dialog;
mod reading;
mod recovery;
mod writing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

pub use dialogs::{ago, recent_files};
pub use path_dialog::report_box;
pub use reading::Loaded;
pub use recovery::Slot;
pub use writing::Format;

use self::path_dialog::PathDialog;
use self::recovery::Autosave;
use super::document::Document;
use super::simulation::Crash;
use super::task::Task;
use super::toasts::{Toasts, Tone};
use crate::history::sweep::Sweep;
use crate::scenario::{Draft, Origin, SaveError};

const MOST_RECENT: usize = 10;

/// What a panel can ask of the files.
pub enum Request {
    /// The end of a file's name, such as `plot.csv`, and its text.
    Export(&'static str, String),
    /// The run of a sweep that has this number.
    OpenRun(Arc<Sweep>, usize),
    /// The scenario that a sweep was of.
    Reopen(Origin),
    /// A bundled game, and its seed.
    NewGame(&'static str, u64),
    Continue(Arc<Slot>),
}

/// What takes the place of the current world.
pub enum Next {
    Quit,
    World(Box<Loaded>),
}

pub struct Files {
    window: Context,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    dialog: Option<PathDialog>,
    loading: Option<Task<Box<Loaded>>>,
    /// Answers with the edit mark of what it wrote, if that was the world.
    writing: Option<Task<Option<u64>>>,
    /// The text that a [`Format::Export`] is to hold.
    export: Arc<str>,
    saving: Option<Task<Result<Draft, SaveError>>>,
    /// The draft's file, if saving found that something else has written it.
    conflict: Option<PathBuf>,
    /// On offer until it is written or declined.
    crash: Option<Crash>,
    /// The files that `loading`, `writing` and `saving` are at.
    source: PathBuf,
    target: (Format, PathBuf),
    draft_target: PathBuf,
    /// Waits until there is no unsaved work, or until it is given up.
    next: Option<Next>,
    /// What was `next`, while it waits for the last autosave of a game.
    leaving_for: Option<Next>,
    gives_up_work: bool,
    autosave: Autosave,
    game: Autosave,
    abandoned: Vec<Arc<Slot>>,
}

impl Files {
    pub fn new(window: &Context, recent: Vec<PathBuf>, autosaves: PathBuf) -> Self {
        Self {
            window: window.clone(),
            recent,
            dialog: None,
            loading: None,
            writing: None,
            export: Arc::default(),
            saving: None,
            conflict: None,
            crash: None,
            source: PathBuf::new(),
            target: (Format::State, PathBuf::new()),
            draft_target: PathBuf::new(),
            next: None,
            leaving_for: None,
            gives_up_work: false,
            abandoned: Slot::abandoned(&autosaves),
            game: Autosave::new(autosaves.join(games::FOLDER)),
            autosave: Autosave::new(autosaves),
        }
    }

    pub fn quit(&mut self) {
        self.next = Some(Next::Quit);
    }

    pub fn grant(&mut self, request: Request, document: &Document) {
        match request {
            Request::Export(ending, text) => {
                self.export = text.into();
                self.ask_where_to_save(Format::Export(ending), document);
            }
            Request::OpenRun(sweep, run) => {
                self.read(move |window| Document::of_run(sweep, run, window).map(Loaded::new))
            }
            Request::NewGame(name, seed) => self.start_game(name, seed),
            Request::Continue(slot) => self.continue_game(slot),
            Request::Reopen(origin) => self.load(origin, true),
        }
    }

    pub fn remember(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }

    /// Takes in what has finished. What it returns is to be done now: any question has been asked.
    pub fn poll(&mut self, document: &mut Document, toasts: &mut Toasts) -> Option<Next> {
        self.poll_reading();
        document.reloader.is_on_hold = self.is_writing();
        self.poll_draft(document, toasts);
        self.crash = document.crash.take().or(self.crash.take());
        self.poll_writing(document, toasts);

        if self.leaving_for.is_none() {
            let may_leave = !self.is_writing()
                && (std::mem::take(&mut self.gives_up_work) || !self.would_lose_work(document));
            let Some(next) = self.next.take_if(|_| may_leave) else {
                if let Err(report) = self.autosave.keep_up(document, &self.window) {
                    toasts.say(Tone::Bad, format!("Autosave failed. {report}"));
                }
                self.keep_game(document, toasts);
                return None;
            };
            self.leave_game(document);
            self.leaving_for = Some(next);
        }
        let mut next = self.finish_leaving(document, toasts)?;
        self.autosave.forget();
        if let Next::World(loaded) = &mut next {
            if let Some(slot) = loaded.recovered_from.take() {
                if loaded.document.is_kept { &mut self.game } else { &mut self.autosave }.take_over(slot);
            }
            if let Some(Origin::File(path)) = &loaded.document.origin {
                self.remember(path);
            }
        }
        self.crash = None;
        Some(next)
    }

    fn is_writing(&self) -> bool {
        self.writing.is_some() || self.saving.is_some()
    }

    fn would_lose_draft(&self, document: &Document) -> bool {
        document.drafting.is_edited()
            && !matches!(&self.next, Some(Next::World(loaded)) if loaded.keeps_draft)
    }

    fn would_lose_work(&self, document: &Document) -> bool {
        document.has_unsaved_commands() || self.would_lose_draft(document)
    }

    /// Blocks until every file is read or written.
    pub fn wait(&mut self) {
        self.loading.iter_mut().for_each(Task::wait);
        self.finish_writing();
    }

    pub fn finish_writing(&mut self) {
        self.writing.iter_mut().for_each(Task::wait);
        self.saving.iter_mut().for_each(Task::wait);
        self.autosave.wait();
        self.game.wait();
    }
}
