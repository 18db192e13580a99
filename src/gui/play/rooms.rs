//! A card for each room on offer: its price, what it lets be known, and the crew to send.

use egui::{Align2, Button, Label, RichText, Sense, Sides, Ui, Vec2};
use egui_material_icons::icons;

use super::parts;
use super::survey::Survey;
use crate::analysis::{Prospect, RoomContents};
use crate::base::{RoomId, StationId};
use crate::gui::map::scenery::{GOLD, INK};
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets::{icon_button, icon_label, meter, primary_button};
use crate::gui::{facts, inspector, looks, plain};
use crate::world::Command;

/// In a lower window, cards with perks are set tight so that three fit.
const ROOMY_WINDOW: f32 = 860.0;

pub fn show(ui: &mut Ui, view: &mut View, survey: &Survey) {
    for &room in &survey.prospects {
        // The survey may be a moment old.
        let exists = view.world.state().rooms.contains(room);
        if let Some(prospect) = exists.then(|| view.prospect(room)).flatten() {
            card(ui, view, survey, room, &prospect);
        }
    }
}

fn card(ui: &mut Ui, view: &mut View, survey: &Survey, room: RoomId, prospect: &Prospect) {
    let (defs, palette, numeral) = (view.world.defs(), palette(ui), view.numeral_of(room));
    let is_lit = [view.hovered(), view.selected()].contains(&Some(room.into()));
    let edge = if is_lit { Some(palette.accent) } else { prospect.opening.map(|_| palette.amber) };
    let is_tight = prospect.perk.is_some() && ui.content_rect().height() < ROOMY_WINDOW;
    let response = parts::clickable_card(ui, room, &format!("Room {numeral}"), edge, |ui| {
        if is_tight {
            ui.spacing_mut().item_spacing.y = 0.0;
        }
        let title = ui.horizontal(|ui| {
            let (badge, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
            ui.painter().circle_filled(badge.center(), 10.0, GOLD);
            ui.painter().text(badge.center(), Align2::CENTER_CENTER, numeral, bold(11.0), INK);
            let look = prospect.kind.map(|kind| looks::of(&defs.room_kinds[kind]));
            parts::strong(ui, look.as_ref().map_or("Unknown room", |look| &look.label), 14.5);
            if let Some(look) = &look {
                parts::emblem(ui, look, 17.0);
            }
        });
        match uses(view, survey, prospect) {
            Some(uses) if is_tight => _ = title.response.on_hover_text(uses),
            Some(uses) => _ = ui.add(Label::new(RichText::new(uses).weak()).wrap()),
            None => {}
        }
        if let Some(inside) = &prospect.contents {
            contents(ui, view, inside);
        }
        if let Some(perk) = prospect.perk {
            inspector::perk(ui, view, perk);
        }
        match prospect.opening {
            Some(opening) => progress(ui, view, opening),
            None => offer(ui, view, survey, room, prospect),
        }
    });
    if response.contains_pointer() {
        view.hover(room.into());
    }
    if response.clicked() {
        view.focus(room.into());
    }
}

/// Why a player might want its kind, who has none yet.
fn uses(view: &View, survey: &Survey, prospect: &Prospect) -> Option<String> {
    let (defs, kind) = (view.world.defs(), prospect.kind?);
    let kinds = survey.buildable.iter().filter(|&&id| view.world.can_build(id)).map(|&id| &defs.stations[id]);
    let suited = kinds.filter(|it| it.rooms.as_ref().is_some_and(|rooms| rooms.contains(&kind)));
    let labels: Vec<_> = suited.take(4).map(looks::label).collect();
    (!labels.is_empty() && !survey.open_kinds.contains(&kind))
        .then(|| format!("A place for: {}", labels.join(", ")))
}

fn contents(ui: &mut Ui, view: &View, inside: &RoomContents) {
    let defs = view.world.defs();
    let stations = inside.stations.iter().map(|(&kind, count)| (looks::of(&defs.stations[kind]), count));
    let items = inside.items.iter().map(|(&item, count)| (looks::of(&defs.items[item]), count));
    if *inside != RoomContents::default() {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Inside");
            for (look, count) in stations.chain(items) {
                parts::chip(ui, &look, &format!("{count} {}", look.label), palette(ui).text);
            }
        });
    }
}

fn offer(ui: &mut Ui, view: &mut View, survey: &Survey, room: RoomId, prospect: &Prospect) {
    let (world, price) = (view.world, prospect.price);
    let crew = prospect.crew.map(|most| choose_crew(ui, view, prospect, most));
    let is_short = price.items.iter().any(|it| survey.stock_of(world.defs(), it.item) < it.count.ceil());
    let tip = match (price.is_free(), is_short) {
        (true, _) => "Open it now",
        (false, false) => "Colonists carry its price to the door",
        (false, true) => "There is too little yet. Colonists carry its price to the door as it is made",
    };
    let cost = |ui: &mut Ui| {
        ui.horizontal_wrapped(|ui| {
            parts::price(ui, view, survey, &price.items);
            if price.items.is_empty() {
                ui.weak("Free");
            }
        });
    };
    let (_, open) =
        Sides::new().height(22.0).shrink_left().show(ui, cost, |ui| primary_button(ui, "Open", true));
    if open.accessible_name(format!("Open room {}", view.numeral_of(room))).on_hover_text(tip).clicked() {
        view.send(Command::Unlock { at: world.nav().first_tile(room), crew });
    }
}

fn choose_crew(ui: &mut Ui, view: &View, prospect: &Prospect, most: u32) -> u32 {
    let (world, palette, id) = (view.world, palette(ui), ui.make_persistent_id("crew"));
    let mut crew: u32 = ui.data(|data| data.get_temp(id)).unwrap_or(most.div_ceil(2)).min(most);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        icon_label(ui, icons::ICON_GROUP.codepoint, palette.weak, "", palette.weak)
            .on_hover_text("The crew to send");
        let fewer = icon_button(ui, icons::ICON_REMOVE, "Send fewer", crew > 1).on_hover_text("Send fewer");
        parts::strong(ui, &crew.to_string(), 12.5);
        let more =
            icon_button(ui, icons::ICON_ADD, "Send more", crew < most).on_hover_text("More open it sooner");
        crew = crew + u32::from(more.clicked()) - u32::from(fewer.clicked());
        let ticks = world.ticks_of_work(prospect.price, crew);
        icon_label(
            ui,
            icons::ICON_SCHEDULE.codepoint,
            palette.weak,
            &plain::days(world, ticks),
            palette.text,
        )
        .on_hover_text(format!("How long this crew takes: {} at 1×", plain::duration(world, ticks)));
        if let Some(look) = prospect.tires.map(|need| looks::of(&world.defs().needs[need])) {
            ui.add_space(4.0);
            parts::chip(ui, &look, &format!("then {}", look.label.to_lowercase()), palette.weak)
                .on_hover_text(format!("The crew will need {} afterwards", look.label.to_lowercase()));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, crew));
    crew
}

fn progress(ui: &mut Ui, view: &mut View, id: StationId) {
    let (world, station) = (view.world, &view.world.state().stations[id]);
    let Some(works) = &station.works else { return };
    let text = match works.ends() {
        Some(ends) => {
            let left = plain::duration(world, ends.saturating_sub(world.now()));
            format!("{} of {} at work, {left}", world.builders(id).count(), works.crew)
        }
        None if works.is_supplied => "The crew is called".into(),
        None => "Bringing the price".into(),
    };
    let call_off = |ui: &mut Ui| {
        ui.add(Button::new("Call off")).on_hover_text("The price comes back, and the work is lost")
    };
    if Sides::new().height(22.0).shrink_left().truncate().show(ui, |ui| ui.label(text), call_off).1.clicked()
    {
        view.send(Command::Remove { at: station.at });
    }
    match facts::progress(view, station).filter(|_| works.is_supplied) {
        Some(done) => _ = meter(ui, ui.available_width(), [(done, palette(ui).green)]),
        None => super::card::levels(ui, view, facts::inputs(view, station)),
    }
}
