//! One opened world: where it came from, its simulation, and whether it has edits that no file holds.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::reloader::Reloader;
use super::simulation::{Errand, News, Simulation};
use super::toasts::{Toasts, Tone};
use super::widgets::{grouped, unquoted};
use crate::history::Branch;
use crate::scenario::{Origin, Scenario};
use crate::world::World;

pub struct Document {
    pub title: String,
    pub about: String,
    pub simulation: Simulation,
    pub reloader: Reloader,
    /// `None` for recovered work.
    pub origin: Option<Origin>,
    /// Where "Save state" writes without asking.
    pub save_path: Option<PathBuf>,
    /// The simulation's edit mark at the last save. Time passing is no edit: a reset and a run bring it back.
    pub saved_mark: Option<u64>,
    /// Only other threads lock it.
    opened: Arc<Mutex<Scenario>>,
}

impl Document {
    pub fn new(scenario: Scenario, origin: Option<Origin>, window: &egui::Context) -> Self {
        Self {
            title: scenario.name.clone(),
            about: scenario.about.clone(),
            simulation: Simulation::start(scenario.world.clone(), window),
            reloader: Reloader::new(origin.as_ref(), &scenario, window),
            saved_mark: origin.is_some().then_some(0),
            origin,
            save_path: None,
            opened: Arc::new(Mutex::new(scenario)),
        }
    }

    /// Takes in what the simulation and the watched files have to say.
    pub fn poll(&mut self, toasts: &mut Toasts) {
        if let Some(edited) = self.reloader.poll() {
            self.simulation.run(Errand::Reload(Box::new(edited), Arc::clone(&self.opened)));
        }
        for news in self.simulation.poll() {
            match news {
                News::Stopped(reason) => toasts.say(Tone::Warning, reason),
                News::Refused(verb, refusal) => {
                    toasts.say(Tone::Bad, format!("{verb} was refused: {}", unquoted(&refusal)))
                }
                News::Branched(id) => {
                    toasts.say(Tone::Good, format!("This is now {id}. The old future is kept."))
                }
                News::Lapsed(lapses) => self.reloader.lapses.extend(lapses),
                News::Reloaded { title, about, tick } => {
                    (self.title, self.about) = (title, about);
                    self.reloader.lapses.clear();
                    toasts.say(Tone::Good, format!("Reloaded, and replayed to tick {}.", grouped(tick)));
                }
            }
        }
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.saved_mark.is_none_or(|saved| self.simulation.edit_mark() > saved)
    }

    /// A function for another thread, which gives the scenario as it was opened.
    pub fn as_opened(&self) -> impl FnOnce() -> Scenario + Send + use<> {
        let opened = Arc::clone(&self.opened);
        move || opened.lock().unwrap_or_else(PoisonError::into_inner).clone()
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
