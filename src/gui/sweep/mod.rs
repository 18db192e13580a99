//! The page that sets up a sweep, runs it, and shows what it found. `docs/sweeps.md` is its manual.

mod field;
mod findings;
mod form;
mod heat;
mod lines;

use std::sync::Arc;

use egui::{Frame, Margin, Panel, ScrollArea, Ui};
use egui_material_icons::icons;

use self::findings::Findings;
use self::form::Form;
use super::document::Document;
use super::files::{Request, report_box};
use super::measure::figures;
use super::task::Task;
use super::theme::palette;
use super::view::View;
use super::widgets::{self, counted};
use crate::history::Progress;
use crate::history::sweep::{Plan, Sweep};
use crate::scenario::Origin;

/// The room that a long form leaves for its button, and for why that is disabled.
const FOOT: f32 = 96.0;

/// It outlasts the world when one of its runs is opened.
#[derive(Default)]
pub struct Sweeps {
    form: Form,
    running: Option<Running>,
    findings: Option<Findings>,
    error: Option<String>,
}

struct Running {
    task: Option<Task<Findings>>,
    progress: Arc<Progress>,
}

/// A sweep that nobody will see should not hold every core.
impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Sweeps {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, document: &Document) {
        if let Some(outcome) = self.running.as_mut().and_then(|running| Task::finish(&mut running.task)) {
            (self.running, self.error) = (None, outcome.as_ref().err().cloned());
            self.findings = outcome.ok().or(self.findings.take());
        }
        let side = Panel::left("sweep form").frame(Frame::new().inner_margin(Margin::symmetric(12, 0)));
        side.default_size(280.0).size_range(250.0..=480.0).show(ui, |ui| {
            let form =
                ScrollArea::vertical().max_height(ui.available_height() - FOOT).auto_shrink([false, true]);
            form.show(ui, |ui| self.form.show(ui, view, document));
            ui.add_space(10.0);
            self.start_or_stop(ui, document);
        });
        figures::page(ui, |ui| {
            if let Some((sweep, _)) = &document.swept {
                let back = |ui: &mut Ui| {
                    let button =
                        ui.button("Back to the scenario").on_hover_text("Open the file that was swept");
                    view.request = button.clicked().then(|| Request::Reopen(sweep.origin().clone()));
                };
                // Below the results, so that they stay under the pointer.
                let foot = Panel::bottom("opened run")
                    .frame(Frame::NONE)
                    .resizable(false)
                    .show_separator_line(false);
                foot.show(ui, |ui| {
                    widgets::callout(ui, palette(ui).accent, |ui| {
                        figures::toolbar(
                            ui,
                            |ui| _ = ui.add(egui::Label::new(&document.title).truncate()),
                            back,
                        )
                    })
                });
            }
            if let Some(report) = &self.error {
                report_box(ui, report);
            }
            match &mut self.findings {
                Some(findings) => findings.show(ui, view, document),
                None => {
                    let help =
                        "A sweep runs the scenario from its start with every combination of these values.";
                    widgets::empty_state(ui, icons::ICON_GRID_VIEW, help)
                }
            }
        });
    }

    /// Only for its suggestions, since a sweep may be meant to be cancelled.
    pub fn wait(&mut self) {
        self.form.wait();
    }

    fn start_or_stop(&mut self, ui: &mut Ui, document: &Document) {
        if let Some(Running { progress, .. }) = &self.running {
            ui.request_repaint_after_secs(0.1);
            let fraction = progress.fraction();
            ui.horizontal(|ui| {
                if ui.button("Cancel").on_hover_text("Stop the sweep").clicked() {
                    self.running = None;
                }
                widgets::meter(ui, ui.available_width() - 40.0, [(fraction, palette(ui).accent)]);
                ui.label(format!("{:.0}%", 100.0 * fraction));
            });
            return;
        }
        match self.form.plan() {
            Ok(plan) => {
                ui.horizontal(|ui| {
                    let button = widgets::primary_button(ui, "Run sweep", true);
                    ui.weak(counted(plan.runs() as u64, "run"));
                    if button.on_hover_text("Run every combination, on all cores").clicked() {
                        self.start(ui, Plan::clone(&plan), document);
                    }
                });
            }
            Err(cause) => {
                ui.colored_label(palette(ui).red, widgets::sentence(&cause));
                widgets::primary_button(ui, "Run sweep", false);
            }
        }
    }

    fn start(&mut self, ui: &Ui, plan: Plan, document: &Document) {
        let (opened, swept) = (document.as_opened(), document.swept.clone());
        let origin = document.origin.clone().unwrap_or_else(|| Origin::File(document.title.clone().into()));
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let task = Task::spawn(ui, move || {
            // The values of an opened run must not carry over into the next sweep.
            let (base, origin) = match swept {
                Some((sweep, _)) => (sweep.base().clone(), sweep.origin().clone()),
                None => (opened(), origin),
            };
            let found = Sweep::new(base, origin, plan)
                .and_then(|sweep| Ok(Findings::new(sweep.run(&shared)?, sweep)));
            found.map_err(|error| error.to_string())
        });
        (self.running, self.error) = (Some(Running { task: Some(task), progress }), None);
    }
}
