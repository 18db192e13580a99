//! What each [`Action`] does, and when it can be done.

use egui::Context;

use super::actions::{Action, Actions};
use super::files::Format;
use super::simulation::Mode;
use super::tables::Tables;
use super::toasts::Tone;
use super::{App, Workspace, design, travel};
use crate::scenario::{Draft, Origin};

impl App {
    pub(super) fn actions(&self) -> Actions {
        let (selection, frame) = (&self.panels.selection, self.document.simulation.frame());
        let conditions = [
            (Action::Reload, matches!(self.document.origin, Some(Origin::File(_)))),
            (Action::StepToChange, self.panels.watch.is_some()),
            (Action::GoToBeginning, self.panels.watch.is_some_and(|it| travel::has_beginning(frame, it))),
            (Action::StepBack, frame.world.now() > frame.branch.start()),
            (Action::GoToEnd, frame.world.now() < frame.branch.end),
            (Action::Back, selection.can_go_back()),
            (Action::Forward, selection.can_go_forward()),
            (Action::Locate, self.panels.can_locate),
        ];
        let disabled = conditions.into_iter().filter(|(_, holds)| !holds).map(|(action, _)| action);
        Actions { disabled: disabled.chain(self.document.drafting.disabled()).collect(), asked: Vec::new() }
    }

    pub(super) fn perform(&mut self, action: Action, ctx: &Context) {
        let (simulation, selection) = (&mut self.document.simulation, &mut self.panels.selection);
        match action {
            Action::NewGame => {
                self.settings.workspace = Workspace::Play;
                self.panels.play.open_start_screen(&self.files);
            }
            Action::LeavePlay => self.settings.workspace = Workspace::Debug,
            Action::Define => {
                (self.settings.workspace, self.settings.design_tab) =
                    (Workspace::Design, design::Tab::Definitions)
            }
            Action::New => self.files.start_new(),
            Action::SaveDraft => self.files.save_draft(&self.document),
            Action::SaveDraftAs => self.files.ask_where_to_save(Format::Draft, &self.document),
            Action::Try if !self.document.drafting.verdict.faults.is_empty() => {
                self.panels.toasts.say(Tone::Warning, "It can't be run until its faults are mended.".into())
            }
            Action::Try => {
                simulation.seek(simulation.frame().branch.start());
                simulation.set_mode(Mode::Running(self.speed));
                if self.settings.workspace == Workspace::Map {
                    self.settings.workspace = Workspace::Debug;
                }
            }
            Action::Undo => _ = self.document.drafting.draft_mut().map(Draft::undo),
            Action::Redo => _ = self.document.drafting.draft_mut().map(Draft::redo),
            Action::Open => self.files.ask_what_to_open(&self.document),
            Action::Reload => self.files.reload(&self.document),
            Action::Save => self.files.save(&self.document),
            Action::SaveAs => self.files.ask_where_to_save(Format::State, &self.document),
            Action::Export => self.files.ask_where_to_save(Format::Scenario, &self.document),
            Action::ExportRun => self.files.ask_where_to_save(Format::Test, &self.document),
            Action::Quit => self.files.quit(),
            Action::Reset => self.files.reset(&self.document),
            // The editor shows no run, so there is nothing else that it could mean.
            Action::Play
                if simulation.mode() == Mode::Paused && self.settings.workspace == Workspace::Map =>
            {
                self.perform(Action::Try, ctx)
            }
            Action::Play if simulation.mode() == Mode::Paused => {
                simulation.set_mode(Mode::Running(self.speed))
            }
            Action::Play => simulation.set_mode(Mode::Paused),
            Action::Step => simulation.step(1),
            Action::StepBack => simulation.seek(simulation.destination().saturating_sub(1)),
            Action::GoToEnd => simulation.seek(simulation.frame().branch.end),
            Action::GoToBeginning => {
                if let Some(tick) = self.panels.watch.and_then(|it| travel::beginning(simulation.frame(), it))
                {
                    simulation.seek(tick);
                }
            }
            Action::StepToChange => {
                simulation.set_mode(self.panels.watch.map_or(Mode::Paused, Mode::Seeking))
            }
            Action::SetSpeed(speed) => {
                self.speed = speed;
                simulation.set_mode(Mode::Running(speed));
            }
            Action::Back => selection.go_back(),
            Action::Forward => selection.go_forward(),
            Action::Locate => selection.focus = selection.current(),
            Action::Deselect => selection.select(None),
            Action::Filter => {
                self.settings.shows_tables = true;
                ctx.memory_mut(|memory| memory.request_focus(Tables::filter_id()));
            }
            Action::Help => self.shows_help = true,
        }
        ctx.request_repaint();
    }
}
