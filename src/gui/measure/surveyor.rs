//! The span that is measured, and the replay that measures it. Pages that share one replay only once.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use egui::{DragValue, Ui};

use crate::analysis::actual::Totals;
use crate::base::Tick;
use crate::defs::Defs;
use crate::gui::travel::progress_bar;
use crate::gui::view::View;
use crate::gui::why::Background;
use crate::gui::widgets::{self, grouped};
use crate::history::{BranchId, Cancelled, Progress, Survey};
use crate::world::World;

/// Catching up for less than this needs no progress bar.
const UNNOTICED: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Span {
    #[default]
    WholeRun,
    LastDay,
    Between(Tick, Tick),
}

/// What a page has made of the samples, for a question `Q` of its own.
pub type Findings<Q, A> = Background<(u64, Span, Q), Result<A, Cancelled>>;

#[derive(Default)]
pub struct Surveyor {
    pub span: Span,
    course: Option<Course>,
    survey: Arc<Mutex<Option<Survey>>>,
    progress: Arc<Progress>,
    /// Rises whenever answers so far stop applying.
    generation: u64,
    last_began: Option<Instant>,
    was_cancelled: bool,
}

/// A survey can only go on forwards, along one branch of one version of the scenario.
struct Course {
    branch: BranchId,
    defs: Arc<Defs>,
    ticks: Option<(Tick, Tick)>,
}

impl Surveyor {
    /// Keeps `findings` up with the run, and returns the latest. `derive` runs on another thread, with the
    /// span's samples and the world at its end.
    pub fn ask<Q, A>(
        &mut self,
        ui: &Ui,
        view: &View,
        findings: &mut Findings<Q, A>,
        question: Q,
        derive: fn(Q, &[Arc<Totals>], &World) -> A,
    ) -> Option<Arc<Result<A, Cancelled>>>
    where
        Q: Copy + PartialEq + Send + 'static,
        A: Send + Sync + 'static,
    {
        self.follow(view);
        let (span, day) = (self.span, view.world.defs().clock.ticks_per_day);
        findings.keep_fresh(ui, view, (self.generation, span, question), || {
            let (branch, survey, progress) =
                (view.frame.branch.clone(), self.survey.clone(), self.progress.clone());
            let (from, to) = if let Span::Between(from, to) = span { (from, to) } else { (0, Tick::MAX) };
            self.last_began = Some(Instant::now());
            move || {
                let mut survey = survey.lock().unwrap_or_else(PoisonError::into_inner);
                let survey = survey.get_or_insert_with(|| Survey::new(&branch, from));
                survey.advance(&branch, to.min(branch.end), &progress)?;
                let samples = survey.samples();
                let older = samples.partition_point(|it| it.tick + day <= survey.world().now());
                let first = if span == Span::LastDay { older.saturating_sub(1) } else { 0 };
                Ok(derive(question, &samples[first..], survey.world()))
            }
        });
        findings.latest().map(|(_, answer)| answer)
    }

    /// The choice of span, and beside it the ticks that are `shown`, or the progress towards them.
    pub fn controls(&mut self, ui: &mut Ui, view: &View, shown: Option<(Tick, Tick)>) {
        let (start, end) = (view.frame.branch.start(), view.frame.branch.end);
        let between = match (self.span, shown.unwrap_or((start, end))) {
            (Span::Between(from, to), _) | (_, (from, to)) => Span::Between(from, to),
        };
        let choices = [(Span::WholeRun, "Whole run"), (Span::LastDay, "Last day"), (between, "Ticks")];
        ui.scope(|ui| widgets::segments(ui, &mut self.span, choices))
            .response
            .on_hover_text("The span to measure");
        if let Span::Between(from, to) = &mut self.span {
            let field = |ui: &mut Ui, tick: &mut Tick, range, name: &str| {
                let drag = DragValue::new(tick).range(range).clamp_existing_to_range(false);
                ui.add(drag.update_while_editing(false)).accessible_name(name).on_hover_text(name);
            };
            field(ui, from, start..=(*to).max(start), "First tick");
            ui.weak("to");
            field(ui, to, *from..=end.max(*from), "Last tick");
        } else if let Some((from, to)) = shown {
            ui.weak(format!("{} to {}", grouped(from), grouped(to)));
        }
        // Work under way holds the other reference.
        let is_busy = Arc::strong_count(&self.progress) > 1;
        if self.was_cancelled {
            if ui.button("Measure again").on_hover_text("Go on with the replay that was cancelled").clicked()
            {
                self.renew();
            }
        } else if is_busy && self.last_began.is_some_and(|began| began.elapsed() < UNNOTICED) {
            ui.request_repaint_after(UNNOTICED);
        } else if is_busy && progress_bar(ui, &self.progress) {
            self.progress.cancel();
            self.was_cancelled = true;
        }
    }

    fn follow(&mut self, view: &View) {
        let (branch, defs) = (view.frame.branch.id, view.world.defs());
        let ticks = if let Span::Between(from, to) = self.span { Some((from, to)) } else { None };
        let is_same = |it: &Course| it.branch == branch && Arc::ptr_eq(&it.defs, defs) && it.ticks == ticks;
        if !self.course.as_ref().is_some_and(is_same) {
            (self.course, self.survey) =
                (Some(Course { branch, defs: Arc::clone(defs), ticks }), Arc::default());
            self.renew();
        }
    }

    fn renew(&mut self) {
        std::mem::take(&mut self.progress).cancel();
        (self.generation, self.was_cancelled) = (self.generation + 1, false);
    }
}

/// A replay that nobody will see should not hold a core.
impl Drop for Surveyor {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
