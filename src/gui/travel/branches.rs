//! The page that lists the branches, and sets two of them side by side.

use egui::{Align, Button, Grid, Label, Layout, RichText, ScrollArea, Sides, Ui, vec2};
use egui_material_icons::icons;

use super::formula;
use super::replaying::Replaying;
use crate::analysis::Value;
use crate::base::Tick;
use crate::gui::simulation::Errand;
use crate::gui::tables::Page;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, grouped};
use crate::history::{Branch, BranchId, Comparison, compare};

const LIST_WIDTH: f32 = 270.0;

#[derive(Default)]
pub struct Branches {
    /// The branch to compare the current one with, if one has been picked.
    rival: Option<BranchId>,
    comparing: Option<(Question, Replaying<Comparison>)>,
}

/// All that a comparison depends on. A chronicle's length stands for what happened on its branch.
#[derive(PartialEq)]
struct Question {
    branches: [BranchId; 2],
    tick: Tick,
    events: [u64; 2],
    watches: usize,
}

impl Page for Branches {
    fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let (current, all) = (&view.frame.branch, &view.frame.branches);
        let others = || all.iter().filter(|other| other.id != current.id);
        let mut wanted = self.rival.into_iter().chain(current.fork.map(|fork| fork.from));
        let rival = wanted.find_map(|id| others().find(|other| other.id == id)).or(others().next_back());
        let Some(rival) = rival else {
            let help =
                "Go back in time and give a command. That starts a branch, and the old future is kept.";
            return widgets::empty_state(ui, icons::ICON_FORK_RIGHT, help);
        };
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(4.0);
        let height = ui.available_height();
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(LIST_WIDTH, height), Layout::top_down(Align::Min), |ui| {
                ScrollArea::vertical().id_salt("branches").auto_shrink(false).show(ui, |ui| {
                    all.iter().for_each(|branch| self.row(ui, view, branch, rival.id));
                });
            });
            ui.separator();
            ui.vertical(|ui| self.comparison(ui, view, [rival, current]));
        });
    }
}

impl Branches {
    fn row(&mut self, ui: &mut Ui, view: &mut View, branch: &Branch, rival: BranchId) {
        let (id, is_current) = (branch.id, branch.id == view.frame.branch.id);
        let name = |ui: &mut Ui| {
            let button = ui.add(Button::selectable(is_current, id.to_string()));
            let start = branch.fork.map_or(branch.start(), |fork| fork.tick);
            ui.weak(format!("{}–{}", grouped(start), grouped(branch.end)));
            button.on_hover_text("Go to the same tick of this branch").clicked()
        };
        let buttons = |ui: &mut Ui| {
            let delete = widgets::icon_button(ui, icons::ICON_DELETE, &format!("Delete {id}"), true);
            let pick = ui
                .add(Button::selectable(id == rival, "Compare"))
                .accessible_name(format!("Compare with {id}"));
            (delete.on_hover_text("Forget this future").clicked(), pick.clicked())
        };
        let (goes, clicks) =
            Sides::new().height(22.0).show(ui, name, |ui| (!is_current).then(|| buttons(ui)));
        let (deletes, picks) = clicks.unwrap_or_default();
        view.errands.extend(goes.then_some(Errand::Go(id, view.world.now())));
        view.errands.extend(deletes.then_some(Errand::Delete(id)));
        self.rival = picks.then_some(id).or(self.rival);

        let mut own = branch.own_commands().filter(|given| !given.was_refused);
        if let Some(first) = own.next() {
            let more = Some(own.count()).filter(|&more| more > 0).map(|more| format!(", and {more} more"));
            let text = format!("  {}{}", first.describe(view.world.defs()), more.unwrap_or_default());
            ui.add(Label::new(RichText::new(text).size(11.5).weak()).truncate());
        }
        ui.add_space(3.0);
    }

    /// As of the current branch's end. While the world runs, the last one made stays.
    fn comparison(&mut self, ui: &mut Ui, view: &mut View, pair: [&Branch; 2]) {
        let (tick, events) = (pair[1].end, pair.map(|it| it.chronicle.next_serial()));
        let question =
            Question { branches: pair.map(|it| it.id), tick, events, watches: pair[1].series.len() };
        self.comparing
            .take_if(|(old, _)| old.branches != question.branches || !view.running && *old != question);
        let (_, replay) = self.comparing.get_or_insert_with(|| {
            let pair = pair.map(Branch::clone);
            (question, Replaying::spawn(ui, move |progress| compare(pair.each_ref(), tick, progress)))
        });
        let Some(comparison) = replay.show(ui) else { return };
        ui.columns_const(|[left, right]| {
            let area = |name| ScrollArea::vertical().id_salt(name).auto_shrink(false);
            area("differences").show(left, |ui| differences(ui, view, comparison));
            area("measures").hscroll(true).show(right, |ui| measures(ui, comparison));
        });
    }
}

fn heading(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).font(bold(12.5)).color(palette(ui).strong));
}

fn differences(ui: &mut Ui, view: &mut View, comparison: &Comparison) {
    let Some(first) = &comparison.first else {
        return heading(ui, format!("The same up to tick {}", grouped(comparison.tick)));
    };
    let lines = |ui: &mut Ui, view: &mut View, lines: &[String]| {
        lines.iter().for_each(|line| widgets::paragraph(ui, view, line, palette(ui).text));
    };
    ui.horizontal(|ui| {
        heading(ui, format!("They first differ at tick {}", grouped(first.tick)));
        if ui.link("Go there").clicked() {
            view.seek(first.tick);
        }
    });
    lines(ui, view, &first.differences);
    if comparison.tick > first.tick {
        ui.add_space(6.0);
        heading(ui, format!("At tick {}", grouped(comparison.tick)));
        lines(ui, view, &comparison.differences);
    }
}

fn measures(ui: &mut Ui, comparison: &Comparison) {
    Grid::new("measures").striped(true).min_row_height(19.0).spacing(vec2(12.0, 0.0)).show(ui, |ui| {
        heading(ui, format!("By tick {}", grouped(comparison.tick)));
        comparison.branches.iter().for_each(|id| _ = ui.weak(id.to_string()));
        ui.end_row();
        for pair in &comparison.measures {
            ui.label(RichText::new(&pair.measure).font(formula::font()));
            pair.values.iter().for_each(|&value| _ = ui.label(Value(value).to_string()));
            // Whether more is better depends on the measure, so a change has no colour of good or bad.
            if pair.gain().abs() > 0.0 {
                let sign = if pair.gain() > 0.0 { '+' } else { '−' };
                ui.colored_label(palette(ui).violet, format!("{sign}{}", Value(pair.gain().abs())));
            }
            ui.end_row();
        }
    });
}
