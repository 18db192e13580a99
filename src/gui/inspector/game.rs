//! The parts of the inspector that only a game has: sites, the terms of rooms, speeds, perks and goals.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use egui::{Label, RichText, Ui};
use egui_material_icons::icons;

use super::{entry, fact, links, removal, stock};
use crate::analysis::{Influence, Prospect};
use crate::base::{RoomId, StationId};
use crate::defs::{Aim, Locked, PerkId};
use crate::gui::tables::Cell;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, capitalised, counted};
use crate::gui::{editors, facts, looks};
use crate::world::{Command, Ending, Station, Works};

/// More would push all else out of the overview.
const DEATHS_LISTED: usize = 8;

pub fn works(ui: &mut Ui, view: &mut View, id: StationId, works: &Works) {
    let (world, now) = (view.world, view.world.now());
    fact(ui, view, "Opens", works.opens.map(|room| Cell::Title(room.into())).into());
    fact(
        ui,
        view,
        "Price",
        (!works.price.items.is_empty()).then(|| facts::cost(view, &works.price.items)).into(),
    );
    if !works.price.ticks.is_zero() {
        let left = match works.ends() {
            Some(ends) => format!("done in {}", counted(ends.saturating_sub(now), "tick")),
            None => format!("{} for one colonist", counted(works.work_left(now).ceil(), "tick")),
        };
        fact(ui, view, "Work", Cell::Text(left));
    }
    let builders: Vec<_> = world.builders(id).collect();
    if works.crew > 1 {
        fact(ui, view, "Crew", Cell::Text(format!("{} of {} at work", builders.len(), works.crew)));
    }
    links(ui, view, "At work", &builders);
}

/// Each of its kind's recipes that waits for a perk.
pub fn locks(ui: &mut Ui, view: &mut View, station: &Station) {
    let defs = view.world.defs();
    for recipe in BTreeSet::from_iter(defs.stations[station.kind].recipes.iter().copied()) {
        let awaited = view.world.lock_on(Locked::Recipe(recipe)).map(|perk| {
            let [recipe, perk] = [looks::of(&defs.recipes[recipe]), looks::of(&defs.perks[perk])];
            Cell::Faint(format!("{} until {}", recipe.label, perk.label))
        });
        fact(ui, view, "Locked", awaited.into());
    }
}

pub fn influences(ui: &mut Ui, view: &mut View, influences: &[Influence]) {
    if !influences.is_empty() {
        widgets::section(ui, "Speed");
    }
    for influence in influences {
        let color = if influence.by < 1.into() { palette(ui).amber } else { palette(ui).green };
        widgets::paragraph(ui, view, &capitalised(&influence.describe(view.world)), color);
    }
}

/// What a locked room asks and offers, and the button that opens it or calls that off.
pub fn terms(ui: &mut Ui, view: &mut View, room: RoomId) {
    let (world, defs) = (view.world, view.world.defs());
    let Some(prospect) = view.prospect(room) else { return };
    let Prospect { price, tires, perk: offered, ref contents, opening, .. } = prospect;
    fact(ui, view, "Price", (!price.items.is_empty()).then(|| facts::cost(view, &price.items)).into());
    fact(
        ui,
        view,
        "Afterwards",
        tires.map(|need| Cell::Text(format!("the crew has the need {}", defs.needs[need].name))).into(),
    );
    fact(ui, view, "Opening", opening.map(|id| Cell::Title(id.into())).into());
    let at = world.nav().first_tile(room);
    if opening.is_some() {
        removal(ui, view, "Call off", Command::Remove { at });
    } else if world.rooms_on_offer().contains(&room) {
        let crew = prospect.crew.map(|most| choose_crew(ui, room, most));
        let takes = crew.map(|crew| Cell::Text(counted(world.ticks_of_work(price, crew), "tick")));
        fact(ui, view, "Takes", takes.into());
        ui.add_space(6.0);
        let tip = if price.is_free() { "Open it now" } else { "Have colonists pay its price at its door" };
        if widgets::primary_button(ui, "Unlock", true).on_hover_text(tip).clicked() {
            view.send(Command::Unlock { at, crew });
        }
    }
    if let Some(id) = offered {
        widgets::section(ui, "Perk");
        perk(ui, view, id);
    }
    if let Some(contents) = contents.as_ref().filter(|_| !view.knows(room)) {
        stock(ui, view, "On the floor", &contents.items);
    }
    for (index, (&kind, &count)) in contents.iter().flat_map(|it| &it.stations).enumerate() {
        if index == 0 {
            widgets::section(ui, "Inside");
        }
        entry(
            ui,
            |ui| _ = widgets::look_label(ui, &looks::of(&defs.stations[kind])),
            |ui| _ = ui.label(count.to_string()),
        );
    }
}

fn choose_crew(ui: &mut Ui, room: RoomId, most: u32) -> u32 {
    let id = ui.make_persistent_id(("crew", room));
    let crew = ui.data(|data| data.get_temp(id)).unwrap_or(1).min(most);
    let crew = widgets::field(ui, "Crew", |ui| editors::number(ui, "Crew", crew, 1..=most)).unwrap_or(crew);
    ui.data_mut(|data| data.insert_temp(id, crew));
    crew
}

/// Its name, what it is about, and each effect marked as good or bad.
pub fn perk(ui: &mut Ui, view: &View, id: PerkId) {
    let (defs, palette) = (view.world.defs(), palette(ui));
    let perk = &defs.perks[id];
    let name = widgets::look_label(ui, &looks::of(perk));
    if !perk.about.is_empty() {
        // Three cards must fit beside the map.
        if view.is_player && !view.world.state().perks.contains(&id) {
            name.on_hover_text(&perk.about)
        } else {
            ui.weak(&perk.about)
        };
    }
    for effect in &perk.effects {
        let (icon, color) = match effect.worth(defs) {
            Ordering::Greater => (icons::ICON_ARROW_UPWARD, palette.green),
            Ordering::Equal => (icons::ICON_SWAP_HORIZ, palette.weak),
            Ordering::Less => (icons::ICON_ARROW_DOWNWARD, palette.red),
        };
        ui.add(
            Label::new(widgets::icon_text(icon.codepoint, color, &effect.describe(defs), palette.text))
                .wrap(),
        );
    }
}

/// How the game stands: its goals, the perks that are held, and the dead.
pub fn standing(ui: &mut Ui, view: &mut View) {
    let (world, palette) = (view.world, palette(ui));
    let (goal, score) = (&world.defs().goal, &world.state().score);
    if let Some((ending, tick)) = score.ending {
        let color = if ending == Ending::Won { palette.green } else { palette.red };
        let text = format!("{} on {}", capitalised(ending.name()), facts::time(view, tick));
        ui.add_space(6.0);
        widgets::callout(ui, color, |ui| ui.label(RichText::new(text).color(palette.strong)));
    }
    let step = format!("Step {} of {}", score.steps.len() + 1, goal.steps.len());
    aim(ui, view, &step, world.next_step(), palette.accent);
    aim(ui, view, "To win", goal.win.as_ref(), palette.green);
    aim(ui, view, "To lose", goal.lose.as_ref(), palette.red);

    if !world.state().perks.is_empty() {
        widgets::section(ui, "Perks");
    }
    world.state().perks.iter().for_each(|&id| perk(ui, view, id));

    let died = world.state().counters.died;
    if died > 0 {
        widgets::section(ui, &counted(died, "death"));
    }
    for (id, death) in world.deaths().take(DEATHS_LISTED.min(died as usize)) {
        let text =
            format!("{id} of {} on {}", world.defs().needs[death.of].name, facts::time(view, death.tick));
        widgets::paragraph(ui, view, &text, palette.text);
    }
}

fn aim(ui: &mut Ui, view: &View, title: &str, aim: Option<&Aim>, color: egui::Color32) {
    let Some(aim) = aim else { return };
    widgets::section(ui, title);
    ui.label(aim.title()).on_hover_text(&aim.when);
    for gauge in aim.gauges(view.world) {
        widgets::meter(ui, ui.available_width(), [(gauge.share() as f32, color)]);
        ui.weak(gauge.to_string());
    }
}
