//! Opening and saving, without the window ever waiting, and without losing work.
//!
//! A world is loaded in full before anything is asked or replaced, so a bad file changes nothing.

mod crashes;
mod dialogs;
mod drafts;
mod games;
mod path_dialog;
mod recovery;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

pub use dialogs::{ago, recent_files};
pub use path_dialog::report_box;
pub use recovery::Slot;

use self::path_dialog::{PathDialog, Purpose};
use self::recovery::Autosave;
use super::document::Document;
use super::simulation::Crash;
use super::task::Task;
use super::toasts::{Toasts, Tone};
use crate::history::sweep::Sweep;
use crate::scenario::{self, Draft, Origin, SaveError, Scenario};

const MOST_RECENT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The running world, to continue exactly.
    State,
    /// The set-up as it now stands.
    Scenario,
    /// The run so far, with its commands as a script.
    Test,
    /// The run that made the simulation panic.
    Crash,
    /// What a panel has worked out, in a file whose name is to end like this.
    Export(&'static str),
    /// The scenario as it has been edited.
    Draft,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::State => "save",
            Self::Export(ending) => ending.rsplit('.').next().unwrap_or(ending),
            Self::Scenario | Self::Test | Self::Crash | Self::Draft => "ron",
        }
    }
}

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

pub struct Loaded {
    pub document: Document,
    /// The same place again, so that the map can keep its camera.
    pub is_restart: bool,
    /// Only the run starts again, and the editing goes on.
    pub keeps_draft: bool,
    recovered_from: Option<Arc<Slot>>,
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
    /// The files that those are at, for the dialog that reports an error.
    source: PathBuf,
    target: (Format, PathBuf),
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
            next: None,
            leaving_for: None,
            gives_up_work: false,
            abandoned: Slot::abandoned(&autosaves),
            game: Autosave::new(autosaves.join(games::FOLDER)),
            autosave: Autosave::new(autosaves),
        }
    }

    pub fn open(&mut self, origin: Origin) {
        self.load(origin, false, None);
    }

    pub fn reload(&mut self, document: &Document) {
        if let Some(origin) = document.origin.clone() {
            self.load(origin, true, None);
        }
    }

    pub fn reset(&mut self, document: &Document) {
        let (scenario, origin, window) = (document.as_opened(), document.origin.clone(), self.window.clone());
        let (swept, is_dealt) = (document.swept.clone(), document.is_dealt);
        self.loading = Some(Task::spawn(&self.window, move || {
            let mut document = Document::new(scenario(), origin, &window);
            if swept.is_some() || is_dealt {
                (document.swept, document.is_dealt, document.saved_mark) = (swept, is_dealt, Some(0));
            }
            Ok(Box::new(Loaded { document, is_restart: true, keeps_draft: true, recovered_from: None }))
        }));
    }

    pub fn quit(&mut self) {
        self.next = Some(Next::Quit);
    }

    pub fn ask_what_to_open(&mut self, document: &Document) {
        self.dialog = Some(PathDialog::suggesting(Purpose::Open, document, &self.recent));
    }

    pub fn ask_where_to_save(&mut self, format: Format, document: &Document) {
        self.dialog = Some(PathDialog::suggesting(Purpose::Save(format), document, &self.recent));
    }

    pub fn grant(&mut self, request: Request, document: &Document) {
        match request {
            Request::Export(ending, text) => {
                self.export = text.into();
                self.ask_where_to_save(Format::Export(ending), document);
            }
            Request::OpenRun(sweep, run) => {
                let window = self.window.clone();
                self.loading = Some(Task::spawn(&self.window, move || {
                    let document = Document::of_run(sweep, run, &window)?;
                    Ok(Box::new(Loaded {
                        document,
                        is_restart: false,
                        keeps_draft: false,
                        recovered_from: None,
                    }))
                }));
            }
            Request::NewGame(name, seed) => self.start_game(name, seed),
            Request::Continue(slot) => self.continue_game(slot),
            Request::Reopen(origin) => self.load(origin, true, None),
        }
    }

    pub fn save(&mut self, document: &Document) {
        match document.save_path.clone() {
            Some(path) => self.write(Format::State, path, document),
            None => self.ask_where_to_save(Format::State, document),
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
        match Task::finish(&mut self.loading) {
            Some(Ok(loaded)) => (self.dialog, self.next) = (None, Some(Next::World(loaded))),
            Some(Err(report)) => {
                self.dialog = Some(PathDialog::reporting(Purpose::Open, &self.source, report))
            }
            None => {}
        }
        let (format, path) = self.target.clone();
        document.reloader.is_on_hold = self.is_writing();
        self.poll_draft(document, toasts);
        self.crash = document.crash.take().or(self.crash.take());
        match Task::finish(&mut self.writing) {
            Some(Ok(mark)) => {
                toasts.say(Tone::Good, format!("Saved {}", path.display()));
                if mark.is_some() {
                    self.remember(&path);
                    document.reloader.give_up_if_replaced(&path);
                    document.save_path =
                        (format == Format::State).then_some(path).or(document.save_path.take());
                    document.saved_mark = mark;
                }
                self.crash.take_if(|_| format == Format::Crash);
                self.dialog.take_if(|dialog| dialog.purpose == Purpose::Save(format));
            }
            Some(Err(report)) => {
                self.dialog = Some(PathDialog::reporting(Purpose::Save(format), &path, report))
            }
            None => {}
        }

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

    fn load(&mut self, origin: Origin, is_restart: bool, recovered_from: Option<Arc<Slot>>) {
        if let Origin::File(path) = &origin {
            self.source.clone_from(path);
        }
        let window = self.window.clone();
        self.loading = Some(Task::spawn(&self.window, move || {
            let load = || scenario::open(&origin).map_err(|error| error.to_string());
            let document = match recovered_from.as_ref().map(|slot| (slot.draft(), slot.path().exists())) {
                Some((Some(draft), has_state)) => {
                    Document::of_draft(draft?, has_state.then(load).transpose()?, &window)?
                }
                Some((None, _)) => Document::new(load()?, None, &window),
                None => Document::new(load()?, Some(origin), &window),
            };
            Ok(Box::new(Loaded { document, is_restart, keeps_draft: false, recovered_from }))
        }));
    }

    fn write(&mut self, format: Format, path: PathBuf, document: &Document) {
        if format == Format::Draft {
            return self.write_draft(path, false, document);
        }
        self.target = (format, path.clone());
        let (run, mark, mut earlier) =
            (document.as_run(), document.simulation.edit_mark(), self.writing.take());
        let (export, crash) = (Arc::clone(&self.export), self.crash.clone());
        self.writing = Some(Task::spawn(&self.window, move || {
            // Or the older state could be the one that lands last.
            earlier.iter_mut().for_each(Task::wait);
            let (opened, branch, world) = run()?;
            let written = match format {
                Format::State => scenario::save(&Scenario { world, ..opened }, &path),
                Format::Scenario | Format::Draft => scenario::export(&Scenario { world, ..opened }, &path),
                Format::Test => branch.export(&opened, &world, &path),
                Format::Crash => crash.ok_or("No fault is on record.")?.export(&opened, &path),
                Format::Export(_) => scenario::write_export(&path, &export),
            };
            written.map_err(|error| error.to_string())?;
            Ok((!matches!(format, Format::Export(_) | Format::Crash)).then_some(mark))
        }));
    }
}
