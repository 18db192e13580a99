//! The colony's policy, and the controls that change it while it runs.

use egui::{Atom, Button, Ui};
use egui_material_icons::icons;

use super::entry;
use crate::defs::MAX_TICK;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, grouped};
use crate::gui::{editors, looks, picker};
use crate::world::{Assign, Command, Flow, PolicyChange, Targets};

/// What a new target starts at, above what there is.
const FIRST_TARGET: u64 = 10;

pub fn show(ui: &mut Ui, view: &mut View) {
    let policy = &view.world.state().policy;
    widgets::section(ui, "Policy");
    let (mut flow, mut assign) = (policy.flow, policy.assign);
    setting(ui, "Flow", "Push makes all it can. Pull makes only what a target or a need calls for.", |ui| {
        widgets::segments(ui, &mut flow, [(Flow::Push, "Push"), (Flow::Pull, "Pull")]);
    });
    setting(ui, "Assign", "Give out the nearest job first, or pair all who are free to walk least.", |ui| {
        widgets::segments(ui, &mut assign, [(Assign::Nearest, "Nearest"), (Assign::LeastWalk, "Least walk")]);
    });
    let change = PolicyChange {
        flow: (flow != policy.flow).then_some(flow),
        assign: (assign != policy.assign).then_some(assign),
        reach: setting(ui, "Reach", "How many tiles a colonist goes for work at once.", |ui| {
            editors::number(ui, "Reach", policy.reach, 0..=u32::MAX)
        }),
        patience: setting(ui, "Patience", "After this many ticks, work is taken from any distance.", |ui| {
            editors::number(ui, "Patience", policy.patience, 0..=MAX_TICK)
        }),
        targets: targets(ui, view, &policy.targets),
    };
    if policy.flow == Flow::Pull && policy.targets.is_empty() {
        ui.weak("With no target, only what a need or a station with no products lacks is made.");
    }
    if change != PolicyChange::default() {
        view.send(Command::SetPolicy(change));
    }
}

fn setting<R>(ui: &mut Ui, name: &str, help: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.scope(|ui| widgets::field(ui, name, control));
    if shown.response.contains_pointer() && !ui.ctx().egui_is_using_pointer() {
        shown.response.show_tooltip_text(help);
    }
    shown.inner
}

fn targets(ui: &mut Ui, view: &View, before: &Targets) -> Option<Targets> {
    let (world, items, mut after) = (view.world, &view.world.defs().items, before.clone());
    let added = widgets::field(ui, "Targets", |ui| {
        let button = editors::dropdown(ui, "Add a target", "Add…")
            .on_hover_text("Have the stations that make an item stand by once there is enough of it");
        editors::popover(&button, |ui| {
            ui.set_width(220.0);
            let choices: Vec<_> =
                items.iter().map(|(item, _)| item).filter(|it| !before.contains_key(it)).collect();
            let mut picked = None;
            let row = |ui: &mut Ui, item| {
                let look = looks::of(&items[item]);
                let text =
                    widgets::icon_text(&look.icon.to_string(), look.color, &look.label, palette(ui).text);
                let option = Button::selectable(false, (text, Atom::grow())).truncate();
                let option =
                    ui.add_sized([ui.available_width(), picker::ROW], option).accessible_name(look.label);
                picked = picked.or(option.clicked().then_some(item));
            };
            let words = |item| picker::words(&items[item]);
            picker::list(ui, &button, world.defs(), &choices, words, row).or(picked).inspect(|_| ui.close())
        })?
    });
    if let Some(item) = added {
        let stock = world.defs().members(item).map(|item| world.state().counters.items[item].stock());
        after.entry(item).or_insert(stock.sum::<u64>() + FIRST_TARGET);
    }
    for (&item, &target) in before {
        let (look, have) = (looks::of(&items[item]), world.towards_target(item));
        let controls = |ui: &mut Ui| {
            let name = format!("Remove the target for {}", look.label);
            if widgets::icon_button(ui, icons::ICON_CLOSE, &name, true).on_hover_text(&name).clicked() {
                after.remove(&item);
            }
            let name = format!("Target for {}", look.label);
            ui.allocate_ui_with_layout(
                egui::vec2(96.0, 22.0),
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    after.extend(editors::number(ui, &name, target, 0..=MAX_TICK).map(|count| (item, count)));
                },
            );
            ui.weak(format!("{} of", grouped(have))).on_hover_text("The stock, with what is being made");
        };
        entry(ui, |ui| _ = widgets::look_label(ui, &look), controls);
        let color = if have >= target { palette(ui).green } else { palette(ui).amber };
        widgets::meter(ui, ui.available_width(), [((have as f32 / target.max(1) as f32).min(1.0), color)]);
    }
    (after != *before).then_some(after)
}
