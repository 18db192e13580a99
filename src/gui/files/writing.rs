//! Writing the world, its run or a panel's figures on another thread.

use std::path::PathBuf;
use std::sync::Arc;

use super::Files;
use super::path_dialog::{PathDialog, Purpose};
use crate::gui::document::Document;
use crate::gui::task::Task;
use crate::gui::toasts::{Toasts, Tone};
use crate::scenario::{self, Scenario};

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
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::State => "save",
            Self::Export(ending) => ending.rsplit('.').next().unwrap_or(ending),
            Self::Scenario | Self::Test | Self::Crash | Self::Draft => "ron",
        }
    }
}

impl Files {
    pub fn ask_where_to_save(&mut self, format: Format, document: &Document) {
        self.dialog = Some(PathDialog::suggesting(Purpose::Save(format), document, &self.recent));
    }

    pub fn save(&mut self, document: &Document) {
        match document.save_path.clone() {
            Some(path) => self.write(Format::State, path, document),
            None => self.ask_where_to_save(Format::State, document),
        }
    }

    pub(super) fn write(&mut self, format: Format, path: PathBuf, document: &Document) {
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

    pub(super) fn poll_writing(&mut self, document: &mut Document, toasts: &mut Toasts) {
        let Some(outcome) = Task::finish(&mut self.writing) else { return };
        let (format, path) = self.target.clone();
        let mark = match outcome {
            Ok(mark) => mark,
            Err(report) => {
                return self.dialog = Some(PathDialog::reporting(Purpose::Save(format), &path, report));
            }
        };
        toasts.say(Tone::Good, format!("Saved {}", path.display()));
        if mark.is_some() {
            self.remember(&path);
            document.reloader.give_up_if_replaced(&path);
            document.save_path = (format == Format::State).then_some(path).or(document.save_path.take());
            document.saved_mark = mark;
        }
        self.crash.take_if(|_| format == Format::Crash);
        self.dialog.take_if(|dialog| dialog.purpose == Purpose::Save(format));
    }
}
