//! The one draft of an open document, which the forms and the editor both change.
//!
//! It is read when first needed, and built on another thread after every edit.

mod bar;

use std::path::PathBuf;
use std::sync::Arc;

use egui::Context;

use super::actions::Action;
use super::frame::Frame;
use super::task::Task;
use crate::scenario::format::File;
use crate::scenario::{Draft, Error, Fault, Inherited, Origin, Scenario};

type Source = Box<dyn FnOnce() -> Result<Draft, Error> + Send>;
type Chore = Box<dyn FnOnce(&mut Draft) -> Result<(), String> + Send>;

pub struct Drafting {
    window: Context,
    /// Until the draft is asked for.
    source: Option<Source>,
    draft: Option<Draft>,
    /// Why there is no draft.
    failure: Option<String>,
    building: Option<Task<Built>>,
    /// Changes that take too long for the window's thread.
    chores: Vec<Chore>,
    pub verdict: Arc<Verdict>,
    /// The latest world that could be built, at tick 0 and without the entries at fault.
    pub frame: Option<Frame>,
    /// The last version that was sound, if the colony does not run it yet.
    unrun: Option<(u64, Scenario)>,
    /// The version that the colony runs, unless a file has changed since.
    running: Option<u64>,
    /// Whether a panel showed it in this frame, and in the one before.
    is_shown: [bool; 2],
    pub asked: Vec<Action>,
}

/// What building a version of the draft found.
#[derive(Default)]
pub struct Verdict {
    pub version: u64,
    pub faults: Vec<Fault>,
    pub inherited: Inherited,
    /// The files that it includes, and its map's.
    pub parts: Vec<PathBuf>,
    is_changed_on_disk: bool,
}

struct Built {
    /// The version that the work began from.
    began: u64,
    draft: Draft,
    complaints: Vec<String>,
    verdict: Verdict,
    frame: Option<Frame>,
    sound: Option<Scenario>,
}

impl Drafting {
    pub fn new(
        origin: Option<Origin>,
        opened: impl FnOnce() -> Scenario + Send + 'static,
        window: &Context,
    ) -> Self {
        let source = move || Draft::behind(&opened(), origin.as_ref());
        Self {
            window: window.clone(),
            source: Some(Box::new(source)),
            draft: None,
            failure: None,
            building: None,
            chores: Vec::new(),
            verdict: Arc::default(),
            frame: None,
            unrun: None,
            running: Some(0),
            is_shown: [false; 2],
            asked: Vec::new(),
        }
    }

    /// Begins from this draft, which the colony is running already.
    pub fn adopt(&mut self, draft: Draft) {
        (self.source, self.running) = (None, Some(draft.version()));
        self.draft = Some(draft);
        self.later(|_| Ok(()));
    }

    /// `None` until a panel has shown it, and for a moment after.
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    pub fn draft_mut(&mut self) -> Option<&mut Draft> {
        self.window.request_repaint();
        self.draft.as_mut()
    }

    /// One step that can be undone.
    pub fn edit<R>(&mut self, label: &str, change: impl FnOnce(&mut File) -> R) -> Option<R> {
        Some(self.draft_mut()?.edit(label, change))
    }

    /// Typing goes on being one step for as long as it stays in one field.
    pub fn amend<R>(&mut self, label: &str, change: impl FnOnce(&mut File) -> R) -> Option<R> {
        Some(self.draft_mut()?.amend(label, change))
    }

    /// Does it on another thread. An edit made meanwhile wins over it.
    pub fn later(&mut self, chore: impl FnOnce(&mut Draft) -> Result<(), String> + Send + 'static) {
        self.chores.push(Box::new(chore));
        self.window.request_repaint();
    }

    pub fn is_edited(&self) -> bool {
        self.draft.as_ref().is_some_and(Draft::is_edited)
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown.contains(&true)
    }

    /// Whether the verdict is on the draft as it now is.
    pub fn is_current(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.version() == self.verdict.version)
    }

    /// The file, or one that it includes, has been written. Unsaved edits are never given up for that.
    pub fn look_again(&mut self) {
        self.running = None;
        self.later(|draft| match !draft.is_edited() && draft.is_changed_on_disk() {
            true => draft.revert().map_err(|error| error.to_string()),
            false => Ok(()),
        });
    }

    /// Takes in what was built, and starts the next build. Returns why any chore failed.
    pub fn poll(&mut self) -> Vec<String> {
        let complaints = match Task::finish(&mut self.building) {
            Some(Ok(built)) => self.take_in(built),
            Some(Err(report)) if self.draft.is_none() => {
                self.failure = Some(report);
                Vec::new()
            }
            Some(Err(report)) => {
                let version = self.draft.as_ref().map_or(0, Draft::version);
                self.verdict = Arc::new(Verdict { version, ..Verdict::default() });
                vec![report]
            }
            None => Vec::new(),
        };
        if self.building.is_none() {
            let source = match self.draft.clone() {
                Some(_) if self.is_current() && self.chores.is_empty() => None,
                Some(draft) => Some(Box::new(|| Ok(draft)) as Source),
                None => self.source.take_if(|_| self.is_shown.contains(&true)),
            };
            self.building = source.map(|source| {
                let chores = std::mem::take(&mut self.chores);
                Task::spawn(&self.window, move || Ok(build(source().map_err(|it| it.to_string())?, chores)))
            });
        }
        self.is_shown = [false, self.is_shown[0]];
        complaints
    }

    /// The scenario that the colony should be running instead.
    pub fn take_unrun(&mut self) -> Option<Scenario> {
        let is_current = self.is_current();
        let (version, scenario) = self.unrun.take_if(|_| is_current)?;
        self.running = Some(version);
        Some(scenario)
    }

    pub fn wait(&mut self) {
        self.building.iter_mut().for_each(Task::wait);
    }

    fn take_in(&mut self, Built { began, draft, complaints, verdict, frame, sound }: Built) -> Vec<String> {
        let is_changed = draft.version() != began;
        match &self.draft {
            Some(own) if is_changed && own.version() != began => return complaints,
            Some(_) if !is_changed => {}
            _ => self.draft = Some(draft),
        }
        if let Some(scenario) = sound {
            let old = self.unrun.replace((verdict.version, scenario));
            super::task::discard((old, self.unrun.take_if(|_| self.running == Some(verdict.version))));
        }
        super::task::discard(frame.and_then(|frame| self.frame.replace(frame)));
        self.verdict = Arc::new(verdict);
        complaints
    }
}

fn build(mut draft: Draft, chores: Vec<Chore>) -> Built {
    let began = draft.version();
    let complaints = chores.into_iter().filter_map(|chore| chore(&mut draft).err()).collect();
    let preview = draft.preview();
    let frame = preview.scenario.as_ref().map(|scenario| Frame::new(scenario.world.clone()));
    let verdict = Verdict {
        version: draft.version(),
        parts: preview.scenario.as_ref().map_or(Vec::new(), |scenario| scenario.basis.parts().into()),
        faults: preview.faults,
        inherited: preview.inherited,
        is_changed_on_disk: draft.is_changed_on_disk(),
    };
    Built {
        began,
        draft,
        complaints,
        verdict,
        frame,
        sound: preview.scenario.filter(|_| preview.error.is_none()),
    }
}
