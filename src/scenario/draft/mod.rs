//! A scenario file that is being edited. `docs/editor.md` says what a designer can count on.
//!
//! An edit changes the [`File`] as a value. The text is worked out from the difference between that value
//! and the one that was read, so no edit needs to know how anything is written.

mod align;
mod disk;
mod generator;
mod patch;
mod preview;
mod rename;
mod row;
mod section;

use std::sync::{Arc, OnceLock};

pub use self::disk::SaveError;
use self::disk::{OnDisk, Original};
pub use self::preview::{Fault, Inherited, Preview};
pub use self::section::Section;
use super::format::File;
use super::source::Source;
use super::{Contents, Error, Origin, Overrides, Scenario, export, interpret};

/// Roughly how many bytes the steps that can be undone may take. The oldest go first.
const UNDO_BUDGET: usize = 256 << 20;
const UNTITLED: &str = "untitled.ron";

/// Cheap to clone, so that another thread can build or save it while editing goes on.
#[derive(Clone)]
pub struct Draft {
    origin: Origin,
    /// `None` until it has a file of its own.
    disk: Option<OnDisk>,
    steps: Vec<Arc<Step>>,
    current: usize,
    /// The version that is safe: in a file, in the program, or not worth keeping.
    saved: u64,
    newest: u64,
    /// Whether [`Self::amend`] may take the place of the current step.
    is_open: bool,
}

struct Step {
    version: u64,
    label: String,
    file: File,
    original: Arc<Original>,
    text: OnceLock<String>,
}

impl Draft {
    /// Open ground, and nothing else.
    pub fn blank() -> Self {
        Self::from_text("(\n    name: \"New scenario\",\n    map: Open(32, 20),\n)\n").expect("it is RON")
    }

    /// A draft that no file holds yet.
    pub fn new(file: &File) -> Result<Self, Error> {
        Self::from_text(&export::lay_out(file))
    }

    /// As [`Self::new`], from the set-up of a world: for a save or a bare map, which have no text to keep.
    pub fn of(scenario: &Scenario) -> Result<Self, Error> {
        Self::from_text(&export::to_text(scenario)?)
    }

    pub fn from_text(text: &str) -> Result<Self, Error> {
        Ok(Self::starting(Origin::File(UNTITLED.into()), None, Original::read(UNTITLED, text.as_bytes())?))
    }

    fn starting(origin: Origin, disk: Option<OnDisk>, original: Original) -> Self {
        let steps = vec![Step::as_read(0, original)];
        Self { origin, disk, steps, current: 0, saved: 0, newest: 0, is_open: false }
    }

    /// What this file itself says, without what it includes.
    pub fn file(&self) -> &File {
        &self.step().file
    }

    /// Differs between any two states of one draft, and comes back with an undo.
    pub fn version(&self) -> u64 {
        self.step().version
    }

    pub fn is_edited(&self) -> bool {
        self.version() != self.saved
    }

    /// Makes one step that can be undone. `label` says what it does, as in "Paint walls".
    pub fn edit<R>(&mut self, label: &str, change: impl FnOnce(&mut File) -> R) -> R {
        self.seal();
        let answer = self.amend(label, change);
        self.seal();
        answer
    }

    /// As [`Self::edit`], but amendments with one label make one step until [`Self::seal`]: a word typed.
    pub fn amend<R>(&mut self, label: &str, change: impl FnOnce(&mut File) -> R) -> R {
        let (mut file, original) = (self.file().clone(), self.step().original.clone());
        let answer = change(&mut file);
        if self.is_open && self.step().label == label && self.is_edited() {
            self.current -= 1;
        }
        let version = self.newest + 1;
        self.push(Arc::new(Step { version, label: label.into(), file, original, text: OnceLock::new() }));
        self.is_open = true;
        answer
    }

    pub fn seal(&mut self) {
        self.is_open = false;
    }

    /// The label of the step that [`Self::undo`] would take back.
    pub fn undoable(&self) -> Option<&str> {
        (self.current > 0).then(|| self.step().label.as_str())
    }

    pub fn redoable(&self) -> Option<&str> {
        self.steps.get(self.current + 1).map(|step| step.label.as_str())
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        self.go_to(self.current.checked_sub(1))
    }

    pub fn redo(&mut self) -> bool {
        self.go_to(Some(self.current + 1).filter(|&next| next < self.steps.len()))
    }

    /// The designer's text, changed only where the file was edited.
    pub fn text(&self) -> &str {
        let Step { file, original, text, .. } = self.step();
        text.get_or_init(|| patch::apply(&original.text, original.outlines(), file))
    }

    /// What saving the draft and opening it would give.
    pub fn build(&self) -> Result<Scenario, Error> {
        self.read()?.into_scenario(&self.origin)
    }

    /// As [`Self::build`], but a file with no map is no error.
    pub fn read(&self) -> Result<Contents, Error> {
        interpret(&self.origin, self.source()?, &Overrides::default())
    }

    fn source(&self) -> Result<Source, Error> {
        Source::new(&self.origin, self.text())
    }

    fn step(&self) -> &Step {
        &self.steps[self.current]
    }

    fn go_to(&mut self, step: Option<usize>) -> bool {
        (self.current, self.is_open) = (step.unwrap_or(self.current), false);
        step.is_some()
    }

    fn push(&mut self, step: Arc<Step>) {
        let most = (UNDO_BUDGET / weight(&step.file)).max(16);
        self.newest = step.version;
        self.steps.truncate(self.current + 1);
        self.steps.push(step);
        self.steps.drain(..self.steps.len().saturating_sub(most));
        self.current = self.steps.len() - 1;
    }
}

impl Step {
    fn as_read(version: u64, original: Original) -> Arc<Self> {
        let (file, text) = (original.file.clone(), original.text.clone().into());
        Arc::new(Self { version, label: "Read the file".into(), file, original: Arc::new(original), text })
    }
}

/// A guess at the bytes that one step takes, with its text.
fn weight(file: &File) -> usize {
    let definitions = file.items.len() + file.recipes.len() + file.stations.len();
    let entries = file.placed.len() + file.belts.len() + file.stock.len() + file.colonists.len();
    let tiles = match &file.map {
        Some(super::format::Map::Drawn(rows)) => rows.iter().map(String::len).sum(),
        _ => 0,
    };
    4096 + 1024 * definitions + 256 * (entries + file.rooms.len() + file.script.len()) + 2 * tiles
}
