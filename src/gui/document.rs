//! One opened world: where it came from, its simulation, and whether it has edits that no file holds.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::drafting::Drafting;
use super::reloader::Reloader;
use super::simulation::{Crash, Errand, News, Simulation};
use super::toasts::{Toasts, Tone};
use super::widgets::{grouped, unquoted};
use crate::history::Branch;
use crate::history::sweep::Sweep;
use crate::scenario::{Draft, Origin, Scenario};
use crate::world::World;

pub struct Document {
    pub title: String,
    pub about: String,
    /// False for a file of definitions, which is lent an empty one.
    pub has_map: bool,
    /// What its recipe tables left out, until that has been said.
    notes: Vec<String>,
    pub simulation: Simulation,
    /// The latest panic of the simulation, until the files have taken it up.
    pub crash: Option<Crash>,
    pub reloader: Reloader,
    pub drafting: Drafting,
    /// Whether the next reload is the designer's own doing, here in the window, and so no news.
    expects_reload: bool,
    /// `None` for recovered work, and for a run of a sweep.
    pub origin: Option<Origin>,
    /// The sweep that it is a run of, and the run's number.
    pub swept: Option<(Arc<Sweep>, usize)>,
    /// Where "Save state" writes without asking.
    pub save_path: Option<PathBuf>,
    /// The simulation's edit mark at the last save. Time passing is no edit: a reset and a run bring it back.
    pub saved_mark: Option<u64>,
    /// It came from the start screen, and opens in Play.
    pub is_dealt: bool,
    /// It is being played, and so is autosaved to be continued. Leaving it loses nothing.
    pub is_kept: bool,
    /// Only other threads lock it.
    opened: Arc<Mutex<Scenario>>,
}

impl Document {
    pub fn new(scenario: Scenario, origin: Option<Origin>, window: &egui::Context) -> Self {
        let opened = Arc::new(Mutex::new(scenario.clone()));
        Self {
            drafting: Drafting::new(origin.clone(), copier(&opened), window),
            expects_reload: false,
            crash: None,
            reloader: Reloader::new(origin.as_ref(), &scenario, window),
            title: scenario.name.clone(),
            about: scenario.about.clone(),
            has_map: scenario.basis.has_map(),
            notes: scenario.basis.notes().to_vec(),
            simulation: Simulation::start(scenario.world, window),
            saved_mark: origin.is_some().then_some(0),
            origin,
            swept: None,
            is_dealt: false,
            is_kept: false,
            save_path: None,
            opened,
        }
    }

    /// One run of a sweep, which goes to its last tick.
    pub fn of_run(sweep: Arc<Sweep>, run: usize, window: &egui::Context) -> Result<Self, String> {
        let (mut scenario, plan) = (sweep.scenario(run).map_err(|error| error.to_string())?, sweep.plan());
        let world = scenario.world.clone();
        let values: String = plan.settings(run / plan.seeds).iter().map(|it| format!("{it}, ")).collect();
        scenario.name = format!("{}: {values}seed {}", sweep.base().name, world.state().seed);
        let simulation = Simulation::bound_for(world.now() + plan.length(), world, window);
        Ok(Self {
            simulation,
            swept: Some((sweep, run)),
            saved_mark: Some(0),
            ..Self::new(scenario, None, window)
        })
    }

    /// Of a new or recovered draft. `state` is the world that was running beside it, if that had edits too.
    pub fn of_draft(draft: Draft, state: Option<Scenario>, window: &egui::Context) -> Result<Self, String> {
        let (saved_mark, origin) =
            (state.is_none().then_some(0), draft.path().map(|it| Origin::File(it.into())));
        let scenario = state.or_else(|| draft.preview().scenario).map_or_else(|| Draft::blank().build(), Ok);
        let mut document = Self::new(scenario.map_err(|error| error.to_string())?, origin, window);
        document.drafting.adopt(draft);
        Ok(Self { saved_mark, ..document })
    }

    pub fn draft_was_saved(&mut self, saved: Draft, window: &egui::Context) {
        let origin = saved.path().map(|path| Origin::File(path.into()));
        if let Some(path) = saved.path().filter(|_| origin != self.origin) {
            self.reloader = Reloader::watching(path, &self.drafting.verdict.parts, window);
        }
        if let Some(draft) = self.drafting.draft_mut() {
            draft.saved_as(saved);
        }
        self.drafting.later(|_| Ok(()));
        (self.expects_reload, self.origin) = (origin == self.origin, origin);
    }

    /// Takes in what the simulation, the draft and the watched files have to say. The colony follows the
    /// draft only while it `is_seen`.
    pub fn poll(&mut self, toasts: &mut Toasts, is_seen: bool) {
        self.notes.drain(..).for_each(|note| toasts.say(Tone::Warning, unquoted(&note)));
        let mut edited = self.reloader.poll();
        if edited.take_if(|_| self.drafting.draft().is_some()).is_some() {
            self.drafting.look_again();
        }
        self.drafting.poll().into_iter().for_each(|complaint| toasts.say(Tone::Bad, unquoted(&complaint)));
        if is_seen && let Some(scenario) = self.drafting.take_unrun() {
            self.expects_reload |= self.drafting.is_edited() || self.drafting.is_shown();
            edited = Some(scenario);
        }
        if let Some(edited) = edited {
            self.simulation.run(Errand::Reload(Box::new(edited), Arc::clone(&self.opened)));
        }
        for news in self.simulation.poll() {
            match news {
                News::Crashed(crash) => self.crash = Some(crash),
                News::Stopped(reason) => toasts.say(Tone::Warning, reason),
                News::Refused(verb, refusal) => {
                    toasts.say(Tone::Bad, format!("{verb} was refused: {}", unquoted(&refusal)))
                }
                News::Branched(id) => {
                    toasts.say(Tone::Technical, format!("This is now {id}. The old future is kept."))
                }
                News::Lapsed(lapses) => self.reloader.lapses.extend(lapses),
                News::Reloaded { title, about, tick } => {
                    (self.title, self.about) = (title, about);
                    self.reloader.lapses.clear();
                    if !std::mem::take(&mut self.expects_reload) && !self.drafting.is_edited() {
                        toasts.say(Tone::Good, format!("Reloaded, and replayed to tick {}.", grouped(tick)));
                    }
                }
            }
        }
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.has_unsaved_commands() || self.drafting.is_edited()
    }

    pub fn has_unsaved_commands(&self) -> bool {
        !self.is_kept && self.saved_mark.is_none_or(|saved| self.simulation.edit_mark() > saved)
    }

    /// A function for another thread, which gives the scenario as it was opened.
    pub fn as_opened(&self) -> impl FnOnce() -> Scenario + Send + use<> {
        copier(&self.opened)
    }

    /// A function for another thread, which gives the scenario with the world as it is at this call.
    pub fn as_now(&self) -> impl FnOnce() -> Result<Scenario, String> + Send + use<> {
        let run = self.as_run();
        move || run().map(|(opened, _, world)| Scenario { world, ..opened })
    }

    /// As [`Self::as_now`], but it gives the scenario as opened, and the branch that led from it to the world.
    pub fn as_run(&self) -> impl FnOnce() -> Result<(Scenario, Branch, World), String> + Send + use<> {
        let (opened, copy) = (self.as_opened(), self.simulation.copy());
        move || {
            let (world, branch) = copy.recv().map_err(|_| "The simulation has stopped.")?;
            Ok((opened(), branch, world))
        }
    }
}

fn copier(opened: &Arc<Mutex<Scenario>>) -> impl FnOnce() -> Scenario + Send + use<> {
    let opened = Arc::clone(opened);
    move || opened.lock().unwrap_or_else(PoisonError::into_inner).clone()
}
