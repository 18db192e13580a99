//! The page that runs the world on under each policy, side by side.

use egui::{Align, Button, DragValue, Layout, RichText, Sense, Ui};
use egui_extras::TableRow;
use egui_material_icons::icons;

use super::figures::{self, Heading, figure};
use crate::analysis::Value;
use crate::base::Tick;
use crate::gui::theme::palette;
use crate::gui::travel::Replaying;
use crate::gui::view::View;
use crate::gui::widgets::{self, grouped};
use crate::history::{Cancelled, POLICIES, Score, adopt, compare_policies};
use crate::world::{Assign, Flow, World};

const MOST_DAYS: u64 = 1000;

pub struct Policies {
    days: u64,
    comparison: Option<Replaying<Comparison>>,
}

struct Comparison {
    ticks: (Tick, Tick),
    /// The place among the policies of the one that the world had.
    baseline: usize,
    scores: Vec<Score>,
}

impl Default for Policies {
    fn default() -> Self {
        Self { days: 5, comparison: None }
    }
}

fn name((flow, assign): (Flow, Assign)) -> String {
    format!("{flow:?}, {assign:?}")
}

fn in_use(world: &World) -> usize {
    let policy = &world.state().policy;
    POLICIES.iter().position(|&it| it == (policy.flow, policy.assign)).unwrap_or(0)
}

impl Policies {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        figures::page(ui, |ui| {
            ui.horizontal(|ui| self.controls(ui, view));
            if view.world.state().policy.targets.is_empty() {
                widgets::callout(ui, palette(ui).amber, |ui| {
                    ui.label(
                        "There are no targets, so Pull makes only what stations with no products ask for.",
                    )
                });
            }
            let Some(comparison) = &mut self.comparison else {
                let help =
                    "Compare runs this world on under each policy, with the same seed, and changes nothing.";
                return widgets::empty_state(ui, icons::ICON_BALANCE, help);
            };
            let Some(Comparison { ticks: (from, to), baseline, scores }) = comparison.show(ui) else {
                return;
            };
            let about = format!(
                "Ticks {} to {}. Changes are against {}.",
                grouped(*from),
                grouped(*to),
                name(POLICIES[*baseline])
            );
            let mut exports = false;
            figures::toolbar(
                ui,
                |ui| _ = ui.weak(about),
                |ui| exports = figures::export_button(ui, "CSV", true),
            );
            if exports {
                let headings = ["measure".into()].into_iter().chain(POLICIES.map(name)).collect();
                let row = |it: &Score| {
                    [it.measure.clone()].into_iter().chain(it.values.map(|it| Value(it).cell())).collect()
                };
                figures::export_rows(
                    view,
                    "policies.csv",
                    [headings].into_iter().chain(scores.iter().map(row)).collect(),
                );
            }
            table(ui, view, scores, *baseline);
        });
    }

    pub fn wait(&mut self) {
        self.comparison.iter_mut().for_each(Replaying::wait);
    }

    fn controls(&mut self, ui: &mut Ui, view: &View) {
        let button = widgets::primary_button(ui, "Compare", true);
        ui.label("the four policies over the next");
        let days = ui.add(DragValue::new(&mut self.days).range(1..=MOST_DAYS).speed(0.1));
        days.accessible_name("Days").on_hover_text("How long each is run for");
        ui.label(if self.days == 1 { "day" } else { "days" });
        if button.on_hover_text("Run a copy of the world under each policy").clicked() {
            let (copy, ticks) = (view.copy(), self.days * view.world.defs().clock.ticks_per_day);
            self.comparison = Some(Replaying::spawn(ui, move |progress| {
                let (world, _) = copy().ok_or(Cancelled)?;
                let scores = compare_policies(&world, ticks, progress)?;
                Ok(Comparison { ticks: (world.now(), world.now() + ticks), baseline: in_use(&world), scores })
            }));
        }
    }
}

fn table(ui: &mut Ui, view: &mut View, scores: &[Score], baseline: usize) {
    let mut headings = vec![Heading::text("Measure", 190.0)];
    headings.extend(POLICIES.map(|policy| {
        let flow = match policy.0 {
            Flow::Push => "Stations make all that they can, up to the targets.",
            Flow::Pull => "Stations make only what is wanted.",
        };
        let assign = match policy.1 {
            Assign::Nearest => "The nearest colonist and work are paired first.",
            Assign::LeastWalk => "Colonists and work are paired for the least walk in all.",
        };
        Heading::number(&name(policy), 130.0, &format!("{flow} {assign}"))
    }));
    figures::table(ui, "policies", &headings, scores.len() + 1, Sense::hover(), |row| match row.index() {
        0 => choices(row, view),
        index => values(row, &scores[index - 1], baseline),
    });
}

fn choices(mut row: TableRow, view: &mut View) {
    row.col(|_| {});
    for (index, policy) in POLICIES.into_iter().enumerate() {
        row.col(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if index == in_use(view.world) {
                    ui.colored_label(palette(ui).green, "In use");
                    return;
                }
                let button =
                    ui.add(Button::new("Adopt").small()).accessible_name(format!("Adopt {}", name(policy)));
                if button.on_hover_text("Switch the running world to this policy").clicked() {
                    view.send(adopt(policy));
                }
            });
        });
    }
}

fn values(mut row: TableRow, score: &Score, baseline: usize) {
    row.col(|ui| _ = ui.label(&score.measure));
    for value in score.values {
        row.col(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.colored_label(palette(ui).strong, figure(value));
                // Whether more is better depends on the measure, so a change has no colour of good or bad.
                let change = 100.0 * (value / score.values[baseline] - 1.0);
                if change.is_finite() && change.abs() >= 0.5 {
                    ui.label(RichText::new(format!("{change:+.0}%")).size(11.0).color(palette(ui).violet));
                }
            });
        });
    }
}
