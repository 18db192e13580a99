//! "Why this colonist?", below a job.

use egui::{Sides, Ui};

use crate::base::{Cost, JobId, Tick};
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, grouped};
use crate::history::{Branch, Progress};
use crate::sim::{Candidate, Verdict};
use crate::world::{Blocker, Job, World};

const RIVALS: usize = 8;

pub struct Choice {
    given: Tick,
    /// Each with its verdict in words. Empty for a job that is older than the run.
    candidates: Vec<(Candidate, String)>,
}

impl Choice {
    pub fn of(branch: &Branch, id: JobId, job: &Job) -> Self {
        let moment = branch.world_before(id, job, &Progress::default()).ok().flatten();
        let weighed = |world: World| {
            world.candidates(job, RIVALS).into_iter().map(|it| (it, in_words(it.verdict, &world))).collect()
        };
        Self { given: job.began, candidates: moment.map(weighed).unwrap_or_default() }
    }

    pub fn show(&self, ui: &mut Ui, view: &mut View) {
        let palette = palette(ui);
        widgets::section(ui, "Why this colonist?");
        ui.weak(match self.candidates[..] {
            [] => "The job was given before this run began.".into(),
            _ => format!("As things stood when it was given, at tick {}.", grouped(self.given)),
        });
        for (Candidate { colonist, bid, verdict }, words) in &self.candidates {
            let bid = bid.map(|(priority, walk)| {
                format!("priority {priority}, walk {:.1}", f64::from(walk.0) / f64::from(Cost::STRAIGHT.0))
            });
            Sides::new().height(18.0).shrink_left().truncate().show(
                ui,
                |ui| widgets::titled_link(ui, view, (*colonist).into()),
                |ui| bid.map(|bid| ui.weak(bid)),
            );
            let color =
                if *verdict == Verdict::Chosen { palette.green } else { ui.visuals().weak_text_color() };
            ui.indent(colonist, |ui| widgets::paragraph(ui, view, words, color));
        }
        if ui.button("Go to when it was given").clicked() {
            view.seek(self.given);
        }
    }
}

fn in_words(verdict: Verdict, world: &World) -> String {
    match verdict {
        Verdict::Chosen => "Chosen".into(),
        Verdict::BeyondReach => "The work was beyond its reach".into(),
        Verdict::LowerPriority => "Gives this work a lower priority".into(),
        Verdict::FartherAway => "Had farther to walk".into(),
        Verdict::Younger => "A tie, which goes to the lower id".into(),
        Verdict::Elsewhere => "Had better work on offer".into(),
        Verdict::Busy(job) => format!("Was busy with {job}"),
        Verdict::Unwilling => "Never does this work".into(),
        Verdict::LacksTheNeed => "Didn't have the need".into(),
        Verdict::Unable(Blocker::CutOff) => "Had no way there".into(),
        Verdict::Unable(Blocker::OutOfReach { .. }) => "The work was beyond its reach".into(),
        Verdict::Unable(blocker) => widgets::capitalised(&blocker.describe(world)),
    }
}
