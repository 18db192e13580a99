//! For the open chain: when it began, and each fix with what it did in a trial.

use std::sync::{Arc, Mutex};

use egui::{Label, RichText, Sides, Ui};
use egui_material_icons::icons;

use super::told::{Answer, Told, thing_of};
use crate::analysis::why::{Chain, Inquiry, Root, Subject};
use crate::analysis::{Fix, fixes};
use crate::base::Tick;
use crate::gui::facts;
use crate::gui::task::Task;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, counted, grouped};
use crate::history::{Branch, BranchId, Cancelled, Outcome, Progress, try_out};
use crate::world::World;

const TRIAL_DAYS: Tick = 2;
const LONGEST_TRIAL: Tick = 5_000;
const CHANGES_SHOWN: usize = 3;

#[derive(Default)]
pub struct Remedies {
    case: Option<Case>,
}

struct Case {
    about: About,
    /// The tick that the trials start from.
    tick: Tick,
    report: Arc<Mutex<Report>>,
    progress: Arc<Progress>,
    task: Option<Task<()>>,
}

/// While these are the same, a running world doesn't start the trials again.
type About = (Subject, Root, BranchId, u64);

/// Filled in as the work goes on.
#[derive(Clone, Default)]
struct Report {
    onset: Option<(Subject, Tick)>,
    fixes: Option<Vec<(Fix, Option<Effect>)>>,
}

#[derive(Clone)]
struct Effect {
    gain: f64,
    changes: String,
    /// What holds the subject up for good at the end of the trial.
    then: Option<String>,
}

impl Drop for Case {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Remedies {
    pub(super) fn follow(&mut self, ui: &Ui, view: &View, open: Option<(&Arc<Answer>, &Told)>) {
        let Some((answer, told)) = open else { return self.case = None };
        let chain = told.chain.clone();
        let about = (chain.links[0].subject, chain.root, answer.branch.id, answer.layout);
        if self
            .case
            .as_ref()
            .is_some_and(|case| case.about == about && (view.running || case.tick == answer.tick))
        {
            return;
        }
        let (report, progress) = (Arc::<Mutex<Report>>::default(), Arc::<Progress>::default());
        let work = {
            let (world, branch, window) = (answer.world.clone(), answer.branch.clone(), ui.ctx().clone());
            let (report, progress, is_secret) = (report.clone(), progress.clone(), told.is_secret);
            move || {
                let world = world.lock().map_err(|error| error.to_string())?.clone();
                let publish = |latest: &Report| {
                    report.lock().map(|mut shared| shared.clone_from(latest)).ok();
                    window.request_repaint();
                };
                let fixes = if is_secret { Vec::new() } else { fixes(&world, &chain) };
                look_into(&world, &branch, &chain, fixes, &progress, publish).map_err(|it| it.to_string())
            }
        };
        self.case = Some(Case {
            about,
            tick: answer.tick,
            report,
            progress,
            task: Some(Task::spawn(ui.ctx(), work)),
        });
    }

    pub fn wait(&mut self) {
        self.case.iter_mut().flat_map(|case| &mut case.task).for_each(Task::wait);
    }

    pub(super) fn show(&self, ui: &mut Ui, view: &mut View, told: &Told) {
        let case = self.case.as_ref().filter(|case| case.about.1 == told.chain.root);
        let report = case.and_then(|case| Some(case.report.lock().ok()?.clone())).unwrap_or_default();
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            let (name, ink) = ("Go to when it began", palette(ui).text);
            let button = egui::Button::new(widgets::icon_text(icons::ICON_HISTORY.codepoint, ink, name, ink));
            let response = ui.add_enabled(report.onset.is_some(), button).accessible_name(name);
            let Some((subject, tick)) = report.onset else { return };
            let is_from_a_save = tick > 0 && tick == view.frame.branch.start();
            ui.weak(if is_from_a_save { "Before this run".into() } else { facts::time(view, tick) });
            if response.on_hover_text(format!("Rewind to tick {}", grouped(tick))).clicked() {
                view.seek(tick);
                view.select(thing_of(subject));
            }
        });
        let fixes = report.fixes.unwrap_or_default();
        if !fixes.is_empty() {
            widgets::section(
                ui,
                &format!("Fixes, each tried for {}", counted(trial_ticks(view.world), "tick")),
            );
        }
        fixes.into_iter().for_each(|(fix, effect)| offer(ui, view, fix, effect));
    }
}

fn trial_ticks(world: &World) -> Tick {
    (TRIAL_DAYS * world.defs().clock.ticks_per_day).min(LONGEST_TRIAL)
}

fn look_into(
    world: &World,
    branch: &Branch,
    chain: &Chain,
    fixes: Vec<Fix>,
    progress: &Progress,
    publish: impl Fn(&Report),
) -> Result<(), Cancelled> {
    let mut fixes: Vec<_> = fixes.into_iter().map(|fix| (fix, None)).collect();
    publish(&Report { onset: None, fixes: Some(fixes.clone()) });
    let onset = branch.onset(world, chain, progress)?;
    for place in 0..fixes.len() {
        publish(&Report { onset, fixes: Some(fixes.clone()) });
        let outcome = try_out(world, &fixes[place].0.commands, trial_ticks(world), progress)?;
        fixes[place].1 = Some(Effect::of(outcome, chain.links[0].subject));
    }
    // The best goes first: one that lasts, and of those the one that gains most.
    let merit = |effect: &Option<Effect>| effect.as_ref().map(|it| (it.then.is_none(), it.gain as i64));
    fixes.sort_by_key(|(_, effect)| std::cmp::Reverse(merit(effect)));
    publish(&Report { onset, fixes: Some(fixes) });
    Ok(())
}

impl Effect {
    fn of(outcome: Outcome, subject: Subject) -> Self {
        let mut changes = outcome.changes();
        changes.sort_by_key(|pair| !pair.measure.starts_with("satisfied"));
        let changes = changes.into_iter().take(CHANGES_SHOWN).map(|pair| {
            let (verb, name) = pair.measure.trim_end_matches(')').split_once('(').unwrap_or_default();
            format!("{:+}\u{a0}{name}{}", pair.gain(), if verb == "satisfied" { " ended" } else { "" })
        });
        let changes = changes.collect::<Vec<_>>().join(", ");
        let inquiry = Inquiry::new(&outcome.world, [subject]);
        let stuck = inquiry.stalls().find(|stall| !stall.passes());
        let then = stuck.map(|stall| Told::of(&outcome.world, stall.chain(), false).headline);
        Self { gain: outcome.gain(), changes, then }
    }
}

fn offer(ui: &mut Ui, view: &mut View, fix: Fix, effect: Option<Effect>) {
    let palette = palette(ui);
    let color = match &effect {
        Some(effect) if effect.gain > 0.0 && effect.then.is_none() => palette.green,
        Some(effect) if effect.gain > 0.0 => palette.amber,
        _ => palette.weak,
    };
    let text = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let mut say = |text: &str, color| ui.add(Label::new(RichText::new(text).color(color)).wrap());
            say(&fix.text, palette.strong);
            match &effect {
                None => say("Trying it…", color),
                Some(effect) if effect.changes.is_empty() => say("No change in output", color),
                Some(effect) => say(&effect.changes, color),
            };
            effect
                .iter()
                .flat_map(|it| &it.then)
                .for_each(|then| _ = say(&format!("Stuck again: {then}"), palette.weak));
        });
    };
    let apply = |ui: &mut Ui| ui.button("Apply").accessible_name(format!("Apply: {}", fix.text)).clicked();
    if widgets::callout(ui, color, |ui| Sides::new().shrink_left().show(ui, text, apply).1) {
        fix.commands.into_iter().for_each(|command| view.send(command));
    }
}
