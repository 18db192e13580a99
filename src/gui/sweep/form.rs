//! What to vary, for how long, and what to measure.

use std::sync::Arc;

use egui::{DragValue, Sides, Ui};

use super::field::{Field, Suggestion, text_field};
use crate::analysis::Value;
use crate::base::Tick;
use crate::defs::MAX_TICK;
use crate::gui::document::Document;
use crate::gui::view::View;
use crate::gui::why::Background;
use crate::gui::widgets;
use crate::history::outcomes;
use crate::history::sweep::{Axis, MAX_RUNS, Plan};
use crate::scenario::Scenario;

#[derive(Default)]
pub struct Form {
    /// For the definitions at this address, which a reload replaces.
    hints: Background<usize, Hints>,
    is_filled: bool,
    axes: Vec<(Field, String)>,
    measures: Vec<Field>,
    seeds: usize,
    warm_up: Tick,
    ticks: Tick,
    /// What was last typed, and the plan that it came to. A range may have thousands of values.
    read: Option<(Typed, Result<Arc<Plan>, String>)>,
}

type Typed = (Vec<[String; 2]>, Plan);

#[derive(Default)]
struct Hints {
    paths: Vec<Suggestion>,
    measures: Vec<Suggestion>,
}

impl Hints {
    fn new(scenario: &Scenario) -> Self {
        let mut paths = scenario.basis.paths();
        // The likeliest come first: the policy, and then numbers that the file gives.
        let is_number = |value: &Option<String>| value.as_ref().is_some_and(|it| it.parse::<f64>().is_ok());
        paths.sort_by_key(|(path, value)| (!path.starts_with("policy."), !is_number(value), value.is_none()));
        let measures = outcomes(scenario.world.defs()).into_iter().map(|it| (it.text().to_owned(), None));
        Self { paths, measures: measures.collect() }
    }
}

/// Some values worth trying at a path.
fn values_for((path, value): &Suggestion) -> String {
    match (path.as_str(), value.as_ref().and_then(|it| it.parse::<f64>().ok())) {
        ("policy.flow", _) => "Push, Pull".into(),
        ("policy.assign", _) => "Nearest, LeastWalk".into(),
        (_, Some(number @ 4.0..)) => {
            [0.5, 1.0, 1.5, 2.0].map(|by| Value((number * by).round()).to_string()).join(", ")
        }
        (_, Some(_)) => "1..4".into(),
        _ => value.clone().unwrap_or_default(),
    }
}

impl Form {
    pub fn show(&mut self, ui: &mut Ui, view: &View, document: &Document) {
        self.hints.ask_once(ui, Arc::as_ptr(view.world.defs()).addr(), || {
            let opened = document.as_opened();
            move || Hints::new(&opened())
        });
        let Some((_, hints)) = self.hints.latest() else { return };
        if !std::mem::replace(&mut self.is_filled, true) {
            self.fill(&hints, view.world.defs().clock.ticks_per_day);
        }

        widgets::section(ui, "Vary");
        rows(ui, "value to vary", &mut self.axes, |ui, number, (path, values)| {
            if let Some(taken) = path.show(ui, &format!("Path {number}"), "recipes.cook.ticks", &hints.paths)
            {
                *values = values_for(taken);
            }
            text_field(ui, values, &format!("Values {number}"), "10, 20, 40..80:20")
                .on_hover_text("Values between commas, and ranges as FIRST..LAST:STEP");
        });
        widgets::section(ui, "Measure");
        rows(ui, "measure", &mut self.measures, |ui, number, measure| {
            measure.show(ui, &format!("Measure {number}"), "walked / hauls", &hints.measures);
        });

        widgets::section(ui, "Runs");
        let number = |ui: &mut Ui, name: &str, drag: DragValue, help: &str| {
            widgets::field(ui, name, |ui| {
                ui.add_sized([72.0, 22.0], drag).accessible_name(name).on_hover_text(help)
            });
        };
        let seeds = DragValue::new(&mut self.seeds).range(1..=MAX_RUNS).speed(0.1);
        number(ui, "Seeds", seeds, "Runs of each combination, counting up from the scenario's seed");
        let warm_up = DragValue::new(&mut self.warm_up).range(0..=MAX_TICK).speed(10);
        number(ui, "Warm-up", warm_up, "Ticks run first, which counters leave out");
        let ticks = DragValue::new(&mut self.ticks).range(0..=MAX_TICK).speed(10);
        number(ui, "Ticks", ticks, "Ticks measured, after the warm-up");
    }

    /// Rows that are left empty don't count.
    pub fn plan(&mut self) -> Result<Arc<Plan>, String> {
        let axes = self.axes.iter().filter(|(path, _)| !path.text.trim().is_empty());
        let measures =
            self.measures.iter().map(|it| it.text.trim().to_owned()).filter(|it| !it.is_empty()).collect();
        let Self { seeds, warm_up, ticks, .. } = *self;
        let typed = (
            axes.map(|(path, values)| [path.text.clone(), values.clone()]).collect(),
            Plan { axes: Vec::new(), seeds, warm_up, ticks, measures },
        );
        self.read.take_if(|(old, _)| *old != typed);
        let read = |(axes, rest): &Typed| {
            let axis = |[path, values]: &[String; 2]| {
                Axis::new(path, values).map_err(|it| format!("for {path}, {it}"))
            };
            let plan = Plan { axes: axes.iter().map(axis).collect::<Result<_, _>>()?, ..rest.clone() };
            plan.check().map(|()| Arc::new(plan)).map_err(|error| error.to_string())
        };
        self.read.get_or_insert_with(|| (typed.clone(), read(&typed))).1.clone()
    }

    pub fn wait(&mut self) {
        self.hints.wait();
    }

    /// With a sweep that can be run as it is.
    fn fill(&mut self, hints: &Hints, day: Tick) {
        let first =
            hints.paths.iter().find(|(path, _)| path.starts_with("recipes.") && path.ends_with(".ticks"));
        let first = first.filter(|(_, value)| value.is_some());
        self.axes = vec![first.map(|it| (it.0.as_str().into(), values_for(it))).unwrap_or_default()];
        self.measures = Vec::from_iter(hints.measures.first().map(|(text, _)| text.as_str().into()));
        (self.seeds, self.warm_up, self.ticks) = (5, day, 3 * day);
    }
}

/// Each row with a button to remove it, and a last button to add one.
fn rows<T: Default>(
    ui: &mut Ui,
    noun: &str,
    rows: &mut Vec<T>,
    mut show: impl FnMut(&mut Ui, usize, &mut T),
) {
    let mut number = 0;
    rows.retain_mut(|row| {
        number += 1;
        let fields = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                show(ui, number, row)
            })
        };
        let remove = |ui: &mut Ui| widgets::remove_button(ui, &format!("{noun} {number}"));
        !Sides::new().height(22.0).spacing(2.0).shrink_left().show(ui, fields, remove).1
    });
    if widgets::add_button(ui, &format!("Add a {noun}")).on_hover_text("Add a row").clicked() {
        rows.push(T::default());
    }
}
