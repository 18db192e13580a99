//! One opened world: where it came from, its simulation, and whether it has edits that no file holds.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::simulation::Simulation;
use crate::scenario::{Origin, Scenario};

pub struct Document {
    pub title: String,
    pub about: String,
    pub simulation: Simulation,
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
            saved_mark: origin.is_some().then_some(0),
            origin,
            save_path: None,
            opened: Arc::new(Mutex::new(scenario)),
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
        let (opened, copy) = (self.as_opened(), self.simulation.copy());
        move || Ok(Scenario { world: copy.recv().map_err(|_| "The simulation has stopped.")?, ..opened() })
    }
}
