//! The debugger's first three clicks: the root cause, when it began, and a fix that has been tried.
//!
//! All of it is worked out on other threads, from a copy of the world, and comes back as text.

mod background;
mod chain;
mod choice;
mod course;
mod problems;
mod remedies;
mod told;

use std::sync::Arc;

use egui::Ui;

pub use self::told::{Told, subject_of, thing_of};
pub(super) use background::Background;
pub use course::Course;
pub use problems::{Problems, alarm};

use self::choice::Choice;
use self::remedies::Remedies;
use self::told::{Answer, Line};
use super::selection::Thing;
use super::view::View;
use crate::base::JobId;
use crate::history::BranchId;
use crate::world::Phase;

/// What the map, the inspector and the Problems page draw from.
#[derive(Clone, Default)]
pub struct Findings {
    /// `None` until the first survey is over.
    pub problems: Option<Arc<Vec<problems::Row>>>,
    /// The chain that the inspector has open.
    pub trail: Arc<[Line]>,
    pub loops_to: Option<usize>,
    /// That of the job that is selected, or was a moment ago.
    pub course: Option<Arc<Course>>,
}

#[derive(Default)]
pub struct Detective {
    /// Each is asked of whether locked rooms are revealed.
    survey: Background<bool, Vec<problems::Row>>,
    answer: Background<(Thing, bool), Answer>,
    choice: Background<(JobId, BranchId), Choice>,
    /// Asked again at each phase, and when the job is over or has yet to begin.
    course: Background<(JobId, BranchId, Result<Phase, bool>), Course>,
    remedies: Remedies,
    reading: Reading,
}

/// How the designer has chosen to look at one thing's chains.
#[derive(Default)]
struct Reading {
    of: Option<Thing>,
    /// Left alone, a chain is open only if it won't pass by itself.
    is_open: Option<bool>,
    place: usize,
}

impl Detective {
    /// Call this once a frame, before any panel is drawn.
    pub fn investigate(&mut self, ui: &Ui, view: &mut View) {
        let (world, reveal) = (view.world, view.reveal_all);
        self.survey.follow(ui, view, reveal, move |world, branch| {
            problems::survey(&world, &branch.chronicle, reveal)
        });
        let selected = view.selected().filter(|&thing| view.shows(thing));
        if self.reading.of != selected {
            self.reading = Reading { of: selected, ..Reading::default() };
        }
        if let Some((thing, subject)) = selected.zip(selected.and_then(told::subject_of)) {
            let work = move |world, branch| Answer::of(world, branch, subject, reveal);
            self.answer.follow(ui, view, (thing, reveal), work);
        }
        if let Some(Thing::Job(id)) = selected {
            self.choice.ask_once(ui, (id, view.frame.branch.id), || {
                let (branch, job) = (view.frame.branch.clone(), world.state().jobs[id].clone());
                move || Choice::of(&branch, id, &job)
            });
        }

        let answer = selected.and_then(|thing| self.answer.get(&(thing, reveal)));
        let open = answer.as_ref().and_then(|answer| Some((answer, self.reading.open(answer)?)));
        self.remedies.follow(ui, view, open);
        let trail = open.map(|(_, told)| told.lines.clone()).unwrap_or_default();
        let loops_to = open.and_then(|(_, told)| told.chain.loops_to);
        view.findings =
            Findings { problems: self.survey.get(&reveal), trail, loops_to, course: self.trace(ui, view) };
    }

    fn trace(&mut self, ui: &Ui, view: &View) -> Option<Arc<Course>> {
        let (jobs, now) = (&view.world.state().jobs, view.world.now());
        let id = match view.selected()? {
            Thing::Job(id) => id,
            Thing::Colonist(id) if view.shows(id.into()) => jobs.of(id)?,
            _ => return None,
        };
        let stage = jobs.get(id).map(|job| job.phase).ok_or(id < jobs.next_id());
        self.course.ask_once(ui, (id, view.frame.branch.id, stage), || {
            let (chronicle, began) = (view.chronicle().clone(), jobs.get(id).map(|job| job.began));
            move || Course::of(&chronicle, id, began, now)
        });
        self.course.latest().map(|(_, course)| course)
    }

    /// What goes above the details of the selection.
    pub fn explain(&mut self, ui: &mut Ui, view: &mut View, thing: Thing) {
        if view.shows(thing) && told::subject_of(thing).is_some() {
            let answer = self.answer.get(&(thing, view.reveal_all));
            chain::show(ui, view, answer.as_deref(), &mut self.reading, &self.remedies);
        }
    }

    /// What goes below them.
    pub fn justify(&self, ui: &mut Ui, view: &mut View, thing: Thing) {
        if let Thing::Job(id) = thing
            && let Some(choice) = self.choice.get(&(id, view.frame.branch.id))
        {
            choice.show(ui, view);
        }
    }

    pub fn wait(&mut self) {
        self.survey.wait();
        self.answer.wait();
        self.choice.wait();
        self.course.wait();
        self.remedies.wait();
    }
}

impl Reading {
    fn chosen<'a>(&self, answer: &'a Answer) -> Option<&'a told::Told> {
        answer.chains.get(self.place).or(answer.chains.first())
    }

    fn open<'a>(&self, answer: &'a Answer) -> Option<&'a told::Told> {
        let is_stuck = answer.chains.first().is_some_and(|told| !told.chain.passes);
        self.chosen(answer).filter(|_| self.is_open.unwrap_or(is_stuck))
    }
}
