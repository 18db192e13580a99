//! The script, the goal and the expectations, each with its error under it as it is typed.

use egui::{DragValue, Popup, Sides, Ui};
use egui_material_icons::icons;

use super::pages::removable;
use super::{Bench, Desk, Pending};
use crate::analysis::When;
use crate::base::{Tick, Tile};
use crate::defs::MAX_TICK;
use crate::gui::forms::{Input, Source, complain, fields, is_in_view};
use crate::gui::widgets::{add_button, remove_button, section};
use crate::scenario::format::{Expect, Order, Spot, Step, Unlock};
use crate::scenario::{Section, sketch};

/// Of a row with no error, for those that are scrolled out of sight.
const ROW_HEIGHT: f32 = 52.0;

type Aimed = fn(Tile) -> Order;

const ON_A_TILE: [(&str, Aimed); 4] = [
    ("Dig", |at| Order::Dig(Spot { at })),
    ("Wall", |at| Order::Wall(Spot { at })),
    ("Remove", |at| Order::Remove(Spot { at })),
    ("Unlock", |at| Order::Unlock(Unlock { at, crew: None })),
];

impl Bench {
    pub(super) fn script_page(&mut self, ui: &mut Ui, desk: &mut Desk) {
        for (index, (tick, order)) in desk.file.script.iter().enumerate() {
            if !is_in_view(ui, ROW_HEIGHT) {
                continue;
            }
            let (mut when, name) = (*tick, format!("Command {}", index + 1));
            let at = |ui: &mut Ui| {
                ui.weak("At tick");
                tick_field(ui, &format!("Tick of {name}"), &mut when);
            };
            let (is_removed, typed) =
                row(ui, desk, ("script", index), &name, &sketch::spell(order), at, sketch::read::<Order>);
            if is_removed {
                desk.drafting.edit("Remove a command", |file| file.script.remove(index));
                return;
            } else if typed.is_some() || when != *tick {
                let changed = (when, typed.unwrap_or_else(|| order.clone()));
                desk.drafting.amend(&format!("Change {name}"), |file| file.script[index] = changed);
            }
        }
        let add = add_button(ui, "Add a command").on_hover_text("It is given at some tick of every run");
        Popup::menu(&add).show(|ui| self.command_menu(ui, desk));
        ui.weak("For a station, belt, zone, door, item or colonist that comes later, put it on the map and choose “Move to the script”.");
    }

    fn command_menu(&mut self, ui: &mut Ui, desk: &mut Desk) {
        for (verb, order) in ON_A_TILE {
            if ui.button(format!("{verb}…")).on_hover_text("Then click its tile").clicked() {
                self.pending = Some(Pending::Tile(order));
            }
        }
        ui.separator();
        let first =
            |source| desk.choices().names(source).first().map_or(String::new(), |name| name.to_string());
        let (station, recipe) =
            (first(Source::Defined(Section::Stations)), first(Source::Defined(Section::Recipes)));
        let examples = [
            ("Switch", format!("(station: {station:?}, on: false)")),
            ("SetRecipe", format!("(station: {station:?}, recipe: {recipe:?})")),
            ("SetPriority", format!("(station: {station:?}, priority: 1)")),
            ("SetPolicy", "(flow: Pull)".into()),
            ("Dismiss", r#"(colonist: "C1")"#.into()),
        ];
        for (verb, fields) in examples {
            if ui.button(verb).clicked()
                && let Ok(order) = sketch::read(&format!("{verb}{fields}"))
            {
                desk.sketch("Add a command", |sketch| sketch.script(order));
            }
        }
    }
}

pub fn goal_page(ui: &mut Ui, desk: &mut Desk) {
    let file = desk.file;
    desk.part(ui, &["goal"], (&file.goal, fields::GOAL), |file, goal| file.goal = goal);
    for (index, step) in file.goal.steps.iter().enumerate() {
        if removable(ui, &format!("Step {}", index + 1)) {
            desk.drafting.edit("Remove a step", |file| file.goal.steps.remove(index));
            return;
        }
        desk.part(ui, &["goal", "steps", &index.to_string()], (step, fields::STEP), |file, it| {
            file.goal.steps[index] = it
        });
    }
    if add_button(ui, "Add a step").on_hover_text("Something for the player to do on the way").clicked() {
        desk.drafting
            .edit("Add a step", |file| file.goal.steps.push(Step { text: None, when: "day >= 1".into() }));
    }

    section(ui, "Expectations");
    for (index, expect) in file.expect.iter().enumerate() {
        if !is_in_view(ui, ROW_HEIGHT) {
            continue;
        }
        let ((before, text), name) = (expect.parts(), format!("Expectation {}", index + 1));
        let mut when = before;
        let span = |ui: &mut Ui| span_fields(ui, &name, &mut when);
        let (is_removed, typed) =
            row(ui, desk, ("expect", index), &name, text, span, |text| Ok(text.to_owned()));
        if is_removed {
            desk.drafting.edit("Remove an expectation", |file| file.expect.remove(index));
            return;
        } else if typed.is_some() || when != before {
            let changed = Expect::new(when, typed.unwrap_or_else(|| text.into()));
            desk.drafting.amend(&format!("Change {name}"), |file| file.expect[index] = changed);
        }
    }
    if add_button(ui, "Add an expectation").on_hover_text("“undercroft test” checks that it holds").clicked()
    {
        let day = desk.world.defs().clock.ticks_per_day;
        desk.drafting
            .edit("Add an expectation", |file| file.expect.push(Expect::At(day, "cancelled == 0".into())));
    }
}

/// When, and under that what. Returns whether it is to be removed, and what was typed.
fn row<T>(
    ui: &mut Ui,
    desk: &Desk,
    (list, index): (&str, usize),
    name: &str,
    text: &str,
    when: impl FnOnce(&mut Ui),
    read: impl FnOnce(&str) -> Result<T, String>,
) -> (bool, Option<T>) {
    let fault = desk.verdict.faults.iter().find(|fault| fault.is_in(list, &index.to_string()));
    let row = ui.push_id((list, index), |ui| {
        let (_, is_removed) = Sides::new().height(22.0).show(ui, when, |ui| remove_button(ui, name));
        let mut complaint = fault.map(|fault| fault.message.clone());
        let typed = Input { name, wraps: true, is_code: true, fault, ..Input::default() }.show(
            ui,
            text,
            &mut complaint,
            read,
        );
        if let Some(complaint) = complaint {
            complain(ui, &complaint);
        }
        ui.add_space(4.0);
        (is_removed, typed)
    });
    row.inner
}

fn tick_field(ui: &mut Ui, name: &str, tick: &mut Tick) {
    ui.add(DragValue::new(tick).range(0..=MAX_TICK).clamp_existing_to_range(false)).accessible_name(name);
}

fn span_fields(ui: &mut Ui, name: &str, when: &mut When) {
    let (When::At(last) | When::By(last) | When::Always(last) | When::Over(_, last)) = *when;
    let first = if let When::Over(first, _) = *when { first } else { 0 };
    let kinds = [
        (When::At(last), "At tick"),
        (When::By(last), "By tick"),
        (When::Always(last), "Always, up to"),
        (When::Over(first, last), "Over ticks"),
    ];
    let current = kinds.iter().find(|(kind, _)| kind == when).map_or("", |(_, words)| words);
    let menu = ui.menu_button((current, icons::ICON_EXPAND_MORE.codepoint), |ui| {
        kinds.into_iter().for_each(|(kind, words)| _ = ui.selectable_value(when, kind, words));
    });
    menu.response.accessible_name(format!("Kind of {name}"));
    if let When::Over(first, _) = when {
        tick_field(ui, &format!("First tick of {name}"), first);
        ui.weak("to");
    }
    let (When::At(last) | When::By(last) | When::Always(last) | When::Over(_, last)) = when;
    tick_field(ui, &format!("Tick of {name}"), last);
}
