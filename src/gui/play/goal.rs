//! The step that teaches the game, the goal, and the time that is left.

use egui::{Color32, Label, RichText, Sides, Ui};
use egui_material_icons::icons;

use super::ending::EndScreen;
use super::parts;
use super::survey::Survey;
use crate::analysis::Gauge;
use crate::base::Tick;
use crate::defs::{Aim, Defs};
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{capitalised, eyebrow, icon_action, icon_button, icon_label, meter};
use crate::gui::{editors, inspector, looks, plain};
use crate::world::Ending;

/// How long a step that is done gets its due, at 1×.
const PRAISE_SECONDS: u64 = 6;

pub fn step(ui: &mut Ui, view: &View) {
    let (world, accent) = (view.world, palette(ui).accent);
    let Some(step) = world.next_step().filter(|_| world.ending().is_none()) else { return };
    let (done, all) = (world.state().score.steps.len(), world.defs().goal.steps.len());
    let praised_for = PRAISE_SECONDS * u64::from(world.defs().clock.ticks_per_second);
    let is_new = world.state().score.steps.last().is_some_and(|&tick| world.now() < tick + praised_for);
    let (praise, edge) = if is_new { ("Well done! ", palette(ui).green) } else { ("", accent) };
    parts::card(ui, Some(edge), |ui| {
        eyebrow(ui, &format!("{praise}Step {} of {all}", done + 1), edge);
        let (task, help) = step.title().split_once(". ").unwrap_or((step.title(), ""));
        parts::strong(ui, task, 14.0);
        if !help.is_empty() {
            let stop = if help.ends_with(char::is_alphanumeric) { "." } else { "" };
            ui.add(Label::new(format!("{help}{stop}")).wrap());
        }
        gauges(ui, view, step, accent);
    });
}

pub fn standing(ui: &mut Ui, view: &mut View, survey: &Survey, ending: &mut EndScreen) {
    let (world, goal, palette) = (view.world, &view.world.defs().goal, palette(ui));
    parts::card(ui, None, |ui| {
        let (title, color) = match world.ending() {
            Some(Ending::Won) => ("Goal reached", palette.green),
            Some(Ending::Lost) => ("Goal missed", palette.red),
            None => ("Goal", palette.weak),
        };
        let buttons = |ui: &mut Ui| {
            let rewind =
                icon_button(ui, icons::ICON_HISTORY, "Rewind", true).on_hover_text("Go back, and try again");
            editors::popover(&rewind, |ui| {
                ui.set_width(340.0);
                if ending.rewinding(ui, view) {
                    ui.close();
                }
            });
            if world.ending().is_some() && icon_action(ui, icons::ICON_FLAG, "See the ending", true) {
                ending.show_again();
            }
        };
        Sides::new().height(18.0).show(ui, |ui| eyebrow(ui, title, color), buttons);
        if let Some(win) = &goal.win {
            parts::strong(ui, win.title(), 12.5);
            gauges(ui, view, win, palette.green);
        }
        if let Some(way) = survey.way {
            bar(ui, "The way there", &format!("{:.0}%", 100.0 * way), way, palette.green);
        }
        if world.ending().is_none() {
            time_left(ui, view);
        }
        if !world.state().perks.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for &perk in &world.state().perks {
                    let look = looks::of(&world.defs().perks[perk]);
                    parts::chip(ui, &look, &look.label, palette.text)
                        .on_hover_ui(|ui| inspector::perk(ui, view, perk));
                }
            });
        }
    });
}

fn time_left(ui: &mut Ui, view: &View) {
    let (world, goal, palette) = (view.world, &view.world.defs().goal, palette(ui));
    let due = |aim: &Option<Aim>| -> Option<Tick> {
        let deadlines =
            aim.as_ref()?.gauges(world).into_iter().filter_map(|it| it.deadline(world.defs().clock));
        deadlines.filter(|&tick| tick > world.now()).min()
    };
    let (end, word, is_bad) = match (due(&goal.lose), due(&goal.win)) {
        (Some(end), _) => (end, "left", true),
        (None, Some(end)) => (end, "to go", false),
        (None, None) => return,
    };
    let (left, share) = (end - world.now(), (end - world.now()) as f32 / end as f32);
    let color = if is_bad && share < 0.15 { palette.red } else { palette.amber };
    let text = format!("{} {word}", plain::days(world, left));
    let loss =
        goal.lose.as_ref().and_then(|aim| aim.text.as_ref()).map(|text| format!("\nYou lose if: {text}"));
    icon_label(ui, icons::ICON_HOURGLASS_TOP.codepoint, color, &text, palette.strong).on_hover_text(format!(
        "{} at 1×{}",
        plain::duration(world, left),
        loss.unwrap_or_default()
    ));
    meter(ui, ui.available_width(), [(share, color)]);
}

/// A bar for each comparison but those of the clock.
fn gauges(ui: &mut Ui, view: &View, aim: &Aim, color: Color32) {
    let defs = view.world.defs();
    for gauge in aim.gauges(view.world).iter().filter(|gauge| gauge.deadline(defs.clock).is_none()) {
        let [(_, now), (_, wanted)] = &gauge.sides;
        let figure = match gauge.sign {
            ">=" | "==" => format!("{now} of {wanted}"),
            sign => format!("{now}, needs {sign} {wanted}"),
        };
        let color = if gauge.holds { palette(ui).green } else { color };
        bar(ui, &caption(defs, gauge), &figure, gauge.share() as f32, color);
    }
}

fn bar(ui: &mut Ui, caption: &str, figure: &str, share: f32, color: Color32) {
    let figure = RichText::new(figure).color(palette(ui).strong);
    Sides::new().height(14.0).shrink_left().truncate().show(ui, |ui| ui.weak(caption), |ui| ui.label(figure));
    meter(ui, ui.available_width(), [(share, color)]);
}

/// The names between brackets, as `bed` in `stations(bed)`.
pub fn subjects(expression: &str) -> impl Iterator<Item = &str> {
    let insides = expression.split('(').skip(1).filter_map(|rest| rest.split_once(')'));
    insides
        .filter_map(|(inside, _)| inside.split(',').next())
        .map(|name| name.trim().trim_matches(['"', '\'']))
}

/// What a gauge measures, as in `Bed built`.
fn caption(defs: &Defs, gauge: &Gauge) -> String {
    let side = &gauge.sides[0].0;
    let label = |name: &str| {
        let station = defs.stations.find(name).map(|id| looks::label(&defs.stations[id]));
        let item = || defs.items.find(name).map(|id| looks::label(&defs.items[id]));
        station.or_else(item).unwrap_or_else(|| capitalised(name))
    };
    let what = subjects(side).map(label).collect::<Vec<_>>().join(" or ");
    match side.split('(').next().unwrap_or_default().trim() {
        "stock" => format!("{what} in stock"),
        "stations" => format!("{what} built"),
        "produced" => format!("{what} made"),
        "consumed" | "spent" | "cycles" => format!("{what} used"),
        "satisfied" => format!("{what} met"),
        "open" => format!("{what} opened"),
        "unlocked" => "Rooms opened".into(),
        "moved" => "Moved by belt".into(),
        measure => capitalised(format!("{measure} {what}").trim()),
    }
}
