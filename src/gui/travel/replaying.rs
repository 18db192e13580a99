//! A replay on another thread, which stops when nobody wants it any more.

use std::sync::Arc;

use egui::{Context, Ui};

use crate::gui::task::Task;
use crate::gui::theme::palette;
use crate::gui::widgets;
use crate::history::{Cancelled, Progress};

pub struct Replaying<T> {
    task: Option<Task<T>>,
    progress: Arc<Progress>,
    outcome: Option<Result<T, String>>,
}

impl<T: Send + 'static> Replaying<T> {
    pub fn spawn(
        window: &Context,
        work: impl FnOnce(&Progress) -> Result<T, Cancelled> + Send + 'static,
    ) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let task = Task::spawn(window, move || work(&shared).map_err(|_| "Cancelled.".into()));
        Self { task: Some(task), progress, outcome: None }
    }

    /// What it came to. Until it has, this shows its progress, and after a failure the reason.
    pub fn show(&mut self, ui: &mut Ui) -> Option<&T> {
        self.outcome = self.outcome.take().or_else(|| Task::finish(&mut self.task));
        match &self.outcome {
            Some(Ok(outcome)) => return Some(outcome),
            Some(Err(report)) => _ = ui.weak(report),
            None if progress_bar(ui, &self.progress) => self.progress.cancel(),
            None => {}
        }
        None
    }

    /// Blocks until `show` has the outcome.
    pub fn wait(&mut self) {
        self.task.iter_mut().for_each(Task::wait);
    }
}

impl<T> Drop for Replaying<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Returns whether its button to cancel was clicked.
pub fn progress_bar(ui: &mut Ui, progress: &Progress) -> bool {
    ui.request_repaint_after_secs(0.05);
    ui.horizontal(|ui| {
        ui.add(egui::Label::new("Replaying…").extend());
        widgets::meter(ui, 80.0, [(progress.fraction(), palette(ui).accent)]);
        ui.button("Cancel").clicked()
    })
    .inner
}
