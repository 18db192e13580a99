//! Reads a scenario again whenever it, or a file that it is made from, is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use egui::{Align2, Area, Context, Id, Order, Rect, RichText, ScrollArea, Sides, Ui, vec2};
use egui_material_icons::icons;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::files::report_box;
use super::task::Task;
use super::theme::{bold, palette};
use super::widgets;
use crate::history::Lapse;
use crate::scenario::{self, Origin, Scenario};

/// An editor saves in several steps, and the file is whole only after the last.
const SETTLING: Duration = Duration::from_millis(60);

#[derive(Default)]
pub struct Reloader {
    /// `None` for a bundled scenario or a save, which nobody edits.
    watch: Option<Watch>,
    /// Why the world is not that of the file.
    error: Option<String>,
    pub lapses: Vec<Lapse>,
    /// While the window is writing a file, which may be the very one that is watched.
    pub is_on_hold: bool,
}

struct Watch {
    path: PathBuf,
    /// Their folders are what is watched, because many editors save by renaming a new file over the old.
    files: BTreeSet<PathBuf>,
    watcher: RecommendedWatcher,
    changes: Receiver<Vec<PathBuf>>,
    loading: Option<Task<Result<Scenario, scenario::Error>>>,
    /// The fault may be a missing file, so then any change in the folders is worth another try.
    is_broken: bool,
    window: Context,
}

impl Reloader {
    pub fn new(origin: Option<&Origin>, scenario: &Scenario, window: &Context) -> Self {
        let Some(Origin::File(path)) = origin.filter(|_| !scenario.basis.is_save()) else {
            return Self::default();
        };
        Self::watching(path, scenario.basis.parts(), window)
    }

    pub fn watching(path: &Path, parts: &[PathBuf], window: &Context) -> Self {
        match Watch::new(path, parts, window) {
            Ok(watch) => Self { watch: Some(watch), ..Self::default() },
            Err(error) => Self { error: Some(unwatchable(&error)), ..Self::default() },
        }
    }

    /// The scenario as edited, once it has been read and found sound.
    pub fn poll(&mut self) -> Option<Scenario> {
        let watch = self.watch.as_mut().filter(|_| !self.is_on_hold)?;
        let changed: Vec<_> = watch.changes.try_iter().flatten().collect();
        if changed.iter().any(|path| watch.is_broken || watch.files.contains(path)) {
            let origin = Origin::File(watch.path.clone());
            watch.loading = Some(Task::spawn(&watch.window, move || {
                std::thread::sleep(SETTLING);
                Ok(scenario::open(&origin))
            }));
        }
        let outcome = Task::finish(&mut watch.loading)?.and_then(|loaded| {
            let at_fault = loaded.as_ref().err().and_then(|error| error.file()).map(PathBuf::from);
            let parts = loaded.as_ref().map_or(at_fault.as_slice(), |edited| edited.basis.parts());
            watch.add(parts).map_err(|error| unwatchable(&error))?;
            loaded.map_err(|error| error.to_string())
        });
        watch.is_broken = outcome.is_err();
        self.error = outcome.as_ref().err().cloned();
        outcome.ok()
    }

    /// What the window wrote has the commands in it already, so replaying them on it would give them twice.
    pub fn give_up_if_replaced(&mut self, written: &Path) {
        self.watch.take_if(|watch| spellings(written).any(|path| watch.files.contains(&path)));
    }

    /// A card over the top of the map, for as long as there is something to say.
    pub fn show(&mut self, ui: &Ui, over: Rect) {
        let (palette, count) = (palette(ui), self.lapses.len() as u64);
        let (title, color) = match (&self.error, count) {
            (Some(_), _) => ("Not reloaded: the world is as it was".into(), palette.red),
            (None, 0) => return,
            (None, 1) => ("1 command no longer applies".into(), palette.amber),
            (None, _) => (format!("{} no longer apply", widgets::counted(count, "command")), palette.amber),
        };
        let area = Area::new(Id::unique("reloader")).order(Order::Middle).pivot(Align2::CENTER_TOP);
        area.fixed_pos(over.center_top() + vec2(0.0, 10.0)).show(ui, |ui| {
            egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.set_width((over.width() - 200.0).clamp(240.0, 640.0));
                let title = |ui: &mut Ui| ui.label(RichText::new(title).font(bold(12.5)).color(color));
                let close = |ui: &mut Ui| widgets::icon_action(ui, icons::ICON_CLOSE, "Dismiss", true);
                let is_dismissed = Sides::new().height(22.0).show(ui, title, close).1;
                if let Some(report) = &self.error {
                    report_box(ui, report);
                } else {
                    ScrollArea::vertical().max_height(120.0).show(ui, |ui| {
                        self.lapses.iter().for_each(|lapse| _ = ui.label(lapse.to_string()));
                    });
                }
                if is_dismissed && self.error.take().is_none() {
                    self.lapses.clear();
                }
            });
        });
    }
}

impl Watch {
    fn new(path: &Path, parts: &[PathBuf], window: &Context) -> notify::Result<Self> {
        let ((report, changes), waker) = (mpsc::channel(), window.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading a file is an event too.
            if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
                _ = report.send(event.paths);
                waker.request_repaint();
            }
        })?;
        let (files, window) = (BTreeSet::new(), window.clone());
        let mut watch =
            Self { path: path.into(), files, watcher, changes, loading: None, is_broken: false, window };
        watch.add(&[path.into()])?;
        watch.add(parts)?;
        Ok(watch)
    }

    fn add(&mut self, files: &[PathBuf]) -> notify::Result<()> {
        for file in files.iter().flat_map(|file| spellings(file)) {
            if let Some(folder) = file.parent().filter(|_| !self.files.contains(&file)) {
                self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
                self.files.insert(file);
            }
        }
        Ok(())
    }
}

/// A file's full path, and that of its target if it is a link.
fn spellings(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let in_real_folder = || {
        let folder = std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(file.file_name()?))
    };
    in_real_folder().into_iter().chain(file.canonicalize().ok())
}

fn unwatchable(error: &notify::Error) -> String {
    format!("The file can't be watched for changes: {error}. F5 reads it again.")
}
