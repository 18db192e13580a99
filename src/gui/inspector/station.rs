use egui::{Label, RichText, Ui};

use super::{economy, entry, fact, game, list, removal};
use crate::base::StationId;
use crate::gui::economy::formula;
use crate::gui::facts::{self, Level};
use crate::gui::tables::Cell;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, capitalised, counted};
use crate::gui::{editors, looks, picker};
use crate::world::{Claim, Command, Station, StationState};

pub fn show(ui: &mut Ui, view: &mut View, id: StationId) {
    let station = &view.world.state().stations[id];
    let kind = &view.world.defs().stations[station.kind];
    status(ui, view, station);
    ui.add_space(4.0);
    settings(ui, view, id, station);
    economy::facts(ui, view, station);
    fact(ui, view, "Kind", station.name.as_ref().map(|_| Cell::Look(looks::of(kind))).into());
    fact(ui, view, "Room", Cell::room_at(view, station.at));
    let jobs = &view.world.state().jobs;
    let worker = match jobs.holder(Claim::Stand(id)) {
        Some(job) => Cell::Text(format!("{}, in {job}", view.title(jobs[job].colonist.into()))),
        None => Cell::Faint(if kind.stand.is_some() { "none" } else { "runs alone" }.into()),
    };
    match &station.works {
        Some(works) => game::works(ui, view, id, works),
        None => fact(ui, view, "Worker", worker),
    }
    game::locks(ui, view, station);

    let inbound = |level: &Level| view.world.supplied_as(id, level.item) - level.count;
    let title = if station.is_built() { "Input" } else { "Materials" };
    buffer(
        ui,
        view,
        title,
        kind.input_total.filter(|_| station.is_built()),
        facts::inputs(view, station).map(|level| (inbound(&level), level)),
    );
    if station.caps.has_tags() {
        let held = station.input.kinds().map(|item| (item, station.input.count(item).into())).collect();
        // Always there, so that what is below holds still.
        let held =
            if station.input.is_empty() { Cell::Faint("nothing".into()) } else { facts::tally(view, &held) };
        fact(ui, view, "Holds", held);
    }
    buffer(ui, view, "Output", kind.output_total, facts::outputs(station).map(|level| (0, level)));
    economy::stores(ui, view, id, station);
    game::influences(ui, view, &view.world.influences_at(id));
    if station.is_built() {
        time_spent(ui, view, station);
    }

    if !station.asks.is_empty() {
        widgets::section(ui, "Waiting for");
    }
    for ask in &station.asks {
        let waited = counted(view.world.now() - ask.since, "tick");
        entry(ui, |ui| facts::want(view, ask.want).show(ui, view), |ui| _ = ui.weak(waited));
        let reason = view.frame.why_waiting(id, ask.want).describe(view.world);
        widgets::paragraph(ui, view, &capitalised(&reason), palette(ui).weak);
    }
    removal(
        ui,
        view,
        if station.is_built() { "Remove station" } else { "Call off" },
        Command::Remove { at: station.at },
    );
}

fn status(ui: &mut Ui, view: &mut View, station: &Station) {
    let palette = palette(ui);
    let badge = palette.state(station.state());
    let now = view.world.now();
    widgets::callout(ui, badge.color, |ui| {
        // The same height in every state, so that the controls below hold still.
        ui.set_min_height(42.0);
        let lasted = format!("for {}", counted(now - station.record.state_since, "tick"));
        entry(ui, |ui| _ = widgets::badge(ui, badge), |ui| _ = ui.weak(lasted));
        if let Some(blocker) = station.blocker {
            widgets::paragraph(ui, view, &capitalised(&blocker.describe(view.world)), palette.strong);
        } else if let Some((cycle, progress)) = station.cycle.as_ref().zip(facts::progress(view, station)) {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal(|ui| {
                // A long name must leave room for the meter, and not widen the panel.
                ui.scope(|ui| {
                    ui.set_max_width(ui.available_width() * 0.7);
                    let name = looks::label(&view.world.defs().recipes[cycle.recipe]);
                    ui.add(Label::new(RichText::new(name).color(palette.strong)).truncate());
                });
                widgets::meter(ui, ui.available_width(), [(progress, badge.color)])
                    .on_hover_text(format!("{} to go", counted(cycle.ends.saturating_sub(now), "tick")));
            });
        } else if let Some(progress) = facts::progress(view, station) {
            widgets::meter(ui, ui.available_width(), [(progress, badge.color)]);
        }
    });
}

fn settings(ui: &mut Ui, view: &mut View, id: StationId, station: &Station) {
    let defs = view.world.defs();
    let kind = &defs.stations[station.kind];
    let mut on = station.on;
    if widgets::field(ui, "Switch", |ui| ui.checkbox(&mut on, "On")).changed() {
        view.send(Command::Switch { station: id.to_string(), on });
    }

    if picker::has_choice(kind) {
        if let Some(recipe) =
            widgets::field(ui, "Recipe", |ui| picker::recipe(ui, defs, kind, station.pinned))
        {
            view.send(Command::SetRecipe { station: id.to_string(), recipe });
        }
    } else if let Some(&only) = kind.recipes.first() {
        fact(ui, view, "Recipe", Cell::Text(formula(defs, &defs.recipes[only])));
    }

    let is_overridden = station.priority != kind.priority;
    if let Some(priority) =
        widgets::field(ui, "Priority", |ui| editors::priority(ui, station.priority, is_overridden))
    {
        view.send(Command::SetPriority { station: id.to_string(), priority });
    }
}

/// Each level comes with how many more are on their way.
fn buffer(
    ui: &mut Ui,
    view: &View,
    title: &str,
    total: Option<u32>,
    levels: impl Iterator<Item = (u32, Level)>,
) {
    let levels = Vec::from_iter(levels);
    if !levels.is_empty() {
        widgets::section(ui, &total.map_or(title.into(), |total| format!("{title}, at most {total} in all")));
    }
    list(ui, &levels, |ui, (inbound, level)| {
        let look = looks::of(&view.world.defs().items[level.item]);
        let share = |count: u32| count as f32 / level.cap.max(1) as f32;
        entry(
            ui,
            |ui| _ = widgets::look_label(ui, &look),
            |ui| {
                widgets::meter(
                    ui,
                    100.0,
                    [(share(level.count), look.color), (share(inbound), look.color.gamma_multiply(0.35))],
                );
                ui.label(level.to_string());
                if inbound > 0 {
                    ui.weak(format!("+{inbound}")).on_hover_text(format!("{inbound} on the way"));
                }
            },
        );
    });
}

fn time_spent(ui: &mut Ui, view: &View, station: &Station) {
    let palette = palette(ui);
    let times =
        StationState::ALL.map(|state| (palette.state(state), station.time_in(state, view.world.now())));
    let total = times.iter().map(|&(_, ticks)| ticks).sum::<u64>();
    let share = |ticks: u64| ticks as f32 / total.max(1) as f32;
    widgets::section(ui, &format!("Time spent, {}", counted(station.record.cycles, "cycle")));
    widgets::meter(ui, ui.available_width(), times.map(|(badge, ticks)| (share(ticks), badge.color)));
    for (badge, ticks) in times.into_iter().filter(|&(_, ticks)| ticks > 0) {
        entry(
            ui,
            |ui| _ = widgets::badge(ui, badge),
            |ui| {
                ui.label(format!("{:.0}%", 100.0 * share(ticks)));
                ui.weak(counted(ticks, "tick"));
            },
        );
    }
}
