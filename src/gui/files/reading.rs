//! Reading a world on another thread, to take the place of the one that is open.

use std::sync::Arc;

use egui::Context;

use super::path_dialog::{PathDialog, Purpose};
use super::{Files, Next, Slot};
use crate::gui::document::Document;
use crate::gui::task::Task;
use crate::scenario::{self, Origin};

pub struct Loaded {
    pub document: Document,
    /// The same place again, so that the map can keep its camera.
    pub is_restart: bool,
    /// Only the run starts again, and the editing goes on.
    pub keeps_draft: bool,
    pub(super) recovered_from: Option<Arc<Slot>>,
}

impl Loaded {
    pub(super) fn new(document: Document) -> Self {
        Self { document, is_restart: false, keeps_draft: false, recovered_from: None }
    }
}

impl Files {
    pub fn ask_what_to_open(&mut self, document: &Document) {
        self.dialog = Some(PathDialog::suggesting(Purpose::Open, document, &self.recent));
    }

    pub fn open(&mut self, origin: Origin) {
        self.load(origin, false);
    }

    pub fn reload(&mut self, document: &Document) {
        if let Some(origin) = document.origin.clone() {
            self.load(origin, true);
        }
    }

    pub fn reset(&mut self, document: &Document) {
        let (scenario, origin) = (document.as_opened(), document.origin.clone());
        let (swept, is_dealt) = (document.swept.clone(), document.is_dealt);
        self.read(move |window| {
            let mut document = Document::new(scenario(), origin, window);
            if swept.is_some() || is_dealt {
                (document.swept, document.is_dealt, document.saved_mark) = (swept, is_dealt, Some(0));
            }
            Ok(Loaded { is_restart: true, keeps_draft: true, ..Loaded::new(document) })
        });
    }

    pub(super) fn load(&mut self, origin: Origin, is_restart: bool) {
        if let Origin::File(path) = &origin {
            self.source.clone_from(path);
        }
        self.read(move |window| {
            let scenario = scenario::open(&origin).map_err(|error| error.to_string())?;
            Ok(Loaded { is_restart, ..Loaded::new(Document::new(scenario, Some(origin), window)) })
        });
    }

    /// An autosave may hold a draft, a state, or both.
    pub(super) fn recover(&mut self, slot: Arc<Slot>) {
        self.source = slot.path();
        self.read(move |window| {
            let state = || scenario::open(&Origin::File(slot.path())).map_err(|error| error.to_string());
            let document = match slot.draft() {
                Some(draft) => {
                    Document::of_draft(draft?, slot.path().exists().then(state).transpose()?, window)?
                }
                None => Document::new(state()?, None, window),
            };
            Ok(Loaded { recovered_from: Some(slot), ..Loaded::new(document) })
        });
    }

    pub(super) fn read(&mut self, work: impl FnOnce(&Context) -> Result<Loaded, String> + Send + 'static) {
        let window = self.window.clone();
        self.loading = Some(Task::spawn(&self.window, move || work(&window).map(Box::new)));
    }

    pub(super) fn poll_reading(&mut self) {
        match Task::finish(&mut self.loading) {
            Some(Ok(loaded)) => (self.dialog, self.next) = (None, Some(Next::World(loaded))),
            Some(Err(report)) => {
                self.dialog = Some(PathDialog::reporting(Purpose::Open, &self.source, report))
            }
            None => {}
        }
    }
}
