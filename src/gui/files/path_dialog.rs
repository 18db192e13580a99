//! Asks for a path. It can always be typed, because some desktops have no file chooser to browse with.

use std::ops::Range;
use std::path::{Path, PathBuf};

use egui::{Key, Label, RichText, ScrollArea, Sides, TextEdit, Ui, vec2};

use super::Format;
use crate::gui::document::Document;
use crate::gui::task::Task;
use crate::gui::theme::palette;
use crate::gui::widgets;
use crate::scenario::Origin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save(Format),
}

pub enum Answer {
    Path(PathBuf),
    /// Open it in the editor, faults and all.
    Mend(PathBuf),
    Cancel,
}

pub struct PathDialog {
    pub purpose: Purpose,
    text: String,
    report: Option<String>,
    /// The scenario that the report is on, if there is one to mend.
    faulty: Option<PathBuf>,
    /// A file that the designer has been told is there already.
    to_replace: Option<PathBuf>,
    browsing: Option<Task<Option<PathBuf>>>,
    wants_focus: bool,
}

impl PathDialog {
    pub fn suggesting(purpose: Purpose, document: &Document, recent: &[PathBuf]) -> Self {
        let opened = match &document.origin {
            Some(Origin::File(path)) => Some(path),
            _ => None,
        };
        let last_folder = opened
            .or(recent.first())
            .and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let folder = last_folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let title = document.title.to_lowercase();
        let words: Vec<_> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() { "untitled".into() } else { words.join("-") };
        let name = match purpose {
            Purpose::Open => String::new(),
            Purpose::Save(Format::Test) => format!("{stem}-test.ron"),
            Purpose::Save(Format::Crash) => format!("{stem}-fault.ron"),
            Purpose::Save(Format::Export(ending)) => format!("{stem}-{ending}"),
            Purpose::Save(format) => format!("{stem}.{}", format.extension()),
        };
        Self::new(purpose, &folder.join(name))
    }

    pub fn reporting(purpose: Purpose, path: &Path, report: String) -> Self {
        let can_mend = purpose == Purpose::Open && path.extension() == Some("ron".as_ref()) && path.is_file();
        Self { report: Some(report), faulty: can_mend.then(|| path.into()), ..Self::new(purpose, path) }
    }

    fn new(purpose: Purpose, path: &Path) -> Self {
        Self {
            purpose,
            text: path.display().to_string(),
            report: None,
            faulty: None,
            to_replace: None,
            browsing: None,
            wants_focus: true,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, recent: &[PathBuf], is_busy: bool) -> Option<Answer> {
        let (title, help, verb) = match self.purpose {
            Purpose::Open => (
                "Open a scenario or a save",
                "Type a path, browse for a file, or drop one on the window.",
                "Open",
            ),
            Purpose::Save(Format::State) => {
                ("Save state", "A save holds the whole world, and continues exactly from this tick.", "Save")
            }
            Purpose::Save(Format::Scenario) => (
                "Save set-up as scenario",
                "A scenario is a text file that starts from what is now built.",
                "Save",
            ),
            Purpose::Save(Format::Draft) => {
                ("Save scenario", "The file is written as you have edited it, with its comments.", "Save")
            }
            Purpose::Save(Format::Test) => (
                "Export run as a test",
                "It repeats this run exactly, and expects what it has come to. Run it with “undercroft test”.",
                "Export",
            ),
            Purpose::Save(Format::Crash) => (
                "Export the run that stopped",
                "“undercroft test” repeats the fault with this one file. Send it with a bug report.",
                "Export",
            ),
            Purpose::Save(Format::Export(_)) => ("Export", "Type a path, or browse for a folder.", "Export"),
        };
        widgets::dialog_title(ui, title, help);
        let is_entered = self.path_field(ui);
        let mut answer = Task::finish(&mut self.browsing).and_then(Result::ok).flatten().map(Answer::Path);

        let is_replacing = self.to_replace.as_ref() == Some(&self.path());
        if let Some(report) = &self.report {
            report_box(ui, report);
        }
        if is_replacing {
            widgets::callout(ui, palette(ui).amber, |ui| ui.label("A file with this name is there already."));
        }
        if self.purpose == Purpose::Open && self.report.is_none() && !recent.is_empty() {
            widgets::section(ui, "Recent");
            answer = answer.or(super::dialogs::recent_files(ui, recent).map(Answer::Path));
        }

        widgets::dialog_buttons(ui, |ui| {
            let can_go = !is_busy && !self.text.trim().is_empty();
            let button = widgets::primary_button(ui, if is_replacing { "Replace" } else { verb }, can_go);
            if button.clicked() || is_entered && can_go {
                let path = self.path();
                self.wants_focus = true;
                if self.purpose != Purpose::Open && !is_replacing && path.is_file() {
                    (self.to_replace, self.report) = (Some(path), None);
                } else {
                    answer = Some(Answer::Path(path));
                }
            }
            if ui.button("Cancel").clicked() {
                answer = Some(Answer::Cancel);
            }
            if self.faulty == Some(self.path()) {
                let mend = ui.button("Mend it in the editor");
                let mend = mend.on_hover_text("It must be well formed, but may have any faults of design");
                answer = mend.clicked().then(|| Answer::Mend(self.path())).or(answer.take());
            }
            if is_busy {
                ui.spinner();
            }
        });
        answer
    }

    /// Returns whether Enter was pressed in it.
    fn path_field(&mut self, ui: &mut Ui) -> bool {
        let field = |ui: &mut Ui| {
            let edit =
                TextEdit::singleline(&mut self.text).margin(vec2(8.0, 5.0)).desired_width(f32::INFINITY);
            ui.add(edit).accessible_name("Path")
        };
        let browse = |ui: &mut Ui| {
            ui.add_enabled(self.browsing.is_none(), egui::Button::new("Browse…").min_size(vec2(0.0, 26.0)))
        };
        let (field, browse) = Sides::new().height(26.0).shrink_left().show(ui, field, browse);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            widgets::offer_to_retype_part(&field, self.stem());
        }
        if browse.on_hover_text("Use the system's file chooser. If none appears, type the path.").clicked() {
            let (purpose, path) = (self.purpose, self.path());
            self.browsing = Some(Task::spawn(ui, move || Ok(choose(purpose, &path))));
        }
        is_entered
    }

    /// The characters of the file's name, less its extension. With no name to change, it is the very end.
    fn stem(&self) -> Range<usize> {
        let length = |text: &str| text.chars().count();
        let name = self.text.rsplit(std::path::is_separator).next().unwrap_or_default();
        let (end, stem) = (length(&self.text), name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let start = end - length(name);
        if self.purpose == Purpose::Open { end..end } else { start..start + length(stem) }
    }

    /// What was typed, less the quotes that a copied path may come in, with `~` for the home folder.
    fn path(&self) -> PathBuf {
        let typed = Path::new(self.text.trim().trim_matches('"'));
        let in_home = typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = in_home.unwrap_or_else(|| typed.into());
        match self.purpose {
            Purpose::Save(format) if path.extension().is_none() && !path.is_dir() => {
                path.with_extension(format.extension())
            }
            _ => path,
        }
    }
}

fn choose(purpose: Purpose, start: &Path) -> Option<PathBuf> {
    let folder = if start.is_dir() { start } else { start.parent().unwrap_or(start) };
    let chooser = rfd::FileDialog::new().set_directory(folder);
    match purpose {
        Purpose::Open => chooser
            .add_filter("Scenarios, saves and recipe tables", &["ron", "save", "csv", "tsv", "json"])
            .pick_file(),
        Purpose::Save(_) => {
            chooser.set_file_name(start.file_name().unwrap_or_default().to_string_lossy()).save_file()
        }
    }
}

/// A report with source lines keeps its columns; one without wraps.
pub fn report_box(ui: &mut Ui, report: &str) {
    widgets::callout(ui, palette(ui).red, |ui| {
        ScrollArea::both().max_height(280.0).auto_shrink([false, true]).show(ui, |ui| {
            let label =
                Label::new(RichText::new(report).monospace().color(palette(ui).strong)).selectable(true);
            let width = ui.clip_rect().width() - 8.0;
            ui.set_max_width(width);
            ui.add(if report.trim().contains('\n') { label.extend() } else { label.wrap() });
        });
    });
}
