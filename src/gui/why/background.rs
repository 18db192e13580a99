//! An answer that is worked out on another thread, and kept until there is a newer one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Ui;

use crate::gui::task::{self, Task};
use crate::gui::view::View;
use crate::history::Branch;
use crate::world::World;

/// While the world runs, an answer stays for at least this long, so that it can be read.
const SHORTEST_STAY: Duration = Duration::from_millis(400);
/// And for this many times as long as it took, so that a large world's simulation keeps its core.
const REST_FACTOR: u32 = 10;
/// An answer that took longer than this to make may be slow to free too.
const SLOW: Duration = Duration::from_millis(4);

pub struct Background<Q, A> {
    answer: Option<(Q, Arc<A>)>,
    task: Option<Task<Option<(A, Duration)>>>,
    /// The latest question, and the serial of the frame that it was asked of.
    asked: Option<(Q, u64)>,
    shortest_stay: Duration,
    rests_until: Instant,
}

impl<Q, A> Default for Background<Q, A> {
    fn default() -> Self {
        Self {
            answer: None,
            task: None,
            asked: None,
            shortest_stay: SHORTEST_STAY,
            rests_until: Instant::now(),
        }
    }
}

impl<Q: Clone + PartialEq, A: Send + Sync + 'static> Background<Q, A> {
    /// For a picture, which may change as often as can be afforded.
    pub fn eager() -> Self {
        Self { shortest_stay: Duration::ZERO, ..Self::default() }
    }

    pub fn get(&self, question: &Q) -> Option<Arc<A>> {
        self.answer.as_ref().filter(|(answered, _)| answered == question).map(|(_, answer)| answer.clone())
    }

    /// The newest answer and its question, to show while the next is worked out.
    pub fn latest(&self) -> Option<(&Q, Arc<A>)> {
        self.answer.as_ref().map(|(question, answer)| (question, answer.clone()))
    }

    /// Asks again whenever the world has changed. `work` runs on another thread, with a [copy](View::copy).
    pub fn follow<W>(&mut self, ui: &Ui, view: &View, question: Q, work: W)
    where
        W: FnOnce(World, Branch) -> A + Send + 'static,
    {
        // A copy would only hold up the next seek, and be out of date when that is done.
        let is_seeking = view.simulation.is_some_and(|simulation| simulation.journey().is_some());
        if self.is_due(view, &question) && !is_seeking {
            self.ask(ui, (question, view.frame.serial), || {
                let copy = view.copy();
                move || copy().map(|(world, branch)| work(world, branch))
            });
        }
    }

    /// As [`Self::follow`], for work that needs no world. `prepare` runs on this thread, and its result on another.
    pub fn keep_fresh<W>(&mut self, ui: &Ui, view: &View, question: Q, prepare: impl FnOnce() -> W)
    where
        W: FnOnce() -> A + Send + 'static,
    {
        if self.is_due(view, &question) {
            self.ask(ui, (question, view.frame.serial), || certain(prepare()));
        }
    }

    /// For an answer that time doesn't change.
    pub fn ask_once<W>(&mut self, ui: &Ui, question: Q, prepare: impl FnOnce() -> W)
    where
        W: FnOnce() -> A + Send + 'static,
    {
        self.collect();
        self.ask(ui, (question, 0), || certain(prepare()));
    }

    /// Stops waiting for the answer that is being worked out, so that the next question starts at once.
    pub fn abandon(&mut self) {
        if self.task.take().is_some() {
            self.asked = None;
        }
    }

    pub fn wait(&mut self) {
        self.task.iter_mut().for_each(Task::wait);
    }

    fn is_due(&mut self, view: &View, question: &Q) -> bool {
        self.collect();
        let is_repeat = self.asked.as_ref().is_some_and(|(asked, _)| asked == question);
        !(is_repeat && view.running && Instant::now() < self.rests_until)
    }

    fn ask<W>(&mut self, ui: &Ui, asking: (Q, u64), prepare: impl FnOnce() -> W)
    where
        W: FnOnce() -> Option<A> + Send + 'static,
    {
        if self.task.is_none() && self.asked.as_ref() != Some(&asking) {
            let (began, work) = (Instant::now(), prepare());
            self.task = Some(Task::spawn(ui.ctx(), move || Ok(work().map(|it| (it, began.elapsed())))));
            self.asked = Some(asking);
        }
    }

    fn collect(&mut self) {
        if let Some((Ok(Some((answer, took))), (question, _))) =
            Task::finish(&mut self.task).zip(self.asked.as_ref())
        {
            let old = self.answer.replace((question.clone(), Arc::new(answer)));
            self.rests_until = Instant::now() + self.shortest_stay.max(REST_FACTOR * took);
            if took > SLOW {
                task::discard(old.map(|(_, answer)| answer));
            }
        }
    }
}

fn certain<A>(work: impl FnOnce() -> A) -> impl FnOnce() -> Option<A> {
    || Some(work())
}
