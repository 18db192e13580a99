use egui::Ui;

use super::{economy, entry, fact, game, job, list, phases, removal};
use crate::base::ColonistId;
use crate::defs::Doing;
use crate::gui::editors::{self, Duty};
use crate::gui::tables::Cell;
use crate::gui::view::View;
use crate::gui::widgets::{self, counted};
use crate::gui::{facts, looks};
use crate::world::{Command, JobKind};

pub fn show(ui: &mut Ui, view: &mut View, id: ColonistId) {
    let world = view.world;
    let colonist = &world.state().colonists[id];
    let job = world.state().jobs.of(id);
    let nothing = || Cell::Faint("none".into());

    // Every line is always there, so that the controls below hold still while the colonist works.
    widgets::field(ui, "Status", |ui| {
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            facts::activity(view, id).show(ui, view);
        })
    });
    fact(ui, view, "Job", job.map_or_else(nothing, |job| Cell::Id(job.into())));
    fact(ui, view, "Carrying", facts::carried(view, id).unwrap_or_else(nothing));
    economy::speed(ui, view, colonist.speed);
    if world.carry_of(id) > 1 {
        fact(ui, view, "Can carry", Cell::Text(counted(world.carry_of(id).into(), "item")));
    }
    match job {
        Some(job) => job::strip(ui, view, job),
        None => phases::strip(ui, JobKind::Production, &[]),
    }
    let tile = colonist.position(world.now());
    let place = world.nav().room_at(tile).map_or("a doorway".into(), |room| view.title(room.into()));
    fact(ui, view, "At", Cell::Text(format!("{tile} in {place}")));
    fact(
        ui,
        view,
        "Groups",
        if colonist.groups.is_empty() { nothing() } else { Cell::Text(colonist.groups.join(", ")) },
    );
    fact(
        ui,
        view,
        "Sees",
        Cell::Text(counted(world.nav().island_count(world.access_of(id)) as u64, "island")),
    );
    fact(ui, view, "Has done", Cell::Text(counted(colonist.done, "job")));

    if !world.defs().needs.is_empty() {
        widgets::section(ui, "Needs");
    }
    for (need, def) in world.defs().needs.iter() {
        let amount = |ui: &mut Ui| match colonist.needs.iter().find(|unmet| unmet.need == need) {
            Some(unmet) => {
                let text = format!("unmet for {}", counted(world.now() - unmet.since, "tick"));
                let left = unmet.kills_at(world.defs()).map(|tick| tick.saturating_sub(world.now()));
                match left {
                    Some(left) => ui
                        .colored_label(
                            ui.visuals().error_fg_color,
                            format!("fatal in {}", counted(left, "tick")),
                        )
                        .on_hover_text(text),
                    None => ui.colored_label(ui.visuals().warn_fg_color, text),
                }
            }
            None if let Some((perk, None)) = world.perk_over(need) => {
                ui.weak(format!("abolished by {}", looks::label(&world.defs().perks[perk])))
            }
            None => ui.weak("met"),
        };
        entry(ui, |ui| _ = widgets::look_label(ui, &looks::of(def)), |ui| _ = amount(ui));
    }

    widgets::section(ui, "Priorities");
    list(ui, &Vec::from_iter(Duty::all(view)), |ui, duty| {
        entry(
            ui,
            |ui| _ = widgets::look_label(ui, &duty.look(world)),
            |ui| editors::duty(ui, view, id, duty),
        );
    });
    let influences = [Doing::Walking, Doing::Working].map(|doing| world.influences_on(id, doing));
    game::influences(ui, view, &Vec::from_iter(influences.into_iter().flatten()));
    removal(ui, view, "Dismiss colonist", Command::Dismiss { colonist: id.to_string() });
}
